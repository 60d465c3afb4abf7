# A game that tries every way to carry a foe's name or number onto a player's sheet.
ruleset "secrets" { defeated = self.hp <= 0 }

pool "hp" {}
stat "power" { default = 1 }
stat "fate" { hidden = true }

stat "nemesis" {
  type    = "character"
  tracked = true
}

stat "grudge" {
  type    = "text"
  tracked = true
}

condition "held" {
  distinct = "by"

  param "by" { type = "character" }
  param "escape" { default = 0 }
}

condition "doomed" {
  hidden = true
  manual = true
}

condition "shaken" {
  max_level = 9999
  manual    = true
}

choice "resist" {
  question = "{source} has {self} at difficulty {difficulty}"

  param "source" { type = "character" }
  param "difficulty" { type = "number" }

  answer "yield" { do = add(self.hp, -1) }

  answer "blame" {
    do = add(other.hp, -1)

    param "other" { type = "character" }
  }

  answer "plead" {
    do = say("{self} says {words} to {source}")

    param "words" { type = "text" }
  }
}

action "duck" {
  phrases = ["hide {target}"]
  do      = say("{target} ducks")

  param "target" { type = "character" }
}

action "strike" {
  phrases = ["{source} strikes {target}"]

  param "source" { type = "character" }
  param "target" { type = "character" }

  rule "wound" { do = add(target.hp, -min(3, source.power - target.power)) }
  rule "boast" { do = say("{source} has power {source.power}") }
  rule "remember" { do = set(target.nemesis, source) }
  rule "resent" { do = set(target.grudge, "against {source}, of power {source.power}") }
  rule "shake" { do = gain(target, "shaken", { label = "by a blow of {source.power}" }) }
  rule "mark" { do = set(target.fate, source.power) }
  rule "test" { do = ask(target, "resist", source, source.power) }
}
