chapter "class_spells" {
  doc    = "The spells that each class usually has, and the features that change them."
  book   = "Spell Lists"
  ruling = "The lists are ours: a few spells of each level that matter in a fight. Type spells to give others."
  needs  = ["classes", "spells"]
}

table "class_spell" {
  doc  = "The spells that a class takes, and at which level."
  book = "Spell Lists"

  column "class" { type = "class" }
  column "spells" { type = "list of spell" }

  rows = {
    bard_1      = { class = "bard", level = 1, spells = ["vicious_mockery", "healing_word", "hideous_laughter", "thunderwave"] }
    bard_3      = { class = "bard", level = 3, spells = ["shatter", "hold_person"] }
    bard_5      = { class = "bard", level = 5, spells = ["hypnotic_pattern"] }
    bard_7      = { class = "bard", level = 7, spells = ["greater_invisibility"] }
    bard_9      = { class = "bard", level = 9, spells = ["hold_monster", "mass_cure_wounds"] }
    bard_15     = { class = "bard", level = 15, spells = ["power_word_stun"] }
    bard_17     = { class = "bard", level = 17, spells = ["power_word_kill"] }
    cleric_1    = { class = "cleric", level = 1, spells = ["sacred_flame", "spare_the_dying", "bless", "cure_wounds", "healing_word", "guiding_bolt"] }
    cleric_3    = { class = "cleric", level = 3, spells = ["spiritual_weapon", "hold_person", "lesser_restoration"] }
    cleric_5    = { class = "cleric", level = 5, spells = ["spirit_guardians", "mass_healing_word", "revivify"] }
    cleric_7    = { class = "cleric", level = 7, spells = ["death_ward"] }
    cleric_9    = { class = "cleric", level = 9, spells = ["flame_strike", "mass_cure_wounds"] }
    cleric_11   = { class = "cleric", level = 11, spells = ["heal", "harm"] }
    cleric_13   = { class = "cleric", level = 13, spells = ["fire_storm"] }
    cleric_17   = { class = "cleric", level = 17, spells = ["mass_heal"] }
    druid_1     = { class = "druid", level = 1, spells = ["produce_flame", "cure_wounds", "healing_word", "entangle", "thunderwave"] }
    druid_3     = { class = "druid", level = 3, spells = ["moonbeam", "hold_person"] }
    druid_5     = { class = "druid", level = 5, spells = ["call_lightning"] }
    druid_7     = { class = "druid", level = 7, spells = ["ice_storm", "blight"] }
    druid_9     = { class = "druid", level = 9, spells = ["insect_plague", "mass_cure_wounds"] }
    druid_11    = { class = "druid", level = 11, spells = ["heal", "sunbeam"] }
    druid_13    = { class = "druid", level = 13, spells = ["fire_storm"] }
    druid_15    = { class = "druid", level = 15, spells = ["sunburst"] }
    paladin_2   = { class = "paladin", level = 2, spells = ["bless", "cure_wounds", "shield_of_faith"] }
    paladin_5   = { class = "paladin", level = 5, spells = ["aid", "lesser_restoration"] }
    paladin_9   = { class = "paladin", level = 9, spells = ["revivify"] }
    ranger_2    = { class = "ranger", level = 2, spells = ["hunters_mark", "cure_wounds"] }
    ranger_5    = { class = "ranger", level = 5, spells = ["spike_growth"] }
    sorcerer_1  = { class = "sorcerer", level = 1, spells = ["fire_bolt", "burning_hands", "shield"] }
    sorcerer_2  = { class = "sorcerer", level = 2, spells = ["magic_missile"] }
    sorcerer_3  = { class = "sorcerer", level = 3, spells = ["scorching_ray"] }
    sorcerer_5  = { class = "sorcerer", level = 5, spells = ["fireball", "counterspell"] }
    sorcerer_7  = { class = "sorcerer", level = 7, spells = ["wall_of_fire"] }
    sorcerer_9  = { class = "sorcerer", level = 9, spells = ["cone_of_cold"] }
    sorcerer_11 = { class = "sorcerer", level = 11, spells = ["chain_lightning", "disintegrate"] }
    sorcerer_13 = { class = "sorcerer", level = 13, spells = ["finger_of_death"] }
    sorcerer_15 = { class = "sorcerer", level = 15, spells = ["sunburst"] }
    sorcerer_17 = { class = "sorcerer", level = 17, spells = ["meteor_swarm"] }
    warlock_1   = { class = "warlock", level = 1, spells = ["eldritch_blast", "burning_hands", "hellish_rebuke"] }
    warlock_3   = { class = "warlock", level = 3, spells = ["scorching_ray", "hold_person"] }
    warlock_5   = { class = "warlock", level = 5, spells = ["fireball", "counterspell"] }
    warlock_7   = { class = "warlock", level = 7, spells = ["blight"] }
    warlock_9   = { class = "warlock", level = 9, spells = ["flame_strike", "hold_monster"] }
    warlock_11  = { class = "warlock", level = 11, spells = ["circle_of_death"] }
    warlock_13  = { class = "warlock", level = 13, spells = ["finger_of_death"] }
    warlock_15  = { class = "warlock", level = 15, spells = ["power_word_stun"] }
    warlock_17  = { class = "warlock", level = 17, spells = ["power_word_kill"] }
    wizard_1    = { class = "wizard", level = 1, spells = ["fire_bolt", "mage_armor", "magic_missile", "shield", "sleep", "burning_hands"] }
    wizard_3    = { class = "wizard", level = 3, spells = ["scorching_ray", "hold_person"] }
    wizard_5    = { class = "wizard", level = 5, spells = ["fireball", "counterspell", "haste"] }
    wizard_7    = { class = "wizard", level = 7, spells = ["ice_storm"] }
    wizard_9    = { class = "wizard", level = 9, spells = ["cone_of_cold"] }
    wizard_11   = { class = "wizard", level = 11, spells = ["chain_lightning", "disintegrate"] }
    wizard_13   = { class = "wizard", level = 13, spells = ["finger_of_death"] }
    wizard_15   = { class = "wizard", level = 15, spells = ["sunburst"] }
    wizard_17   = { class = "wizard", level = 17, spells = ["meteor_swarm"] }
  }
}

override "stat.spells" {
  default = "self.class == nil || self.class.caster == 'no' ? [] : filter(spell, let known = #; any(class_spell, .class == self.class && .level <= self.level && known in .spells))"
}

override "table.class_feature" {
  rows = {
    cleric_1   = { class = "cleric", level = 1, features = ["disciple_of_life"] }
    cleric_6   = { class = "cleric", level = 6, features = ["blessed_healer"] }
    cleric_10  = { class = "cleric", level = 10, features = ["divine_intervention"] }
    sorcerer_3 = { class = "sorcerer", level = 3, features = ["metamagic"] }
    sorcerer_6 = { class = "sorcerer", level = 6, features = ["elemental_affinity"] }
    warlock_2  = { class = "warlock", level = 2, features = ["agonizing_blast"] }
    wizard_2   = { class = "wizard", level = 2, features = ["sculpt_spells"] }
    wizard_6   = { class = "wizard", level = 6, features = ["potent_cantrip"] }
    wizard_10  = { class = "wizard", level = 10, features = ["empowered_evocation"] }
  }
}

override "condition.in_a_rage" {
  modify "spells" { to = [] }

  during "cast_a_spell" "no_spells_raging" {
    as    = "caster"
    after = "able"
    do    = refuse("{self} cannot cast while raging")
  }
}

override "condition.beast_shaped" {
  modify "spells" { to = [] }

  during "cast_a_spell" "no_spells_beast_shaped" {
    as    = "caster"
    after = "able"
    do    = refuse("{self} cannot cast in a beast's shape")
  }
}

feature "disciple_of_life" {
  doc  = "A spell that heals gives 2 more, and 1 for each level of its slot."
  book = "Disciple of Life"

  during "spell_strikes" "disciple_of_life" {
    as     = "caster"
    before = "heal"
    when   = spell.heals != null && level > 0
    do     = add(amount, 2 + level)
  }
}

feature "blessed_healer" {
  doc  = "Healing another with a spell heals the cleric for 2, and 1 for each level of its slot."
  book = "Blessed Healer"

  during "release_spell" "blessed_healer" {
    as   = "caster"
    when = spell.heals != null && level > 0 && targets != [self]
    do   = heal(self, 2 + level)
  }
}

feature "metamagic" {
  doc    = "Casting as a bonus action takes 2 sorcery points. A second target for a spell that has one takes its level in points."
  book   = "Metamagic"
  ruling = "Of the book's options, these two are played: Quickened Spell and Twinned Spell."

  during "cast_a_spell" "quickened" {
    as    = "caster"
    after = "able"
    when  = costs == "bonus_action" && spell.takes == "action"
    do    = self.features.font_of_magic.uses_left < 2 ? refuse("{self} needs 2 sorcery points") : add(self.features.font_of_magic.uses_left, -2)
  }

  during "release_spell" "twinned" {
    as     = "caster"
    before = "too_many"
    when   = stage == "cast" && len(named) == 2 && most == 1 && spell.area == 0 && rays == 0 && self.features.font_of_magic.uses_left >= max(1, level)
    do     = [say("{self} twins the spell"), add(self.features.font_of_magic.uses_left, level == 0 ? -1 : -level), set(most, 2)]
  }
}

feature "elemental_affinity" {
  doc  = "The Charisma modifier adds to one roll of a spell's damage, of the ancestor's type. Grant it again to change the type."
  book = "Elemental Affinity"

  param "element" {
    type    = "damage_type"
    default = "fire"
  }

  during "release_spell" "elemental_affinity" {
    as    = "caster"
    after = "bonus"
    when  = spell.damage != null && type == element && stage == "cast" && !waits && dealt < 0
    do    = add(bonus, self.cha_mod)
  }
}

feature "agonizing_blast" {
  doc  = "The Charisma modifier adds to each hit of eldritch blast."
  book = "Eldritch Invocations"

  during "spell_strikes" "agonizing_blast" {
    as     = "caster"
    before = "holds"
    when   = spell == "eldritch_blast" && dice != null
    do     = add(amount, self.cha_mod)
  }
}

feature "potent_cantrip" {
  doc  = "A save against a cantrip still leaves half its damage."
  book = "Potent Cantrip"

  during "spell_strikes" "potent_cantrip" {
    as     = "caster"
    before = "holds"
    when   = spell.level == 0 && spell.save != null
    do     = set(for_half, true)
  }
}

feature "empowered_evocation" {
  doc  = "The Intelligence modifier adds to one roll of an evocation's damage."
  book = "Empowered Evocation"

  during "release_spell" "empowered_evocation" {
    as    = "caster"
    after = "bonus"
    when  = stage == "cast" && dealt < 0 && spell.evocation
    do    = add(bonus, self.int_mod)
  }
}

feature "sculpt_spells" {
  doc  = "An evocation that is cast sparing some does nothing to them: one, and one more for each level of its slot."
  book = "Sculpt Spells"
}

override "action.release_spell" {
  param "spared" {
    doc     = "Those in the area whom Sculpt Spells keeps safe."
    type    = "list of character"
    default = []
    words   = "sparing {spared}"
  }

  rule "sculpt_spells" {
    book  = "Sculpt Spells"
    after = "targets"
    when  = len(spared) > 0

    do = [
      !caster.features.sculpt_spells ? refuse("{caster} does not have Sculpt Spells") :
      !spell.evocation || spell.save == null ? refuse("only an evocation with a save can be sculpted") :
      len(spared) > 1 + level ? refuse("{caster} can spare only {1 + level} from it") : [],
      remove(targets, spared),
      say("{spell} spares {spared}"),
    ]
  }
}

feature "divine_intervention" {
  doc         = "An action: help comes if a d100 shows the cleric's level or less, and always at level 20."
  book        = "Divine Intervention"
  ruling      = "The GM says what the help is, and counts the seven days until the next."
  uses        = 1
  restored_by = ["long_rest_end"]
  do          = [act_or_be_refused(self), say(self.level >= 20 || roll("1d100") <= self.level ? "{self}'s deity answers" : "no help comes")]
}
