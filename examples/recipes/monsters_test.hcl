test "two monsters can each have their own bite" {
  script = <<-EOT
    add Ash hp 30; add Wolf as wolf
    add Rat attacks bite with damage 1d3
    dice 8 1 2
    Wolf attacks Ash with bite
    expect Ash.hp == 25
    dice 8
    Rat attacks Ash with bite
    expect said "a miss"
    expect refused Ash attacks Wolf with slash
  EOT
}

test "the sword lends its attack, and stays on in a fight" {
  script = <<-EOT
    add Ash
    give cursed sword to Ash; Ash equips cursed sword
    expect Ash.attacks == ["punch", "slash"]
    start fight
    expect refused Ash unequips cursed sword
    end fight
    take cursed sword from Ash
    expect Ash.attacks == ["punch"]
  EOT
}
