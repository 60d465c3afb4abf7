test "proficiency follows the level, unless it was given" {
  script = <<-EOT
    add Oda level 4
    add Bo level 17
    add Odd level 4 proficiency 5
    expect Oda.proficiency == 2 && Bo.proficiency == 6
    set Oda and Odd level 5
    expect Oda.proficiency == 3 && Odd.proficiency == 5
  EOT
}

test "experience and money" {
  script = <<-EOT
    add Oda level 4 xp 6400
    Oda gains 99 xp
    Oda gains 1 xp
    expect said "experience for level 5"
    Oda gains 30 gold
    Oda spends 10 gold
    expect refused Oda spends 21 gold
    expect Oda.level == 4 && Oda.xp == 6500 && Oda.gold == 20
  EOT
}

test "a monster's kind is unknown until it is given" {
  script = <<-EOT
    add Thing monster
    add Vex
    expect Thing.kind_of_creature == "unknown" && Vex.kind_of_creature == "humanoid"
  EOT
}
