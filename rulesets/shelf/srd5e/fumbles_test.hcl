test "one attack has advantage after a 1" {
  script = <<-EOT
    add Oda hp 30
    add Orc hp 60 ac 15
    arm Oda with axe to hit 5 damage 1d12+3 slashing
    arm Orc with club to hit 0 damage 1d4 bludgeoning
    dice 1
    Oda attacks Orc
    dice 2 10 3
    Orc attacks Oda
    expect Oda.hp == 27 && !Oda.left_open
  EOT
}
