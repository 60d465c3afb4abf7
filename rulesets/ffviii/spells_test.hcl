test "any healing spell is regular healing, and is paid for once" {
  script = <<-EOT
    add Edea sorceress mana 50
    add Zell hp 5/40
    add Squall hp 0/40
    Edea casts curaga on Zell and Squall for 10 mana healing 20
    expect Zell.hp == 25 && Squall.hp == 20 && Squall.ko && Edea.mana == 40
    give magic stone piece to Edea
    Edea casts "White Wind" on Zell for 12 mana healing 3 with magic stone piece
    expect Zell.hp == 28 && Edea.mana == 38
    expect refused Zell casts cure on Zell for 0 mana healing 5
    expect refused Edea casts cura on Zell for 39 mana healing 5
  EOT
}

test "any harmful spell is soaked by Spirit, and can be critical" {
  script = <<-EOT
    add Edea sorceress mana 50
    add 2 Ogre hp 100 spirit 3 toughness 9
    Edea casts "Ice Strike" on Ogre 1 and Ogre 2 for 5 mana dealing 8
    expect Ogre_1.hp == 95 && Ogre_2.hp == 95 && Edea.mana == 45
    Edea casts fire on Ogre 1 for 5 mana dealing 12 critical margin 2
    expect Ogre_1.hp == 95 - (18 + 2 - 3)
    Edea casts bio on Ogre 2 for 5 mana dealing 4
    expect Ogre_2.hp == 94 && Ogre_2.poison
  EOT
}

test "a spell with an AV is rolled against Magic Evade, and a miss is paid for" {
  script = <<-EOT
    add Edea sorceress mana 50 luck 1
    add Ogre hp 100 magic_evade 10 dodge 30 cover 90
    dice 5 4
    Edea casts fire on Ogre for 5 mana dealing 8 av 8
    expect Ogre.hp == 100 && Edea.mana == 45
    dice 5 4 4
    Edea casts fire on Ogre for 5 mana dealing 8 av 8 luck 1
    expect Ogre.hp == 100 - (8 + 3) && Edea.luck == 0
    dice 5 4
    Edea casts bio on Ogre for 5 mana av 8
    expect !Ogre.poison
    dice 6 4
    Edea casts bio on Ogre for 5 mana av 8
    expect Ogre.poison && Ogre.hp == 89 && Edea.mana == 30
    set Edea luck 1
    expect refused Edea casts fire on Ogre for 5 mana dealing 8 luck 1
    expect refused Edea casts fire on Ogre for 5 mana dealing 8 av 8 margin 2
  EOT
}

test "a spell that is rolled here can be evaded with Luck" {
  script = <<-EOT
    add Zell hp 50 magic evade 8 luck 4
    add Edea sorceress mana 20
    Zell evades
    dice 2 2
    Edea casts on Zell for 5 mana dealing 20 av 10
    choose yes
    expect Zell.hp == 50 && Zell.luck == 1 && Edea.mana == 15
  EOT
}
