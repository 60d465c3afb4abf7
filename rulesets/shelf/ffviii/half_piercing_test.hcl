test "piercing meets half of Toughness, rounded down" {
  script = <<-EOT
    add Knight hp 50 toughness 9
    apply 10 piercing to Knight # 10 - 4
    expect Knight.hp == 44
    apply 10 to Knight # 10 - 9
    expect Knight.hp == 43
  EOT
}

test "a spear pierces, and a sword does not" {
  script = <<-EOT
    add Knight hp 50 toughness 9
    add Lancer strength 8
    Lancer hits Knight with spear # 8 + 4 - 4
    expect Knight.hp == 42
    Lancer hits Knight with sword # 8 + 4 - 9
    expect Knight.hp == 39
  EOT
}

test "a tank shell pierces" {
  script = <<-EOT
    add Knight hp 50 toughness 9
    expose Knight to tank shell fringe # 35 - 4
    expect Knight.hp == 19
  EOT
}

test "burning pierces each round" {
  script = <<-EOT
    add Knight hp 50 toughness 9
    inflict burning on Knight
    wait 2 rounds # 15 - 4, twice
    expect Knight.hp == 28
  EOT
}
