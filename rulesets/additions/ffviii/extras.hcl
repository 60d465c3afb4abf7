# Who is out of a fight, and the nameless foes who should cost the GM no time once they are.

ruleset "ffviii" {
  defeated = self.ko || self.dead
}

stat "extra" {
  doc     = "A nameless foe, who loses their turns while KO'd and is asked nothing about injuries."
  ruling  = "The book has no extras; they only save the GM's time."
  default = false
}

condition "out_cold" {
  doc        = "An extra who is KO'd, and whose turns are passed over."
  hidden     = true
  skips_turn = true
}

threshold "extra_falls" {
  doc  = "A KO'd extra loses their turns."
  when = self.extra && self.ko && !self.out_cold
  do   = gain(self, "out_cold")
}

threshold "extra_rises" {
  doc  = "The turns come back when the KO ends, or they are an extra no longer."
  when = self.out_cold && !(self.extra && self.ko)
  do   = lose(self, "out_cold")
}

override "threshold.minor_injury" {
  do = [gain(self, "minor_injury"), self.extra ? [] : ask(self, "attribute_loss", "secondary")]
}

override "threshold.serious_injury" {
  do = [gain(self, "serious_injury"), self.extra ? [] : ask(self, "attribute_loss", "primary")]
}
