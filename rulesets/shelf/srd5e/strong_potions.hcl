ruleset "strong_potions" {
  title   = "Strong potions"
  doc     = "A healing potion heals its maximum outside a fight, where there is time to drink it all."
  extends = "srd5e"
}

option "potion_dice" {
  doc     = "What a potion of healing heals."
  type    = "dice"
  default = "2d4+2"
}

override "item.potion_of_healing" {
  doc = "Heals its dice in a fight, and their maximum at any other time."
  do  = heal(target, in_fight ? roll(options.potion_dice) : max_roll(options.potion_dice))
}
