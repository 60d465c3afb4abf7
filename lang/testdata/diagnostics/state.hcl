ruleset "state" { immune = condition } # error: condition

table "element" {
  rows = { fire = {}, cold = {} }
}

table "move" {
  open = true
  column "damage" { type = "dice" }
}

pool "hp" { default = 10 }
stat "doom" { shared = true }
stat "resist" { per = "element" }
stat "moves" { type = "list of move" }
stat "weak_to" { type = "element" }
stat "blade" { type = "dice" }

# shared

stat "a" { value = self.doom } # error: write shared.doom
stat "b" { value = doom } # error: write shared.doom
stat "c" { value = shared.hp } # error: every character has its own hp
stat "d" { value = shared.dom } # error: did you mean doom?
stat "e" { value = shared } # error: write shared.NAME

stat "f" {
  shared = true
  value  = self.hp # error: there is no self here
}

on "equip" {
  shared = true # error: cannot be shared
  do     = say("x")
}

template "g" {
  stats = { doom = 1 } # error: a template cannot give it
}

action "h" {
  do = say("{which}")
  param "which" {
    type    = "stat"
    default = "doom" # error: only a character's stats
  }
}

# per

stat "i" { per = "elemnt" } # error: did you mean element?
stat "j" { per = "move" } # error: move is open
stat "k" { value = self.resist } # error: say which
stat "l" { value = self.resist.fier } # error: did you mean fire?
stat "m" { value = self.resist[1] } # error: element
condition "resist" {} # error: both a stat

stat "derived" {
  per   = "element"
  value = 1
}

on "turn_end" { do = set(self.derived[self.weak_to], 2) } # error: worked out from other values

template "n" {
  stats = { resist = { fier = 1 } } # error: did you mean fire?
}

template "o" {
  stats = { resist = 1 } # error: {
}

# modify

condition "p" {
  modify "doom" { by = 1 } # error: belongs to the table
  modify "hp" {
    row = "fire" # error: row is for a stat that is declared per row
    by  = 1
  }
  modify "resist" {
    row = "fier" # error: did you mean fire?
    by  = 1
  }
  modify "max_hp" {
    to    = 1
    group = "status" # error: goes with by
  }
}

condition "q" {
  param "element" { type = "element" }
  modify "resist" { by = 1 } # error: say which element
}

# dice, distinct copies and hidden params

stat "r" {
  type    = "dice"
  default = "2d" # error: dice
}

stat "s" { value = self.blade + 1 } # error: dice

condition "t" {
  distinct = "elemnt" # error: did you mean element?
  param "element" { type = "element" }
}

condition "burning" {
  distinct = "element"
  param "element" { type = "element" }
}

on "turn_start" { do = gain(self, "burning") } # error: burning needs its element
on "round_end" { do = lose() } # error: only inside a condition
on "round_start" { do = set_initiative(self, "high") } # error: a number is needed

template "u" {
  conditions = ["burning"] # error: a template cannot give
}

action "v" {
  do = say("{n}")
  param "n" {
    default = 1
    hidden  = true # error: only the params of a condition or a feature
  }
}

action "w" { result = null } # error: add a type

item "x" {
  on "turn_end" { do = say("x") } # error: use equip or unequip
}

# rows of a character's own

on "scene_end" {
  do = [
    set(self.weak_to, { name = "acid" }), # error: add open = true
    add(self.moves, { name = "bite" }), # error: this row has no damage
    add(self.moves, { damage = "1d4" }), # error: this row has no name
    add(self.moves, { name = "bite", damag = "1d4" }), # error: did you mean damage?
    add(self.moves, { bite = { damage = "1d4" } }), # error: write a row of its own as
  ]
}

table "y" {
  open = true
  column "name" { type = "text" } # error: name is what a row is called
  column "owner" { type = "character" } # error: cannot hold a character
  column "vague" {} # error: nothing tells what this column holds
}

# counts of dice, and initiative

stat "die_size" { default = 6 }
stat "die_name" { type = "text" }
pool "luck_dice" { sides = "die_sise" } # error: did you mean die_size?
pool "fate_dice" { sides = "die_name" } # error: die_name is not a number
pool "doom_dice" { sides = "hp" } # error: hp cannot hold the sides of doom_dice
stat "own_dice" { sides = "own_dice" } # error: own_dice cannot hold the sides of own_dice

stat "named_dice" {
  type  = "text"
  sides = "die_size" # error: only a number that can be set
}

stat "haste" { value = initiative(self) } # error: this can be a fraction
stat "ready" { value = has_initiative(3) } # error: character
stat "fury" { value = double_dice(true) } # error: dice
