ruleset "protect" {
  title   = "Protect"
  doc     = "The Protect spell: for three rounds, what gets past Toughness is halved."
  extends = "ffviii"
}

condition "protect" {
  doc      = "Takes half of the damage that Toughness does not soak, rounded down."
  duration = "3 rounds"
  tags     = ["running"]
}

override "table.spell" {
  rows = { protect = { inflicts = "protect" } }
}

override "action.damage" {
  rule "protect" {
    after = "soak"
    when  = target.protect && kind.soaked_by == "toughness"
    do    = set(amount, floor(amount / 2))
  }
}
