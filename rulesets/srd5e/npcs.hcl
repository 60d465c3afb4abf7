chapter "npcs" {
  doc   = "The SRD's foes who have spells or the features of a class."
  needs = ["monsters", "spells", "features"]
}

override "template.acolyte" {
  stats = {
    level = 1, spell_mod = 2, spell_dc = 12, spell_attack = 4, battle_rank = "back"

    slots  = { first = 3 }
    spells = ["light", "sacred_flame", "thaumaturgy", "bless", "cure_wounds", "sanctuary"]
  }
}

template "archmage" {
  doc = "A master of magic."

  stats = {
    hp = roll("18d8+18"), hit_dice = 18, hit_die = 8, monster = true, ac = 12, challenge = "12", kind_of_creature = "humanoid"

    strength = 10, dexterity = 14, constitution = 12, intelligence = 20, wisdom = 15, charisma = 16

    level = 18, spell_mod = 5, spell_dc = 17, spell_attack = 9, battle_rank = "back"

    save             = { int = 9, wis = 6 }
    magic_resistance = true
    slots            = { first = 4, second = 3, third = 3, fourth = 3, fifth = 3, sixth = 1, seventh = 1, eighth = 1, ninth = 1 }
    spells = [
      "fire_bolt", "light", "mage_hand", "prestidigitation", "shocking_grasp", "detect_magic", "identify", "mage_armor",
      "magic_missile", "detect_thoughts", "mirror_image", "misty_step", "counterspell", "fly", "lightning_bolt", "banishment",
      "fire_shield", "stoneskin", "cone_of_cold", "scrying", "wall_of_force", "globe_of_invulnerability", "teleport", "mind_blank",
      "time_stop",
    ]
    attacks = [
      { name = "dagger", to_hit = 6, damage = "1d4+2", type = "piercing" },
    ]
    traits = [
      "Resistances: to damage from spells, and under stoneskin to nonmagical weapons",
      "Mage Armor: AC 15 once it is cast",
    ]
  }
}

template "assassin" {
  doc = "A poisoner for hire."

  stats = {
    hp = roll("12d8+24"), hit_dice = 12, hit_die = 8, monster = true, ac = 15, challenge = "8", kind_of_creature = "humanoid"

    strength = 11, dexterity = 16, constitution = 14, intelligence = 13, wisdom = 11, charisma = 10

    save        = { dex = 6, int = 4 }
    resistances = ["poison"]
    attacks = [
      { name = "shortsword", to_hit = 6, damage = "1d6+3", type = "piercing", multiattack = 2 },
      { name = "light crossbow", to_hit = 6, damage = "1d8+3", type = "piercing", ranged = true },
    ]
    traits = ["Assassinate: advantage against whoever has not yet acted, and a hit on the surprised is critical"]
  }

  features = {
    evasion      = {}
    sneak_attack = { dice = "4d6" }
    shortsword_hit = {
      like = "power", on_hit = "shortsword", ability = "con", dc = 15, damage = "7d6", type = "poison", for_half = true
    }
    light_crossbow_hit = {
      like = "power", on_hit = "light crossbow", ability = "con", dc = 15, damage = "7d6", type = "poison", for_half = true
    }
  }
}

template "berserker" {
  doc = "A warrior with no thought of defence."

  stats = {
    hp = roll("9d8+27"), hit_dice = 9, hit_die = 8, monster = true, ac = 13, challenge = "2", kind_of_creature = "humanoid"

    strength = 16, dexterity = 12, constitution = 17, intelligence = 9, wisdom = 11, charisma = 9

    attacks = [
      { name = "greataxe", to_hit = 5, damage = "1d12+3", type = "slashing" },
    ]
  }

  features = {
    reckless_attack = {}
  }
}

template "cult_fanatic" {
  doc = "The priest of a cult."

  stats = {
    hp = roll("6d8-5"), hit_dice = 6, hit_die = 8, monster = true, ac = 13, challenge = "2", kind_of_creature = "humanoid"

    strength = 11, dexterity = 14, constitution = 12, intelligence = 10, wisdom = 13, charisma = 14

    level = 4, spell_mod = 1, spell_dc = 11, spell_attack = 3

    slots  = { first = 4, second = 3 }
    spells = ["light", "sacred_flame", "thaumaturgy", "command", "inflict_wounds", "shield_of_faith", "hold_person", "spiritual_weapon"]
    attacks = [
      { name = "dagger", to_hit = 4, damage = "1d4+2", type = "piercing", multiattack = 2 },
    ]
  }

  features = {
    dark_devotion = { like = "steadfast", conditions = ["charmed", "frightened"] }
  }
}

template "druid_npc" {
  doc = "A warden of the wild."

  stats = {
    hp = roll("5d8+5"), hit_dice = 5, hit_die = 8, monster = true, ac = 11, challenge = "2", kind_of_creature = "humanoid"

    strength = 10, dexterity = 12, constitution = 13, intelligence = 12, wisdom = 15, charisma = 11

    level = 4, spell_mod = 2, spell_dc = 12, spell_attack = 4, battle_rank = "back"

    slots = { first = 4, second = 3 }
    spells = [
      "druidcraft", "produce_flame", "shillelagh", "entangle", "longstrider", "speak_with_animals", "thunderwave",
      "animal_messenger", "barkskin",
    ]
    attacks = [
      { name = "quarterstaff", to_hit = 2, damage = "1d6", type = "bludgeoning" },
    ]
    traits = ["Shillelagh: its staff is then +4 to hit for 1d8+2"]
  }
}

template "lich" {
  doc = "A wizard who would not stay dead."

  stats = {
    hp = roll("18d8+54"), hit_dice = 18, hit_die = 8, monster = true, ac = 17, challenge = "21", kind_of_creature = "undead"

    strength = 11, dexterity = 16, constitution = 16, intelligence = 20, wisdom = 14, charisma = 16

    level = 18, spell_mod = 5, spell_dc = 20, spell_attack = 12, battle_rank = "back"

    save                  = { con = 10, int = 12, wis = 9 }
    resistances           = ["cold", "lightning", "necrotic"]
    immunities            = ["poison"]
    nonmagical_immunities = ["bludgeoning", "piercing", "slashing"]
    condition_immunities  = ["charmed", "exhaustion", "frightened", "paralyzed", "poisoned"]
    slots                 = { first = 4, second = 3, third = 3, fourth = 3, fifth = 3, sixth = 1, seventh = 1, eighth = 1, ninth = 1 }
    spells = [
      "mage_hand", "prestidigitation", "ray_of_frost", "detect_magic", "magic_missile", "shield", "thunderwave", "acid_arrow",
      "detect_thoughts", "invisibility", "mirror_image", "animate_dead", "counterspell", "dispel_magic", "fireball", "blight",
      "dimension_door", "cloudkill", "scrying", "disintegrate", "globe_of_invulnerability", "finger_of_death", "plane_shift",
      "dominate_monster", "power_word_stun", "power_word_kill",
    ]
    attacks = [
      { name = "paralyzing touch", to_hit = 12, damage = "3d6", type = "cold", magical = true, spell = true },
    ]
    traits = [
      "Cantrip: for one legendary action",
      "Turn Resistance: advantage on saves against being turned",
    ]
  }

  features = {
    legendary_resistance = { uses = 3 }
    legendary_actions    = {}
    paralyzing_touch_hit = {
      like = "power", on_hit = "paralyzing touch", ability = "con", dc = 18, inflicts = ["paralyzed"], rounds = 10, save_ends = true
    }
    paralyzing_touch = { like = "power", strikes = "paralyzing touch", takes = "legendary", cost = 2 }
    frightening_gaze = {
      like = "power", ability = "wis", dc = 18, inflicts = ["frightened"], rounds = 10, save_ends = true, magical = true

      takes = "legendary", cost = 2

      note = "whoever saves, or shakes it off, is immune for a day"
    }
    disrupt_life = {
      like = "power", ability = "con", dc = 18, damage = "6d6", type = "necrotic", for_half = true, magical = true

      takes = "legendary", cost = 3, area = "sphere", feet = 20
    }
  }
}

template "mage" {
  doc = "A seasoned wizard."

  stats = {
    hp = roll("9d8"), hit_dice = 9, hit_die = 8, monster = true, ac = 12, challenge = "6", kind_of_creature = "humanoid"

    strength = 9, dexterity = 14, constitution = 11, intelligence = 17, wisdom = 12, charisma = 11

    level = 9, spell_mod = 3, spell_dc = 14, spell_attack = 6, battle_rank = "back"

    save  = { int = 6, wis = 4 }
    slots = { first = 4, second = 3, third = 3, fourth = 3, fifth = 1 }
    spells = [
      "fire_bolt", "light", "mage_hand", "prestidigitation", "detect_magic", "mage_armor", "magic_missile", "shield", "misty_step",
      "suggestion", "counterspell", "fireball", "fly", "greater_invisibility", "ice_storm", "cone_of_cold",
    ]
    attacks = [
      { name = "dagger", to_hit = 5, damage = "1d4+2", type = "piercing" },
    ]
    traits = ["Mage Armor: AC 15 once it is cast"]
  }
}

template "minotaur" {
  doc = "A bull-headed brute."

  stats = {
    hp = roll("9d10+27"), hit_dice = 9, hit_die = 10, monster = true, ac = 14, speed = 40, challenge = "3", kind_of_creature = "monstrosity"

    strength = 18, dexterity = 11, constitution = 16, intelligence = 6, wisdom = 16, charisma = 9

    attacks = [
      { name = "greataxe", to_hit = 6, damage = "2d12+4", type = "slashing" },
      { name = "gore", to_hit = 6, damage = "2d8+4", type = "piercing" },
    ]
    traits = ["Charge: the GM's to use after a run of 10 feet; type the gore with plus 2d8"]
  }

  features = {
    reckless_attack = {}
    charge          = { like = "power", ability = "str", dc = 14, inflicts = ["prone"], takes = "free", by_hand = true }
  }
}

template "priest" {
  doc = "The head of a temple."

  stats = {
    hp = roll("5d8+5"), hit_dice = 5, hit_die = 8, monster = true, ac = 13, speed = 25, challenge = "2", kind_of_creature = "humanoid"

    strength = 10, dexterity = 10, constitution = 12, intelligence = 13, wisdom = 16, charisma = 13

    level = 5, spell_mod = 3, spell_dc = 13, spell_attack = 5, battle_rank = "back"

    slots = { first = 4, second = 3, third = 2 }
    spells = [
      "light", "sacred_flame", "thaumaturgy", "cure_wounds", "guiding_bolt", "sanctuary", "lesser_restoration", "spiritual_weapon",
      "dispel_magic", "spirit_guardians",
    ]
    attacks = [
      { name = "mace", to_hit = 2, damage = "1d6", type = "bludgeoning" },
    ]
    traits = ["Divine Eminence: a bonus action and a slot add 3d6 radiant to its hits for a turn"]
  }
}

template "spy" {
  doc = "A gatherer of secrets."

  stats = {
    hp = roll("6d8"), hit_dice = 6, hit_die = 8, monster = true, ac = 12, challenge = "1", kind_of_creature = "humanoid"

    strength = 10, dexterity = 15, constitution = 10, intelligence = 12, wisdom = 14, charisma = 16

    attacks = [
      { name = "shortsword", to_hit = 4, damage = "1d6+2", type = "piercing", multiattack = 2 },
      { name = "hand crossbow", to_hit = 4, damage = "1d6+2", type = "piercing", ranged = true },
    ]
  }

  features = {
    sneak_attack = { dice = "2d6" }
  }
}
