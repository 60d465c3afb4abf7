test "a katana does Strength + 6" {
  script = <<-EOT
    add Ronin strength 7
    add Ogre hp 60 toughness 4
    Ronin hits Ogre with katana # 13 - 4
    expect Ogre.hp == 51
    Ronin hits Ogre with katana critical margin 2 # 20 + 2 - 4
    expect Ogre.hp == 33
  EOT
}

test "it is a melee weapon in a rolled attack" {
  script = <<-EOT
    add Ronin strength 7
    add Ogre hp 60 toughness 4 dodge 10 cover 50
    expect refused Ronin attacks Ogre with katana av 12 aim 2
    dice 5 4
    Ronin attacks Ogre with katana av 12 # 13 against 10, so 13 + 3 - 4
    expect Ogre.hp == 48
  EOT
}

test "the other weapons are still there" {
  script = <<-EOT
    add Ronin strength 7
    add Ogre hp 60
    Ronin hits Ogre with sword
    expect Ogre.hp == 49
  EOT
}
