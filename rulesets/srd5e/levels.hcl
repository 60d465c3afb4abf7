chapter "levels" {
  doc  = "Levels, experience and money, and what kind of creature someone is."
  book = "Beyond 1st Level"
}

table "level_by_xp" {
  doc  = "The experience points that each level takes."
  book = "Character Advancement"

  rows = {
    level_1  = { from = 0, level = 1 }
    level_2  = { from = 300, level = 2 }
    level_3  = { from = 900, level = 3 }
    level_4  = { from = 2700, level = 4 }
    level_5  = { from = 6500, level = 5 }
    level_6  = { from = 14000, level = 6 }
    level_7  = { from = 23000, level = 7 }
    level_8  = { from = 34000, level = 8 }
    level_9  = { from = 48000, level = 9 }
    level_10 = { from = 64000, level = 10 }
    level_11 = { from = 85000, level = 11 }
    level_12 = { from = 100000, level = 12 }
    level_13 = { from = 120000, level = 13 }
    level_14 = { from = 140000, level = 14 }
    level_15 = { from = 165000, level = 15 }
    level_16 = { from = 195000, level = 16 }
    level_17 = { from = 225000, level = 17 }
    level_18 = { from = 265000, level = 18 }
    level_19 = { from = 305000, level = 19 }
    level_20 = { from = 355000, level = 20 }
  }
}

stat "level" {
  doc     = "The character level, or the level that a monster casts its spells at."
  book    = "Character Advancement"
  aliases = ["lvl", "character level"]
  default = 1
  min     = 0
  idle    = self.monster && self.level == 1
}

stat "proficiency" {
  doc     = "The proficiency bonus: 2, and 1 more at levels 5, 9, 13 and 17."
  book    = "Proficiency Bonus"
  aliases = ["proficiency bonus", "prof"]
  default = 2 + floor(max(0, self.level - 1) / 4)
  follows = true
  manual  = true
  idle    = self.monster
  reads   = with_sign(self.proficiency)
}

stat "xp" {
  doc     = "Experience points."
  book    = "Character Advancement"
  aliases = ["experience", "experience points", "exp"]
  min     = 0
  manual  = true
  idle    = self.xp == 0
}

threshold "level_earned" {
  doc  = "Says when there is experience enough for a new level, which the GM then sets."
  book = "Character Advancement"
  when = !self.monster && self.level > 0 && level_by_xp[self.xp].level > self.level
  do   = say("{self} has the experience for level {level_by_xp[self.xp].level}")
}

stat "gold" {
  doc     = "Money, in gold pieces."
  book    = "Equipment"
  aliases = ["gp", "gold pieces"]
  min     = 0
  manual  = true
  idle    = self.gold == 0
}

stat "kind_of_creature" {
  doc     = "What kind of creature it is, which some spells and features ask. A monster's is unknown until it is given."
  book    = "Type"
  label   = "creature type"
  aliases = ["creature type"]
  default = self.monster ? "unknown" : "humanoid"
  idle    = self.kind_of_creature == "unknown"
  manual  = true

  values = [
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey",
    "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead", "unknown",
  ]
}

stat "challenge" {
  doc     = "The challenge rating, such as 1/4."
  book    = "Challenge"
  label   = "CR"
  aliases = ["cr", "challenge rating"]
  type    = "text"
  manual  = true
}
