test "sixes are successes, and ones cost nothing without a push" {
  script = <<-EOT
    add Ash
    dice 6 1 6 3
    Ash rolls 4 dice
    choose stand
    expect said "successes: 2"
    expect Ash.stress == 0
  EOT
}

test "a push keeps sixes and ones" {
  script = <<-EOT
    add Ash
    dice 6 1 2 3 6 1
    Ash rolls 4 dice
    choose push
    expect said "successes: 2"
    expect Ash.stress == 2
  EOT
}

test "with nothing to reroll, a push only costs" {
  script = <<-EOT
    add Ash
    dice 6 1
    Ash rolls 2 dice
    choose push
    expect said "successes: 1"
    expect Ash.stress == 1
  EOT
}
