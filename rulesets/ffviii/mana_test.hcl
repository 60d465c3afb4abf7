test "casting takes a junction and enough mana" {
  script = <<-EOT
    add Ada mana 20
    add Ifrit gf
    expect refused Ada casts for 5 mana
    Ada junctions Ifrit
    Ada casts for 20 mana
    expect Ada.mana == 0 && !Ada.ko
    expect refused Ada casts for 1 mana
    Ada unjunctions Ifrit
    expect refused Ada casts for 0 mana
  EOT
}

test "a Guardian Force has one host, and a host may have several" {
  script = <<-EOT
    add Ada
    add Zell
    add Ifrit gf
    add Shiva gf
    expect refused Ada junctions Zell
    expect refused Shiva junctions Ifrit
    Ada junctions Ifrit and Shiva
    expect refused Zell junctions Ifrit
    expect refused Zell unjunctions Ifrit
    Ada unjunctions Ifrit
    expect Ada.junctioned
    remove Shiva
    expect !Ada.junctioned
  EOT
}

test "a Sorceress casts freely, and a Blue Mage only Blue Magic" {
  script = <<-EOT
    add Edea sorceress mana 20
    add Quistis blue_mage mana 20
    Edea casts for 5 mana
    Quistis casts for 5 mana as blue magic
    expect refused Quistis casts for 5 mana
    expect Edea.mana == 15 && Quistis.mana == 15
    inflict silence on Edea
    expect refused Edea casts for 5 mana
  EOT
}

test "a spell is paid for once, whatever its targets" {
  script = <<-EOT
    add Edea sorceress mana 20
    add 2 Rat
    Edea casts bio on Rat * for 8 mana
    expect Edea.mana == 12 && Rat_1.poison && Rat_2.poison
  EOT
}

test "the augmented channel mana, but do not cast" {
  script = <<-EOT
    add Trooper augmented mana 10
    add Ada mana 10
    Trooper channels 4 mana
    expect Trooper.mana == 6
    expect refused Trooper channels 7 mana
    expect refused Trooper casts for 1 mana
    expect refused Ada channels 1 mana
  EOT
}

test "the junctioned regain Spirit in mana each full hour" {
  script = <<-EOT
    add Ada mana 0/20 spirit 6
    add Zell mana 0/20 spirit 6
    add Ifrit gf
    Ada junctions Ifrit
    wait 119 minutes
    expect Ada.mana == 6
    wait 1 minute
    expect Ada.mana == 12
    wait 2 hours
    expect Ada.mana == 20 && Zell.mana == 0
  EOT
}

test "stones pay 10, 25, 50 and 100 of a spell" {
  script = <<-EOT
    add Edea sorceress mana 200
    give magic stone piece to Edea
    set Edea mana 200
    Edea casts for 120 mana with magic stone piece
    expect Edea.mana == 200 - (120 - 10)
    give magic stone to Edea
    set Edea mana 200
    Edea casts for 120 mana with magic stone
    expect Edea.mana == 200 - (120 - 25)
    give wizard stone to Edea
    set Edea mana 200
    Edea casts for 120 mana with wizard stone
    expect Edea.mana == 200 - (120 - 50)
    give energy crystal to Edea
    set Edea mana 200
    Edea casts for 120 mana with energy crystal
    expect Edea.mana == 200 - (120 - 100)
  EOT
}

test "a stone pays only for a spell, once, and gives no change" {
  script = <<-EOT
    add Edea sorceress mana 5/50
    give magic stone to Edea
    give potion to Edea
    expect refused Edea uses magic stone
    expect refused Edea casts for 5 mana with potion
    Edea casts for 5 mana with magic stone
    expect Edea.mana == 5 && carried(Edea, "magic_stone") == 0
    expect refused Edea casts for 5 mana with magic stone
  EOT
}

test "a Guardian Force's ability takes a junction, and its host's mana" {
  script = <<-EOT
    add Zell mana 30
    add Ifrit gf
    add 2 Guard hp 50 spirit 5
    grant gf attack to Ifrit with amount 30 cost 20
    expect refused Ifrit uses gf attack on Guard *
    Zell junctions Ifrit
    Ifrit uses gf attack on Guard *
    expect Guard_1.hp == 25 && Guard_2.hp == 25 && Zell.mana == 10
    expect refused Ifrit uses gf attack on Guard 1
  EOT
}
