test "with no shield, nothing is asked" {
  script = <<-EOT
    add Ash
    hit Ash for 8
    expect Ash.hp == 12
  EOT
}

test "the blow waits, and one can be blocked between turns" {
  script = <<-EOT
    add Ash; add Orc
    give shield to Ash; Ash equips shield
    initiative Orc 2, Ash 1
    start fight
    hit Ash for 8
    expect Ash.hp == 20
    choose block
    expect Ash.hp == 17
    hit Ash for 8
    expect Ash.hp == 9
    next turn
    hit Ash for 2
    choose take it
    expect Ash.hp == 7 and not Ash.reacted
  EOT
}
