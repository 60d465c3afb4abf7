ruleset "blades" {
  title    = "Blades in the Dark: harm, stress and recovery"
  doc      = "Harm fills slots and moves up when they are full; resisting it costs stress."
  credit   = <<-EOT
    This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), product of One Seven Design,
    developed and authored by John Harper, and licensed for our use under the Creative Commons Attribution 3.0
    Unported license (http://creativecommons.org/licenses/by/3.0/). The material has been changed: reworded and adapted as code.
  EOT
  harms    = "harm"
  defeated = self.dead || self.retired
}

# ---------------------------------------------------------------------------
# Harm
# ---------------------------------------------------------------------------

stat "harm_1" {
  doc     = "Lesser harm, which reduces effect. Two slots."
  book    = "Harm"
  label   = "lesser harm"
  min     = 0
  max     = harm_row[1].slots
  tracked = true
  section = "Harm"
  reads   = "{self.harm_1} of {harm_row[1].slots}"
}

stat "harm_2" {
  doc     = "Moderate harm, which costs a die. Two slots."
  book    = "Harm"
  label   = "moderate harm"
  min     = 0
  max     = harm_row[2].slots
  tracked = true
  section = "Harm"
  reads   = "{self.harm_2} of {harm_row[2].slots}"
}

stat "harm_3" {
  doc     = "Severe harm: nothing can be done without help. One slot."
  book    = "Harm"
  label   = "severe harm"
  min     = 0
  max     = harm_row[3].slots
  tracked = true
  section = "Harm"
  reads   = "{self.harm_3} of {harm_row[3].slots}"
}

table "harm_row" {
  doc  = "The rows of the harm track, by level."
  book = "Harm"

  column "marks" { type = "stat" }

  rows = {
    lesser   = { from = 1, to = 1, marks = "harm_1", slots = 2 }
    moderate = { from = 2, to = 2, marks = "harm_2", slots = 2 }
    severe   = { from = 3, to = 3, marks = "harm_3", slots = 1 }
  }
}

action "harm" {
  doc     = "Mark harm of a level from 1 to 4."
  book    = "Harm"
  phrases = ["apply {level} [harm] to {target}", "{target} takes {level} [harm]", "{target} takes [level] {level} harm"]
  aliases = ["-", "damage", "dmg", "hit", "hurt", "wound", "injure", "deal", "takes", "suffers"]

  param "target" { type = "character" }
  param "level" { type = "number" }

  rule "nothing_to_mark" {
    when = target.dead || level < 1
    do   = target.dead ? stop("{target} is already dead") : stop()
  }

  rule "fatal" {
    doc  = "Level 4 kills."
    when = level >= 4
    do   = [gain(target, "dead"), stop()]
  }

  rule "clock" {
    doc  = "New harm clears the healing clock."
    book = "Recover"
    do   = set(target.healing, 0)
  }

  rule "mark" {
    doc  = "Harm takes the first free slot at its level or above."
    each = { row = "map(level..3, harm_row[#])" }
    when = target[row.marks] < row.slots
    do   = [add(target[row.marks], 1), stop()]
  }

  rule "overflow" {
    doc = "Past the top row, it is catastrophic, each time."
    do  = target.catastrophic ? say("{target} suffers another catastrophic, permanent consequence") : gain(target, "catastrophic")
  }
}

condition "catastrophic" {
  doc  = "A permanent consequence, such as a lost limb or death; the GM says which."
  book = "Harm"
}

condition "dead" {
  doc        = "Dead."
  book       = "Death"
  aliases    = ["killed"]
  skips_turn = true
}

action "must_be_alive" {
  doc   = "Called first by whatever the dead cannot do."
  guard = true
  book  = "Death"
  when  = who.dead
  do    = refuse("{who} is dead")

  param "who" { type = "character" }
}

# ---------------------------------------------------------------------------
# Resistance, stress and trauma
# ---------------------------------------------------------------------------

option "stress_boxes" {
  doc     = "The length of the stress track."
  default = 9
  min     = 1
}

option "traumas_to_retire" {
  doc     = "The trauma at which a scoundrel must retire."
  default = 4
  min     = 1
}

stat "stress" {
  doc     = "Boxes marked on the stress track."
  book    = "Stress"
  min     = 0
  max     = options.stress_boxes
  tracked = true
  section = "Stress"
  reads   = "{self.stress} of {options.stress_boxes}"
}

stat "trauma" {
  doc     = "Times the stress track has filled."
  book    = "Trauma"
  min     = 0
  max     = options.traumas_to_retire
  tracked = true
  section = "Stress"
  reads   = "{self.trauma} of {options.traumas_to_retire}"
}

action "resist" {
  doc     = "A resistance roll costs 6 stress less the highest die. By how much the consequence shrinks is the GM's call."
  book    = "Resistance and Armor"
  phrases = ["{target} resists with {dice} dice", "{target} resists with {dice} die"]
  button  = true

  param "target" { type = "character" }
  param "dice" {
    type  = "number"
    fixed = true
    label = "dice in the attribute"
  }

  rule "alive" { do = must_be_alive(target) }

  let "faces" {
    doc   = "With no dice, two are rolled and the lower counts."
    book  = "Rolling the Dice"
    value = dice == 0 ? [roll("2d6kl1")] : rolls("{dice}d6")
  }

  rule "tell" { do = tell(target, "{target} resists", "rolled {faces}") }

  rule "critical" {
    doc  = "Two sixes clear 1 stress instead."
    when = "count(faces, # == 6) >= 2"
    do   = [add(target.stress, -1), stop("a critical: {target} clears 1 stress")]
  }

  rule "cost" { do = mark_stress(target, 6 - max(faces)) }
}

action "mark_stress" {
  doc     = "Take stress, as for pushing yourself or helping."
  book    = "Stress"
  phrases = ["{target} takes {stress} stress"]
  aliases = ["+", "give", "marks", "gains", "suffers", "spends"]
  do      = [must_be_alive(target), add(target.stress, stress)]
  button  = true

  param "target" { type = "character" }
  param "stress" { type = "number" }
}

action "clear_stress" {
  doc     = "Clear stress, as by indulging a vice."
  book    = "Vice"
  phrases = ["{target} clears {stress} stress"]
  aliases = ["-", "loses", "recovers", "relieves"]
  do      = [must_be_alive(target), add(target.stress, -stress)]

  param "target" { type = "character" }
  param "stress" { type = "number" }
}

threshold "trauma" {
  doc  = "The last stress box gives a trauma, and clears the track."
  book = "Trauma"
  when = self.stress >= options.stress_boxes
  do   = [add(self.trauma, 1), set(self.stress, 0), say("{self} is out of the action")]
}

threshold "retirement" {
  doc  = "The fourth trauma ends a scoundrel's career."
  book = "Trauma"
  when = self.trauma >= options.traumas_to_retire
  do   = gain(self, "retired")
}

condition "retired" {
  doc  = "Can no longer go on as a scoundrel."
  book = "Trauma"
}

# ---------------------------------------------------------------------------
# Recovery
# ---------------------------------------------------------------------------

option "clock_segments" {
  doc     = "The size of the healing clock."
  default = 4
  min     = 1
}

stat "healing" {
  doc     = "Segments filled on the healing clock."
  book    = "Recover"
  min     = 0
  tracked = true
  section = "Harm"
  reads   = "{self.healing} of {options.clock_segments}"
}

action "recover" {
  doc     = "Fill segments of the healing clock. Each time it fills, all harm drops a level, and the rest roll over."
  book    = "Recover"
  phrases = ["{target} recovers {segments} segments", "{target} recovers {segments} segment"]
  aliases = ["heals", "ticks", "fills"]
  button  = self.harm_1 + self.harm_2 + self.harm_3 > 0

  param "target" { type = "character" }
  param "segments" { type = "number" }

  rule "tick" { do = [must_be_alive(target), add(target.healing, segments)] }

  rule "full_clock" {
    each = { clock = "1..floor(target.healing / options.clock_segments)" }
    do = [
      add(target.healing, -options.clock_segments),
      set(target.harm_1, target.harm_2),
      set(target.harm_2, target.harm_3),
      set(target.harm_3, 0),
    ]
  }
}

# ---------------------------------------------------------------------------
# What must always hold. houserule test checks these after every command.
# ---------------------------------------------------------------------------

invariant "a full stress track never lingers" {
  holds = self.stress < options.stress_boxes
}

invariant "a full healing clock never lingers" {
  holds = self.healing < options.clock_segments
}

invariant "the last trauma retires" {
  holds = self.retired == (self.trauma >= options.traumas_to_retire)
}
