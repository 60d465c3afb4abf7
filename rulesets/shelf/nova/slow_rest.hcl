ruleset "slow_rest" {
  title   = "Slow rest"
  doc     = "A rest gives back one Health Level, and not all of them."
  extends = "nova"
}

option "rest_levels" {
  doc     = "The Health Levels that a rest gives back."
  default = 1
  min     = 0
}

override "action.rest" {
  doc = "Give back as many Health Levels as rest_levels says."
  do  = heal(target, options.rest_levels)
}
