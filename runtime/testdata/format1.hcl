ruleset "format1" {
  extends = "ffviii"
  options = { death_at = -25 }
}

item "charm" {
  modify "toughness" { by = 2 }
}
