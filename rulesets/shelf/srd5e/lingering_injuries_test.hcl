test "the d20 picks the injury" {
  script = <<-EOT
    add 4 Hero hp 10
    dice 2 3 8 9
    apply 10 slashing to all
    expect Hero_1.deafened && Hero_2.limping && Hero_3.limping && Hero_4.scarred
    expect !Hero_1.limping && !Hero_4.limping
  EOT
}

test "an injury outlasts healing and rest" {
  script = <<-EOT
    add Hero hp 10
    dice 5
    apply 12 to Hero
    heal Hero 5
    Hero takes a long rest
    expect Hero.speed == 20
  EOT
}

test "ongoing damage injures too" {
  script = <<-EOT
    add Hero hp 4/10
    inflict ongoing damage on Hero with amount 6 type fire
    dice 20
    start fight
    expect Hero.hp == 0 && Hero.scarred
  EOT
}

test "only the drop to 0 of a hero who lives is rolled for" {
  script = <<-EOT
    add Hurt hp 10
    add Down hp 0/10
    add Slain hp 10
    add Spared hp 10
    add Orc monster hp 10
    dice 4 4 4 4 4 4
    apply 9 to Hurt, Down
    apply 20 to Slain
    apply 10 to Spared nonlethal
    apply 10 to Orc
    expect !Hurt.limping && !Down.limping && !Slain.limping && !Spared.limping && !Orc.limping
  EOT
}
