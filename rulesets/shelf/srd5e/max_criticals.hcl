ruleset "max_criticals" {
  title   = "Maximum criticals"
  doc     = "A critical hit adds the dice's maximum in place of a second roll, and the modifier once."
  extends = "srd5e"
}

override "action.roll_damage" {
  doc = "A critical hit adds the most that the dice could show. No damage is below 0."
}

# Twice the dice less the dice once leaves the dice alone, without the modifier.
override "action.roll_damage.rolled" {
  value = dice == null ? 0 : max(0, roll(dice) + (critical ? max_roll(double_dice(dice)) - max_roll(dice) : 0))
}
