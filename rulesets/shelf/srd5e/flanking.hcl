ruleset "flanking" {
  title   = "Flanking"
  doc     = "A melee attack with an ally on the far side adds 2: Oda attacks Orc flanking."
  extends = "srd5e"
}

option "flanking_bonus" {
  doc     = "What flanking adds to the attack roll."
  default = 2
  min     = 0
}

option "flanking_gives_advantage" {
  doc     = "Whether flanking gives advantage in place of the bonus."
  default = false
}

override "action.attack" {
  param "flanking" {
    doc   = "An ally is on the far side of the target."
    type  = "flag"
    words = "flanking"
  }

  rule "flanking_ally" {
    doc   = "The ally on the far side is beside the target, as Sneak Attack and Pack Tactics need."
    after = "close"
    when  = flanking && !weapon.ranged
    do    = [set(engaged, true), set(with_advantage, with_advantage || options.flanking_gives_advantage)]
  }

  rule "flanking_bonus" {
    doc   = "A flanking melee attack adds the bonus to its roll."
    after = "modifier"
    when  = flanking && !weapon.ranged && !options.flanking_gives_advantage
    do    = add(total, options.flanking_bonus)
  }
}
