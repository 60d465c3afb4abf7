# Who is out of a fight.

ruleset "srd5e" {
  defeated = self.hp <= 0 || self.dead
}
