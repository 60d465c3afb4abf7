# Features, steps that join actions, and decisions, for the games that are checked against brute force.
ruleset "gifted" {
  extends = "awkward.hcl"
}

# Its own rules only compare the die, so any finer use of it is in a step.
action "thrust" {
  phrases = ["{a} thrusts at {b}"]

  param "a" { type = "character" }
  param "b" { type = "character" }

  let "die" { value = roll("1d4") }

  rule "miss" {
    when = die < 3
    do   = stop()
  }

  rule "wound" { do = add(b.hp, -1) }
}

feature "keen" {
  during "thrust" {
    as    = "a"
    after = "wound"
    when  = die == 4
    do    = add(b.hp, -1)
  }
}

# What it rolls goes into a variable of the action.
feature "retry" {
  uses        = 1 + max(0, self.might)
  restored_by = ["round_end"]

  during "thrust" {
    as      = "a"
    after   = "die"
    when    = die < 3
    spends  = 1
    offer   = "Again?"
    unasked = die == 1 || self.hp < 7
    do      = set(die, roll("1d4"))
  }
}

# What it rolls outlives the step.
feature "grudge" {
  param "depth" { default = 0 }

  modify "might" { by = depth }

  during "thrust" {
    before = "wound"
    when   = self != a
    do     = [add(self.score, depth), set(depth, roll("1d2"))]
  }

  every "4 seconds" { do = set(depth, 0) }
}

feature "flare" {
  uses = 1

  param "dice" { default = 2 }

  let "rolled" {
    value = roll("1d{dice}")
    once  = true
  }

  rule "burn" { do = add(target.hp, -rolled) }

  on "turn_start" {
    when = uses_left == 0
    do   = roll("1d2") == 2 ? set(uses_left, 1) : []
  }

  tactic "flare" {
    when = self.hp > 4
    do   = use(self, "flare", enemies)
  }
}

choice "stake" {
  question = "What does {self} stake?"
  waits    = true
  default  = ["much", "little"]

  answer "much" {
    when   = self.hp > 6
    result = stake

    let "stake" { value = roll("1d3") }
  }

  answer "little" { result = 1 }
}

action "wager" {
  phrases = ["{a} wagers with {b}"]
  do      = add(b.hp, -ask(a, "stake"))

  param "a" { type = "character" }
  param "b" { type = "character" }
}
