ruleset "exhausting_falls" {
  title   = "Exhausting falls"
  doc     = "A hero who gets up from 0 hit points gains a level of exhaustion, so it pays to heal before they fall."
  extends = "srd5e"
}

override "action.heal" {
  rule "exhausting_fall" {
    doc    = "Healing a hero from 0 hit points leaves them a level of exhaustion."
    before = "do"
    when   = target.hp == 0 && amount > 0 && !target.monster && !target.dead
    do     = gain(target, "exhaustion")
  }
}
