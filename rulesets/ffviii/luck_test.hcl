test "a Luck roll takes two dice, and no Luck" {
  script = <<-EOT
    add Ada luck 3
    add Rat hp 100
    dice 7 2 1 9 4 4 6
    Ada rolls luck against 5
    expect said "succeeds: 8 against 5"
    Ada rolls luck
    expect said "rolls -5"
    Ada spends 3 luck
    Ada rolls luck against 0
    expect said "succeeds"
    apply 1d10 to Rat
    expect Rat.hp == 94
    dice 2 7
    Ada rolls luck
    expect said "critical failure"
    expect Ada.luck == 0
  EOT
}

test "each Luck point buys one more die" {
  script = <<-EOT
    add Ada luck 3
    add Rat hp 100
    dice 1 2 3 4 9
    Ada rolls 10 luck 2 against 13
    expect said "fails: 12 against 13"
    apply 1d10 to Rat
    expect Ada.luck == 1 && Rat.hp == 91
    expect refused Ada rolls 10 luck 2
  EOT
}

test "Luck adds to Dodge or Magic Evade until the next turn" {
  script = <<-EOT
    add Ada luck 5 dodge 12 magic_evade 8
    add Rat
    start fight
    Ada dodges with 2 luck
    Ada dodges with 1 luck
    Ada evades with 1 luck
    next turn
    expect Ada.dodge == 15 && Ada.magic_evade == 9 && Ada.luck == 1
    next turn
    expect Ada.dodge == 12 && Ada.magic_evade == 8
  EOT
}

test "Luck returns with the session, or when the GM says" {
  script = <<-EOT
    add Ada luck 3
    Ada spends 3 luck
    expect refused Ada spends 1 luck
    end scene
    expect Ada.luck == 0
    end session
    expect Ada.luck == 3
    Ada spends 2 luck
    Ada regains luck
    expect Ada.luck == 3
  EOT
}

test "a Limit Break takes 1 Luck and a source of power" {
  script = <<-EOT
    add Quistis blue_mage luck 1
    add Edea sorceress luck 2
    add Trooper augmented luck 2
    add Shiva gf
    expect refused Quistis limit breaks
    Quistis junctions Shiva
    Quistis limit breaks
    expect refused Quistis limit breaks
    Edea limit breaks
    Trooper limit breaks
    expect Quistis.luck == 0 && Edea.luck == 1 && Trooper.luck == 1
  EOT
}

test "a Limit Break that is a feature costs 1 Luck, whatever its targets" {
  script = <<-EOT
    add Edea sorceress luck 1
    add 2 Guard hp 50 spirit 5
    grant limit attack to Edea with amount 30 kind magical
    expect refused Edea uses limit attack
    Edea uses limit attack on Guard *
    expect Guard_1.hp == 25 && Guard_2.hp == 25 && Edea.luck == 0
    expect refused Edea uses limit attack on Guard 1
  EOT
}

test "the GM can give Luck back" {
  script = <<-EOT
    add Ada luck 1/3 mana 5/20
    Ada gains 1 luck; Ada gains 4 mana; Ada loses 3 ammo
    expect Ada.luck == 2 && Ada.mana == 9 && Ada.ammo == 27
  EOT
}
