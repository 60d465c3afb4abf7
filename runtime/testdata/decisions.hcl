# A small game in which commands wait: for an offer, for a choice, at the start of a turn, and without end.
ruleset "decisions" { defeated = self.hp <= 0 }

pool "hp" {
  default = 20
  min     = 0
}

stat "toll" { default = 0 }

action "hit" {
  phrases = ["{attacker} hits {target}"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }

  rule "tire" { do = add(attacker.hp, -1) }

  let "dealt" { value = roll("1d6") }

  rule "wound" { do = add(target.hp, -dealt) }

  rule "mercy" {
    when = target.hp == 0
    do   = refuse("that would be the end of {target}")
  }
}

feature "block" {
  during "hit" {
    as      = "target"
    before  = "wound"
    offer   = "{attacker} deals {dealt}. Does {self} block?"
    unasked = dealt > 3
    do      = set(dealt, max(0, dealt - roll("1d4")))
  }
}

feature "mending" {
  on "turn_start" {
    offer = "Does {self} mend?"
    do    = add(self.hp, 2)
  }
}

choice "road" {
  question = "Which road does {self} take?"
  waits    = true
  default  = "low"

  answer "low" { result = 1 }

  answer "high" {
    when   = self.hp > 10
    result = 5
  }
}

action "travel" {
  phrases = ["{target} travels"]
  do      = add(target.toll, ask(target, "road"))

  param "target" { type = "character" }
}

choice "scar" {
  question = "Where is {self} scarred?"

  answer "arm" { do = add(self.toll, 10) }

  answer "face" { do = add(self.toll, 100) }
}

action "maim" {
  phrases = ["maim {target}"]
  do      = ask(target, "scar")

  param "target" { type = "character" }
}

action "haggle" {
  phrases = ["{target} haggles"]

  param "target" { type = "character" }

  rule "pay" { do = add(target.toll, 1) }
}

feature "stubborn" {
  during "haggle" {
    as    = "target"
    after = "pay"
    offer = "Does {self} try again?"
    do    = haggle(self)
  }
}

tactic "press" { do = hit(self, enemies[0]) }
