test "a caster throws a fireball at a crowd, and a cantrip when the slots are gone" {
  script = <<-EOT
    add Odo spell dc 15 spell attack 6 slots third 1 spells fire bolt, fireball, misty step
    add 3 Orc hp 30 ac 13 monster
    start fight
    dice 1 1 1 1 1 1 1 1 1 1 1
    play turn against Orc *
    expect Orc_1.hp == 22 && Orc_3.hp == 22 && Odo.slots.third == 0
    next round
    dice 10 2
    play turn against Orc *
    expect Orc_1.hp == 20
  EOT
}

test "a caster spends no slot where a cantrip or a weapon does as well, or on the immune" {
  script = <<-EOT
    add Odo slots third 1 spells fireball
    arm Odo with club to hit 5 damage 1d4
    add Imp hp 30 immunities fire monster
    add Rat hp 1 monster
    start fight
    play turn against Imp and Rat
    expect Odo.slots.third == 1
  EOT
}

test "a slot is not wasted on the weakest" {
  script = <<-EOT
    add Odo spell dc 15 slots seventh 1 spells finger of death
    add Rat hp 1 monster
    add Giant hp 100 monster
    inflict prone on Odo
    start fight
    dice 1 1 1 1 1 1 1 1
    play turn against Rat and Giant
    expect Giant.hp == 63 && Rat.hp == 1 && !Odo.prone
  EOT
}

test "rays move on as each enemy falls" {
  script = <<-EOT
    add Odo slots first 1 spells magic missile
    add Big hp 30 monster
    add Small hp 2 monster
    start fight
    dice 1 1 1
    play turn against Big and Small
    expect Small.dead && Big.hp == 26
  EOT
}

test "a healer wakes the dying with a word, and then casts only a cantrip" {
  script = <<-EOT
    add Ilse spell mod 3 slots first 2 spells healing word, guiding bolt, sacred flame
    add Vex hp 0/30
    add Orc hp 200 ac 13 monster
    start fight
    dice 2 5 1 10
    play turn against Orc
    expect Vex.hp == 5 && Orc.hp == 195 && Ilse.slots.first == 1
  EOT
}

test "a spiritual weapon is swung again each turn" {
  script = <<-EOT
    add Ilse spell mod 3 slots second 2 spells spiritual weapon
    add Orc hp 200 ac 13 monster
    start fight
    dice 15 1
    play turn against Orc
    next round
    dice 15 2
    play turn against Orc
    expect Orc.hp == 191 && Ilse.slots.second == 1
  EOT
}

test "a caster keeps one concentration, but lets go of one that holds nobody" {
  script = <<-EOT
    add Odo spell dc 15 slots second 3 spells hold person
    add 2 Orc hp 200 ac 13 monster
    start fight
    dice 20
    play turn against Orc *
    next round
    dice 1
    play turn against Orc *
    expect Orc_1.paralyzed && Odo.slots.second == 1
    dice 1
    next round
    play turn against Orc *
    expect !Orc_2.paralyzed && Odo.slots.second == 1
  EOT
}

test "mage armor is cast before a fight that is played out" {
  script = <<-EOT
    add Odo slots first 2 spells mage armor, fire bolt
    add Rat hp 1 monster
    play out Odo against Rat
    expect Odo.ac == 13 && Odo.slots.first == 1
    end fight
    expect !Odo.features.spellcasting.slot_spent
  EOT
}

test "a creature casts what is in its nature" {
  script = <<-EOT
    add Imp monster
    add Vex hp 30
    grant innate spell to Imp with spell magic missile uses 1
    start fight
    dice 1 1 1
    play turn against Vex
    expect Vex.hp == 24
  EOT
}

test "a caster hastes the best fighter, but not against the nearly dead" {
  script = <<-EOT
    add Odo slots third 2 spells haste
    add Bar as barbarian level 5
    add Rat hp 2 monster
    add Giant hp 200 monster
    start fight
    play turn against Giant
    expect Bar.attacks_per_action == 3 && Odo.slots.third == 1
    clear concentrating from Odo
    next round
    play turn against Rat
    expect Odo.slots.third == 1
  EOT
}

test "revivify is for those who died within the minute" {
  script = <<-EOT
    add Ilse slots third 2 spells revivify
    add Vex
    add Old
    inflict dead on Old
    add Orc hp 200 monster
    start fight
    inflict dead on Vex
    play turn against Orc
    next round
    play turn against Orc
    expect Vex.hp == 1 && Old.dead && Ilse.slots.third == 1
  EOT
}
