chapter "classes" {
  doc    = "The twelve classes. A class and a level are enough to play: they give whatever is not typed, and it follows the level."
  book   = "Classes"
  ruling = "Each is a human with the standard array, the class's first choice of gear, and the SRD's one subclass. Increases go to its main ability."
  needs  = ["features", "casting"]
}

table "class" {
  doc  = "Each class's figures at level 1. Its armor is an Armor Class, with any shield, and the most that Dexterity adds to it."
  book = "Classes"

  column "main" { type = "ability" }
  column "saves" { type = "list of ability" }
  column "skills" { type = "list of skill" }
  column "melee" { type = "class_weapon" }
  column "missile" { type = "class_weapon" }
  column "most_dex" { default = 10 }

  column "unarmored" {
    doc     = "A second ability that adds to Armor Class."
    type    = "ability"
    default = null
  }

  column "casts_with" {
    type    = "ability"
    default = null
  }

  column "caster" {
    values  = ["no", "half", "full", "pact"]
    default = "no"
  }

  rows = {
    barbarian = {
      hit_die = 12, main = "str", str = 16, dex = 14, con = 15, int = 9, wis = 13, cha = 11
      saves   = ["str", "con"], skills = ["athletics", "survival"]
      armor   = 10, unarmored = "con", melee = "greataxe", missile = "javelin"
    }
    bard = {
      hit_die = 8, main = "cha", str = 9, dex = 15, con = 14, int = 11, wis = 13, cha = 16
      saves   = ["dex", "cha"], skills = ["deception", "performance", "persuasion"]
      armor   = 11, melee = "rapier", missile = "thrown_dagger", caster = "full", casts_with = "cha"
    }
    cleric = {
      hit_die = 8, main = "wis", str = 14, dex = 13, con = 15, int = 9, wis = 16, cha = 11
      saves   = ["wis", "cha"], skills = ["insight", "medicine"]
      armor   = 16, most_dex = 2, melee = "mace", missile = "light_crossbow", caster = "full", casts_with = "wis"
    }
    druid = {
      hit_die = 8, main = "wis", str = 9, dex = 14, con = 15, int = 13, wis = 16, cha = 11
      saves   = ["int", "wis"], skills = ["nature", "perception"]
      armor   = 13, melee = "scimitar", missile = "sling", caster = "full", casts_with = "wis"
    }
    fighter = {
      hit_die = 10, main = "str", str = 16, dex = 14, con = 15, int = 9, wis = 13, cha = 11
      saves   = ["str", "con"], skills = ["athletics", "perception"]
      armor   = 18, most_dex = 0, melee = "longsword", missile = "light_crossbow"
    }
    monk = {
      hit_die = 8, main = "dex", str = 13, dex = 16, con = 14, int = 11, wis = 15, cha = 9
      saves   = ["str", "dex"], skills = ["acrobatics", "stealth"]
      armor   = 10, unarmored = "wis", melee = "shortsword", missile = "dart"
    }
    paladin = {
      hit_die = 10, main = "str", str = 16, dex = 11, con = 14, int = 9, wis = 13, cha = 15
      saves   = ["wis", "cha"], skills = ["athletics", "persuasion"]
      armor   = 18, most_dex = 0, melee = "longsword", missile = "javelin", caster = "half", casts_with = "cha"
    }
    ranger = {
      hit_die = 10, main = "dex", str = 13, dex = 16, con = 14, int = 11, wis = 15, cha = 9
      saves   = ["str", "dex"], skills = ["perception", "stealth", "survival"]
      armor   = 14, most_dex = 2, melee = "shortsword", missile = "longbow", caster = "half", casts_with = "wis"
    }
    rogue = {
      hit_die = 8, main = "dex", str = 9, dex = 16, con = 15, int = 14, wis = 13, cha = 11
      saves   = ["dex", "int"], skills = ["acrobatics", "perception", "sleight_of_hand", "stealth"]
      armor   = 11, melee = "rapier", missile = "shortbow"
    }
    sorcerer = {
      hit_die = 6, main = "cha", str = 9, dex = 14, con = 15, int = 11, wis = 13, cha = 16
      saves   = ["con", "cha"], skills = ["arcana", "persuasion"]
      armor   = 13, melee = "dagger", missile = "light_crossbow", caster = "full", casts_with = "cha"
    }
    warlock = {
      hit_die = 8, main = "cha", str = 9, dex = 14, con = 15, int = 11, wis = 13, cha = 16
      saves   = ["wis", "cha"], skills = ["arcana", "deception"]
      armor   = 11, melee = "dagger", missile = "light_crossbow", caster = "pact", casts_with = "cha"
    }
    wizard = {
      hit_die = 6, main = "int", str = 9, dex = 14, con = 15, int = 16, wis = 13, cha = 11
      saves   = ["int", "wis"], skills = ["arcana", "investigation"]
      armor   = 10, melee = "dagger", missile = "sling", caster = "full", casts_with = "int"
    }
  }
}

stat "class" {
  doc     = "The class, which gives every figure that is not typed."
  book    = "Classes"
  type    = "class"
  default = null
}

template "barbarian" {
  doc   = "A barbarian of level 1, or of the level that is typed."
  stats = { class = "barbarian" }
}

template "bard" {
  doc   = "A bard of level 1, or of the level that is typed."
  stats = { class = "bard" }
}

template "cleric" {
  doc   = "A cleric of level 1, or of the level that is typed."
  stats = { class = "cleric" }
}

template "druid" {
  doc   = "A druid of level 1, or of the level that is typed."
  stats = { class = "druid" }
}

template "fighter" {
  doc   = "A fighter of level 1, or of the level that is typed."
  stats = { class = "fighter" }
}

template "monk" {
  doc   = "A monk of level 1, or of the level that is typed."
  stats = { class = "monk" }
}

template "paladin" {
  doc   = "A paladin of level 1, or of the level that is typed."
  stats = { class = "paladin" }
}

template "ranger" {
  doc   = "A ranger of level 1, or of the level that is typed."
  stats = { class = "ranger" }
}

template "rogue" {
  doc   = "A rogue of level 1, or of the level that is typed."
  stats = { class = "rogue" }
}

template "sorcerer" {
  doc   = "A sorcerer of level 1, or of the level that is typed."
  stats = { class = "sorcerer" }
}

template "warlock" {
  doc   = "A warlock of level 1, or of the level that is typed."
  stats = { class = "warlock" }
}

template "wizard" {
  doc   = "A wizard of level 1, or of the level that is typed."
  stats = { class = "wizard" }
}

# ---------------------------------------------------------------------------
# Abilities, hit points and armor
# ---------------------------------------------------------------------------

formula "class_score" {
  doc  = "A score after the increases of levels 4, 8, 12, 16 and 19, and a fighter's or a rogue's others: the main ability to 20, then Constitution."
  book = "Ability Score Improvement"

  value = <<-EOT
    let increases = 2 * count(who.class == 'fighter' ? [4, 6, 8, 12, 14, 16, 19] : who.class == 'rogue' ? [4, 8, 10, 12, 16, 19] : [4, 8, 12, 16, 19], # <= who.level);
    min(20, start + (ability == who.class.main ? increases : ability == 'con' ? max(0, increases - 4) : 0))
  EOT

  param "who" { type = "character" }
  param "ability" { type = "ability" }
  param "start" { type = "number" }
}

override "stat.strength" {
  default = self.class == null ? 10 : class_score(self, "str", self.class.str)
  follows = true
}

override "stat.dexterity" {
  default = self.class == null ? 10 : class_score(self, "dex", self.class.dex)
  follows = true
}

override "stat.constitution" {
  default = self.class == null ? 10 : class_score(self, "con", self.class.con)
  follows = true
}

override "stat.intelligence" {
  default = self.class == null ? 10 : class_score(self, "int", self.class.int)
  follows = true
}

override "stat.wisdom" {
  default = self.class == null ? 10 : class_score(self, "wis", self.class.wis)
  follows = true
}

override "stat.charisma" {
  default = self.class == null ? 10 : class_score(self, "cha", self.class.cha)
  follows = true
}

override "pool.hp" {
  # The whole die at level 1, and its average rounded up after that. A sorcerer's Draconic Resilience adds 1 a level.
  default = self.class == null ? 10 : max(1,
    self.class.hit_die + max(0, self.level - 1) * (floor(self.class.hit_die / 2) + 1) +
    self.level * (self.con_mod + (self.class == "sorcerer" ? 1 : 0))
  )

  follows = true
}

override "pool.hit_dice" {
  default = self.class == null ? 1 : self.level
  follows = true
}

override "stat.hit_die" {
  default = self.class == null ? 8 : self.class.hit_die
  follows = true
}

override "stat.ac" {
  # A paladin has the Defense style from level 2, and a fighter takes it as a second style at 10.
  default = self.class == null ? 10 : (
    self.class.armor + (self.class.most_dex == 0 ? 0 : min(self.dex_mod, self.class.most_dex)) +
    (self.class.unarmored == null ? 0 : self[self.class.unarmored.modifier]) +
    (self.class == "paladin" && self.level >= 2 || self.class == "fighter" && self.level >= 10 ? 1 : 0)
  )

  follows = true
}

override "stat.speed" {
  # A barbarian's Fast Movement, and a monk's Unarmored Movement.
  default = 30 + (self.class == "barbarian" && self.level >= 5 ? 10 : self.class == "monk" && self.level >= 2 ? 10 + 5 * floor((min(20, self.level) - 2) / 4) : 0)
  follows = true
}

formula "as_dice" {
  doc   = "A number, where dice are wanted."
  type  = "dice"
  value = "{number}"

  param "number" { type = "number" }
}

override "stat.save" {
  # From level 6, a paladin's Aura of Protection is in every one.
  default = (
    self.class == "paladin" && self.level >= 6 ? as_dice(self[ability.modifier] + (has(self.class.saves, ability) ? self.proficiency : 0) + max(1, self.cha_mod)) :
    self.class != null && has(self.class.saves, ability) ? as_dice(self[ability.modifier] + self.proficiency) : null
  )

  follows = true
}

override "stat.skill" {
  # A rogue has Expertise in two skills, and from level 6 in all four; a bard in two from level 3, and in all from 10.
  default = self.class == null || !has(self.class.skills, skill) ? null : as_dice(self[skill.ability.modifier] + self.proficiency * (
    self.class == "rogue" && (self.level >= 6 || has(["stealth", "perception"], skill)) ||
    self.class == "bard" && (self.level >= 10 || self.level >= 3 && skill != "performance") ? 2 : 1
  ))

  follows = true
}

# ---------------------------------------------------------------------------
# Weapons
# ---------------------------------------------------------------------------

table "class_weapon" {
  doc  = "The weapons that the classes start with, and the others that a sheet should know to be ranged. A finesse weapon takes Dexterity, which all who have one here are better at."
  book = "Weapons"

  column "dice" { type = "dice" }
  column "type" { type = "damage_type" }
  column "ability" { type = "ability" }
  column "ranged" { default = false }

  rows = {
    dagger         = { dice = "1d4", type = "piercing", ability = "dex" }
    greataxe       = { dice = "1d12", type = "slashing", ability = "str" }
    longsword      = { dice = "1d8", type = "slashing", ability = "str" }
    mace           = { dice = "1d6", type = "bludgeoning", ability = "str" }
    rapier         = { dice = "1d8", type = "piercing", ability = "dex" }
    scimitar       = { dice = "1d6", type = "slashing", ability = "dex" }
    shortsword     = { dice = "1d6", type = "piercing", ability = "dex" }
    blowgun        = { dice = "1", type = "piercing", ability = "dex", ranged = true }
    dart           = { dice = "1d4", type = "piercing", ability = "dex", ranged = true }
    hand_crossbow  = { dice = "1d6", type = "piercing", ability = "dex", ranged = true }
    heavy_crossbow = { dice = "1d10", type = "piercing", ability = "dex", ranged = true }
    javelin        = { dice = "1d6", type = "piercing", ability = "str", ranged = true }
    light_crossbow = { dice = "1d8", type = "piercing", ability = "dex", ranged = true }
    longbow        = { dice = "1d8", type = "piercing", ability = "dex", ranged = true }
    shortbow       = { dice = "1d6", type = "piercing", ability = "dex", ranged = true }
    sling          = { dice = "1d4", type = "bludgeoning", ability = "dex", ranged = true }
    thrown_dagger  = { dice = "1d4", type = "piercing", ability = "dex", ranged = true }
  }
}

formula "class_attack" {
  doc  = "An attack with one of those. A fighter has the Dueling style, and a ranger Archery from level 2."
  book = "Fighting Style"
  type = "attack"

  value = {
    name   = "{weapon}"
    to_hit = who.proficiency + who[weapon.ability.modifier] + (who.class == "ranger" && who.level >= 2 && weapon.ranged ? 2 : 0)
    damage = "{who.class == 'monk' && !weapon.ranged && who.level >= 11 ? martial_die(who) : weapon.dice}{bonus < 0 ? '' : '+'}{bonus}"
    type   = weapon.type
    ranged = weapon.ranged
  }

  param "who" { type = "character" }
  param "weapon" { type = "class_weapon" }
  param "bonus" { default = who[weapon.ability.modifier] + (who.class == "fighter" && !weapon.ranged ? 2 : 0) }
}

override "stat.attacks" {
  default = (
    self.class == null ? [] :
    self.class == "ranger" ? [class_attack(self, self.class.missile), class_attack(self, self.class.melee)] :
    [class_attack(self, self.class.melee), class_attack(self, self.class.missile)]
  )

  follows = true
}

# ---------------------------------------------------------------------------
# Spells
# ---------------------------------------------------------------------------

table "caster_level" {
  doc  = "The slots of each spell level. A paladin or a ranger counts half their level, rounded up, from level 2."
  book = "Spell Slots"

  rows = {
    none     = { from = 0, slots = [0, 0, 0, 0, 0, 0, 0, 0, 0] }
    level_1  = { from = 1, slots = [2, 0, 0, 0, 0, 0, 0, 0, 0] }
    level_2  = { from = 2, slots = [3, 0, 0, 0, 0, 0, 0, 0, 0] }
    level_3  = { from = 3, slots = [4, 2, 0, 0, 0, 0, 0, 0, 0] }
    level_4  = { from = 4, slots = [4, 3, 0, 0, 0, 0, 0, 0, 0] }
    level_5  = { from = 5, slots = [4, 3, 2, 0, 0, 0, 0, 0, 0] }
    level_6  = { from = 6, slots = [4, 3, 3, 0, 0, 0, 0, 0, 0] }
    level_7  = { from = 7, slots = [4, 3, 3, 1, 0, 0, 0, 0, 0] }
    level_8  = { from = 8, slots = [4, 3, 3, 2, 0, 0, 0, 0, 0] }
    level_9  = { from = 9, slots = [4, 3, 3, 3, 1, 0, 0, 0, 0] }
    level_10 = { from = 10, slots = [4, 3, 3, 3, 2, 0, 0, 0, 0] }
    level_11 = { from = 11, slots = [4, 3, 3, 3, 2, 1, 0, 0, 0] }
    level_12 = { from = 12, slots = [4, 3, 3, 3, 2, 1, 0, 0, 0] }
    level_13 = { from = 13, slots = [4, 3, 3, 3, 2, 1, 1, 0, 0] }
    level_14 = { from = 14, slots = [4, 3, 3, 3, 2, 1, 1, 0, 0] }
    level_15 = { from = 15, slots = [4, 3, 3, 3, 2, 1, 1, 1, 0] }
    level_16 = { from = 16, slots = [4, 3, 3, 3, 2, 1, 1, 1, 0] }
    level_17 = { from = 17, slots = [4, 3, 3, 3, 2, 1, 1, 1, 1] }
    level_18 = { from = 18, slots = [4, 3, 3, 3, 3, 1, 1, 1, 1] }
    level_19 = { from = 19, slots = [4, 3, 3, 3, 3, 2, 1, 1, 1] }
    level_20 = { from = 20, slots = [4, 3, 3, 3, 3, 2, 2, 1, 1] }
  }
}

formula "pact_slots" {
  doc  = "A warlock's slots are all of one level, up to the fifth. Each Mystic Arcanum counts as one slot above that."
  book = "Pact Magic"

  value = (
    number > 5 ? (level >= 2 * number - 1 ? 1 : 0) :
    number != min(5, ceil(level / 2)) ? 0 :
    level >= 17 ? 4 : level >= 11 ? 3 : level >= 2 ? 2 : 1
  )

  param "level" { type = "number" }
  param "number" { type = "number" }
}

override "pool.slots" {
  default = (
    self.class == null || self.class.caster == "no" ? 0 :
    self.class.caster == "pact" ? pact_slots(self.level, slot_level.number) :
    caster_level[self.class.caster == "full" ? self.level : self.level < 2 ? 0 : ceil(min(20, self.level) / 2)].slots[slot_level.number - 1]
  )
}

override "stat.spell_mod" {
  default = self.class == null || self.class.casts_with == null ? 0 : self[self.class.casts_with.modifier]
}

# ---------------------------------------------------------------------------
# Features
# ---------------------------------------------------------------------------

table "class_feature" {
  doc  = "The level at which each class gains each feature."
  book = "Class Features"

  column "class" { type = "class" }
  column "features" { type = "list of feature" }

  rows = {
    barbarian_1  = { class = "barbarian", level = 1, features = ["rage"] }
    barbarian_2  = { class = "barbarian", level = 2, features = ["reckless_attack", "danger_sense"] }
    barbarian_3  = { class = "barbarian", level = 3, features = ["frenzy"] }
    barbarian_5  = { class = "barbarian", level = 5, features = ["extra_attack"] }
    barbarian_6  = { class = "barbarian", level = 6, features = ["mindless_rage"] }
    barbarian_7  = { class = "barbarian", level = 7, features = ["feral_instinct"] }
    barbarian_9  = { class = "barbarian", level = 9, features = ["brutal_critical"] }
    barbarian_10 = { class = "barbarian", level = 10, features = ["intimidating_presence"] }
    bard_1       = { class = "bard", level = 1, features = ["bardic_inspiration"] }
    bard_2       = { class = "bard", level = 2, features = ["jack_of_all_trades", "song_of_rest"] }
    bard_3       = { class = "bard", level = 3, features = ["cutting_words"] }
    bard_6       = { class = "bard", level = 6, features = ["countercharm"] }
    cleric_2     = { class = "cleric", level = 2, features = ["channel_divinity", "turn_undead", "preserve_life"] }
    cleric_5     = { class = "cleric", level = 5, features = ["destroy_undead"] }
    cleric_8     = { class = "cleric", level = 8, features = ["divine_strike"] }
    druid_2      = { class = "druid", level = 2, features = ["wild_shape", "arcane_recovery"] }
    druid_10     = { class = "druid", level = 10, features = ["natures_ward"] }
    fighter_1    = { class = "fighter", level = 1, features = ["second_wind"] }
    fighter_2    = { class = "fighter", level = 2, features = ["action_surge"] }
    fighter_3    = { class = "fighter", level = 3, features = ["improved_critical"] }
    fighter_5    = { class = "fighter", level = 5, features = ["extra_attack"] }
    fighter_7    = { class = "fighter", level = 7, features = ["remarkable_athlete"] }
    fighter_9    = { class = "fighter", level = 9, features = ["indomitable"] }
    monk_1       = { class = "monk", level = 1, features = ["martial_arts"] }
    monk_2       = { class = "monk", level = 2, features = ["ki", "flurry_of_blows", "patient_defense", "step_of_the_wind"] }
    monk_3       = { class = "monk", level = 3, features = ["deflect_missiles", "open_hand_technique"] }
    monk_5       = { class = "monk", level = 5, features = ["extra_attack", "stunning_strike"] }
    monk_6       = { class = "monk", level = 6, features = ["wholeness_of_body"] }
    monk_7       = { class = "monk", level = 7, features = ["evasion", "stillness_of_mind"] }
    monk_10      = { class = "monk", level = 10, features = ["purity_of_body"] }
    paladin_1    = { class = "paladin", level = 1, features = ["lay_on_hands"] }
    paladin_2    = { class = "paladin", level = 2, features = ["divine_smite"] }
    paladin_3    = { class = "paladin", level = 3, features = ["channel_divinity", "sacred_weapon", "turn_the_unholy"] }
    paladin_5    = { class = "paladin", level = 5, features = ["extra_attack"] }
    paladin_6    = { class = "paladin", level = 6, features = ["aura_of_protection"] }
    ranger_3     = { class = "ranger", level = 3, features = ["colossus_slayer"] }
    ranger_5     = { class = "ranger", level = 5, features = ["extra_attack"] }
    ranger_7     = { class = "ranger", level = 7, features = ["multiattack_defense"] }
    rogue_1      = { class = "rogue", level = 1, features = ["sneak_attack"] }
    rogue_2      = { class = "rogue", level = 2, features = ["cunning_action"] }
    rogue_5      = { class = "rogue", level = 5, features = ["uncanny_dodge"] }
    rogue_7      = { class = "rogue", level = 7, features = ["evasion"] }
    sorcerer_2   = { class = "sorcerer", level = 2, features = ["font_of_magic"] }
    warlock_1    = { class = "warlock", level = 1, features = ["pact_magic", "dark_ones_blessing"] }
    warlock_6    = { class = "warlock", level = 6, features = ["dark_ones_own_luck"] }
    warlock_10   = { class = "warlock", level = 10, features = ["fiendish_resilience"] }
    wizard_1     = { class = "wizard", level = 1, features = ["arcane_recovery"] }
  }
}

stat "features_of" {
  doc     = "The rows of class_feature that it has been granted. A feature that the GM revokes is thus not granted again."
  type    = "list of class_feature"
  default = []
  hidden  = true
}

stat "features_due" {
  doc     = "The rows that its class and level call for."
  type    = "list of class_feature"
  default = "filter(class_feature, .class == self.class && .level <= self.level)"
  follows = true
  hidden  = true
}

threshold "class_features" {
  doc  = "A new class or level brings its features, and takes back those that it does not have."
  book = "Class Features"
  when = self.features_due != self.features_of

  rule "take_back" {
    each = { row = self.features_of }
    when = !has(self.features_due, row)
    do   = change_features(self, row.features, false)
  }

  rule "hand_out" {
    each = { row = self.features_due }
    when = !has(self.features_of, row)
    do   = change_features(self, row.features, true)
  }

  rule "note" { do = set(self.features_of, self.features_due) }
}

action "change_features" {
  doc = "Grant some features, or revoke them."

  param "who" { type = "character" }
  param "features" { type = "list of feature" }
  param "granted" { type = "flag" }

  rule "each_one" {
    each = { feature = features }
    when = who.features[feature] != granted
    do   = granted ? grant(who, feature) : revoke(who, feature)
  }
}
