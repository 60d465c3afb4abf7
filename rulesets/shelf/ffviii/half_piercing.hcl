ruleset "half_piercing" {
  title   = "Half piercing"
  doc     = "Piercing damage, and fire with it, ignores half of Toughness."
  extends = "ffviii"
  options = { piercing_soak = "half" }
}

# Nothing in the charts pierces, so say what does. Each row keeps its other cells.
override "table.weapon" {
  rows = {
    spear         = { kind = "piercing" }
    arrow         = { kind = "piercing" }
    crossbow_bolt = { kind = "piercing" }
  }
}

override "table.hazard" {
  rows = { tank_shell = { kind = "piercing" } }
}
