ruleset "inspiration" {
  title   = "Inspiration as a reroll"
  doc     = "Inspiration is spent after a poor d20, to roll it again: grant inspiration to Oda."
  extends = "srd5e"
}

option "inspiration_offered_below" {
  doc     = "The reroll is offered on a d20 that shows less than this."
  default = 11
  min     = 2
  max     = 21
}

feature "inspiration" {
  doc = "Roll one d20 again, and keep the new roll. It is then gone. It is not offered on a death save, which may be secret."

  during "roll_d20" {
    as     = "who"
    after  = "face"
    when   = face < options.inspiration_offered_below && self.hp > 0
    offer  = "{self} rolls {face}. Spend inspiration to roll again?"
    public = true
    do     = [set(face, roll("1d20")), revoke(self, "inspiration")]
  }
}
