test "tactics wake the fallen, drink when low, and leave sleepers be" {
  script = <<-EOT
    add Zell hp 10/30 constitution 7
    add Mira hp 20 constitution 6
    add Soldier hp 20
    group party Zell and Mira
    give phoenix down to Zell
    give high potion to Zell
    apply 20 direct to Mira
    inflict sleep on Soldier
    start fight
    play turn
    expect Mira.hp == 6 && !Mira.ko
    next turn
    play turn
    expect said "Soldier can do nothing"
    play turn
    expect Zell.hp == 30 && carried(Zell, "high_potion") == 0
  EOT
}

test "tactics attack the weakest, with fists if need be" {
  script = <<-EOT
    add Zell hp 30 strength 9 toughness 0 dodge 0
    add Big as soldier hp 40
    add Small hp 12 toughness 2 dodge 9
    start fight
    dice 5 3
    play turn against Big and Small
    # AV 9 + 2 beats dodge 9 by 2. The punch is 9 + 1 + 2, less 2.
    expect Small.hp == 2 && Big.hp == 40
    expect Big.weapon == "rifle"
  EOT
}

test "with nobody to ask, an injury costs the first attribute that there is" {
  script = <<-EOT
    add Zell
    add Foe hp 0/10 toughness 0 spirit 3 constitution 0 strength 0
    add Guard hp 1 toughness 0 dodge 0
    apply 10 to Foe
    dice 4 4
    play out Zell against Foe and Guard
    expect Foe.minor_injury && Foe.spirit == 2
  EOT
}

test "tactics revive, heal and harm with spells, paying with a stone and then an Ether" {
  script = <<-EOT
    add Rin hp 30 mana 20 sorceress
    add Zell hp 30 constitution 7
    add Foe hp 100 toughness 0 spirit 0
    grant life magic to Rin with cost 12
    grant healing magic to Rin with cost 8 amount 15
    grant attack magic to Rin with cost 10 amount 20
    give magic stone piece to Rin
    give ether to Rin
    apply 30 direct to Zell
    group party Rin and Zell
    start fight
    play turn
    expect Zell.hp == 7 && !Zell.ko && Rin.mana == 8
    next round
    play turn
    expect Zell.hp == 22 && Rin.mana == 0
    next round
    play turn
    expect Foe.hp == 80 && carried(Rin, "magic_stone_piece") == 0
    next round
    play turn
    expect Rin.mana == 20
  EOT
}

test "one Mega Phoenix wakes two, and a Soft frees the petrified" {
  script = <<-EOT
    add Zell hp 30
    add Ana hp 10 constitution 3
    add Bo hp 10 constitution 2
    add Foe
    group party Zell, Ana and Bo
    give mega phoenix to Zell
    give phoenix down to Zell
    give soft to Zell
    apply 10 direct to Ana and Bo
    start fight
    play turn
    expect Ana.hp == 9 && Bo.hp == 6 && carried(Zell, "phoenix_down") == 1
    inflict petrified on Bo
    next round
    play turn
    expect !Bo.petrified
  EOT
}

test "a Mega Potion heals two who are low, and Luck and a host's mana pay for harm" {
  script = <<-EOT
    add Zell hp 10/30 luck 1 mana 10
    add Mira hp 5/20
    add Ifrit gf
    add Foe hp 100 toughness 0 spirit 0
    group party Zell, Mira and Ifrit
    Zell junctions Ifrit
    give mega potion to Zell
    grant limit attack to Zell with amount 30
    grant gf attack to Ifrit with amount 20 cost 10
    start fight
    play turn
    expect Zell.hp == 30 && Mira.hp == 20
    next turn
    play turn
    expect Foe.hp == 80 && Zell.mana == 0
    next round
    play turn
    expect Foe.hp == 50 && Zell.luck == 0
  EOT
}
