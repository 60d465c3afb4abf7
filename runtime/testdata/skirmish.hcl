ruleset "skirmish" {
  round    = "6 seconds"
  defeated = self.hp <= 0
}

pool "hp" { max = 10 }
stat "starts" { default = 0 }
stat "ends" { default = 0 }

on "turn_start" { do = add(self.starts, 1) }
on "turn_end" { do = add(self.ends, 1) }

condition "dazed" {}
condition "gone" { skips_turn = true }

condition "fading" {
  every "10 minutes" { do = add(self.hp, -2) }
}

threshold "faded" {
  when = self.hp <= 0 && self.fading
  do   = [gain(self, "gone"), lose(self, "fading"), say("{self} fades away")]
}

item "rope" {}
