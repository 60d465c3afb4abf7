chapter "casting" {
  doc   = "What a spellcaster has on the sheet."
  book  = "Spellcasting"
  needs = ["levels"]
}

table "slot_level" {
  book = "Spell Level"

  rows = {
    first   = { from = 1, number = 1, aliases = ["1st"] }
    second  = { from = 2, number = 2, aliases = ["2nd"] }
    third   = { from = 3, number = 3, aliases = ["3rd"] }
    fourth  = { from = 4, number = 4, aliases = ["4th"] }
    fifth   = { from = 5, number = 5, aliases = ["5th"] }
    sixth   = { from = 6, number = 6, aliases = ["6th"] }
    seventh = { from = 7, number = 7, aliases = ["7th"] }
    eighth  = { from = 8, number = 8, aliases = ["8th"] }
    ninth   = { from = 9, number = 9, aliases = ["9th"] }
  }
}

pool "slots" {
  doc     = "Spell slots of each level, as in slots first 4."
  book    = "Spell Slots"
  aliases = ["spell slots", "level slots", "level spell slots"]
  per     = "slot_level"
  min     = 0
  follows = true
  manual  = true
  section = "Spellcasting"
  card    = false
}

formula "casts_spells" {
  doc   = "Whether a sheet has a place for spellcasting."
  value = "who.spell_mod != 0 || who.spell_dc != 8 + who.proficiency || any(slot_level, who.max_slots[#] > 0)"

  param "who" { type = "character" }
}

formula "lowest_slot" {
  doc   = "The lowest slot that a caster has left, of a level or higher; or none."
  value = "find(slot_level, .number >= least && who.slots[#] > 0)"

  param "who" { type = "character" }
  param "least" { default = 1 }
}

on "long_rest_end" "slots_return" {
  doc  = "A long rest gives back every slot."
  book = "Spell Slots"

  rule "each_level" {
    each = { slot = slot_level }
    do   = set(self.slots[slot], self.max_slots[slot])
  }
}

stat "spell_mod" {
  doc     = "The modifier of the ability that it casts spells with."
  book    = "Casting a Spell"
  label   = "spell modifier"
  aliases = ["spell modifier", "spellcasting modifier", "spellcasting mod"]
  follows = true
  idle    = true
}

stat "spell_dc" {
  doc     = "What a save against its spells must reach."
  book    = "Casting a Spell"
  label   = "spell DC"
  aliases = ["spell save dc", "save dc"]
  default = 8 + self.proficiency + self.spell_mod
  follows = true
  manual  = true
  section = "Spellcasting"
  idle    = !casts_spells(self)
}

stat "spell_attack" {
  doc     = "The whole bonus to its spell attacks."
  book    = "Casting a Spell"
  aliases = ["spell attack bonus", "spell to hit"]
  default = self.proficiency + self.spell_mod
  follows = true
  manual  = true
  section = "Spellcasting"
  idle    = !casts_spells(self)
  reads   = with_sign(self.spell_attack)
}
