ruleset "extreme_consequences" {
  title   = "Extreme consequences"
  doc     = "Once in a long while, a character can absorb 8 shifts by changing for good: choose extreme."
  extends = "fate"
}

condition "extreme" {
  doc = "An extreme consequence, which takes the place of an aspect. Clear it at the next major milestone."
}

override "table.severity" {
  rows = { extreme = { shifts = 8, slot = "extreme" } }
}
