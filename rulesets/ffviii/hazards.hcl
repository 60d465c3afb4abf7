chapter "hazards" {
  doc = "The rest of the damage chart: explosions, crashes, falls, fire and drowning."
}

table "hazard" {
  doc  = "Explosions, collisions and collapses. Only explosions have a fringe."
  book = "Damage Chart"

  column "damage" { type = "number" }
  column "fringe" { default = 0 }

  column "kind" {
    type    = "damage_kind"
    default = "physical"
  }

  rows = {
    grenade         = { damage = 20, fringe = 10 }
    rocket_launcher = { damage = 30, fringe = 15, aliases = ["rocket"] }
    tank_shell      = { damage = 50, fringe = 35 }
    car             = { damage = 17 }
    bus             = { damage = 23 }
    support_beam    = { damage = 20 }
    stone_ceiling   = { damage = 30 }
  }
}

action "expose" {
  doc     = "Deal a hazard's damage, or an explosion's at its fringe."
  book    = "Damage Chart"
  phrases = ["expose {target} to {hazard} [fringe]"]

  param "target" { type = "character" }
  param "hazard" { type = "hazard" }
  param "fringe" { type = "flag" }

  rule "no_fringe" {
    when = fringe && hazard.fringe == 0
    do   = refuse("a {hazard} is no explosion, and has no fringe")
  }

  rule "harm" { do = damage(target, fringe ? hazard.fringe : hazard.damage, hazard.kind) }
}

action "crash" {
  doc     = "A vehicle crash does from 18 to 25, as the GM judges."
  book    = "Damage Chart"
  phrases = ["{target} crashes for {amount}"]
  do      = damage(target, amount)

  param "target" { type = "character" }
  param "amount" {
    type = "number"
    min  = 18
    max  = 25
  }
}

option "fall_damage" {
  doc     = "Damage for each story of a fall."
  default = 5
}

action "fall" {
  doc     = "A fall does 5 for each story."
  book    = "Damage Chart"
  ruling  = "The stories are added up, and soaked once."
  phrases = ["{target} falls {stories} stories", "{target} falls {stories} story"]
  do      = damage(target, stories * options.fall_damage)

  param "target" { type = "character" }
  param "stories" { type = "number" }
}

option "fire_damage" {
  doc     = "Damage for each round on fire."
  default = 15
}

condition "burning" {
  doc     = "On fire: 15 fire damage at the end of each round."
  book    = "Damage Chart"
  aliases = ["on fire", "ablaze", "ignite"]
  tags    = ["running"]
  manual  = true

  on "round_end" "burn" {
    ruling = "Fire strikes as each round ends, and is soaked each time."
    do     = damage(self, options.fire_damage, "fire")
  }
}

option "drowning_damage" {
  doc     = "Damage for the first round of drowning."
  default = 5
}

condition "drowning" {
  doc     = "Drowning or choking: 5 crushing damage at the end of the first round, doubling each round."
  book    = "Damage Chart"
  aliases = ["choking"]
  tags    = ["running"]
  manual  = true

  param "next_damage" {
    default = options.drowning_damage
    hidden  = true
  }

  on "round_end" "choke" {
    ruling = "Choking strikes as each round ends. It doubles before soak, and is soaked each time."
    when   = !self.dead
    do     = [damage(self, next_damage, "crushing"), set(next_damage, next_damage * 2)]
  }
}
