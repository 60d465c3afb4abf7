test "the guard takes an attack, with the guard's own soak" {
  script = <<-EOT
    add Mayor hp 20
    add Knight hp 40 toughness 5
    add Ogre strength 10
    set Mayor guard Knight
    apply 12 to Mayor from Ogre
    Ogre hits Mayor with club # 10 + 2 - 5
    expect Mayor.hp == 20 && Knight.hp == 26
  EOT
}

test "the guard takes a hazard" {
  script = <<-EOT
    add Mayor hp 20
    add Knight hp 40 toughness 5
    add Ogre strength 10
    set Mayor guard Knight
    expose Mayor to grenade
    expect Mayor.hp == 20 && Knight.hp == 25
  EOT
}

test "poison, burning and falls stay with their victim" {
  script = <<-EOT
    add Mayor hp 40 constitution 3
    add Knight hp 40
    set Mayor guard Knight
    inflict poison on Mayor
    inflict burning on Mayor
    wait 1 round
    Mayor falls 1 story
    expect Mayor.hp == 17 && Knight.hp == 40
  EOT
}

test "a guard who is down covers nobody" {
  script = <<-EOT
    add Mayor hp 20
    add Knight hp 40 toughness 5
    add Ogre strength 10
    set Mayor guard Knight
    apply 50 to Mayor from Ogre
    expect Knight.ko && Mayor.hp == 20
    apply 6 to Mayor from Ogre
    expect Knight.hp == 0 && Mayor.hp == 14
  EOT
}

test "two who guard each other pass a blow on once" {
  script = <<-EOT
    add Mayor hp 20
    add Knight hp 40 toughness 5
    add Ogre strength 10
    set Mayor guard Knight
    set Knight guard Mayor
    apply 12 to Mayor from Ogre
    expect Mayor.hp == 20 && Knight.hp == 33
  EOT
}

test "a guard does not stop their own blow, and can be dismissed" {
  script = <<-EOT
    add Mayor hp 20
    add Knight hp 40 toughness 5
    add Ogre strength 10
    set Mayor guard Knight
    apply 4 to Mayor from Knight
    set Mayor guard nobody
    apply 4 to Mayor from Ogre
    expect Mayor.hp == 12 && Knight.hp == 40
  EOT
}
