chapter "tactics" {
  doc   = "What a character does on a turn that nobody types. The book has no tactics: these are ours, and plain on purpose."
  needs = ["attacks", "items"]
}

tactic "out_of_action" {
  doc  = "The sleeping, the stopped and the petrified do nothing."
  when = self.sleep || self.stop || self.petrified
  do   = say("{self} can do nothing")
}

formula "can_be_woken" {
  doc   = "Whether one Phoenix Down would put a KO'd character back in the fight."
  value = who.hp >= 0 && !who.trauma && !who.dead

  param "who" { type = "character" }
}

tactic "wake_the_fallen" {
  doc  = "Use a Phoenix Down on the first ally whom it would wake."
  when = "carried(self, 'phoenix_down') > 0 && any(fallen, can_be_woken(#))"
  do   = "use(self, 'phoenix_down', find(fallen, can_be_woken(#)))"
}

tactic "drink_when_low" {
  doc  = "Drink a Potion, or else a High Potion, at a third of the hit points or less."
  when = self.hp * 3 <= self.max_hp && !is_undead(self) && !self.trauma && carried(self, "potion") + carried(self, "high_potion") > 0
  do   = use(self, carried(self, "potion") > 0 ? "potion" : "high_potion")
}

tactic "attack_the_weakest" {
  doc    = "Attack the enemy who has the fewest hit points, with the weapon and the AV on the sheet."
  ruling = "Someone with no usual weapon punches, and someone with no AV uses the weapon's attribute for it."

  let "arm" {
    type  = "weapon"
    value = self.weapon == nil ? "punch" : self.weapon
  }

  rule "attack" { do = "attack(self, least(enemies, .hp), arm, self.av > 0 ? self.av : self[arm.uses])" }
}
