# A timer of the table's own.
ruleset "tides" {
  extends = "chances.hcl"
}

every "3 rounds" "tide" { do = add(self.hp, -1) }
