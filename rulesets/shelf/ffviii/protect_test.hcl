test "Protect halves what gets past Toughness, and nothing else" {
  script = <<-EOT
    add Knight hp 60 toughness 4 spirit 2
    cast protect on Knight
    apply 15 to Knight # 11, halved
    expect Knight.hp == 55
    apply 10 magical to Knight
    expect Knight.hp == 47
    apply 7 direct to Knight
    expect Knight.hp == 40
  EOT
}

test "it works against weapons and hazards" {
  script = <<-EOT
    add Knight hp 60 toughness 4
    add Witch sorceress mana 10
    add Ogre strength 12
    Witch casts protect on Knight for 4 mana
    Ogre hits Knight with club # 14 - 4, halved
    expect Knight.hp == 55
    expose Knight to grenade # 20 - 4, halved
    expect Knight.hp == 47
  EOT
}

test "it covers three rounds of burning, and not the fourth" {
  script = <<-EOT
    add Knight hp 60 toughness 4
    cast protect on Knight
    inflict burning on Knight
    wait 2 rounds
    expect Knight.protect
    wait 1 round # 15 - 4, halved, three times
    expect Knight.hp == 45 && !Knight.protect
    wait 1 round
    expect Knight.hp == 34
  EOT
}
