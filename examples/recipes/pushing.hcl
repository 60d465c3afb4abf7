# Roll a pool of d6 and count the sixes. A push rerolls all but the sixes and ones, and then each 1 is stress.
ruleset "pushing" { title = "A dice pool with pushing" }

stat "stress" { tracked = true }

stat "kept" {
  doc    = "The faces of the last roll, while it can still be pushed."
  type   = "list of number"
  hidden = true
}

formula "showing" {
  value = "count(faces, # == face)"

  param "faces" { type = "list of number" }
  param "face" { type = "number" }
}

action "successes" {
  phrases = ["{target} rolls {size} dice"]
  do      = set(target.kept, rolls("{size}d6"))
  result  = showing(target.kept, 6)

  param "target" { type = "character" }
  param "size" {
    type = "number"
    min  = 1
    max  = 30
  }
}

action "pushed_successes" {
  phrases = ["{target} pushes"]
  result  = showing(faces, 6)

  param "target" { type = "character" }

  let "faces" { value = "filter(target.kept, # == 1 or # == 6)" }

  rule "once_only" {
    when = len(target.kept) == 0
    do   = refuse("{target} has no roll to push")
  }
  rule "reroll" { do = add(faces, rolls("{len(target.kept) - len(faces)}d6")) }
  rule "strain" { do = [add(target.stress, showing(faces, 1)), set(target.kept, [])] }
}
