# A small game for house rules to change.
ruleset "arena" {}

option "death_at" { default = -10 }

pool "hp" { default = 10 }
stat "guard" { default = 0 }

condition "down" {}
condition "blind" { manual = true }
condition "hexed" {
  manual = true
  modify "guard" { by = -1 }
}

table "weapon" {
  column "bonus" { default = 0 }
  column "reach" { type = "number" }

  rows = {
    club  = { bonus = 1, reach = 1 }
    pike  = { bonus = 2, reach = 3 }
    sling = { reach = 9 }
  }
}

table "omen" {
  rows = {
    ill  = { from = 1, to = 3 }
    fair = { from = 4, to = 6 }
  }
}

action "damage" {
  phrases = ["apply {amount} to {target}"]

  param "target" { type = "character" }
  param "amount" { type = "number" }

  rule "soak" { do = set(amount, max(0, amount - target.guard)) }
  rule "wound" { do = add(target.hp, -amount) }
}

action "strike" {
  phrases = ["strike {target} with {arm}"]
  do      = damage(target, arm.bonus + arm.reach + options.death_at + 10)

  param "target" { type = "character" }
  param "arm" { type = "weapon" }
}

threshold "falling" {
  when = self.hp <= 0
  do   = [gain(self, "down"), say("the omen is {omen[4]}")]
}

item "potion" { do = add(target.hp, 5) }

on "turn_start" { do = say("a turn starts") }
