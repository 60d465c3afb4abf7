chapter "monsters" {
  doc   = "Common monsters, from the figures of the SRD's stat blocks. Hit points are rolled."
  needs = ["powers", "levels"]
}

template "acolyte" {
  doc = "A junior priest."

  stats = {
    hp = roll("2d8"), hit_dice = 2, hit_die = 8, monster = true, ac = 10, challenge = "1/4", kind_of_creature = "humanoid"

    strength = 10, dexterity = 10, constitution = 10, intelligence = 10, wisdom = 14, charisma = 11

    attacks = [
      { name = "club", to_hit = 2, damage = "1d4", type = "bludgeoning" },
    ]
  }
}

template "adult_black_dragon" {
  doc = "The tyrant of a swamp."

  stats = {
    hp = roll("17d12+85"), hit_dice = 17, hit_die = 12, monster = true, ac = 19, speed = 40, challenge = "14", kind_of_creature = "dragon"

    strength = 23, dexterity = 14, constitution = 21, intelligence = 14, wisdom = 13, charisma = 17

    save       = { dex = 7, con = 10, wis = 6, cha = 8 }
    immunities = ["acid"]
    attacks = [
      { name = "bite", to_hit = 11, damage = "2d10+6", type = "piercing", extra = "1d8", extra_type = "acid", multiattack = 1 },
      { name = "claw", to_hit = 11, damage = "2d6+6", type = "slashing", multiattack = 2 },
      { name = "tail", to_hit = 11, damage = "2d8+6", type = "bludgeoning" },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    legendary_resistance = { uses = 3 }
    legendary_actions    = {}
    frightful_presence = {
      like = "power", ability = "wis", dc = 16, inflicts = ["frightened"], rounds = 10, save_ends = true

      takes = "free", area = "sphere", feet = 120

      note = "whoever saves, or shakes it off, is immune for a day"
    }
    acid_breath = {
      like = "power", ability = "dex", dc = 18, damage = "12d8", type = "acid", for_half = true

      uses = 1, recharge = 5, area = "line", feet = 60
    }
    tail_attack = { like = "power", strikes = "tail", takes = "legendary" }
    wing_attack = {
      like = "power", ability = "dex", dc = 19, damage = "2d6+6", type = "bludgeoning", inflicts = ["prone"]

      takes = "legendary", cost = 2, area = "sphere", feet = 10

      note = "it may then fly half its speed"
    }
  }
}

template "adult_green_dragon" {
  doc = "The schemer of a deep forest."

  stats = {
    hp = roll("18d12+90"), hit_dice = 18, hit_die = 12, monster = true, ac = 19, speed = 40, challenge = "15", kind_of_creature = "dragon"

    strength = 23, dexterity = 12, constitution = 21, intelligence = 18, wisdom = 15, charisma = 17

    save                 = { dex = 6, con = 10, wis = 7, cha = 8 }
    immunities           = ["poison"]
    condition_immunities = ["poisoned"]
    attacks = [
      { name = "bite", to_hit = 11, damage = "2d10+6", type = "piercing", extra = "2d6", extra_type = "poison", multiattack = 1 },
      { name = "claw", to_hit = 11, damage = "2d6+6", type = "slashing", multiattack = 2 },
      { name = "tail", to_hit = 11, damage = "2d8+6", type = "bludgeoning" },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    legendary_resistance = { uses = 3 }
    legendary_actions    = {}
    frightful_presence = {
      like = "power", ability = "wis", dc = 16, inflicts = ["frightened"], rounds = 10, save_ends = true

      takes = "free", area = "sphere", feet = 120

      note = "whoever saves, or shakes it off, is immune for a day"
    }
    poison_breath = {
      like = "power", ability = "con", dc = 18, damage = "16d6", type = "poison", for_half = true

      uses = 1, recharge = 5, area = "cone", feet = 60
    }
    tail_attack = { like = "power", strikes = "tail", takes = "legendary" }
    wing_attack = {
      like = "power", ability = "dex", dc = 19, damage = "2d6+6", type = "bludgeoning", inflicts = ["prone"]

      takes = "legendary", cost = 2, area = "sphere", feet = 10

      note = "it may then fly half its speed"
    }
  }
}

template "adult_red_dragon" {
  doc = "The lord of a mountain."

  stats = {
    hp = roll("19d12+133"), hit_dice = 19, hit_die = 12, monster = true, ac = 19, speed = 40, challenge = "17", kind_of_creature = "dragon"

    strength = 27, dexterity = 10, constitution = 25, intelligence = 16, wisdom = 13, charisma = 21

    save       = { dex = 6, con = 13, wis = 7, cha = 11 }
    immunities = ["fire"]
    attacks = [
      { name = "bite", to_hit = 14, damage = "2d10+8", type = "piercing", extra = "2d6", extra_type = "fire", multiattack = 1 },
      { name = "claw", to_hit = 14, damage = "2d6+8", type = "slashing", multiattack = 2 },
      { name = "tail", to_hit = 14, damage = "2d8+8", type = "bludgeoning" },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    legendary_resistance = { uses = 3 }
    legendary_actions    = {}
    frightful_presence = {
      like = "power", ability = "wis", dc = 19, inflicts = ["frightened"], rounds = 10, save_ends = true

      takes = "free", area = "sphere", feet = 120

      note = "whoever saves, or shakes it off, is immune for a day"
    }
    fire_breath = {
      like = "power", ability = "dex", dc = 21, damage = "18d6", type = "fire", for_half = true

      uses = 1, recharge = 5, area = "cone", feet = 60
    }
    tail_attack = { like = "power", strikes = "tail", takes = "legendary" }
    wing_attack = {
      like = "power", ability = "dex", dc = 22, damage = "2d6+8", type = "bludgeoning", inflicts = ["prone"]

      takes = "legendary", cost = 2, area = "sphere", feet = 10

      note = "it may then fly half its speed"
    }
  }
}

template "ancient_red_dragon" {
  doc = "A calamity with wings."

  stats = {
    hp = roll("28d20+252"), hit_dice = 28, hit_die = 20, monster = true, ac = 22, speed = 40, challenge = "24", kind_of_creature = "dragon"

    strength = 30, dexterity = 10, constitution = 29, intelligence = 18, wisdom = 15, charisma = 23

    save       = { dex = 7, con = 16, wis = 9, cha = 13 }
    immunities = ["fire"]
    attacks = [
      { name = "bite", to_hit = 17, damage = "2d10+10", type = "piercing", extra = "4d6", extra_type = "fire", multiattack = 1 },
      { name = "claw", to_hit = 17, damage = "2d6+10", type = "slashing", multiattack = 2 },
      { name = "tail", to_hit = 17, damage = "2d8+10", type = "bludgeoning" },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    legendary_resistance = { uses = 3 }
    legendary_actions    = {}
    frightful_presence = {
      like = "power", ability = "wis", dc = 21, inflicts = ["frightened"], rounds = 10, save_ends = true

      takes = "free", area = "sphere", feet = 120

      note = "whoever saves, or shakes it off, is immune for a day"
    }
    fire_breath = {
      like = "power", ability = "dex", dc = 24, damage = "26d6", type = "fire", for_half = true

      uses = 1, recharge = 5, area = "cone", feet = 90
    }
    tail_attack = { like = "power", strikes = "tail", takes = "legendary" }
    wing_attack = {
      like = "power", ability = "dex", dc = 25, damage = "2d6+10", type = "bludgeoning", inflicts = ["prone"]

      takes = "legendary", cost = 2, area = "sphere", feet = 15

      note = "it may then fly half its speed"
    }
  }
}

template "bandit" {
  doc = "A robber of the roads."

  stats = {
    hp = roll("2d8+2"), hit_dice = 2, hit_die = 8, monster = true, ac = 12, challenge = "1/8", kind_of_creature = "humanoid"

    strength = 11, dexterity = 12, constitution = 12, intelligence = 10, wisdom = 10, charisma = 10

    attacks = [
      { name = "scimitar", to_hit = 3, damage = "1d6+1", type = "slashing" },
      { name = "light crossbow", to_hit = 3, damage = "1d8+1", type = "piercing", ranged = true },
    ]
  }
}

template "bandit_captain" {
  doc = "The head of a gang."

  stats = {
    hp = roll("10d8+20"), hit_dice = 10, hit_die = 8, monster = true, ac = 15, challenge = "2", kind_of_creature = "humanoid"

    strength = 15, dexterity = 16, constitution = 14, intelligence = 14, wisdom = 11, charisma = 14

    save = { str = 4, dex = 5, wis = 2 }
    attacks = [
      { name = "scimitar", to_hit = 5, damage = "1d6+3", type = "slashing", multiattack = 2 },
      { name = "dagger", to_hit = 5, damage = "1d4+3", type = "piercing", multiattack = 1 },
    ]
  }

  features = {
    parry = { by = 2 }
  }
}

template "basilisk" {
  doc = "A lizard whose look turns flesh to stone."

  stats = {
    hp = roll("8d8+16"), hit_dice = 8, hit_die = 8, monster = true, ac = 12, speed = 20, challenge = "3", kind_of_creature = "monstrosity"

    strength = 16, dexterity = 8, constitution = 15, intelligence = 2, wisdom = 8, charisma = 7

    attacks = [
      { name = "bite", to_hit = 5, damage = "2d6+3", type = "piercing", extra = "2d6", extra_type = "poison" },
    ]
    traits = ["Petrifying Gaze: the GM's to use, on whoever starts a turn within 30 feet and meets its eyes"]
  }

  features = {
    petrifying_gaze = {
      like = "power", ability = "con", dc = 12, magical = true, inflicts = ["restrained"]

      takes = "free", by_hand = true

      note = "failing by 5 petrifies at once; else restrained, and a second failure at the end of the next turn petrifies"
    }
  }
}

template "black_bear" {
  doc = "A forest bear."

  stats = {
    hp = roll("3d8+6"), hit_dice = 3, hit_die = 8, monster = true, ac = 11, speed = 40, challenge = "1/2", kind_of_creature = "beast"

    strength = 15, dexterity = 10, constitution = 14, intelligence = 2, wisdom = 12, charisma = 7

    attacks = [
      { name = "bite", to_hit = 3, damage = "1d6+2", type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = 3, damage = "2d4+2", type = "slashing", multiattack = 1 },
    ]
  }
}

template "boar" {
  doc = "A wild pig with a temper."

  stats = {
    hp = roll("2d8+2"), hit_dice = 2, hit_die = 8, monster = true, ac = 11, speed = 40, challenge = "1/4", kind_of_creature = "beast"

    strength = 13, dexterity = 11, constitution = 12, intelligence = 2, wisdom = 9, charisma = 5

    attacks = [
      { name = "tusk", to_hit = 3, damage = "1d6+1", type = "slashing" },
    ]
    traits = ["Charge: the GM's to use after a run of 20 feet; type the attack with plus 1d6"]
  }

  features = {
    relentless = { limit = 7 }
    charge     = { like = "power", ability = "str", dc = 11, inflicts = ["prone"], takes = "free", by_hand = true }
  }
}

template "brown_bear" {
  doc = "A great bear."

  stats = {
    hp = roll("4d10+12"), hit_dice = 4, hit_die = 10, monster = true, ac = 11, speed = 40, challenge = "1", kind_of_creature = "beast"

    strength = 19, dexterity = 10, constitution = 16, intelligence = 2, wisdom = 13, charisma = 7

    attacks = [
      { name = "bite", to_hit = 5, damage = "1d8+4", type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = 5, damage = "2d6+4", type = "slashing", multiattack = 1 },
    ]
  }
}

template "bugbear" {
  doc = "A hairy ambusher."

  stats = {
    hp = roll("5d8+5"), hit_dice = 5, hit_die = 8, monster = true, ac = 16, challenge = "1", kind_of_creature = "humanoid"

    strength = 15, dexterity = 14, constitution = 13, intelligence = 8, wisdom = 11, charisma = 9

    attacks = [
      { name = "morningstar", to_hit = 4, damage = "2d8+2", type = "piercing" },
      { name = "javelin", to_hit = 4, damage = "2d6+2", type = "piercing" },
    ]
  }

  features = {
    surprise_attack = { dice = "2d6" }
  }
}

template "chimera" {
  doc = "Lion, goat and dragon in one."

  stats = {
    hp = roll("12d10+48"), hit_dice = 12, hit_die = 10, monster = true, ac = 14, challenge = "6", kind_of_creature = "monstrosity"

    strength = 19, dexterity = 11, constitution = 19, intelligence = 3, wisdom = 14, charisma = 10

    attacks = [
      { name = "bite", to_hit = 7, damage = "2d6+4", type = "piercing", multiattack = 1 },
      { name = "horns", to_hit = 7, damage = "1d12+4", type = "bludgeoning", multiattack = 1 },
      { name = "claws", to_hit = 7, damage = "2d6+4", type = "slashing", multiattack = 1 },
    ]
    traits = [
      "Flight: 60 feet",
      "Multiattack (in part): the breath can take the place of the bite or the horns",
    ]
  }

  features = {
    fire_breath = {
      like = "power", ability = "dex", dc = 15, damage = "7d8", type = "fire", for_half = true

      uses = 1, recharge = 5, area = "cone", feet = 15
    }
  }
}

template "commoner" {
  doc = "Anyone in the street."

  stats = {
    hp = roll("1d8"), hit_dice = 1, hit_die = 8, monster = true, ac = 10, challenge = "0", kind_of_creature = "humanoid"

    strength = 10, dexterity = 10, constitution = 10, intelligence = 10, wisdom = 10, charisma = 10

    attacks = [
      { name = "club", to_hit = 2, damage = "1d4", type = "bludgeoning" },
    ]
  }
}

template "cultist" {
  doc = "A sworn servant of something dark."

  stats = {
    hp = roll("2d8"), hit_dice = 2, hit_die = 8, monster = true, ac = 12, challenge = "1/8", kind_of_creature = "humanoid"

    strength = 11, dexterity = 12, constitution = 10, intelligence = 10, wisdom = 11, charisma = 10

    attacks = [
      { name = "scimitar", to_hit = 3, damage = "1d6+1", type = "slashing" },
    ]
  }

  features = {
    dark_devotion = { like = "steadfast", conditions = ["charmed", "frightened"] }
  }
}

template "dire_wolf" {
  doc = "A wolf as big as a horse."

  stats = {
    hp = roll("5d10+10"), hit_dice = 5, hit_die = 10, monster = true, ac = 14, speed = 50, challenge = "1", kind_of_creature = "beast"

    strength = 17, dexterity = 15, constitution = 15, intelligence = 3, wisdom = 12, charisma = 7

    attacks = [
      { name = "bite", to_hit = 5, damage = "2d6+3", type = "piercing" },
    ]
  }

  features = {
    pack_tactics = {}
    bite_hit     = { like = "power", on_hit = "bite", ability = "str", dc = 13, inflicts = ["prone"] }
  }
}

template "ettin" {
  doc = "A giant with two heads."

  stats = {
    hp = roll("10d10+30"), hit_dice = 10, hit_die = 10, monster = true, ac = 12, speed = 40, challenge = "4", kind_of_creature = "giant"

    strength = 21, dexterity = 8, constitution = 17, intelligence = 6, wisdom = 10, charisma = 8

    attacks = [
      { name = "battleaxe", to_hit = 7, damage = "2d8+5", type = "slashing", multiattack = 1 },
      { name = "morningstar", to_hit = 7, damage = "2d8+5", type = "piercing", multiattack = 1 },
    ]
  }

  features = {
    two_heads = { like = "steadfast", conditions = ["blinded", "charmed", "deafened", "frightened", "stunned", "unconscious"] }
  }
}

template "fire_elemental" {
  doc = "A blaze that walks."

  stats = {
    hp = roll("12d10+36"), hit_dice = 12, hit_die = 10, monster = true, ac = 13, speed = 50, challenge = "5", kind_of_creature = "elemental"

    strength = 10, dexterity = 17, constitution = 16, intelligence = 6, wisdom = 10, charisma = 7

    nonmagical_resistances = ["bludgeoning", "piercing", "slashing"]
    immunities             = ["fire", "poison"]
    condition_immunities   = ["exhaustion", "grappled", "paralyzed", "petrified", "poisoned", "prone", "restrained", "unconscious"]
    attacks = [
      { name = "touch", to_hit = 6, damage = "2d6+3", type = "fire", multiattack = 2, effect = "the target burns for 1d10 fire at the start of its turns, until someone spends an action to douse it" },
    ]
    traits = ["Water Susceptibility: 1 cold damage for each gallon, or each 5 feet moved in water"]
  }

  features = {
    fire_form = { like = "heated_body", dice = "1d10", type = "fire" }
  }
}

template "fire_giant" {
  doc = "A giant smith in plate."

  stats = {
    hp = roll("13d12+78"), hit_dice = 13, hit_die = 12, monster = true, ac = 18, challenge = "9", kind_of_creature = "giant"

    strength = 25, dexterity = 9, constitution = 23, intelligence = 10, wisdom = 14, charisma = 13

    save       = { dex = 3, con = 10, cha = 5 }
    immunities = ["fire"]
    attacks = [
      { name = "greatsword", to_hit = 11, damage = "6d6+7", type = "slashing", multiattack = 2 },
      { name = "rock", to_hit = 11, damage = "4d10+7", type = "bludgeoning", ranged = true },
    ]
  }
}

template "frost_giant" {
  doc = "A giant raider of the ice."

  stats = {
    hp = roll("12d12+60"), hit_dice = 12, hit_die = 12, monster = true, ac = 15, speed = 40, challenge = "8", kind_of_creature = "giant"

    strength = 23, dexterity = 9, constitution = 21, intelligence = 9, wisdom = 10, charisma = 12

    save       = { con = 8, wis = 3, cha = 4 }
    immunities = ["cold"]
    attacks = [
      { name = "greataxe", to_hit = 9, damage = "3d12+6", type = "slashing", multiattack = 2 },
      { name = "rock", to_hit = 9, damage = "4d10+6", type = "bludgeoning", ranged = true },
    ]
  }
}

template "gargoyle" {
  doc = "A statue that hunts."

  stats = {
    hp = roll("7d8+21"), hit_dice = 7, hit_die = 8, monster = true, ac = 15, challenge = "2", kind_of_creature = "elemental"

    strength = 15, dexterity = 11, constitution = 16, intelligence = 6, wisdom = 11, charisma = 7

    nonadamantine_resistances = ["bludgeoning", "piercing", "slashing"]
    immunities                = ["poison"]
    condition_immunities      = ["exhaustion", "petrified", "poisoned"]
    attacks = [
      { name = "bite", to_hit = 4, damage = "1d6+2", type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = 4, damage = "1d6+2", type = "slashing", multiattack = 1 },
    ]
    traits = [
      "Flight: 60 feet",
      "False Appearance: passes for a statue while still",
    ]
  }
}

template "ghoul" {
  doc = "An undead eater of flesh."

  stats = {
    hp = roll("5d8"), hit_dice = 5, hit_die = 8, monster = true, ac = 12, challenge = "1", kind_of_creature = "undead"

    strength = 13, dexterity = 15, constitution = 10, intelligence = 7, wisdom = 10, charisma = 6

    immunities           = ["poison"]
    condition_immunities = ["charmed", "exhaustion", "poisoned"]
    attacks = [
      { name = "bite", to_hit = 2, damage = "2d6+2", type = "piercing" },
      { name = "claws", to_hit = 4, damage = "2d4+2", type = "slashing" },
    ]
  }

  features = {
    claws_hit = {
      like = "power", on_hit = "claws", ability = "con", dc = 10, inflicts = ["paralyzed"], rounds = 10, save_ends = true

      note = "elves and the undead are spared this"
    }
  }
}

template "giant_rat" {
  doc = "A rat as big as a dog."

  stats = {
    hp = roll("2d6"), hit_dice = 2, hit_die = 6, monster = true, ac = 12, challenge = "1/8", kind_of_creature = "beast"

    strength = 7, dexterity = 15, constitution = 11, intelligence = 2, wisdom = 10, charisma = 4

    attacks = [
      { name = "bite", to_hit = 4, damage = "1d4+2", type = "piercing" },
    ]
  }

  features = {
    pack_tactics = {}
  }
}

template "giant_spider" {
  doc = "A spider as big as a pony."

  stats = {
    hp = roll("4d10+4"), hit_dice = 4, hit_die = 10, monster = true, ac = 14, challenge = "1", kind_of_creature = "beast"

    strength = 14, dexterity = 16, constitution = 12, intelligence = 2, wisdom = 11, charisma = 4

    attacks = [
      { name = "bite", to_hit = 5, damage = "1d8+3", type = "piercing", effect = "at 0 from the poison, the target is stable, but poisoned and paralyzed for 1 hour" },
      { name = "web", to_hit = 5, ranged = true },
    ]
    traits = ["Climbing: 30 feet, on ceilings and webs too"]
  }

  features = {
    bite_hit = { like = "power", on_hit = "bite", ability = "con", dc = 11, damage = "2d8", type = "poison", for_half = true }
    web_hit  = { like = "power", on_hit = "web", inflicts = ["restrained"], escape_dc = 12, uses = 1, recharge = 5 }
  }
}

template "gladiator" {
  doc = "A champion of the arena."

  stats = {
    hp = roll("15d8+45"), hit_dice = 15, hit_die = 8, monster = true, ac = 16, challenge = "5", kind_of_creature = "humanoid"

    strength = 18, dexterity = 15, constitution = 16, intelligence = 10, wisdom = 12, charisma = 15

    save = { str = 7, dex = 5, con = 6 }
    attacks = [
      { name = "spear", to_hit = 7, damage = "2d6+4", type = "piercing", multiattack = 3 },
      { name = "shield bash", to_hit = 7, damage = "2d4+4", type = "bludgeoning" },
    ]
  }

  features = {
    brave           = { like = "steadfast", conditions = ["frightened"] }
    parry           = { by = 3 }
    shield_bash_hit = { like = "power", on_hit = "shield bash", ability = "str", dc = 15, inflicts = ["prone"] }
  }
}

template "gnoll" {
  doc = "A hyena-headed marauder."

  stats = {
    hp = roll("5d8"), hit_dice = 5, hit_die = 8, monster = true, ac = 15, challenge = "1/2", kind_of_creature = "humanoid"

    strength = 14, dexterity = 12, constitution = 11, intelligence = 6, wisdom = 10, charisma = 7

    attacks = [
      { name = "bite", to_hit = 4, damage = "1d4+2", type = "piercing" },
      { name = "spear", to_hit = 4, damage = "1d6+2", type = "piercing" },
      { name = "longbow", to_hit = 3, damage = "1d8+1", type = "piercing", ranged = true },
    ]
    traits = ["Rampage: on dropping a creature in melee, a bonus action to move half its speed and bite"]
  }
}

override "template.goblin" {
  stats = {
    ac = 15, challenge = "1/4", kind_of_creature = "humanoid"

    strength = 8, dexterity = 14, constitution = 10, intelligence = 10, wisdom = 8, charisma = 8

    attacks = [
      { name = "scimitar", to_hit = 4, damage = "1d6+2", type = "slashing" },
      { name = "shortbow", to_hit = 4, damage = "1d6+2", type = "piercing", ranged = true },
    ]
    traits = ["Nimble Escape: Disengage or Hide as a bonus action"]
  }
}

template "guard" {
  doc = "One of the watch."

  stats = {
    hp = roll("2d8+2"), hit_dice = 2, hit_die = 8, monster = true, ac = 16, challenge = "1/8", kind_of_creature = "humanoid"

    strength = 13, dexterity = 12, constitution = 12, intelligence = 10, wisdom = 11, charisma = 10

    attacks = [
      { name = "spear", to_hit = 3, damage = "1d6+1", type = "piercing" },
    ]
  }
}

template "harpy" {
  doc = "A winged singer who lures sailors."

  stats = {
    hp = roll("7d8+7"), hit_dice = 7, hit_die = 8, monster = true, ac = 11, speed = 20, challenge = "1", kind_of_creature = "monstrosity"

    strength = 12, dexterity = 13, constitution = 12, intelligence = 7, wisdom = 10, charisma = 13

    attacks = [
      { name = "claws", to_hit = 3, damage = "2d4+1", type = "slashing", multiattack = 1 },
      { name = "club", to_hit = 3, damage = "1d4+1", type = "bludgeoning", multiattack = 1 },
    ]
    traits = [
      "Flight: 40 feet",
      "Luring Song: the GM's to use",
    ]
  }

  features = {
    luring_song = {
      like = "power", ability = "wis", dc = 11, inflicts = ["charmed"], save_ends = true, magical = true

      area = "sphere", feet = 300, by_hand = true

      note = "the charmed are incapacitated, and walk towards it while it sings"
    }
  }
}

template "hell_hound" {
  doc = "A fiend's hunting dog."

  stats = {
    hp = roll("7d8+14"), hit_dice = 7, hit_die = 8, monster = true, ac = 15, speed = 50, challenge = "3", kind_of_creature = "fiend"

    strength = 17, dexterity = 12, constitution = 14, intelligence = 6, wisdom = 13, charisma = 6

    immunities = ["fire"]
    attacks = [
      { name = "bite", to_hit = 5, damage = "1d8+3", type = "piercing", extra = "2d6", extra_type = "fire" },
    ]
  }

  features = {
    pack_tactics = {}
    fire_breath = {
      like = "power", ability = "dex", dc = 12, damage = "6d6", type = "fire", for_half = true

      uses = 1, recharge = 5, area = "cone", feet = 15
    }
  }
}

template "hill_giant" {
  doc = "A huge, hungry brute."

  stats = {
    hp = roll("10d12+40"), hit_dice = 10, hit_die = 12, monster = true, ac = 13, speed = 40, challenge = "5", kind_of_creature = "giant"

    strength = 21, dexterity = 8, constitution = 19, intelligence = 5, wisdom = 9, charisma = 6

    attacks = [
      { name = "greatclub", to_hit = 8, damage = "3d8+5", type = "bludgeoning", multiattack = 2 },
      { name = "rock", to_hit = 8, damage = "3d10+5", type = "bludgeoning", ranged = true },
    ]
  }
}

template "hobgoblin" {
  doc = "A drilled goblinoid soldier."

  stats = {
    hp = roll("2d8+2"), hit_dice = 2, hit_die = 8, monster = true, ac = 18, challenge = "1/2", kind_of_creature = "humanoid"

    strength = 13, dexterity = 12, constitution = 12, intelligence = 10, wisdom = 10, charisma = 9

    attacks = [
      { name = "longsword", to_hit = 3, damage = "1d8+1", type = "slashing" },
      { name = "longbow", to_hit = 3, damage = "1d8+1", type = "piercing", ranged = true },
    ]
  }

  features = {
    martial_advantage = { dice = "2d6" }
  }
}

template "knight" {
  doc = "A warrior in plate."

  stats = {
    hp = roll("8d8+16"), hit_dice = 8, hit_die = 8, monster = true, ac = 18, challenge = "3", kind_of_creature = "humanoid"

    strength = 16, dexterity = 11, constitution = 14, intelligence = 11, wisdom = 11, charisma = 15

    save = { con = 4, wis = 2 }
    attacks = [
      { name = "greatsword", to_hit = 5, damage = "2d6+3", type = "slashing", multiattack = 2 },
      { name = "heavy crossbow", to_hit = 2, damage = "1d10", type = "piercing", ranged = true },
    ]
    traits = ["Leadership: for 1 minute between rests, allies within 30 feet add 1d4 to attacks and saves"]
  }

  features = {
    brave = { like = "steadfast", conditions = ["frightened"] }
    parry = { by = 2 }
  }
}

template "kobold" {
  doc = "A small, scaly tunneller."

  stats = {
    hp = roll("2d6-2"), hit_dice = 2, hit_die = 6, monster = true, ac = 12, challenge = "1/8", kind_of_creature = "humanoid"

    strength = 7, dexterity = 15, constitution = 9, intelligence = 8, wisdom = 7, charisma = 8

    attacks = [
      { name = "dagger", to_hit = 4, damage = "1d4+2", type = "piercing" },
      { name = "sling", to_hit = 4, damage = "1d4+2", type = "bludgeoning", ranged = true },
    ]
  }

  features = {
    sunlight_sensitivity = {}
    pack_tactics         = {}
  }
}

template "lizardfolk" {
  doc = "A scaled hunter of the marsh."

  stats = {
    hp = roll("4d8+4"), hit_dice = 4, hit_die = 8, monster = true, ac = 15, challenge = "1/2", kind_of_creature = "humanoid"

    strength = 15, dexterity = 10, constitution = 13, intelligence = 7, wisdom = 12, charisma = 7

    attacks = [
      { name = "bite", to_hit = 4, damage = "1d6+2", type = "piercing", multiattack = 1 },
      { name = "heavy club", to_hit = 4, damage = "1d6+2", type = "bludgeoning", multiattack = 1 },
      { name = "javelin", to_hit = 4, damage = "1d6+2", type = "piercing" },
      { name = "spiked shield", to_hit = 4, damage = "1d6+2", type = "piercing" },
    ]
  }
}

template "manticore" {
  doc = "A winged lion with a spiked tail."

  stats = {
    hp = roll("8d10+24"), hit_dice = 8, hit_die = 10, monster = true, ac = 14, challenge = "3", kind_of_creature = "monstrosity"

    strength = 17, dexterity = 16, constitution = 17, intelligence = 7, wisdom = 12, charisma = 8

    attacks = [
      { name = "bite", to_hit = 5, damage = "1d8+3", type = "piercing" },
      { name = "claw", to_hit = 5, damage = "1d6+3", type = "slashing" },
      { name = "tail spike", to_hit = 5, damage = "1d8+3", type = "piercing", ranged = true, multiattack = 3 },
    ]
    traits = [
      "Flight: 50 feet",
      "Tail Spikes: it has 24 a day; its multiattack may be a bite and two claws instead",
    ]
  }
}

template "mummy" {
  doc = "A cursed guardian of a tomb."

  stats = {
    hp = roll("9d8+18"), hit_dice = 9, hit_die = 8, monster = true, ac = 11, speed = 20, challenge = "3", kind_of_creature = "undead"

    strength = 16, dexterity = 8, constitution = 15, intelligence = 6, wisdom = 10, charisma = 12

    save                   = { wis = 2 }
    nonmagical_resistances = ["bludgeoning", "piercing", "slashing"]
    immunities             = ["necrotic", "poison"]
    condition_immunities   = ["charmed", "exhaustion", "frightened", "paralyzed", "poisoned"]
    vulnerabilities        = ["fire"]
    attacks = [
      { name = "rotting fist", to_hit = 5, damage = "2d6+3", type = "bludgeoning", extra = "3d6", extra_type = "necrotic", multiattack = 1 },
    ]
    traits = ["Mummy Rot: read out on a failed save", "Dreadful Glare (in part): it may paralyze too"]
  }

  features = {
    rotting_fist_hit = {
      like = "power", on_hit = "rotting fist", ability = "con", dc = 12

      note = "mummy rot: no healing, and 3d6 off the maximum each day"
    }
    dreadful_glare = {
      like = "power", ability = "wis", dc = 11, inflicts = ["frightened"], until = "user_ends", magical = true

      takes = "free"

      note = "failing by 5 paralyzes too"
    }
  }
}

template "ogre" {
  doc = "A dim, strong giant."

  stats = {
    hp = roll("7d10+21"), hit_dice = 7, hit_die = 10, monster = true, ac = 11, speed = 40, challenge = "2", kind_of_creature = "giant"

    strength = 19, dexterity = 8, constitution = 16, intelligence = 5, wisdom = 7, charisma = 7

    attacks = [
      { name = "greatclub", to_hit = 6, damage = "2d8+4", type = "bludgeoning" },
      { name = "javelin", to_hit = 6, damage = "2d6+4", type = "piercing" },
    ]
  }
}

template "orc" {
  doc = "A fierce raider."

  stats = {
    hp = roll("2d8+6"), hit_dice = 2, hit_die = 8, monster = true, ac = 13, challenge = "1/2", kind_of_creature = "humanoid"

    strength = 16, dexterity = 12, constitution = 16, intelligence = 7, wisdom = 11, charisma = 10

    attacks = [
      { name = "greataxe", to_hit = 5, damage = "1d12+3", type = "slashing" },
      { name = "javelin", to_hit = 5, damage = "1d6+3", type = "piercing" },
    ]
    traits = ["Aggressive: a bonus action to move its speed toward an enemy"]
  }
}

template "owlbear" {
  doc = "A bear with a beak."

  stats = {
    hp = roll("7d10+21"), hit_dice = 7, hit_die = 10, monster = true, ac = 13, speed = 40, challenge = "3", kind_of_creature = "monstrosity"

    strength = 20, dexterity = 12, constitution = 17, intelligence = 3, wisdom = 12, charisma = 7

    attacks = [
      { name = "beak", to_hit = 7, damage = "1d10+5", type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = 7, damage = "2d8+5", type = "slashing", multiattack = 1 },
    ]
  }
}

template "red_dragon_wyrmling" {
  doc = "A hatchling that already burns."

  stats = {
    hp = roll("10d8+30"), hit_dice = 10, hit_die = 8, monster = true, ac = 17, challenge = "4", kind_of_creature = "dragon"

    strength = 19, dexterity = 10, constitution = 17, intelligence = 12, wisdom = 11, charisma = 15

    save       = { dex = 2, con = 5, wis = 2, cha = 4 }
    immunities = ["fire"]
    attacks = [
      { name = "bite", to_hit = 6, damage = "1d10+4", type = "piercing", extra = "1d6", extra_type = "fire" },
    ]
    traits = ["Flight: 60 feet"]
  }

  features = {
    fire_breath = {
      like = "power", ability = "dex", dc = 13, damage = "7d6", type = "fire", for_half = true

      uses = 1, recharge = 5, area = "cone", feet = 15
    }
  }
}

template "scout" {
  doc = "A tracker."

  stats = {
    hp = roll("3d8+3"), hit_dice = 3, hit_die = 8, monster = true, ac = 13, challenge = "1/2", kind_of_creature = "humanoid"

    strength = 11, dexterity = 14, constitution = 12, intelligence = 11, wisdom = 13, charisma = 11

    attacks = [
      { name = "shortsword", to_hit = 4, damage = "1d6+2", type = "piercing", multiattack = 2 },
      { name = "longbow", to_hit = 4, damage = "1d8+2", type = "piercing", ranged = true },
    ]
    traits = ["Multiattack (in part): it may be two longbow shots instead"]
  }
}

override "template.skeleton" {
  stats = {
    ac = 13, challenge = "1/4", kind_of_creature = "undead"

    strength = 10, dexterity = 14, constitution = 15, intelligence = 6, wisdom = 8, charisma = 5

    condition_immunities = ["exhaustion", "poisoned"]
    attacks = [
      { name = "shortsword", to_hit = 4, damage = "1d6+2", type = "piercing" },
      { name = "shortbow", to_hit = 4, damage = "1d6+2", type = "piercing", ranged = true },
    ]
  }
}

template "specter" {
  doc = "A hateful spirit."

  stats = {
    hp = roll("5d8"), hit_dice = 5, hit_die = 8, monster = true, ac = 12, speed = 0, challenge = "1", kind_of_creature = "undead"

    strength = 1, dexterity = 14, constitution = 11, intelligence = 10, wisdom = 10, charisma = 11

    resistances            = ["acid", "cold", "fire", "lightning", "thunder"]
    nonmagical_resistances = ["bludgeoning", "piercing", "slashing"]
    immunities             = ["necrotic", "poison"]
    condition_immunities   = ["charmed", "exhaustion", "grappled", "paralyzed", "petrified", "poisoned", "prone", "restrained", "unconscious"]
    attacks = [
      { name = "life drain", to_hit = 4, damage = "3d6", type = "necrotic" },
    ]
    traits = ["Flight: 50 feet, through creatures and objects too"]
  }

  features = {
    sunlight_sensitivity = {}
    life_drain_hit       = { like = "power", on_hit = "life drain", ability = "con", dc = 10, drains = true }
  }
}

template "stone_giant" {
  doc = "A giant thrower of rocks."

  stats = {
    hp = roll("11d12+55"), hit_dice = 11, hit_die = 12, monster = true, ac = 17, speed = 40, challenge = "7", kind_of_creature = "giant"

    strength = 23, dexterity = 15, constitution = 20, intelligence = 10, wisdom = 12, charisma = 9

    save = { dex = 5, con = 8, wis = 4 }
    attacks = [
      { name = "greatclub", to_hit = 9, damage = "3d8+6", type = "bludgeoning", multiattack = 2 },
      { name = "rock", to_hit = 9, damage = "4d10+6", type = "bludgeoning", ranged = true },
    ]
    traits = ["Rock Catching: a DC 10 Dexterity save catches a thrown rock unharmed"]
  }

  features = {
    rock_hit = { like = "power", on_hit = "rock", ability = "str", dc = 17, inflicts = ["prone"] }
  }
}

template "thug" {
  doc = "Hired muscle."

  stats = {
    hp = roll("5d8+10"), hit_dice = 5, hit_die = 8, monster = true, ac = 11, challenge = "1/2", kind_of_creature = "humanoid"

    strength = 15, dexterity = 11, constitution = 14, intelligence = 10, wisdom = 10, charisma = 11

    attacks = [
      { name = "mace", to_hit = 4, damage = "1d6+2", type = "bludgeoning", multiattack = 2 },
      { name = "heavy crossbow", to_hit = 2, damage = "1d10", type = "piercing", ranged = true },
    ]
  }

  features = {
    pack_tactics = {}
  }
}

template "troll" {
  doc = "A giant whose wounds close."

  stats = {
    hp = roll("8d10+40"), hit_dice = 8, hit_die = 10, monster = true, ac = 15, challenge = "5", kind_of_creature = "giant"

    strength = 18, dexterity = 13, constitution = 20, intelligence = 7, wisdom = 9, charisma = 7

    regeneration            = 10
    regeneration_stopped_by = ["acid", "fire"]
    regenerates_from_zero   = true
    attacks = [
      { name = "bite", to_hit = 7, damage = "1d6+4", type = "piercing", multiattack = 1 },
      { name = "claw", to_hit = 7, damage = "2d6+4", type = "slashing", multiattack = 2 },
    ]
  }
}

template "vampire_spawn" {
  doc = "A vampire's hungry servant."

  stats = {
    hp = roll("11d8+33"), hit_dice = 11, hit_die = 8, monster = true, ac = 15, challenge = "5", kind_of_creature = "undead"

    strength = 16, dexterity = 16, constitution = 16, intelligence = 11, wisdom = 10, charisma = 12

    save                    = { dex = 6, wis = 3 }
    resistances             = ["necrotic"]
    nonmagical_resistances  = ["bludgeoning", "piercing", "slashing"]
    regeneration            = 10
    regeneration_stopped_by = ["radiant"]
    attacks = [
      { name = "bite", to_hit = 6, damage = "1d6+3", type = "piercing", extra = "2d6", extra_type = "necrotic", multiattack = 1, effect = "only on the grappled or helpless; the necrotic part heals it, and lowers the target's maximum" },
      { name = "claws", to_hit = 6, damage = "2d4+3", type = "slashing", multiattack = 1, effect = "it may grapple instead, escape DC 13" },
    ]
    traits = ["Sunlight: 20 radiant a turn, disadvantage and no regeneration; running water is 20 acid and none either"]
  }
}

template "veteran" {
  doc = "A seasoned soldier."

  stats = {
    hp = roll("9d8+18"), hit_dice = 9, hit_die = 8, monster = true, ac = 17, challenge = "3", kind_of_creature = "humanoid"

    strength = 16, dexterity = 13, constitution = 14, intelligence = 10, wisdom = 11, charisma = 10

    attacks = [
      { name = "longsword", to_hit = 5, damage = "1d8+3", type = "slashing", multiattack = 2 },
      { name = "shortsword", to_hit = 5, damage = "1d6+3", type = "piercing", multiattack = 1 },
      { name = "heavy crossbow", to_hit = 3, damage = "1d10+1", type = "piercing", ranged = true },
    ]
  }
}

template "werewolf" {
  doc = "In its hybrid form."

  stats = {
    hp = roll("9d8+18"), hit_dice = 9, hit_die = 8, monster = true, ac = 12, challenge = "3", kind_of_creature = "humanoid"

    strength = 15, dexterity = 13, constitution = 14, intelligence = 10, wisdom = 11, charisma = 10

    nonsilvered_immunities = ["bludgeoning", "piercing", "slashing"]
    attacks = [
      { name = "bite", to_hit = 4, damage = "1d8+2", type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = 4, damage = "2d4+2", type = "slashing", multiattack = 1 },
    ]
    traits = ["Shapechanger: an action to become a wolf (speed 40, bite only) or a humanoid (AC 11, spear only)"]
  }

  features = {
    bite_hit = { like = "power", on_hit = "bite", ability = "con", dc = 12, note = "a humanoid is cursed with lycanthropy" }
  }
}

template "wight" {
  doc = "An undead warrior."

  stats = {
    hp = roll("6d8+18"), hit_dice = 6, hit_die = 8, monster = true, ac = 14, challenge = "3", kind_of_creature = "undead"

    strength = 15, dexterity = 14, constitution = 16, intelligence = 10, wisdom = 13, charisma = 15

    resistances             = ["necrotic"]
    nonsilvered_resistances = ["bludgeoning", "piercing", "slashing"]
    immunities              = ["poison"]
    condition_immunities    = ["exhaustion", "poisoned"]
    attacks = [
      { name = "life drain", to_hit = 4, damage = "1d6+2", type = "necrotic" },
      { name = "longsword", to_hit = 4, damage = "1d8+2", type = "slashing", multiattack = 2 },
      { name = "longbow", to_hit = 4, damage = "1d8+2", type = "piercing", ranged = true },
    ]
    traits = ["Multiattack (in part): it may be two longbow shots, or have life drain for one longsword"]
  }

  features = {
    sunlight_sensitivity = {}
    life_drain_hit       = { like = "power", on_hit = "life drain", ability = "con", dc = 13, drains = true }
  }
}

template "wolf" {
  doc = "A pack hunter."

  stats = {
    hp = roll("2d8+2"), hit_dice = 2, hit_die = 8, monster = true, ac = 13, speed = 40, challenge = "1/4", kind_of_creature = "beast"

    strength = 12, dexterity = 15, constitution = 12, intelligence = 3, wisdom = 12, charisma = 6

    attacks = [
      { name = "bite", to_hit = 4, damage = "2d4+2", type = "piercing" },
    ]
  }

  features = {
    pack_tactics = {}
    bite_hit     = { like = "power", on_hit = "bite", ability = "str", dc = 11, inflicts = ["prone"] }
  }
}

template "wraith" {
  doc = "A deadlier specter."

  stats = {
    hp = roll("9d8+27"), hit_dice = 9, hit_die = 8, monster = true, ac = 13, speed = 0, challenge = "5", kind_of_creature = "undead"

    strength = 6, dexterity = 16, constitution = 16, intelligence = 12, wisdom = 14, charisma = 15

    resistances             = ["acid", "cold", "fire", "lightning", "thunder"]
    nonsilvered_resistances = ["bludgeoning", "piercing", "slashing"]
    immunities              = ["necrotic", "poison"]
    condition_immunities    = ["charmed", "exhaustion", "grappled", "paralyzed", "petrified", "poisoned", "prone", "restrained"]
    attacks = [
      { name = "life drain", to_hit = 6, damage = "4d8+3", type = "necrotic" },
    ]
    traits = [
      "Flight: 60 feet",
      "Incorporeal Movement: it passes through creatures and walls",
      "Create Specter: an action raises someone just slain as a specter",
    ]
  }

  features = {
    sunlight_sensitivity = {}
    life_drain_hit       = { like = "power", on_hit = "life drain", ability = "con", dc = 14, drains = true }
  }
}

template "wyvern" {
  doc = "A dragon's cousin with a sting."

  stats = {
    hp = roll("13d10+39"), hit_dice = 13, hit_die = 10, monster = true, ac = 13, speed = 20, challenge = "6", kind_of_creature = "dragon"

    strength = 19, dexterity = 10, constitution = 16, intelligence = 5, wisdom = 12, charisma = 6

    attacks = [
      { name = "bite", to_hit = 7, damage = "2d6+4", type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = 7, damage = "2d8+4", type = "slashing" },
      { name = "stinger", to_hit = 7, damage = "2d6+4", type = "piercing", multiattack = 1 },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    stinger_hit = { like = "power", on_hit = "stinger", ability = "con", dc = 15, damage = "7d6", type = "poison", for_half = true }
  }
}

template "young_black_dragon" {
  doc = "A cruel lurker in bogs."

  stats = {
    hp = roll("15d10+45"), hit_dice = 15, hit_die = 10, monster = true, ac = 18, speed = 40, challenge = "7", kind_of_creature = "dragon"

    strength = 19, dexterity = 14, constitution = 17, intelligence = 12, wisdom = 11, charisma = 15

    save       = { dex = 5, con = 6, wis = 3, cha = 5 }
    immunities = ["acid"]
    attacks = [
      { name = "bite", to_hit = 7, damage = "2d10+4", type = "piercing", extra = "1d8", extra_type = "acid", multiattack = 1 },
      { name = "claw", to_hit = 7, damage = "2d6+4", type = "slashing", multiattack = 2 },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    acid_breath = {
      like = "power", ability = "dex", dc = 14, damage = "11d8", type = "acid", for_half = true

      uses = 1, recharge = 5, area = "line", feet = 30
    }
  }
}

template "young_blue_dragon" {
  doc = "A desert storm with scales."

  stats = {
    hp = roll("16d10+64"), hit_dice = 16, hit_die = 10, monster = true, ac = 18, speed = 40, challenge = "9", kind_of_creature = "dragon"

    strength = 21, dexterity = 10, constitution = 19, intelligence = 14, wisdom = 13, charisma = 17

    save       = { dex = 4, con = 8, wis = 5, cha = 7 }
    immunities = ["lightning"]
    attacks = [
      { name = "bite", to_hit = 9, damage = "2d10+5", type = "piercing", extra = "1d10", extra_type = "lightning", multiattack = 1 },
      { name = "claw", to_hit = 9, damage = "2d6+5", type = "slashing", multiattack = 2 },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    lightning_breath = {
      like = "power", ability = "dex", dc = 16, damage = "10d10", type = "lightning", for_half = true

      uses = 1, recharge = 5, area = "line", feet = 60
    }
  }
}

template "young_brass_dragon" {
  doc = "A talker with two breaths."

  stats = {
    hp = roll("13d10+39"), hit_dice = 13, hit_die = 10, monster = true, ac = 17, speed = 40, challenge = "6", kind_of_creature = "dragon"

    strength = 19, dexterity = 10, constitution = 17, intelligence = 12, wisdom = 11, charisma = 15

    save       = { dex = 3, con = 6, wis = 3, cha = 5 }
    immunities = ["fire"]
    attacks = [
      { name = "bite", to_hit = 7, damage = "2d10+4", type = "piercing", multiattack = 1 },
      { name = "claw", to_hit = 7, damage = "2d6+4", type = "slashing", multiattack = 2 },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    fire_breath = {
      like = "power", ability = "dex", dc = 14, damage = "12d6", type = "fire", for_half = true

      uses = 1, recharge = 5, shares = "breath weapons", area = "line", feet = 40
    }
    sleep_breath = {
      like = "power", ability = "con", dc = 14, inflicts = ["unconscious"], rounds = 50

      uses = 1, shares = "breath weapons", area = "cone", feet = 30
    }
  }
}

template "young_green_dragon" {
  doc = "A sly poisoner of the woods."

  stats = {
    hp = roll("16d10+48"), hit_dice = 16, hit_die = 10, monster = true, ac = 18, speed = 40, challenge = "8", kind_of_creature = "dragon"

    strength = 19, dexterity = 12, constitution = 17, intelligence = 16, wisdom = 13, charisma = 15

    save                 = { dex = 4, con = 6, wis = 4, cha = 5 }
    immunities           = ["poison"]
    condition_immunities = ["poisoned"]
    attacks = [
      { name = "bite", to_hit = 7, damage = "2d10+4", type = "piercing", extra = "2d6", extra_type = "poison", multiattack = 1 },
      { name = "claw", to_hit = 7, damage = "2d6+4", type = "slashing", multiattack = 2 },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    poison_breath = {
      like = "power", ability = "con", dc = 14, damage = "12d6", type = "poison", for_half = true

      uses = 1, recharge = 5, area = "cone", feet = 30
    }
  }
}

template "young_red_dragon" {
  doc = "Already a terror."

  stats = {
    hp = roll("17d10+85"), hit_dice = 17, hit_die = 10, monster = true, ac = 18, speed = 40, challenge = "10", kind_of_creature = "dragon"

    strength = 23, dexterity = 10, constitution = 21, intelligence = 14, wisdom = 11, charisma = 19

    save       = { dex = 4, con = 9, wis = 4, cha = 8 }
    immunities = ["fire"]
    attacks = [
      { name = "bite", to_hit = 10, damage = "2d10+6", type = "piercing", extra = "1d6", extra_type = "fire", multiattack = 1 },
      { name = "claw", to_hit = 10, damage = "2d6+6", type = "slashing", multiattack = 2 },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    fire_breath = {
      like = "power", ability = "dex", dc = 17, damage = "16d6", type = "fire", for_half = true

      uses = 1, recharge = 5, area = "cone", feet = 30
    }
  }
}

template "young_white_dragon" {
  doc = "A beast of the glaciers."

  stats = {
    hp = roll("14d10+56"), hit_dice = 14, hit_die = 10, monster = true, ac = 17, speed = 40, challenge = "6", kind_of_creature = "dragon"

    strength = 18, dexterity = 10, constitution = 18, intelligence = 6, wisdom = 11, charisma = 12

    save       = { dex = 3, con = 7, wis = 3, cha = 4 }
    immunities = ["cold"]
    attacks = [
      { name = "bite", to_hit = 7, damage = "2d10+4", type = "piercing", extra = "1d8", extra_type = "cold", multiattack = 1 },
      { name = "claw", to_hit = 7, damage = "2d6+4", type = "slashing", multiattack = 2 },
    ]
    traits = ["Flight: 80 feet"]
  }

  features = {
    cold_breath = {
      like = "power", ability = "con", dc = 15, damage = "10d8", type = "cold", for_half = true

      uses = 1, recharge = 5, area = "cone", feet = 30
    }
  }
}

template "zombie" {
  doc = "A walking corpse."

  stats = {
    hp = roll("3d8+9"), hit_dice = 3, hit_die = 8, monster = true, ac = 8, speed = 20, challenge = "1/4", kind_of_creature = "undead"

    strength = 13, dexterity = 6, constitution = 16, intelligence = 3, wisdom = 6, charisma = 5

    save                 = { wis = 0 }
    immunities           = ["poison"]
    condition_immunities = ["poisoned"]
    attacks = [
      { name = "slam", to_hit = 3, damage = "1d6+1", type = "bludgeoning" },
    ]
  }

  features = {
    undead_fortitude = {}
  }
}
