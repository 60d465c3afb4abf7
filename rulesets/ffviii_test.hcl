# Tests of ffviii.hcl, in the book's order; those of each chapter are beside it. Run them all with: houserule test ffviii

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

test "someone who is fully rested has everything back" {
  script = <<-EOT
    add Ada hp 20 mana 2/9 luck 0/3
    apply 25 to Ada
    expect Ada.ko
    Ada is fully rested
    expect Ada.hp == 20 and Ada.mana == 9 and Ada.luck == 3 and !Ada.ko and !Ada.bleeding
  EOT
}
