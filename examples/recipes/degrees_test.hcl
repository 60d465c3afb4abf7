test "of one type, only the best bonus and the worst penalty count" {
  script = <<-EOT
    add Ash skill 5
    inflict inspired on Ash
    expect Ash.skill == 6
    inflict exalted on Ash
    expect Ash.skill == 8
    inflict shaken 2 on Ash
    expect Ash.skill == 6
    give fine tools to Ash
    Ash equips fine tools
    expect Ash.skill == 8
  EOT
}

test "the margin gives the degree" {
  script = <<-EOT
    add Ash skill 5
    dice 15 14 5 4 5
    Ash tries against 10
    expect said "triumph"
    Ash tries against 10
    expect said "success"
    Ash tries against 10
    expect said "success"
    Ash tries against 18
    expect said "failure"
    Ash tries against 20
    expect said "disaster"
  EOT
}

test "a 20 or a 1 moves it a step" {
  script = <<-EOT
    add Ash skill 5
    dice 20 1 20
    Ash tries against 30
    expect said "success"
    Ash tries against 6
    expect said "failure"
    Ash tries against 2
    expect said "triumph"
  EOT
}
