# The GM's pool of trouble, and clocks that fill up. None of them belongs to a character.
ruleset "doom" { title = "A doom pool and progress clocks" }

stat "doom" {
  shared = true
  min    = 0
}

every "1 hour" "dread" {
  shared = true
  do     = add(shared.doom, 1)
}

action "spend_doom" {
  phrases = ["spend {amount} doom"]

  param "amount" { type = "number" }

  rule "afford" {
    when = amount > shared.doom
    do   = refuse("there is only {shared.doom} doom")
  }
  rule "pay" { do = add(shared.doom, -amount) }
}

table "project" {
  rows = {
    ritual = { segments = 6, outcome = "the gate opens" }
    alarm  = { segments = 4, outcome = "the guards arrive" }
  }
}

pool "clock" {
  shared = true
  per    = "project"
  max    = project.segments
  start  = 0
}

action "tick" {
  phrases = ["tick {project} [by {amount}]"]
  do      = add(shared.clock[project], amount)

  param "project" { type = "project" }
  param "amount" { default = 1 }
}

threshold "filled" {
  shared = true
  per    = "project"
  when   = shared.clock[project] == project.segments
  do     = [say(project.outcome), add(shared.doom, 2)]
}
