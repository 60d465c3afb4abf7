chapter "special_spells" {
  doc   = "What some spells do that no column of the table can say."
  book  = "Spell Descriptions"
  needs = ["spells"]
}

# ---------------------------------------------------------------------------
# As the spell strikes
# ---------------------------------------------------------------------------

override "action.spell_strikes" {
  rule "no_sense_of_humour" {
    book  = "Hideous Laughter"
    after = "wrong_kind"
    when  = spell == "hideous_laughter" && target.intelligence <= 4
    do    = stop("{spell} does nothing to {target}")
  }

  rule "power_word" {
    book  = "Power Word Kill"
    after = "wrong_kind"
    when  = spell == "power_word_kill" && target.hp > 100 || spell == "power_word_stun" && target.hp > 150
    do    = stop("{target} has too many hit points for {spell}")
  }

  rule "prismatic_spray" {
    book  = "Prismatic Spray"
    after = "wrong_kind"
    when  = spell == "prismatic_spray"
    do    = [prismatic_ray(caster, target, amount, roll("1d8")), stop()]
  }

  rule "prismatic_wall" {
    book   = "Prismatic Wall"
    ruling = "Repeating it on a creature takes it through all seven layers."
    after  = "wrong_kind"
    each   = { layer = "spell == 'prismatic_wall' && stage == 'repeat' ? 1..7 : []" }
    do     = [prismatic_ray(caster, target, layer == 1 ? amount : layer <= 5 ? roll(spell.damage) : 0, layer), layer == 7 ? stop() : []]
  }

  rule "blight" {
    book   = "Blight"
    before = "holds"
    when   = spell == "blight" && target.kind_of_creature == "plant"
    do     = [set(with_disadvantage, true), dice == null ? [] : set(amount, max_roll(dice))]
  }

  rule "sunlight" {
    book   = "Sunbeam"
    before = "holds"
    when   = (spell == "sunbeam" || spell == "sunburst") && has(["undead", "ooze"], target.kind_of_creature)
    do     = set(with_disadvantage, true)
  }

  rule "held_by_tentacles" {
    book   = "Black Tentacles"
    before = "holds"
    when   = spell == "black_tentacles" && target.restrained
    do     = set(resistible, false)
  }

  rule "thorns" {
    book   = "Wall of Thorns"
    before = "holds"
    when   = spell == "wall_of_thorns" && stage != "cast"
    do     = set(type, "slashing")
  }

  rule "feeblemind" {
    book   = "Feeblemind"
    before = "holds"
    when   = spell == "feeblemind"
    do     = [damage(target, amount, type, { source = caster, magical = true }), set(amount, 0)]
  }

  rule "harm" {
    book   = "Harm"
    before = "holds"
    when   = spell == "harm"
    do     = [harm_spell_strikes(caster, target, amount, total), stop()]
  }

  rule "disintegrate" {
    book  = "Disintegrate"
    after = "save"
    when  = spell == "disintegrate" && holds && target.hp == 0
    do    = gain(target, "dead")
  }

  rule "power_word_kill" {
    book   = "Power Word Kill"
    before = "nothing_stays"
    when   = spell == "power_word_kill"
    do     = gain(target, "dead")
  }

  rule "power_word_stun" {
    book  = "Power Word Stun"
    after = "effect"
    when  = spell == "power_word_stun"
    do    = gain(target, "save_ends", { effect = "stunned", ability = "con", dc = dc, magical = true })
  }

  rule "hideous_laughter" {
    book  = "Hideous Laughter"
    after = "effect"
    when  = spell == "hideous_laughter" && holds
    do    = gain(target, "prone")
  }

  rule "chill_touch" {
    book  = "Chill Touch"
    after = "mark"
    when  = spell == "chill_touch" && holds && target.regeneration > 0
    do    = gain(target, "not_regenerating")
  }

  rule "aid" {
    book  = "Aid"
    after = "mark"
    when  = spell == "aid"
    do    = add(target.hp, 5 * (level - 1))
  }

  rule "hunters_mark" {
    book   = "Hunter's Mark"
    before = "mark"
    when   = spell == "hunters_mark"
    do     = say("{caster}'s mark is on {target}")
  }

  rule "spare_the_dying" {
    book   = "Spare the Dying"
    before = "nothing_stays"
    when   = spell == "spare_the_dying"
    do     = stabilize(target)
  }

  rule "goodberry" {
    book   = "Goodberry"
    before = "nothing_stays"
    when   = spell == "goodberry"
    do     = give(caster, "conjured_goodberry", 10)
  }

  rule "clear_senses" {
    book   = "Heal"
    before = "nothing_stays"
    when   = spell == "heal" || spell == "mass_heal"
    do     = lose(target, ["blinded", "deafened"])
  }

  rule "lesser_restoration" {
    book   = "Lesser Restoration"
    ruling = "It ends the worst of its four conditions."
    before = "nothing_stays"
    when   = spell == "lesser_restoration"
    do     = lose(target, target.paralyzed ? "paralyzed" : target.blinded ? "blinded" : target.poisoned ? "poisoned" : "deafened")
  }
}

item "conjured_goodberry" {
  doc     = "Heals 1."
  book    = "Goodberry"
  label   = "goodberry"
  aliases = ["goodberry", "goodberries"]
  do      = heal(target, 1)
}

action "harm_spell_strikes" {
  doc  = "Harm leaves at least 1 hit point. After a failed save, it takes as much from the maximum for an hour."
  book = "Harm"

  param "caster" { type = "character" }
  param "target" { type = "character" }
  param "amount" { type = "number" }
  param "total" { type = "number" }

  let "saved" { value = saving_throw(target, "con", caster.spell_dc, { magical = true, source = caster, totals = total < 0 ? [] : [total] }) }
  let "dealt" { value = min(after_defences(target, amount, "necrotic", saved, true), max(0, target.hp + target.temp_hp - 1)) }

  rule "wound" { do = damage(target, dealt, { source = caster, magical = true }) }

  rule "maximum" {
    when = !saved && dealt > 0
    do   = gain(target, "under_spell", "1 hour", { which = "harm", by = caster, tally = min(dealt, target.max_hp - 1) })
  }
}

action "prismatic_ray" {
  doc    = "One ray of the eight. The last is two others."
  book   = "Prismatic Spray"
  ruling = "The GM plays the later saves against the indigo and the violet."

  param "caster" { type = "character" }
  param "target" { type = "character" }
  param "amount" { type = "number" }
  param "ray" { type = "number" }

  rule "two_rays" {
    when = ray == 8
    do   = [prismatic_ray(caster, target, amount, roll("1d8rr8")), prismatic_ray(caster, target, amount, roll("1d8rr8")), stop()]
  }

  rule "burns" {
    when = ray <= 5

    do = saving_throw(target, "dex", caster.spell_dc, amount, ray == 1 ? "fire" : ray == 2 ? "acid" : ray == 3 ? "lightning" : ray == 4 ? "poison" : "cold", {
      for_half = true, magical = true, source = caster
    })
  }

  rule "binds" {
    when = ray > 5
    do   = saving_throw(target, "dex", caster.spell_dc, { effect = ray == 6 ? "restrained" : "blinded", magical = true, source = caster })
  }
}

# ---------------------------------------------------------------------------
# While the caster keeps it up
# ---------------------------------------------------------------------------

override "condition.keeping_up" {
  param "turns" {
    doc     = "How many of the caster's turns have ended since."
    default = 0
    hidden  = true
  }

  on "turn_end" "gathers" {
    when = kept == "delayed_blast_fireball" || kept == "storm_of_vengeance"
    do   = add(turns, 1)
  }

  during "release_spell" "delayed_blast" {
    book  = "Delayed Blast Fireball"
    as    = "caster"
    after = "amount"
    when  = spell == kept && kept == "delayed_blast_fireball" && stage == "repeat"
    do    = [turns > 0 && dealt < 0 ? add(amount, roll("{turns}d6")) : [], lose(self, "concentrating")]
  }

  during "release_spell" "storm_of_vengeance" {
    book   = "Storm of Vengeance"
    as     = "caster"
    before = "amount"
    when   = spell == kept && kept == "storm_of_vengeance" && stage == "repeat"

    let "rolled" { value = roll(turns == 2 ? "10d6" : turns == 3 ? "2d6" : "1d6") }

    rule "falls" {
      each = { target = targets }

      do = turns == 2 ? [saving_throw(target, "dex", self.spell_dc, rolled, "lightning", { for_half = true, magical = true, source = self })] : [
        damage(target, rolled, turns <= 1 ? "acid" : turns == 3 ? "bludgeoning" : "cold", { magical = true, source = self })
      ]
    }

    rule "no_thunder" { do = stop() }
  }

  during "damage" "vampiric_touch" {
    book  = "Vampiric Touch"
    as    = "source"
    after = "wound"
    when  = kept == "vampiric_touch" && type == "necrotic" && target == quarry && !self.dead
    do    = heal(self, floor(taken / 2))
  }
}

# ---------------------------------------------------------------------------
# While a creature is under it
# ---------------------------------------------------------------------------

override "condition.under_spell" {
  param "tally" {
    doc     = "The images that are gone, or the hit points that harm took."
    default = 0
    hidden  = true
  }

  # The sheet.

  modify "ac" "mage_armor" {
    book   = "Mage Armor"
    ruling = "It raises an Armor Class that is below 13 and the Dexterity modifier to that."
    when   = which == "mage_armor"
    by     = max(0, 13 + self.dex_mod - base(self.ac))
  }

  modify "ac" "barkskin" {
    book = "Barkskin"
    when = which == "barkskin"
    to   = max(16, ac)
  }

  modify "max_hp" "aid" {
    book = "Aid"
    when = which == "aid"
    by   = 5 * (max(2, cast_at) - 1)
  }

  modify "max_hp" "harm" {
    book = "Harm"
    when = which == "harm"
    by   = -tally
  }

  modify "speed" "haste" {
    book = "Haste"
    when = which == "haste"
    to   = speed * 2
  }

  modify "speed" "halved" {
    book = "Slow"
    when = which == "slow" || which == "spirit_guardians"
    to   = floor(speed / 2)
  }

  modify "attacks_per_action" "hasted_attack" {
    book   = "Haste"
    ruling = "The extra action is one more attack in a multiattack."
    when   = which == "haste"
    by     = 1
  }

  modify "attacks_per_action" "slowed_attack" {
    book = "Slow"
    when = which == "slow"
    to   = 1
  }

  modify "used_this_turn" "no_reactions" {
    book = "Shocking Grasp"
    row  = "reaction"
    when = which == "shocking_grasp" || which == "slow"
    to   = true
  }

  modify "resistances" "energy" {
    book = "Protection from Energy"
    when = which == "protection_from_energy" || which == "fire_shield"
    by   = which != "fire_shield" ? [element] : element == "cold" ? ["fire"] : ["cold"]
  }

  modify "nonmagical_resistances" "stoneskin" {
    book = "Stoneskin"
    when = which == "stoneskin"
    by   = ["bludgeoning", "piercing", "slashing"]
  }

  modify "condition_immunities" "heroism" {
    book = "Heroism"
    when = which == "heroism"
    by   = ["frightened"]
  }

  modify "intelligence" "feeble_wits" {
    book = "Feeblemind"
    when = which == "feeblemind"
    to   = 1
  }

  modify "charisma" "feeble_presence" {
    book = "Feeblemind"
    when = which == "feeblemind"
    to   = 1
  }

  modify "attacks" "shillelagh" {
    book = "Shillelagh"
    when = which == "shillelagh"
    by   = [{ name = "shillelagh", to_hit = self.spell_attack, damage = "1d8{self.spell_mod < 0 ? '' : '+'}{self.spell_mod}", type = "bludgeoning", magical = true }]
  }

  # Its rolls.

  during "adjust_d20" "bane" {
    book = "Bane"
    as   = "who"
    when = which == "bane" && kind != "check"
    do   = add(total, -roll("1d4"))
  }

  during "adjust_d20" "guidance" {
    book   = "Guidance"
    ruling = "The d4 of guidance goes to the next check, and that of resistance to the next save."
    as     = "who"
    when   = which == "guidance" && kind == "check" || which == "resistance" && kind == "save"
    do     = [add(total, roll("1d4")), by == nobody ? lose() : lose(by, "concentrating")]
  }

  during "adjust_d20" "slow" {
    book = "Slow"
    as   = "who"
    when = which == "slow" && kind == "save" && ability == "dex"
    do   = add(total, -2)
  }

  during "roll_d20" "spell_advantage" {
    book   = "Haste"
    as     = "who"
    before = "face"

    when = which == "enlarge_reduce" && ability == "str" || kind == "save" && (
      which == "haste" && ability == "dex" || which == "beacon_of_hope" && (ability == null || ability == "wis")
    )

    do = [set(advantage, true), say("advantage: {self} is under {which}")]
  }

  # Its attacks.

  during "attack" "attacker_shaken" {
    book  = "Vicious Mockery"
    as    = "attacker"
    after = "close"
    when  = which == "vicious_mockery" || which == "chill_touch" && target == by && self.kind_of_creature == "undead"
    do    = [set(with_disadvantage, true), say("disadvantage: {self} is under {which}"), which == "vicious_mockery" ? lose() : []]
  }

  during "attack" "gives_itself_away" {
    book   = "Invisibility"
    as     = "attacker"
    before = "one"
    when   = which == "invisibility"
    do     = [lose(self, "invisible"), lose()]
  }

  during "cast_a_spell" "gives_itself_away" {
    book = "Invisibility"
    as   = "caster"
    when = which == "invisibility" && spell != "invisibility"
    do   = [lose(self, "invisible"), lose()]
  }

  during "attack" "magic_weapon" {
    book   = "Magic Weapon"
    ruling = "It is cast on a creature, and counts for each of its weapons that is not magical."
    as     = "attacker"
    after  = "add_bonus"
    when   = which == "magic_weapon" && !weapon.magical && rolled > 0
    do     = add(total, min(3, floor(max(2, cast_at) / 2)))
  }

  during "attack" "magic_blow" {
    book  = "Magic Weapon"
    as    = "attacker"
    after = "first"
    when  = which == "magic_weapon" && !weapon.magical && dealt < 0
    do    = add(first, min(3, floor(max(2, cast_at) / 2)))
  }

  during "damage" "magic_edge" {
    book   = "Magic Weapon"
    as     = "source"
    before = "defences"
    when   = which == "magic_weapon"
    do     = set(magical, true)
  }

  during "attack" "enlarged" {
    book   = "Enlarge/Reduce"
    ruling = "It enlarges. The GM plays a reduction."
    as     = "attacker"
    after  = "first"
    when   = which == "enlarge_reduce" && !weapon.spell && dealt < 0
    do     = add(first, roll_damage("1d4", critical, { by = self }))
  }

  # Attacks on it.

  during "attack" "target_lit" {
    book  = "Faerie Fire"
    as    = "target"
    after = "close"
    when  = which == "faerie_fire" && !attacker.blinded || which == "guiding_bolt"
    do    = [set(with_advantage, true), say("advantage: {self} is lit by {which}"), which == "guiding_bolt" ? lose() : []]
  }

  during "attack" "target_warded" {
    book  = "Blur"
    as    = "target"
    after = "close"

    when = which == "blur" || which == "protection_from_evil_and_good" && (
      has(["aberration", "celestial", "elemental", "fey", "fiend", "undead"], attacker.kind_of_creature)
    )

    do = [set(with_disadvantage, true), say("disadvantage: {self} is under {which}")]
  }

  during "attack" "mirror_image" {
    book   = "Mirror Image"
    as     = "target"
    before = "one"
    when   = which == "mirror_image" && !attacker.blinded

    let "fooled" { value = roll("1d20") >= (tally == 0 ? 6 : tally == 1 ? 8 : 11) }

    rule "image_hit" {
      when = fooled && rolled != 1 && (total >= 10 + self.dex_mod || rolled == 20)
      do   = [add(tally, 1), say("an image of {self} is gone, which leaves {3 - tally}"), tally >= 3 ? lose() : []]
    }

    rule "spared" {
      when = fooled
      do   = stop("{attacker}'s attack goes at an image")
    }
  }

  during "attack" "fire_shield" {
    book  = "Fire Shield"
    as    = "target"
    after = "wound"
    when  = which == "fire_shield" && close && !weapon.ranged
    do    = damage(attacker, roll("2d8"), element == "cold" ? "cold" : "fire", { magical = true })
  }

  during "spell_strikes" "shield_stops_darts" {
    book   = "Shield"
    as     = "target"
    before = "holds"
    when   = which == "shield" && spell == "magic_missile"
    do     = stop("{self}'s shield stops the dart")
  }

  # Its hit points.

  during "damage" "death_ward" {
    book   = "Death Ward"
    as     = "target"
    before = "lost"
    when   = which == "death_ward" && self.hp > 0 && amount >= self.hp
    do     = [set(amount, self.hp - 1), lose()]
  }

  during "spell_strikes" "wards_off_the_word" {
    book   = "Death Ward"
    as     = "target"
    before = "holds"
    when   = which == "death_ward" && spell == "power_word_kill"
    do     = [lose(), stop()]
  }

  during "damage" "stops_laughing" {
    book  = "Hideous Laughter"
    as    = "target"
    after = "wound"
    when  = which == "hideous_laughter" && taken > 0 && self.hp > 0 && self.incapacitated && by != nobody
    do    = saving_throw(self, "wis", by.spell_dc, { magical = true, with_advantage = true }) ? [lose(self, "incapacitated"), lose()] : []
  }

  during "heal" "chill_touch" {
    book   = "Chill Touch"
    as     = "target"
    before = "do"
    when   = which == "chill_touch"
    do     = stop("{self} cannot regain hit points")
  }

  during "spell_strikes" "beacon_of_hope" {
    book   = "Beacon of Hope"
    as     = "target"
    before = "holds"
    when   = which == "beacon_of_hope" && spell.heals != null && dice != null
    do     = set(amount, max_roll(dice))
  }

  on "turn_start" "heroism" {
    book = "Heroism"
    when = which == "heroism" && by != nobody && !self.dead
    do   = grant_temp_hp(self, max(0, by.spell_mod))
  }

  on "turn_start" "regenerate" {
    book = "Regenerate"
    when = which == "regenerate" && !self.dead && self.hp < self.max_hp
    do   = heal(self, 1)
  }

  on "lose" "lethargy" {
    book = "Haste"
    when = which == "haste" && in_fight
    do   = gain(self, "lethargic_from_haste")
  }
}

condition "lethargic_from_haste" {
  doc        = "Loses its next turn, as haste ends."
  book       = "Haste"
  label      = "lethargic"
  aliases    = ["lethargic"]
  duration   = "until end of {self}'s next turn"
  skips_turn = true
}
