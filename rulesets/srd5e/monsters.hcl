chapter "monsters" {
  doc   = "Common monsters, from the figures of the SRD's stat blocks. Hit points are rolled."
  needs = ["attacks", "levels"]
}

stat "traits" {
  doc    = "What a creature can do that has no rule here, for the GM to read."
  book   = "Special Traits"
  type   = "list of text"
  manual = true
}

template "acolyte" {
  doc = "A junior priest."

  stats = {
    hp = roll("2d8"), hit_dice = 2, hit_die = 8, monster = true, ac = 10, challenge = "1/4"

    strength = 10, dexterity = 10, constitution = 10, intelligence = 10, wisdom = 14, charisma = 11

    attacks = [
      { name = "club", to_hit = 2, damage = "1d4", type = "bludgeoning" },
    ]
    traits = ["Spellcasting: a level 1 cleric, save DC 12, +4 to hit"]
  }
}

template "bandit" {
  doc = "A robber of the roads."

  stats = {
    hp = roll("2d8+2"), hit_dice = 2, hit_die = 8, monster = true, ac = 12, challenge = "1/8"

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
    hp = roll("10d8+20"), hit_dice = 10, hit_die = 8, monster = true, ac = 15, challenge = "2"

    strength = 15, dexterity = 16, constitution = 14, intelligence = 14, wisdom = 11, charisma = 14

    save = { str = 4, dex = 5, wis = 2 }
    attacks = [
      { name = "scimitar", to_hit = 5, damage = "1d6+3", type = "slashing", multiattack = 2 },
      { name = "dagger", to_hit = 5, damage = "1d4+3", type = "piercing", multiattack = 1 },
    ]
    traits = ["Parry: a reaction adds 2 to AC against one melee attack"]
  }
}

template "black_bear" {
  doc = "A forest bear."

  stats = {
    hp = roll("3d8+6"), hit_dice = 3, hit_die = 8, monster = true, ac = 11, speed = 40, challenge = "1/2"

    strength = 15, dexterity = 10, constitution = 14, intelligence = 2, wisdom = 12, charisma = 7

    attacks = [
      { name = "bite", to_hit = 3, damage = "1d6+2", type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = 3, damage = "2d4+2", type = "slashing", multiattack = 1 },
    ]
  }
}

template "brown_bear" {
  doc = "A great bear."

  stats = {
    hp = roll("4d10+12"), hit_dice = 4, hit_die = 10, monster = true, ac = 11, speed = 40, challenge = "1"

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
    hp = roll("5d8+5"), hit_dice = 5, hit_die = 8, monster = true, ac = 16, challenge = "1"

    strength = 15, dexterity = 14, constitution = 13, intelligence = 8, wisdom = 11, charisma = 9

    attacks = [
      { name = "morningstar", to_hit = 4, damage = "2d8+2", type = "piercing" },
      { name = "javelin", to_hit = 4, damage = "2d6+2", type = "piercing" },
    ]
    traits = ["Surprise Attack: 2d6 more damage to a surprised creature in the first round"]
  }
}

template "commoner" {
  doc = "Anyone in the street."

  stats = {
    hp = roll("1d8"), hit_dice = 1, hit_die = 8, monster = true, ac = 10, challenge = "0"

    strength = 10, dexterity = 10, constitution = 10, intelligence = 10, wisdom = 10, charisma = 10

    attacks = [
      { name = "club", to_hit = 2, damage = "1d4", type = "bludgeoning" },
    ]
  }
}

template "cultist" {
  doc = "A sworn servant of something dark."

  stats = {
    hp = roll("2d8"), hit_dice = 2, hit_die = 8, monster = true, ac = 12, challenge = "1/8"

    strength = 11, dexterity = 12, constitution = 10, intelligence = 10, wisdom = 11, charisma = 10

    attacks = [
      { name = "scimitar", to_hit = 3, damage = "1d6+1", type = "slashing" },
    ]
    traits = ["Dark Devotion: advantage on saves against being charmed or frightened"]
  }
}

template "dire_wolf" {
  doc = "A wolf as big as a horse."

  stats = {
    hp = roll("5d10+10"), hit_dice = 5, hit_die = 10, monster = true, ac = 14, speed = 50, challenge = "1"

    strength = 17, dexterity = 15, constitution = 15, intelligence = 3, wisdom = 12, charisma = 7

    attacks = [
      { name = "bite", to_hit = 5, damage = "2d6+3", type = "piercing", effect = "DC 13 Strength save, or prone" },
    ]
    traits = ["Pack Tactics: advantage to attack a creature that has an able ally of this one within 5 feet"]
  }
}

template "gargoyle" {
  doc = "A statue that hunts."

  stats = {
    hp = roll("7d8+21"), hit_dice = 7, hit_die = 8, monster = true, ac = 15, challenge = "2"

    strength = 15, dexterity = 11, constitution = 16, intelligence = 6, wisdom = 11, charisma = 7

    nonadamantine_resistances = ["bludgeoning", "piercing", "slashing"]
    immunities                = ["poison"]
    condition_immunities      = ["exhaustion", "petrified", "poisoned"]
    attacks = [
      { name = "bite", to_hit = 4, damage = "1d6+2", type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = 4, damage = "1d6+2", type = "slashing", multiattack = 1 },
    ]
    traits = [
      "Flies 60 feet",
      "False Appearance: passes for a statue while still",
    ]
  }
}

template "ghoul" {
  doc = "An undead eater of flesh."

  stats = {
    hp = roll("5d8"), hit_dice = 5, hit_die = 8, monster = true, ac = 12, challenge = "1"

    strength = 13, dexterity = 15, constitution = 10, intelligence = 7, wisdom = 10, charisma = 6

    immunities           = ["poison"]
    condition_immunities = ["charmed", "exhaustion", "poisoned"]
    attacks = [
      { name = "bite", to_hit = 2, damage = "2d6+2", type = "piercing" },
      { name = "claws", to_hit = 4, damage = "2d4+2", type = "slashing", effect = "DC 10 Constitution save, or paralyzed for 1 minute, saving again as each turn ends; not elves or undead" },
    ]
  }
}

template "giant_rat" {
  doc = "A rat as big as a dog."

  stats = {
    hp = roll("2d6"), hit_dice = 2, hit_die = 6, monster = true, ac = 12, challenge = "1/8"

    strength = 7, dexterity = 15, constitution = 11, intelligence = 2, wisdom = 10, charisma = 4

    attacks = [
      { name = "bite", to_hit = 4, damage = "1d4+2", type = "piercing" },
    ]
    traits = ["Pack Tactics: advantage to attack a creature that has an able ally of this one within 5 feet"]
  }
}

template "giant_spider" {
  doc = "A spider as big as a pony."

  stats = {
    hp = roll("4d10+4"), hit_dice = 4, hit_die = 10, monster = true, ac = 14, challenge = "1"

    strength = 14, dexterity = 16, constitution = 12, intelligence = 2, wisdom = 11, charisma = 4

    attacks = [
      { name = "bite", to_hit = 5, damage = "1d8+3", type = "piercing", effect = "DC 11 Constitution save against 2d8 poison, for half; at 0 from the poison, stable but poisoned and paralyzed for 1 hour" },
      { name = "web", to_hit = 5, ranged = true, effect = "restrained until a DC 12 Strength check; the web recharges on 5 or 6" },
    ]
    traits = ["Climbs 30 feet, on ceilings and webs too"]
  }
}

template "gnoll" {
  doc = "A hyena-headed marauder."

  stats = {
    hp = roll("5d8"), hit_dice = 5, hit_die = 8, monster = true, ac = 15, challenge = "1/2"

    strength = 14, dexterity = 12, constitution = 11, intelligence = 6, wisdom = 10, charisma = 7

    attacks = [
      { name = "bite", to_hit = 4, damage = "1d4+2", type = "piercing" },
      { name = "spear", to_hit = 4, damage = "1d6+2", type = "piercing" },
      { name = "longbow", to_hit = 3, damage = "1d8+1", type = "piercing", ranged = true },
    ]
    traits = ["Rampage: on dropping a creature in melee, a bonus action to move half its speed and bite"]
  }
}

# The core has its hit points.
override "template.goblin" {
  stats = {
    ac = 15, challenge = "1/4"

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
    hp = roll("2d8+2"), hit_dice = 2, hit_die = 8, monster = true, ac = 16, challenge = "1/8"

    strength = 13, dexterity = 12, constitution = 12, intelligence = 10, wisdom = 11, charisma = 10

    attacks = [
      { name = "spear", to_hit = 3, damage = "1d6+1", type = "piercing" },
    ]
  }
}

template "hill_giant" {
  doc = "A huge, hungry brute."

  stats = {
    hp = roll("10d12+40"), hit_dice = 10, hit_die = 12, monster = true, ac = 13, speed = 40, challenge = "5"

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
    hp = roll("2d8+2"), hit_dice = 2, hit_die = 8, monster = true, ac = 18, challenge = "1/2"

    strength = 13, dexterity = 12, constitution = 12, intelligence = 10, wisdom = 10, charisma = 9

    attacks = [
      { name = "longsword", to_hit = 3, damage = "1d8+1", type = "slashing" },
      { name = "longbow", to_hit = 3, damage = "1d8+1", type = "piercing", ranged = true },
    ]
    traits = ["Martial Advantage: once a turn, 2d6 more damage to a creature within 5 feet of an able ally"]
  }
}

template "knight" {
  doc = "A warrior in plate."

  stats = {
    hp = roll("8d8+16"), hit_dice = 8, hit_die = 8, monster = true, ac = 18, challenge = "3"

    strength = 16, dexterity = 11, constitution = 14, intelligence = 11, wisdom = 11, charisma = 15

    save = { con = 4, wis = 2 }
    attacks = [
      { name = "greatsword", to_hit = 5, damage = "2d6+3", type = "slashing", multiattack = 2 },
      { name = "heavy crossbow", to_hit = 2, damage = "1d10", type = "piercing", ranged = true },
    ]
    traits = [
      "Brave: advantage on saves against being frightened",
      "Leadership: for 1 minute between rests, allies within 30 feet add 1d4 to attacks and saves",
      "Parry: a reaction adds 2 to AC against one melee attack",
    ]
  }
}

template "kobold" {
  doc = "A small, scaly tunneller."

  stats = {
    hp = roll("2d6-2"), hit_dice = 2, hit_die = 6, monster = true, ac = 12, challenge = "1/8"

    strength = 7, dexterity = 15, constitution = 9, intelligence = 8, wisdom = 7, charisma = 8

    attacks = [
      { name = "dagger", to_hit = 4, damage = "1d4+2", type = "piercing" },
      { name = "sling", to_hit = 4, damage = "1d4+2", type = "bludgeoning", ranged = true },
    ]
    traits = [
      "Pack Tactics: advantage to attack a creature that has an able ally of this one within 5 feet",
      "Sunlight Sensitivity: disadvantage to attack in sunlight",
    ]
  }
}

template "ogre" {
  doc = "A dim, strong giant."

  stats = {
    hp = roll("7d10+21"), hit_dice = 7, hit_die = 10, monster = true, ac = 11, speed = 40, challenge = "2"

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
    hp = roll("2d8+6"), hit_dice = 2, hit_die = 8, monster = true, ac = 13, challenge = "1/2"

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
    hp = roll("7d10+21"), hit_dice = 7, hit_die = 10, monster = true, ac = 13, speed = 40, challenge = "3"

    strength = 20, dexterity = 12, constitution = 17, intelligence = 3, wisdom = 12, charisma = 7

    attacks = [
      { name = "beak", to_hit = 7, damage = "1d10+5", type = "piercing", multiattack = 1 },
      { name = "claws", to_hit = 7, damage = "2d8+5", type = "slashing", multiattack = 1 },
    ]
  }
}

template "scout" {
  doc = "A tracker."

  stats = {
    hp = roll("3d8+3"), hit_dice = 3, hit_die = 8, monster = true, ac = 13, challenge = "1/2"

    strength = 11, dexterity = 14, constitution = 12, intelligence = 11, wisdom = 13, charisma = 11

    attacks = [
      { name = "shortsword", to_hit = 4, damage = "1d6+2", type = "piercing", multiattack = 2 },
      { name = "longbow", to_hit = 4, damage = "1d8+2", type = "piercing", ranged = true },
    ]
    traits = ["Its multiattack may be two longbow shots instead"]
  }
}

# The core has its hit points.
override "template.skeleton" {
  stats = {
    ac = 13, challenge = "1/4"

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
    hp = roll("5d8"), hit_dice = 5, hit_die = 8, monster = true, ac = 12, speed = 0, challenge = "1"

    strength = 1, dexterity = 14, constitution = 11, intelligence = 10, wisdom = 10, charisma = 11

    resistances            = ["acid", "cold", "fire", "lightning", "thunder"]
    nonmagical_resistances = ["bludgeoning", "piercing", "slashing"]
    immunities             = ["necrotic", "poison"]
    condition_immunities   = ["charmed", "exhaustion", "grappled", "paralyzed", "petrified", "poisoned", "prone", "restrained", "unconscious"]
    attacks = [
      { name = "life drain", to_hit = 4, damage = "3d6", type = "necrotic", effect = "DC 10 Constitution save, or maximum hit points drop by the damage until a long rest" },
    ]
    traits = [
      "Flies 50 feet, through creatures and objects too",
      "Sunlight Sensitivity: disadvantage to attack in sunlight",
    ]
  }
}

template "thug" {
  doc = "Hired muscle."

  stats = {
    hp = roll("5d8+10"), hit_dice = 5, hit_die = 8, monster = true, ac = 11, challenge = "1/2"

    strength = 15, dexterity = 11, constitution = 14, intelligence = 10, wisdom = 10, charisma = 11

    attacks = [
      { name = "mace", to_hit = 4, damage = "1d6+2", type = "bludgeoning", multiattack = 2 },
      { name = "heavy crossbow", to_hit = 2, damage = "1d10", type = "piercing", ranged = true },
    ]
    traits = ["Pack Tactics: advantage to attack a creature that has an able ally of this one within 5 feet"]
  }
}

template "troll" {
  doc = "A giant whose wounds close."

  stats = {
    hp = roll("8d10+40"), hit_dice = 8, hit_die = 10, monster = true, ac = 15, challenge = "5"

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

template "veteran" {
  doc = "A seasoned soldier."

  stats = {
    hp = roll("9d8+18"), hit_dice = 9, hit_die = 8, monster = true, ac = 17, challenge = "3"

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
    hp = roll("9d8+18"), hit_dice = 9, hit_die = 8, monster = true, ac = 12, challenge = "3"

    strength = 15, dexterity = 13, constitution = 14, intelligence = 10, wisdom = 11, charisma = 10

    nonsilvered_immunities = ["bludgeoning", "piercing", "slashing"]
    attacks = [
      { name = "bite", to_hit = 4, damage = "1d8+2", type = "piercing", multiattack = 1, effect = "a humanoid makes a DC 12 Constitution save, or is cursed with lycanthropy" },
      { name = "claws", to_hit = 4, damage = "2d4+2", type = "slashing", multiattack = 1 },
    ]
    traits = ["Shapechanger: an action to become a wolf (speed 40, bite only) or a humanoid (AC 11, spear only)"]
  }
}

template "wight" {
  doc = "An undead warrior."

  stats = {
    hp = roll("6d8+18"), hit_dice = 6, hit_die = 8, monster = true, ac = 14, challenge = "3"

    strength = 15, dexterity = 14, constitution = 16, intelligence = 10, wisdom = 13, charisma = 15

    resistances             = ["necrotic"]
    nonsilvered_resistances = ["bludgeoning", "piercing", "slashing"]
    immunities              = ["poison"]
    condition_immunities    = ["exhaustion", "poisoned"]
    attacks = [
      { name = "life drain", to_hit = 4, damage = "1d6+2", type = "necrotic", effect = "DC 13 Constitution save, or maximum hit points drop by the damage until a long rest" },
      { name = "longsword", to_hit = 4, damage = "1d8+2", type = "slashing", multiattack = 2 },
      { name = "longbow", to_hit = 4, damage = "1d8+2", type = "piercing", ranged = true },
    ]
    traits = [
      "Its multiattack may be two longbow shots, or have life drain for one longsword",
      "Sunlight Sensitivity: disadvantage to attack in sunlight",
    ]
  }
}

template "wolf" {
  doc = "A pack hunter."

  stats = {
    hp = roll("2d8+2"), hit_dice = 2, hit_die = 8, monster = true, ac = 13, speed = 40, challenge = "1/4"

    strength = 12, dexterity = 15, constitution = 12, intelligence = 3, wisdom = 12, charisma = 6

    attacks = [
      { name = "bite", to_hit = 4, damage = "2d4+2", type = "piercing", effect = "DC 11 Strength save, or prone" },
    ]
    traits = ["Pack Tactics: advantage to attack a creature that has an able ally of this one within 5 feet"]
  }
}

template "young_red_dragon" {
  doc = "Already a terror."

  stats = {
    hp = roll("17d10+85"), hit_dice = 17, hit_die = 10, monster = true, ac = 18, speed = 40, challenge = "10"

    strength = 23, dexterity = 10, constitution = 21, intelligence = 14, wisdom = 11, charisma = 19

    save       = { dex = 4, con = 9, wis = 4, cha = 8 }
    immunities = ["fire"]
    attacks = [
      { name = "bite", to_hit = 10, damage = "2d10+6", type = "piercing", extra = "1d6", extra_type = "fire", multiattack = 1 },
      { name = "claw", to_hit = 10, damage = "2d6+6", type = "slashing", multiattack = 2 },
    ]
    traits = [
      "Flies 80 feet",
      "Fire Breath: a 30-foot cone, DC 17 Dexterity save against 16d6 fire, for half; recharges on 5 or 6",
    ]
  }
}

template "zombie" {
  doc = "A walking corpse."

  stats = {
    hp = roll("3d8+9"), hit_dice = 3, hit_die = 8, monster = true, ac = 8, speed = 20, challenge = "1/4"

    strength = 13, dexterity = 6, constitution = 16, intelligence = 3, wisdom = 6, charisma = 5

    save                 = { wis = 0 }
    immunities           = ["poison"]
    condition_immunities = ["poisoned"]
    attacks = [
      { name = "slam", to_hit = 3, damage = "1d6+1", type = "bludgeoning" },
    ]
    traits = ["Undead Fortitude: dropped by a hit that is not radiant or critical, it stays at 1 on a Constitution save of DC 5 + the damage"]
  }
}
