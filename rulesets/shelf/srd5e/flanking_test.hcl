test "flanking adds 2 to a melee attack, and nothing to a shot" {
  script = <<-EOT
    add Oda hp 30
    add Orc hp 60 ac 15
    arm Oda with axe to hit 5 damage 1d12+3 slashing
    arm Oda with bow to hit 5 damage 1d8 piercing ranged
    dice 8
    Oda attacks Orc # 13 against 15
    dice 8
    Oda attacks Orc with bow flanking
    expect Orc.hp == 60
    dice 8 4
    Oda attacks Orc flanking
    expect Orc.hp == 60 - 7
  EOT
}

test "or it gives advantage" {
  script = <<-EOT
    add Oda hp 30
    add Orc hp 60 ac 15
    arm Oda with axe to hit 5 damage 1d12+3 slashing
    option flanking_gives_advantage true
    dice 2 9
    Oda attacks Orc flanking # 14 against 15
    expect Orc.hp == 60
    dice 2 10 4
    Oda attacks Orc flanking
    expect Orc.hp == 60 - 7
  EOT
}
