test "armour counts only while it is worn" {
  script = <<-EOT
    add Knight hp 60 toughness 3
    give leather to Knight
    apply 10 to Knight
    expect Knight.hp == 53
    Knight equips leather
    apply 10 to Knight
    expect Knight.hp == 48
    Knight unequips leather
    expect Knight.toughness == 3
  EOT
}

test "leather adds nothing under plate" {
  script = <<-EOT
    add Knight toughness 3 dodge 9
    give leather to Knight
    give plate to Knight
    Knight equips leather
    Knight equips plate
    expect Knight.toughness == 8 && Knight.dodge == 7
    take plate from Knight
    expect Knight.toughness == 5 && Knight.dodge == 9
  EOT
}

test "it soaks weapons, hazards and burning, but not magic" {
  script = <<-EOT
    add Knight hp 60 toughness 3
    add Ogre strength 10
    give plate to Knight
    Knight equips plate
    Ogre hits Knight with maul # 15 - 8
    expect Knight.hp == 53
    expose Knight to grenade # 20 - 8
    expect Knight.hp == 41
    inflict burning on Knight
    wait 2 rounds # 15 - 8, twice
    expect Knight.hp == 27
    apply 10 magical to Knight
    expect Knight.hp == 17
  EOT
}
