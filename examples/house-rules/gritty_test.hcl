test "plate stops half as much of what pierces or burns" {
  script = <<-EOT
    add Knight hp 60 toughness 3
    add Ogre strength 10
    give plate to Knight
    Knight equips plate
    Ogre hits Knight with maul # 15 - 8
    expect Knight.hp == 53
    Ogre hits Knight with spear # 14 - 4
    expect Knight.hp == 43
    inflict burning on Knight
    wait 1 round # 15 - 4
    expect Knight.hp == 32
  EOT
}
