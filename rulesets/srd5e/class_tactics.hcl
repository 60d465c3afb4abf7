chapter "class_tactics" {
  doc   = "When tactics use the classes' features. One that is offered, such as Divine Smite, is taken whenever it is offered."
  needs = ["classes", "tactics", "spell_tactics"]
}

override "stat.battle_rank" {
  default = <<-EOT
    len(self.attacks) > 0 && self.attacks[0].ranged ||
    self.class != nil && self.class.caster in ['full', 'pact'] && self.class != 'cleric' ||
    self.class == nil && self.max_slots.first > 0 && all(self.attacks, .multiattack == 0) ? 'back' : 'front'
  EOT
}

formula "has_channel" {
  value = who.features.channel_divinity && who.features.channel_divinity.uses_left > 0

  param "who" { type = "character" }
}

formula "has_ki" {
  value = who.features.ki && who.features.ki.uses_left > 0

  param "who" { type = "character" }
}

tactic "flee_when_turned" {
  doc    = "Whoever is turned keeps away, and dodges."
  before = "help_the_dying"
  when   = self.turned_by_faith
  do     = take_dodge_action(self)
}

# ---------------------------------------------------------------------------
# Barbarian and fighter
# ---------------------------------------------------------------------------

override "feature.rage" {
  tactic "rage" {
    doc   = "Rage at once."
    extra = true
    when  = !self.in_a_rage && !self.used_this_turn.bonus_action
    do    = use(self, "rage")
  }
}

override "feature.reckless_attack" {
  tactic "attack_recklessly" {
    doc    = "Attack recklessly from the front rank; a barbarian, only while raging."
    extra  = true
    before = "multiattack"
    when   = !self.used_this_turn.action && self.battle_rank == "front" && (self.in_a_rage || !self.features.rage)
    do     = use(self, "reckless_attack")
  }
}

override "feature.frenzy" {
  tactic "frenzy" {
    doc   = "While raging, make one more attack."
    extra = true
    after = "attack_the_weakest"
    when  = self.in_a_rage && !self.used_this_turn.bonus_action && len(self.attacks) > 0
    do    = use(self, "frenzy", next_victim(enemies))
  }
}

override "feature.second_wind" {
  tactic "second_wind" {
    doc   = "Take a second wind at half the hit points or less."
    extra = true
    when  = self.hp * 2 <= self.max_hp && !self.used_this_turn.bonus_action
    do    = use(self, "second_wind")
  }
}

override "feature.action_surge" {
  tactic "surge" {
    doc   = "Attack again at the first chance."
    extra = true
    after = "attack_the_weakest"
    when  = len(self.attacks) > 0
    do    = [use(self, "action_surge"), make_attacks(self, allies, enemies)]
  }
}

# ---------------------------------------------------------------------------
# Monk
# ---------------------------------------------------------------------------

override "feature.martial_arts" {
  tactic "martial_arts" {
    doc    = "Attack, and then spend ki on a flurry, or on defense at a quarter of the hit points. With no ki, strike once more."
    before = "multiattack"
    when   = len(self.attacks) > 0 && !self.used_this_turn.bonus_action

    rule "attack" { do = make_attacks(self, allies, enemies) }

    let "victim" { value = next_victim(enemies) }

    rule "follow_up" {
      when = victim != nobody && !cannot_act(self)

      do = (
        has_ki(self) && self.features.patient_defense && self.hp * 4 <= self.max_hp ? use(self, "patient_defense") :
        has_ki(self) && self.features.flurry_of_blows ? use(self, "flurry_of_blows", victim) :
        use(self, "martial_arts", victim)
      )
    }
  }
}

override "feature.wholeness_of_body" {
  tactic "make_whole" {
    doc  = "Heal at a quarter of the hit points or less."
    when = self.hp * 4 <= self.max_hp
    do   = use(self, "wholeness_of_body")
  }
}

# ---------------------------------------------------------------------------
# Cleric and paladin
# ---------------------------------------------------------------------------

formula "can_be_mended" {
  doc   = "Whether a cleric's or a paladin's healing works on a creature."
  value = !who.dead && !has(["undead", "construct"], who.kind_of_creature)

  param "who" { type = "character" }
}

override "feature.turn_undead" {
  tactic "turn_undead" {
    doc    = "Turn the undead, if there are three or more."
    before = "feature.spellcasting.tactic.cast_a_spell"
    when   = "has_channel(self) && count(enemies, .kind_of_creature == 'undead' && !.turned_by_faith) >= 3"
    do     = "use(self, 'turn_undead', caught_by(filter(enemies, .kind_of_creature == 'undead' && !.turned_by_faith), 'sphere', 30))"
  }
}

override "feature.turn_the_unholy" {
  tactic "turn_the_unholy" {
    doc    = "Turn fiends and the undead, if there are three or more."
    before = "feature.spellcasting.tactic.cast_a_spell"
    when   = "has_channel(self) && count(enemies, .kind_of_creature in ['fiend', 'undead'] && !.turned_by_faith) >= 3"
    do     = "use(self, 'turn_the_unholy', caught_by(filter(enemies, .kind_of_creature in ['fiend', 'undead'] && !.turned_by_faith), 'sphere', 30))"
  }
}

override "feature.preserve_life" {
  tactic "preserve_life" {
    doc    = "Heal the side, once two of it are down or at a quarter of their hit points. The fallen come first."
    before = "feature.spellcasting.tactic.cast_a_spell"

    when = "has_channel(self) && count(fallen, can_be_mended(#)) + count(allies, can_be_mended(#) && .hp * 4 <= .max_hp) >= 2"

    let "patients" { value = "filter(fallen, can_be_mended(#))" }

    rule "the_rest" { do = "add(patients, filter(allies, can_be_mended(#) && .hp * 2 < .max_hp))" }
    rule "mend" { do = use(self, "preserve_life", patients) }
  }
}

override "feature.lay_on_hands" {
  tactic "lay_on_hands" {
    doc    = "Raise a fallen ally."
    before = "feature.spellcasting.tactic.cast_a_spell"
    when   = "uses_left > 0 && any(fallen, can_be_mended(#))"
    do     = "use(self, 'lay_on_hands', greatest(filter(fallen, can_be_mended(#)), .death_failures))"
  }

  tactic "lay_hands_on_self" {
    doc    = "Heal at a quarter of the hit points or less, if that would at least double them."
    before = "feature.spellcasting.tactic.cast_a_spell"
    when   = self.hp * 4 <= self.max_hp && uses_left >= max(self.hp, 5) && can_be_mended(self)
    do     = use(self, "lay_on_hands")
  }
}

override "feature.aura_of_protection" {
  on "play_out" "close_ranks" {
    doc = "Those of the paladin's rank stand in the aura."
    do  = "use(self, 'aura_of_protection', filter(everyone, same_side(self, #) && .battle_rank == self.battle_rank))"
  }
}

# ---------------------------------------------------------------------------
# Bard, druid and sorcerer
# ---------------------------------------------------------------------------

override "feature.bardic_inspiration" {
  tactic "inspire" {
    doc   = "With a bonus action to spare, inspire the strongest ally who has no die."
    extra = true
    after = "attack_the_weakest"
    when  = "!self.used_this_turn.bonus_action && any(allies, # != self && !.has_bardic_die)"
    do    = "use(self, 'bardic_inspiration', greatest(filter(allies, # != self && !.has_bardic_die), .hp))"
  }
}

override "feature.wild_shape" {
  tactic "take_a_shape" {
    doc    = "Become a beast at a quarter of the hit points or less, unless an ally is dying."
    before = "feature.spellcasting.tactic.cast_a_spell"
    when   = "!self.beast_shaped && self.hp * 4 <= self.max_hp && !any(fallen, is_dying(#))"
    do     = use(self, "wild_shape")
  }
}

override "feature.font_of_magic" {
  tactic "make_a_slot" {
    doc    = "With no slot left, make one."
    before = "feature.spellcasting.tactic.cast_a_spell"
    extra  = true
    when   = lowest_slot(self) == null && self.max_slots[slot] > 0 && !self.used_this_turn.bonus_action
    do     = use(self, "font_of_magic")
  }
}
