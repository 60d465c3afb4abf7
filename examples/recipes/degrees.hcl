# Bonuses of one type do not add up, and a check has four outcomes.
ruleset "degrees" { title = "Typed bonuses and degrees of success" }

stat "skill" {}

condition "inspired" {
  manual = true
  modify "skill" {
    by    = 1
    group = "morale"
  }
}

condition "exalted" {
  manual = true
  modify "skill" {
    by    = 3
    group = "morale"
  }
}

condition "shaken" {
  manual    = true
  max_level = 4
  modify "skill" {
    by    = -level
    group = "morale"
  }
}

item "fine_tools" {
  modify "skill" {
    by    = 2
    group = "gear"
  }
}

table "degree" {
  rows = {
    disaster = { to = 0 }
    failure  = { from = 1, to = 1 }
    success  = { from = 2, to = 2 }
    triumph  = { from = 3 }
  }
}

action "attempt" {
  doc     = "Beating or missing the difficulty by 10 is a step further. So is a 20 or a 1 on the die."
  phrases = ["{target} tries against {difficulty}"]
  result  = degree[step]

  param "target" { type = "character" }
  param "difficulty" { type = "number" }

  let "die" { value = roll("1d20") }
  let "margin" { value = die + target.skill - difficulty }
  let "step" { value = margin >= 10 ? 3 : margin >= 0 ? 2 : margin > -10 ? 1 : 0 }

  rule "best_face" {
    when = die == 20
    do   = add(step, 1)
  }
  rule "worst_face" {
    when = die == 1
    do   = add(step, -1)
  }
}
