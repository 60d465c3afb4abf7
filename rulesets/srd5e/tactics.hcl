chapter "tactics" {
  doc   = "What a creature does on a turn that nobody types. The book has no tactics: these are ours, and plain on purpose."
  needs = ["attacks"]

  ignored = attacks_partly_played(self)

  assumed = [
    "There is no map, so no cover, flight or surprise.",
    self.battle_rank == "back" ? "Melee reaches the back rank ({all_in_back_rank()}) only once the front has fallen." : "",
    "An area catches no friend, and a foe for each {area_shape.sphere.feet_each} feet of radius, {area_shape.cube.feet_each} of cube, {area_shape.cone.feet_each} of cone or {area_shape.line.feet_each} of line, up to {options.most_in_an_area}.",
    "Nothing is saved for a later fight.",
  ]
}

formula "attacks_partly_played" {
  value = "map(who.attacks, name_if_partly_played(who, #))"

  param "who" { type = "character" }
}

formula "name_if_partly_played" {
  doc = "An attack's name, if it can hurt no foe, or its hit does something that is only read out."

  value = (
    !hurts_some_foe(who, weapon) ? "{weapon} (every foe is immune to it)" :
    weapon.effect == "" ? "" : "{weapon} (in part)"
  )

  param "who" { type = "character" }
  param "weapon" { type = "attack" }
}

formula "all_in_back_rank" { value = "filter(everyone, .battle_rank == 'back' && !.dead)" }

tactic "help_the_dying" {
  doc  = "Pour a potion into the dying ally who has failed the most saves."
  when = "carried(self, 'potion_of_healing') > 0 && any(fallen, is_dying(#))"
  do   = "[use_up(self, 'action'), use(self, 'potion_of_healing', greatest(filter(fallen, is_dying(#)), .death_failures))]"
}

tactic "drink_when_low" {
  doc  = "Drink a potion at a quarter of the hit points or less."
  when = self.hp * 4 <= self.max_hp && carried(self, "potion_of_healing") > 0
  do   = [use_up(self, "action"), use(self, "potion_of_healing")]
}

tactic "multiattack" {
  doc  = "Make every attack of a multiattack, each on the enemy in reach who then has the fewest hit points."
  when = "any(self.attacks, .multiattack > 0)"

  rule "stand" {
    when = self.prone && self.speed > 0
    do   = lose(self, "prone")
  }

  let "engaged" { value = has_front_ally(self, allies) }

  rule "each_attack" {
    each = { weapon = self.attacks }
    when = weapon.multiattack > 0
    do   = press_the_attack(self, enemies, weapon, weapon.multiattack, { engaged = engaged })
  }
}

tactic "attack_the_weakest" {
  doc  = "Make the first attack (from the back rank, the first that is ranged), as often as Extra Attack allows, on the enemy in reach who has the fewest hit points."
  when = len(self.attacks) > 0
  do   = make_attacks(self, allies, enemies)
}

action "make_attacks" {
  doc = "The Attack action, or a multiattack, as tactics take it."

  param "attacker" { type = "character" }
  param "allies" { type = "list of character" }
  param "enemies" { type = "list of character" }

  rule "stand" {
    when = attacker.prone && attacker.speed > 0
    do   = lose(attacker, "prone")
  }

  let "engaged" { value = has_front_ally(attacker, allies) }
  let "times" { value = attacker.attacks_per_action }

  rule "routine" {
    each = { weapon = attacker.attacks }
    when = weapon.multiattack > 0
    do   = [press_the_attack(attacker, enemies, weapon, weapon.multiattack, { engaged = engaged }), set(times, 0)]
  }

  rule "usual" {
    when = times > 0
    do   = press_the_attack(attacker, enemies, attacker.battle_rank == "front" ? attacker.attacks[0] : first_ranged_attack(attacker), times, { engaged = engaged })
  }
}

formula "has_front_ally" {
  ruling = "An ally is engaged with the target if one stands in the front rank, able to act."
  value  = "any(allies, # != who && .battle_rank == 'front' && !cannot_act(#))"

  param "who" { type = "character" }
  param "allies" { type = "list of character" }
}

formula "first_ranged_attack" {
  doc   = "The first attack that is ranged, or else the first."
  value = "find(who.attacks, .ranged) ?? who.attacks[0]"

  param "who" { type = "character" }
}

formula "next_victim" {
  doc = "The enemy in reach who has the fewest hit points, and is not yet down; or nobody."

  value = <<-EOT
    let weakest = least(enemies, .hp);
    weakest.hp > 0 && (ranged || weakest.battle_rank == 'front') ? weakest :
    let standing = filter(enemies, .hp > 0);
    least(ranged ? standing : within_reach(standing), .hp)
  EOT

  param "enemies" { type = "list of character" }
  param "ranged" { type = "flag" }
}

action "press_the_attack" {
  doc = "One attack, some times over, moving on as each enemy falls."

  param "attacker" { type = "character" }
  param "enemies" { type = "list of character" }
  param "weapon" { type = "attack" }
  param "times" { type = "number" }
  param "engaged" {
    type  = "flag"
    words = "engaged"
  }

  rule "each_time" {
    each = { time = "1..times" }
    when = attacker.hp > 0

    do = <<-EOT
      let victim = next_victim(enemies, weapon.ranged);
      victim == nobody ? stop() :
      attack(attacker, victim, weapon, { engaged: engaged && (victim.battle_rank == 'front' || all(enemies, .battle_rank == 'back' || .hp == 0)) })
    EOT
  }
}

# ---------------------------------------------------------------------------
# Foes that some weapons cannot hurt
# ---------------------------------------------------------------------------

formula "weapon_can_hurt" {
  doc = "Whether an attack has any damage that a creature is not immune to. One with no damage is made for its effect."

  value = <<-EOT
    weapon.damage == nil || any(weapon.extra == nil ? [weapon.type] : [weapon.type, weapon.extra_type], !has(who.immunities, #) && (weapon.magical || !(
      has(who.nonmagical_immunities, #) || has(who.nonsilvered_immunities, #) && !weapon.silvered || has(who.nonadamantine_immunities, #) && !weapon.adamantine
    )))
  EOT

  param "weapon" { type = "attack" }
  param "who" { type = "character" }
}

formula "hurts_some_foe" {
  value = "let foes = filter(everyone, .hp > 0 && !same_side(who, #)); len(foes) == 0 || any(foes, weapon_can_hurt(weapon, #))"

  param "who" { type = "character" }
  param "weapon" { type = "attack" }
}

on "take_sides" "immunity_noticed" {
  doc = "Everyone knows whose immunity stops their blows. Poison alone is passed over, as hardly any attack does only that."

  when = (
    len(self.immunities) > (has(self.immunities, "poison") ? 1 : 0) ||
    len(self.nonmagical_immunities) + len(self.nonsilvered_immunities) + len(self.nonadamantine_immunities) > 0
  )

  rule "warn" {
    each = { other = everyone }
    when = "other != self && !other.picking_its_blows && any(other.attacks, !weapon_can_hurt(#, self))"
    do   = gain(other, "picking_its_blows")
  }
}

condition "picking_its_blows" {
  doc      = "When tactics play, it attacks those whom its weapon can hurt. If there are none, it takes another weapon, unless that one is part of a multiattack."
  duration = "until end of scene"
  hidden   = true

  during "press_the_attack" "picks_its_blows" {
    as     = "attacker"
    before = "each_time"

    rule "other_weapon" {
      when = "weapon.multiattack == 0 && !any(enemies, .hp > 0 && weapon_can_hurt(weapon, #))"
      do   = "set(weapon, find(self.attacks, let other = #; any(enemies, .hp > 0 && weapon_can_hurt(other, #))) ?? weapon)"
    }

    rule "other_foes" {
      when = "any(weapon.ranged ? enemies : within_reach(enemies), .hp > 0 && weapon_can_hurt(weapon, #))"
      do   = "set(enemies, filter(enemies, weapon_can_hurt(weapon, #)))"
    }
  }
}
