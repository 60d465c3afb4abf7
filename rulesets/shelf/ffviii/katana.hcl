ruleset "katana" {
  title   = "Katana"
  doc     = "One new weapon: a katana does Strength + 6."
  extends = "ffviii"
}

override "table.weapon" {
  rows = { katana = { uses = "strength", bonus = 6 } }
}
