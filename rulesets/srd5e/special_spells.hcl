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

  rule "own_rules" {
    after = "wrong_kind"
    when  = spell.own_rules
    do    = [spell_of_its_own(caster, spell, target, level, amount, total, { advantage = with_advantage, disadvantage = with_disadvantage }), stop()]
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

  rule "clear_senses" {
    book   = "Heal"
    before = "nothing_stays"
    when   = spell == "heal" || spell == "mass_heal"
    do     = lose(target, ["blinded", "deafened"])
  }
}

action "spell_of_its_own" {
  doc  = "A spell reaches one target, and is like no other."
  book = "Spell Descriptions"

  param "caster" { type = "character" }
  param "spell" { type = "spell" }
  param "target" { type = "character" }
  param "level" { type = "number" }
  param "amount" { type = "number" }
  param "total" { type = "number" }
  param "advantage" { type = "flag" }
  param "disadvantage" { type = "flag" }

  rule "prismatic_spray" {
    book = "Prismatic Spray"
    when = spell == "prismatic_spray"
    do   = [prismatic_ray(caster, target, amount, roll("1d8")), stop()]
  }

  let "saved" {
    value = spell.save != null && saving_throw(target, spell.save, caster.spell_dc, {
      magical = true, source = caster, totals = total < 0 ? [] : [total], with_advantage = advantage, with_disadvantage = disadvantage
    })
  }

  rule "animate_objects" {
    book = "Animate Objects"
    when = spell == "animate_objects"
    do   = say("bring them in, as in: add {10 + 2 * (level - 5)} Coin as tiny animated object. A medium one counts as 2, a large as 4 and a huge as 8")
  }

  rule "bestow_curse" {
    book = "Bestow Curse"
    when = spell == "bestow_curse" && !saved
    do   = ask(caster, "which_curse", target, level)
  }

  rule "divine_word" {
    book = "Divine Word"
    when = spell == "divine_word" && !saved

    do = (
      has(["celestial", "elemental", "fey", "fiend"], target.kind_of_creature) ? [say("{target} is sent home for a day"), gain(target, "incapacitated", "24 hours")] :
      target.hp <= 20 ? gain(target, "dead") :
      target.hp <= 30 ? [gain(target, "deafened", "1 hour"), gain(target, "blinded", "1 hour"), gain(target, "stunned", "1 hour")] :
      target.hp <= 40 ? [gain(target, "deafened", "10 minutes"), gain(target, "blinded", "10 minutes")] :
      target.hp <= 50 ? gain(target, "deafened", "1 minute") : []
    )
  }

  rule "goodberry" {
    book = "Goodberry"
    when = spell == "goodberry"
    do   = give(caster, "conjured_goodberry", 10)
  }

  rule "greater_restoration" {
    book   = "Greater Restoration"
    ruling = "It ends being petrified, or else charmed, or else a level of exhaustion. The GM clears a curse or a drain."
    when   = spell == "greater_restoration"
    do     = target.petrified ? lose(target, "petrified") : target.charmed ? lose(target, "charmed") : lose(target, "exhaustion", 1)
  }

  rule "harm" {
    doc  = "It leaves at least 1 hit point. After a failed save, it takes as much from the maximum for an hour."
    book = "Harm"
    when = spell == "harm"

    do = <<-EOT
      let dealt = min(after_defences(target, amount, 'necrotic', saved, true), max(0, target.hp + target.temp_hp - 1));
      [
        damage(target, dealt, { source: caster, magical: true }),
        saved || dealt == 0 ? [] : gain(target, 'under_spell', spell.lasts, { which: spell, by: caster, tally: min(dealt, target.max_hp - 1) })
      ]
    EOT
  }

  rule "heroes_feast" {
    book = "Heroes' Feast"
    when = spell == "heroes_feast"

    do = <<-EOT
      let more = roll('2d10');
      [lose(target, ['poisoned', 'frightened']), gain(target, 'under_spell', spell.lasts, { which: spell, by: caster, tally: more }), add(target.hp, more)]
    EOT
  }

  rule "lesser_restoration" {
    book   = "Lesser Restoration"
    ruling = "It ends the worst of its four conditions."
    when   = spell == "lesser_restoration"
    do     = lose(target, target.paralyzed ? "paralyzed" : target.blinded ? "blinded" : target.poisoned ? "poisoned" : "deafened")
  }

  rule "spare_the_dying" {
    book = "Spare the Dying"
    when = spell == "spare_the_dying"
    do   = stabilize(target)
  }
}

choice "which_curse" {
  book     = "Bestow Curse"
  question = "Which curse does {self} lay on {target}?"
  waits    = true
  default  = "wounds"

  param "target" { type = "character" }
  param "level" { type = "number" }

  answer "wounds" {
    doc = "The caster's attacks and spells do it 1d8 necrotic more."
    do  = lay_curse(self, target, level, "wounds")
  }

  answer "misses" {
    doc = "It attacks the caster at a disadvantage."
    do  = lay_curse(self, target, level, "misses")
  }

  answer "dithers" {
    doc = "It loses its action on each turn that it starts by failing a Wisdom save."
    do  = lay_curse(self, target, level, "dithers")
  }

  answer "weak" {
    doc = "Its checks and saves with one ability are at a disadvantage."
    do  = lay_curse(self, target, level, "weak", ability)

    param "ability" { type = "ability" }
  }

  answer "other" { do = lay_curse(self, target, level, "other") }
}

action "lay_curse" {
  doc  = "A higher slot makes a curse last longer."
  book = "Bestow Curse"

  do = gain(
    target, "under_bestowed_curse",
    level < 4 ? "1 minute" : level < 5 ? "10 minutes" : level < 7 ? "8 hours" : level < 9 ? "24 hours" : "forever",
    { by = caster, kind = kind, weak_in = ability, needs_mind = level < 5 }
  )

  param "caster" { type = "character" }
  param "target" { type = "character" }
  param "level" { type = "number" }
  param "kind" { values = ["wounds", "misses", "dithers", "weak", "other"] }
  param "ability" {
    type    = "ability"
    default = null
  }
}

condition "under_bestowed_curse" {
  doc      = "Bears one of the curses of bestow curse."
  book     = "Bestow Curse"
  label    = "cursed"
  aliases  = ["cursed"]
  distinct = "kind"
  stacking = "replace"

  param "kind" {
    values  = ["wounds", "misses", "dithers", "weak", "other"]
    default = "other"
  }
  param "weak_in" {
    type    = "ability"
    default = null
  }
  param "by" {
    default = nobody
    hidden  = true
  }
  param "needs_mind" {
    type   = "flag"
    hidden = true
  }

  on "concentration_end" "ends" {
    when = needs_mind && by != nobody && !concentrates_on(by, "bestow_curse")
    do   = lose()
  }

  during "damage" "cursed_wounds" {
    as     = "target"
    before = "taken"
    when   = kind == "wounds" && source == by && by != nobody
    do     = add(amount, after_defences(self, roll_damage("1d8", critical, { by = by }), "necrotic", halved, true))
  }

  during "attack" "attacker_cursed" {
    as    = "attacker"
    after = "close"
    when  = kind == "misses" && target == by
    do    = [set(with_disadvantage, true), say("disadvantage: {self} is cursed")]
  }

  during "roll_d20" "cursed" {
    as     = "who"
    before = "face"
    when   = weak_in != null && ability == weak_in
    do     = [set(disadvantage, true), say("disadvantage: {self} is cursed")]
  }

  on "turn_start" "dithers" {
    when = kind == "dithers" && by != nobody && !self.dead
    do   = saving_throw(self, "wis", by.spell_dc, { magical = true }) ? [] : [use_up(self, "action"), say("{self} wastes its action")]
  }
}

item "conjured_goodberry" {
  doc     = "Heals 1."
  book    = "Goodberry"
  label   = "goodberry"
  aliases = ["goodberry", "goodberries"]
  do      = heal(target, 1)
}

action "prismatic_ray" {
  doc  = "One ray of the eight. The last is two others."
  book = "Prismatic Spray"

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

    do = saving_throw(target, "dex", caster.spell_dc, { effect = ray == 6 ? "restrained" : "blinded", magical = true, source = caster }) ? [] : [
      ray == 6 ? gain(target, "in_indigo_light", { dc = caster.spell_dc }) : gain(target, "in_violet_light", "until start of {caster}'s next turn", { dc = caster.spell_dc })
    ]
  }
}

condition "in_indigo_light" {
  doc  = "Makes a Constitution save as each of its turns ends. Three successes free it, and three failures turn it to stone."
  book = "Prismatic Spray"

  param "dc" { default = 10 }
  param "successes" { default = 0 }
  param "failures" { default = 0 }

  on "turn_end" "hardens" {
    when = !self.dead

    rule "save" { do = saving_throw(self, "con", dc, { magical = true }) ? add(successes, 1) : add(failures, 1) }

    rule "settled" {
      when = successes >= 3 || failures >= 3
      do   = [lose(self, "restrained"), failures >= 3 ? gain(self, "petrified") : [], lose()]
    }
  }
}

condition "in_violet_light" {
  doc  = "Is blind until the caster's next turn, and must then make a Wisdom save or be sent to another plane."
  book = "Prismatic Spray"

  param "dc" { default = 10 }

  on "expire" "fades" {
    when = !self.dead
    do   = [lose(self, "blinded"), saving_throw(self, "wis", dc, { magical = true }) ? [] : [say("{self} is sent to another plane"), gain(self, "incapacitated")]]
  }
}

override "action.release_spell" {
  rule "wish" {
    book   = "Wish"
    before = "each_target"
    when   = spell == "wish"
    do     = [ask(caster, "which_wish", targets), stop()]
  }
}

choice "which_wish" {
  book     = "Wish"
  question = "What does {self} wish for?"
  waits    = true
  default  = "health"

  param "targets" { type = "list of character" }

  answer "health" {
    doc = "Those who were named regain all their hit points, and are restored."

    rule "mend" {
      each = { target = targets }
      when = !target.dead
      do   = [lose(target, ["petrified", "charmed", "under_bestowed_curse", "exhaustion"]), heal(target, target.max_hp - target.hp)]
    }

    rule "strain" { do = gain(self, "strained_by_wish") }
  }

  answer "spell" { do = say("cast that spell, and add: without a slot") }
  answer "other" { do = gain(self, "strained_by_wish") }
}

condition "strained_by_wish" {
  doc    = "Until a long rest, takes 1d10 necrotic for each level of a spell that it casts, which nothing lessens."
  book   = "Wish"
  ruling = "The GM plays the days of weakness, and the chance of losing the spell."

  on "long_rest_end" "eased" { do = lose() }

  during "cast_a_spell" "strain" {
    as     = "caster"
    before = "went_off"
    when   = level > 0
    do     = damage(self, roll("{level}d10"))
  }
}

template "tiny_animated_object" {
  doc  = "What animate objects makes of something tiny. It takes the heroes' side."
  book = "Animate Objects"

  stats = {
    hp = 20, ac = 18, strength = 4, dexterity = 18, intelligence = 3, wisdom = 3, charisma = 1, kind_of_creature = "construct", monster = true, on_other_side = true

    attacks = [{ name = "slam", to_hit = 8, damage = "1d4+4", type = "bludgeoning" }]
  }
}

template "small_animated_object" {
  doc  = "What animate objects makes of something small. It takes the heroes' side."
  book = "Animate Objects"

  stats = {
    hp = 25, ac = 16, strength = 6, dexterity = 14, intelligence = 3, wisdom = 3, charisma = 1, kind_of_creature = "construct", monster = true, on_other_side = true

    attacks = [{ name = "slam", to_hit = 6, damage = "1d8+2", type = "bludgeoning" }]
  }
}

template "medium_animated_object" {
  doc  = "What animate objects makes of something medium. It takes the heroes' side."
  book = "Animate Objects"

  stats = {
    hp = 40, ac = 13, strength = 10, dexterity = 12, intelligence = 3, wisdom = 3, charisma = 1, kind_of_creature = "construct", monster = true, on_other_side = true

    attacks = [{ name = "slam", to_hit = 5, damage = "2d6+1", type = "bludgeoning" }]
  }
}

template "large_animated_object" {
  doc  = "What animate objects makes of something large. It takes the heroes' side."
  book = "Animate Objects"

  stats = {
    hp = 50, ac = 10, strength = 14, dexterity = 10, intelligence = 3, wisdom = 3, charisma = 1, kind_of_creature = "construct", monster = true, on_other_side = true

    attacks = [{ name = "slam", to_hit = 6, damage = "2d10+2", type = "bludgeoning" }]
  }
}

template "huge_animated_object" {
  doc  = "What animate objects makes of something huge. It takes the heroes' side."
  book = "Animate Objects"

  stats = {
    hp = 80, ac = 10, strength = 18, dexterity = 6, intelligence = 3, wisdom = 3, charisma = 1, kind_of_creature = "construct", monster = true, on_other_side = true

    attacks = [{ name = "slam", to_hit = 8, damage = "2d12+4", type = "bludgeoning" }]
  }
}

# ---------------------------------------------------------------------------
# While the caster keeps it up
# ---------------------------------------------------------------------------

override "action.repeat_spell" {
  param "ablaze" {
    doc   = "For a web that is on fire."
    type  = "flag"
    words = "ablaze"
  }
  param "crushing" {
    doc   = "For an arcane hand that holds its target."
    type  = "flag"
    words = "crushing"
  }

  rule "fits_the_spell" {
    after = "still_up"
    when  = ablaze && repeated != "web" || crushing && repeated != "arcane_hand"
    do    = refuse("only a web burns, and only an arcane hand crushes")
  }
}

override "condition.keeping_up" {
  during "repeat_spell" "other_harm" {
    doc    = "A burning web, the frigid air where a wall of ice was broken, and the grip of an arcane hand."
    as     = "caster"
    before = "again"
    when   = repeated == kept && (ablaze || crushing || kept == "wall_of_ice")

    let "higher" { value = max(0, cast_at - kept.level) }
    let "rolled" { value = ablaze ? roll("2d4") : crushing ? max(0, roll("{2 + 2 * higher}d6") + self.spell_mod) : roll("{5 + higher}d6") }

    rule "harms" {
      each = { target = targets }

      do = ablaze || crushing ? [damage(target, rolled, ablaze ? "fire" : "bludgeoning", { magical = true, source = self })] : [
        saving_throw(target, "con", self.spell_dc, rolled, "cold", { for_half = true, magical = true, source = self })
      ]
    }

    rule "nothing_else" { do = stop() }
  }

  param "dealt_so_far" {
    doc     = "The damage that a guardian of faith has done."
    default = 0
    hidden  = true
  }

  during "release_spell" "guardian_of_faith" {
    book   = "Guardian of Faith"
    as     = "caster"
    before = "each_target"
    when   = spell == kept && kept == "guardian_of_faith" && stage == "repeat"

    rule "smites" {
      each = { target = targets }
      when = dealt_so_far < 60

      do = <<-EOT
        let had = target.hp + target.temp_hp;
        [spell_strikes(self, kept, target, level, { stage: stage, amount: amount }), add(dealt_so_far, had - target.hp - target.temp_hp)]
      EOT
    }

    rule "spent" { do = [dealt_so_far >= 60 ? [say("the guardian has dealt 60, and is gone"), lose()] : [], stop()] }
  }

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
    doc     = "The images that are gone, or the hit points that harm took or a feast gave."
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

  modify "max_hp" "feast" {
    book = "Heroes' Feast"
    when = which == "heroes_feast"
    by   = tally
  }

  modify "immunities" "feast_antidote" {
    book = "Heroes' Feast"
    when = which == "heroes_feast"
    by   = ["poison"]
  }

  modify "resistances" "bonded" {
    book = "Warding Bond"
    when = which == "warding_bond"
    by   = damage_type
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
    when = which == "heroism" || which == "heroes_feast"
    by   = which == "heroism" ? ["frightened"] : ["frightened", "poisoned"]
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

  modify "attacks" "natural_weapon" {
    book   = "Alter Self"
    ruling = "It grows a natural weapon if it is cast choosing a type of damage."
    when   = which == "alter_self" && element != "untyped"
    by     = [{ name = "natural weapon", to_hit = self.proficiency + self.str_mod + 1, damage = "1d6{with_sign(self.str_mod + 1)}", type = element, magical = true }]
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

  during "adjust_d20" "slow_or_bonded" {
    book = "Slow"
    as   = "who"
    when = which == "slow" && kind == "save" && ability == "dex" || which == "warding_bond" && kind == "save"
    do   = add(total, which == "slow" ? -2 : 1)
  }

  during "roll_d20" "spell_advantage" {
    book   = "Haste"
    as     = "who"
    before = "face"

    when = which == "enlarge_reduce" && ability == "str" || kind == "save" && (
      which == "haste" && ability == "dex" || which == "beacon_of_hope" && (ability == null || ability == "wis") ||
      which == "heroes_feast" && ability == "wis"
    )

    do = [set(advantage, true), say("advantage: {self} is under {which}")]
  }

  during "roll_d20" "reduced" {
    book   = "Enlarge/Reduce"
    as     = "who"
    before = "face"
    when   = which == "reduce" && ability == "str"
    do     = [set(disadvantage, true), say("disadvantage: {self} is reduced")]
  }

  during "try_to_escape" "breaks_free" {
    doc    = "A Strength check against the caster's DC gets out of a web, vines or tentacles."
    book   = "Web"
    as     = "target"
    before = "held"
    when   = (which == "web" || which == "entangle" || which == "black_tentacles") && self.restrained && !self.grappled && by != nobody

    rule "able" { do = act_or_be_refused(self) }

    let "ability" {
      type  = "ability"
      value = which == "black_tentacles" && self.dex_mod > self.str_mod ? "dex" : "str"
    }

    let "total" { value = adjust_d20(self, "check", roll_d20(self, "check", ability) + self[ability.modifier], ability) }

    rule "outcome" {
      do = [total < by.spell_dc ? [] : [lose(self, "restrained"), which.each_turn == "no" ? lose() : []], stop("{self} has {total} against DC {by.spell_dc}")]
    }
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
    doc   = "Reduce is a row of its own. It leaves at least 1."
    book  = "Enlarge/Reduce"
    as    = "attacker"
    after = "first"
    when  = (which == "enlarge_reduce" || which == "reduce") && !weapon.spell && dealt < 0
    do    = which == "reduce" ? set(first, max(1, first - roll("1d4"))) : add(first, roll_damage("1d4", critical, { by = self }))
  }

  during "attack" "enfeebled" {
    book   = "Ray of Enfeeblement"
    ruling = "A melee weapon counts as one that uses Strength."
    as     = "attacker"
    after  = "halved"
    when   = which == "ray_of_enfeeblement" && !weapon.spell && !weapon.ranged
    do     = set(halved, true)
  }

  on "turn_end" "strength_returns" {
    book = "Ray of Enfeeblement"
    when = which == "ray_of_enfeeblement" && by != nobody && !self.dead
    do   = saving_throw(self, "con", by.spell_dc, { magical = true }) ? lose(by, "concentrating") : []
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

  during "damage" "warding_bond" {
    doc   = "The caster takes as much. It ends when the caster drops."
    book  = "Warding Bond"
    as    = "target"
    after = "taken"
    when  = which == "warding_bond" && by != nobody && by != self && source != self && taken > 0
    do    = [by.hp > 0 ? damage(by, taken, { source = by }) : [], by.hp == 0 ? lose() : []]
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
