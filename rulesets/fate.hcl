ruleset "fate" {
  title    = "Fate Core: stress and consequences"
  doc      = "A hit is a number of shifts, and its target chooses how to absorb them."
  credit   = <<-EOT
    This work is based on Fate Core System and Fate Accelerated Edition (found at http://www.faterpg.com/), products
    of Evil Hat Productions, LLC, developed, authored, and edited by Leonard Balsera, Brian Engard, Jeremy Keller,
    Ryan Macklin, Mike Olson, Clark Valentine, Amanda Valentine, Fred Hicks, and Rob Donoghue, and licensed for our
    use under the Creative Commons Attribution 3.0 Unported license (http://creativecommons.org/licenses/by/3.0/).
    The material has been changed: reworded and adapted as code.
  EOT
  harms    = "hit"
  defeated = self.taken_out
}

# ---------------------------------------------------------------------------
# Stress
# ---------------------------------------------------------------------------

stat "physique" {
  doc     = "The skill that lengthens the physical track."
  book    = "Physique"
  section = "Skills"
  reads   = self.physique < 0 ? "{self.physique}" : "+{self.physique}"
}

stat "will" {
  doc     = "The skill that lengthens the mental track."
  book    = "Will"
  section = "Skills"
  reads   = self.will < 0 ? "{self.will}" : "+{self.will}"
}

table "track" {
  doc  = "The two kinds of harm, each with its skill and its extra mild slot."
  book = "Stress"

  column "skill" { type = "stat" }
  column "extra_mild" { type = "condition" }

  rows = {
    physical = { skill = "physique", extra_mild = "extra_physical_mild", aliases = ["phys"] }
    mental   = { skill = "will", extra_mild = "extra_mental_mild" }
  }
}

table "resilience" {
  doc  = "What each rating of a track's skill gives."
  book = "Stress"

  rows = {
    mediocre = { to = 0, boxes = 2, extra_mild = false }
    average  = { from = 1, to = 2, boxes = 3, extra_mild = false }
    good     = { from = 3, to = 4, boxes = 4, extra_mild = false }
    superb   = { from = 5, boxes = 4, extra_mild = true }
  }
}

table "box" {
  doc  = "Every stress box there can be."
  book = "Stress"

  column "track" { type = "track" }

  rows = {
    physical_1 = { track = "physical", shifts = 1 }
    physical_2 = { track = "physical", shifts = 2 }
    physical_3 = { track = "physical", shifts = 3 }
    physical_4 = { track = "physical", shifts = 4 }
    mental_1   = { track = "mental", shifts = 1 }
    mental_2   = { track = "mental", shifts = 2 }
    mental_3   = { track = "mental", shifts = 3 }
    mental_4   = { track = "mental", shifts = 4 }
  }
}

formula "box_of" {
  doc   = "The box of a size on a track."
  value = "find(box, .track == track && .shifts == size)"

  param "track" { type = "track" }
  param "size" { type = "number" }
}

stat "stress" {
  doc     = "The boxes that are checked."
  book    = "Stress"
  type    = "list of box"
  tracked = true
  section = "Stress"
}

stat "open_hits" {
  doc    = "How many hits are still to be absorbed."
  hidden = true
  min    = 0
}

stat "stress_is_due" {
  doc    = "Whether a scene has ended while a hit was still to be absorbed."
  hidden = true
  type   = "flag"
}

on "scene_end" "stress_clears" {
  doc  = "Stress clears when the scene ends, once its hits are absorbed; consequences stay."
  book = "Stress"
  do   = self.open_hits == 0 ? set(self.stress, []) : set(self.stress_is_due, true)
}

threshold "stress_clears_late" {
  doc  = "A hit that is absorbed after its scene has ended still belongs to that scene."
  book = "Stress"
  when = self.stress_is_due && self.open_hits == 0
  do   = [set(self.stress, []), set(self.stress_is_due, false)]
}

# ---------------------------------------------------------------------------
# Taking a hit
# ---------------------------------------------------------------------------

action "hit" {
  doc  = "Hit someone for a number of shifts, and ask how they are absorbed."
  book = "Resolving Attacks"
  phrases = [
    "apply {shifts} [{track}] to {target}",
    "{target} takes {shifts} [{track}]",
    "{target} takes {shifts} [{track}] shifts",
    "{target} takes {shifts} [shifts of] [{track}] stress",
    "{target} takes {shifts} [{track}] damage",
  ]
  aliases = ["-", "damage", "dmg", "hurt", "harm", "deal", "do", "takes", "suffers", "is hit", "gets hit"]

  param "target" { type = "character" }
  param "shifts" { type = "number" }
  param "track" {
    type    = "track"
    default = "physical"
  }

  rule "already_out" {
    when = target.taken_out
    do   = stop("{target} is already taken out")
  }

  rule "absorb" { do = [add(target.open_hits, 1), absorb(target, shifts, track, false)] }
}

action "absorb" {
  doc  = "Ask about what is left of a hit, if anything is."
  book = "Resolving Attacks"
  do   = left > 0 ? ask(who, "absorb", left, track, box_used) : add(who.open_hits, -1)

  param "who" { type = "character" }
  param "left" { type = "number" }
  param "track" { type = "track" }
  param "box_used" { type = "flag" }
}

choice "absorb" {
  doc      = "Asked again until no shifts are left. Only free boxes and slots are offered."
  book     = "Resolving Attacks"
  question = "How does {self} absorb {shifts} {track} {shifts == 1 ? 'shift' : 'shifts'}?"
  public   = true

  param "shifts" { type = "number" }
  param "track" { type = "track" }
  param "box_used" { type = "flag" }

  answer "box" {
    doc  = "One box a hit, which absorbs up to its size."
    book = "Stress"
    when = !box_used && size <= resilience[self[track.skill]].boxes && !has(self.stress, box_of(track, size))
    do   = [add(self.stress, box_of(track, size)), absorb(self, max(0, shifts - size), track, true)]

    param "size" {
      type = "number"
      min  = 1
      max  = 4
    }
  }

  answer "consequence" {
    doc     = "A free consequence slot. Words in quotes after it name the consequence."
    book    = "Consequences"
    phrases = ["{severity} [{aspect}]"]
    when    = free_slot(self, severity, track) != nil
    do      = [gain(self, free_slot(self, severity, track), { label = aspect }), absorb(self, max(0, shifts - severity.shifts), track, box_used)]

    param "severity" { type = "severity" }
    param "aspect" { default = "" }
  }

  answer "taken_out" {
    doc      = "Always allowed, and what happens when nothing else is."
    book     = "Getting Taken Out"
    fallback = true
    do       = gain(self, "taken_out")
  }
}

# ---------------------------------------------------------------------------
# Consequences
# ---------------------------------------------------------------------------

table "severity" {
  doc  = "What each consequence absorbs."
  book = "Consequences"

  column "slot" { type = "condition" }

  rows = {
    mild     = { shifts = 2, slot = "mild" }
    moderate = { shifts = 4, slot = "moderate" }
    severe   = { shifts = 6, slot = "severe" }
  }
}

formula "free_slot" {
  doc    = "The slot that a consequence would fill, or nil."
  ruling = "The ordinary mild slot is filled before an extra one."
  value  = !who[severity.slot] ? severity.slot : (severity == "mild" && has_extra_mild(who, track) ? track.extra_mild : nil)

  param "who" { type = "character" }
  param "severity" { type = "severity" }
  param "track" { type = "track" }
}

formula "has_extra_mild" {
  doc   = "Whether a skill of 5 or more gives an extra mild slot on a track, and it is free."
  value = resilience[who[track.skill]].extra_mild && !who[track.extra_mild]

  param "who" { type = "character" }
  param "track" { type = "track" }
}

condition "mild" {
  doc  = "A mild consequence. Clear it a scene after recovery has begun."
  book = "Consequences"
}

condition "moderate" {
  doc  = "A moderate consequence. Clear it a session after recovery has begun."
  book = "Consequences"
}

condition "severe" {
  doc  = "A severe consequence. Clear it a scenario after recovery has begun."
  book = "Consequences"
}

condition "extra_physical_mild" {
  doc  = "A second mild consequence, for physical harm, from Physique 5."
  book = "Physique"
}

condition "extra_mental_mild" {
  doc  = "A second mild consequence, for mental harm, from Will 5."
  book = "Will"
}

condition "taken_out" {
  doc        = "Out of the conflict, on the opponent's terms. Clear it when the story allows."
  book       = "Getting Taken Out"
  aliases    = ["out", "defeated"]
  skips_turn = true

  on "gain" "no_more_hits" { do = [dismiss(self), set(self.open_hits, 0)] }
}

# ---------------------------------------------------------------------------
# What must always hold. houserule test checks these after every command.
# ---------------------------------------------------------------------------

invariant "only boxes that a character has are checked" {
  holds = "all(self.stress, .shifts <= resilience[self[.track.skill]].boxes)"
}

invariant "an extra mild slot needs a skill of 5" {
  holds = "all(track, !self[.extra_mild] || self[.skill] >= 5)"
}
