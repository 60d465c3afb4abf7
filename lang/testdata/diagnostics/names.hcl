ruleset "names" {
  titel = "x" # error: did you mean title?
}

pool "hp" { default = 10 }
stat "max_hp" {} # error: already means
stat "toughness" { default = 5 }
stat "toughness" {} # error: already declared at
stat "in" {} # error: reserved word
stat "two words" {} # error: cannot be a name
condition "hp" {} # error: both a stat
condition "poisoned" { tags = ["bad"] }
option "limit" { default = 3 }

# A broken declaration keeps its name, so its uses give no further errors.
conditon "slowed" {} # error: did you mean condition?
stat "broken" { value = self.nothing } # error: no stat or condition called "nothing"
stat "uses_broken" { value = self.broken + (self.slowed ? 1 : 0) }

threshold "frail" {
  when = self.toughnes < options.limt # error: did you mean toughness? # error: did you mean limit?
  do = [
    gain(self, "poisned"), # error: did you mean poisoned?
    lose(self, tagged("bda")), # error: did you mean bad?
    gian(self, "poisoned"), # error: did you mean gain?
    add(hp, 1), # error: write self.hp
    gain(self, poisoned), # error: needs quotes
    say("{targte} is frail"), # error: nothing here is called targte
    ask(self, "why"), # error: no choice called
  ]
}

threshold "quoted" {
  when = <<-EOT
    self.hp > 0 and
      self.hpp < 3 # error: did you mean hp?
  EOT
  do   = add(target.hp, 1) # error: there is no target here; use self
}

on "turn_strat" { do = say("x") } # error: turn_start, turn_end, round_start, round_end, fight_start, play_out, take_sides, scene_end, session_end, item_used, equip or unequip
every "3 ruonds" { do = say("x") } # error: did you mean rounds?

action "act" {
  phrases = [
    "act {targte}", # error: did you mean target?
    "act [{target}]", # error: has no default
    "act {target} [", # error: never closed
  ]
  param "target" { type = "charcter" } # error: did you mean character?
  rule "empty" {} # error: has no do
  rule "late" {
    after = "emty" # error: did you mean empty?
    do    = act() # error: missing its target
  }
}

template "orc" {
  stats = { toughnes = 3 } # error: did you mean toughness?
}

rule "loose" {} # error: cannot stand directly

choice "toll" {
  default = ["pya", "haggle"] # error: did you mean pay? # error: needs a value that nobody would be there to type
  answer "pay" { do = say("paid") }
  answer "haggle" {
    do = say("{coins}")
    param "coins" { type = "number" }
  }
}

tactic "dither" {} # error: do
tactic "guess" { when = random(enemies) == self } # error: can only be used in a do or a let # error: do
tactic "sort" { do = "say('{least(enemies, .poisoned)}')" } # error: number
