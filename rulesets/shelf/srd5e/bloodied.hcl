ruleset "bloodied" {
  title   = "Bloodied"
  doc     = "Anyone at half their hit points or fewer is marked as bloodied, for the whole table to see."
  extends = "srd5e"
}

condition "bloodied" { doc = "At half its hit points or fewer." }

threshold "bloodied" {
  when = self.hp * 2 <= self.max_hp
  do   = gain(self, "bloodied")
}

threshold "no_longer_bloodied" {
  when = self.hp * 2 > self.max_hp
  do   = lose(self, "bloodied")
}
