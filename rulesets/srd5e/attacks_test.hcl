test "an attack hits on a tie, and rolls no damage on a miss" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    dice 10 7
    Ana attacks Foe
    expect Foe.hp == 190
    dice 9 10 1
    Ana attacks Foe with axe
    expect Foe.hp == 190
    Ana attacks Foe
    expect Foe.hp == 186
  EOT
}

test "a 20 always hits and rolls the dice twice, and a 1 always misses" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    set Foe ac 30
    dice 20 7 2
    Ana attacks Foe
    expect Foe.hp == 188
    set Foe ac 2
    dice 1
    Ana attacks Foe
    expect Foe.hp == 188
  EOT
}

test "a critical hit doubles every die of the hit" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    arm Ana with brand to hit 5 damage 1d8+3 slashing plus 2d6 fire
    Foe resists fire
    dice 20 1 2 3 3 3 3 5 6
    Ana attacks Foe with brand plus 1d6
    expect Foe.hp == 200 - (1 + 2 + 3) - 6 - (5 + 6)
  EOT
}

test "a penalty can bring damage to 0 but not below" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    arm Ana with axe to hit -1 damage 1d4-3 slashing
    dice 16 1
    Ana attacks Foe
    expect Foe.hp == 200 && len(Ana.attacks) == 1
  EOT
}

test "the table can roll an attack itself" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    Ana attacks Foe rolled 14 dealing 9
    expect Foe.hp == 200
    Ana attacks Foe rolled 15 dealing 9
    expect Foe.hp == 191
    set Foe ac 30
    dice 1 2
    Ana attacks Foe rolled 25 critical
    expect Foe.hp == 185
  EOT
}

test "an attack needs a weapon, an able attacker and a living target" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    arm Ana with bow to hit 5 damage 1d8 piercing ranged
    expect refused Foe attacks Ana
    expect refused Ana multiattacks Foe
    expect refused Ana attacks Foe with bow nonlethal
    inflict dead on Foe
    Ana attacks Foe
    expect said "already dead"
    inflict stunned on Ana
    expect refused Ana attacks Foe
  EOT
}

test "advantage takes the higher die, disadvantage the lower, and together they cancel" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    dice 3 12 1
    Ana attacks Foe with advantage
    expect Foe.hp == 196
    dice 12 3
    Ana attacks Foe with disadvantage
    expect Foe.hp == 196
    inflict poisoned on Ana
    inflict prone on Ana
    dice 12 2
    Ana attacks Foe with advantage
    expect Foe.hp == 191
  EOT
}

test "conditions that spoil an attack" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    inflict blinded on Ana
    dice 19 2
    Ana attacks Foe
    clear blinded from Ana
    inflict frightened on Ana
    dice 19 2
    Ana attacks Foe
    clear frightened from Ana
    inflict poisoned on Ana
    dice 19 2
    Ana attacks Foe
    clear poisoned from Ana
    inflict prone on Ana
    dice 19 2
    Ana attacks Foe
    clear prone from Ana
    inflict restrained on Ana
    dice 19 2
    Ana attacks Foe
    clear restrained from Ana
    inflict exhaustion 3 on Ana
    dice 19 2
    Ana attacks Foe
    clear exhaustion from Ana
    inflict invisible on Foe
    dice 19 2
    Ana attacks Foe
    clear invisible from Foe
    expect Foe.hp == 200
  EOT
}

test "conditions that ease an attack" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    inflict blinded on Foe
    dice 2 19 1
    Ana attacks Foe
    clear blinded from Foe
    inflict prone on Foe
    dice 2 19 1
    Ana attacks Foe
    clear prone from Foe
    inflict restrained on Foe
    dice 2 19 1
    Ana attacks Foe
    clear restrained from Foe
    inflict stunned on Foe
    dice 2 19 1
    Ana attacks Foe
    clear stunned from Foe
    inflict petrified on Foe
    dice 2 19 1
    Ana attacks Foe
    clear petrified from Foe
    inflict invisible on Ana
    dice 2 19 1
    Ana attacks Foe
    clear invisible from Ana
    expect Foe.hp == 200 - 5 * 4 - 2
  EOT
}

test "the prone are harder to shoot" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    arm Ana with bow to hit 5 damage 1d8 piercing ranged
    inflict prone on Foe
    dice 19 2
    Ana attacks Foe with bow
    expect Foe.hp == 200
  EOT
}

test "a hit on the paralyzed is critical only from close by" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    arm Ana with bow to hit 5 damage 1d8 piercing ranged
    inflict paralyzed on Foe
    dice 2 10 4 4
    Ana attacks Foe
    expect Foe.hp == 189
    dice 2 10 4
    Ana attacks Foe with bow
    expect Foe.hp == 185
    dice 2 9
    Ana attacks Foe
    expect Foe.hp == 185
  EOT
}

test "a melee hit on the dying is two failed saves" {
  script = <<-EOT
    add Ana hp 40 ac 15
    add Foe hp 200 ac 15
    arm Ana with axe to hit 5 damage 1d12+3 slashing
    apply 200 to Foe
    dice 2 10 4 4
    Ana attacks Foe
    expect Foe.death_failures == 2
  EOT
}

test "initiative is rolled for those who have none" {
  script = <<-EOT
    add Ana
    add Bo
    add Gob as goblin
    initiative Bo 0
    dice 10 9
    roll initiative
    expect initiative(Ana) == 10 && initiative(Bo) == 0 && initiative(Gob) == 11
    start fight
    expect acting == Gob
  EOT
}

test "an initiative bonus takes the place of Dexterity" {
  script = <<-EOT
    add Oda dex 14 initiative bonus 7
    add Wick dex 14 initiative bonus -1
    add Bo dex 14 initiative bonus 0
    dice 10 10 10
    roll initiative
    expect initiative(Oda) == 17 && initiative(Wick) == 9 && initiative(Bo) == 10
  EOT
}

test "a sign after the target changes the roll, in a multiattack too" {
  script = <<-EOT
    add Oda
    add Wick hp 60 ac 18
    arm Oda with bow to hit 5 damage 1d8+3 piercing ranged multiattack 2
    dice 5
    Oda attacks Wick +7
    expect Wick.hp == 60
    dice 10 3 4
    Oda attacks Wick +1d4
    expect Wick.hp == 53
    dice 14
    Oda attacks Wick -2
    expect said "17 against AC 18"
    dice 11 1 11 1
    Oda multiattacks Wick +2
    expect Wick.hp == 45
  EOT
}

test "the unconscious are prone, so an archer has no advantage" {
  script = <<-EOT
    add Oda
    add Wick hp 10
    add Ooze hp 10 condition immunities prone
    arm Oda with bow to hit 5 damage 1d8+3 piercing ranged
    apply 10 to Wick and Ooze
    expect Wick.prone && !Ooze.prone
    dice 3 15
    Oda attacks Wick
    expect Wick.death_failures == 0
    heal Wick 1
    expect Wick.prone && !Wick.unconscious
  EOT
}

test "an attack can be adjacent, distant, or at long range" {
  script = <<-EOT
    add Oda
    add Gob hp 99
    arm Oda with bow to hit 0 damage 1d6 piercing ranged
    arm Oda with pike to hit 0 damage 1d10 piercing
    dice 15 2
    Oda attacks Gob adjacent
    dice 15 2
    Oda attacks Gob at long range
    expect Gob.hp == 99
    inflict paralyzed on Gob
    dice 2 15 1 1
    Oda attacks Gob adjacent
    expect Gob.hp == 97
    dice 2 15 1
    Oda attacks Gob with pike distant
    expect Gob.hp == 96
  EOT
}

test "a group can share one initiative" {
  script = <<-EOT
    add 3 Gob dex mod 2
    add 2 Rat
    dice 10 4 5
    roll initiative for Gob * together
    roll initiative for Rat *
    expect initiative(Gob_1) == 12 && initiative(Gob_3) == 12 && initiative(Rat_1) == 4 && initiative(Rat_2) == 5
  EOT
}

test "a multiattack can be made with one weapon" {
  script = <<-EOT
    add Gob hp 99
    add Scout
    arm Scout with sword to hit 0 damage 1 slashing multiattack 2
    arm Scout with bow to hit 0 damage 10 piercing ranged
    dice 15 15
    Scout multiattacks Gob with bow
    expect Gob.hp == 79
  EOT
}

test "nobody attacks with the target's weapon" {
  script = <<-EOT
    add Oda
    add Gob
    arm Oda with bow to hit 5 damage 1d8+3 piercing ranged
    expect refused Gob attacks Oda with bow
  EOT
}
