ruleset "fumbles" {
  title   = "Fumbles"
  doc     = "A natural 1 on an attack leaves the attacker open: the next attack on them has advantage."
  extends = "srd5e"
}

override "action.attack" {
  rule "fumble" {
    doc    = "A natural 1 leaves the attacker open."
    before = "one"
    when   = rolled == 1
    do     = gain(attacker, "left_open")
  }
}

condition "left_open" {
  doc      = "The next attack on it has advantage."
  duration = "until start of {self}'s next turn"

  during "attack" {
    as    = "target"
    after = "close"
    do    = [set(with_advantage, true), say("advantage: {self} is left open"), lose()]
  }
}
