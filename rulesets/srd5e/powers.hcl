chapter "powers" {
  doc   = "What monsters can do besides attack: powers with a save, riders on a hit, legendary and lair actions, and common traits."
  book  = "Monsters"
  needs = ["attacks"]

  ignored = self.left_to_gm
}

stat "traits" {
  doc    = "What a creature can do that has no rule here, or that tactics leave to the GM. Each is a name, a colon and the rest."
  book   = "Special Traits"
  type   = "list of text"
  manual = true
}

stat "left_to_gm" {
  doc    = "What a forecast says that it ignored: the traits, and each power that tactics leave alone."
  type   = "list of text"
  value  = self.traits
  hidden = true
}

# ---------------------------------------------------------------------------
# Powers
# ---------------------------------------------------------------------------

feature "power" {
  doc         = "A breath, a gaze, a sting or the like. A template names its own: frost = { like = \"power\", ability = \"con\", dc = 13 }."
  book        = "Monsters"
  restored_by = ["long_rest_end"]

  reads = in_a_row([
    on_hit != "" ? "on a hit with {on_hit}" : takes != "action" ? "{takes}" : "",
    recharge == 0 ? "" : recharge == 6 ? "recharge 6" : "recharge {recharge}–6",
    area == null ? "" : "{feet}-foot {area}",
    strikes == "" ? "" : "attacks with {strikes}",
    ability == null ? "" : "DC {dc} {ability}",
    "{harm_of(damage, type, '')}{harm_of(extra, extra_type, ' plus ')}",
    for_half ? "half on a save" : "",
    len(inflicts) == 0 ? "" : rounds == null ? "{inflicts}" : "{inflicts} for {rounds} rounds",
    save_ends ? "a save ends it" : "",
    escape_dc == 0 ? "" : "escape DC {escape_dc}",
    drains ? "drains maximum hit points" : "",
    heals == null ? "" : "heals {heals}",
    note,
  ])

  # What it does to each target.

  param "ability" {
    doc     = "That of the saving throw. With none, there is no save."
    type    = "ability"
    default = null
  }
  param "dc" { default = 0 }
  param "damage" {
    type    = "dice"
    default = null
  }
  param "type" {
    type    = "damage_type"
    default = "untyped"
  }
  param "extra" {
    type    = "dice"
    default = null
  }
  param "extra_type" {
    type    = "damage_type"
    default = "untyped"
  }
  param "for_half" { type = "flag" }
  param "inflicts" {
    doc     = "Conditions for those who fail. The first is the one saved against, and the others end with it."
    type    = "list of condition"
    default = []
  }
  param "rounds" {
    doc     = "How long those last; a minute is 10. Prone lasts until its bearer stands."
    type    = "dice"
    default = null
  }
  param "until" {
    doc     = "Or the next turn that ends them: the target's, or that of whoever has the power."
    values  = ["cleared", "target_starts", "target_ends", "user_starts", "user_ends"]
    default = "cleared"
  }
  param "save_ends" { type = "flag" }
  param "escape_dc" { default = 0 }
  param "drains" {
    doc  = "Whether a failure lowers the target's maximum hit points by the damage of the hit."
    type = "flag"
  }
  param "magical" { type = "flag" }
  param "heals" {
    type    = "dice"
    default = null
  }
  param "strikes" {
    doc     = "The name of an attack that using it makes."
    default = ""
  }
  param "note" {
    doc     = "What else it does, which the reply reads out for the GM to apply."
    default = ""
  }

  # When it can be used.

  param "on_hit" {
    doc     = "The name of an attack. The power is then what that attack's hits also do, and its uses are the attack's."
    default = ""
  }
  param "takes" {
    doc     = "A free one goes with a multiattack, as Frightful Presence does."
    values  = ["action", "bonus_action", "reaction", "free", "legendary", "lair"]
    default = "action"
  }
  param "cost" {
    doc     = "In legendary actions."
    default = 1
  }
  param "recharge" {
    doc     = "The least that a d6 must show, as each of its turns starts, to bring it back. Give uses = 1 with it."
    default = 0
  }
  param "short_rest" {
    doc  = "Whether a short rest brings its uses back."
    type = "flag"
  }
  param "shares" {
    doc     = "A name for powers that have their uses in common. Only one of them should have a recharge."
    default = ""
  }

  # What tactics go by.

  param "area" {
    type    = "area_shape"
    default = null
  }
  param "feet" { default = 0 }
  param "reaches" {
    doc     = "How many it is aimed at, if it has no area."
    default = 1
  }
  param "by_hand" {
    doc  = "Whether it needs something that only the GM knows, so that tactics leave it alone."
    type = "flag"
  }
  param "tried" {
    doc    = "Whether it has been used in this scene."
    type   = "flag"
    hidden = true
  }
  param "worth" {
    doc     = "While tactics weigh it: the most damage for each legendary action. A condition counts as 10, if it is limited or not yet tried."
    default = 0
    hidden  = true
  }

  rule "aimed" {
    when = on_hit != "" || target == self && len(targets) == 1 && (ability != null || strikes != "")
    do   = refuse(on_hit != "" ? "that comes with a hit: {self} attacks WHO with {on_hit}" : "say on whom: {self} uses it on WHO")
  }

  rule "takes_time" {
    doc  = "What the GM judges may happen to the helpless too, as when a mephit bursts."
    once = true
    when = !by_hand || !self.dead && !cannot_act(self)
    do = (
      takes == "action" ? act_or_be_refused(self) :
      takes == "bonus_action" ? act_or_be_refused(self, "bonus_action") :
      takes == "reaction" ? act_or_be_refused(self, "reaction") :
      self.dead || cannot_act(self) ? refuse("{self} cannot act") : []
    )
  }

  rule "legendary" {
    book = "Legendary Actions"
    once = true
    when = takes == "legendary" && self.features.legendary_actions && in_fight
    do = [
      self.features.legendary_actions.uses_left < cost ? refuse("{self} has too few legendary actions left") : [],
      add(self.features.legendary_actions.uses_left, -cost),
    ]
  }

  rule "spent" {
    once = true
    do   = [set(tried, true), shares != "" ? share_uses(self, shares, uses_left) : []]
  }

  let "rolled" {
    value = damage == null ? 0 : roll(damage)
    once  = true
  }

  let "rolled_extra" {
    value = extra == null ? 0 : roll(extra)
    once  = true
  }

  rule "strike" {
    when = strikes != ""
    do   = "attack(self, target, find(self.attacks, attack_name(#) == strikes))"
  }

  rule "heal" {
    when = heals != null
    do   = heal(target, roll(heals))
  }

  let "saved" {
    value = ability != null && saving_throw(target, ability, dc, rolled, type, {
      source = self, for_half = for_half, extra = rolled_extra, extra_type = extra_type, magical = magical

      against = len(inflicts) > 0 ? inflicts[0] : null
    })
  }

  rule "unsaved_damage" {
    when = ability == null && rolled + rolled_extra > 0
    do   = damage(target, rolled, type, { source = self, magical = magical, extra = rolled_extra, extra_type = extra_type })
  }

  rule "afflict" {
    when = !saved && len(inflicts) > 0
    do   = give_power_conditions(target, self, inflicts, { rounds = rounds, until = until, escape_dc = escape_dc, ability = save_ends ? ability : null, dc = dc, magical = magical })
  }

  rule "note" {
    when = note != "" && target == targets[-1]
    do   = say("{note}")
  }

  during "attack" "power_ready" {
    as    = "attacker"
    after = "already_dead"
    when  = on_hit != "" && uses_left == 0 && "{weapon}" == on_hit
    do    = refuse("{self} has no uses of {weapon} left")
  }

  during "attack" "power_spent" {
    as     = "attacker"
    after  = "power_ready"
    when   = on_hit != "" && uses > 0 && "{weapon}" == on_hit
    spends = 1
    do     = []
  }

  during "attack" "rider" {
    as    = "attacker"
    after = "wound"
    when  = on_hit != "" && !target.dead && "{weapon}" == on_hit

    let "saved" {
      value = ability != null && saving_throw(target, ability, dc, damage == null ? 0 : roll(damage), type, {
        source = self, for_half = for_half, extra = extra == null ? 0 : roll(extra), extra_type = extra_type, magical = magical

        against = len(inflicts) > 0 ? inflicts[0] : null
      })
    }

    rule "afflict" {
      when = !saved && len(inflicts) > 0
      do   = give_power_conditions(target, self, inflicts, { rounds = rounds, until = until, escape_dc = escape_dc, ability = save_ends ? ability : null, dc = dc, magical = magical })
    }

    rule "drain" {
      when = !saved && drains
      do   = gain(target, "max_hp_drained", { amount = target.max_hp_drained.amount + lost })
    }

    rule "note" {
      when = note != "" && !saved && !target.dead
      do   = say("{weapon}: {note}")
    }
  }

  during "offer_powers" {
    as     = "who"
    before = "ask"
    when   = takes == kind && uses_left > 0 && (takes != "legendary" || cost <= self.features.legendary_actions.uses_left)
    do     = add(self.powers_on_offer, [self.features.power.name])
  }

  during "weigh_powers" {
    as   = "who"
    when = takes == kind && !by_hand && on_hit == "" && uses_left > 0 && (takes != "legendary" || cost <= self.features.legendary_actions.uses_left)

    let "caught" { value = caught_by(foes, area, feet, reaches) }

    rule "weigh" {
      do = <<-EOT
        let weapon = find(self.attacks, attack_name(#) == strikes);
        let dice = weapon == nil ? [damage, extra] : [weapon.damage, weapon.extra];
        set(worth, floor((sum(dice, # == nil ? 0 : max_roll(#)) + (len(inflicts) > 0 && (uses > 0 || !tried) ? 10 : 0)) * len(caught) / cost))
      EOT
    }

    rule "compare" {
      when = worth > self.best_worth
      do   = set(self.best_worth, worth)
    }

    let "is_chosen" { value = worth == chosen }

    rule "forget" { do = set(worth, 0) }

    rule "act" {
      when = is_chosen
      do   = [use(self, "power", caught), stop()]
    }
  }

  modify "left_to_gm" {
    when = by_hand || on_hit == "" && (takes == "reaction" || takes == "action" && ability == null && heals == null)
    by   = ["{self.features.power.name}"]
  }

  tactic "opening" {
    doc    = "Use the best of the powers that go with a multiattack, such as Frightful Presence."
    extra  = true
    when   = takes == "free" && !self.used_this_turn.action && !by_hand && uses_left > 0 && (uses > 0 || !tried || damage != null)
    before = "multiattack"
    do     = use_best_power(self, enemies, "free")
  }

  tactic "follow_up" {
    doc   = "After the action, use the best of the powers that take a bonus action."
    extra = true
    after = "attack_the_weakest"
    when  = takes == "bonus_action" && !by_hand && uses_left > 0 && !self.used_this_turn.bonus_action && (damage != null || strikes != "" || len(inflicts) > 0)
    do    = use_best_power(self, enemies, "bonus_action")
  }

  tactic "unleash" {
    after = "drink_when_low"
    doc   = "Use a power on as many as it catches: if it is limited, if it could do more damage than the attacks, or once for its condition."

    when = <<-EOT
      takes == 'action' && !by_hand && on_hit == '' && ability != nil && (
        (damage != nil || len(inflicts) > 0) && (uses > 0 || len(self.attacks) == 0) ||
        len(inflicts) > 0 && !tried ||
        damage != nil && max_roll(damage) * len(caught_by(enemies, area, feet, reaches)) >
          sum(self.attacks, .damage == nil ? 0 : max_roll(.damage) * max(.multiattack, len(self.attacks) == 1 ? 1 : 0))
      )
    EOT

    do = use(self, "power", caught_by(enemies, area, feet, reaches))
  }

  tactic "limited_attack" {
    after = "drink_when_low"
    doc   = "Make an attack that recharges, or has uses, whenever it is ready."
    when  = on_hit != "" && uses > 0 && uses_left > 0 && !by_hand
    do    = "let weapon = find(self.attacks, attack_name(#) == on_hit); attack(self, greatest(weapon != nil && weapon.ranged ? enemies : within_reach(enemies), .hp), weapon)"
  }

  tactic "mend" {
    doc  = "Heal whoever is worst off, at a third of their hit points or less."
    when = "takes == 'action' && heals != nil && !by_hand && any(reaches > 0 ? allies : [self], .hp * 3 <= .max_hp)"
    do   = "use(self, 'power', least(reaches > 0 ? allies : [self], .hp / .max_hp))"
  }

  during "share_uses" {
    as   = "who"
    when = shares == name && uses_left != left
    do   = set(uses_left, left)
  }

  on "turn_start" "recharging" {
    book = "Limited Usage"
    when = recharge > 0 && uses_left == 0 && !self.dead

    let "die" { value = roll("1d6") }

    rule "not_yet" {
      when = die < recharge
      do   = say("{self}'s {self.features.power.name} does not recharge: it needs a {recharge}")
    }

    rule "back" {
      when = die >= recharge
      do   = [set(uses_left, uses), shares != "" ? share_uses(self, shares, uses) : []]
    }
  }

  on "scene_end" "breather" {
    ruling = "What recharges on a die is back by the next scene."
    do     = [set(tried, false), recharge > 0 ? [set(uses_left, uses), shares != "" ? share_uses(self, shares, uses) : []] : []]
  }

  on "rest_end" "rested" {
    when = short_rest || recharge > 0
    do   = [set(uses_left, uses), shares != "" ? share_uses(self, shares, uses) : []]
  }
}

action "share_uses" {
  doc = "Tells a creature's powers of one name how many uses they have left."

  param "who" { type = "character" }
  param "name" { type = "text" }
  param "left" { type = "number" }
}

formula "attack_name" {
  value = "'{weapon}'"

  param "weapon" { type = "attack" }
}

action "weigh_powers" {
  doc = "Notes the worth of a creature's best power of one kind. Given that worth, it uses that power."

  param "who" { type = "character" }
  param "foes" { type = "list of character" }
  param "kind" { values = ["action", "bonus_action", "reaction", "free", "legendary", "lair"] }
  param "chosen" { default = -1 }
}

stat "best_worth" {
  doc    = "Where that is noted, out of the reply."
  hidden = true
}

action "use_best_power" {
  doc  = "What tactics do with a bonus action, a legendary action or the like."
  when = who.features.power && !who.dead && !cannot_act(who)

  param "who" { type = "character" }
  param "foes" { type = "list of character" }
  param "kind" { values = ["action", "bonus_action", "reaction", "free", "legendary", "lair"] }

  let "standing" { value = "filter(foes, .hp > 0)" }

  rule "weigh" {
    when = len(standing) > 0
    do   = weigh_powers(who, standing, kind)
  }

  rule "use" {
    when = who.best_worth > 0
    do   = weigh_powers(who, standing, kind, who.best_worth)
  }

  rule "forget" { do = set(who.best_worth, 0) }
}

action "give_power_conditions" {
  doc  = "Give the conditions of a power."
  when = !target.dead

  param "target" { type = "character" }
  param "source" { type = "character" }
  param "effects" { type = "list of condition" }
  param "rounds" {
    type    = "dice"
    default = null
  }
  param "until" {
    values  = ["cleared", "target_starts", "target_ends", "user_starts", "user_ends"]
    default = "cleared"
  }
  param "escape_dc" { default = 0 }
  param "ability" {
    doc     = "That of a save to end them, at the end of each of the target's turns."
    type    = "ability"
    default = null
  }
  param "dc" { default = 0 }
  param "magical" { type = "flag" }

  rule "prone" {
    when = has(effects, "prone")
    do   = [gain(target, "prone"), len(effects) == 1 ? stop() : []]
  }

  let "main" {
    doc    = "The condition that the others end with."
    ruling = "Whatever can be escaped from, such as a web, counts as a grapple."
    type   = "condition"
    value  = escape_dc > 0 ? "grappled" : effects[effects[0] == "prone" ? 1 : 0]
  }

  let "lasts" {
    type = "duration"

    value = (
      rounds != null ? "{roll(rounds)} rounds" :
      until == "target_starts" ? "until start of {target}'s next turn" :
      until == "target_ends" ? "until end of {target}'s next turn" :
      until == "user_starts" ? "until start of {source}'s next turn" :
      until == "user_ends" ? "until end of {source}'s next turn" : "forever"
    )
  }

  rule "inflict" {
    do = main == "grappled" ? gain(target, "grappled", lasts, { by = has(effects, "grappled") ? source : nobody, escape_dc = escape_dc }) : gain(target, main, lasts)
  }

  rule "immune" {
    when = !target[main]
    do   = stop()
  }

  rule "save_ends" {
    when = ability != null
    do   = gain(target, "save_ends", { effect = main, ability = ability, dc = dc, magical = magical })
  }

  rule "others" {
    each = { effect = effects }
    when = effect != "prone" && (effect != main || effect == "unconscious")
    do   = [gain(target, effect, lasts), gain(target, "has_linked_condition", { effect = effect, main = main })]
  }
}

condition "has_linked_condition" {
  doc      = "Has a condition from a power that ends with another, as a grapple restrains; or a sleep that damage ends."
  distinct = "effect"
  stacking = "replace"
  hidden   = true

  param "effect" {
    type    = "condition"
    default = "restrained"
  }
  param "main" {
    type    = "condition"
    default = "grappled"
  }

  modify "afflicted_by" { by = [main] }

  on "condition_shaken_off" "lapses" {
    when = !self[main] || !self[effect]
    do   = [effect == "unconscious" && self.hp == 0 ? [] : lose(self, effect), lose()]
  }

  during "damage" "wakes" {
    as     = "target"
    before = "wound"
    when   = effect == "unconscious" && taken > 0
    do     = [self.hp > 0 ? lose(self, "unconscious") : [], lose()]
  }
}

stat "afflicted_by" {
  doc    = "The conditions that others end with."
  type   = "list of condition"
  hidden = true
}

threshold "affliction_over" {
  doc  = "What came with a condition goes with it."
  when = "self.has_linked_condition && any(self.afflicted_by, not self[#])"
  do   = announce(self, "condition_shaken_off")
}

condition "max_hp_drained" {
  doc      = "Has a lower maximum of hit points until a long rest, and dies if that reaches 0."
  book     = "Life Drain"
  label    = "life drained"
  aliases  = ["life drained"]
  stacking = "replace"

  param "amount" { default = 0 }

  modify "max_hp" { by = -amount }

  on "gain" "withers" {
    when = self.max_hp <= 0
    do   = gain(self, "dead")
  }

  on "long_rest_end" "restored" { do = [lose(), set(self.hp, self.max_hp)] }
}

# ---------------------------------------------------------------------------
# Legendary creatures
# ---------------------------------------------------------------------------

feature "legendary_resistance" {
  doc         = "Turns a failed save into a success."
  book        = "Legendary Resistance"
  uses        = 3
  restored_by = ["long_rest_end"]

  during "saving_throw" "legendary_resistance" {
    as      = "target"
    after   = "saved"
    when    = !saved
    spends  = 1
    offer   = "{self} fails the save. Does it use Legendary Resistance ({uses_left} left)?"
    unasked = against != null && against != "prone" || (amount + extra) * 5 >= self.hp
    do      = set(saved, true)
  }
}

feature "legendary_actions" {
  doc         = "After each other creature's turn, it may use one of its legendary powers."
  book        = "Legendary Actions"
  uses        = 3
  restored_by = ["turn_start", "scene_end"]

  during "between_turns" "legendary_action" {
    when    = self != after && uses_left > 0 && !self.dead && !cannot_act(self) && !self.taken_by_surprise
    offer   = "Does {self} take a legendary action ({uses_left} left)?"
    unasked = by_tactics
    do      = offer_powers(self, "legendary")
  }
}

feature "lair_actions" {
  doc  = "On initiative 20, losing ties, it may use one of its lair's powers. Revoke this while it is away from home."
  book = "Lair Actions"

  on "round_start" "before_all" {
    when    = "!self.dead && !cannot_act(self) && !self.taken_by_surprise && all(everyone, initiative(#) < 20)"
    offer   = "It is initiative 20. Does {self} take a lair action?"
    unasked = by_tactics
    do      = offer_powers(self, "lair")
  }

  during "between_turns" "lair_action" {
    when    = "!self.dead && !cannot_act(self) && !self.taken_by_surprise && initiative(after) >= 20 && after == least(filter(everyone, initiative(#) >= 20), initiative(#))"
    offer   = "It is initiative 20. Does {self} take a lair action?"
    unasked = by_tactics
    do      = offer_powers(self, "lair")
  }
}

on "turn_end" "legends_stir" {
  book = "Legendary Actions"
  do   = between_turns(self)
}

action "between_turns" {
  doc   = "The moment after a turn, in which a legendary creature can act."
  book  = "Legendary Actions"
  guard = true

  param "after" { type = "character" }
}

stat "powers_on_offer" {
  doc    = "While it is asked which to take: the legendary or lair actions that it could."
  type   = "list of feature"
  hidden = true
}

action "offer_powers" {
  doc  = "Ask a creature which of its legendary or lair actions it takes."
  book = "Legendary Actions"

  param "who" { type = "character" }
  param "kind" { values = ["action", "bonus_action", "reaction", "free", "legendary", "lair"] }

  rule "ask" { do = [ask(who, "which_power", kind), set(who.powers_on_offer, [])] }
}

choice "which_power" {
  question = "Which {kind} action does {self} take, and on whom? It has {self.powers_on_offer}."
  waits    = true
  default  = "best"

  param "kind" { values = ["action", "bonus_action", "reaction", "free", "legendary", "lair"] }

  answer "named" {
    phrases = ["{power} on {targets}"]
    when    = has(self.powers_on_offer, power)
    do      = use(self, power, targets)

    param "power" { type = "feature" }
    param "targets" { type = "list of character" }
  }

  answer "best" {
    doc = "Let tactics choose."
    do  = "use_best_power(self, filter(everyone, not same_side(self, #)), kind)"
  }

  answer "none" {
    aliases = ["no"]
    do      = []
  }
}

# ---------------------------------------------------------------------------
# Common traits and reactions
# ---------------------------------------------------------------------------

feature "pack_tactics" {
  doc  = "Advantage on an attack that is typed with an ally engaged."
  book = "Pack Tactics"

  during "attack" "pack_tactics" {
    as    = "attacker"
    after = "close"
    when  = engaged
    do    = [set(with_advantage, true), say("advantage: {self} has pack tactics")]
  }
}

feature "martial_advantage" {
  doc         = "Once a turn, more damage on a weapon's hit that is typed with an ally engaged."
  book        = "Martial Advantage"
  uses        = 1
  restored_by = ["turn_start", "scene_end"]

  param "dice" {
    type    = "dice"
    default = "2d6"
  }

  during "attack" "martial_advantage" {
    as     = "attacker"
    after  = "first"
    when   = engaged && !weapon.spell && dealt < 0
    spends = in_fight ? 1 : 0
    do     = add(first, roll_damage(dice, critical))
  }
}

feature "surprise_attack" {
  doc  = "More damage on a hit on someone who is surprised."
  book = "Surprise Attack"

  param "dice" {
    type    = "dice"
    default = "2d6"
  }

  during "attack" "surprise_attack" {
    as    = "attacker"
    after = "first"
    when  = target.taken_by_surprise && dealt < 0
    do    = add(first, roll_damage(dice, critical))
  }
}

feature "blood_frenzy" {
  doc  = "Advantage in melee against anyone who is hurt."
  book = "Blood Frenzy"

  during "attack" "blood_frenzy" {
    as    = "attacker"
    after = "close"
    when  = !weapon.ranged && target.hp < target.max_hp
    do    = [set(with_advantage, true), say("advantage: {self} is in a blood frenzy")]
  }
}

option "in_sunlight" {
  doc     = "Whether the fight is in sunlight, for those who are sensitive to it."
  default = false
}

feature "sunlight_sensitivity" {
  doc  = "Disadvantage on attacks while the option in_sunlight is on."
  book = "Sunlight Sensitivity"

  during "attack" "sunlight_sensitivity" {
    as    = "attacker"
    after = "close"
    when  = options.in_sunlight
    do    = [set(with_disadvantage, true), say("disadvantage: {self} is in sunlight")]
  }
}

feature "steadfast" {
  doc  = "Advantage on saves against some conditions, as from Brave, Dark Devotion or Fey Ancestry."
  book = "Special Traits"

  param "conditions" {
    type    = "list of condition"
    default = ["frightened"]
  }

  during "saving_throw" "steadfast" {
    as    = "target"
    after = "unrolled"
    when  = against != null && has(conditions, against)
    do    = [set(with_advantage, true), say("advantage: {self} is hard to make {against}")]
  }
}

feature "undead_fortitude" {
  doc  = "A hit that would drop it, if neither radiant nor critical, leaves it at 1 on a Constitution save of DC 5 plus the damage."
  book = "Undead Fortitude"

  during "damage" "undead_fortitude" {
    as    = "target"
    after = "was_down"
    when  = !was_down && amount >= self.hp && !critical && !has([type, extra_type, third_type, fourth_type], "radiant")
    do    = saving_throw(self, "con", 5 + taken) ? set(amount, self.hp - 1) : []
  }
}

feature "relentless" {
  doc         = "A hit that would drop it leaves it at 1, if the damage is no more than its limit."
  book        = "Relentless"
  uses        = 1
  restored_by = ["rest_end"]

  param "limit" { default = 7 }

  during "damage" "relentless" {
    as     = "target"
    after  = "was_down"
    when   = !was_down && amount >= self.hp && taken <= limit
    spends = 1
    do     = [set(amount, self.hp - 1), say("{self} keeps its feet")]
  }
}

feature "heated_body" {
  doc  = "Whoever hits it in melee from within 5 feet takes damage."
  book = "Heated Body"

  param "dice" {
    type    = "dice"
    default = "1d10"
  }
  param "type" {
    type    = "damage_type"
    default = "fire"
  }

  during "attack" "heated_body" {
    as    = "target"
    after = "wound"
    when  = close && !weapon.ranged
    do    = damage(attacker, roll(dice), type, self)
  }
}

feature "parry" {
  doc  = "A reaction adds to its Armor Class against one melee attack that it sees."
  book = "Parry"

  param "by" { default = 2 }

  during "attack" "parry" {
    as     = "target"
    before = "miss"

    when = (
      !weapon.ranged && !certain && total >= self.ac + ac_bonus && total < self.ac + ac_bonus + by &&
      can_react(self) && !self.blinded && !attacker.invisible
    )

    offer = "{attacker} would hit with {total}. Does {self} parry?"
    do    = [use_up(self, "reaction"), add(ac_bonus, by)]
  }
}
