# A game that keeps one of each kind of state: shared, by row, dice, own rows, distinct copies and a dealt order.
ruleset "grown" {}

table "element" {
  rows = { fire = { heat = 2, aliases = ["flame"] }, cold = { heat = 0 } }
}

table "move" {
  open = true
  column "bonus" { default = 0 }
  column "damage" { type = "dice" }
  rows = { punch = { damage = "1d2" } }
}

pool "hp" { default = 10 }
stat "ac" { default = 10 }
stat "blade" { type = "dice" }
stat "moves" { type = "list of move" }
stat "resist" { per = "element" }
stat "nerve" { value = 5 - shared.doom }

pool "ward" {
  per     = "element"
  default = 2 + element.heat
  min     = 0
}

threshold "breached" {
  per  = "element"
  when = self.ward[element] == 0
  do   = [say("{element} gets through"), add(self.hp, -1)]
}

stat "doom" {
  shared = true
  min    = 0
}

stat "champion" {
  shared = true
  manual = true
  type   = "character"
}

pool "candle" {
  shared  = true
  default = 3
  min     = 0
}

every "1 day" "burn_down" {
  shared = true
  do     = add(shared.candle, -1)
}

threshold "dark" {
  shared = true
  when   = shared.candle == 0
  do     = add(shared.doom, 1)
}

threshold "panic" {
  when = self.nerve <= 0
  do   = gain(self, "shaken", { level = 2 })
}

condition "shaken" {
  max_level = 4
  modify "ac" {
    by    = -level
    group = "status"
  }
}

condition "boosted" {
  manual    = true
  max_level = 4
  stacking  = "separate"
  modify "ac" {
    by    = level
    group = "status"
  }
}

condition "attuned" {
  manual   = true
  distinct = "element"
  param "element" { type = "element" }
  modify "resist" {
    row = element
    by  = 4
  }
}

condition "burning" {
  manual   = true
  distinct = "element"
  param "element" { type = "element" }
  param "harm" { type = "dice" }
  param "ticks" {
    default = 0
    hidden  = true
  }

  on "turn_end" "bite" {
    rule "hurt" { do = [add(self.hp, -roll(harm)), add(ticks, 1)] }
    rule "out" { do = ticks >= 2 ? lose() : [] }
  }
}

item "cloak" {
  modify "resist" { by = 1 + element.heat }
  on "equip" { do = self.shaken ? refuse("too shaky") : add(shared.doom, 1) }
}

on "unequip" { do = say("{self} drops {item}") }
on "round_start" "deal" { do = set_initiative(self, roll("1d4")) }

template "wolf" {
  stats = { blade = "1d4", resist = { cold = 3 }, moves = [{ name = "bite", bonus = 4, damage = "2d4+2" }] }
}

action "strike" {
  phrases = ["{attacker} strikes {target} with {move}"]
  do      = add(target.hp, -roll(move.damage) - move.bonus)

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "move" { type = "move" }
}

action "practise" {
  phrases = ["{target} practises {move}"]
  result  = move.bonus

  param "target" { type = "character" }
  param "move" { type = "move" }
}

action "suffer" {
  phrases = ["{target} suffers {move} from {attacker}"]
  result  = move.bonus

  param "target" { type = "character" }
  param "attacker" { type = "character" }
  param "move" { type = "move" }
}

action "standing" {
  phrases = ["size up {target}"]
  result  = target.hp > 5

  param "target" { type = "character" }
}

# Each of these lets a die choose between two states that differ in one thing only.
action "gamble" {
  phrases = ["{target} gambles on {stake}"]

  param "target" { type = "character" }
  param "stake" { values = ["doom", "blade", "move", "copy", "order", "row"] }

  let "n" { value = roll("1d2") }

  rule "doom" { do = stake == "doom" ? set(shared.doom, n) : [] }
  rule "blade" { do = stake == "blade" ? set(target.blade, "{n}d6") : [] }
  rule "move" { do = stake == "move" ? add(target.moves, { name = "kick", bonus = n, damage = 1 }) : [] }
  rule "copy" { do = stake == "copy" ? gain(target, "attuned", { element = n == 1 ? "fire" : "cold" }) : [] }
  rule "order" { do = stake == "order" ? set_initiative(target, n * 10 - 10) : [] }
  rule "row" { do = stake == "row" ? set(target.resist[n == 1 ? "fire" : "cold"], 1) : [] }
}

action "mimic" {
  phrases = ["{who} mimics {move} of {target}"]
  result  = move.bonus

  param "who" { type = "character" }
  param "target" { type = "character" }
  param "move" {
    type = "move"
    of   = "target"
  }
}
