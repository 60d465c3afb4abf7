test "it rolls one d20 again" {
  script = <<-EOT
    add Oda hp 30
    add Orc hp 60 ac 15
    arm Oda with axe to hit 5 damage 1d12+3 slashing
    grant inspiration to Oda
    dice 3 12 4
    Oda attacks Orc
    choose yes
    expect Orc.hp == 53 && !Oda.features.inspiration
    grant inspiration to Oda
    set Oda hp 0
    dice 3
    Oda makes a death save
    expect Oda.death_failures == 1 && Oda.features.inspiration
  EOT
}
