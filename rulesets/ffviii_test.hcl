# Tests of ffviii.hcl, in the book's order. Run them with: houserule test ffviii

# ---------------------------------------------------------------------------
# Damage and KO
# ---------------------------------------------------------------------------

test "an average human has from 20 to 30 hit points" {
  script = <<-EOT
    add Ada
    add Guard as soldier
    expect Ada.hp == 25 && Guard.hp >= 20 && Guard.hp <= 30
  EOT
}

test "each kind of damage meets its own soak" {
  script = <<-EOT
    add Ehlric hp 100 toughness 10 spirit 6
    apply 14 physical to Ehlric
    expect Ehlric.hp == 96
    apply 14 crushing to Ehlric
    expect Ehlric.hp == 92
    apply 14 piercing to Ehlric
    expect Ehlric.hp == 88
    apply 14 fire to Ehlric
    expect Ehlric.hp == 84
    apply 14 magical to Ehlric
    expect Ehlric.hp == 76
    apply 14 direct to Ehlric
    expect Ehlric.hp == 62
    Ehlric takes 9
    expect Ehlric.hp == 62
  EOT
}

test "option piercing_soak" {
  script = <<-EOT
    add Ehlric hp 100 toughness 9
    option piercing_soak half
    apply 14 piercing to Ehlric
    expect Ehlric.hp == 100 - (14 - 4)
    option piercing_soak none
    apply 14 fire to Ehlric
    expect Ehlric.hp == 90 - 14
    apply 14 physical to Ehlric
    expect Ehlric.hp == 76 - (14 - 9)
  EOT
}

test "the blow that knocks out stops at 0" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 500 to Ehlric
    expect Ehlric.hp == 0 && Ehlric.ko && Ehlric.dodge == 0
    expect !Ehlric.bleeding && !Ehlric.trauma && !Ehlric.dead
  EOT
}

test "the KO'd cannot act" {
  script = <<-EOT
    add Rinoa sorceress augmented mana 20 luck 3
    add Ifrit gf
    add Shiva gf
    give potion to Rinoa
    Rinoa junctions Ifrit
    apply 25 to Rinoa
    expect refused Rinoa hits Shiva with punch
    expect refused Rinoa attacks Shiva with punch av 10
    expect refused Rinoa casts for 1 mana
    expect refused Rinoa channels 1 mana
    expect refused Rinoa junctions Shiva
    expect refused Rinoa unjunctions Ifrit
    expect refused Rinoa limit breaks
    expect refused Rinoa dodges with 1 luck
    expect refused Rinoa evades with 1 luck
    expect refused Rinoa rolls 10
    expect refused Rinoa reloads
    expect refused Rinoa begins a coup de grace
    expect refused Rinoa uses potion
  EOT
}

# ---------------------------------------------------------------------------
# Recovering from KO
# ---------------------------------------------------------------------------

test "Life gives Constitution, and Full Life everything" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    cast life on Ehlric
    expect Ehlric.hp == 7 && !Ehlric.ko && Ehlric.dodge == 12
    apply 7 direct to Ehlric
    cast full life on Ehlric
    expect Ehlric.hp == 30 && !Ehlric.ko
  EOT
}

test "a revival needs someone who is KO'd" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    give phoenix down to Ehlric
    expect refused cast life on Ehlric
    expect refused Ehlric uses phoenix down
    expect carried(Ehlric, "phoenix_down") == 1
  EOT
}

test "a day of care ends a KO" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    rest Ehlric for 23 hours
    expect Ehlric.ko
    rest Ehlric for 1 hour
    expect Ehlric.hp == 7 && !Ehlric.ko
  EOT
}

test "left alone, a KO ends after three days" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    wait 71 hours
    expect Ehlric.ko
    wait 1 hour
    expect !Ehlric.ko && Ehlric.hp == 3 * 3
  EOT
}

test "option unaided_ko_days" {
  script = <<-EOT
    option unaided_ko_days 1
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    wait 1 day
    expect !Ehlric.ko
  EOT
}

test "healing works on the KO'd, who wake when the danger is over" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    end scene
    expect Ehlric.ko
    start fight
    heal Ehlric 12
    next round
    expect Ehlric.hp == 12 && Ehlric.ko
    end fight
    expect !Ehlric.ko
  EOT
}

test "a healed KO'd character stops at 0 again" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    heal Ehlric 1
    apply 500 to Ehlric
    expect Ehlric.hp == 0 && !Ehlric.trauma
  EOT
}

test "a revival adds to what healing gave" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    heal Ehlric 5
    cast life on Ehlric
    expect Ehlric.hp == 5 + 7 && !Ehlric.ko
  EOT
}

test "Full Cure is regular healing at 0 and above" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    cast full cure on Ehlric
    expect Ehlric.hp == 30 && Ehlric.ko
  EOT
}

# ---------------------------------------------------------------------------
# Negative hit points
# ---------------------------------------------------------------------------

test "the book's example: 14 damage, Toughness 10, KO'd" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 14 to Ehlric
    expect Ehlric.hp == -4 && !Ehlric.scarred
    expect Ehlric.bleeding && Ehlric.trauma
  EOT
}

test "a hit that is wholly soaked causes no trauma" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 10 to Ehlric
    expect Ehlric.hp == 0 && !Ehlric.bleeding && !Ehlric.trauma
  EOT
}

test "a scar at -5, injuries at -10 and -15, death at -20" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 5 direct to Ehlric
    expect Ehlric.scarred
    apply 4 direct to Ehlric
    expect !Ehlric.minor_injury
    apply 1 direct to Ehlric
    choose toughness
    expect Ehlric.minor_injury && Ehlric.toughness == 9
    apply 4 direct to Ehlric
    expect !Ehlric.serious_injury
    apply 1 direct to Ehlric
    choose constitution
    expect Ehlric.serious_injury && Ehlric.constitution == 6
    apply 4 direct to Ehlric
    expect !Ehlric.dead
    apply 1 direct to Ehlric
    expect Ehlric.dead
  EOT
}

test "an injury cannot cost an attribute whose base is 0" {
  script = <<-EOT
    add Ehlric hp 30 luck 0 spirit 1 dodge 9
    apply 30 direct to Ehlric
    apply 15 direct to Ehlric
    expect refused choose luck
    choose spirit
    expect refused choose spirit
    expect Ehlric.dodge == 0 # while KO'd
    choose dodge
    expect base(Ehlric.dodge) == 8 && base(Ehlric.spirit) == 0
  EOT
}

test "an injury asks nothing of one with no attribute left" {
  script = <<-EOT
    add Husk hp 1 strength 0 constitution 0 perception 0 intelligence 0
    apply 1 direct to Husk
    apply 15 direct to Husk
    choose hp
    expect said "no attribute left"
    expect Husk.max_hp == 0 && Husk.serious_injury
  EOT
}

test "one hit crosses several marks, and a later fall crosses them again" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 15 direct to Ehlric
    choose spirit
    choose spirit
    expect Ehlric.scarred && Ehlric.spirit == 4
    cast life on Ehlric
    apply 10 direct to Ehlric
    choose spirit
    expect Ehlric.spirit == 3
  EOT
}

test "options scar_at, minor_injury_at, serious_injury_at and death_at" {
  script = <<-EOT
    option scar_at -1
    option minor_injury_at -2
    option serious_injury_at -3
    option death_at -4
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 1 direct to Ehlric
    expect Ehlric.scarred && !Ehlric.minor_injury
    apply 1 direct to Ehlric
    expect Ehlric.minor_injury && !Ehlric.serious_injury
    apply 1 direct to Ehlric
    expect Ehlric.serious_injury && !Ehlric.dead
    apply 1 direct to Ehlric
    expect Ehlric.dead
  EOT
}

test "nothing helps or harms the dead" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    inflict poison on Ehlric
    apply 20 direct to Ehlric
    expect Ehlric.dead && !Ehlric.poison && !Ehlric.bleeding
    apply 9 direct to Ehlric
    expect refused heal Ehlric 5
    expect refused cast full life on Ehlric
    expect refused use phoenix down on Ehlric
    expect refused rest Ehlric for 1 day
    expect refused Ehlric spends 0 luck
    wait 1 week
    expect Ehlric.hp == -20
  EOT
}

test "bleeding costs 1 every five minutes, and kills at -20" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 14 to Ehlric
    wait 4 minutes
    expect Ehlric.hp == -4
    wait 1 minute
    expect Ehlric.hp == -5 && Ehlric.scarred
    wait 74 minutes
    expect Ehlric.hp == -19 && !Ehlric.dead
    wait 1 minute
    expect Ehlric.dead
  EOT
}

test "a bandage holds until the next wound" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 1 direct to Ehlric
    bandage Ehlric
    wait 1 week
    expect Ehlric.hp == -1 && Ehlric.ko
    apply 1 direct to Ehlric
    wait 5 minutes
    expect Ehlric.hp == -3
  EOT
}

test "option bleeding_minutes" {
  script = <<-EOT
    option bleeding_minutes 1
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 1 direct to Ehlric
    wait 3 minutes
    expect Ehlric.hp == -4
  EOT
}

test "option bleeding_injures" {
  script = <<-EOT
    option bleeding_injures false
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 4 direct to Ehlric
    wait 1 hour
    expect Ehlric.hp == -16 && !Ehlric.scarred
    apply 1 direct to Ehlric
    expect Ehlric.scarred && !Ehlric.minor_injury
    wait 15 minutes
    expect Ehlric.dead
  EOT
}

test "below 0, regular healing only stops the bleeding" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 4 direct to Ehlric
    heal Ehlric 100
    expect Ehlric.hp == -4 && !Ehlric.bleeding
    use x-potion on Ehlric
    use elixir on Ehlric
    use hearthstone on Ehlric
    expect Ehlric.hp == -4 && Ehlric.ko
  EOT
}

test "every revival lifts negative hit points to exactly 0" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 4 direct to Ehlric
    cast life on Ehlric
    expect Ehlric.hp == 0 && Ehlric.ko && !Ehlric.bleeding
    apply 4 direct to Ehlric
    cast full life on Ehlric
    expect Ehlric.hp == 0 && Ehlric.ko && !Ehlric.bleeding
    apply 4 direct to Ehlric
    cast full cure on Ehlric
    expect Ehlric.hp == 0 && Ehlric.ko && !Ehlric.bleeding
    apply 4 direct to Ehlric
    use phoenix down on Ehlric
    expect Ehlric.hp == 0 && Ehlric.ko && !Ehlric.bleeding
    apply 4 direct to Ehlric
    use mega phoenix on Ehlric
    expect Ehlric.hp == 0 && Ehlric.ko && !Ehlric.bleeding
  EOT
}

test "option phoenix_lifts_negative" {
  script = <<-EOT
    option phoenix_lifts_negative false
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 4 direct to Ehlric
    use phoenix down on Ehlric
    expect Ehlric.hp == -4 && !Ehlric.bleeding
    cast life on Ehlric
    use phoenix down on Ehlric
    expect Ehlric.hp == 7
  EOT
}

test "after two revivals, only three days of rest end trauma" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 4 direct to Ehlric
    cast life on Ehlric
    cast life on Ehlric
    cast full life on Ehlric
    heal Ehlric 10
    end scene
    expect Ehlric.hp == 7 && Ehlric.ko && Ehlric.trauma
    rest Ehlric for 2 days
    wait 1 week
    expect Ehlric.hp == 21 && Ehlric.ko && Ehlric.trauma
    rest Ehlric for 1 day
    expect Ehlric.hp == 28 && !Ehlric.ko && !Ehlric.trauma
  EOT
}

test "rest heals below 0, but only days begun above 0 count against trauma" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 9 direct to Ehlric
    rest Ehlric for 2 days
    expect Ehlric.hp == -9 + 2 * 7 && !Ehlric.bleeding
    rest Ehlric for 2 days
    expect Ehlric.trauma
    rest Ehlric for 1 day
    expect !Ehlric.trauma && !Ehlric.ko
  EOT
}

test "option trauma_rest_days" {
  script = <<-EOT
    option trauma_rest_days 1
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    apply 30 direct to Ehlric
    apply 1 direct to Ehlric
    rest Ehlric for 2 days
    expect !Ehlric.trauma
  EOT
}

# ---------------------------------------------------------------------------
# Coup de grace
# ---------------------------------------------------------------------------

test "a coup de grace needs a KO'd victim and no fight" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    expect refused finish off Ehlric
    start fight
    apply 40 to Ehlric
    expect refused finish off Ehlric
    end fight
    finish off Ehlric
    expect Ehlric.dead
  EOT
}

test "an executioner caught in the act does not dodge" {
  script = <<-EOT
    add Ada
    add Seifer dodge 14
    Seifer begins a coup de grace
    start fight
    expect Seifer.helpless && Seifer.dodge == 0
    next turn
    expect Seifer.dodge == 14
  EOT
}

# ---------------------------------------------------------------------------
# Natural healing, rest and food
# ---------------------------------------------------------------------------

test "a day heals Constitution, half of it, or 1" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    set Ehlric hp 1
    rest Ehlric for 1 day
    expect Ehlric.hp == 1 + 7
    wait 1 day
    expect Ehlric.hp == 8 + 3
    inflict deprived on Ehlric
    wait 1 day
    expect Ehlric.hp == 11 + 1
  EOT
}

test "time passes once, however many rest" {
  script = <<-EOT
    add 3 Cadet hp 1/30 constitution 6
    rest Cadet 1-2 for 2 days
    expect Cadet_1.hp == 13 && Cadet_2.hp == 13 && Cadet_3.hp == 7
  EOT
}

test "a night's sleep does not make an active day a day of rest" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    set Ehlric hp 1
    repeat 3 times wait 16 hours; rest Ehlric for 8 hours
    expect Ehlric.hp == 1 + 3 * 3
    repeat 3 times rest Ehlric for 8 hours; wait 16 hours
    expect Ehlric.hp == 10 + 3 * 3
  EOT
}

test "a day of rest can start at any hour" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    set Ehlric hp 1
    wait 13 hours
    rest Ehlric for 1 day
    expect Ehlric.hp == 1 + 7
  EOT
}

# ---------------------------------------------------------------------------
# Poison and disease
# ---------------------------------------------------------------------------

test "Bio and Pain deal Constitution each turn, unsoaked, KO'd or not" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    add Ada constitution 4
    set Ehlric hp 10
    cast bio on Ehlric
    cast pain on Ada
    start fight
    expect Ehlric.hp == 3 && Ada.hp == 25
    next turn
    expect Ada.hp == 21
    next turn
    expect Ehlric.hp == 0 && Ehlric.ko
    next round
    expect Ehlric.hp == -7
  EOT
}

test "mundane poisons are rated 12, 20 and 40 or more" {
  script = <<-EOT
    add 4 Rat hp 100 constitution 7 toughness 10
    poison Rat 1 with mild over 2 rounds
    poison Rat 2 with strong over 2 rounds
    poison Rat 3 with extreme over 2 rounds
    poison Rat 4 with rating 60 over 2 rounds
    wait 5 rounds
    expect Rat_1.hp == 95 && Rat_2.hp == 87 && Rat_3.hp == 67 && Rat_4.hp == 47
  EOT
}

test "mundane poison is spread evenly" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    poison Ehlric with strong over 4 rounds
    wait 1 round
    expect Ehlric.hp == 30 - 3
    wait 1 round
    expect Ehlric.hp == 30 - 6
    wait 1 round
    expect Ehlric.hp == 30 - 9
    wait 1 round
    expect Ehlric.hp == 30 - 13
    expect !Ehlric.venom
  EOT
}

test "Constitution can resist a whole dose" {
  script = <<-EOT
    add Ox constitution 12
    poison Ox with mild over 3 rounds
    expect !Ox.venom
    expect refused poison Ox with strong over 0 rounds
  EOT
}

test "the book's example: a disease of rating 3 in Perception" {
  script = <<-EOT
    add Ada perception 10
    infect Ada in perception by 3 for 2 days
    use remedy on Ada
    use elixir on Ada
    wait 47 hours
    expect Ada.perception == 7
    wait 1 hour
    expect Ada.perception == 10 && !Ada.disease
  EOT
}

test "two diseases run side by side until a special cure" {
  script = <<-EOT
    add Ada perception 10 strength 8
    infect Ada in perception, strength by 2 for 1 week
    infect Ada in perception by 3 for 1 day
    expect Ada.perception == 5 && Ada.strength == 6
    wait 1 day
    expect Ada.perception == 8
    clear disease from Ada
    expect Ada.perception == 10 && Ada.strength == 8
  EOT
}

# ---------------------------------------------------------------------------
# Mana
# ---------------------------------------------------------------------------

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

# ---------------------------------------------------------------------------
# Luck and Limit Breaks
# ---------------------------------------------------------------------------

# A roll changes nothing but Luck, so the next two tests check which dice it takes from the queue.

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

# ---------------------------------------------------------------------------
# Attacks
# ---------------------------------------------------------------------------

test "the book's example: a critical hit with a staff does 18, plus the margin" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    Ehlric hits Dummy with staff
    expect Dummy.hp == 100 - 12
    heal Dummy 100
    Ehlric hits Dummy with staff critical
    expect Dummy.hp == 100 - 18
    heal Dummy 100
    Ehlric hits Dummy with staff critical margin 3
    expect Dummy.hp == 100 - (18 + 3)
  EOT
}

test "a critical hit rounds up, comes before soak, and works for spells" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    set Dummy toughness 4
    set Dummy spirit 2
    Ehlric hits Dummy with sword critical
    expect Dummy.hp == 100 - (20 - 4)
    heal Dummy 100
    apply 11 magical to Dummy critical margin 1
    expect Dummy.hp == 100 - (17 + 1 - 2)
  EOT
}

test "option critical_multiplier" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    option critical_multiplier 2
    Ehlric hits Dummy with staff critical
    expect Dummy.hp == 100 - 24
  EOT
}

test "a roll below Dodge misses, a tie hits, and the margin adds" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    dice 4 5
    Ehlric attacks Dummy with staff av 10
    expect Dummy.hp == 100
    dice 5 5
    Ehlric attacks Dummy with staff av 10
    expect Dummy.hp == 100 - 12
    heal Dummy 100
    dice 8 5
    Ehlric attacks Dummy with staff av 10 critical
    expect Dummy.hp == 100 - (18 + 3)
  EOT
}

test "tens roll again, and Luck adds a positive die" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    dice 10 3 5 10 2
    Ehlric attacks Dummy with staff av 10 luck 1
    expect Dummy.hp == 100 - (12 + 13 + 5 - 12)
    expect Ehlric.luck == 1
  EOT
}

test "aiming adds up to 5, or option most_aim, and only at range" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    expect refused Ehlric attacks Dummy with staff av 10 aim 1
    dice 5 5
    Ehlric attacks Dummy with rifle av 10 aim 2
    expect Dummy.hp == 100 - (15 + 2)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 10 aim 9
    expect Dummy.hp == 100 - (15 + 5)
    heal Dummy 100
    option most_aim 7
    dice 5 5
    Ehlric attacks Dummy with rifle av 10 aim 9
    expect Dummy.hp == 100 - (15 + 7)
  EOT
}

test "called shots cost 2, 4 or 6" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at body
    expect Dummy.hp == 100 - (15 + 6 - 0)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at limb
    expect Dummy.hp == 100 - (15 + 6 - 2)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at torso
    expect Dummy.hp == 100 - (15 + 6 - 2)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at head
    expect Dummy.hp == 100 - (15 + 6 - 4)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at hand
    expect Dummy.hp == 100 - (15 + 6 - 4)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at weapon
    expect Dummy.hp == 100 - (15 + 6 - 4)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at eye
    expect Dummy.hp == 100 - (15 + 6 - 6)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at button
    expect Dummy.hp == 100 - (15 + 6 - 6)
  EOT
}

test "cover adds 1, 3 or 5 against ranged attacks" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    set Dummy cover 24
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 0)
    heal Dummy 100
    set Dummy cover 25
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 1)
    heal Dummy 100
    set Dummy cover 49
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 1)
    heal Dummy 100
    set Dummy cover 50
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 3)
    heal Dummy 100
    set Dummy cover 89
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 3)
    heal Dummy 100
    set Dummy cover 90
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 5)
    heal Dummy 100
    set Dummy cover 99
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 5)
  EOT
}

test "total cover stops shots both ways, but not blows" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    set Dummy cover 100
    expect refused Ehlric attacks Dummy with rifle av 15
    expect refused Dummy hits Ehlric with rifle
    dice 5 5
    Ehlric attacks Dummy with staff av 10
    expect Dummy.hp == 100 - 12
  EOT
}

test "the book's example: an assault rifle of 16 does 17 with one burst and 20 with four" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    Ehlric hits Dummy with assault rifle
    expect Dummy.hp == 100 - 16
    heal Dummy 100
    Ehlric hits Dummy with assault rifle bursts 1
    expect Dummy.hp == 100 - 17
    heal Dummy 100
    Ehlric hits Dummy with assault rifle bursts 4
    expect Dummy.hp == 100 - 20
    expect Ehlric.ammo == 30 - 5 * 3
  EOT
}

test "a part burst counts, and an empty clip needs reloading" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    set Ehlric ammo 4
    Ehlric hits Dummy with combat shotgun bursts 5
    expect Dummy.hp == 100 - (16 + 2)
    expect Ehlric.ammo == 0
    expect refused Ehlric hits Dummy with combat shotgun bursts 1
    Ehlric reloads
    expect Ehlric.ammo == 30
    expect refused Ehlric hits Dummy with shotgun bursts 1
  EOT
}

test "a miss uses ammunition too, by option rounds_in_burst" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    option rounds_in_burst 5
    dice 1 9
    Ehlric attacks Dummy with assault rifle av 10 bursts 2
    expect Dummy.hp == 100 && Ehlric.ammo == 20
  EOT
}

# ---------------------------------------------------------------------------
# Lifting
# ---------------------------------------------------------------------------

test "every row of the lifting chart" {
  script = <<-EOT
    add Ward
    set Ward strength 5
    expect Ward.lift_lbs == 130 && Ward.lift_kg == 60
    set Ward strength 7
    expect Ward.lift_lbs == 200 && Ward.lift_kg == 90
    set Ward strength 10
    expect Ward.lift_lbs == 300 && Ward.lift_kg == 135
    set Ward strength 15
    expect Ward.lift_lbs == 450 && Ward.lift_kg == 200
    set Ward strength 20
    expect Ward.lift_lbs == 650 && Ward.lift_kg == 300
    set Ward strength 25
    expect Ward.lift_lbs == 900 && Ward.lift_kg == 410
    set Ward strength 30
    expect Ward.lift_lbs == 1200 && Ward.lift_kg == 550
    set Ward strength 40
    expect Ward.lift_lbs == 1700 && Ward.lift_kg == 770
    set Ward strength 50
    expect Ward.lift_lbs == 2500 && Ward.lift_kg == 1130
  EOT
}

test "lifting between, below and above the rows" {
  script = <<-EOT
    add Ward
    set Ward strength 0
    expect Ward.lift_lbs == 0 && Ward.lift_kg == 0
    set Ward strength 2
    expect Ward.lift_lbs == 52 && Ward.lift_kg == 24
    set Ward strength 9
    expect Ward.lift_lbs == 200 && Ward.lift_kg == 90
    set Ward strength 49
    expect Ward.lift_lbs == 1700 && Ward.lift_kg == 770
    set Ward strength 80
    expect Ward.lift_lbs == 2500 && Ward.lift_kg == 1130
  EOT
}

# ---------------------------------------------------------------------------
# The damage chart
# ---------------------------------------------------------------------------

test "melee weapons add to Strength" {
  script = <<-EOT
    add Ehlric strength 10 perception 20 intelligence 30
    add Dummy hp 1000 toughness 1 spirit 2
    set Dummy hp 100
    Ehlric hits Dummy with punch
    expect Dummy.hp == 100 - (10 + 1 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with kick
    expect Dummy.hp == 100 - (10 + 1 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with metal glove
    expect Dummy.hp == 100 - (10 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with knife
    expect Dummy.hp == 100 - (10 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with dagger
    expect Dummy.hp == 100 - (10 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with club
    expect Dummy.hp == 100 - (10 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with staff
    expect Dummy.hp == 100 - (10 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with shortsword
    expect Dummy.hp == 100 - (10 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with mace
    expect Dummy.hp == 100 - (10 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with whip
    expect Dummy.hp == 100 - (10 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with sword
    expect Dummy.hp == 100 - (10 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with flail
    expect Dummy.hp == 100 - (10 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with morningstar
    expect Dummy.hp == 100 - (10 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with spear
    expect Dummy.hp == 100 - (10 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with greatsword
    expect Dummy.hp == 100 - (10 + 5 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with gunblade
    expect Dummy.hp == 100 - (10 + 5 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with maul
    expect Dummy.hp == 100 - (10 + 5 - 1)
  EOT
}

test "thrown weapons, bows and guns add to Perception" {
  script = <<-EOT
    add Ehlric strength 10 perception 20 intelligence 30
    add Dummy hp 1000 toughness 1 spirit 2
    set Dummy hp 100
    Ehlric hits Dummy with throwing star
    expect Dummy.hp == 100 - (20 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with throwing knife
    expect Dummy.hp == 100 - (20 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with thrown dagger
    expect Dummy.hp == 100 - (20 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with thrown hammer
    expect Dummy.hp == 100 - (20 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with arrow
    expect Dummy.hp == 100 - (20 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with crossbow bolt
    expect Dummy.hp == 100 - (20 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with thrown spear
    expect Dummy.hp == 100 - (20 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with small handgun
    expect Dummy.hp == 100 - (20 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with large handgun
    expect Dummy.hp == 100 - (20 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with rifle
    expect Dummy.hp == 100 - (20 + 5 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with shotgun
    expect Dummy.hp == 100 - (20 + 5 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with assault rifle
    expect Dummy.hp == 100 - (20 + 6 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with combat shotgun
    expect Dummy.hp == 100 - (20 + 6 - 1)
  EOT
}

test "energy weapons add to Intelligence, and meet Spirit" {
  script = <<-EOT
    add Ehlric strength 10 perception 20 intelligence 30
    add Dummy hp 1000 toughness 1 spirit 2
    set Dummy hp 100
    Ehlric hits Dummy with energy pistol
    expect Dummy.hp == 100 - (30 + 4 - 2)
    set Dummy hp 100
    Ehlric hits Dummy with energy rifle
    expect Dummy.hp == 100 - (30 + 6 - 2)
  EOT
}

test "all but the melee weapons are ranged" {
  script = <<-EOT
    add Ehlric strength 10 perception 20 intelligence 30
    add Dummy hp 1000 toughness 1 spirit 2
    set Dummy cover 100
    expect refused Ehlric hits Dummy with throwing star
    expect refused Ehlric hits Dummy with throwing knife
    expect refused Ehlric hits Dummy with thrown dagger
    expect refused Ehlric hits Dummy with thrown hammer
    expect refused Ehlric hits Dummy with arrow
    expect refused Ehlric hits Dummy with crossbow bolt
    expect refused Ehlric hits Dummy with thrown spear
    expect refused Ehlric hits Dummy with small handgun
    expect refused Ehlric hits Dummy with large handgun
    expect refused Ehlric hits Dummy with rifle
    expect refused Ehlric hits Dummy with shotgun
    expect refused Ehlric hits Dummy with assault rifle
    expect refused Ehlric hits Dummy with combat shotgun
    expect refused Ehlric hits Dummy with energy pistol
    expect refused Ehlric hits Dummy with energy rifle
  EOT
}

test "explosions, at the centre and the fringe" {
  script = <<-EOT
    add Dummy hp 100 toughness 4
    expose Dummy to grenade
    expect Dummy.hp == 100 - (20 - 4)
    heal Dummy 100
    expose Dummy to grenade fringe
    expect Dummy.hp == 100 - (10 - 4)
    heal Dummy 100
    expose Dummy to rocket launcher
    expect Dummy.hp == 100 - (30 - 4)
    heal Dummy 100
    expose Dummy to rocket launcher fringe
    expect Dummy.hp == 100 - (15 - 4)
    heal Dummy 100
    expose Dummy to tank shell
    expect Dummy.hp == 100 - (50 - 4)
    heal Dummy 100
    expose Dummy to tank shell fringe
    expect Dummy.hp == 100 - (35 - 4)
  EOT
}

test "collisions and collapses" {
  script = <<-EOT
    add Dummy hp 100 toughness 4
    expect refused expose Dummy to car fringe
    expose Dummy to car
    expect Dummy.hp == 100 - (17 - 4)
    heal Dummy 100
    expose Dummy to bus
    expect Dummy.hp == 100 - (23 - 4)
    heal Dummy 100
    expose Dummy to support beam
    expect Dummy.hp == 100 - (20 - 4)
    heal Dummy 100
    expose Dummy to stone ceiling
    expect Dummy.hp == 100 - (30 - 4)
  EOT
}

test "a crash does from 18 to 25" {
  script = <<-EOT
    add Dummy hp 100 toughness 4
    expect refused Dummy crashes for 17
    expect refused Dummy crashes for 26
    Dummy crashes for 18
    expect Dummy.hp == 100 - (18 - 4)
    heal Dummy 100
    Dummy crashes for 25
    expect Dummy.hp == 100 - (25 - 4)
  EOT
}

test "a fall does 5 a story, or option fall_damage, soaked once" {
  script = <<-EOT
    add Dummy hp 100 toughness 4
    Dummy falls 1 story
    expect Dummy.hp == 100 - (5 - 4)
    heal Dummy 100
    Dummy falls 3 stories
    expect Dummy.hp == 100 - (15 - 4)
    heal Dummy 100
    option fall_damage 8
    Dummy falls 3 stories
    expect Dummy.hp == 100 - (24 - 4)
  EOT
}

test "fire does 15 a round, or option fire_damage" {
  script = <<-EOT
    add Dummy hp 100 toughness 4
    inflict burning on Dummy
    wait 2 rounds
    expect Dummy.hp == 100 - 2 * (15 - 4)
    option fire_damage 5
    wait 1 round
    expect Dummy.hp == 78 - (5 - 4)
    clear burning from Dummy
    wait 1 minute
    expect Dummy.hp == 77
  EOT
}

test "drowning does 5 and doubles, until a breath starts it over" {
  script = <<-EOT
    add Dummy hp 100 toughness 4
    inflict drowning on Dummy
    wait 3 rounds
    expect Dummy.hp == 100 - (5 - 4) - (10 - 4) - (20 - 4)
    clear drowning from Dummy
    inflict choking on Dummy
    wait 1 round
    expect Dummy.hp == 77 - (5 - 4)
  EOT
}

test "option drowning_damage" {
  script = <<-EOT
    add Dummy hp 100 toughness 4
    option drowning_damage 6
    inflict drowning on Dummy
    wait 2 rounds
    expect Dummy.hp == 100 - (6 - 4) - (12 - 4)
  EOT
}

# ---------------------------------------------------------------------------
# Items
# ---------------------------------------------------------------------------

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

test "24 hours of rest heal Constitution, wherever the day ends and however they are typed" {
  script = <<-EOT
    add Ada hp 1/30 constitution 7
    wait 20 hours
    rest Ada for 12 hours
    rest Ada for 12 hours
    expect Ada.hp == 8
    rest Ada for 2 days
    expect Ada.hp == 22
  EOT
}

test "the sheet remembers a weapon and an AV, and what is typed wins" {
  script = <<-EOT
    add Squall strength 9 weapon gunblade av 3
    add Ogre hp 200 dodge 2
    dice 5 5
    Squall attacks Ogre
    expect Ogre.hp == 200 - (9 + 5 + 1)
    set Ogre hp 200
    dice 5 5
    Squall attacks Ogre with kick
    expect Ogre.hp == 200 - (9 + 1 + 1)
    set Ogre hp 200
    dice 5 5
    Squall attacks Ogre av 10 at head critical
    expect Ogre.hp == 200 - (21 + 4)
    set Ogre hp 200
    Squall hits Ogre margin 2
    expect Ogre.hp == 200 - (9 + 5 + 2)
    expect Squall.weapon == "gunblade" && Squall.av == 3
  EOT
}

test "no weapon or AV is made up for someone who has none" {
  script = <<-EOT
    add Zell
    add Ogre
    expect refused Zell attacks Ogre av 5
    expect refused Zell attacks Ogre with punch
    expect refused Zell hits Ogre
    expect refused Zell throws a grenade at Ogre
    dice 5 5
    Zell attacks Ogre with punch av 0
    expect Ogre.hp == 25 - (5 + 1)
  EOT
}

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

test "any healing spell is regular healing, and is paid for once" {
  script = <<-EOT
    add Edea sorceress mana 50
    add Zell hp 5/40
    add Squall hp 0/40
    Edea casts curaga on Zell and Squall for 10 mana healing 20
    expect Zell.hp == 25 && Squall.hp == 20 && Squall.ko && Edea.mana == 40
    give magic stone piece to Edea
    Edea casts "White Wind" on Zell for 12 mana healing 3 with magic stone piece
    expect Zell.hp == 28 && Edea.mana == 38
    expect refused Zell casts cure on Zell for 0 mana healing 5
    expect refused Edea casts cura on Zell for 39 mana healing 5
  EOT
}

test "any harmful spell is soaked by Spirit, and can be critical" {
  script = <<-EOT
    add Edea sorceress mana 50
    add 2 Ogre hp 100 spirit 3 toughness 9
    Edea casts "Ice Strike" on Ogre 1 and Ogre 2 for 5 mana dealing 8
    expect Ogre_1.hp == 95 && Ogre_2.hp == 95 && Edea.mana == 45
    Edea casts fire on Ogre 1 for 5 mana dealing 12 critical margin 2
    expect Ogre_1.hp == 95 - (18 + 2 - 3)
    Edea casts bio on Ogre 2 for 5 mana dealing 4
    expect Ogre_2.hp == 94 && Ogre_2.poison
  EOT
}

test "a spell with an AV is rolled against Magic Evade, and a miss is paid for" {
  script = <<-EOT
    add Edea sorceress mana 50 luck 1
    add Ogre hp 100 magic_evade 10 dodge 30 cover 90
    dice 5 4
    Edea casts fire on Ogre for 5 mana dealing 8 av 8
    expect Ogre.hp == 100 && Edea.mana == 45
    dice 5 4 4
    Edea casts fire on Ogre for 5 mana dealing 8 av 8 luck 1
    expect Ogre.hp == 100 - (8 + 3) && Edea.luck == 0
    dice 5 4
    Edea casts bio on Ogre for 5 mana av 8
    expect !Ogre.poison
    dice 6 4
    Edea casts bio on Ogre for 5 mana av 8
    expect Ogre.poison && Ogre.hp == 89 && Edea.mana == 30
    set Edea luck 1
    expect refused Edea casts fire on Ogre for 5 mana dealing 8 luck 1
    expect refused Edea casts fire on Ogre for 5 mana dealing 8 av 8 margin 2
  EOT
}

test "a disease lowers Luck while it lasts" {
  script = <<-EOT
    add Zell luck 5
    infect Zell in luck by 3 for 2 days
    expect Zell.luck == 2
    expect refused Zell spends 3 luck
    Zell spends 2 luck
    end session
    expect Zell.luck == 2
    Zell spends 1 luck
    wait 2 days
    expect Zell.luck == 4 && Zell.max_luck == 5
  EOT
}

test "a KO'd extra loses their turns, and is asked nothing" {
  script = <<-EOT
    add Squall
    add Grunt hp 5 extra
    start fight
    apply 5 to Grunt
    next
    expect acting == Squall && round_number == 2
    use phoenix down on Grunt
    next
    expect acting == Grunt
    apply 5 to Grunt
    apply 16 to Grunt
    expect Grunt.minor_injury && Grunt.serious_injury
    expect refused choose strength
  EOT
}

test "the KO'd and the dead are defeated" {
  script = <<-EOT
    add Squall hp 1/25
    add Grunt
    add Ghost
    apply 25 to Grunt
    heal Grunt 5
    inflict dead on Ghost
    remove defeated
    expect len(everyone) == 1 && Squall.hp == 1
  EOT
}

test "tactics wake the fallen, drink when low, and leave sleepers be" {
  script = <<-EOT
    add Zell hp 10/30 constitution 7
    add Mira hp 20 constitution 6
    add Soldier hp 20
    group party Zell and Mira
    give phoenix down to Zell
    give high potion to Zell
    apply 20 direct to Mira
    inflict sleep on Soldier
    start fight
    play turn
    expect Mira.hp == 6 && !Mira.ko
    next turn
    play turn
    expect said "Soldier can do nothing"
    play turn
    expect Zell.hp == 30 && carried(Zell, "high_potion") == 0
  EOT
}

test "tactics attack the weakest, with fists if need be" {
  script = <<-EOT
    add Zell hp 30 strength 9 toughness 0 dodge 0
    add Big as soldier hp 40
    add Small hp 12 toughness 2 dodge 9
    start fight
    dice 5 3
    play turn against Big and Small
    # AV 9 + 2 beats dodge 9 by 2. The punch is 9 + 1 + 2, less 2.
    expect Small.hp == 2 && Big.hp == 40
    expect Big.weapon == "rifle"
  EOT
}

test "with nobody to ask, an injury costs the first attribute that there is" {
  script = <<-EOT
    add Zell
    add Foe hp 0/10 toughness 0 spirit 3 constitution 0 strength 0
    add Guard hp 1 toughness 0 dodge 0
    apply 10 to Foe
    dice 4 4
    play out Zell against Foe and Guard
    expect Foe.minor_injury && Foe.spirit == 2
  EOT
}
