ruleset "shadowdark" {
  title      = "Shadowdark: wounds, luck and loot"
  credit     = "An unofficial table aid, in our own words, for Shadowdark RPG, published by The Arcane Library."
  health     = "hp"
  harms      = "damage"
  heals      = "heal"
  rests      = "rest"
  initiative = roll("1d20")
  defeated   = self.hp == 0 || self.dead
  killed     = self.dead
}
pool "hp" {
  aliases = ["hit points", "health"]
  default = 4
  min     = 0
}
stat "ac" {
  label   = "AC"
  aliases = ["armor class"]
  default = 10
  manual  = true
}
stat "luck" {
  aliases = ["luck tokens"]
  min     = 0
  tracked = true
  manual  = true
}
stat "gold" {
  aliases = ["gp", "gold pieces"]
  min     = 0
  manual  = true
}
stat "xp" {
  label   = "XP"
  aliases = ["experience"]
  min     = 0
  manual  = true
}
stat "monster" { default = false }
action "damage" {
  phrases = ["apply {amount} [damage] to {target}", "{target} takes {amount} [damage]", "{target} loses {amount} hp"]
  aliases = ["-", "hit", "hurt", "dmg", "deal", "takes", "suffers"]
  do      = add(target.hp, -amount)
  param "target" { type = "character" }
  param "amount" { type = "number" }
}
action "heal" {
  phrases = ["heal {target} [for] {amount}", "{target} gains {amount} hp"]
  aliases = ["+", "cure", "heals", "regains", "recovers"]
  do      = target.dead ? refuse("{target} is dead") : add(target.hp, amount)
  param "target" { type = "character" }
  param "amount" { type = "number" }
}
action "rest" {
  doc     = "A night's sleep gives back all hit points. Mark off rations by hand."
  phrases = ["{target} rests", "rest {target}"]
  when    = !target.dead
  do      = [set(target.hp, target.max_hp), pass("8 hours")]
  param "target" { type = "character" }
}
action "stabilize" {
  phrases = ["stabilize {target}"]
  do      = target.dying ? lose(target, "dying") : refuse("{target} is not dying")
  param "target" { type = "character" }
}
threshold "falls" {
  doc  = "At 0 a monster dies, and a crawler has a few rounds left."
  when = self.hp == 0
  do   = self.monster ? gain(self, "dead") : [gain(self, "unconscious"), gain(self, "dying", "1d4 rounds")]
}
threshold "rises" {
  when = self.hp > 0
  do   = lose(self, ["dying", "unconscious"])
}
condition "dying" {
  on "expire" { do = gain(self, "dead") }
}
condition "dead" {
  aliases    = ["killed", "dies", "slain"]
  skips_turn = true
}
condition "unconscious" { aliases = ["knocked out"] }
condition "poisoned" {
  aliases = ["poison"]
  manual  = true
}
condition "paralyzed" {
  aliases = ["paralysis"]
  manual  = true
}
condition "blinded" {
  aliases = ["blind"]
  manual  = true
}
condition "asleep" {
  aliases   = ["sleep", "sleeping"]
  opposites = ["wakes"]
  manual    = true
}
condition "prone" {
  opposites = ["stands"]
  manual    = true
}
condition "frightened" { manual = true }
condition "restrained" { manual = true }
condition "stunned" { manual = true }
condition "deafened" { manual = true }
condition "invisible" { manual = true }
condition "focusing" { manual = true }
condition "torchlight" {
  doc      = "Holds a burning torch."
  aliases  = ["lit torch"]
  duration = "1 hour"
  manual   = true
}
item "torch" { do = gain(target, "torchlight") }
item "ration" { do = say("{target} eats") }
item "potion_of_healing" { do = heal(target, roll("1d6")) }
