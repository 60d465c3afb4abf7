test "the cantrips that leave something behind" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6
    add Orc hp 200 ac 13 monster regeneration 10
    arm Orc with axe to hit 5 damage 1d12 slashing
    start fight
    dice 10 1
    Odo casts ray of frost on Orc
    dice 10 1
    Odo casts shocking grasp on Orc
    dice 10 1
    Odo casts chill touch on Orc
    dice 1 1
    Odo casts vicious mockery on Orc
    heal Orc 4
    expect Orc.hp == 196 && Orc.speed == 20 && !can_react(Orc)
    next turn
    expect Orc.hp == 196 && can_react(Orc)
    dice 20 2
    Orc attacks Odo
    dice 20 1 1
    Orc attacks Odo
    expect Odo.hp == 58
    next turn
    expect Orc.speed == 30
  EOT
}

test "guidance, shillelagh, spare the dying, goodberry and lesser restoration" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9 slots second 9
    add Vex hp 0/30
    add Orc hp 200 ac 13 monster
    Odo casts spare the dying on Vex
    expect Vex.stable
    Odo casts goodberry
    Odo uses goodberry on Vex
    expect Vex.hp == 1 && carried(Odo, "goodberry") == 9
    inflict poisoned on Vex
    Odo casts lesser restoration on Vex
    expect !Vex.poisoned
    Odo casts guidance on Vex
    dice 10 4
    Vex checks stealth
    expect !Odo.concentrating && !Vex.under_spell
    Odo casts shillelagh
    dice 7 8
    Odo attacks Orc with shillelagh
    expect Orc.hp == 188
  EOT
}

test "bane takes a d4 away, and faerie fire and guiding bolt give advantage" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9
    add Vex hp 30 ac 15
    arm Vex with dagger to hit 5 damage 1d4 piercing
    add Orc hp 200 ac 13 monster
    arm Orc with axe to hit 5 damage 1d12 slashing
    dice 1
    Odo casts bane on Orc
    dice 10 4
    Orc attacks Odo
    expect Odo.hp == 60
    dice 1
    Odo casts faerie fire on Orc
    dice 2 10 1
    Vex attacks Orc
    expect Orc.hp == 199
    clear concentrating from Odo
    dice 10 1 1 1 1
    Odo casts guiding bolt on Orc
    dice 2 10 1
    Vex attacks Orc
    expect Orc.hp == 194 && !Orc.under_spell
  EOT
}

test "haste speeds a creature up, and then costs it a turn" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots third 9
    add Vex hp 30 ac 15
    arm Vex with dagger to hit 5 damage 1d4 piercing
    add Orc hp 200 ac 13 monster
    start fight
    Odo casts haste on Vex
    expect Vex.ac == 17 && Vex.speed == 60
    dice 10 1 10 1
    Vex multiattacks Orc
    expect Orc.hp == 198
    dice 2 15
    Vex saves dex dc 15 against 10 fire
    expect Vex.hp == 30
    clear concentrating from Odo
    next turn
    expect acting == Orc && Vex.ac == 15
  EOT
}

test "slow holds until a Wisdom save" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots third 9
    add Orc hp 200 ac 13 monster
    grant extra attack to Orc
    start fight
    dice 1
    Odo casts slow on Orc
    expect Orc.ac == 11 && Orc.speed == 15 && Orc.attacks_per_action == 1 && !can_react(Orc)
    dice 11
    Orc saves dex dc 10 against 10 fire
    expect Orc.hp == 190
    dice 15
    next round
    expect Orc.ac == 13
  EOT
}

test "spells that change the sheet" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9 slots second 9 slots third 9 slots fourth 9
    set Odo dex 14
    Odo casts mage armor
    Odo casts shield
    expect Odo.ac == 20
    wait 1 round
    Odo casts barkskin
    expect Odo.ac == 16
    Odo casts aid at third level
    expect Odo.hp == 70 && Odo.max_hp == 70
    Odo casts protection from energy choosing acid
    apply 10 acid to Odo
    expect Odo.hp == 65
    Odo casts stoneskin
    apply 10 slashing to Odo
    expect Odo.hp == 60
    Odo casts heroism
    expect refused inflict frightened on Odo
    wait 1 round
    expect Odo.temp_hp == 4
    wait 8 hours
    expect Odo.max_hp == 60 && Odo.ac == 12
  EOT
}

test "magic weapon and enlarge add to a weapon" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots second 9 slots fourth 9
    add Vex hp 30 ac 15
    arm Vex with dagger to hit 5 damage 1d4 piercing
    add Orc hp 200 ac 13 monster nonmagical immunities piercing
    Odo casts magic weapon on Vex at fourth level
    dice 6 1
    Vex attacks Orc
    expect Orc.hp == 197
    set Orc nonmagical immunities none
    Odo casts enlarge on Vex
    dice 10 1 4
    Vex attacks Orc
    expect Orc.hp == 192
  EOT
}

test "invisibility ends with an attack or a spell" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots second 9
    add Vex hp 30 ac 15
    arm Vex with dagger to hit 5 damage 1d4 piercing
    add Orc hp 200 ac 13 monster
    Odo casts invisibility on Vex
    dice 2 10 1
    Vex attacks Orc
    expect Orc.hp == 199 && !Vex.invisible
    Odo casts invisibility
    expect Odo.invisible
    Odo casts light
    expect !Odo.invisible
  EOT
}

test "blur, mirror image and fire shield meet an attack" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots second 9 slots fourth 9
    add Orc hp 200 ac 13 monster
    arm Orc with axe to hit 5 damage 1d12 slashing
    Odo casts blur
    dice 19 2
    Orc attacks Odo
    clear concentrating from Odo
    Odo casts mirror image
    dice 15 6
    Orc attacks Odo
    expect Odo.hp == 60
    Odo casts fire shield
    dice 15 7 1 3 4
    Orc attacks Odo
    expect Odo.hp == 59 && Orc.hp == 193 && has(Odo.resistances, "cold")
  EOT
}

test "death ward stops one death" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots fourth 9 slots ninth 9
    add Vex hp 30
    Odo casts death ward on Vex
    apply 99 to Vex
    expect Vex.hp == 1 && !Vex.under_spell
    Odo casts death ward on Vex
    Odo casts power word kill on Vex
    expect !Vex.dead
    Odo casts power word kill on Vex
    expect Vex.dead
  EOT
}

test "power word stun works up to 150 hit points" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots eighth 9
    add Orc hp 151 monster
    start fight
    Odo casts power word stun on Orc
    expect !Orc.stunned
    apply 1 to Orc
    Odo casts power word stun on Orc
    expect Orc.stunned
    dice 15
    next round
    expect !Orc.stunned
  EOT
}

test "hideous laughter needs a mind, and damage gives a save with advantage" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9
    add Orc hp 200 ac 13 monster
    add Ox int 4
    Odo casts hideous laughter on Ox
    expect !Ox.prone
    dice 1
    Odo casts hideous laughter on Orc
    expect Orc.prone && Orc.incapacitated
    dice 1 15
    apply 1 to Orc
    expect !Orc.incapacitated
  EOT
}

test "beacon of hope and regenerate" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9 slots third 9 slots seventh 9
    add Vex hp 1/100
    Odo casts beacon of hope on Vex
    Odo casts cure wounds on Vex
    expect Vex.hp == 13
    Odo casts regenerate on Vex
    expect Vex.hp == 60
    wait 1 minute
    expect Vex.hp == 70
  EOT
}

test "blight withers plants, and sunlight dazzles the undead" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots fourth 9 slots eighth 9
    add Tree hp 100 creature type plant
    add Ghoul hp 100 creature type undead
    dice 1 1 1 1 1 1 1 1 20 1
    Odo casts blight on Tree
    expect Tree.hp == 36
    dice 1 1 1 1 1 1 1 1 1 1 1 1 20 1
    Odo casts sunburst on Ghoul
    expect Ghoul.hp == 88 && Ghoul.blinded
  EOT
}

test "black tentacles crush whoever they hold, and thorns slash" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots fourth 9 slots sixth 9
    add Orc hp 200 ac 13 monster
    start fight
    Odo casts black tentacles on Orc
    dice 1 1 1 1
    next round
    expect Orc.hp == 197 && Orc.restrained
    dice 2 2 2
    next round
    expect Orc.hp == 191
    Orc is immune to slashing
    dice 1 1 1 1 1 1 1 1
    Odo casts wall of thorns on Orc
    next round
    expect Orc.hp == 184 && !Orc.restrained
  EOT
}

test "harm leaves a hit point, and disintegrate leaves nothing" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots sixth 9
    add Vex hp 50
    dice 6 6 6 6 6 6 6 6 6 6 6 6 6 6 1
    Odo casts harm on Vex
    expect Vex.hp == 1 && Vex.max_hp == 1
    wait 1 hour
    expect Vex.max_hp == 50
    dice 1 1 1 1 1 1 1 1 1 1 1
    Odo casts disintegrate on Vex
    expect Vex.dead
  EOT
}

test "feeblemind hurts whatever the save" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots eighth 9
    add Orc hp 200 ac 13 monster
    dice 1 1 1 1 20
    Odo casts feeblemind on Orc
    expect Orc.hp == 196 && Orc.intelligence == 10
    dice 1 1 1 1 1
    Odo casts feeblemind on Orc
    expect Orc.hp == 192 && Orc.intelligence == 1 && Orc.charisma == 1
  EOT
}

test "vampiric touch heals half of what it does" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots third 9
    add Orc hp 200 ac 13 monster
    apply 20 to Odo
    dice 10 3 3 3
    Odo casts vampiric touch on Orc
    expect Orc.hp == 191 && Odo.hp == 44
  EOT
}

test "the prismatic spells" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots seventh 9 slots ninth 9
    add Orc hp 200 ac 13 monster
    Orc resists acid
    dice 2 2 2 2 2 2 2 2 2 2 8 2 1 6 1
    Odo casts prismatic spray on Orc
    expect Orc.hp == 190 && Orc.restrained
    clear restrained from Orc
    Odo casts prismatic wall
    dice 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 20 1
    Odo repeats prismatic wall on Orc
    expect Orc.hp == 145 && !Orc.restrained && Orc.blinded
  EOT
}

test "a delayed blast gains a die each turn" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots seventh 9
    add Orc hp 200 ac 13 monster
    start fight
    Odo casts delayed blast fireball
    next round
    next round
    dice 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1
    Odo repeats delayed blast fireball on Orc
    expect Orc.hp == 186 && !Odo.concentrating
  EOT
}

test "a storm of vengeance changes each round" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots ninth 9
    add Orc hp 200 ac 13 monster
    start fight
    dice 1 1 1
    Odo casts storm of vengeance on Orc
    expect Orc.hp == 198 && Orc.deafened
    next round
    dice 6
    Odo repeats storm of vengeance on Orc
    next round
    dice 2 2 2 2 2 2 2 2 2 2 15
    Odo repeats storm of vengeance on Orc
    expect Orc.hp == 182
  EOT
}

test "a curse of wounds adds 1d8 necrotic to the caster's hits, while the caster concentrates" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    arm Odo with club to hit 5 damage 2 bludgeoning
    dice 1
    Odo casts bestow curse on Orc without a slot
    choose wounds
    dice 15 6
    Odo attacks Orc
    expect Orc.hp == 192
    apply 1 to Orc
    expect Orc.hp == 191
    clear concentrating from Odo
    expect !Orc.under_bestowed_curse
  EOT
}

test "from the fifth level a curse takes no concentration, and lasts 8 hours" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    Odo casts bless without a slot
    dice 1
    Odo casts bestow curse on Orc at fifth level without a slot
    choose weak wis
    expect Odo.blessed
    clear concentrating from Odo
    dice 20 2
    Orc saves wis dc 10 or prone
    expect Orc.prone
    wait 8 hours
    expect !Orc.under_bestowed_curse
  EOT
}

test "the other curses" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    arm Orc with axe to hit 5 damage 3
    dice 1 1 1
    Odo casts bestow curse on Orc at ninth level without a slot
    choose misses
    Odo casts bestow curse on Orc at ninth level without a slot
    choose dithers
    Odo casts bestow curse on Orc at fourth level without a slot
    choose other
    dice 19 2
    Orc attacks Odo
    expect Odo.hp == 10
    start fight
    dice 14
    next turn
    expect Orc.used_this_turn.action
  EOT
}

test "a web catches those who enter, burns for 2d4, and gives way to a Strength check" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    dice 20
    Odo casts web on Orc without a slot
    dice 1
    Odo repeats web on Orc
    expect Orc.restrained
    dice 3 4
    Odo repeats web on Orc ablaze
    expect Orc.hp == 193
    expect refused Odo repeats web on Orc crushing
    dice 14
    Orc escapes
    expect Orc.restrained
    dice 15
    Orc escapes
    expect !Orc.restrained
  EOT
}

test "the air where a wall of ice was broken does 5d6, and 1d6 for each higher slot" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    Odo casts wall of ice on Orc at seventh level without a slot for 10 rolled 1
    dice 2 2 2 2 2 2 15
    Odo repeats wall of ice on Orc
    expect Orc.hp == 184
  EOT
}

test "an arcane hand crushes for 2d6 and the modifier" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    Odo casts arcane hand without a slot
    dice 2 5
    Odo repeats arcane hand on Orc crushing
    expect Orc.hp == 190
  EOT
}

test "a guardian of faith is gone once it has dealt 60" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    Odo casts guardian of faith without a slot
    dice 1 20 1 1
    repeat 4 times Odo repeats guardian of faith on Orc
    expect Orc.hp == 130
    expect refused Odo repeats guardian of faith on Orc
  EOT
}

test "alter self grows a weapon, and animated objects have their figures" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    Odo casts alter self choosing slashing without a slot
    dice 10 4
    Odo attacks Orc
    expect Orc.hp == 195
    Odo casts animate objects without a slot
    expect len(Odo.attacks) == 0
    add Coin as tiny animated object
    dice 10 1
    Coin attacks Orc
    expect Orc.hp == 190 && same_side(Coin, Odo)
  EOT
}

test "reduce takes 1d4 from a weapon, and enfeeblement half" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    arm Orc with axe to hit 5 damage 6
    set Odo hp 50/50
    dice 1
    Odo casts reduce on Orc without a slot
    dice 15 4
    Orc attacks Odo
    choose kept
    expect Odo.hp == 48
    dice 20 1
    Orc saves str dc 10 or prone
    expect Orc.prone
    Orc stands
    Odo casts ray of enfeeblement on Orc without a slot rolled 20
    dice 15
    Orc attacks Odo
    choose kept
    expect Odo.hp == 45
    start fight
    dice 15
    next round
    expect !Orc.under_spell
  EOT
}

test "a heroes' feast adds 2d10 to hit points and their maximum for a day" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    dice 4 5
    Odo casts heroes feast on Odo without a slot
    apply 5 poison to Odo
    expect Odo.hp == 19 && Odo.max_hp == 19
    wait 24 hours
    expect Odo.max_hp == 10
  EOT
}

test "a wish heals in full, and later spells then hurt" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    set Orc hp 1
    Odo casts wish on Orc without a slot
    choose health
    expect Orc.hp == 200
    dice 7
    Odo casts mage armor without a slot
    expect Odo.hp == 3
    Odo takes a long rest
    Odo casts wish without a slot
    choose spell
    expect !Odo.strained_by_wish
    Odo casts wish without a slot
    choose other
    expect Odo.strained_by_wish
  EOT
}

test "the indigo ray petrifies on three failures, and the violet blinds until the caster's turn" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    start fight
    dice 6 1
    Odo casts prismatic spray on Orc without a slot for 10
    dice 1 20 1 1
    next round
    next round
    next round
    expect Orc.restrained && !Orc.petrified
    next round
    expect Orc.petrified && !Orc.restrained
    add Imp monster
    dice 7 1
    Odo casts prismatic spray on Imp without a slot for 10
    expect Imp.blinded
    dice 15
    next round
    expect !Imp.blinded && !Imp.incapacitated
  EOT
}

test "a warding bond halves the damage, and the caster takes as much" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    Odo casts warding bond on Orc without a slot
    apply 9 fire to Orc
    expect Orc.hp == 196 && Odo.hp == 6 && Orc.ac == 11
    apply 12 to Orc
    expect Odo.hp == 0 && !Orc.under_spell
  EOT
}

test "a divine word goes by the hit points that are left" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    add Imp hp 20 monster
    add Elk hp 35 monster
    Odo casts divine word on Orc, Imp and Elk without a slot rolled 1, 1, 1
    expect !Orc.deafened && Imp.dead && Elk.blinded && !Elk.stunned
  EOT
}

test "greater restoration ends one thing" {
  script = <<-EOT
    add Odo level 17 spell dc 15 spell attack 5 spell mod 3
    add Orc hp 200 monster
    inflict exhaustion 2 on Odo
    Odo casts greater restoration without a slot
    expect Odo.exhaustion.level == 1
  EOT
}
