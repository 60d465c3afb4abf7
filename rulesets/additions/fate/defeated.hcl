# Who is out of a fight.

ruleset "fate" {
  defeated = self.taken_out
}
