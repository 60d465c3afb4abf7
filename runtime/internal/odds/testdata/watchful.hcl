# Stats and thresholds that read other characters, the table and the fight.
ruleset "watchful" {
  extends = "awkward.hcl"
}

override "stat.grit" { value = "count(everyone, .hp < self.hp) + (shared.luck < 3 ? 1 : 0)" }

threshold "ready" {
  when = has_initiative(self)
  do   = add(self.score, 1)
}

threshold "cornered" {
  when = acting == self && self.grit == 0
  do   = gain(self, "blessed")
}

threshold "doomed" {
  shared = true
  when   = "any(everyone, .hp < 4)"
  do     = add(shared.luck, -1)
}

on "round_start" "rally" {
  when = self.hp < 5
  do   = set_initiative(self, self.hp)
}

every "2 rounds" "turn_of_luck" {
  shared = true
  do     = add(shared.luck, 1)
}
