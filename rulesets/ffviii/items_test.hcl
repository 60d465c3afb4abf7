test "potion, on the living and the undead" {
  script = <<-EOT
    add Ada hp 1/1000 mana 0/90
    add Ghoul undead hp 1000 toughness 8 spirit 8
    use potion on Ada
    use potion on Ghoul
    expect Ada.hp == 1 + 30 && Ada.mana == 0
    expect Ghoul.hp == 1000 - 30
  EOT
}

test "high potion, on the living and the undead" {
  script = <<-EOT
    add Ada hp 1/1000 mana 0/90
    add Ghoul undead hp 1000 toughness 8 spirit 8
    use high potion on Ada
    use high potion on Ghoul
    expect Ada.hp == 1 + 80 && Ada.mana == 0
    expect Ghoul.hp == 1000 - 80
  EOT
}

test "x-potion, on the living and the undead" {
  script = <<-EOT
    add Ada hp 1/1000 mana 0/90
    add Ghoul undead hp 1000 toughness 8 spirit 8
    use x-potion on Ada
    use x-potion on Ghoul
    expect Ada.hp == 1000 && Ada.mana == 0
    expect Ghoul.hp == 1000 - 500
  EOT
}

test "mega-potion, on the living and the undead" {
  script = <<-EOT
    add Ada hp 1/1000 mana 0/90
    add Ghoul undead hp 1000 toughness 8 spirit 8
    use mega-potion on Ada
    use mega-potion on Ghoul
    expect Ada.hp == 1 + 100 && Ada.mana == 0
    expect Ghoul.hp == 1000 - 300
  EOT
}

test "elixir, on the living and the undead" {
  script = <<-EOT
    add Ada hp 1/1000 mana 0/90
    add Ghoul undead hp 1000 toughness 8 spirit 8
    use elixir on Ada
    use elixir on Ghoul
    expect Ada.hp == 1000 && Ada.mana == 90
    expect Ghoul.hp == 1000 - 500
  EOT
}

test "megalixir, on the living and the undead" {
  script = <<-EOT
    add Ada hp 1/1000 mana 0/90
    add Ghoul undead hp 1000 toughness 8 spirit 8
    use megalixir on Ada
    use megalixir on Ghoul
    expect Ada.hp == 1000 && Ada.mana == 90
    expect Ghoul.hp == 1000 - 500
  EOT
}

test "mega items reach five people, and others one" {
  script = <<-EOT
    add 6 Cadet hp 1/200
    expect refused use potion on Cadet 1-2
    expect refused use mega-potion on Cadet *
    use mega-potion on Cadet 1-5
    expect Cadet_1.hp == 101 && Cadet_5.hp == 101 && Cadet_6.hp == 1
    expect refused use megalixer on Cadet *
    use megalixer on Cadet 2-6
    expect Cadet_1.hp == 101 && Cadet_2.hp == 200 && Cadet_6.hp == 200
  EOT
}

test "option zombie_is_undead" {
  script = <<-EOT
    add Ada hp 10/100
    inflict zombie on Ada
    use potion on Ada
    expect Ada.hp == 40
    option zombie_is_undead true
    use potion on Ada
    expect Ada.hp == 10
  EOT
}

test "ether" {
  script = <<-EOT
    add Ada mana 5/80
    use ether on Ada
    expect Ada.mana == 55
    use ether on Ada
    expect Ada.mana == 80
  EOT
}

test "phoenix down" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    add Ada
    give phoenix down to Ada
    Ada uses phoenix down on Ehlric
    expect Ehlric.hp == 7 && !Ehlric.ko && carried(Ada, "phoenix_down") == 0
  EOT
}

test "mega phoenix" {
  script = <<-EOT
    add 6 Cadet constitution 6
    apply 25 to Cadet *
    expect refused use mega phoenix on Cadet *
    use mega phoenix on Cadet 1-5
    expect Cadet_1.hp == 18 && Cadet_5.hp == 18 && !Cadet_5.ko && Cadet_6.ko
  EOT
}

test "phoenix pinion" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    use phoenix pinion on Ehlric
    apply 99 to Ehlric
    expect Ehlric.hp == 7 && !Ehlric.ko && !Ehlric.auto_life
    apply 99 to Ehlric
    expect Ehlric.ko
  EOT
}

test "antidote" {
  script = <<-EOT
    add Ada
    cast bio on Ada
    poison Ada with strong over 3 rounds
    use antidote on Ada
    expect !Ada.poison && !Ada.venom
  EOT
}

test "eye drops, echo screen, soft and holy water" {
  script = <<-EOT
    add Ada
    inflict blind on Ada
    inflict silence on Ada
    inflict petrified on Ada
    inflict zombie on Ada
    inflict curse on Ada
    use eye drops on Ada
    expect !Ada.blind && Ada.silence
    use echo screen on Ada
    expect !Ada.silence && Ada.petrified
    use soft on Ada
    expect !Ada.petrified && Ada.zombie && Ada.curse
    use holy water on Ada
    expect !Ada.zombie && !Ada.curse
  EOT
}

test "tranquilizer" {
  script = <<-EOT
    add Ada
    inflict berserk on Ada
    use tranquilizer on Ada
    expect !Ada.berserk && !Ada.slow
    use tranquilizer on Ada
    wait 14 shots
    expect Ada.slow
    wait 1 shot
    expect !Ada.slow
  EOT
}

test "hyper" {
  script = <<-EOT
    add Ada
    inflict sleep on Ada
    use hyper on Ada
    expect !Ada.sleep && !Ada.berserk
    use hyper on Ada
    wait 14 shots
    expect Ada.berserk
    wait 1 shot
    expect !Ada.berserk
  EOT
}

test "remedy" {
  script = <<-EOT
    add Ada
    apply 25 to Ada
    poison Ada with mild over 3 rounds
    inflict poison on Ada
    inflict blind on Ada
    inflict silence on Ada
    inflict berserk on Ada
    inflict slow on Ada
    inflict sleep on Ada
    inflict petrified on Ada
    inflict zombie on Ada
    inflict curse on Ada
    inflict stop on Ada
    inflict burning on Ada
    use remedy on Ada
    expect !(Ada.poison || Ada.venom || Ada.blind || Ada.silence || Ada.berserk || Ada.slow)
    expect !(Ada.sleep || Ada.petrified || Ada.zombie || Ada.curse || Ada.stop)
    expect Ada.ko && Ada.burning
  EOT
}

test "hearthstone, which takes one night for everyone" {
  script = <<-EOT
    add 6 Cadet mana 0/40
    add Watch mana 0/99 spirit 1
    add Ifrit gf
    Watch junctions Ifrit
    apply 25 to Cadet *
    inflict poison on Cadet 6
    use hearthstone on Cadet *
    expect Cadet_6.hp == 25 && Cadet_6.mana == 40 && !Cadet_6.ko && !Cadet_6.poison
    expect Watch.mana == 8
  EOT
}

test "GF house, and option night_hours" {
  script = <<-EOT
    option night_hours 6
    add Ada mana 0/99 spirit 1
    add Ifrit gf hp 0/300
    add Shiva gf
    Ada junctions Shiva
    expect refused use gf house on Shiva
    expect refused use gf house on Ada
    use gf house on Ifrit
    expect Ifrit.hp == 300 && !Ifrit.ko && Ada.mana == 6
  EOT
}

test "GF pill and GF mist" {
  script = <<-EOT
    add Ada
    add Ifrit gf hp 0/300 constitution 20
    expect refused use gf pill on Ifrit
    expect refused use gf mist on Ifrit
    Ada junctions Ifrit
    use gf mist on Ifrit
    expect Ifrit.hp == 20 && !Ifrit.ko
    use gf pill on Ifrit
    expect Ifrit.hp == 70
  EOT
}
