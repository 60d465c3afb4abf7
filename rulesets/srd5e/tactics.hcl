chapter "tactics" {
  doc   = "What a creature does on a turn that nobody types. The book has no tactics: these are ours, and plain on purpose."
  needs = ["attacks"]
}

tactic "help_the_dying" {
  doc  = "Pour a potion into the dying ally who has failed the most saves."
  when = "carried(self, 'potion_of_healing') > 0 && any(fallen, is_dying(#))"
  do   = "use(self, 'potion_of_healing', greatest(filter(fallen, is_dying(#)), .death_failures))"
}

tactic "drink_when_low" {
  doc  = "Drink a potion at a quarter of the hit points or less."
  when = self.hp * 4 <= self.max_hp && carried(self, "potion_of_healing") > 0
  do   = use(self, "potion_of_healing")
}

tactic "multiattack" {
  doc  = "Make every attack of a multiattack, each on the enemy who then has the fewest hit points."
  when = "any(self.attacks, .multiattack > 0)"

  rule "stand" {
    when = self.prone && self.speed > 0
    do   = lose(self, "prone")
  }

  rule "each_attack" {
    each = { weapon = self.attacks }
    when = weapon.multiattack > 0
    do   = press_the_attack(self, enemies, weapon, weapon.multiattack)
  }
}

tactic "attack_the_weakest" {
  doc  = "Make the first attack on the sheet, as often as Extra Attack allows, on the enemy who has the fewest hit points."
  when = len(self.attacks) > 0

  rule "stand" {
    when = self.prone && self.speed > 0
    do   = lose(self, "prone")
  }

  rule "attack" {
    do = "self.attacks_per_action == 1 ? attack(self, least(enemies, .hp)) : press_the_attack(self, enemies, self.attacks[0], self.attacks_per_action)"
  }
}

action "press_the_attack" {
  doc = "One attack's share of a multiattack, moving on as each enemy falls."

  param "attacker" { type = "character" }
  param "enemies" { type = "list of character" }
  param "weapon" { type = "attack" }
  param "times" { type = "number" }

  rule "each_time" {
    each = { time = "1..times" }
    when = "any(enemies, .hp > 0)"
    do   = "attack(attacker, least(filter(enemies, .hp > 0), .hp), weapon)"
  }
}
