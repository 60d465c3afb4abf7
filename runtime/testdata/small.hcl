# A small game with one of everything, for the tests of the runtime's packages.
ruleset "small" {}

option "bite" { default = 2 }

pool "hp" { default = 10 }
pool "mana" { default = 0 }
stat "guard" {
  default = 2
  max     = 20
}
stat "friends" { type = "list of character" }

condition "down" {
  skips_turn = true
  modify "guard" { to = 0 }
}
condition "fear" {
  max_level = 5
  stacking  = "add"
}
condition "cut" {
  param "depth" { default = 1 }
}

item "shield" {
  modify "guard" { by = 3 }
}

template "wisp" {
  stats = { hp = roll("1d4-4"), mana = roll("1d4-5") }
}

threshold "falling" {
  when = self.hp <= 0
  do   = gain(self, "down")
}

choice "toll" {
  answer "pay" { do = add(self.hp, -1) }
}

action "hit" {
  phrases = ["hit {target} for {amount}"]
  param "target" { type = "character" }
  param "amount" { type = "number" }
  rule "standing" {
    when = target.down
    do   = refuse("{target} is down")
  }
  rule "wound" { do = add(target.hp, -(amount + options.bite)) }
}

action "stab" {
  phrases = ["stab {target} for {amount}"]
  param "target" { type = "character" }
  param "amount" {
    type = "number"
    min  = 2
  }
  rule "wound" { do = add(target.hp, -amount) }
}

action "deepen" {
  phrases = ["deepen {target}"]
  param "target" { type = "character" }
  rule "twist" { do = [add(target.cut.depth, 1), say("ouch")] }
}

action "charge" {
  phrases = ["charge {target}"]
  param "target" { type = "character" }
  rule "demand" { do = ask(target, "toll") }
}
