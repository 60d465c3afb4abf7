chapter "spell_tactics" {
  doc    = "How a caster plays a turn that nobody types: each spell is given a worth in hit points, and the best is cast if it beats the weapons."
  ruling = "A caster holds nothing back for a later fight, keeps to one spell with a slot a turn, and never gives up one concentration for another."
  needs  = ["spells", "tactics"]

  ignored = self.spells_left_alone

  assumed = [
    len(self.spells) > 0 ? "A caster picks the spell that is worth most hit points, and casts one with a slot a turn." : "",
    has(self.spells, "revivify") ? "Whoever knows revivify has the diamonds for it." : "",
  ]
}

stat "spells_left_alone" {
  doc    = "The names of its spells that no tactic casts."
  type   = "list of text"
  value  = names_left_alone(self.spells)
  hidden = true
}

formula "names_left_alone" {
  value = "map(spells, name_if_left_alone(#))"

  param "spells" { type = "list of spell" }
}

formula "name_if_left_alone" {
  value = tactics_cast(spell) ? "" : "{spell}"

  param "spell" { type = "spell" }
}

# ---------------------------------------------------------------------------
# What a spell is worth
# ---------------------------------------------------------------------------

formula "spell_role" {
  doc = "What tactics cast a spell for: to heal, to revive, to harm, to hinder, to bless, to boost a fighter, or to add to hits. They leave the others alone."

  value = (
    spell.takes == null || spell.takes == "reaction" || spell.by_hand || spell.dc > 0 ? "none" :
    spell.damage != null ? (spell.delayed && spell.each_turn == "no" && spell.again == null ? "none" : "harm") :
    spell.heals != null || spell == "mass_heal" ? "heal" :
    spell.on_hits != null ? "hits" :
    spell.effect == "blessed" ? "bless" :
    spell.revives > 0 ? "revive" :
    spell == "haste" || spell == "greater_invisibility" ? "boost" :
    is_harmful(spell) && spell.effect != "charmed" && spell.effect != "prone" && !spell.own_rules ? "hinder" : "none"
  )

  param "spell" { type = "spell" }
}

formula "tactics_cast" {
  doc   = "Whether a fight that is played out can ever see a spell cast."
  value = spell_role(spell) != "none" || has(["shield", "counterspell", "hellish_rebuke", "mage_armor"], spell)

  param "spell" { type = "spell" }
}

formula "weapons_worth" {
  doc = "The damage of a turn's attacks: a little over half their most, and two in three hit."

  value = <<-EOT
    len(who.attacks) == 0 ? 0 : 0.4 * max(
      sum(who.attacks, .multiattack == 0 || .damage == nil ? 0 : .multiattack * max_roll(.damage)),
      who.attacks[0].damage == nil ? 0 : who.attacks_per_action * max_roll(who.attacks[0].damage))
  EOT

  param "who" { type = "character" }
}

formula "boost_worth" {
  doc = <<-EOT
    What haste or greater invisibility would win on someone who fights with weapons, in three rounds: one more attack in
    each, or a third more hits. The blows that then miss them count for 4 or 8.
  EOT

  type = "fraction"

  value = <<-EOT
    who.hp * 2 <= who.max_hp || cannot_act(who) || who.invisible || who.max_slots.third > 0 && who.attacks_per_action == 1 ? 0 :
    spell != 'haste' ? weapons_worth(who) + 8 :
    len(who.attacks) == 0 || who.under_spell.which == 'haste' || any(who.attacks, .multiattack > 0) ? 0 : 3 * weapons_worth(who) / who.attacks_per_action + 4
  EOT

  param "spell" { type = "spell" }
  param "who" { type = "character" }
}

condition "died_this_minute" {
  doc      = "Has died so lately that tactics can revivify it."
  book     = "Revivify"
  duration = "1 minute"
  hidden   = true
}

override "condition.dead" {
  on "gain" "still_warm" {
    when = !self.monster && in_fight
    do   = gain(self, "died_this_minute")
  }
}

formula "level_to_cast" {
  doc = "The slot that tactics spend, as a number: the highest if that adds damage, and otherwise the lowest. With none it is -1."

  value = <<-EOT
    spell.level == 0 ? 0 :
    let lowest = lowest_slot(who, spell.level);
    lowest == nil ? -1 :
    spell.damage == nil || spell.rays == 0 && (spell.higher == nil || spell.per_slots > 1) ? lowest.number :
    find(map(1..9, slot_level[10 - #]), who.slots[#] > 0).number
  EOT

  param "who" { type = "character" }
  param "spell" { type = "spell" }
}

formula "spell_targets" {
  doc = <<-EOT
    Whom tactics aim a spell at: the worst hurt to heal, the strongest to hinder, the weakest to harm (but with a slot, the
    weakest that it is not wasted on), or as many as its area is guessed to catch.
  EOT

  value = <<-EOT
    let most = targets_of(spell, level);
    role == 'heal' ? (
      let hurt = filter(friends, !.dead && .hp * 2 < .max_hp && works_on(spell, #));
      len(hurt) <= most || spell.area > 0 ? hurt :
      most == 1 ? [least(hurt, .hp - .death_failures)] :
      let dying = filter(hurt, .hp == 0);
      let awake = filter(hurt, .hp > 0);
      map(0..most - 1, # < len(dying) ? dying[#] : awake[# - len(dying)])
    ) : role == 'bless' ? (
      let up = filter(friends, .hp > 0 && !.blessed);
      len(up) <= most ? up : map(0..most - 1, up[#])
    ) : role == 'revive' ? (
      let lost = find(friends, .dead && .died_this_minute);
      lost == nobody ? [] : [lost]
    ) : role == 'boost' ? (
      let fit = filter(friends, boost_worth(spell, #) > 0);
      len(fit) == 0 ? [] : [greatest(fit, boost_worth(spell, #))]
    ) : spell.targets == 0 ? [who] : (
      let open = filter(spell.attack == 'melee' && spell.again == nil || role == 'hits' && who.battle_rank == 'front' ? within_reach(foes) : foes,
        .hp > 0 && works_on(spell, #) && !has(.immunities, spell.type) &&
        (role != 'hinder' || !cannot_act(#) && (spell.effect == nil || !#[spell.effect] && !has(.condition_immunities, spell.effect))));
      len(open) <= 1 || spell.rays > 0 ? open :
      spell.area > 0 ? caught_by(open, spell.shape, spell.area) :
      most == 1 && role == 'hinder' ? [greatest(open, .hp)] :
      most == 1 && role == 'harm' && spell.level > 0 ? (
        let worthy = filter(open, .hp * 2 >= max_roll(spell.damage));
        [len(worthy) > 0 ? least(worthy, .hp) : greatest(open, .hp)]
      ) : caught_by(open, nil, 0, most)
    )
  EOT

  param "who" { type = "character" }
  param "spell" { type = "spell" }
  param "level" { type = "number" }
  param "foes" { type = "list of character" }
  param "friends" { type = "list of character" }
  param "role" { default = spell_role(spell) }
}

formula "spell_worth" {
  doc = <<-EOT
    About how many hit points a spell would win. Damage counts up to what a target has, and twice or three times over if it
    goes on. Waking the dying or the dead is worth 30 more, and holding a foe a quarter of its hit points.
  EOT

  type = "fraction"

  value = <<-EOT
    let role = spell_role(spell);
    role == 'none' || level < 0 || spell.concentration && who.concentrating && !again ? 0 :
    let targets = spell_targets(who, spell, level, foes, friends, role);
    len(targets) == 0 ? 0 :
    let dice = spell.damage ?? spell.heals ?? spell.on_hits ?? spell.covers;
    let amount = dice == nil ? 0 : 0.58 * (
      max_roll(dice) * (spell.rays > 0 ? rays_of(who, spell, level) : cantrip_tier(who, spell)) +
      (spell.extra == nil ? 0 : max_roll(spell.extra)) +
      (spell.higher == nil ? 0 : max_roll(spell.higher) * floor((level - spell.level) / max(1, spell.per_slots)))
    ) + (spell.adds_mod ? who.spell_mod : 0);
    role == 'harm' ? (
      (spell.attack != 'no' ? 0.65 : spell.save == nil ? 1 : spell.half ? 0.75 : 0.5) *
      (again ? 1 : spell.again == 'bonus_action' ? 3 : spell.again != nil || spell.each_turn != 'no' && spell.lasts != nil ? 2 : 1) *
      (spell.rays > 0 ? min(amount, sum(targets, .hp)) : sum(targets, min(.hp, has(.resistances, spell.type) ? amount / 2 : amount)))
    ) :
    role == 'heal' ? sum(targets, .hp == 0 ? 30 + min(amount, .max_hp) : .hp * 4 <= .max_hp ? min(amount, .max_hp - .hp) : 0) :
    role == 'bless' ? 4 * len(targets) :
    role == 'revive' ? 30 :
    role == 'boost' ? min(boost_worth(spell, targets[0]), sum(foes, .hp) / 4) :
    role == 'hits' ? (len(who.attacks) == 0 || again && who.keeping_up.quarry == targets[0] || again && spell.targets == 0 ? 0 : 2 * amount * who.attacks_per_action) :
    spell.covers != nil ? min(amount, sum(targets, .hp <= amount ? .hp : 0)) :
    spell.save == nil ? sum(targets, .hp <= 100 || spell.effect != nil && .hp <= 150 ? .hp : 0) :
    sum(targets, .hp) / (spell.effect != nil && spell.effect in tagged('incapacitating') ? 4 : 12)
  EOT

  param "who" { type = "character" }
  param "spell" { type = "spell" }
  param "level" { type = "number" }
  param "foes" { type = "list of character" }
  param "friends" { type = "list of character" }
  param "again" { type = "flag" }
}

formula "worth_casting" {
  doc  = "A known spell's worth in this part of the turn, less 1 for each level of its slot. One that is still up is repeated for nothing."
  type = "fraction"

  value = <<-EOT
    spell.takes != part && spell.again != part ? 0 :
    has(who.spells_up, spell) ? (spell.again == part ? spell_worth(who, spell, spell.level, foes, friends, true) : 0) :
    spell.takes != part || spell.level > 0 && who.features.spellcasting.slot_spent ? 0 :
    let level = level_to_cast(who, spell);
    spell_worth(who, spell, level, foes, friends) - max(0, level)
  EOT

  param "who" { type = "character" }
  param "spell" { type = "spell" }
  param "part" { type = "turn_part" }
  param "foes" { type = "list of character" }
  param "friends" { type = "list of character" }
}

# ---------------------------------------------------------------------------
# A caster's turn
# ---------------------------------------------------------------------------

action "play_spell" {
  doc = "Cast a spell as tactics do, or repeat it if it is still up."

  param "who" { type = "character" }
  param "spell" { type = "spell" }
  param "foes" { type = "list of character" }
  param "friends" { type = "list of character" }

  let "again" { value = has(who.spells_up, spell) }
  let "level" { value = again ? spell.level : level_to_cast(who, spell) }
  let "targets" { value = spell_targets(who, spell, level, foes, friends) }

  rule "repeat" {
    when = again
    do   = [repeat_spell(who, spell, targets), stop()]
  }

  rule "cast" { do = cast_a_spell(who, spell, targets, level == 0 ? null : slot_level[level], { focused = spell.rays > 0 }) }
}

override "feature.spellcasting" {
  param "slot_spent" {
    doc    = "Whether it has cast a spell with a slot in this turn of its own."
    type   = "flag"
    hidden = true
  }

  during "cast_a_spell" "one_slot_a_turn" {
    as     = "caster"
    before = "went_off"
    when   = level > 0 && acting == self && spell.takes != "reaction"
    do     = set(self.features.spellcasting.slot_spent, true)
  }

  on "turn_start" "fresh_spells" {
    when = slot_spent
    do   = set(self.features.spellcasting.slot_spent, false)
  }

  on "scene_end" "rested_spells" { do = set(self.features.spellcasting.slot_spent, false) }

  on "play_out" "mage_armor" {
    doc  = "Whoever mage armor would help has cast it before the fight, with a slot."
    when = has(self.spells, "mage_armor") && self.ac < 13 + self.dex_mod && lowest_slot(self) != null && !self.dead && !cannot_act(self)
    do   = cast_a_spell(self, "mage_armor")
  }

  tactic "stand_to_cast" {
    doc   = "Stand up first."
    extra = true
    when  = self.prone && self.speed > 0
    do    = lose(self, "prone")
  }

  tactic "let_go" {
    doc   = "Stop concentrating on a spell that was to hold foes, and holds none."
    extra = true

    when = <<-EOT
      self.concentrating && !any(self.concentrating.subjects, .hp > 0 && len(.spell_effects) > 0) &&
      any(self.spells, .save != nil && .effect != nil && .damage == nil && concentrates_on(self, #))
    EOT

    do = lose(self, "concentrating")
  }

  tactic "cast_quickly" {
    doc   = "Cast or repeat the best spell that takes a bonus action, unless its slot would keep a far better one from being cast."
    extra = true

    when = <<-EOT
      !self.used_this_turn.bonus_action && any(self.spells, .takes == 'bonus_action' || .again == 'bonus_action') && (
        let friends = filter(everyone, # in allies || # in fallen);
        any(self.spells,
          let worth = worth_casting(self, #, 'bonus_action', enemies, friends);
          worth > 0 && (has(self.spells_up, #) || all(self.spells, .level == 0 || worth_casting(self, #, 'action', enemies, friends) < worth + 5)))
      )
    EOT

    do = <<-EOT
      let friends = filter(everyone, # in allies || # in fallen);
      play_spell(self, greatest(self.spells, worth_casting(self, #, 'bonus_action', enemies, friends)), enemies, friends)
    EOT
  }

  tactic "cast_a_spell" {
    doc = "Cast or repeat the best spell that takes an action, if it is worth more than the weapons."

    when = <<-EOT
      let friends = filter(everyone, # in allies || # in fallen);
      let weapons = weapons_worth(self);
      any(self.spells, worth_casting(self, #, 'action', enemies, friends) > weapons)
    EOT

    do = <<-EOT
      let friends = filter(everyone, # in allies || # in fallen);
      play_spell(self, greatest(self.spells, worth_casting(self, #, 'action', enemies, friends)), enemies, friends)
    EOT
  }
}

override "feature.innate_spell" {
  modify "spells_left_alone" { by = [name_if_left_alone(spell)] }

  tactic "cast_by_nature" {
    doc  = "Cast it, if it is worth more than the weapons."
    when = tactics_cast(spell) && spell_worth(self, spell, spell.level, enemies, allies) > weapons_worth(self)
    do   = use(self, "innate_spell", spell_targets(self, spell, spell.level, enemies, allies))
  }
}
