# Who is out of a fight.

ruleset "blades" {
  defeated = self.dead || self.retired
}
