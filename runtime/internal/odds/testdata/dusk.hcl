# Rules that read the round, and a threshold that looks at everyone.
ruleset "dusk" {
  extends = "chances.hcl"
}

on "round_end" "dusk" {
  when = round_number == 3
  do   = add(self.hp, -2)
}

threshold "alone" {
  when = "count(everyone, .hp > 5) == 1"
  do   = add(self.score, 1)
}
