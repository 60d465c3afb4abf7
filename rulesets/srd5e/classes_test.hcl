test "a class and a level are enough to play" {
  script = <<-EOT
    add Ilse as cleric level 5
    expect Ilse.max_hp == 8 + 4 * 5 + 5 * 2 && Ilse.ac == 17 && Ilse.hit_dice == 5 && Ilse.hit_die == 8
    expect Ilse.wisdom == 18 && Ilse.spell_dc == 15 && Ilse.spell_attack == 7 && Ilse.proficiency == 3
    expect max_roll(Ilse.save.wis) == 7 && Ilse.save.dex == nil && max_roll(Ilse.skill.insight) == 7
    expect Ilse.features.destroy_undead && !Ilse.features.divine_strike
    add Brakka as fighter
    expect Brakka.level == 1 && Brakka.max_hp == 12 && Brakka.ac == 18
    expect Brakka.attacks[0].to_hit == 5 && max_roll(Brakka.attacks[0].damage) == 8 + 3 + 2
  EOT
}

test "hit points, armor and speed of every class at level 5" {
  script = <<-EOT
    add Barbarian as barbarian level 5
    expect Barbarian.max_hp == 50 && Barbarian.ac == 14 && Barbarian.speed == 40
    add Bard as bard level 5
    expect Bard.max_hp == 38 && Bard.ac == 13 && Bard.speed == 30
    add Druid as druid level 5
    expect Druid.max_hp == 38 && Druid.ac == 15 && Druid.speed == 30
    add Fighter as fighter level 5
    expect Fighter.max_hp == 44 && Fighter.ac == 18 && Fighter.speed == 30
    add Monk as monk level 5
    expect Monk.max_hp == 38 && Monk.ac == 16 && Monk.speed == 40
    add Paladin as paladin level 5
    expect Paladin.max_hp == 44 && Paladin.ac == 19 && Paladin.speed == 30
    add Ranger as ranger level 5
    expect Ranger.max_hp == 44 && Ranger.ac == 16 && Ranger.speed == 30
    add Rogue as rogue level 5
    expect Rogue.max_hp == 38 && Rogue.ac == 15 && Rogue.speed == 30
    add Sorcerer as sorcerer level 5
    expect Sorcerer.max_hp == 37 && Sorcerer.ac == 15 && Sorcerer.speed == 30
    add Warlock as warlock level 5
    expect Warlock.max_hp == 38 && Warlock.ac == 13 && Warlock.speed == 30
    add Wizard as wizard level 5
    expect Wizard.max_hp == 32 && Wizard.ac == 12 && Wizard.speed == 30
  EOT
}

test "slots of full casters, half casters and warlocks" {
  script = <<-EOT
    add WizardB as wizard level 1
    expect map(slot_level, WizardB.slots[#]) == [2, 0, 0, 0, 0, 0, 0, 0, 0]
    add ClericF as cleric level 5
    expect map(slot_level, ClericF.slots[#]) == [4, 3, 2, 0, 0, 0, 0, 0, 0]
    add BardL as bard level 11
    expect map(slot_level, BardL.slots[#]) == [4, 3, 3, 3, 2, 1, 0, 0, 0]
    add DruidU as druid level 20
    expect map(slot_level, DruidU.slots[#]) == [4, 3, 3, 3, 3, 2, 2, 1, 1]
    add PaladinB as paladin level 1
    expect map(slot_level, PaladinB.slots[#]) == [0, 0, 0, 0, 0, 0, 0, 0, 0]
    add PaladinC as paladin level 2
    expect map(slot_level, PaladinC.slots[#]) == [2, 0, 0, 0, 0, 0, 0, 0, 0]
    add RangerF as ranger level 5
    expect map(slot_level, RangerF.slots[#]) == [4, 2, 0, 0, 0, 0, 0, 0, 0]
    add PaladinT as paladin level 19
    expect map(slot_level, PaladinT.slots[#]) == [4, 3, 3, 3, 2, 0, 0, 0, 0]
    add WarlockB as warlock level 1
    expect map(slot_level, WarlockB.slots[#]) == [1, 0, 0, 0, 0, 0, 0, 0, 0]
    add WarlockF as warlock level 5
    expect map(slot_level, WarlockF.slots[#]) == [0, 0, 2, 0, 0, 0, 0, 0, 0]
    add WarlockR as warlock level 17
    expect map(slot_level, WarlockR.slots[#]) == [0, 0, 0, 0, 4, 1, 1, 1, 1]
    add FighterJ as fighter level 9
    expect map(slot_level, FighterJ.slots[#]) == [0, 0, 0, 0, 0, 0, 0, 0, 0]
  EOT
}

test "what was not typed follows a new level, and what was spent stays spent" {
  script = <<-EOT
    add Wick as wizard level 4 ac 15
    apply 5 to Wick
    set Wick slots first 1
    set Wick level 5
    expect Wick.hp == 27 && Wick.max_hp == 32 && Wick.ac == 15 && Wick.hit_dice == 5
    expect Wick.slots.first == 1 && Wick.slots.third == 2 && Wick.spell_dc == 15
  EOT
}

test "features come and go with the class and the level, and one that was revoked stays so" {
  script = <<-EOT
    add Oda class fighter level 4
    revoke second wind from Oda
    set Oda level 5
    expect Oda.features.extra_attack && !Oda.features.second_wind
    set Oda class rogue
    expect Oda.features.uncanny_dodge && !Oda.features.extra_attack && !Oda.features.action_surge
  EOT
}
