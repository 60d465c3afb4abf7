ruleset "symbaroum" {
  title    = "Symbaroum"
  credit   = "An unofficial table aid, in our own words, for Symbaroum, published by Free League."
  health   = "toughness"
  harms    = "damage"
  heals    = "heal"
  rests    = "rest"
  defeated = self.toughness == 0 || self.dead
  killed   = self.dead
}
pool "toughness" {
  aliases = ["hp"]
  default = 10
  min     = 0
}
stat "pain_threshold" {
  default = 5
  manual  = true
}
stat "corruption" {
  aliases = ["temporary corruption"]
  min     = 0
  tracked = true
  manual  = true
}
stat "permanent_corruption" {
  min     = 0
  tracked = true
  manual  = true
}
stat "failed_death_tests" {
  min    = 0
  max    = 3
  manual = true
}
stat "armor" { manual = true }
stat "defense" { manual = true }
stat "thaler" {
  min    = 0
  manual = true
}
stat "shillings" {
  min    = 0
  manual = true
}
stat "xp" {
  aliases = ["experience"]
  manual  = true
}
stat "monster" { default = false }
action "damage" {
  doc     = "Damage after armor, which is rolled at the table."
  phrases = ["apply {amount} [damage] to {target}", "{target} takes {amount} [damage]"]
  aliases = ["-", "hit", "hurt", "dmg", "deal", "takes", "suffers"]
  do      = add(target.toughness, -amount)
  param "target" { type = "character" }
  param "amount" { type = "number" }
}
action "heal" {
  phrases = ["heal {target} [for] {amount}"]
  aliases = ["+", "cure", "heals", "regains", "recovers"]
  do      = target.dead ? refuse("{target} is dead") : add(target.toughness, amount)
  param "target" { type = "character" }
  param "amount" { type = "number" }
}
action "rest" {
  phrases = ["{target} rests", "rest {target}"]
  when    = !target.dead
  do      = [add(target.toughness, 1), set(target.corruption, 0), pass("8 hours")]
  param "target" { type = "character" }
}
threshold "falls" {
  when = self.toughness == 0
  do   = self.monster ? gain(self, "dead") : gain(self, "dying")
}
threshold "rises" {
  when = self.toughness > 0
  do   = lose(self, "dying")
}
condition "dying" {}
condition "dead" {
  aliases    = ["killed", "dies", "slain"]
  skips_turn = true
}
condition "poisoned" {
  aliases = ["poison"]
  manual  = true
}
condition "prone" {
  opposites = ["stands"]
  manual    = true
}
condition "bleeding" { manual = true }
condition "burning" { manual = true }
condition "blinded" { manual = true }
condition "stunned" { manual = true }
condition "entangled" { manual = true }
condition "berserk" { manual = true }
item "herbal_cure" { do = heal(target, 1) }
item "antidote" { do = lose(target, "poisoned") }
item "torch" { do = say("{target} has light") }
