ruleset "house" { extends = "nova" }

option "weary_at" { default = 0 }

stat "marks" { default = 0 }

condition "tired" {}

threshold "weary" {
  when = self.health <= options.weary_at
  do   = gain(self, "tired")
}

action "shove" {
  phrases = ["shove {target}"]

  param "target" { type = "character" }

  let "force" { value = roll("1d6") }

  rule "hurt" { do = add(target.health, -force) }
}

feature "brace" {
  uses = 3

  param "by" { default = 1 }

  during "shove" {
    as     = "target"
    before = "hurt"
    spends = 1
    offer  = "Does {self} brace?"
    do     = add(force, -by)
  }
}

choice "mark" {
  answer "chalk" { do = add(self.marks, 1) }
}

action "brand" {
  phrases = ["brand {target}"]
  do      = ask(target, "mark")

  param "target" { type = "character" }
}
