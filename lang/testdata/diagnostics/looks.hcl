ruleset "looks" { rests = "shout" } # error: cannot rest someone

stat "grit" {
  idle  = self.grit      # error: true or false
  reads = "{entry} grit" # error: entry
}

action "shout" {
  phrases = ["shout"]
  button  = true # error: this one has no character
  do      = say("ho")
}

action "boast" {
  phrases = ["{target} boasts"]
  param "target" { type = "character" }
  do = tell(target, "{roll('1d6')} foes") # error: tell only speaks
}
