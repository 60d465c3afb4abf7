# Tests of nova.hcl, in the book's order. Run them with: houserule test nova

# ---------------------------------------------------------------------------
# Health Levels
# ---------------------------------------------------------------------------

test "the book's example: three hits of 1 take 3 Health Levels to 0" {
  script = <<-EOT
    add Spice
    expect Spice.health == 3 && Spice.max_health == 3
    apply 1 physical to Spice
    apply 1 mental to Spice
    expect Spice.health == 1 && !Spice.down
    apply 1 social to Spice
    expect Spice.health == 0 && Spice.down
  EOT
}

test "Health Levels stay between 0 and the maximum, which abilities can raise" {
  script = <<-EOT
    add Spice health 4
    apply 9 piercing to Spice
    expect Spice.health == 0
    heal Spice 9
    expect Spice.health == 4
  EOT
}

test "one Health Level is enough to act again" {
  script = <<-EOT
    add Spice
    Spice takes 3
    heal Spice 1
    expect Spice.health == 1 && !Spice.down
  EOT
}

test "a Med Kit gives back 1, or option med_kit_levels" {
  script = <<-EOT
    add Spice health 1/5
    add Luwe
    give med kit to Luwe
    Luwe uses med kit on Spice
    expect Spice.health == 2
    option med_kit_levels 2
    use med kit on Spice
    expect Spice.health == 4
  EOT
}

test "someone who is down or out cannot use a Med Kit" {
  script = <<-EOT
    add Spice
    add Pirate npc health 1
    give med kit to all
    apply 3 mental to all
    expect refused Spice uses med kit
    heal Pirate 1
    expect refused Pirate uses med kit on Spice
  EOT
}

test "rest gives back every Health Level, and ends no condition" {
  script = <<-EOT
    add Spice
    apply 3 to Spice
    rest Spice
    expect Spice.health == 3 && !Spice.down && Spice.minor
  EOT
}

test "whoever is down loses their turn" {
  script = <<-EOT
    add Spice
    add Luwe
    add Pirate npc
    start fight
    apply 3 to Luwe
    inflict positive on Spice until start of Pirate's next turn
    next turn
    expect !Spice.positive
  EOT
}

test "Nova Points start at 0 of 3" {
  script = <<-EOT
    add Spice
    expect Spice.nova == 0
    expect refused Spice spends 1 nova
    Spice gains 5 nova
    Spice spends 2 nova
    expect Spice.nova == 1
  EOT
}

test "no Nova Points at 0, unless the ability allows it" {
  script = <<-EOT
    add Spice nova 2/3
    apply 3 to Spice
    expect refused Spice spends 1 nova
    Spice spends 1 nova while down
    expect Spice.nova == 1
  EOT
}

# ---------------------------------------------------------------------------
# Death and dying for player characters
# ---------------------------------------------------------------------------

test "each drop to 0 climbs the ladder, and the fourth kills" {
  script = <<-EOT
    add Spice nova 3
    apply 3 to Spice
    expect Spice.minor && !Spice.moderate
    rest Spice
    apply 3 to Spice
    expect Spice.moderate && !Spice.severe
    rest Spice
    apply 3 to Spice
    expect Spice.severe && !Spice.dead
    rest Spice
    apply 3 to Spice
    expect Spice.dead
    expect refused heal Spice 1
    expect refused rest Spice
    expect refused use med kit on Spice
    expect refused Spice spends 1 nova while down
  EOT
}

test "the book's example: with a minor condition, a moderate one" {
  script = <<-EOT
    add Spice
    inflict minor "twisted ankle" on Spice
    apply 3 to Spice
    expect Spice.moderate && !Spice.severe
  EOT
}

test "the book's example: with only a significant condition, a minor one" {
  script = <<-EOT
    add Spice
    inflict significant on Spice
    apply 3 to Spice
    expect Spice.severe && Spice.minor && !Spice.moderate && !Spice.dead
  EOT
}

test "all three conditions kill only on a drop to 0" {
  script = <<-EOT
    add Spice
    inflict minor on Spice
    inflict moderate on Spice
    inflict severe on Spice
    apply 2 to Spice
    expect !Spice.dead
    apply 1 to Spice
    expect Spice.dead
  EOT
}

test "a hit at 0 adds nothing" {
  script = <<-EOT
    add Spice
    apply 3 to Spice
    apply 3 to Spice
    expect Spice.minor && !Spice.moderate
  EOT
}

test "positive conditions do not count" {
  script = <<-EOT
    add Spice
    inflict positive "inspired" on Spice
    apply 3 to Spice
    expect Spice.minor && !Spice.moderate
  EOT
}

test "the book's example: Ballallanava and the Laser Sword" {
  script = <<-EOT
    add Ballallanava
    apply 1 to Ballallanava
    expect Ballallanava.health == 2 && !Ballallanava.minor
    apply 2 to Ballallanava
    expect Ballallanava.down && Ballallanava.minor && !Ballallanava.moderate
  EOT
}

# ---------------------------------------------------------------------------
# NPCs and death
# ---------------------------------------------------------------------------

test "an NPC at 0 is out for the scene, even if healed" {
  script = <<-EOT
    add Pirate npc
    apply 3 mental to Pirate
    expect Pirate.out && !Pirate.minor
    heal Pirate 1
    expect Pirate.out && !Pirate.down
    end scene
    expect !Pirate.out
  EOT
}

test "a physical attacker chooses between killing and knocking out" {
  script = <<-EOT
    add Spice
    add 2 Pirate npc health 1
    apply 1 to Pirate * from Spice
    expect !Pirate_1.dead && !Pirate_2.dead
    choose knockout
    choose kill
    expect Pirate_1.out && !Pirate_1.dead && Pirate_2.dead
  EOT
}

test "an important NPC dies as a player character does" {
  script = <<-EOT
    add Captain npc important health 5
    apply 5 to Captain
    expect Captain.down && Captain.minor && !Captain.out
    expect refused choose kill
  EOT
}

test "the book's example: Spice frightens a pirate out of the scene" {
  script = <<-EOT
    add Spice
    add Pirate npc health 1/3
    apply 1 social to Pirate from Spice
    expect Pirate.health == 0 && Pirate.out && !Pirate.dead
    expect refused choose kill
  EOT
}

test "the down, the out and the dead are defeated" {
  script = <<-EOT
    add Spice
    add Ash
    add Bo
    add Pirate npc
    apply 2 to Spice
    apply 3 to Ash
    apply 3 to Bo
    inflict dead on Bo
    apply 3 social to Pirate
    heal Pirate 1
    remove defeated
    expect len(everyone) == 1 && Spice.health == 1
  EOT
}

test "a Nova ability is paid for once, and only some work while down" {
  script = <<-EOT
    add Spice nova 3/3
    add Ash health 1/3
    add Bo health 1/3
    grant nova ability to Spice with cost 2 healing 1
    Spice uses nova ability on Ash and Bo
    expect Ash.health == 2 && Bo.health == 2 && Spice.nova == 1
    expect refused Spice uses nova ability on Ash
    apply 3 to Spice
    expect refused Spice uses nova ability with cost 1
    Spice uses nova ability on Ash with cost 1 healing 0 amount 1 while down yes
    expect Ash.health == 1 && Spice.nova == 0
  EOT
}

test "a special ability raises Health Levels" {
  script = <<-EOT
    add Spice
    grant extra health to Spice with levels 2
    expect Spice.health == 5 && Spice.max_health == 5
    revoke extra health from Spice
    expect Spice.health == 3 && Spice.max_health == 3
  EOT
}

test "someone who is fully rested has everything back" {
  script = <<-EOT
    add Spice
    apply 2 to Spice
    Spice is fully rested
    expect Spice.health == 3 and Spice.nova == 0
  EOT
}
