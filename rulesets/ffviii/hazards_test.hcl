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
