ruleset "capped_resistance" {
  title   = "Capped resistance"
  doc     = "A resistance roll never costs more than 3 stress."
  extends = "blades"
}

option "most_resistance_stress" {
  doc     = "The most stress that one resistance roll can cost."
  default = 3
  min     = 0
}

override "action.resist.cost" {
  do = mark_stress(target, min(options.most_resistance_stress, 6 - max(faces)))
}
