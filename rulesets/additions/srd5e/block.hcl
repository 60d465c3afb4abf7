# The lines of a stat block, under the headings that spreadsheets give them. Abilities have a file of their own.

stat "ac" {
  doc     = "What an attack roll must reach to hit."
  book    = "Armor Class"
  aliases = ["armor class", "armour class"]
  default = 10
}

override "pool.hp" { aliases = ["current hp", "current hit points"] }
override "pool.hit_dice" { sides = "hit_die" }
override "stat.temp_hp" { aliases = ["temporary hit points", "temp hit points"] }
override "stat.resistances" { aliases = ["damage resistances", "damage resistance", "resistance"] }
override "stat.immunities" { aliases = ["damage immunities", "damage immunity", "immunity"] }
override "stat.vulnerabilities" { aliases = ["damage vulnerabilities", "damage vulnerability", "vulnerability"] }

override "stat.nonmagical_resistances" {
  aliases = ["resistances from nonmagical attacks", "resistances from nonmagical weapons"]
}

stat "nonmagical_immunities" {
  doc     = "Types that do no damage unless the hit is magical."
  book    = "Damage Resistance and Vulnerability"
  aliases = ["immunities from nonmagical attacks", "immunities from nonmagical weapons"]
  type    = "list of damage_type"
}

stat "nonsilvered_resistances" {
  doc     = "Types that do half damage unless the hit is magical or silvered."
  book    = "Damage Resistance and Vulnerability"
  aliases = ["resistances from nonmagical attacks that aren't silvered", "resistances from nonmagical weapons that aren't silvered"]
  type    = "list of damage_type"
}

stat "nonsilvered_immunities" {
  doc     = "Types that do no damage unless the hit is magical or silvered."
  book    = "Damage Resistance and Vulnerability"
  aliases = ["immunities from nonmagical attacks that aren't silvered", "immunities from nonmagical weapons that aren't silvered"]
  type    = "list of damage_type"
}

stat "nonadamantine_resistances" {
  doc     = "Types that do half damage unless the hit is magical or adamantine."
  book    = "Damage Resistance and Vulnerability"
  aliases = ["resistances from nonmagical attacks that aren't adamantine", "resistances from nonmagical weapons that aren't adamantine"]
  type    = "list of damage_type"
}

stat "nonadamantine_immunities" {
  doc     = "Types that do no damage unless the hit is magical or adamantine."
  book    = "Damage Resistance and Vulnerability"
  aliases = ["immunities from nonmagical attacks that aren't adamantine", "immunities from nonmagical weapons that aren't adamantine"]
  type    = "list of damage_type"
}

stat "condition_immunities" {
  doc     = "Conditions that it cannot be given."
  book    = "Vulnerabilities, Resistances, and Immunities"
  aliases = ["condition immunity"]
  type    = "list of condition"
}

stat "magic_resistance" {
  doc     = "Has advantage on saving throws against what is magical."
  default = false
}

stat "regeneration" {
  doc = "Hit points regained at the start of each of its turns."
  min = 0
}

stat "regeneration_stopped_by" {
  doc  = "Types of damage after which it does not regenerate on its next turn."
  type = "list of damage_type"
}

stat "regenerates_from_zero" {
  doc     = "Like a troll, it dies only by starting a turn at 0 hit points and not regenerating."
  default = false
}

stat "challenge" {
  doc     = "The challenge rating, such as 1/4."
  book    = "Challenge"
  label   = "CR"
  aliases = ["cr", "challenge rating"]
  type    = "text"
  manual  = true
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

stat "attacks" {
  doc  = "Its attacks. The first is used when none is named."
  book = "Melee and Ranged Attacks"
  type = "list of attack"
}

stat "traits" {
  doc    = "What a creature can do that has no rule here, for the GM to read."
  book   = "Special Traits"
  type   = "list of text"
  manual = true
}
