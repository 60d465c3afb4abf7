chapter "attacks" {
  doc   = "Initiative, Armor Class and attacks."
  needs = ["turns"]
}

stat "initiative_bonus" {
  doc     = "The whole bonus to initiative, which may have dice. With none, the Dexterity modifier is the bonus."
  book    = "Initiative"
  aliases = ["init bonus", "initiative modifier", "initiative mod", "init mod"]
  type    = "dice"
  section = "Saves and skills"
}

action "initiative_check" {
  doc    = "A d20 plus the bonus to initiative."
  book   = "Initiative"
  result = total

  param "who" { type = "character" }

  let "with_advantage" { value = false }
  let "rolled" { value = roll_d20(who, "check", "dex", with_advantage) }
  let "total" { value = rolled + (who.initiative_bonus == null ? who.dex_mod : roll(who.initiative_bonus)) }

  rule "adjust" { do = set(total, adjust_d20(who, "check", total, "dex")) }
}

action "roll_initiative" {
  doc     = "A d20 plus the Dexterity modifier or the initiative bonus, for everyone who has no initiative yet."
  book    = "Initiative"
  phrases = ["roll [for] initiative", "roll init"]

  rule "roll" {
    each = { who = everyone }
    when = !has_initiative(who)
    do   = set_initiative(who, initiative_check(who))
  }
}

action "roll_initiative_for" {
  doc     = "Roll initiative for some, whether or not they have one. Together, they share the first one's roll."
  book    = "Initiative"
  phrases = ["roll initiative for {members} [together]"]

  param "members" { type = "list of character" }
  param "together" { type = "flag" }

  let "shared_roll" { value = together && len(members) > 0 ? initiative_check(members[0]) : 0 }

  rule "roll" {
    each = { who = members }
    do   = set_initiative(who, together ? shared_roll : initiative_check(who))
  }
}

on "play_out" "initiative" {
  doc  = "A fight that is played out has its initiative rolled."
  book = "Initiative"
  when = !has_initiative(self)
  do   = set_initiative(self, initiative_check(self))
}

stat "ac" {
  doc     = "What an attack roll must reach to hit."
  book    = "Armor Class"
  aliases = ["armor class", "armour class"]
  default = 10
  section = "Defence"
  card    = true
}

table "attack" {
  doc  = "Each creature has its own: arm gives one."
  book = "Melee and Ranged Attacks"
  open = true

  column "to_hit" { type = "number" }

  column "damage" {
    doc     = "With none, a hit has only its effect."
    type    = "dice"
    default = null
  }

  column "type" {
    type    = "damage_type"
    default = "untyped"
  }

  column "extra" {
    doc     = "More damage that every hit does."
    type    = "dice"
    default = null
  }

  column "extra_type" {
    type    = "damage_type"
    default = "untyped"
  }

  column "ranged" { default = false }
  column "magical" { default = false }
  column "silvered" { default = false }
  column "adamantine" { default = false }

  column "spell" {
    doc     = "Whether it is a spell's attack, and so no weapon's."
    default = false
  }

  column "multiattack" {
    doc     = "How many times a multiattack makes this attack."
    default = 0
  }

  column "effect" {
    doc     = "What else a hit does, which the reply reads out for the GM to apply."
    type    = "text"
    default = ""
  }
}

formula "harm_of" {
  doc   = "Some of an attack's damage as a sheet writes it, after the words that lead to it."
  type  = "text"
  value = dice == null ? "" : type == "untyped" ? "{lead}{dice}" : "{lead}{dice} {type}"

  param "dice" { type = "dice" }
  param "type" { type = "damage_type" }
  param "lead" { type = "text" }
}

formula "in_a_row" {
  doc   = "The parts of a line on a sheet, without those that are empty."
  type  = "text"
  value = "{filter(parts, # != '')}"

  param "parts" { type = "list of text" }
}

stat "attacks" {
  doc     = "Its attacks. The first is used when none is named."
  book    = "Melee and Ranged Attacks"
  aliases = ["weapons"]
  type    = "list of attack"
  section = "Attacks"

  reads = in_a_row([
    with_sign(entry.to_hit),
    "{harm_of(entry.damage, entry.type, '')}{harm_of(entry.extra, entry.extra_type, ' plus ')}",
    entry.ranged ? "ranged" : "",
    entry.magical ? "magical" : entry.silvered ? "silvered" : entry.adamantine ? "adamantine" : "",
    entry.multiattack > 1 ? "×{entry.multiattack}" : "",
    entry.effect,
  ])
}

stat "attacks_per_action" {
  doc     = "How often a multiattack makes one attack, if none has a multiattack of its own. Extra Attack raises it."
  book    = "Actions in Combat"
  default = 1
  min     = 1
  hidden  = true
}

action "arm" {
  doc     = "Give an attack, in place of any of the same name."
  book    = "Making an Attack"
  phrases = ["arm {target} with {name} to hit {to_hit} damage {dice} [{type}] [plus {extra} {extra_type}] [ranged] [magical] [silvered] [adamantine] [multiattack {times}]"]

  do = add(target.attacks, {
    name = name, to_hit = to_hit, damage = dice, type = type, extra = extra, extra_type = extra == null ? "untyped" : extra_type,

    ranged = ranged, magical = magical, silvered = silvered, adamantine = adamantine, multiattack = times,
  })

  param "target" { type = "character" }
  param "name" { type = "text" }
  param "to_hit" {
    type  = "number"
    min   = -20
    fixed = true
    label = "bonus to hit"
  }
  param "dice" {
    type  = "dice"
    label = "damage"
  }
  param "type" {
    type    = "damage_type"
    default = "untyped"
  }
  param "extra" {
    type    = "dice"
    default = null
    label   = "more damage"
  }
  param "extra_type" {
    default = type
    label   = "its type"
  }
  param "ranged" { type = "flag" }
  param "magical" { type = "flag" }
  param "silvered" { type = "flag" }
  param "adamantine" { type = "flag" }
  param "times" {
    default = 0
    label   = "times in a multiattack"
  }
}

action "attack" {
  doc    = "A d20 and the attack's bonus against Armor Class, then its damage. A tie hits, a 1 misses, and a 20 is critical."
  book   = "Making an Attack"
  ruling = "An attack is from within 5 feet unless it is ranged, or typed as distant."

  phrases = ["{attacker} attacks {target} [with {weapon}] [with advantage] [with disadvantage] [plus {bonus} [{bonus_type}]] [rolled {total}] [dealing {dealt}] [critical] [nonlethal]"]
  aliases = ["swings at", "shoots at", "fires at", "lunges at"]
  result  = landed

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" {
    type    = "attack"
    default = len(attacker.attacks) > 0 ? attacker.attacks[0] : null
  }
  param "with_advantage" {
    type  = "flag"
    label = "advantage"
  }
  param "with_disadvantage" {
    type  = "flag"
    label = "disadvantage"
  }
  param "bonus" {
    doc     = "More dice for this hit alone, as for a sneak attack."
    caption = "damage bonus"
    type    = "dice"
    default = null
    label   = "extra damage"
  }
  param "bonus_type" {
    type    = "damage_type"
    default = null
    label   = "its type"
  }
  param "total" {
    doc     = "The attack roll with its bonus, if it was made at the table."
    default = 0
    min     = 1
    label   = "total rolled at the table"
  }
  param "dealt" {
    doc     = "The damage of the attack's first type, if it was rolled at the table."
    default = -1
    label   = "damage rolled at the table"
  }
  param "critical" {
    doc  = "If it hits, the hit is critical."
    type = "flag"
  }
  param "nonlethal" { type = "flag" }
  param "modifier" {
    doc     = "A bonus or a penalty to this roll alone."
    type    = "dice"
    default = null
    words   = "{modifier}"
    label   = "bonus or penalty to hit"
  }
  param "adjacent" {
    doc   = "A ranged attack from within 5 feet."
    type  = "flag"
    words = "adjacent"
    label = "within 5 feet"
  }
  param "distant" {
    doc   = "A melee attack from more than 5 feet, as with reach or a thrown spear."
    type  = "flag"
    words = "distant"
    label = "beyond 5 feet"
  }
  param "long_range" {
    type  = "flag"
    words = "at long range"
  }
  param "engaged" {
    doc   = "An ally of the attacker, able to act, is within 5 feet of the target."
    type  = "flag"
    words = "[with] [an] [ally] engaged"
    label = "an ally is beside the target"
  }
  param "costs" {
    type    = "turn_part"
    default = "action"
    words   = "as [a] [an] {costs}"
    label   = "made as"
  }

  rule "able" {
    book = "Conditions"
    when = attacker.dead || cannot_act(attacker)
    do   = refuse("{attacker} cannot act")
  }

  rule "unarmed" {
    when = weapon == null
    do   = [refuse("{attacker} has no attack; give one, as in: arm {attacker} with sword to hit 5 damage 1d8+3 slashing"), stop()]
  }

  rule "knock_out" {
    book = "Knocking a Creature Out"
    when = nonlethal && weapon.ranged
    do   = refuse("only a melee attack can be nonlethal")
  }

  rule "already_dead" {
    when = target.dead
    do   = stop("{target} is already dead")
  }

  rule "takes_time" { do = use_up(attacker, costs) }

  let "certain" {
    doc   = "Whether it hits whatever the Armor Class. A roll made at the table and called critical was a 20."
    value = critical && total > 0
  }

  rule "called_critical" {
    when = certain
    do   = set(total, max(total, target.ac))
  }

  let "ac_bonus" {
    doc     = "What the target adds to its Armor Class against this attack alone."
    caption = "AC bonus"
    value   = 0
  }

  let "close" {
    doc   = "Whether it is from within 5 feet. What conditions do to the roll comes after this."
    value = adjacent || !(weapon.ranged || distant || long_range)
  }

  rule "long_range" {
    book = "Ranged Attacks"
    when = long_range
    do   = [set(with_disadvantage, true), say("disadvantage: {target} is at long range")]
  }

  rule "close_combat" {
    book = "Ranged Attacks in Close Combat"
    when = adjacent && weapon.ranged && !cannot_act(target) && !target.blinded && !attacker.invisible
    do   = [set(with_disadvantage, true), say("disadvantage: {attacker} shoots from within 5 feet")]
  }

  let "rolled" { value = total > 0 ? 0 : roll_d20(attacker, "attack", { advantage = with_advantage, disadvantage = with_disadvantage }) }

  rule "add_bonus" {
    when = rolled > 0
    do   = set(total, rolled + weapon.to_hit)
  }

  rule "adjust" {
    when = rolled > 0
    do   = set(total, adjust_d20(attacker, "attack", total))
  }

  rule "modifier" {
    when = modifier != null
    do   = add(total, roll(modifier))
  }

  rule "one" {
    book = "Rolling 1 or 20"
    when = rolled == 1
    do   = [tell(attacker, "{attacker} misses {target}"), stop("{attacker} misses {target} with {weapon}: a natural 1")]
  }

  rule "twenty" {
    book = "Rolling 1 or 20"
    when = rolled == 20
    do   = [set(critical, true), set(certain, true)]
  }

  rule "miss" {
    when = total < target.ac + ac_bonus && !certain && rolled != 20
    do = [
      tell(attacker, "{attacker} misses {target}", "total {total}"),
      stop("{attacker} misses {target} with {weapon}: {total} against AC {target.ac + ac_bonus}"),
    ]
  }

  let "landed" { value = true }

  rule "tell_total" { do = tell(attacker, "", "total {total}") }

  rule "hit" { do = say("{attacker} {critical ? 'critically hits' : 'hits'} {target} with {weapon}: {total} against AC {target.ac + ac_bonus}") }

  let "weapon_dice" { value = weapon.damage }

  let "first" {
    doc     = "The damage of the weapon's own type."
    caption = "damage"
    value   = dealt >= 0 ? dealt : roll_damage(weapon_dice, critical, { by = attacker })
  }

  let "second" { value = weapon.extra == null ? 0 : roll_damage(weapon.extra, critical, { by = attacker }) }
  let "third" { value = bonus == null ? 0 : roll_damage(bonus, critical, { by = attacker }) }

  let "fourth" {
    doc     = "Damage that a feature adds, where it is not of the weapon's type."
    caption = "extra damage"
    value   = 0
  }

  let "fourth_type" {
    caption = "its type"
    value   = weapon.type
  }

  let "halved" {
    doc   = "Whether the target takes only half."
    value = false
  }

  let "lost" {
    doc   = "The hit points that it cost the target."
    value = 0
  }

  rule "tell" {
    do = tell(attacker, "{attacker} {critical ? 'critically hits' : 'hits'} {target}", "damage {first + second + third + fourth}")
  }

  rule "wound" {
    do = set(lost, damage(target, first, weapon.type, {
      source = attacker, critical = critical, halved = halved, nonlethal = nonlethal

      magical = weapon.magical, silvered = weapon.silvered, adamantine = weapon.adamantine

      extra = second, extra_type = weapon.extra_type, third = third, third_type = bonus_type == null ? weapon.type : bonus_type

      fourth = fourth, fourth_type = fourth_type
    }))
  }

  rule "effect" {
    when = weapon.effect != "" && !target.dead
    do   = say("{weapon}: {weapon.effect}")
  }
}

action "roll_damage" {
  doc    = "A critical hit rolls the dice twice, and adds the modifier once. No damage is below 0."
  book   = "Critical Hits"
  result = rolled

  param "dice" { type = "dice" }
  param "critical" { type = "flag" }
  param "by" {
    doc     = "Who rolls. Their player sees the dice."
    default = nobody
    words   = "by {by}"
  }

  let "rolled" {
    caption = "rolled"
    value   = dice == null ? 0 : max(0, roll(critical ? double_dice(dice) : dice))
  }

  rule "tell" { do = tell_roll(by) }
}

action "multiattack" {
  doc      = "Each attack as many times as its multiattack says, until the target is dead."
  book     = "Multiattack"
  phrases  = ["{attacker} multiattacks {target} [with advantage] [with disadvantage]"]
  aliases  = ["multi attacks", "uses multiattack on", "uses multiattack against"]
  words_of = "attack"
  button   = "any(self.attacks, .multiattack > 0) || self.attacks_per_action > 1"

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "with_advantage" {
    type  = "flag"
    label = "advantage"
  }
  param "with_disadvantage" {
    type  = "flag"
    label = "disadvantage"
  }
  param "chosen" {
    doc     = "The one attack to make each time."
    type    = "attack"
    default = null
    words   = "with {chosen}"
    label   = "always with"
  }

  let "routine" { value = "sum(attacker.attacks, .multiattack)" }

  rule "has_none" {
    when = routine < 1 && attacker.attacks_per_action < 2
    do   = refuse("{attacker} has no multiattack; end an arm command with multiattack 2 to give one")
  }

  rule "already_dead" {
    when = target.dead
    do   = stop("{target} is already dead")
  }

  rule "one_weapon" {
    doc  = "With Extra Attack, or a weapon named, every attack is the same one."
    each = { time = "chosen != nil || routine < 1 ? 1..max(routine, attacker.attacks_per_action) : []" }
    when = !target.dead
    do = attack(attacker, target, {
      weapon = chosen != null || len(attacker.attacks) == 0 ? chosen : attacker.attacks[0]

      with_advantage = with_advantage, with_disadvantage = with_disadvantage
    })
  }

  rule "each_attack" {
    each = { weapon = attacker.attacks }
    when = weapon.multiattack > 0 && chosen == null
    do   = repeat_attack(attacker, target, weapon, { with_advantage = with_advantage, with_disadvantage = with_disadvantage })
  }
}

action "repeat_attack" {
  doc  = "One attack's share of a multiattack."
  book = "Multiattack"

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" { type = "attack" }
  param "with_advantage" { type = "flag" }
  param "with_disadvantage" { type = "flag" }

  rule "each_time" {
    each = { time = "1..weapon.multiattack" }
    when = !target.dead
    do   = attack(attacker, target, weapon, { with_advantage = with_advantage, with_disadvantage = with_disadvantage })
  }
}

# ---------------------------------------------------------------------------
# Who can be reached, where there is no map
# ---------------------------------------------------------------------------

stat "battle_rank" {
  doc     = "Where it stands when tactics play. A melee attack gets at the back rank only when the front has fallen."
  ruling  = "There is no map, so each side has a front and a back rank. Whoever shoots by choice stands at the back."
  label   = "rank"
  aliases = ["rank"]
  values  = ["front", "back"]
  default = len(self.attacks) > 0 && self.attacks[0].ranged ? "back" : "front"
  follows = true
  hidden  = true
}

formula "within_reach" {
  doc   = "Those whom a melee attack can get at."
  value = "any(foes, .battle_rank == 'front') ? filter(foes, .battle_rank == 'front') : foes"

  param "foes" { type = "list of character" }
}

table "area_shape" {
  doc    = "The shapes of an area, and how many feet of each it takes to catch one more foe."
  book   = "Areas of Effect"
  ruling = "There is no map, so tactics guess how many foes an area catches. It never catches a friend."

  rows = {
    cone   = { feet_each = 10 }
    line   = { feet_each = 30 }
    cube   = { feet_each = 5 }
    sphere = { feet_each = 5 }
  }
}

option "most_in_an_area" {
  doc     = "The most foes that tactics catch in one area, however large. Lower it for sides that spread out."
  default = 20
  min     = 1
}

formula "caught_by" {
  doc = "The foes that an area is guessed to catch, the front rank first; or with none, those that something is aimed at, which for one is the weakest."

  value = <<-EOT
    let most = area == nil ? reaches : min(options.most_in_an_area, ceil(feet / area.feet_each));
    most >= len(foes) ? foes :
    most <= 1 ? [least(area == nil ? foes : within_reach(foes), .hp)] :
    let front = filter(foes, .battle_rank == 'front');
    let back = filter(foes, .battle_rank == 'back');
    map(0..most - 1, # < len(front) ? front[#] : back[# - len(front)])
  EOT

  param "foes" { type = "list of character" }
  param "area" { type = "area_shape" }
  param "feet" { type = "number" }
  param "reaches" { default = 1 }
}
