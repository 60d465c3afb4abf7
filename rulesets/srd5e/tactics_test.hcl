test "tactics help the dying before drinking" {
  script = <<-EOT
    add Ana hp 5/20
    add Bo hp 10
    add Cy hp 10
    add Rat
    give 2 potion to Ana
    apply 10 to Bo and Cy
    set Cy death failures 1
    start fight with Ana and Rat
    Bo joins
    Cy joins
    dice 1 2
    play turn against Rat
    expect Cy.hp == 5 && Bo.hp == 0
    remove Bo
    next round
    dice 4 4
    play turn against Rat
    expect Ana.hp == 15
  EOT
}

test "a multiattack moves on as each enemy falls" {
  script = <<-EOT
    add Bear
    arm Bear with claw to hit 5 damage 4 multiattack 3
    add Big hp 20 ac 10
    add Small hp 4 ac 10
    start fight
    dice 10 10 10
    play turn against Big and Small
    expect Small.hp == 0 && Big.hp == 12
  EOT
}

test "a fight that is played out rolls initiative and the players' saves" {
  script = <<-EOT
    option players roll death saves true
    add Ana hp 10 ac 10
    add Bo hp 10
    add Orc hp 5 ac 10 monster
    arm Ana with club to hit 0 damage 5
    apply 10 to Bo
    dice 3 18 9 15 12
    play out Ana and Bo against Orc
    expect initiative(Bo) == 18 && Bo.death_successes == 1 && Orc.dead
  EOT
}

test "the prone stand up to attack, and Extra Attack is made" {
  script = <<-EOT
    add Oda as fighter level 5 hp 44
    add Gob hp 50 monster
    arm Gob with claw to hit 20 damage 1 slashing multiattack 2
    revoke action surge from Oda
    group party Oda
    inflict prone on Oda and Gob
    start fight
    dice 15 15 1 15 15 1 10 10
    play turn
    play turn
    expect !Oda.prone && !Gob.prone && Gob.hp == 50 - 2 * 7 && Oda.hp == 42
  EOT
}

test "melee gets at the back rank only when the front has fallen, and an arrow at once" {
  script = <<-EOT
    add Elf
    add Bear
    arm Bear with claw to hit 20 damage 10 multiattack 2
    arm Elf with bow to hit 20 damage 1 ranged
    add Wall hp 10
    add Mo hp 5/30 rank back
    start fight with Elf and Bear
    Wall joins
    Mo joins
    dice 10
    play turn against Wall and Mo
    expect Wall.hp == 10 && Mo.hp == 4
    dice 10 10
    play turn against Wall and Mo
    expect Wall.hp == 0 && Mo.hp == 0
  EOT
}

test "an area catches more the larger it is, the front rank first" {
  script = <<-EOT
    add Mo rank back
    add Ana
    add Bo
    expect caught_by(everyone, "cone", 15) == [Ana, Bo]
    expect len(caught_by(everyone, "sphere", 20)) == 3
    expect caught_by(everyone, "line", 30) == [Ana]
    option most in an area 2
    expect len(caught_by(everyone, "sphere", 20)) == 2
  EOT
}

test "the sides that tactics are given are the sides, until the scene ends" {
  script = <<-EOT
    add Ana
    add Bo
    start fight
    play turn against Bo
    expect !same_side(Ana, Bo)
    end fight
    expect same_side(Ana, Bo)
  EOT
}

test "a free power comes before the attacks, and a bonus action after them" {
  script = <<-EOT
    add Wyrm as adult red dragon
    add Imp
    add Ana hp 200 ac 10
    arm Imp with sting to hit 20 damage 1
    grant power to Imp with takes bonus action damage 5
    set Wyrm fire breath uses 0
    revoke legendary actions from Wyrm
    start fight
    dice 1 1 1 1
    play turn against Ana
    expect Ana.frightened && Ana.hp == 200
    dice 10
    play turn against Ana
    expect Ana.hp == 194
  EOT
}

test "a forecast is told of a power that tactics leave alone" {
  script = <<-EOT
    add Imp
    grant power to Imp with takes reaction damage 5
    expect Imp.left_to_gm == ["power"]
  EOT
}

test "nobody hacks at the immune while another foe can be hurt, or another weapon would hurt it" {
  script = <<-EOT
    add Bo
    arm Bo with sword to hit 5 damage 6 slashing
    arm Bo with knife to hit 5 damage 2 piercing silvered
    add Wolfman hp 10 monster nonsilvered immunities slashing, piercing
    add Wolf hp 20 monster
    start fight
    dice 15 15
    play turn against Wolfman and Wolf
    expect Wolf.hp == 14
    next round
    play turn against Wolfman
    expect Wolfman.hp == 8
  EOT
}

test "a forecast is told of an attack that can hurt no foe" {
  script = <<-EOT
    add Bo
    arm Bo with sword to hit 5 damage 6 slashing
    add Ooze monster immunities slashing
    expect attacks_partly_played(Bo) == ["sword (every foe is immune to it)"]
  EOT
}
