# A game with shared state, stats by row, groups, dice as values and rows of one's own, for the tests of the tools.
ruleset "keep" {}

pool "hp" { default = 12 }
stat "ac" { default = 10 }
stat "blade" {
  type    = "dice"
  default = "1d6"
}
stat "night" {
  shared  = true
  default = false
}
pool "alarm" {
  shared  = true
  default = 4
  start   = 0
}

table "element" {
  rows = { steel = {}, fire = {}, black_ice = {} }
}
table "location" {
  rows = { head = { share = 4 }, leg = { share = 3 } }
}
table "attack" {
  open = true
  column "bonus" { default = 0 }
  column "damage" { type = "dice" }
  rows = { punch = { damage = "1d2" } }
}

stat "resist" {
  per     = "element"
  aliases = ["ward"]
}
pool "part" {
  per = "location"
  max = ceil(self.max_hp / location.share)
  min = 0
}
stat "weapon" {
  type    = "attack"
  default = { name = "kick", damage = "1d3" }
}

template "wolf" {
  stats = {
    resist = { fire = 1, black_ice = 2 }
    weapon = { name = "bite", bonus = 4, damage = "2d4+2" }
  }
}

threshold "maimed" {
  per  = "location"
  when = self.part[location] == 0
  do   = add(self.hp, -1)
}
threshold "guards" {
  shared = true
  when   = shared.alarm == shared.max_alarm && !shared.night
  do     = set(shared.alarm, 0)
}

action "harm" {
  phrases = ["apply {amount} [{element}] to {target} [in the {location}]"]
  do      = add(target.part[location], -max(0, amount - target.resist[element]))

  param "target" { type = "character" }
  param "amount" { type = "number" }
  param "element" {
    type    = "element"
    default = "steel"
  }
  param "location" {
    type    = "location"
    default = "leg"
  }
}
action "strike" {
  phrases = ["{attacker} strikes {target} with {attack}"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "attack" { type = "attack" }

  let "dealt" { value = roll(attack.damage) }
  rule "wound" { do = harm(target, dealt + attack.bonus + roll(attacker.blade)) }
  rule "noise" {
    when = acting != attacker && round_number > 1
    do   = add(shared.alarm, 1)
  }
}

item "ring" {
  modify "resist" {
    row = ["fire", "black_ice"]
    by  = 3
  }
  on "equip" "sting" { do = add(self.hp, -1) }
}
item "claws" {
  on "equip" "grow" { do = set(self.weapon, { name = "claw", damage = "{self.ac}d4" }) }
  on "unequip" "shed" { do = set(self.blade, "1d4") }
}

condition "blessed" {
  manual = true
  modify "ac" {
    by    = 1
    group = "status"
  }
  modify "resist" { by = 1 }
}
condition "lingering" {
  manual    = true
  max_level = 9
  stacking  = "highest"
  distinct  = "element"

  param "element" { type = "element" }
  param "sting" { type = "dice" }

  modify "resist" {
    row  = element
    when = level > 1
    by   = -1
  }
  on "turn_end" "fade" { do = roll(sting) >= 3 ? lose() : [] }
}

on "round_start" "deal" { do = set_initiative(self, roll("1d10")) }
on "turn_end" "tick" {
  shared = true
  when   = acting != nobody
  do     = add(shared.alarm, 1)
}
