ruleset "calls" { health = "guard" } # error: health names a pool

stat "guard" {}

event "turn_start" {} # error: an event that the language has already
event "rested" {}

action "poke" {
  param "amount" { type = "number" }
  param "hard" {
    type  = "flag"
    words = "hard"
  }
  param "firm" {
    type  = "flag"
    words = "hard" # error: action.poke.param.hard is typed in the same way
  }
  param "height" { # error: height needs a default
    type  = "number"
    words = "from {height} up"
  }
  param "width" {
    default = 0
    words   = "wide" # error: no place for the value
  }

  rule "early" { do = announce(nobody, "rest") } # error: did you mean rested?
}

action "tap" {
  param "amount" { type = "number" }
  param "soft" {
    type  = "flag"
    words = "soft"
  }

  rule "twice" { do = tap(1, { amount = 2 }) } # error: given its amount twice
  rule "slip" { do = tap(1, { sofft = true }) } # error: did you mean soft?
  rule "short" { do = tap({ soft = true }) } # error: missing its amount
  rule "long" { do = tap(1, true) } # error: give a param with words by name
}

action "taps" {
  words_of = "tapp" # error: did you mean tap?
  do       = []
}

action "clash" {
  words_of = "tap" # error: action.clash.param.soft and action.tap.param.soft have the same name
  do       = []

  param "soft" { default = 1 }
}

formula "size" {
  value = big

  param "big" {
    default = 0
    words   = "big {big}" # error: only the params of an action have words
  }
}
