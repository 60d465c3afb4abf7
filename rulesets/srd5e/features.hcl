chapter "features" {
  doc    = "What the classes can do in a fight, to level 10. Any of it can be granted to anyone, and reads their level."
  book   = "Class Features"
  ruling = "A sheet does not say which ability an attack uses, so a melee attack counts as one with Strength."
  needs  = ["levels", "actions", "casting"]
}

# ---------------------------------------------------------------------------
# Features of several classes
# ---------------------------------------------------------------------------

feature "extra_attack" {
  doc  = "A multiattack is two attacks; a fighter's is three from level 11, and four at 20."
  book = "Extra Attack"

  modify "attacks_per_action" { by = !self.features.action_surge || self.level < 11 ? 1 : self.level < 20 ? 2 : 3 }
}

feature "evasion" {
  doc  = "A Dexterity save for half leaves no damage if it succeeds, and half if it fails."
  book = "Evasion"

  during "saving_throw" "evasion" {
    as    = "target"
    after = "halved"
    when  = ability == "dex" && for_half
    do    = [saved ? set(for_half, false) : set(halved, true), say("{self} evades")]
  }
}

condition "struck_this_turn" {
  doc      = "The features that add to one hit a turn, and have done so in this one."
  duration = "until end of turn"
  distinct = "feature"
  hidden   = true

  param "feature" {
    type    = "feature"
    default = "sneak_attack"
  }

  modify "spent_this_turn" { by = [feature] }
}

stat "spent_this_turn" {
  doc    = "The same, as a list."
  type   = "list of feature"
  hidden = true
}

action "once_a_turn" {
  doc    = "Whether a feature can be used once more in this turn, anyone's; if so, it now has been. Outside a fight it always can."
  guard  = true
  result = fresh

  param "who" { type = "character" }
  param "feature" { type = "feature" }

  let "fresh" { value = !has(who.spent_this_turn, feature) }

  rule "note" {
    when = fresh && in_fight
    do   = gain(who, "struck_this_turn", { feature = feature })
  }
}

action "spend_uses" {
  doc     = "Spend ki, sorcery points or any other feature's uses, on something that is left to the GM."
  phrases = ["{target} spends {number} {feature} [points]"]

  param "target" { type = "character" }
  param "number" { type = "number" }
  param "feature" { type = "feature" }

  rule "too_few" {
    when = !target.features[feature] || target.features[feature].uses == 0 || target.features[feature].uses_left < number
    do   = refuse("{target} does not have {number} of {feature} to spend")
  }

  rule "spend" { do = add(target.features[feature].uses_left, -number) }
}

feature "channel_divinity" {
  doc         = "Pays for a cleric's or a paladin's powers: once between rests, and for a cleric twice from level 6 and three times from 18."
  book        = "Channel Divinity"
  uses        = !self.features.turn_undead || self.level < 6 ? 1 : self.level < 18 ? 2 : 3
  restored_by = ["rest_end"]
  do          = act_or_be_refused(self)
}

condition "turned_by_faith" {
  doc      = "Flees, and takes no reactions, for a minute or until it is hurt."
  book     = "Channel Divinity"
  label    = "turned"
  aliases  = ["turned"]
  duration = "1 minute"

  modify "used_this_turn" {
    row = "reaction"
    to  = true
  }

  during "damage" "ends_turning" {
    as    = "target"
    after = "taken"
    when  = taken > 0
    do    = lose()
  }
}

# ---------------------------------------------------------------------------
# Barbarian
# ---------------------------------------------------------------------------

feature "rage" {
  doc         = "A bonus action begins a minute's rage."
  book        = "Rage"
  uses        = self.level < 3 ? 2 : self.level < 6 ? 3 : self.level < 12 ? 4 : self.level < 17 ? 5 : self.level < 20 ? 6 : 99
  restored_by = ["long_rest_end"]
  do          = [act_or_be_refused(self, "bonus_action"), lose(self, "concentrating"), gain(self, "in_a_rage")]
}

condition "in_a_rage" {
  doc      = "Resists weapons, hits harder in melee, and has advantage on Strength checks and saves."
  book     = "Rage"
  ruling   = "It ends early if its bearer falls unconscious. After a turn with no fighting, the GM clears it."
  label    = "raging"
  aliases  = ["raging"]
  duration = "1 minute"

  modify "resistances" { by = ["bludgeoning", "piercing", "slashing"] }

  during "attack" "rage" {
    as    = "attacker"
    after = "first"
    when  = !weapon.ranged && !weapon.spell && dealt < 0
    do    = add(first, self.level < 9 ? 2 : self.level < 16 ? 3 : 4)
  }

  during "roll_d20" "rage" {
    as     = "who"
    before = "face"
    when   = ability == "str"
    do     = [set(advantage, true), say("advantage: {self} is raging")]
  }
}

threshold "rage_spent" {
  doc  = "The unconscious do not rage."
  book = "Rage"
  when = self.in_a_rage && (self.unconscious || self.dead)
  do   = lose(self, "in_a_rage")
}

feature "reckless_attack" {
  doc  = "Until the next turn, its melee attacks have advantage, and so do all attacks on it."
  book = "Reckless Attack"
  do   = gain(self, "attacking_recklessly")
}

condition "attacking_recklessly" {
  doc      = "Attacks in melee with advantage on its turn, and is attacked with advantage."
  book     = "Reckless Attack"
  label    = "reckless"
  aliases  = ["reckless"]
  duration = "until start of {self}'s next turn"

  during "attack" "attacker_reckless" {
    as    = "attacker"
    after = "close"
    when  = !weapon.ranged && !weapon.spell && (acting == self || !in_fight)
    do    = [set(with_advantage, true), say("advantage: {self} is reckless")]
  }

  during "attack" "target_reckless" {
    as    = "target"
    after = "close"
    do    = [set(with_advantage, true), say("advantage: {self} is reckless")]
  }
}

feature "danger_sense" {
  doc  = "Advantage on Dexterity saves, unless blinded, deafened or incapacitated."
  book = "Danger Sense"

  during "saving_throw" "danger_sense" {
    as    = "target"
    after = "unrolled"
    when  = ability == "dex" && !self.blinded && !self.deafened && !cannot_act(self)
    do    = [set(with_advantage, true), say("advantage: {self} senses danger")]
  }
}

feature "frenzy" {
  doc  = "While raging, a bonus action makes one more attack. The end of that rage brings a level of exhaustion."
  book = "Frenzy"

  rule "raging" {
    when = !self.in_a_rage || target == self
    do   = refuse("{self} must be raging, and name whom to attack")
  }

  rule "strike" { do = [gain(self, "in_a_frenzy"), attack(self, target, { costs = "bonus_action" })] }
}

condition "in_a_frenzy" {
  doc     = "Will be exhausted when its rage ends."
  book    = "Frenzy"
  label   = "frenzied"
  aliases = ["frenzied"]
}

threshold "frenzy_over" {
  doc  = "A frenzy costs a level of exhaustion."
  book = "Frenzy"
  when = self.in_a_frenzy && !self.in_a_rage
  do   = [lose(self, "in_a_frenzy"), gain(self, "exhaustion")]
}

feature "mindless_rage" {
  doc  = "Cannot be charmed or frightened while raging."
  book = "Mindless Rage"

  modify "condition_immunities" {
    when = self.in_a_rage
    by   = ["charmed", "frightened"]
  }
}

feature "feral_instinct" {
  doc  = "Advantage on initiative."
  book = "Feral Instinct"

  during "initiative_check" "feral_instinct" {
    as     = "who"
    before = "rolled"
    do     = set(with_advantage, true)
  }
}

feature "brutal_critical" {
  doc  = "A critical hit in melee rolls one more of the weapon's dice; two from level 13, and three from 17."
  book = "Brutal Critical"

  param "sides" { default = 12 }

  during "attack" "brutal_critical" {
    as    = "attacker"
    after = "first"
    when  = critical && !weapon.ranged && !weapon.spell && dealt < 0
    do    = add(first, roll("{self.level < 13 ? 1 : self.level < 17 ? 2 : 3}d{sides}"))
  }
}

feature "intimidating_presence" {
  doc  = "An action: a Wisdom save, or frightened until the end of the barbarian's next turn."
  book = "Intimidating Presence"

  do = [
    act_or_be_refused(self),
    saving_throw(target, "wis", 8 + self.proficiency + self.cha_mod, { effect = "frightened", duration = "until end of {self}'s next turn", source = self }),
  ]
}

# ---------------------------------------------------------------------------
# Bard
# ---------------------------------------------------------------------------

formula "inspiration_sides" {
  book  = "Bardic Inspiration"
  value = who.level < 5 ? 6 : who.level < 10 ? 8 : who.level < 15 ? 10 : 12

  param "who" { type = "character" }
}

feature "bardic_inspiration" {
  doc         = "A bonus action gives another a die to add to one roll. From level 5 a short rest restores it too."
  book        = "Bardic Inspiration"
  uses        = max(1, self.cha_mod)
  restored_by = ["long_rest_end"]

  rule "another" {
    when = target == self
    do   = refuse("{self} can only inspire someone else")
  }

  rule "inspire" { do = [act_or_be_refused(self, "bonus_action"), gain(target, "has_bardic_die", { sides = inspiration_sides(self) })] }

  on "rest_end" "font_of_inspiration" {
    when = self.level >= 5
    do   = set(uses_left, max(1, self.cha_mod))
  }
}

condition "has_bardic_die" {
  doc      = "Is offered a die for an attack, a save or a check that it could turn."
  book     = "Bardic Inspiration"
  label    = "inspired"
  aliases  = ["inspired"]
  duration = "10 minutes"
  stacking = "replace"

  param "sides" { default = 6 }

  during "attack" "inspired" {
    as     = "attacker"
    after  = "twenty"
    when   = !certain && total < target.ac + ac_bonus && total + sides >= target.ac + ac_bonus
    offer  = "{self} has {total} to hit. Add the d{sides} of inspiration?"
    public = true
    do     = [add(total, roll("1d{sides}")), lose()]
  }

  during "saving_throw" "inspired" {
    as     = "target"
    before = "saved"
    when   = !helpless && total < dc && total + sides >= dc
    offer  = "{self} has {total} to save. Add the d{sides} of inspiration?"
    public = true
    do     = [add(total, roll("1d{sides}")), lose()]
  }

  during "make_ability_check" "inspired" {
    as     = "target"
    before = "outcome"
    when   = dc == 0 || total < dc && total + sides >= dc
    offer  = "{self} has {total}. Add the d{sides} of inspiration?"
    public = true
    do     = [add(total, roll("1d{sides}")), lose()]
  }
}

feature "jack_of_all_trades" {
  doc  = "Half the proficiency bonus, on initiative and any check for which the sheet has no bonus."
  book = "Jack of All Trades"

  during "make_ability_check" "jack_of_all_trades" {
    as    = "target"
    after = "add_bonus"
    when  = rolled > 0 && !trained
    do    = add(total, floor(self.proficiency / 2))
  }

  during "initiative_check" "jack_of_all_trades" {
    as    = "who"
    after = "total"
    when  = self.initiative_bonus == null
    do    = add(total, floor(self.proficiency / 2))
  }
}

feature "song_of_rest" {
  doc    = "Whoever spends Hit Dice after a short rest regains 1d6 more; a d8 from level 9, a d10 from 13 and a d12 from 17."
  book   = "Song of Rest"
  ruling = "Everyone on the bard's side hears it."

  during "spend_hit_dice" "song_of_rest" {
    when = dice > 0 && !target.heard_song && same_side(self, target) && !self.dead && !cannot_act(self)
    do = [
      say("{target} hears {self}'s Song of Rest"),
      gain(target, "heard_song"),
      heal(target, roll("1d{self.level < 9 ? 6 : self.level < 13 ? 8 : self.level < 17 ? 10 : 12}")),
    ]
  }
}

condition "heard_song" {
  doc      = "Has had the Song of Rest for the rest that has just ended."
  book     = "Song of Rest"
  duration = "1 minute"
  hidden   = true
}

feature "cutting_words" {
  doc  = "A reaction and a use of Bardic Inspiration take its die from a foe's attack roll."
  book = "Cutting Words"

  during "attack" "cutting_words" {
    before = "miss"

    when = (
      total >= target.ac + ac_bonus && total - inspiration_sides(self) < target.ac + ac_bonus && !certain &&
      !same_side(self, attacker) && can_react(self) && self.features.bardic_inspiration && self.features.bardic_inspiration.uses_left > 0 &&
      !attacker.deafened && !has(attacker.condition_immunities, "charmed")
    )

    offer = "{attacker} has {total} to hit {target}. Does {self} use Cutting Words?"
    do    = [use_up(self, "reaction"), add(self.features.bardic_inspiration.uses_left, -1), add(total, -roll("1d{inspiration_sides(self)}"))]
  }
}

feature "countercharm" {
  doc  = "An action: those named have advantage against being frightened or charmed, to the end of the bard's next turn."
  book = "Countercharm"
  do   = [act_or_be_refused(self), gain(target, "under_countercharm", "until end of {self}'s next turn")]
}

condition "under_countercharm" {
  doc     = "Has advantage against being frightened or charmed."
  book    = "Countercharm"
  label   = "heartened"
  aliases = ["heartened"]

  during "saving_throw" "heartened" {
    as    = "target"
    after = "unrolled"
    when  = against == "frightened" || against == "charmed"
    do    = [set(with_advantage, true), say("advantage: {self} is heartened")]
  }
}

# ---------------------------------------------------------------------------
# Cleric
# ---------------------------------------------------------------------------

feature "turn_undead" {
  doc  = "Channel Divinity: each undead named makes a Wisdom save, or is turned."
  book = "Channel Divinity: Turn Undead"

  rule "channel" {
    once = true
    do   = use(self, "channel_divinity")
  }

  rule "undead" {
    when = target.kind_of_creature != "undead"
    do   = target.kind_of_creature == "unknown" ? stop("if {target} is undead, type: set {target} creature type undead") : stop("{target} is not undead")
  }

  let "saved" { value = saving_throw(target, "wis", self.spell_dc, { magical = true, source = self }) }

  rule "turn" {
    when = !saved && !target.dead
    do   = self.features.destroy_undead && self.level >= destroyed_from(target.challenge) ? gain(target, "dead") : gain(target, "turned_by_faith")
  }
}

feature "destroy_undead" {
  doc  = "Turn Undead destroys the weakest: challenge 1/2 from level 5, and one step more every three levels, up to 4."
  book = "Destroy Undead"
}

formula "destroyed_from" {
  doc   = "The level from which a cleric destroys undead of a challenge rating."
  book  = "Destroy Undead"
  value = has(["0", "1/8", "1/4", "1/2"], rating) ? 5 : rating == "1" ? 8 : rating == "2" ? 11 : rating == "3" ? 14 : rating == "4" ? 17 : 99

  param "rating" { type = "text" }
}

feature "preserve_life" {
  doc    = "Channel Divinity: five hit points a level, which bring nobody above half their maximum."
  book   = "Channel Divinity: Preserve Life"
  ruling = "They go to those named in order, each taking all they can."

  param "left" {
    default = 0
    hidden  = true
  }

  rule "channel" {
    once = true
    do   = [use(self, "channel_divinity"), set(left, 5 * self.level)]
  }

  let "share" { value = has(["undead", "construct"], target.kind_of_creature) ? 0 : min(left, max(0, floor(target.max_hp / 2) - target.hp)) }

  rule "mend" { do = [heal(target, share), add(left, -share)] }
}

feature "divine_strike" {
  doc  = "On its own turn, one hit with a weapon does 1d8 radiant more; 2d8 from level 14."
  book = "Divine Strike"

  during "attack" "divine_strike" {
    as     = "attacker"
    before = "halved"
    when   = !weapon.spell && (acting == self || !in_fight)
    do     = once_a_turn(self, "divine_strike") ? [add(fourth, roll_damage(self.level < 14 ? "1d8" : "2d8", critical, { by = self })), set(fourth_type, "radiant")] : []
  }
}

# ---------------------------------------------------------------------------
# Druid
# ---------------------------------------------------------------------------

table "beast_form" {
  doc  = "A beast for each step of Wild Shape."
  book = "Wild Shape"

  column "bite" { type = "dice" }

  column "claws" {
    type    = "dice"
    default = null
  }

  rows = {
    wolf       = { from = 2, level = 2, hp = 11, ac = 13, str = 1, dex = 2, con = 1, to_hit = 4, bite = "2d4+2" }
    black_bear = { from = 4, level = 4, hp = 19, ac = 11, str = 2, dex = 0, con = 2, to_hit = 3, bite = "1d6+2", claws = "2d4+2" }
    brown_bear = { from = 8, level = 8, hp = 34, ac = 11, str = 4, dex = 0, con = 3, to_hit = 5, bite = "1d8+4", claws = "2d6+4" }
  }
}

feature "wild_shape" {
  doc         = "An action: become the strongest beast that the level allows, or the form that is given."
  book        = "Wild Shape"
  uses        = self.level < 20 ? 2 : 99
  restored_by = ["rest_end"]

  param "form" {
    type    = "beast_form"
    default = null
  }

  let "beast" { value = form == null ? beast_form[max(2, self.level)] : form }

  rule "too_strong" {
    when = beast.level > max(2, self.level)
    do   = refuse("a {beast} takes level {beast.level}")
  }

  rule "change" { do = [act_or_be_refused(self), gain(self, "beast_shaped", "{max(1, floor(self.level / 2))} hours", { form = beast, hp = beast.hp })] }
}

condition "beast_shaped" {
  doc      = "Has a beast's body. Damage comes off the beast's hit points, and what is left over carries on to the druid's."
  book     = "Wild Shape"
  stacking = "replace"

  param "form" {
    type    = "beast_form"
    default = "wolf"
  }
  param "hp" { default = 1 }

  modify "ac" { to = form.ac }
  modify "str_mod" { to = form.str }
  modify "dex_mod" { to = form.dex }
  modify "con_mod" { to = form.con }
  modify "speed" { by = 10 }

  modify "attacks" {
    to = form.claws == null ? [{ name = "bite", to_hit = form.to_hit, damage = form.bite, type = "piercing" }] : [
      { name = "bite", to_hit = form.to_hit, damage = form.bite, type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = form.to_hit, damage = form.claws, type = "slashing", multiattack = 1 },
    ]
  }

  during "damage" "beast_shaped" {
    as    = "target"
    after = "temp_hp"
    do    = amount < hp ? [add(hp, -amount), set(amount, 0)] : [add(amount, -hp), lose()]
  }

  during "heal" {
    as     = "target"
    before = "do"
    do     = [set(hp, min(form.hp, hp + amount)), stop()]
  }
}

feature "natures_ward" {
  doc   = "Immune to poison."
  book  = "Nature's Ward"
  label = "nature's ward"

  modify "immunities" { by = ["poison"] }
  modify "condition_immunities" { by = ["poisoned"] }
}

# ---------------------------------------------------------------------------
# Fighter
# ---------------------------------------------------------------------------

feature "second_wind" {
  doc         = "A bonus action regains 1d10 hit points, and 1 for each level."
  book        = "Second Wind"
  uses        = 1
  restored_by = ["rest_end"]
  do          = [act_or_be_refused(self, "bonus_action"), heal(self, roll("1d10") + self.level)]
}

feature "action_surge" {
  doc         = "One more action this turn. Twice between rests from level 17."
  book        = "Action Surge"
  uses        = self.level < 17 ? 1 : 2
  restored_by = ["rest_end"]
  do          = [self.dead || cannot_act(self) ? refuse("{self} cannot act") : [], set(self.used_this_turn.action, false), say("{self} has one more action")]
}

feature "improved_critical" {
  doc  = "A weapon's attack is a critical hit on 19 too, and from level 15 on 18."
  book = "Improved Critical"

  during "attack" "improved_critical" {
    as     = "attacker"
    before = "twenty"
    when   = !weapon.spell && rolled >= (self.level < 15 ? 19 : 18)
    do     = [set(critical, true), set(certain, true), rolled < 20 ? say("{rolled} is a critical hit for {self}") : []]
  }
}

feature "remarkable_athlete" {
  doc  = "Half the proficiency bonus, rounded up, on initiative and any Strength, Dexterity or Constitution check for which the sheet has no bonus."
  book = "Remarkable Athlete"

  during "make_ability_check" "remarkable_athlete" {
    as    = "target"
    after = "add_bonus"
    when  = rolled > 0 && !trained && has(["str", "dex", "con"], ability)
    do    = add(total, ceil(self.proficiency / 2))
  }

  during "initiative_check" "remarkable_athlete" {
    as    = "who"
    after = "total"
    when  = self.initiative_bonus == null
    do    = add(total, ceil(self.proficiency / 2))
  }
}

feature "indomitable" {
  doc         = "Roll a failed save again. Twice a day from level 13, and three times from 17."
  book        = "Indomitable"
  uses        = self.level < 13 ? 1 : self.level < 17 ? 2 : 3
  restored_by = ["long_rest_end"]

  during "saving_throw" "indomitable" {
    as     = "target"
    before = "saved"
    when   = !helpless && total < dc
    spends = 1
    offer  = "{self} has {total}, and fails. Roll again, by Indomitable?"
    public = true
    do     = [set(total, roll_save(self, ability, with_advantage, with_disadvantage)), modifier == null ? [] : add(total, roll(modifier))]
  }
}

formula "added_to_weapon_dice" {
  doc   = "What is added to the dice of a weapon's damage."
  value = weapon.damage == null ? 0 : 2 * max_roll(weapon.damage) - max_roll(double_dice(weapon.damage))

  param "weapon" { type = "attack" }
}

feature "great_weapon_fighting" {
  doc    = "A fighting style that no class here starts with: a weapon held in two hands rolls each 1 or 2 of its damage again, once."
  book   = "Fighting Style"
  ruling = "A melee weapon is in two hands if its dice are 1d10, 1d12 or 2d6."

  during "attack" "great_weapon_fighting" {
    as    = "attacker"
    after = "weapon_dice"
    when  = !weapon.ranged && !weapon.spell && dealt < 0

    rule "reroll" {
      each = { heavy = ["1d10", "1d12", "2d6"] }
      when = weapon.damage == "{heavy}{added_to_weapon_dice(weapon) == 0 ? '' : with_sign(added_to_weapon_dice(weapon))}"
      do   = set(weapon_dice, "{heavy}ro<3{with_sign(added_to_weapon_dice(weapon))}")
    }
  }
}

feature "two_weapon_fighting" {
  doc  = "A fighting style that no class here starts with: an attack with the off hand keeps its ability modifier."
  book = "Fighting Style"
}

override "action.attack" {
  param "off_hand" {
    doc   = "The second weapon's attack, which is a bonus action and does not add the ability modifier to its damage."
    type  = "flag"
    words = "[with] [the] off hand"
  }

  rule "off_hand" {
    book   = "Two-Weapon Fighting"
    ruling = "The modifier is the better of Strength and Dexterity, and at most what the weapon adds to its dice."
    after  = "first"
    when   = off_hand && dealt < 0 && !attacker.features.two_weapon_fighting
    do     = add(first, -max(0, min(max(attacker.str_mod, attacker.dex_mod), added_to_weapon_dice(weapon))))
  }
}

override "action.attack.takes_time" { do = use_up(attacker, off_hand ? "bonus_action" : costs) }

feature "protection" {
  doc  = "A fighting style that no class here starts with: a reaction gives disadvantage to an attack on an ally within 5 feet."
  book = "Fighting Style"

  during "attack" "protection" {
    before = "rolled"
    when   = self != target && same_side(self, target) && !same_side(self, attacker) && total == 0 && !with_disadvantage && can_react(self)
    offer  = "{attacker} attacks {target}. Is {self} beside them, to put a shield in the way?"
    do     = [use_up(self, "reaction"), set(with_disadvantage, true)]
  }
}

# ---------------------------------------------------------------------------
# Monk
# ---------------------------------------------------------------------------

formula "martial_die" {
  book  = "Martial Arts"
  type  = "dice"
  value = who.level < 5 ? "1d4" : who.level < 11 ? "1d6" : who.level < 17 ? "1d8" : "1d10"

  param "who" { type = "character" }
}

action "martial_arts_strike" {
  doc    = "A monk's blow as a bonus action, which from level 6 is magical."
  book   = "Martial Arts"
  result = landed

  param "monk" { type = "character" }
  param "target" { type = "character" }

  let "bonus" { value = monk.str_mod > monk.dex_mod ? monk.str_mod : monk.dex_mod }

  let "landed" {
    value = attack(monk, target, {
      weapon = { name = "unarmed strike", to_hit = monk.proficiency + bonus, damage = "{martial_die(monk)}{bonus < 0 ? '' : '+'}{bonus}", type = "bludgeoning", magical = monk.level >= 6 }
      costs  = "bonus_action"
    })
  }
}

feature "martial_arts" {
  doc  = "After attacking, a bonus action makes an unarmed strike."
  book = "Martial Arts"
  do   = target == self ? refuse("say whom {self} strikes") : martial_arts_strike(self, target)
}

feature "ki" {
  doc         = "A point for each level, which the monk's other features spend."
  book        = "Ki"
  uses        = self.level
  restored_by = ["rest_end"]
  do          = []
}

feature "flurry_of_blows" {
  doc  = "1 ki and a bonus action: two unarmed strikes, on one creature or on two."
  book = "Ki"

  rule "pay" {
    once = true
    do   = target == self || len(targets) > 2 ? refuse("say which one or two {self} strikes") : use(self, "ki")
  }

  rule "strike" {
    each = { blow = "1..(len(targets) == 1 ? 2 : 1)" }

    do = martial_arts_strike(self, target) && self.features.open_hand_technique && !target.prone && !target.dead ? [
      saving_throw(target, "dex", 8 + self.proficiency + self.wis_mod, { effect = "prone", source = self })
    ] : []
  }
}

feature "open_hand_technique" {
  doc    = "Each hit of a Flurry of Blows calls for a Dexterity save, or the target falls prone."
  book   = "Open Hand Technique"
  ruling = "Of the book's three effects, this is the one that is played."
}

feature "patient_defense" {
  doc  = "1 ki: Dodge as a bonus action."
  book = "Ki"
  do   = [use(self, "ki"), take_dodge_action(self, "bonus_action")]
}

feature "step_of_the_wind" {
  doc  = "1 ki: Dash as a bonus action. To Disengage instead, use ki and type that."
  book = "Ki"
  do   = [use(self, "ki"), take_dash_action(self, "bonus_action")]
}

feature "deflect_missiles" {
  doc  = "A reaction takes 1d10, the Dexterity modifier and the level from a ranged weapon's damage. If none is left, 1 ki throws it back."
  book = "Deflect Missiles"

  during "attack" "deflect_missiles" {
    as     = "target"
    before = "wound"
    when   = weapon.ranged && !weapon.spell && first > 0 && can_react(self)
    offer  = "{attacker} hits {self} with {weapon}. Deflect it?"
    do     = [use_up(self, "reaction"), set(first, max(0, first - roll("1d10") - self.dex_mod - self.level)), first == 0 ? catch_missile(self, attacker) : []]
  }

  during "catch_missile" "throws_back" {
    as    = "who"
    when  = self.features.ki && self.features.ki.uses_left > 0
    offer = "{self} catches it. Spend 1 ki to throw it back at {shooter}?"

    do = [use(self, "ki"), attack(self, shooter, {
      weapon = { name = "caught missile", to_hit = self.proficiency + self.dex_mod, damage = "{martial_die(self)}{with_sign(self.dex_mod)}", type = "piercing", ranged = true }
      costs  = "reaction"
    })]
  }
}

action "catch_missile" {
  doc  = "The moment at which a missile is deflected to nothing."
  book = "Deflect Missiles"

  param "who" { type = "character" }
  param "shooter" { type = "character" }
}

feature "stunning_strike" {
  doc  = "1 ki after a hit in melee: a Constitution save, or stunned until the end of the monk's next turn."
  book = "Stunning Strike"

  during "attack" "stunning_strike" {
    as    = "attacker"
    after = "wound"
    when  = !weapon.ranged && !weapon.spell && target.hp > 0 && !target.stunned && self.features.ki && self.features.ki.uses_left > 0
    offer = "Does {self} spend 1 ki to stun {target}?"

    do = [
      use(self, "ki"),
      saving_throw(target, "con", 8 + self.proficiency + self.wis_mod, { effect = "stunned", duration = "until end of {self}'s next turn", source = self }),
    ]
  }
}

feature "wholeness_of_body" {
  doc         = "An action regains three hit points a level."
  book        = "Wholeness of Body"
  uses        = 1
  restored_by = ["long_rest_end"]
  do          = [act_or_be_refused(self), heal(self, 3 * self.level)]
}

feature "stillness_of_mind" {
  doc  = "An action ends being charmed or frightened."
  book = "Stillness of Mind"
  do   = [act_or_be_refused(self), lose(self, self.charmed ? "charmed" : "frightened")]
}

feature "purity_of_body" {
  doc  = "Immune to poison."
  book = "Purity of Body"

  modify "immunities" { by = ["poison"] }
  modify "condition_immunities" { by = ["poisoned"] }
}

# ---------------------------------------------------------------------------
# Paladin
# ---------------------------------------------------------------------------

feature "lay_on_hands" {
  doc         = "An action heals from a store of five hit points a level: all that is missing, or the amount that is given."
  book        = "Lay on Hands"
  uses        = 5 * self.level
  spends      = 0
  restored_by = ["long_rest_end"]

  param "amount" { default = 0 }

  let "given" { value = min(amount > 0 ? amount : target.max_hp - target.hp, uses_left) }

  rule "empty" {
    when = uses_left == 0
    do   = refuse("{self} has no healing left")
  }

  rule "living" {
    when = has(["undead", "construct"], target.kind_of_creature)
    do   = refuse("it does nothing for {target}")
  }

  rule "mend" { do = [act_or_be_refused(self), heal(target, given), add(uses_left, -given)] }
}

feature "divine_smite" {
  doc  = "After a hit in melee, a slot adds 2d8 radiant, 1d8 for each level above the first, and 1d8 against fiends and the undead."
  book = "Divine Smite"

  during "attack" "divine_smite" {
    as     = "attacker"
    before = "halved"
    when   = !weapon.ranged && !weapon.spell && lowest_slot(self) != null
    offer  = "{self} hits {target}. Spend a slot on Divine Smite?"

    let "slot" { value = lowest_slot(self, lowest_slot(self).number + 1) == null ? lowest_slot(self) : ask(self, "smite_slot") }

    rule "smite" {
      do = [
        add(self.slots[slot], -1),
        add(fourth, roll_damage("{min(5, 1 + slot.number) + (has(['fiend', 'undead'], target.kind_of_creature) ? 1 : 0)}d8", critical, { by = self })),
        set(fourth_type, "radiant"),
      ]
    }
  }
}

choice "smite_slot" {
  book     = "Divine Smite"
  question = "Which slot does {self} spend?"
  waits    = true
  default  = "slot"

  answer "slot" {
    phrases = ["{slot}"]
    when    = self.slots[slot] > 0
    result  = slot

    param "slot" { type = "slot_level" }
  }
}

feature "sacred_weapon" {
  doc  = "Channel Divinity: for a minute, the Charisma modifier adds to attacks with a weapon, which is magical."
  book = "Channel Divinity"
  do   = [use(self, "channel_divinity"), gain(self, "weapon_blessed")]
}

condition "weapon_blessed" {
  doc      = "Adds the Charisma modifier, at least 1, to attacks with a weapon, which is magical."
  book     = "Channel Divinity"
  label    = "sacred weapon"
  duration = "1 minute"

  during "attack" "sacred_weapon" {
    as    = "attacker"
    after = "add_bonus"
    when  = rolled > 0 && !weapon.spell
    do    = add(total, max(1, self.cha_mod))
  }

  during "damage" "sacred_weapon" {
    as     = "source"
    before = "defences"
    do     = set(magical, true)
  }
}

feature "turn_the_unholy" {
  doc  = "Channel Divinity: each fiend or undead named makes a Wisdom save, or is turned."
  book = "Channel Divinity"

  rule "channel" {
    once = true
    do   = use(self, "channel_divinity")
  }

  rule "turn" {
    do = has(["fiend", "undead"], target.kind_of_creature) ? [
      saving_throw(target, "wis", self.spell_dc, { effect = "turned_by_faith", magical = true, source = self })
    ] : say("{target} is neither a fiend nor undead")
  }
}

feature "aura_of_protection" {
  doc    = "Allies within 10 feet add the paladin's Charisma modifier to saves. From level 7 they cannot be charmed, nor frightened from 10."
  book   = "Aura of Protection"
  ruling = "Using it on some says that they stand that close, until the scene ends. The paladin's own save bonuses already have it."

  rule "gather" {
    when = target != self
    do   = gain(target, "in_paladin_aura", { paladin = self })
  }

  modify "condition_immunities" {
    when = !self.unconscious && self.level >= 7
    by   = self.level < 10 ? ["charmed"] : ["charmed", "frightened"]
  }
}

condition "in_paladin_aura" {
  doc      = "Stands in a paladin's aura, which holds while the paladin is conscious."
  book     = "Aura of Protection"
  label    = "in aura"
  aliases  = ["in aura"]
  duration = "until end of scene"
  stacking = "replace"

  param "paladin" { default = nobody }

  during "adjust_d20" "aura_of_protection" {
    as   = "who"
    when = kind == "save" && paladin != nobody && paladin.hp > 0 && !paladin.unconscious
    do   = add(total, max(1, paladin.cha_mod))
  }

  during "saving_throw" "aura_of_courage" {
    as     = "target"
    before = "afflict"
    when   = paladin != nobody && paladin.hp > 0 && (effect == "charmed" && paladin.level >= 7 || effect == "frightened" && paladin.level >= 10)
    do     = stop("{paladin}'s aura keeps {self} from being {effect}")
  }
}

# ---------------------------------------------------------------------------
# Ranger
# ---------------------------------------------------------------------------

feature "colossus_slayer" {
  doc  = "Once a turn, a weapon does 1d8 more to a creature that is already hurt."
  book = "Hunter's Prey"

  during "attack" "colossus_slayer" {
    as    = "attacker"
    after = "first"
    when  = !weapon.spell && target.hp < target.max_hp && dealt < 0
    do    = once_a_turn(self, "colossus_slayer") ? add(first, roll_damage("1d8", critical, { by = self })) : []
  }
}

feature "multiattack_defense" {
  doc  = "After a creature hits, its other attacks in that turn meet 4 more Armor Class."
  book = "Defensive Tactics"

  during "attack" "multiattack_defense" {
    as    = "target"
    after = "landed"
    when  = in_fight
    do    = gain(self, "braced_for_foe", { foe = attacker })
  }
}

condition "braced_for_foe" {
  doc      = "Has 4 more Armor Class against one foe, for this turn."
  book     = "Defensive Tactics"
  label    = "braced"
  aliases  = ["braced"]
  duration = "until end of turn"
  stacking = "replace"

  param "foe" { default = nobody }

  during "attack" "braced" {
    as    = "target"
    after = "ac_bonus"
    when  = attacker == foe
    do    = add(ac_bonus, 4)
  }
}

# ---------------------------------------------------------------------------
# Rogue
# ---------------------------------------------------------------------------

feature "sneak_attack" {
  doc    = "Once a turn, 1d6 more for every two levels, rounded up: with advantage, or with an ally engaged and no disadvantage."
  book   = "Sneak Attack"
  ruling = "It works with any weapon, and nobody is asked."

  param "dice" {
    doc     = "The dice, where they do not go by the level."
    type    = "dice"
    default = null
  }

  during "attack" "sneak_attack" {
    as    = "attacker"
    after = "first"
    when  = !weapon.spell && dealt < 0 && (with_advantage ? !with_disadvantage || engaged : engaged && !with_disadvantage)

    do = once_a_turn(self, "sneak_attack") ? [
      say("{self} makes a sneak attack"),
      add(first, roll_damage(dice != null ? dice : "{max(1, ceil(self.level / 2))}d6", critical, { by = self })),
    ] : []
  }
}

feature "cunning_action" {
  doc  = "Dash, Disengage or Hide as a bonus action. Using it is hiding, and rolls Stealth."
  book = "Cunning Action"
  do   = [act_or_be_refused(self, "bonus_action"), make_ability_check(self, "stealth")]
}

feature "uncanny_dodge" {
  doc  = "A reaction halves the damage of an attack by someone it can see."
  book = "Uncanny Dodge"

  during "attack" "uncanny_dodge" {
    as     = "target"
    after  = "halved"
    when   = first + second + third + fourth > 0 && can_react(self) && !self.blinded && !attacker.invisible
    offer  = "{attacker} hits {self} for {first + second + third + fourth}. Halve it with Uncanny Dodge?"
    public = true
    do     = [use_up(self, "reaction"), set(halved, true)]
  }
}

# ---------------------------------------------------------------------------
# Sorcerer
# ---------------------------------------------------------------------------

feature "font_of_magic" {
  doc         = "A sorcery point for each level. A bonus action turns some into a slot that was spent: 2, 3, 5, 6 or 7, by its level."
  book        = "Font of Magic"
  aliases     = ["sorcery points"]
  uses        = self.level
  spends      = slot.number + (slot.number < 3 ? 1 : 2)
  restored_by = ["long_rest_end"]

  param "slot" {
    type    = "slot_level"
    default = "first"
  }

  rule "possible" {
    when = slot.number > 5 || self.slots[slot] == self.max_slots[slot]
    do   = refuse("it takes a spent slot, of up to the fifth level")
  }

  rule "make" { do = [act_or_be_refused(self, "bonus_action"), add(self.slots[slot], 1)] }
}

action "turn_slot_to_points" {
  doc     = "A bonus action gives up a slot, for a sorcery point for each of its levels."
  book    = "Font of Magic"
  phrases = ["{target} turns [a] {slot} [level] slot into sorcery points"]

  param "target" { type = "character" }
  param "slot" { type = "slot_level" }

  rule "possible" {
    when = !target.features.font_of_magic || target.slots[slot] == 0
    do   = [refuse("that takes Font of Magic, and a slot of the {slot} level"), stop()]
  }

  rule "convert" {
    do = [act_or_be_refused(target, "bonus_action"), add(target.slots[slot], -1), add(target.features.font_of_magic.uses_left, slot.number)]
  }
}

# ---------------------------------------------------------------------------
# Warlock
# ---------------------------------------------------------------------------

feature "pact_magic" {
  doc  = "A short rest gives back every slot up to the fifth level."
  book = "Pact Magic"

  on "rest_end" "pact_slots_return" {
    rule "each_level" {
      each = { slot = "filter(slot_level, .number <= 5)" }
      do   = set(self.slots[slot], self.max_slots[slot])
    }
  }
}

feature "dark_ones_blessing" {
  doc   = "Dropping a foe to 0 gives the Charisma modifier and the level in temporary hit points."
  book  = "Dark One's Blessing"
  label = "dark one's blessing"

  during "damage" "dark_ones_blessing" {
    as    = "source"
    after = "wound"
    when  = !was_down && target.hp == 0 && !same_side(self, target) && !self.dead
    do    = grant_temp_hp(self, max(1, self.cha_mod + self.level))
  }
}

feature "dark_ones_own_luck" {
  doc         = "Once between rests, add a d10 to a save or a check."
  book        = "Dark One's Own Luck"
  label       = "dark one's own luck"
  uses        = 1
  restored_by = ["rest_end"]

  during "saving_throw" "dark_ones_own_luck" {
    as     = "target"
    before = "saved"
    when   = !helpless && total < dc && total + 10 >= dc
    spends = 1
    offer  = "{self} has {total} to save. Add a d10, by Dark One's Own Luck?"
    public = true
    do     = add(total, roll("1d10"))
  }

  during "make_ability_check" "dark_ones_own_luck" {
    as     = "target"
    before = "outcome"
    when   = dc == 0 || total < dc && total + 10 >= dc
    spends = 1
    offer  = "{self} has {total}. Add a d10, by Dark One's Own Luck?"
    public = true
    do     = add(total, roll("1d10"))
  }
}

feature "fiendish_resilience" {
  doc  = "Resists one type of damage, unless the weapon is magical or silvered. Grant it again to change the type."
  book = "Fiendish Resilience"

  param "type" {
    type    = "damage_type"
    default = "fire"
  }

  modify "resistances" { by = has(["bludgeoning", "piercing", "slashing"], type) ? [] : [type] }
  modify "nonsilvered_resistances" { by = has(["bludgeoning", "piercing", "slashing"], type) ? [type] : [] }
}

# ---------------------------------------------------------------------------
# Wizard
# ---------------------------------------------------------------------------

feature "arcane_recovery" {
  doc         = "After a short rest, get back a slot of up to the fifth level. Each level of it takes a use, and there is one for every two levels."
  book        = "Arcane Recovery"
  aliases     = ["natural recovery"]
  uses        = ceil(self.level / 2)
  spends      = slot.number
  restored_by = ["long_rest_end"]

  param "slot" {
    type    = "slot_level"
    default = "first"
  }

  rule "possible" {
    when = slot.number > 5 || self.slots[slot] == self.max_slots[slot]
    do   = refuse("it takes a spent slot, of up to the fifth level")
  }

  rule "recover" { do = add(self.slots[slot], 1) }
}
