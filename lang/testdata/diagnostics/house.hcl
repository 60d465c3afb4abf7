ruleset "house" {
  extends = "ffviii"
  options = {
    piercing_soak = "halve" # error: full, half or none
    deth_at       = -5 # error: did you mean death_at?
    scar_at       = "soon" # error: it takes a whole number
  }
  disable = [
    "threshold.scaring", # error: did you mean threshold.scarring?
    "condition.bleeding", # error: this breaks the rule at ffviii.hcl:
    "condition.stop", # error: so change that too, disable chapter.tactics, or take this back
  ]
}

override "item.poton" { # error: did you mean item.potion?
  do = this_body(is_not_checked)
}

override "soak" {} # error: did you mean action.damage.soak?

override "action.damage" {
  rule "armor" {
    before = "saok" # error: did you mean soak?
    do     = set(amount, amount - 1)
  }

  rule "wound" { do = say("x") } # error: override "action.damage.wound"
}

item "soft" {} # error: override "item.soft"

override "stat.toughness" { default = true } # error: this breaks the rule at ffviii.hcl:

# A name of one's own wins over an alias in the game beneath.
condition "poisoned" {}

override "item.ether" { do = say("a") }
override "item.ether" { do = say("b") } # error: already overridden
