# Who is out of a fight.

ruleset "nova" {
  defeated = self.down || self.out || self.dead
}
