test "a fireball is rolled once and saved against by each, and a higher slot adds a die" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots third 9 slots fifth 9
    add 2 Orc hp 200 ac 13 monster
    dice 3 3 3 3 3 3 3 3 15 14
    Odo casts fireball on Orc *
    expect Orc_1.hp == 188 && Orc_2.hp == 176 && Odo.slots.third == 8
    dice 2 2 2 2 2 2 2 2 2 2 1
    Odo casts fireball on Orc 1 at fifth level
    expect Orc_1.hp == 168 && Odo.slots.fifth == 8
    Odo casts fireball on Orc * for 30 rolled 20, 3
    expect Orc_1.hp == 153 && Orc_2.hp == 146
    Odo casts fireball on Orc 1 at level 5
    Odo casts fireball on Orc 2 with a 5th level slot
    expect Odo.slots.fifth == 6
  EOT
}

test "a spell takes the lowest slot that will do, and is refused without one" {
  script = <<-EOT
    add Odo slots second 1 slots third 1
    add Orc hp 200
    expect refused Odo casts fireball on Orc at second level
    expect refused Odo casts fireball on Orc at fourth level
    expect refused Odo casts fire bolt on Orc at second level
    expect refused Odo casts fireball
    expect refused Odo casts shield on Orc
    expect refused Odo casts cure wounds on Orc and Odo
    expect refused Odo casts fireball on Orc rolled 3, 4
    Odo casts cure wounds
    expect Odo.slots.second == 0 && Odo.slots.third == 1
    Odo casts fireball on Orc without a slot
    expect Odo.slots.third == 1
    inflict stunned on Odo
    expect refused Odo casts fire bolt on Orc
  EOT
}

test "any other spell spends its slot, and its marker ends with concentration" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots second 9 slots third 9
    add Vex
    Odo casts misty step
    Odo casts "wall of bees" on Vex at third level
    expect Odo.slots.second == 8 && Odo.slots.third == 8
    Odo casts fly on Vex
    expect Vex.under_spell && Odo.concentrating
    wait 10 minutes
    expect !Vex.under_spell && !Odo.concentrating
    Odo casts fly on Vex
    inflict concentrating "something else" on Odo
    expect !Vex.under_spell
  EOT
}

test "cantrips grow at levels 5, 11 and 17, and a critical hit doubles them" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6
    add Orc hp 200 ac 13 monster
    dice 10 5
    Odo casts fire bolt on Orc
    expect Orc.hp == 195
    set Odo level 5
    dice 20 5 5 5 5
    Odo casts fire bolt on Orc
    expect Orc.hp == 175
    set Odo level 11
    dice 2 2 2 1
    Odo casts sacred flame on Orc
    expect Orc.hp == 169
    set Odo level 17
    dice 10 1 10 1 10 1 10 1
    Odo casts eldritch blast on Orc
    expect Orc.hp == 165
    dice 12 12 12 12 19
    Odo casts poison spray on Orc
    expect Orc.hp == 165
  EOT
}

test "darts and rays are shared out in turn, with one more for each higher slot" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9 slots second 9 slots third 9
    add 2 Orc hp 200 ac 13 monster
    dice 1 2 3
    Odo casts magic missile on Orc *
    expect Orc_1.hp == 194 && Orc_2.hp == 197
    dice 10 1 1 2 10 2 2 10 3 3
    Odo casts scorching ray on Orc 2 at third level
    expect Orc_2.hp == 185
  EOT
}

test "healing adds the modifier, and does nothing for the undead or the dead" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9 slots third 9 slots ninth 9
    add Vex hp 1/200
    add Ghoul hp 1/20 creature type undead
    dice 2 2 2
    Odo casts cure wounds on Vex at third level
    expect Vex.hp == 11
    dice 1 1 1 1 1 1 1 1 1
    Odo casts healing word on Vex at ninth level
    expect Vex.hp == 24
    inflict blinded on Vex
    Odo casts heal on Vex
    expect Vex.hp == 124 && !Vex.blinded
    Odo casts cure wounds on Ghoul
    expect Ghoul.hp == 1
    dice 3
    Odo casts false life at third level
    expect Odo.temp_hp == 17
    inflict dead on Vex
    expect refused Odo casts cure wounds on Vex
    expect refused Odo casts revivify on Odo
    Odo casts revivify on Vex
    expect Vex.hp == 1 && !Vex.dead && !Vex.unconscious
  EOT
}

test "mass heal shares out 700 hit points" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots ninth 9
    add Giant hp 1/601
    add Titan hp 2/600
    Odo casts mass heal on Titan and Giant
    expect Giant.hp == 601 && Titan.hp == 102
  EOT
}

test "sleep takes the weakest first, passes over the undead, and ends with damage" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9
    add Big hp 12 monster
    add Mid hp 8 monster
    add Small hp 4 monster
    add Bones hp 1 creature type undead
    dice 4 4 4 4 4
    Odo casts sleep on Big, Mid, Small and Bones
    expect Small.unconscious && Mid.unconscious && !Big.unconscious && !Bones.unconscious
    apply 1 to Mid
    expect !Mid.unconscious && Small.unconscious
    wait 1 minute
    expect !Small.unconscious
  EOT
}

test "bless adds a d4 until another spell takes the concentration" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9
    add Vex hp 30 ac 15
    arm Vex with dagger to hit 5 damage 1d4 piercing
    add Orc hp 200 ac 13 monster
    Odo casts bless on Vex
    dice 5 3 4
    Vex attacks Orc
    expect Orc.hp == 196
    Odo casts bless on Odo
    expect !Vex.blessed && Odo.blessed
    Odo casts shield of faith on Vex
    expect !Odo.blessed && Vex.ac == 17
    apply 60 to Odo
    expect Vex.ac == 15
  EOT
}

test "hold person holds humanoids, who save again as each turn ends" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots second 9 slots third 9
    add Orc hp 200 ac 13 monster
    add Wolf creature type beast
    add Odd condition immunities paralyzed
    expect refused Odo casts hold person on Orc and Wolf
    dice 2
    Odo casts hold person on Wolf and Odd at third level
    expect !Wolf.paralyzed && !Odd.paralyzed
    start fight
    dice 2
    Odo casts hold person on Orc
    dice 14
    next round
    expect Orc.paralyzed
    dice 15
    next round
    expect !Orc.paralyzed
  EOT
}

test "spirit guardians strike as each turn starts, until concentration ends" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots fourth 9
    add Orc hp 200 ac 13 monster
    start fight
    Odo casts spirit guardians on Orc choosing necrotic
    expect Orc.hp == 200 && Orc.speed == 15
    Orc is vulnerable to necrotic
    dice 2 2 2 2 1
    next turn
    expect Orc.hp == 184
    clear concentrating from Odo
    next round
    next round
    expect Orc.hp == 184 && Orc.speed == 30 && !Odo.keeping_up
  EOT
}

test "acid arrow burns again after a hit, and splashes on a miss" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots second 9 slots third 9
    add Orc hp 200 ac 13 monster
    start fight
    dice 10 2 2 2 2 2
    Odo casts acid arrow on Orc at third level
    expect Orc.hp == 190
    dice 1 2 3
    next round
    expect Orc.hp == 184 && !Orc.under_spell
    dice 2 3 3 3 3
    Odo casts acid arrow on Orc
    next round
    expect Orc.hp == 178
  EOT
}

test "a spiritual weapon strikes again for a bonus action, with a die for every two slots" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots fifth 9
    add Orc hp 200 ac 13 monster
    start fight
    expect refused Odo repeats spiritual weapon on Orc
    dice 10 1 1
    Odo casts spiritual weapon on Orc
    expect Orc.hp == 194 && Odo.used_this_turn.bonus_action && !Odo.used_this_turn.action && !Odo.concentrating
    next round
    dice 10 2 2
    Odo repeats spiritual weapon on Orc
    expect Orc.hp == 186 && Odo.slots.fifth == 8 && Odo.used_this_turn.bonus_action && !Odo.used_this_turn.action
    wait 1 minute
    expect refused Odo repeats spiritual weapon on Orc
  EOT
}

test "hunter's mark adds a d6 against its quarry, and can be moved" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9
    arm Odo with bow to hit 5 damage 1 piercing
    add 2 Orc hp 200 ac 13 monster
    Odo casts hunter's mark on Orc 1
    dice 20 3 3
    Odo attacks Orc 1
    dice 10
    Odo attacks Orc 2
    expect Orc_1.hp == 193 && Orc_2.hp == 199
    Odo repeats hunter's mark on Orc 2
    dice 10 6
    Odo attacks Orc 2
    expect Orc_2.hp == 192 && Odo.slots.first == 8
  EOT
}

test "branding smite adds to one hit" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots third 9
    arm Odo with sword to hit 5 damage 1 slashing
    add Orc hp 200 ac 13 monster
    Orc resists slashing
    Odo casts branding smite
    dice 10 2 2 2
    Odo attacks Orc
    expect Orc.hp == 194 && !Odo.concentrating
  EOT
}

test "phantasmal killer hurts as each turn ends, until a save" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots fourth 9
    add Orc hp 200 ac 13 monster
    start fight
    dice 2
    Odo casts phantasmal killer on Orc
    expect Orc.frightened && Orc.hp == 200
    dice 5 5 5 5 2
    next round
    expect Orc.hp == 180
    dice 5 5 5 5 15
    next round
    expect Orc.hp == 180 && !Orc.frightened && !Orc.under_spell
  EOT
}

test "shield is offered where it would turn a hit or stop darts" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9
    set Odo spells shield
    add Orc hp 200 ac 13 monster slots first 1
    arm Orc with axe to hit 5 damage 1d12 slashing
    start fight
    dice 12 1
    Orc attacks Odo
    expect Odo.hp == 59 && Odo.slots.first == 9
    dice 11
    Orc attacks Odo
    choose yes
    expect Odo.hp == 59 && Odo.ac == 17 && Odo.slots.first == 8
    next round
    expect Odo.ac == 12
    Orc casts magic missile on Odo
    choose yes
    expect Odo.hp == 59
  EOT
}

test "counterspell is sure up to its own level, and takes a check above it" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots third 9
    set Odo spells counterspell
    add Orc hp 200 ac 13 monster slots third 1 slots fifth 2
    Orc casts fireball on Odo
    choose yes
    expect Odo.hp == 60 && Odo.slots.third == 8 && Orc.slots.third == 0
    dice 11
    Orc casts cone of cold on Odo
    choose yes
    expect Odo.hp == 60
    dice 10 1 1 1 1 1 1 1 1 1
    Orc casts cone of cold on Odo
    choose yes
    expect Odo.hp == 52
  EOT
}

test "a counterspell can be countered" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots third 9
    add Orc hp 200 ac 13 monster slots third 2
    set Odo and Orc spells counterspell
    start fight
    dice 1 1 1 1 1 1 1 1 1
    Orc casts fireball on Odo
    choose yes
    choose yes
    expect Odo.hp == 52 && Orc.slots.third == 0
  EOT
}

test "hellish rebuke answers whoever did the damage" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots first 9
    set Odo spells hellish rebuke
    add Orc hp 200 ac 13 monster
    dice 4 5 1
    apply 3 to Odo from Orc
    choose yes
    expect Orc.hp == 191
  EOT
}

test "an innate spell takes a use, and no slot" {
  script = <<-EOT
    add Imp
    add Vex hp 30
    grant innate spell to Imp with spell magic missile uses 1
    dice 1 1 1
    Imp uses innate spell on Vex
    expect Vex.hp == 24
    expect refused Imp uses innate spell on Vex
    Imp takes a long rest
    Imp casts magic missile on Vex
    expect refused Imp casts magic missile on Vex
  EOT
}

test "a spell of the table's own is one line" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6 slots third 9
    add Orc hp 200 ac 13 monster
    set Odo spells frost lance with level 2 damage 3d8 type cold higher 1d8 save dex half true
    dice 5 5 5 5 15
    Odo casts frost lance on Orc
    expect Orc.hp == 190
  EOT
}
