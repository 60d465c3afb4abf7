ruleset "armor" {
  title   = "Armor"
  doc     = "Armor can be marked to take a level off harm, once a session: grant armor to Cross, with uses 2 if it is heavy."
  extends = "blades"
}

feature "armor" {
  doc         = "Mark it to lower harm by a level."
  uses        = 1
  restored_by = ["session_end"]

  during "harm" {
    as     = "target"
    before = "nothing_to_mark"
    when   = level > 0 && !self.dead
    spends = 1
    offer  = "Does {self} mark armor against level {level} harm?"
    public = true
    do     = add(level, -1)
  }
}
