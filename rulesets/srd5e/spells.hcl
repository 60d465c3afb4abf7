chapter "spells" {
  doc   = "Casting a spell, and what it does to each target, at once and in later turns."
  book  = "Casting a Spell"
  needs = ["spell_list", "attacks"]
}

# ---------------------------------------------------------------------------
# Casting
# ---------------------------------------------------------------------------

action "cast_a_spell" {
  label  = "cast"
  doc    = "Spend a slot, the lowest that will do unless one is named. Any spell can be cast, known or not. It gives whether the spell went off."
  book   = "Casting a Spell"
  type   = "flag"
  result = went_off

  phrases = [
    "{caster} casts {spell} [on {targets}] [at {slot} [level]]",
    "{caster} casts {spell} at {slot} level on {targets}",
    "{caster} casts {spell} at {targets}",
    "{caster} casts {spell} [on {targets}] with [a] {slot} [level] slot",
    "{caster} casts {spell} [on {targets}] at level {number}",
    "{caster} casts {name} [on {targets}] at {slot} level",
  ]

  words_of = "release_spell"

  param "caster" { type = "character" }
  param "spell" {
    type    = "spell"
    default = null
  }
  param "targets" {
    type    = "list of character"
    default = []
  }
  param "free" {
    doc   = "As from a scroll, a ritual or a creature's nature."
    type  = "flag"
    words = "without a slot"
    label = "without a slot"
  }
  param "slot" {
    type    = "slot_level"
    default = spell == null || spell.level == 0 ? null : free || lowest_slot(caster, spell.level) == null ? slot_level[spell.level] : lowest_slot(caster, spell.level)
    label   = "slot level"
  }
  param "number" {
    default = 0
    min     = 1
    max     = 9
    fixed   = true
    label   = "or its number"
  }
  param "name" {
    doc     = "A spell that the rules do not have."
    type    = "text"
    default = ""
    label   = "or a spell that is not listed"
  }
  param "costs" {
    doc     = "What it takes, where that is not what the spell says."
    type    = "turn_part"
    default = null
    words   = "as [a] [an] {costs}"
    label   = "cast as"
  }

  rule "by_number" {
    when = number > 0
    do   = [set(slot, slot_level[number]), say("{caster} takes a slot of the {slot} level")]
  }

  rule "unlisted" {
    when = spell == null
    do   = [set(spell, { name = name, level = slot == null ? 0 : slot.number, by_hand = true }), say("the rules have no spell called {name}")]
  }

  rule "able" { do = act_or_be_refused(caster, costs != null ? costs : spell.takes != null ? spell.takes : "action") }

  rule "too_low" {
    book = "Spell Slots"
    when = slot != null && (slot.number < spell.level || spell.level == 0)
    do   = spell.level == 0 ? refuse("{spell} is a cantrip, and takes no slot") : refuse("{spell} takes a slot of the {slot_level[spell.level]} level or higher")
  }

  rule "spend_slot" {
    book = "Spell Slots"
    when = slot != null && !free
    do   = caster.slots[slot] > 0 ? add(caster.slots[slot], -1) : refuse("{caster} has no slot of the {slot} level; if it needs none, add: without a slot")
  }

  let "level" { value = slot == null ? 0 : slot.number }

  rule "announce" { do = [say("{caster} casts {spell}"), tell(caster, "{caster} casts a spell", "{spell}")] }

  rule "one_at_a_time" {
    book = "Concentration"
    when = spell.concentration && caster.concentrating && level < spell.unaided_at
    do   = lose(caster, "concentrating")
  }

  let "went_off" {
    doc     = "A counterspell comes after this."
    caption = "cast"
    value   = true
  }

  rule "release" {
    when = went_off
    do   = release_spell(caster, spell, targets, level)
  }
}

action "repeat_spell" {
  doc      = "Use a spell that is still up, with no slot: swing a spiritual weapon, move a hunter's mark, or strike those who enter an area."
  book     = "Duration"
  phrases  = ["{caster} repeats {repeated} [on {targets}]", "{caster} triggers {repeated} [on {targets}]"]
  words_of = "release_spell"

  param "caster" { type = "character" }
  param "repeated" { type = "spell" }
  param "targets" {
    type    = "list of character"
    default = []
  }

  rule "still_up" {
    when = !has(caster.spells_up, repeated)
    do   = refuse("{caster} has no {repeated} to repeat; cast it first")
  }

  rule "able" {
    when = repeated.again != null
    do   = act_or_be_refused(caster, repeated.again)
  }
}

action "release_spell" {
  doc  = "What a spell does once it is paid for, or when it strikes again. Its dice are rolled here, and each target is then dealt with."
  book = "Casting a Spell"

  param "caster" { type = "character" }
  param "spell" { type = "spell" }
  param "named" { type = "list of character" }
  param "level" { type = "number" }
  param "stage" {
    values  = ["cast", "repeat", "turn"]
    default = "cast"
  }
  param "type" {
    doc     = "For a spell that lets its caster choose."
    type    = "damage_type"
    default = spell.type
    words   = "choosing {type}"
  }
  param "dealt" {
    doc     = "The damage or the healing, if it was rolled at the table."
    default = -1
    words   = "for {dealt}"
  }
  param "totals" {
    doc     = "The attacks or the saves in order, if they were rolled at the table."
    type    = "list of number"
    default = []
    words   = "rolled {totals}"
  }
  param "with_advantage" {
    doc   = "On the attack, or on the targets' saves."
    type  = "flag"
    words = "with advantage"
    label = "advantage"
  }
  param "with_disadvantage" {
    type  = "flag"
    words = "with disadvantage"
    label = "disadvantage"
  }
  param "focused" {
    doc   = "Each ray goes to whoever then has the fewest hit points, and not to each target in turn."
    type  = "flag"
    words = "on the weakest"
    label = "each ray at the weakest"
  }
  param "rays" { default = rays_of(caster, spell, level) }
  param "most" {
    doc     = "How many targets it takes, if it has no area."
    default = rays > 0 ? rays : targets_of(spell, level)
  }

  let "waits" { value = spell.delayed && stage == "cast" }

  rule "too_many" {
    book = "Targets"
    when = len(named) > most && spell.area == 0 && !spell.by_hand
    do   = refuse("{spell} takes {most} {most == 1 ? 'target' : 'targets'} at this level")
  }

  rule "only_the_caster" {
    when = spell.targets == 0 && len(named) > 0 && named != [caster]
    do   = refuse("{spell} can only be cast on its caster")
  }

  let "untargeted" { value = len(named) == 0 && !spell.by_hand && !(stage == "cast" && spell.targets > 0 && (waits || spell.again != null)) }

  rule "no_target" {
    doc  = "A spell that harms needs a target, unless it can be repeated."
    when = untargeted && spell.targets > 0 && is_harmful(spell)
    do   = refuse("say whom {spell} is cast on")
  }

  let "targets" {
    doc   = "Any other falls on its caster, if nobody is named."
    value = untargeted ? [caster] : named
  }

  rule "a_total_each" {
    when = len(totals) > 0 && len(totals) != max(rays, len(targets))
    do   = refuse("give a total for each of the {max(rays, len(targets))}")
  }

  let "lasts" {
    type = "duration"

    value = (
      spell == "hunters_mark" && level >= 3 ? (level >= 5 ? 24 : 8) * spell.lasts :
      spell == "bestow_curse" && level == 4 ? "10 minutes" :
      spell.lasts != null ? spell.lasts : hold_of(spell, caster, caster)
    )
  }

  rule "concentrate" {
    book = "Concentration"
    when = spell.concentration && stage == "cast" && level < spell.unaided_at
    do   = [gain(caster, "concentrating", lasts, { label = "{spell}" }), set(caster.spell_in_mind, "{spell}")]
  }

  rule "keep_up" {
    when = stage == "cast" && (spell.delayed || spell.lasts != null && (spell.again != null || spell.on_hits != null || spell.later != null || spell.each_turn != "no" || spell.lingers))
    do   = gain(caster, "keeping_up", lasts, { kept = spell, cast_at = level, element = type, quarry = len(targets) == 1 ? targets[0] : nobody })
  }

  rule "marker" {
    each = { target = targets }
    when = spell.by_hand && spell.lasts != null
    do   = gain(target, "under_spell", lasts, { which = spell, by = caster, cast_at = level })
  }

  rule "waiting" {
    when = waits && spell.each_turn == "no"
    do   = say("to strike with it, type: {caster} repeats {spell} on WHO")
  }

  rule "by_hand" {
    when = spell.by_hand
    do   = stop("what {spell} does is for the GM to say")
  }

  let "automatic" {
    doc   = "Whether this is the damage of a later turn that takes no attack or save."
    value = stage != "cast" && spell.later != null
  }

  let "listed" {
    value = automatic ? spell.later : spell.damage != null ? spell.damage : spell.heals != null ? spell.heals : spell.temp_hp != null ? spell.temp_hp : spell.covers
  }

  let "dice" { value = listed == null ? listed : spell_dice(caster, spell, level, listed) }
  let "aimed" { value = spell.attack != "no" && !automatic }

  let "amount" {
    value = waits || len(targets) == 0 ? 0 : dealt >= 0 ? dealt : dice == null || aimed || rays > 0 ? 0 : max(0, roll(dice))
  }

  rule "tell" {
    when = amount > 0 && dealt < 0
    do   = tell_roll(caster)
  }

  let "extra" { value = spell.extra == null || waits || aimed || dealt >= 0 ? 0 : roll(spell.extra) }

  let "bonus" {
    doc   = "What a feature adds to one roll of the damage: that for all targets, or else the first attack's or dart's."
    value = 0
  }

  rule "shared_out" {
    when = spell.covers != null
    do   = [share_spell(caster, spell, targets, level, amount), stop()]
  }

  rule "each_target" {
    each = { turn = "1..(len(targets) == 0 ? 0 : max(rays, len(targets)))" }
    when = "!focused || any(targets, .hp > 0)"

    do = <<-EOT
      spell_strikes(caster, spell, focused ? least(filter(targets, .hp > 0), .hp) : targets[(turn - 1) % len(targets)], level, {
        stage: stage, type: type, dice: dealt < 0 ? dice : nil, extra: extra,
        amount: bonus == 0 || turn > 1 && (aimed || rays > 0) ? amount : amount + bonus, total: len(totals) > 0 ? totals[turn - 1] : -1,
        with_advantage: with_advantage, with_disadvantage: with_disadvantage
      })
    EOT
  }
}

formula "is_harmful" {
  doc   = "Whether a spell is one for enemies."
  value = spell.damage != null || spell.save != null || spell.covers != null && spell.effect != null || spell.attack != "no" || has(["hunters_mark", "power_word_stun", "power_word_kill"], spell)

  param "spell" { type = "spell" }
}

formula "cantrip_tier" {
  doc   = "How many times over a cantrip has its dice, or its rays."
  book  = "Cantrips"
  value = spell.level > 0 || caster.level < 5 ? 1 : caster.level < 11 ? 2 : caster.level < 17 ? 3 : 4

  param "caster" { type = "character" }
  param "spell" { type = "spell" }
}

formula "rays_of" {
  doc   = "How many rays or darts a spell has, at the level that it is cast at."
  value = spell.rays == 0 ? 0 : spell.rays * cantrip_tier(caster, spell) + level - spell.level

  param "caster" { type = "character" }
  param "spell" { type = "spell" }
  param "level" { type = "number" }
}

formula "targets_of" {
  doc   = "How many targets a spell with no area takes, at that level."
  value = max(1, spell.targets) + (spell.more_targets ? level - spell.level : 0)

  param "spell" { type = "spell" }
  param "level" { type = "number" }
}

formula "spell_dice" {
  doc  = "Some of a spell's dice, with a cantrip's growth or what each higher slot adds, and the spell modifier."
  book = "Casting a Spell at a Higher Level"
  type = "dice"

  value = "{grown}{steps % 2 == 1 ? one : ''}{steps % 4 >= 2 ? one + one : ''}{steps >= 4 ? four : ''}{steps >= 8 ? four : ''}{modifier}"

  param "caster" { type = "character" }
  param "spell" { type = "spell" }
  param "level" { type = "number" }
  param "dice" { type = "dice" }
  param "tier" { default = spell.rays > 0 ? 1 : cantrip_tier(caster, spell) }
  param "grown" { default = tier == 1 ? dice : tier == 2 ? double_dice(dice) : tier == 3 ? "{double_dice(dice)}+{dice}" : double_dice(double_dice(dice)) }
  param "steps" { default = spell.higher == null ? 0 : floor((level - spell.level) / max(1, spell.per_slots)) }
  param "one" { default = steps == 0 ? "" : "+{spell.higher}" }
  param "four" { default = steps < 4 ? "" : one + one + one + one }
  param "modifier" { default = !spell.adds_mod || caster.spell_mod == 0 ? "" : caster.spell_mod < 0 ? "{caster.spell_mod}" : "+{caster.spell_mod}" }
}

action "share_spell" {
  doc    = "Sleep and its like take hold from the fewest hit points up, for as long as the roll covers them. Mass heal shares out its own."
  book   = "Sleep"
  ruling = "Mass heal goes to those with the fewest hit points first, each taking all they can."

  param "caster" { type = "character" }
  param "spell" { type = "spell" }
  param "targets" { type = "list of character" }
  param "level" { type = "number" }
  param "left" { type = "number" }

  let "next" { value = "least(targets, .hp)" }

  let "share" {
    value = (
      next.dead || !works_on(spell, next) ? 0 :
      spell.effect == null ? min(left, next.max_hp - next.hp) :
      next.unconscious || next[spell.effect] ? 0 : next.hp
    )
  }

  rule "covered" {
    do = share > left || share == 0 && spell.effect != null ? say("{next} is not affected") : spell_strikes(caster, spell, next, level, { amount = share })
  }

  rule "the_others" {
    when = len(targets) > 1
    do   = "share_spell(caster, spell, filter(targets, # != next), level, share > left ? left : left - share)"
  }
}

formula "works_on" {
  doc = "Whether a spell can do anything to a creature of that kind. One of unknown kind is taken to be fit. What cannot be charmed is not put to sleep."

  value = (
    (len(spell.spares) == 0 || !has(spell.spares, "{who.kind_of_creature}")) && (len(spell.only) == 0 || has(spell.only, "{who.kind_of_creature}") || who.kind_of_creature == "unknown") &&
    !(spell.fragile && has(who.condition_immunities, "charmed"))
  )

  param "spell" { type = "spell" }
  param "who" { type = "character" }
}

formula "hold_of" {
  doc  = "How long a spell holds a target."
  book = "Duration"
  type = "duration"

  value = (
    spell.until == "caster_starts" ? "until start of {caster}'s next turn" :
    spell.until == "caster_ends" ? "until end of {caster}'s next turn" :
    spell.until == "target_starts" ? "until start of {target}'s next turn" :
    spell.until == "target_ends" ? "until end of {target}'s next turn" :
    spell.lasts != null ? spell.lasts : "forever"
  )

  param "spell" { type = "spell" }
  param "caster" { type = "character" }
  param "target" { type = "character" }
}

# ---------------------------------------------------------------------------
# One target
# ---------------------------------------------------------------------------

action "spell_strikes" {
  doc  = "A spell reaches one target: the attack or the save, then damage or healing, then whatever stays."
  book = "Casting a Spell"

  param "caster" { type = "character" }
  param "spell" { type = "spell" }
  param "target" { type = "character" }
  param "level" { type = "number" }
  param "stage" {
    values  = ["cast", "repeat", "turn"]
    default = "cast"
  }
  param "type" { default = spell.type }
  param "dice" {
    type    = "dice"
    default = null
  }
  param "amount" { default = 0 }
  param "extra" { default = 0 }
  param "total" { default = -1 }
  param "with_advantage" { type = "flag" }
  param "with_disadvantage" { type = "flag" }

  rule "already_dead" {
    when = target.dead && spell.revives == 0
    do   = is_harmful(spell) || spell.area > 0 || spell.targets > 1 ? stop("{target} is already dead") : refuse("{target} is dead")
  }

  rule "wrong_kind" {
    when = !works_on(spell, target)
    do   = stop("{spell} does nothing to {target}")
  }

  let "waits" { value = spell.delayed && stage == "cast" }
  let "automatic" { value = stage != "cast" && spell.later != null }
  let "dc" { value = spell.dc > 0 ? spell.dc : caster.spell_dc }
  let "for_half" { value = spell.half }
  let "aimed" { value = spell.attack != "no" && !automatic && !waits }
  let "resistible" { value = spell.save != null && !automatic && (!waits || spell.save_ends) }

  let "holds" {
    doc   = "Whether it hit, or was not saved against. What changes the attack or the save comes before this."
    value = true
  }

  rule "attack" {
    book = "Attack Rolls"
    when = aimed

    do = set(holds, attack(caster, target, {
      weapon = { name = "{spell}", to_hit = caster.spell_attack, damage = dice, type = type, extra = spell.extra, extra_type = spell.extra_type, ranged = spell.attack == "ranged", magical = true, spell = true }

      with_advantage = with_advantage, with_disadvantage = with_disadvantage, total = total < 0 ? 0 : total, dealt = dice == null ? amount : -1

      bonus = dice != null && amount > 0 ? "{amount}" : null

      # The casting has taken its part of the turn, and the attack takes no other.
      costs = caster.used_this_turn.action || !caster.used_this_turn.bonus_action ? "action" : "bonus_action"
    }))
  }

  rule "splash" {
    when = aimed && !holds && for_half
    do   = damage(target, dice == null ? amount : roll(dice), type, { source = caster, magical = true, halved = true })
  }

  rule "save" {
    book = "Saving Throws"
    when = resistible

    do = set(holds, !saving_throw(target, spell.save, dc, amount, type, {
      for_half = for_half, magical = true, source = caster, extra = extra, extra_type = spell.extra_type, against = spell.effect

      with_advantage = with_advantage, with_disadvantage = with_disadvantage, totals = total < 0 ? [] : [total]
    }))
  }

  rule "sure_damage" {
    ruling = "Each dart of a magic missile is rolled by itself, and is a hit of its own."
    when   = (spell.damage != null || automatic) && !aimed && !resistible && !waits
    do     = damage(target, amount + (spell.rays > 0 && dice != null ? roll_damage(dice, false, { by = caster }) : 0), type, { source = caster, magical = true, extra = extra, extra_type = spell.extra_type })
  }

  rule "heal" {
    when = spell.heals != null || spell.covers != null && spell.effect == null
    do   = heal(target, amount)
  }

  rule "temp_hp" {
    when = spell.temp_hp != null
    do   = grant_temp_hp(target, amount)
  }

  rule "revive" {
    ruling = "The GM says whether it has been dead too long."
    when   = spell.revives > 0

    do = !target.dead ? refuse("{target} is not dead") : [
      set(target.death_failures, 0), lose(target, "exhaustion", target.exhaustion.level >= 6 ? 1 : 0), lose(target, "dead"), set(target.hp, spell.revives),
    ]
  }

  rule "nothing_stays" {
    when = target.dead || spell.effect == null && spell.lasts == null && spell.until == "no" && !spell.marks
    do   = stop()
  }

  let "marks" {
    doc = "Whether the target is marked as under the spell, which a condition of its own makes needless."

    value = stage != "turn" && (
      spell.each_turn != "no" ? holds || spell.area > 0 && !spell.save_ends :
      holds && (spell.marks || spell.fragile || spell.effect == null && (spell.until != "no" && !spell.delayed || spell.damage == null && spell.on_hits == null))
    )
  }

  rule "mark" {
    when = marks
    do   = gain(target, "under_spell", hold_of(spell, caster, target), { which = spell, by = caster, cast_at = level, element = type })
  }

  let "afflicts" { value = spell.effect != null && holds && (!waits || spell.save_ends) && !(stage == "turn" && spell.save_ends) && !automatic }

  rule "effect" {
    when = afflicts

    do = (
      has(target.condition_immunities, spell.effect) ? stop("{target} is immune to being {spell.effect}") :
      spell.concentration && caster.concentrating && spell.effect != "prone" ? sustain(target, spell.effect, caster, hold_of(spell, caster, target)) :
      gain(target, spell.effect, spell.effect == "prone" ? "forever" : hold_of(spell, caster, target))
    )
  }

  rule "save_ends" {
    when = afflicts && spell.save_ends && spell.each_turn == "no" && target[spell.effect]
    do   = gain(target, "save_ends", { effect = spell.effect, ability = spell.save, dc = dc, magical = true })
  }
}

# ---------------------------------------------------------------------------
# Spells that last
# ---------------------------------------------------------------------------

event "concentration_end" { doc = "Someone has stopped concentrating." }

override "condition.concentrating" {
  on "lose" "markers_end" { do = [set(self.spell_in_mind, ""), lose(self, "sustaining"), announce(everyone, "concentration_end")] }
}

stat "spell_in_mind" {
  doc    = "The spell that it cast and is concentrating on, so that a change is noticed."
  type   = "text"
  hidden = true
}

threshold "mind_elsewhere" {
  doc  = "A concentration that the GM inflicts ends the spell that was cast."
  book = "Concentration"
  when = self.spell_in_mind != "" && self.spell_in_mind != self.concentrating.label
  do   = [set(self.spell_in_mind, ""), announce(everyone, "concentration_end")]
}

formula "concentrates_on" {
  value = who.concentrating.label == "{spell}"

  param "who" { type = "character" }
  param "spell" { type = "spell" }
}

stat "spells_up" {
  doc    = "The spells that it is keeping up."
  type   = "list of spell"
  hidden = true
}

condition "keeping_up" {
  doc      = "Has a spell up that can be repeated, or that adds to its hits."
  book     = "Duration"
  distinct = "kept"
  public   = true
  stacking = "replace"

  param "kept" { type = "spell" }
  param "cast_at" {
    default = 0
    hidden  = true
  }
  param "element" {
    type    = "damage_type"
    default = "untyped"
    hidden  = true
  }
  param "quarry" {
    default = nobody
    hidden  = true
  }

  modify "spells_up" { by = [kept] }

  on "concentration_end" "ends" {
    when = kept.concentration && !concentrates_on(self, kept)
    do   = lose()
  }

  during "repeat_spell" "again" {
    as   = "caster"
    when = repeated == kept

    rule "turns_to" {
      when = len(targets) == 1
      do   = set(quarry, targets[0])
    }

    rule "release" { do = release_spell(self, kept, targets, max(cast_at, kept.level), "repeat", { type = element }) }
  }

  during "attack" "spell_on_hits" {
    as     = "attacker"
    before = "halved"
    when   = kept.on_hits != null && !weapon.spell && dealt < 0 && (kept.targets == 0 || target == quarry)

    let "more" { value = roll_damage(spell_dice(self, kept, cast_at, kept.on_hits), critical, { by = self }) }

    rule "adds" { do = element == "untyped" ? add(first, more) : [add(fourth, more), set(fourth_type, element)] }

    rule "one_hit" {
      when = kept == "branding_smite"
      do   = [lose(target, "invisible"), lose(self, "concentrating")]
    }
  }
}

condition "under_spell" {
  doc      = "Is under a spell, or stands in its area. Clear it when they leave."
  book     = "Combining Magical Effects"
  distinct = "which"
  public   = true
  stacking = "replace"

  param "which" { type = "spell" }
  param "by" {
    default = nobody
    hidden  = true
  }
  param "cast_at" {
    default = 0
    hidden  = true
  }
  param "element" {
    type    = "damage_type"
    default = "untyped"
    hidden  = true
  }

  modify "ac" {
    when = which.ac != 0
    by   = which.ac
  }

  modify "speed" {
    when = which.speed != 0
    by   = which.speed
  }

  on "concentration_end" "ends" {
    when = which.concentration && cast_at < which.unaided_at && by != nobody && !concentrates_on(by, which)
    do   = lose()
  }

  on "turn_start" "strikes_first" {
    when = which.each_turn == "start" && by != nobody && !self.dead
    do   = release_spell(by, which, [self], cast_at, "turn", { type = element })
  }

  on "turn_end" "strikes_last" {
    when = which.each_turn == "end" && by != nobody && !self.dead
    do   = release_spell(by, which, [self], cast_at, "turn", { type = element })
  }

  during "spell_strikes" "shaken_off" {
    as    = "target"
    after = "save"
    when  = stage == "turn" && spell == which && which.save_ends && !holds
    do    = [which.effect == null ? [] : lose(self, which.effect), lose()]
  }

  on "turn_end" "saves_again" {
    when = which.save_ends && which.effect == null && which.each_turn == "no" && by != nobody && !self.dead
    do   = saving_throw(self, which.save, by.spell_dc, { magical = true }) ? lose() : []
  }

  during "damage" "breaks_the_spell" {
    as    = "target"
    after = "taken"
    when  = which.fragile && taken > 0
    do    = [self.hp > 0 && which.effect != null ? lose(self, which.effect) : [], lose()]
  }
}

# ---------------------------------------------------------------------------
# Reactions
# ---------------------------------------------------------------------------

threshold "knows_spells" {
  doc  = "Whoever knows a spell has the feature that offers reactions and plays a caster's turn."
  when = len(self.spells) > 0 && !self.features.spellcasting
  do   = grant(self, "spellcasting")
}

formula "can_react_with" {
  doc   = "Whether a creature knows a spell, and has the reaction and a slot for it."
  value = has(who.spells, spell) && can_react(who) && lowest_slot(who, spell.level) != null

  param "who" { type = "character" }
  param "spell" { type = "spell" }
}

feature "spellcasting" {
  doc    = "Is offered shield, counterspell and hellish rebuke, if it knows them, where they could matter."
  book   = "Casting Time"
  hidden = true

  during "attack" "shield" {
    as     = "target"
    before = "miss"
    when   = !certain && total >= self.ac + ac_bonus && total < self.ac + ac_bonus + 5 && can_react_with(self, "shield")
    offer  = "{attacker} has {total} to hit {self}. Cast shield?"
    do     = cast_a_spell(self, "shield")
  }

  during "release_spell" "shield_against_darts" {
    before = "each_target"
    when   = spell == "magic_missile" && has(targets, self) && can_react_with(self, "shield")
    offer  = "{caster}'s darts fly at {self}. Cast shield?"
    do     = cast_a_spell(self, "shield")
  }

  during "cast_a_spell" "counterspell" {
    after   = "went_off"
    ruling  = "It takes the lowest slot that is sure to work, or else the lowest that there is, with a check. With nobody to ask, cantrips are let through."
    when    = went_off && !same_side(self, caster) && can_react_with(self, "counterspell")
    offer   = "Does {self} counter {caster}'s {spell}?"
    unasked = level > 0

    let "spent" { value = lowest_slot(self, max(3, level)) != null ? lowest_slot(self, max(3, level)) : lowest_slot(self, 3) }
    let "in_time" { value = cast_a_spell(self, "counterspell", [caster], spent) }
    let "total" { value = in_time && spent.number < level ? adjust_d20(self, "check", roll_d20(self, "check") + self.spell_mod) : 0 }

    rule "outcome" {
      when = in_time
      do   = spent.number >= level || total >= 10 + level ? [set(went_off, false), say("{spell} is countered")] : say("{self} fails: {total} against DC {10 + level}")
    }
  }

  during "damage" "hellish_rebuke" {
    as     = "target"
    before = "knock_out"
    when   = taken > 0 && self.hp > 0 && source != nobody && source != self && source.hp > 0 && can_react_with(self, "hellish_rebuke")
    offer  = "{source} has hurt {self}. Cast hellish rebuke?"
    do     = cast_a_spell(self, "hellish_rebuke", [source])
  }
}

feature "innate_spell" {
  doc  = "A spell that a creature casts by its nature, with no slot: at will, or as often a day as it has uses."
  book = "Innate Spellcasting"

  restored_by = ["long_rest_end"]

  param "spell" {
    type    = "spell"
    default = "light"
  }

  rule "cast" {
    once = true
    do   = cast_a_spell(self, spell, targets == [self] && !is_harmful(spell) ? [] : targets, { free = true })
  }

  during "cast_a_spell" "innate" {
    doc    = "Casting it by name takes a use too, unless it is a spell that the creature has a slot for."
    as     = "caster"
    before = "spend_slot"
    when   = !free && action.spell == self.features.innate_spell.spell && (slot == null || self.slots[slot] == 0 || !has(self.spells, action.spell))
    spends = 1
    do     = set(free, true)
  }
}
