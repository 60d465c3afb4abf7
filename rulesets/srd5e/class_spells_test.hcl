test "a class's spells follow its level, unless they were typed" {
  script = <<-EOT
    add Odo as wizard level 4
    add Ilse as cleric spells bane
    add Pal as paladin
    expect has(Odo.spells, "shield") && !has(Odo.spells, "fireball") && len(Pal.spells) == 0
    set Odo and Ilse level 5
    expect has(Odo.spells, "fireball") && len(Ilse.spells) == 1
  EOT
}

test "a cleric heals more, and is healed by it" {
  script = <<-EOT
    add Ilse as cleric level 6 hp 1/40 spell mod 4
    add Vex hp 1/30
    dice 1
    Ilse casts cure wounds on Vex
    expect Vex.hp == 9 && Ilse.hp == 4
  EOT
}

test "an evoker adds to one roll, and a cantrip is never wasted" {
  script = <<-EOT
    add Odo as wizard level 10 int 20
    add Orc hp 200 ac 13 monster
    dice 10 1 1 10 1 1 10 1 1
    Odo casts scorching ray on Orc
    expect Orc.hp == 189
    dice 4 4 20
    Odo casts acid splash on Orc
    expect Orc.hp == 185
  EOT
}

test "a warlock adds Charisma to each blast" {
  script = <<-EOT
    add Wyl as warlock level 5 cha 18
    add Orc hp 200 ac 13 monster
    dice 10 1 10 1
    Wyl casts eldritch blast on Orc
    expect Orc.hp == 190
  EOT
}

test "a sorcerer adds Charisma to fire, and pays to quicken or twin" {
  script = <<-EOT
    add Sol as sorcerer level 6 cha 18
    add 2 Orc hp 200 ac 13 monster
    start fight
    dice 1 1 1 1 1 1 1 1 1
    Sol casts fireball on Orc 1 as a bonus action
    expect Orc_1.hp == 188 && Sol.features.font_of_magic.uses_left == 4 && !Sol.used_this_turn.action
    Sol casts haste on Orc *
    expect Orc_2.ac == 15 && Sol.features.font_of_magic.uses_left == 1
    expect refused Sol casts fire bolt on Orc 1 as a bonus action
  EOT
}

test "nobody casts in a rage or in a beast's shape" {
  script = <<-EOT
    add Dru as druid level 2
    Dru uses wild shape
    expect len(Dru.spells) == 0
    expect refused Dru casts cure wounds
    clear beast shaped from Dru
    inflict raging on Dru
    expect len(Dru.spells) == 0
    expect refused Dru casts cure wounds
  EOT
}

test "Sculpt Spells spares one, and one more for each level" {
  script = <<-EOT
    add Wiz as wizard level 3
    add 3 Pal hp 20
    add Orc hp 20 monster
    Wiz casts burning hands on Orc and Pal * sparing Pal 1 and Pal 2 for 6 rolled 1, 1
    expect Orc.hp == 14 && Pal_1.hp == 20 && Pal_3.hp == 14
    expect refused Wiz casts burning hands on Orc and Pal * sparing Pal *
    expect refused Orc casts burning hands on Pal * sparing Pal 1 without a slot
  EOT
}

test "a deity answers on a d100 of the level or less" {
  script = <<-EOT
    add Ilse as cleric level 10
    dice 10
    Ilse uses divine intervention
    expect said "answers"
  EOT
}
