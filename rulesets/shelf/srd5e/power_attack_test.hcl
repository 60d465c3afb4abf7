test "5 off the roll, and 10 on the damage" {
  script = <<-EOT
    add Oda hp 30
    add Orc hp 60 ac 15
    arm Oda with axe to hit 5 damage 1d12+3 slashing
    dice 14
    Oda attacks Orc with power
    expect Orc.hp == 60
    dice 15 4
    Oda attacks Orc with power
    expect Orc.hp == 60 - 17
  EOT
}
