test "grenades do 20 or 10 and rockets 30 or 15, as ranged attacks" {
  script = <<-EOT
    add Irvine av 8
    add Ogre hp 200 toughness 4 dodge 5 cover 50
    dice 6 4
    Irvine throws a grenade at Ogre
    expect Ogre.hp == 200 - (20 + 2 - 4)
    set Ogre hp 200
    dice 4 5
    Irvine attacks Ogre with grenade
    expect Ogre.hp == 200
    dice 5 5
    Irvine attacks Ogre with rocket launcher av 3 aim 9 critical
    expect Ogre.hp == 200 - (45 - 4)
    set Ogre hp 200
    Irvine hits Ogre with a rocket fringe
    Irvine hits Ogre with grenade fringe margin 1
    expect Ogre.hp == 200 - (15 - 4) - (10 + 1 - 4)
    expect refused Irvine hits Ogre with bus
    set Ogre cover 100
    expect refused Irvine throws grenade at Ogre
    set Ogre cover 0
    inflict ko on Irvine
    expect refused Irvine hits Ogre with grenade
  EOT
}

test "an explosive can be dodged with Luck" {
  script = <<-EOT
    add Zell hp 50 dodge 10 luck 4
    add Guard av 10
    Zell dodges
    dice 2 2
    Guard throws a grenade at Zell
    choose yes
    expect Zell.hp == 50 && Zell.luck == 3
  EOT
}
