# One new weapon: a katana does Strength + 6.
ruleset "katana" {
  extends = "ffviii"
}

override "table.weapon" {
  rows = { katana = { uses = "strength", bonus = 6 } }
}
