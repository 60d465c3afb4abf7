chapter "tactics" {
  doc   = "What a character does on a turn that nobody types. The book has no tactics: these are ours, and plain on purpose."
  needs = ["attacks", "items", "spells"]

  ignored = [self.blind ? "being blind" : "", self.berserk ? "being berserk" : "", self.slow ? "being slow" : "", self.curse ? "being cursed" : ""]
  assumed = ["There is no map, so everyone can be reached. Nobody aims, spends Luck on a roll, or saves anything for a later fight."]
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

formula "is_low" {
  doc   = "Whether a character is at a third of their hit points or less, and can be healed."
  value = who.hp * 3 <= who.max_hp && !who.trauma

  param "who" { type = "character" }
}

# ---------------------------------------------------------------------------
# Items
# ---------------------------------------------------------------------------

formula "first_carried" {
  doc   = "The first of some items that someone carries, or nil. Items are declared with the cheapest first."
  type  = "item"
  value = "find(items, carried(who, #) > 0)"

  param "who" { type = "character" }
  param "items" { type = "list of item" }
}

tactic "wake_them_all" {
  doc  = "Use a Mega Phoenix, if it would wake two or more, or there is no Phoenix Down."
  when = "count(fallen, can_be_woken(#)) >= (first_carried(self, tagged_items('revives_one')) != nil ? 2 : 1) && first_carried(self, tagged_items('revives_five')) != nil"
  do   = "dose_five(self, first_carried(self, tagged_items('revives_five')), filter(fallen, can_be_woken(#)))"
}

tactic "wake_the_fallen" {
  doc  = "Use a Phoenix Down on the first ally whom it would wake."
  when = "any(fallen, can_be_woken(#)) && first_carried(self, tagged_items('revives_one')) != nil"
  do   = "use(self, first_carried(self, tagged_items('revives_one')), find(fallen, can_be_woken(#)))"
}

tactic "heal_them_all" {
  doc  = "Use a Mega Potion, or else a Megalixir, if two or more are low."
  when = "count(allies, is_low(#) && !is_undead(#)) >= 2 && first_carried(self, tagged_items('heals_five')) != nil"
  do   = "dose_five(self, first_carried(self, tagged_items('heals_five')), filter(allies, .hp < .max_hp && !is_undead(#)))"
}

tactic "drink_when_low" {
  doc  = "Drink the cheapest potion or elixir, at a third of the hit points or less."
  when = is_low(self) && !is_undead(self) && first_carried(self, tagged_items("heals_one")) != nil
  do   = use(self, first_carried(self, tagged_items("heals_one")))
}

formula "cure_for" {
  doc  = "What someone carries that would let an ally act or cast again, or stop a poison; or nil."
  type = "item"

  value = <<-EOT
    (ally.petrified ? first_carried(who, tagged_items("cures_stone")) : nil) ??
    (ally.sleep ? first_carried(who, tagged_items("cures_sleep")) : nil) ??
    (ally.silence && ally.mana > 0 ? first_carried(who, tagged_items("cures_silence")) : nil) ??
    (ally.poison || ally.venom ? first_carried(who, tagged_items("cures_poison")) : nil) ??
    (ally.petrified || ally.sleep || ally.stop ? first_carried(who, tagged_items("cures_all")) : nil)
  EOT

  param "who" { type = "character" }
  param "ally" { type = "character" }
}

tactic "cure" {
  doc  = "Cure the first ally who is petrified, asleep, stopped, silenced or poisoned."
  when = "any(allies, cure_for(self, #) != nil)"
  do   = "let ally = find(allies, cure_for(self, #) != nil); use(self, cure_for(self, ally), ally)"
}

action "dose_five" {
  doc = "Use one item on the first five of some characters."

  param "user" { type = "character" }
  param "item" { type = "item" }
  param "patients" { type = "list of character" }

  rule "use" { do = "use(user, item, map(0..min(5, len(patients)) - 1, patients[#]))" }
}

# ---------------------------------------------------------------------------
# Spells, Limit Breaks and Guardian Forces
# ---------------------------------------------------------------------------

formula "stone_for" {
  doc   = "The smallest stone that makes up the mana that someone lacks for a spell, or nil if they lack none or have none."
  type  = "item"
  value = "cost <= who.mana ? nil : find(tagged_items('stone'), carried(who, #) > 0 && who.mana + .mana >= cost)"

  param "who" { type = "character" }
  param "cost" { type = "number" }
}

formula "can_pay_for_spell" {
  value = !who.silence && (who.junctioned || who.sorceress || who.blue_mage) && (who.mana >= cost || stone_for(who, cost) != nil)

  param "who" { type = "character" }
  param "cost" { type = "number" }
}

feature "life_magic" {
  doc    = "Knows Life, or the spell that is given."
  ruling = "The book gives spells no numbers, so tactics cast only those that are granted with theirs. A Blue Mage's count as Blue Magic."

  param "cost" { default = 0 }
  param "spell" {
    type    = "spell"
    default = "life"
  }

  do = cast(self, cost, target, spell, stone_for(self, cost), self.blue_mage)

  tactic "cast_life" {
    doc    = "Revive the first ally who is KO'd."
    before = "wake_them_all"
    when   = "can_pay_for_spell(self, cost) && any(fallen, !.dead && !.trauma)"
    do     = "use(self, 'life_magic', find(fallen, !.dead && !.trauma))"
  }
}

feature "healing_magic" {
  doc = "Knows a spell that heals, such as Cure."

  param "cost" { default = 0 }
  param "amount" { default = 0 }

  do = healing_spell(self, target, cost, amount, { stone = stone_for(self, cost), as_blue_magic = self.blue_mage })

  tactic "cast_cure" {
    doc    = "Heal the ally who has least left, at a third of their hit points or less."
    before = "heal_them_all"
    when   = "can_pay_for_spell(self, cost) && any(allies, is_low(#))"
    do     = "use(self, 'healing_magic', least(filter(allies, is_low(#)), .hp))"
  }
}

override "feature.limit_attack" {
  tactic "break_the_limit" {
    doc    = "Spend Luck on a Limit Break, while there is any."
    before = "attack_the_weakest"
    when   = amount > 0 && self.luck > 0 && (self.junctioned || self.sorceress || self.augmented)
    do     = "use(self, 'limit_attack', least(enemies, .hp))"
  }
}

override "feature.gf_attack" {
  tactic "answer_the_call" {
    doc    = "A Guardian Force that is in the fight uses its ability, while its host can pay."
    before = "attack_the_weakest"
    when   = amount > 0 && self.host != nobody && !self.host.ko && !self.host.dead && self.host.mana >= cost
    do     = "use(self, 'gf_attack', least(enemies, .hp))"
  }
}

feature "attack_magic" {
  doc = "Knows a spell that harms, such as Fire. With an AV it is rolled against Magic Evade."

  param "cost" { default = 0 }
  param "amount" { default = 0 }
  param "av" { default = -1 }
  param "spell" {
    doc     = "Bio or Pain, if it poisons too."
    type    = "spell"
    default = nil
  }

  do = target == self ? refuse("say whom it is cast on") : attack_spell(self, target, cost, amount, spell, { av = av, stone = stone_for(self, cost), as_blue_magic = self.blue_mage })

  tactic "cast_to_harm" {
    doc    = "Cast it on the enemy who has the fewest hit points, while it can be paid for."
    before = "attack_the_weakest"
    when   = can_pay_for_spell(self, cost)
    do     = "use(self, 'attack_magic', least(enemies, .hp))"
  }

  tactic "drink_an_ether" {
    doc    = "Drink an Ether, if that would pay for it."
    before = "attack_the_weakest"
    when   = first_carried(self, tagged_items("restores_mana")) != nil && cost <= self.max_mana && can_pay_for_spell(self, max(0, cost - 50))
    do     = use(self, first_carried(self, tagged_items("restores_mana")))
  }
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
