ruleset "features" {}

stat "guard" {}

action "hit" {
  phrases = ["{attacker} hits {target}"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "dice" { default = 1 }

  let "total" { value = dice }
  let "dealt" { value = total }
  rule "wound" { do = add(target.guard, -dealt) }
}

feature "slips" {
  uses        = self.guard / 2 # error: this can be a fraction
  restored_by = ["turn_strat"] # error: no event called "turn_strat" that can restore
  targets     = 0 # error: make it at least 1

  param "dice" { default = 2 }
  param "uses_left" { default = 1 } # error: already has a meaning

  during "hti" { do = say("a") } # error: there is no action called "hti"; did you mean hit?
  during "hit" {
    after = "totl" # error: hit has no step called "totl"; did you mean total?
    do    = say("a")
  }
  during "hit" {
    as = "atacker" # error: hit has none called "atacker" here; use attacker or target
    do = say("a")
  }
  during "hit" {
    as = "total" # error: as names a character of the action
    do = add(total, dice) # error: both the feature slips and the action hit have a dice; write self.features.slips.dice or action.dice
  }
  during "hit" {
    after = "total"
    do    = add(dealt, action.dice + self.features.slips.dice) # error: nothing here is called dealt
  }
  during "hit" {
    before = "wound"
    after  = "total" # error: either before or after
    do     = say("a")
  }
  during "hit" "wound" { do = say("a") } # error: action.hit.wound is already declared
  during "hit" {
    unasked = true # error: unasked answers an offer, and there is none here
    do      = say("a")
  }
  during "hit" {
    when = by_tactics # error: by_tactics can only be read in an unasked
    do   = say("a")
  }
  during "hit" {} # error: this during has no do

  tactic "lunge" {
    before = "press" # error: there is no tactic called "press"
    do     = use(self, "slip") # error: no item or feature called "slip"; did you mean slips?
  }
}

feature "blast" {
  param "dice" { type = "dice" }

  on "expire" { do = lose() } # error: there is no event called "expire" here # error: only inside a condition
}

condition "dazed" {
  during "hit" {
    spends = 1 # error: spends takes uses of a feature, and this block is in none
    when   = self.blast # error: blast is a feature; write features.blast
    do     = grant(self, "blast") # error: blast needs its dice
  }
}

on "round_end" {
  shared = true
  offer  = "Well?" # error: a shared block has none
  do     = say("a")
}

on "turn_end" {
  when = self.features.blast.dcie == nil # error: blast has no "dcie"; did you mean dice?
  do   = set(self.features.blast, true) # error: give it with grant
}

template "beast" {
  features = {
    blsat = {} # error: there is no feature called "blsat"; did you mean blast?
    blast = {} # error: blast needs its dice
    fire  = { like = "breath" } # error: there is no feature called "breath"
    frost = { like = "blast", dice = "1d4", dc = 3 } # error: blast has no "dc"
  }
}

choice "aim" {
  answer "body" { result = 0 } # error: give the choice waits = true
  answer "head" {} # error: this answer has no result
}
