test "a check adds the skill's whole bonus, or else the modifier" {
  script = <<-EOT
    add Vex dex 16 str 8 cha 14 skill stealth 7 skill intimidation 5
    dice 8 8 8 8 8 3
    Vex checks stealth dc 15
    expect said "succeeds: 15 against DC 15"
    Vex checks acrobatics dc 12
    expect said "fails: 11 against DC 12"
    Vex checks str
    expect said "gets 7"
    Vex checks strength intimidation
    expect said "gets 10"
    Vex makes a dc 14 dex check +1d4
    expect said "succeeds: 14"
  EOT
}

test "the poisoned, the frightened and the exhausted check at a disadvantage, initiative too" {
  script = <<-EOT
    add Vex
    add Oda
    add Bo
    inflict poisoned on Vex
    inflict frightened on Oda
    inflict exhaustion on Bo
    dice 18 4
    Vex checks stealth
    expect said "gets 4"
    dice 18
    Vex checks stealth with advantage
    expect said "gets 18"
    dice 4 5 6 20 20 7
    roll initiative
    expect initiative(Vex) == 4 && initiative(Oda) == 6 && initiative(Bo) == 7
  EOT
}

test "a group's totals are given in order" {
  script = <<-EOT
    add 2 Orc hp 60
    Orc * checks perception dc 13 rolled 12, 18
    expect said "Orc 1 fails: 12"
    expect said "Orc 2 succeeds: 18"
    Orc * save dex dc 13 against 10 fire for half rolled 12, 18
    expect Orc_1.hp == 50 && Orc_2.hp == 55
    Orc * save dex dc 13 against 10 fire for half rolled 13
    expect Orc_1.hp == 45 && Orc_2.hp == 50
  EOT
}

test "to roll a skill is to check it" {
  script = <<-EOT
    add Vex skill stealth 7
    dice 9
    Vex rolls stealth dc 15
    expect said "succeeds: 16 against DC 15"
  EOT
}
