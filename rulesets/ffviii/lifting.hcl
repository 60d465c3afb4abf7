chapter "lifting" {
  doc = "What each Strength can lift."
}

table "lifting" {
  doc    = "The most that each Strength can lift."
  book   = "Lifting"
  ruling = "Between rows the lower one counts; below 5, the first row in proportion."

  rows = {
    strength_5  = { from = 5, lbs = 130, kg = 60 }
    strength_7  = { from = 7, lbs = 200, kg = 90 }
    strength_10 = { from = 10, lbs = 300, kg = 135 }
    strength_15 = { from = 15, lbs = 450, kg = 200 }
    strength_20 = { from = 20, lbs = 650, kg = 300 }
    strength_25 = { from = 25, lbs = 900, kg = 410 }
    strength_30 = { from = 30, lbs = 1200, kg = 550 }
    strength_40 = { from = 40, lbs = 1700, kg = 770 }
    strength_50 = { from = 50, lbs = 2500, kg = 1130 }
  }
}

stat "lift_lbs" {
  doc     = "The most that a character can lift, in pounds."
  book    = "Lifting"
  value   = self.strength < 5 ? floor(lifting[5].lbs * self.strength / 5) : lifting[self.strength].lbs
  section = "Attributes"
}

stat "lift_kg" {
  doc     = "The most that a character can lift, in kilograms."
  book    = "Lifting"
  value   = self.strength < 5 ? floor(lifting[5].kg * self.strength / 5) : lifting[self.strength].kg
  section = "Attributes"
}
