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
