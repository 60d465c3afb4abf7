# Immunity to conditions, reading initiatives, and dice that fill two stats.
ruleset "wards" {
  initiative = 7
  immune     = has(self.wards, condition)
}

stat "wards" { type = "list of condition" }
stat "die" { default = 4 }
pool "luck" { sides = "die" }
stat "blade" { type = "dice" }
stat "leads" { default = false }

condition "cursed" {}

action "hex" {
  phrases = ["hex {target}"]
  do      = [gain(target, "cursed"), add(target.die, 1)]

  param "target" { type = "character" }
}

threshold "leading" {
  when = initiative(self) > 10
  do   = set(self.leads, true)
}

table "gift" {
  column "uses" { type = "stat" }
  rows = { speed = { uses = "edge" } }
}

stat "edge" { default = half(self.die) }

formula "half" {
  value = floor(whole / 2)

  param "whole" { type = "number" }
}
