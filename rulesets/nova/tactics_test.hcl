test "tactics help the fallen, patch up, and attack the weakest" {
  script = <<-EOT
    add Spice
    add Ash health 1/3
    add Bo
    add Pirate npc health 2
    add Mate npc health 1
    group party Spice, Ash and Bo
    give med kit to Spice and Ash
    apply 3 to Bo
    start fight
    play turn
    expect Bo.health == 1 && !Bo.down && carried(Spice, "med_kit") == 0
    play turn
    expect Ash.health == 2
    dice 51
    play turn
    expect said "Bo misses Mate"
    dice 100 100 50 1 1
    play out party against Pirate and Mate
    expect Mate.out && !Mate.dead && Pirate.out && round_number == 2
  EOT
}
