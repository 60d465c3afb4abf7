test "resistance rounds down before vulnerability doubles" {
  script = <<-EOT
    add Imp hp 30
    Imp resists fire
    Imp is vulnerable to fire
    apply 7 fire to Imp # 7 halves to 3, which doubles to 6
    expect Imp.hp == 24
  EOT
}

test "those at 0 hit points are defeated, and sleepers are not" {
  script = <<-EOT
    add Ana hp 10
    add Bo hp 10
    add Rat hp 2 monster
    inflict unconscious on Ana
    apply 10 to Bo
    apply 2 to Rat
    remove defeated
    expect len(everyone) == 1 && Ana.unconscious
  EOT
}

test "a save halves before resistance, and each rounds down" {
  script = <<-EOT
    add Imp hp 30
    Imp resists fire
    Imp is vulnerable to fire, cold
    apply 15 fire to Imp halved # 15, 7, 3, 6
    expect Imp.hp == 24
    apply 7 cold to Imp halved # 7, 3, 6
    expect Imp.hp == 18
  EOT
}

test "two sources of resistance halve once" {
  script = <<-EOT
    add Imp hp 30
    Imp resists slashing
    Imp resists nonmagical slashing
    inflict petrified on Imp
    apply 12 slashing to Imp
    expect Imp.hp == 24
  EOT
}

test "resistance to nonmagical weapons" {
  script = <<-EOT
    add Wight hp 45
    Wight resists nonmagical bludgeoning, piercing, slashing
    apply 9 slashing to Wight
    expect Wight.hp == 41
    apply 9 slashing to Wight magical
    expect Wight.hp == 32
  EOT
}

test "immunity beats vulnerability" {
  script = <<-EOT
    add Golem hp 30
    Golem is immune to poison
    Golem is vulnerable to poison
    Golem takes 9 poison
    expect Golem.hp == 30
  EOT
}

test "a hit of two types is resisted by type" {
  script = <<-EOT
    add Imp hp 30
    Imp resists slashing
    Imp is vulnerable to radiant
    apply 7 slashing plus 4 radiant to Imp # 3 + 8
    expect Imp.hp == 19
    apply 3 slashing plus 3 slashing to Imp # half of 6, not 1 + 1
    expect Imp.hp == 16
  EOT
}

test "a hit of two types is one hit for death saves" {
  script = <<-EOT
    add Cleric hp 5/12
    apply 5 slashing plus 3 fire to Cleric
    expect Cleric.hp == 0 && Cleric.death_failures == 0
    apply 2 slashing plus 2 fire to Cleric
    expect Cleric.death_failures == 1
  EOT
}

test "a hit of two types is one hit for massive damage" {
  script = <<-EOT
    add Cleric hp 6/12
    apply 9 slashing plus 9 fire to Cleric
    expect Cleric.dead
  EOT
}

test "a hit of two types is one concentration save" {
  script = <<-EOT
    add Mage hp 40
    inflict concentrating "haste" on Mage
    apply 13 slashing plus 12 fire to Mage # DC 12
    dice 11
    choose roll
    expect !Mage.concentrating
    expect refused choose kept
  EOT
}

test "a small hit on temporary hit points never heals" {
  script = <<-EOT
    add Cleric hp 6/12
    grant Cleric 8 temp hp
    apply 3 to Cleric
    expect Cleric.hp == 6 && Cleric.temp_hp == 5
    apply 7 to Cleric
    expect Cleric.hp == 4 && Cleric.temp_hp == 0
  EOT
}

test "resistance comes before temporary hit points" {
  script = <<-EOT
    add Cleric hp 12
    Cleric resists cold
    grant Cleric 4 temp hp
    apply 10 cold to Cleric
    expect Cleric.hp == 11 && Cleric.temp_hp == 0
  EOT
}

test "temporary hit points keep the higher, or by option the newer" {
  script = <<-EOT
    add Cleric hp 12
    grant Cleric 7 temp hp
    grant Cleric 5 temp hp
    expect Cleric.temp_hp == 7
    grant Cleric 9 temporary hit points
    expect Cleric.temp_hp == 9
    option keep_higher_temp_hp false
    grant Cleric 2 temp hp
    expect Cleric.temp_hp == 2
  EOT
}

test "temporary hit points wake nobody, but shield the dying" {
  script = <<-EOT
    add Cleric hp 0/12
    grant Cleric 5 temp hp
    expect Cleric.hp == 0 && Cleric.unconscious && !Cleric.stable
    apply 2 to Cleric
    expect Cleric.death_failures == 0
    option temp_hp_shield_the_dying false
    apply 2 to Cleric
    expect Cleric.death_failures == 1 && Cleric.temp_hp == 1
  EOT
}

test "healing starts from 0 and stops at the maximum" {
  script = <<-EOT
    add Cleric hp 12
    apply 20 to Cleric
    expect Cleric.hp == 0 && Cleric.unconscious
    heal Cleric 3
    expect Cleric.hp == 3 && !Cleric.unconscious
    heal Cleric 50
    expect Cleric.hp == 12 && Cleric.temp_hp == 0
  EOT
}

test "a potion heals 2d4+2, and the unconscious cannot drink one unaided" {
  script = <<-EOT
    add Cleric hp 0/12
    add Rogue
    give potion to Cleric, Rogue
    expect refused Cleric uses potion
    dice 3 4
    Rogue uses potion on Cleric
    expect Cleric.hp == 9 && carried(Rogue, "potion_of_healing") == 0
  EOT
}

test "what is left over at 0 kills if it reaches maximum hit points" {
  script = <<-EOT
    add 2 Cleric hp 6/12
    apply 17 to Cleric 1
    expect !Cleric_1.dead && Cleric_1.death_failures == 0
    apply 18 to Cleric 2
    expect Cleric_2.dead
    apply 12 to Cleric 1
    expect Cleric_1.dead
  EOT
}

test "nothing helps or harms the dead" {
  script = <<-EOT
    add Cleric hp 12
    apply 24 to Cleric
    apply 5 to Cleric
    expect Cleric.dead && Cleric.death_failures == 0
    expect refused heal Cleric 5
    expect refused grant Cleric 5 temp hp
    expect refused use potion on Cleric
    expect refused stabilize Cleric
    expect refused Cleric takes a short rest
    expect refused Cleric takes a long rest
  EOT
}

test "a monster dies at 0" {
  script = <<-EOT
    dice 3 4
    add Goblin as goblin
    apply 6 to Goblin
    expect Goblin.hp == 1 && !Goblin.dead
    apply 1 to Goblin
    expect Goblin.dead
  EOT
}

test "a nonlethal blow knocks out, however hard" {
  script = <<-EOT
    add Orc monster hp 15
    apply 40 to Orc nonlethal
    expect Orc.unconscious && Orc.stable && !Orc.dead
    apply 1 to Orc
    expect Orc.dead
  EOT
}

test "a monster that was knocked out comes round" {
  script = <<-EOT
    add Orc monster hp 15
    dice 2
    apply 15 to Orc nonlethal
    wait 2 hours
    expect Orc.hp == 1 && !Orc.dead && !Orc.unconscious
  EOT
}

test "going from two failures to four still kills" {
  script = <<-EOT
    add 2 Cleric hp 0/12
    apply 1 to all critical
    expect Cleric_1.death_failures == 2 && !Cleric_1.dead
    Cleric 1 makes a death save of 1
    apply 1 to Cleric 2 critical
    expect Cleric_1.dead && Cleric_2.dead
  EOT
}

test "three successes give no hit point" {
  script = <<-EOT
    add Cleric hp 0/12
    dice 10 9 19
    repeat 3 times Cleric makes a death save
    expect Cleric.death_successes == 2 && Cleric.death_failures == 1
    Cleric makes a death save of 10
    expect Cleric.stable && Cleric.unconscious && Cleric.hp == 0
    expect Cleric.death_successes == 0 && Cleric.death_failures == 0
    expect refused Cleric makes a death save
  EOT
}

test "healing resets both counts" {
  script = <<-EOT
    add Cleric hp 0/12
    Cleric makes a death save of 15
    Cleric makes a death save of 1
    heal Cleric 1
    expect Cleric.death_successes == 0 && Cleric.death_failures == 0
    apply 1 to Cleric
    Cleric makes a death save of 2
    expect Cleric.death_failures == 1 && !Cleric.dead
  EOT
}

test "a 20 gives back 1 hit point" {
  script = <<-EOT
    add Cleric hp 0/12
    Cleric makes a death save of 1
    Cleric makes a death save of 20
    expect Cleric.hp == 1 && !Cleric.unconscious && Cleric.death_failures == 0
  EOT
}

test "the save is rolled at the start of the dying creature's turn" {
  script = <<-EOT
    add Orc monster hp 15
    add Cleric hp 12
    start fight
    apply 12 to Cleric
    expect Cleric.death_failures == 0
    dice 4
    next turn
    expect Cleric.death_failures == 1
    next turn
    expect Cleric.death_failures == 1 && Cleric.death_successes == 0
  EOT
}

test "players can roll their own saves, once a turn" {
  script = <<-EOT
    option players_roll_death_saves true
    add Cleric hp 0/12
    start fight
    expect Cleric.death_failures + Cleric.death_successes == 0
    choose 12
    expect Cleric.death_successes == 1
    next turn
    Cleric makes a death save of 3
    expect refused choose 3
    expect Cleric.death_failures == 1
  EOT
}

test "the stable come round after 1d4 hours" {
  script = <<-EOT
    add Cleric hp 0/12
    Cleric makes a death save of 5
    dice 3
    stabilize Cleric
    expect Cleric.stable && Cleric.death_failures == 0
    wait 2 hours 59 minutes
    expect Cleric.hp == 0
    wait 1 minute
    expect Cleric.hp == 1 && !Cleric.stable && !Cleric.unconscious
    expect refused stabilize Cleric
  EOT
}

test "damage ends stable, and gives no hit point" {
  script = <<-EOT
    add Cleric hp 0/12
    stabilize Cleric
    apply 1 to Cleric
    expect !Cleric.stable && Cleric.death_failures == 1 && Cleric.hp == 0
  EOT
}

test "a short rest spends Hit Dice" {
  script = <<-EOT
    add Fighter hp 5/40 hit_dice 4 hit_die 10 con_mod 2
    dice 6 3
    Fighter takes a short rest spending 2 hit dice # 8 + 5
    expect Fighter.hp == 18 && Fighter.hit_dice == 2
    expect refused Fighter spends 3 hit dice
    dice 10
    Fighter takes a short rest spending a hit die
    expect Fighter.hp == 30 && Fighter.hit_dice == 1
  EOT
}

test "Hit Dice are spent when the rest ends" {
  script = <<-EOT
    add Fighter hp 8/10 hit_die 8
    inflict ongoing damage on Fighter for 5 rounds with amount 1 type fire
    dice 6
    Fighter takes a short rest spending a hit die # 8 - 5 + 6; spent first, it would be 10 - 5
    expect Fighter.hp == 9 && Fighter.hit_dice == 0
  EOT
}

test "one who falls during a short rest keeps their Hit Dice" {
  script = <<-EOT
    add Goblin hp 2/7 monster
    inflict ongoing damage on Goblin for 5 rounds with amount 1 type fire
    Goblin takes a short rest spending a hit die
    expect said "spends no Hit Dice"
    expect Goblin.dead && Goblin.hit_dice == 1
  EOT
}

test "a short rest spends more Hit Dice than are left only by force" {
  script = <<-EOT
    add Fighter hp 5/40 hit_dice 1/4
    expect refused Fighter takes a short rest spending 2 hit dice
    Fighter takes a short rest
    expect Fighter.hp == 5 && Fighter.hit_dice == 1
    dice 3 4
    force Fighter takes a short rest spending 2 hit dice
    expect Fighter.hp == 12 && Fighter.hit_dice == 0
  EOT
}

test "a Hit Die never hurts" {
  script = <<-EOT
    add Mage hp 3/8 con_mod -2
    dice 1
    Mage spends 1 hit die
    expect Mage.hp == 3 && Mage.hit_dice == 0
  EOT
}

test "a creature at 0 neither spends Hit Dice nor begins a long rest" {
  script = <<-EOT
    add Cleric hp 0/12
    expect refused Cleric takes a short rest spending a hit die
    expect refused Cleric takes a long rest
  EOT
}

test "a long rest restores hit points and half the Hit Dice" {
  script = <<-EOT
    add Fighter hp 5/40 hit_dice 0/5
    add Squire hp 1/10 hit_dice 0/1
    grant Fighter 6 temp hp
    Fighter and Squire take a long rest
    expect Fighter.hp == 40 && Fighter.temp_hp == 0 && Fighter.hit_dice == 2
    expect Squire.hp == 10 && Squire.hit_dice == 1
  EOT
}

test "one long rest in 24 hours" {
  script = <<-EOT
    add Fighter
    Fighter takes a long rest
    wait 15 hours 59 minutes
    expect refused Fighter takes a long rest
    wait 1 minute
    option hours_between_long_rests 8
    Fighter takes a long rest
    Fighter takes a long rest
  EOT
}

test "exhaustion levels add up" {
  script = <<-EOT
    add Scout hp 25
    inflict exhaustion on Scout
    expect Scout.speed == 30
    inflict exhaustion on Scout
    expect Scout.speed == 15 && Scout.max_hp == 25
    inflict exhaustion 2 on Scout
    expect Scout.max_hp == 12 && Scout.hp == 12
    inflict exhaustion on Scout
    expect Scout.speed == 0 && !Scout.dead
    inflict exhaustion on Scout
    expect Scout.dead
  EOT
}

test "a long rest lifts exhaustion before it fills hit points" {
  script = <<-EOT
    add Scout hp 25
    inflict exhaustion 4 on Scout
    Scout takes a long rest
    expect Scout.exhaustion.level == 3 && Scout.hp == 25
  EOT
}

test "the concentration save is DC 10, or half the damage if that is more" {
  script = <<-EOT
    add Mage hp 60 con_mod 2
    inflict concentrating "fly" on Mage
    apply 4 to Mage
    dice 8
    choose roll
    expect Mage.concentrating
    apply 23 to Mage # DC 11
    dice 9
    choose roll
    expect Mage.concentrating
    apply 4 to Mage
    dice 7
    choose roll
    expect !Mage.concentrating
  EOT
}

test "damage to temporary hit points calls for a concentration save" {
  script = <<-EOT
    add Mage hp 20
    grant Mage 9 temp hp
    inflict concentrating on Mage
    apply 2 to Mage
    choose kept
    expect Mage.concentrating
    apply 2 to Mage
    choose lost
    expect !Mage.concentrating
  EOT
}

test "being incapacitated ends concentration, and its open saves" {
  script = <<-EOT
    add 2 Mage hp 20
    inflict concentrating on all
    apply 2 to all
    inflict stunned on Mage 1
    apply 18 to Mage 2
    expect !Mage_1.concentrating && !Mage_2.concentrating
    expect refused choose kept
  EOT
}

test "conditions that stop movement" {
  script = <<-EOT
    add 6 Guard
    inflict grappled on Guard 1
    inflict paralyzed on Guard 2
    inflict petrified on Guard 3
    inflict restrained on Guard 4
    inflict stunned on Guard 5
    inflict unconscious on Guard 6
    expect Guard_1.speed == 0 && Guard_2.speed == 0 && Guard_3.speed == 0
    expect Guard_4.speed == 0 && Guard_5.speed == 0 && Guard_6.speed == 0
    clear grappled from Guard 1
    expect Guard_1.speed == 30
  EOT
}

test "the petrified resist everything and ignore poison" {
  script = <<-EOT
    add Guard hp 20
    inflict petrified on Guard
    apply 9 force plus 9 poison to Guard
    expect Guard.hp == 16
  EOT
}

test "until the turn of someone later in the order" {
  script = <<-EOT
    add Monk
    add Orc
    add Bard
    start fight
    inflict blinded on Orc until start of Bard's next turn
    inflict deafened on Orc until end of Bard's next turn
    next turn # Orc
    expect Orc.blinded && Orc.deafened
    next turn # Bard
    expect !Orc.blinded && Orc.deafened
    next turn # Monk
    expect !Orc.deafened
  EOT
}

test "until the turn of someone earlier in the order" {
  script = <<-EOT
    add Monk
    add Orc
    add Bard
    start fight
    next turn # Orc
    inflict blinded on Bard until start of Monk's next turn
    inflict deafened on Bard until end of Monk's next turn
    next turn # Bard
    expect Bard.blinded && Bard.deafened
    next turn # Monk
    expect !Bard.blinded && Bard.deafened
    next turn # Orc
    expect !Bard.deafened
  EOT
}

test "until the end of the next turn of whoever is acting now" {
  script = <<-EOT
    add Monk
    add Orc
    start fight
    inflict stunned on Orc until end of Monk's next turn
    next turn # Orc
    expect Orc.stunned
    next turn # Monk
    expect Orc.stunned
    next turn # Orc
    expect !Orc.stunned
  EOT
}

test "until the turn of someone who has been removed" {
  script = <<-EOT
    add Monk
    add Orc
    add Bard
    add Cleric
    start fight
    inflict blinded on Monk until start of Bard's next turn
    inflict deafened on Monk until end of Bard's next turn
    remove Bard
    next turn # Orc
    expect Monk.blinded && Monk.deafened
    next turn # Cleric, past Bard's place
    expect !Monk.blinded && !Monk.deafened
  EOT
}

test "until the turn of someone who has died" {
  script = <<-EOT
    add Monk
    add Orc monster
    add Bard
    start fight
    inflict frightened on Monk until end of Orc's next turn
    apply 10 to Orc
    expect Monk.frightened
    next turn # Bard, as the dead have no turn
    expect !Monk.frightened
  EOT
}

test "ongoing damage lands at its time, not with the hit" {
  script = <<-EOT
    add Mage
    add Orc hp 30
    Orc resists acid
    start fight
    inflict ongoing damage on Orc for 2 rounds with amount 7 type acid
    expect Orc.hp == 30
    next turn
    expect Orc.hp == 27
    wait 1 minute
    expect Orc.hp == 24 && !Orc.ongoing_damage
  EOT
}

test "two sources of ongoing damage run side by side" {
  script = <<-EOT
    add Orc hp 30
    inflict ongoing damage on Orc for 1 round with amount 5 type acid
    inflict ongoing damage on Orc for 3 rounds with amount 2 type fire
    wait 1 minute
    expect Orc.hp == 19
  EOT
}

test "a second dose of a plain condition keeps the longer duration" {
  script = <<-EOT
    add Orc
    inflict poisoned on Orc for 5 rounds
    inflict poisoned on Orc for 2 rounds
    wait 4 rounds
    expect Orc.poisoned
    inflict poisoned on Orc for 3 rounds
    wait 2 rounds
    expect Orc.poisoned
    wait 1 round
    expect !Orc.poisoned
  EOT
}

test "a new concentration replaces the old, even a longer one" {
  script = <<-EOT
    add Mage
    inflict concentrating "fly" on Mage for 10 minutes
    inflict concentrating "haste" on Mage for 1 minute
    expect Mage.concentrating.label == "haste"
    wait 1 minute
    expect !Mage.concentrating
  EOT
}

test "a death save can be told by how it came out" {
  script = <<-EOT
    add Cleric hp 10
    expect refused Cleric fails a death save
    apply 10 to Cleric
    Cleric fails a death save
    Cleric passes a death save
    Cleric succeeds on a death save
    expect Cleric.death_failures == 1 && Cleric.death_successes == 2 && Cleric.hp == 0
  EOT
}

test "a crowd saves against one roll of damage" {
  script = <<-EOT
    add Bo hp 40 dex mod 3
    add Cy hp 40
    dice 5 6 12 12
    Bo and Cy save dex dc 15 against 2d6 fire for half
    expect Bo.hp == 35 && Cy.hp == 29
    dice 12 12
    Bo and Cy save dexterity dc 15 against 4 radiant
    expect Bo.hp == 35 && Cy.hp == 25
    apply 9 fire to Bo and Cy saved by Cy
    expect Bo.hp == 26 && Cy.hp == 21
  EOT
}

test "a save's bonus is the modifier unless it is given" {
  script = <<-EOT
    add Bo dex 8 wis save 5
    expect Bo.dex_mod == -1
    dice 10
    Bo saves wis dc 15 or frightened
    expect !Bo.frightened
    set Bo dex 18
    expect Bo.dex_mod == 4
    dice 11
    Bo saves dex dc 15 or prone
    expect !Bo.prone
    Bo saves dex dc 15 or prone for 1 round rolled 14
    expect Bo.prone
    wait 1 round
    expect !Bo.prone
  EOT
}

test "the helpless fail Strength and Dexterity saves, and no others" {
  script = <<-EOT
    add Bo hp 100
    inflict paralyzed on Bo
    Bo saves str dc 1 against 2
    Bo saves wis dc 1 against 2
    clear paralyzed from Bo
    inflict petrified on Bo
    Bo saves dex dc 1 against 2
    Bo saves wis dc 1 against 2
    clear petrified from Bo
    inflict stunned on Bo
    Bo saves str dc 1 against 2
    Bo saves wis dc 1 against 2
    clear stunned from Bo
    inflict unconscious on Bo
    Bo saves dex dc 1 against 2
    Bo saves wis dc 1 against 2
    clear unconscious from Bo
    expect Bo.hp == 100 - 3 * 2 - 1
    inflict dead on Bo
    Bo saves con dc 10
    expect said "already dead"
  EOT
}

test "advantage and disadvantage on saves" {
  script = <<-EOT
    add Bo hp 40 magic resistance
    dice 2 19
    Bo saves wis dc 10 against 1 magical
    expect Bo.hp == 40
    inflict restrained on Bo
    dice 19 2
    Bo saves dex dc 10 against 1
    expect Bo.hp == 39
    inflict exhaustion 3 on Bo
    dice 19 2
    Bo saves con dc 10 against 1
    expect Bo.hp == 38
  EOT
}

test "parts of one type are added before they are halved" {
  script = <<-EOT
    add Ana hp 40 resists fire, cold
    apply 1 fire plus 1 cold plus 1 fire plus 1 cold to Ana
    expect Ana.hp == 38
    apply 1 acid plus 1 force plus 1 fire plus 1 fire to Ana
    expect Ana.hp == 35
  EOT
}

test "other regeneration needs a hit point" {
  script = <<-EOT
    add Oni hp 5/30 regeneration 10
    start fight
    expect Oni.hp == 15
    apply 15 to Oni nonlethal
    next
    expect Oni.hp == 0
  EOT
}

test "a spell ends when the save to concentrate fails" {
  script = <<-EOT
    add Mira hp 20
    add Sam
    add Orc
    add Imp
    inflict concentrating "hold person" on Mira
    inflict paralyzed on Orc and Imp while Mira concentrates
    apply 4 to Mira
    choose 10
    expect Orc.paralyzed
    apply 4 to Mira
    choose 9
    expect !Mira.concentrating && !Orc.paralyzed && !Imp.paralyzed
  EOT
}

test "a spell ends when its caster begins another or falls" {
  script = <<-EOT
    add Mira hp 20
    add Sam
    add Orc
    add Imp
    inflict blinded on Orc while Mira concentrates
    inflict concentrating "web" on Mira
    expect !Orc.blinded
    inflict restrained on Orc for 1 hour while Mira concentrates
    remove Imp
    apply 20 to Mira
    expect !Orc.restrained
    expect refused inflict blinded on Orc while Mira concentrates
  EOT
}

test "a spell takes with it only what it alone kept up" {
  script = <<-EOT
    add Mira hp 20
    add Sam
    add Orc
    add Imp
    inflict poisoned on Imp
    inflict poisoned on Orc and Imp while Mira concentrates
    inflict poisoned on Orc while Sam concentrates
    clear concentrating from Mira
    expect Orc.poisoned && Imp.poisoned
    clear poisoned from Orc
    inflict poisoned on Orc
    clear concentrating from Sam
    expect Orc.poisoned
  EOT
}

test "a spell cannot hold the immune, and its end wakes nobody at 0" {
  script = <<-EOT
    add Mira hp 20
    add Sam
    add Orc
    add Imp
    add Bones as skeleton
    expect refused inflict poisoned on Bones while Mira concentrates
    inflict unconscious on Orc and Imp while Mira concentrates
    apply 10 to Orc
    remove Imp
    clear concentrating from Mira
    expect Orc.unconscious
  EOT
}

test "a rolled concentration save has the Constitution save's bonus" {
  script = <<-EOT
    add Mira hp 20 con save 5
    inflict concentrating on Mira
    apply 4 to Mira
    dice 5
    choose roll
    expect Mira.concentrating
  EOT
}

test "Hit Dice are given as a sheet writes them" {
  script = <<-EOT
    add Rolf hit dice 3d10
    expect Rolf.hit_dice == 3 && Rolf.max_hit_dice == 3 && Rolf.hit_die == 10
    set Rolf hit dice 1/4d12
    expect Rolf.hit_dice == 1 && Rolf.max_hit_dice == 4 && Rolf.hit_die == 12
  EOT
}

test "neither a failed save nor a spell makes anyone stable" {
  script = <<-EOT
    add Ana
    expect refused Ana saves wis dc 5 or stable
    expect refused inflict stable on Ana while Ana concentrates
  EOT
}

test "saves to concentrate do not pile up on what burns and mends" {
  script = <<-EOT
    add Oni hp 30 regeneration 1
    inflict concentrating on Oni
    inflict ongoing damage on Oni
    wait 5 rounds
    choose kept
    expect refused choose kept
  EOT
}

test "exhaustion reaches death saves and saves to concentrate" {
  script = <<-EOT
    add Wick hp 10
    inflict exhaustion 3 on Wick
    inflict concentrating on Wick
    apply 1 to Wick
    dice 15 3
    choose roll
    expect !Wick.concentrating
    set Wick hp 0
    dice 15 3
    Wick makes a death save
    expect Wick.death_failures == 1 && Wick.death_successes == 0
  EOT
}

test "a save's total can be below 0, and a sign changes it" {
  script = <<-EOT
    add Wick hp 40 dex mod -5
    dice 20
    Wick saves dex dc 10 against 10 fire rolled -1
    expect said "fails: -1 against DC 10"
    Wick saves dex dc 16 against 10 fire +1
    expect said "saves: 16 against DC 16"
    dice 4
    Wick saves dex dc 10 against 2 fire plus 3 cold
    expect said "fails: -1 against DC 10"
    expect Wick.hp == 25
  EOT
}

test "options long_rest_hours and short_rest_minutes" {
  script = <<-EOT
    option long_rest_hours 168
    option short_rest_minutes 480
    add Oda hp 1/20
    inflict blinded on Oda for 9 hours
    inflict deafened on Oda for 170 hours
    inflict prone on Oda
    Oda takes a short rest
    expect Oda.blinded
    Oda takes a long rest
    expect Oda.hp == 20 && !Oda.deafened && !Oda.prone
  EOT
}

test "a condition can last until a save, made as each turn ends" {
  script = <<-EOT
    add Vex wis mod 1
    add Oda
    start fight
    inflict frightened on Vex until save wis dc 13
    dice 11
    next round
    expect Vex.frightened
    dice 12
    next
    expect !Vex.frightened && !Vex.save_ends
    Vex saves con dc 13 or poisoned save ends rolled 2
    expect Vex.poisoned && Vex.save_ends.dc == 13
    clear poisoned from Vex
    expect !Vex.save_ends
    expect refused inflict stable on Vex until save con dc 10
  EOT
}

test "someone who is fully rested has everything back" {
  script = <<-EOT
    add Ana as wizard level 1
    Ana takes a long rest
    set Ana slots first 0
    set Ana hp 0
    Ana is fully rested
    expect Ana.hp == Ana.max_hp and Ana.slots.first == 2 and !Ana.unconscious
  EOT
}
