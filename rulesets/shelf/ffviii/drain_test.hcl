test "Drain heals by what gets past Spirit" {
  script = <<-EOT
    add Witch hp 5/40
    add Ogre hp 30 spirit 4
    apply 12 drain to Ogre from Witch
    expect Ogre.hp == 22 && Witch.hp == 13
    apply 12 magical to Ogre from Witch
    expect Witch.hp == 13
  EOT
}

test "it takes no more than the victim had, also when Auto-Life fires" {
  script = <<-EOT
    add Witch hp 5/40
    add Ogre hp 3/30 constitution 9
    use phoenix pinion on Ogre
    apply 20 drain to Ogre from Witch
    expect Ogre.hp == 9 && !Ogre.ko && !Ogre.auto_life
    expect Witch.hp == 8
  EOT
}

test "a weapon drains" {
  script = <<-EOT
    add Witch hp 5/40 strength 6
    add Ogre hp 30 spirit 4
    Witch hits Ogre with blood sword margin 2 # 6 + 3 + 2 - 4
    expect Ogre.hp == 23 && Witch.hp == 12
  EOT
}

test "a timer drains" {
  script = <<-EOT
    add Witch hp 5/40
    add Ogre hp 30 spirit 1
    inflict leeched on Ogre for 3 rounds with leech Witch
    wait 1 minute # 5 - 1, three times
    expect Ogre.hp == 18 && Witch.hp == 17
  EOT
}

test "it goes on when the leech has gone" {
  script = <<-EOT
    add Witch
    add Ogre hp 30
    inflict leeched on Ogre with leech Witch
    remove Witch
    wait 1 round
    expect Ogre.hp == 25
  EOT
}

test "a hazard, a drain from nobody and a drain on oneself heal nobody" {
  script = <<-EOT
    add Witch hp 40
    expose Witch to car
    apply 3 drain to Witch
    apply 5 drain to Witch from Witch
    expect Witch.hp == 15
  EOT
}
