# What the stand-in has gained: something of every kind.
ruleset "arena" { initiative = self.ac }

option "crit" { default = 2 }

stat "ac" {
  aliases = ["armour class"]
  default = 10
}

pool "grit" { default = 3 }
stat "max_load" { value = 5 }
condition "prone" { manual = true }

formula "edge" {
  value = who.grit
  param "who" { type = "character" }
}

action "attack" {
  phrases = ["{attacker} attacks {target}", "{attacker} goes for {target}"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }

  let "total" { value = 10 + edge(attacker) }
  rule "hit" {
    when = total >= target.ac
    do   = damage(target, options.crit)
  }
}

override "action.attack" {
  rule "blindness" {
    after = "total"
    when  = attacker.blind
    do    = add(total, -5)
  }
}

action "flurry" {
  phrases = ["{attacker} flurries {target}"]
  do      = [attack(attacker, target), attack(attacker, target)]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
}

override "action.damage" {
  phrases = ["hurt {target} {amount} [silvered]"]

  param "silvered" { default = false }
  let "before_hit" { value = target.hp }

  rule "silver" {
    before = "soak"
    when   = silvered
    do     = add(amount, 1)
  }

  rule "tally" { do = say("from {before_hit}") }
}

override "pool.hp" { aliases = ["health"] }

override "table.weapon" {
  column "loud" { default = false }

  rows = {
    rocket = { bonus = 9, reach = 20 }
    club   = { aliases = ["stick"], loud = true }
  }
}

override "table.omen" { rows = { blessed = { from = 7, to = 8 } } }

item "bomb" { do = strike(target, "rocket") }

override "condition.hexed" {
  modify "ac" "exposed" { by = -2 }
}

on "turn_start" "breather" { do = add(self.grit, 1) }
