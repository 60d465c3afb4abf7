chapter "attacks" {
  doc   = "Aiming, called shots, cover, autofire, and the weapons of the damage chart."
  needs = ["luck"]
}

option "most_aim" {
  doc     = "The largest bonus that aiming gives."
  default = 5
}

option "rounds_in_burst" {
  doc     = "Ammunition that one burst uses."
  default = 3
  min     = 1
}

table "location" {
  doc  = "What a called shot takes off the attack."
  book = "Called Shots"

  rows = {
    body   = { penalty = 0, doc = "No called shot." }
    limb   = { penalty = 2, aliases = ["arm", "leg"] }
    torso  = { penalty = 2 }
    head   = { penalty = 4 }
    hand   = { penalty = 4 }
    weapon = { penalty = 4 }
    eye    = { penalty = 6 }
    button = { penalty = 6 }
  }
}

stat "cover" {
  doc     = "How much of the body is behind something solid, in percent."
  book    = "Cover"
  min     = 0
  max     = 100
  section = "Defence"
  idle    = self.cover == 0
  reads   = "{self.cover}%"
}

table "cover" {
  doc  = "What cover adds to Dodge against ranged attacks."
  book = "Cover"

  rows = {
    open    = { from = 0, to = 24, bonus = 0 }
    slight  = { from = 25, to = 49, bonus = 1 }
    half    = { from = 50, to = 89, bonus = 3 }
    peeking = { from = 90, to = 100, bonus = 5 }
  }
}

action "attack" {
  doc     = "Roll an attack here, and deal its damage if it hits. The GM says when it is critical."
  book    = "Critical Hits, Aiming, and Misc Combat Rules"
  phrases = ["{attacker} attacks {target} with {weapon} av {av} [aim {aim}] [at {location}] [luck {luck}] [critical] [bursts {bursts}]"]
  aliases = ["shoots", "strikes", "swings at", "fires at"]
  label   = "attack with any weapon"

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" { type = "weapon" }
  param "av" {
    type    = "number"
    caption = "AV"
    fixed   = true
    label   = "AV"
  }
  param "aim" {
    default = 0
    label   = "shots spent aiming"
  }
  param "location" {
    type    = "location"
    default = "body"
  }
  param "luck" {
    default = 0
    label   = "Luck to spend"
  }
  param "critical" { type = "flag" }
  param "bursts" { default = 0 }

  rule "melee_aim" {
    book = "Aiming"
    when = aim > 0 && !weapon.ranged
    do   = refuse("only ranged attacks can be aimed")
  }

  rule "aim" {
    doc  = "Each shot spent aiming adds 1, up to 5."
    book = "Aiming"
    when = aim > options.most_aim
    do   = set(aim, min(aim, options.most_aim))
  }

  rule "wield" { do = set(bursts, wield(attacker, target, weapon, bursts)) }

  let "dice" { value = swing(attacker, luck) }
  let "attack" { value = av + aim - location.penalty + dice }

  let "defence" {
    book  = "Cover"
    value = target.dodge + (weapon.ranged ? cover[target.cover].bonus : 0)
  }

  rule "miss" {
    when = attack < defence
    do   = [tell(attacker, "{attacker} misses {target}", "total {attack}"), stop("{attacker} misses {target}: {attack} against {defence}")]
  }

  rule "tie" {
    ruling = "A tie hits."
    when   = attack == defence
    do     = say("a tie goes to {attacker}")
  }

  rule "hit" {
    do = [
      say("{attacker} hits {target}: {attack} against {defence}"),
      tell(attacker, "{attacker} hits {target}", "total {attack}"),
      strike(attacker, target, weapon, bursts, { critical = critical, margin = attack - defence }),
    ]
  }
}

action "hit" {
  doc     = "Deal the damage of an attack that was rolled at the table."
  book    = "Critical Hits, Aiming, and Misc Combat Rules"
  phrases = ["{attacker} hits {target} with {weapon} [margin {margin}] [critical] [bursts {bursts}]"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" { type = "weapon" }
  param "margin" { default = 0 }
  param "critical" { type = "flag" }
  param "bursts" { default = 0 }

  rule "wield" { do = set(bursts, wield(attacker, target, weapon, bursts)) }
  rule "strike" { do = strike(attacker, target, weapon, bursts, { critical = critical, margin = margin }) }
}

action "wield" {
  doc    = "What every attack needs and uses up, hit or miss. It gives the bursts really fired."
  guard  = true
  book   = "Autofire"
  result = bursts

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" { type = "weapon" }
  param "bursts" { type = "number" }

  rule "able" { do = must_be_able(attacker) }

  rule "total_cover" {
    doc  = "Total cover stops shots both ways."
    book = "Cover"
    when = weapon.ranged && (target.cover == 100 || attacker.cover == 100)
    do   = refuse("{target.cover == 100 ? target : attacker} is behind total cover")
  }

  rule "no_autofire" {
    when = bursts > 0 && !weapon.autofire
    do   = refuse("the {weapon} has no autofire, so it cannot fire bursts")
  }

  rule "empty" {
    when = bursts > 0 && attacker.ammo == 0
    do   = refuse("{attacker}'s clip is empty; type {attacker} reloads")
  }

  rule "fire" {
    doc  = "A part burst counts as one, and asking for more than the clip holds fires what is left."
    when = bursts > 0
    do   = [set(bursts, min(bursts, ceil(attacker.ammo / options.rounds_in_burst))), add(attacker.ammo, -(bursts * options.rounds_in_burst))]
  }
}

action "strike" {
  doc  = "A weapon's damage: its attribute, its bonus, and 1 for each burst."
  book = "Damage Chart"
  do   = damage(target, attacker[weapon.uses] + weapon.bonus + bursts, weapon.kind, { source = attacker, critical = critical, margin = margin })

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" { type = "weapon" }
  param "bursts" { type = "number" }
  param "critical" { type = "flag" }
  param "margin" { default = 0 }
}

action "reload" {
  doc     = "Fill the clip."
  book    = "Autofire"
  phrases = ["{target} reloads"]
  do      = [must_be_able(target), set(target.ammo, target.max_ammo)]
  button  = self.ammo < self.max_ammo

  param "target" { type = "character" }
}

table "weapon" {
  doc  = "Each weapon's attribute and bonus."
  book = "Damage Chart"

  column "uses" { type = "stat" }
  column "bonus" { type = "number" }

  column "kind" {
    type    = "damage_kind"
    default = "physical"
  }

  column "ranged" { default = false }
  column "autofire" { default = false }

  rows = {
    punch          = { uses = "strength", bonus = 1 }
    kick           = { uses = "strength", bonus = 1 }
    metal_glove    = { uses = "strength", bonus = 2 }
    knife          = { uses = "strength", bonus = 2 }
    dagger         = { uses = "strength", bonus = 2 }
    club           = { uses = "strength", bonus = 2 }
    staff          = { uses = "strength", bonus = 3 }
    shortsword     = { uses = "strength", bonus = 3 }
    mace           = { uses = "strength", bonus = 3 }
    whip           = { uses = "strength", bonus = 3 }
    sword          = { uses = "strength", bonus = 4 }
    flail          = { uses = "strength", bonus = 4 }
    morningstar    = { uses = "strength", bonus = 4 }
    spear          = { uses = "strength", bonus = 4 }
    greatsword     = { uses = "strength", bonus = 5 }
    gunblade       = { uses = "strength", bonus = 5 }
    maul           = { uses = "strength", bonus = 5 }
    throwing_star  = { uses = "perception", bonus = 2, ranged = true }
    throwing_knife = { uses = "perception", bonus = 2, ranged = true }
    thrown_dagger  = { uses = "perception", bonus = 3, ranged = true }
    thrown_hammer  = { uses = "perception", bonus = 3, ranged = true }
    arrow          = { uses = "perception", bonus = 4, ranged = true, aliases = ["bow"] }
    crossbow_bolt  = { uses = "perception", bonus = 4, ranged = true, aliases = ["crossbow"] }
    thrown_spear   = { uses = "perception", bonus = 4, ranged = true }
    small_handgun  = { uses = "perception", bonus = 3, ranged = true }
    large_handgun  = { uses = "perception", bonus = 4, ranged = true }
    rifle          = { uses = "perception", bonus = 5, ranged = true }
    shotgun        = { uses = "perception", bonus = 5, ranged = true }
    assault_rifle  = { uses = "perception", bonus = 6, ranged = true, autofire = true }
    combat_shotgun = { uses = "perception", bonus = 6, ranged = true, autofire = true }
    energy_pistol  = { uses = "intelligence", bonus = 4, ranged = true, kind = "magical" }
    energy_rifle   = { uses = "intelligence", bonus = 6, ranged = true, kind = "magical" }
  }
}

# ---------------------------------------------------------------------------
# The attack that the sheet remembers
# ---------------------------------------------------------------------------

stat "weapon" {
  doc     = "What a character attacks with when no weapon is named."
  type    = "weapon"
  default = nil
  section = "Attack"
}

stat "av" {
  doc     = "The action value of a character's attacks when none is typed. 0 is none."
  label   = "AV"
  aliases = ["action value"]
  min     = 0
  section = "Attack"
  idle    = self.av == 0
}

action "usual_attack" {
  doc     = "Roll an attack with the weapon or the AV on the attacker's sheet."
  book    = "Critical Hits, Aiming, and Misc Combat Rules"
  aliases = ["shoots", "strikes", "swings at", "fires at"]
  phrases = [
    "{attacker} attacks {target} [with {weapon}] [aim {aim}] [at {location}] [luck {luck}] [critical] [bursts {bursts}]",
    "{attacker} attacks {target} av {av} [with {weapon}] [aim {aim}] [at {location}] [luck {luck}] [critical] [bursts {bursts}]",
  ]
  label  = "attack"
  button = self.weapon != nil

  words_of = "attack"

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" {
    type    = "weapon"
    default = attacker.weapon
  }
  param "av" {
    default = attacker.av
    fixed   = true
    label   = "AV"
  }
  param "aim" {
    default = 0
    label   = "shots spent aiming"
  }
  param "location" {
    type    = "location"
    default = "body"
  }
  param "luck" {
    default = 0
    label   = "Luck to spend"
  }
  param "critical" { type = "flag" }
  param "bursts" { default = 0 }

  rule "no_weapon" {
    doc  = "Forced, it is a punch."
    when = weapon == nil
    do   = [refuse("{attacker} has no usual weapon; add with WEAPON, or type set {attacker} weapon WEAPON"), set(weapon, "punch")]
  }

  rule "no_av" {
    when = av == 0
    do   = refuse("{attacker} has no usual AV; add av N, or type set {attacker} av N")
  }

  rule "attack" { do = attack(attacker, target, weapon, av, { aim = aim, location = location, luck = luck, critical = critical, bursts = bursts }) }
}

action "usual_hit" {
  doc      = "Deal the damage of the weapon on the attacker's sheet, for an attack that was rolled at the table."
  book     = "Critical Hits, Aiming, and Misc Combat Rules"
  phrases  = ["{attacker} hits {target} [margin {margin}] [critical] [bursts {bursts}]"]
  words_of = "hit"

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "margin" { default = 0 }
  param "critical" { type = "flag" }
  param "bursts" { default = 0 }

  rule "no_weapon" {
    doc  = "Forced, it is a punch."
    when = attacker.weapon == nil
    do   = refuse("{attacker} has no usual weapon; add with WEAPON, or type set {attacker} weapon WEAPON")
  }

  rule "hit" { do = hit(attacker, target, attacker.weapon == nil ? "punch" : attacker.weapon, { margin = margin, critical = critical, bursts = bursts }) }
}
