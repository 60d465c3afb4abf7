chapter "turns" {
  doc    = "What a creature has in a turn: an action, perhaps a bonus action, and one reaction until its next turn begins."
  book   = "The Order of Combat"
  ruling = "They are counted only in a fight. A typed command is never refused for want of one."
}

table "turn_part" {
  book = "Your Turn"

  rows = {
    action       = {}
    bonus_action = {}
    reaction     = {}
  }
}

stat "used_this_turn" {
  doc     = "What it has used since its turn began. The table shows these, and replies pass over them."
  book    = "Your Turn"
  label   = "used"
  aliases = ["used"]
  per     = "turn_part"
  default = false
  hidden  = true
  tracked = true
}

action "use_up" {
  doc     = "Mark an action, a bonus action or a reaction as used. Only a reaction counts on another's turn."
  book    = "Your Turn"
  phrases = ["{target} takes [a] [an] {part}"]
  guard   = true
  when    = acting == target || in_fight && part == "reaction"
  do      = set(target.used_this_turn[part], true)

  param "target" { type = "character" }
  param "part" { type = "turn_part" }
}

action "act_or_be_refused" {
  doc   = "Called first by whatever takes an action, a bonus action or a reaction."
  book  = "Your Turn"
  guard = true
  do    = [who.dead || cannot_act(who) ? refuse("{who} cannot act") : [], use_up(who, part)]

  param "who" { type = "character" }
  param "part" {
    type    = "turn_part"
    default = "action"
  }
}

formula "can_react" {
  doc   = "Whether a creature may be offered a reaction."
  book  = "Reactions"
  value = !who.used_this_turn.reaction && !who.dead && !cannot_act(who)

  param "who" { type = "character" }
}

on "turn_start" "fresh_turn" {
  doc  = "All three come back as a turn begins."
  book = "Your Turn"
  when = self.used_this_turn.action || self.used_this_turn.bonus_action || self.used_this_turn.reaction
  do   = [set(self.used_this_turn.action, false), set(self.used_this_turn.bonus_action, false), set(self.used_this_turn.reaction, false)]
}

on "scene_end" "no_more_turns" {
  do = [set(self.used_this_turn.action, false), set(self.used_this_turn.bonus_action, false), set(self.used_this_turn.reaction, false)]
}

condition "taken_by_surprise" {
  doc        = "Loses its first turn, and has no reaction until that is over."
  book       = "Surprise"
  label      = "surprised"
  aliases    = ["surprised"]
  duration   = "until end of {self}'s next turn"
  skips_turn = true
  manual     = true

  modify "used_this_turn" { to = true }
}

stat "on_other_side" {
  doc     = "Whether it fights, in this scene, as a monster although it is none, or the other way about."
  default = false
  hidden  = true
}

on "take_sides" "side_taken" {
  doc  = "When tactics play, the second side counts as the monsters."
  when = self.on_other_side != (self.monster != (side == 2))
  do   = set(self.on_other_side, !self.on_other_side)
}

on "scene_end" "sides_part" { do = set(self.on_other_side, false) }

formula "same_side" {
  doc    = "Whether one creature would help another, as when a reaction is offered."
  ruling = "Monsters are on one side and everyone else is on the other, unless tactics were given other sides."
  value  = (one.monster != one.on_other_side) == (other.monster != other.on_other_side)

  param "one" { type = "character" }
  param "other" { type = "character" }
}
