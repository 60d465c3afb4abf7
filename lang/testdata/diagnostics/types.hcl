ruleset "types" {}

pool "hp" { default = 10 }
stat "guard" { value = self.hp + 1 }
stat "half" { value = self.hp / 2 } # error: floor
stat "loop_a" { value = self.loop_b } # error: loop_a → loop_b → loop_a
stat "loop_b" { value = self.loop_a }
stat "flagged" {
  default = true
  min     = 0 # error: only a number has a min
}

condition "down" {
  stacking = "often" # error: refresh, add, highest, replace or separate
  modify "hp" {} # error: changes nothing
  modify "hpp" { by = 1 } # error: did you mean hp?
}

option "mode" {
  values  = ["a", "b"]
  default = "c" # error: use a or b
}

option "size" {
  default = 0 # error: at least 1
  min     = 1
}

stat "lasts" {
  type  = "duration"
  value = "1d{options.mode} hours" # error: only be used in a do
}

formula "forever" { value = forever() + 1 } # error: worked out from itself

table "weapon" {
  rows = {
    club  = { damage = 1 }
    sword = { damage = "lots" } # error: a number is needed
    axe   = { damage = 2 }
    bow   = { damgae = 2 } # error: did you mean damage?
    club  = { damage = 1 } # error: given twice
    whip  = {} # error: has no damage
  }
}

item "effects" {
  do = [
    set(target.hp, max(0, target.hp / 2)), # error: floor
    set(target.guard, 3), # error: worked out from other values
    set(target.down, true), # error: gain(…)
    target.hp + 1, # error: does nothing with it
    add(target.hp, say("x")), # error: gives no value
    add(target.hp, roll("2d")), # error: not a whole number or dice
    add(target.hp, roll("1d1!")), # error: for ever
    gain(target, "down", "soon"), # error: not a duration
    gain(target, "down", { levle = 2 }), # error: did you mean level?
    add(target.hp, weapon[3].damage), # error: cannot be looked up
    stop("a", "b"), # error: stop("text")
  ]
}

item "twice" {
  do = "0 < roll('1d6') < 4 ? say('x') : []" # error: would happen twice
}

threshold "number" {
  when = self.hp # error: compare it
  do   = gain(self, "down")
}

threshold "dice" {
  when = self.hp < roll("1d6") # error: only be used in a do
  do   = gain(self, "down")
}
