ruleset "minions" {
  title   = "Minions"
  doc     = "A minion falls to any damage, but takes none from a save that it makes: grant minion to Kobold *."
  extends = "srd5e"
}

feature "minion" {
  doc = "Any damage fells it, but a successful save spares it."

  during "damage" {
    as     = "target"
    before = "taken"
    when   = amount > 0
    do     = set(amount, max(amount, self.hp))
  }

  during "saving_throw" {
    as    = "target"
    after = "outcome"
    when  = saved
    do    = stop()
  }
}
