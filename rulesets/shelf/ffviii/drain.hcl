ruleset "drain" {
  title   = "Drain"
  doc     = "Drain heals whoever dealt it by the hit points really lost: apply 12 drain to Ogre from Witch."
  extends = "ffviii"
}

override "table.damage_kind" { rows = { drain = { soaked_by = "spirit" } } }
override "table.weapon" { rows = { blood_sword = { uses = "strength", bonus = 3, kind = "drain" } } }

override "action.damage" {
  # A new rule goes last. By then amount has been soaked and stopped at 0, and Auto-Life cannot change it.
  rule "drain" {
    when = kind == "drain" && amount > 0 && source != nobody && source != target && !source.dead
    do   = heal(source, amount)
  }
}

condition "leeched" {
  doc    = "Drained of 5 each round: inflict leeched on Ogre for 3 rounds with leech Witch"
  tags   = ["negative", "running"]
  manual = true

  param "leech" { default = nobody }

  on "round_end" "feed" { do = damage(self, 5, "drain", leech) }
}
