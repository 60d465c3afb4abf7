ruleset "weapons_and_armor" {
  title   = "Weapons and armor"
  doc     = "A weapon adds shifts to a physical hit, and armor takes them off: apply 2 to Ana with weapon 2."
  extends = "fate"
}

stat "armor" {
  doc = "Shifts taken off each physical hit."
  min = 0
}

override "action.hit" {
  param "weapon" {
    doc     = "The weapon's rating."
    default = 0
    words   = "with weapon {weapon}"
  }

  rule "ratings" {
    doc    = "A physical hit gains the weapon's rating, and loses the armor's."
    before = "absorb"
    when   = track == "physical" && weapon != target.armor
    do     = set(shifts, max(0, shifts + weapon - target.armor))
  }
}
