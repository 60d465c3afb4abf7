ruleset "armour" {
  title   = "Armour"
  doc     = "Armour adds to Toughness while it is worn: give plate to Knight, then Knight equips plate."
  extends = "ffviii"
}

item "leather" {
  doc = "Adds 2 to Toughness, but nothing under plate."

  modify "toughness" {
    when = !equipped(self, "plate")
    by   = 2
  }
}

item "plate" {
  doc = "Adds 5 to Toughness, and takes 2 from Dodge."

  modify "toughness" { by = 5 }
  modify "dodge" { by = -2 }
}
