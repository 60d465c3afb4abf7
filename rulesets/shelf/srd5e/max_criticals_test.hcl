test "a critical is the roll, the modifier and the most of the dice" {
  script = <<-EOT
    add Oda hp 30
    add Orc hp 60 ac 15
    arm Oda with axe to hit 5 damage 1d12+3 slashing
    dice 20 1
    Oda attacks Orc
    expect Orc.hp == 60 - (1 + 3 + 12)
    dice 19 1
    Oda attacks Orc
    expect Orc.hp == 44 - (1 + 3)
  EOT
}
