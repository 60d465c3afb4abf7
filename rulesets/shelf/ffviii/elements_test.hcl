test "a weakness doubles damage before soak" {
  script = <<-EOT
    add Bomb hp 60 spirit 3 weak ice, water absorbs fire
    apply 10 water to Bomb # 20 - 3
    expect Bomb.hp == 43
    apply 10 thunder to Bomb # 10 - 3
    expect Bomb.hp == 36
  EOT
}

test "an absorbed element heals, unsoaked, up to the maximum" {
  script = <<-EOT
    add Bomb hp 40/60 toughness 5 absorbs fire
    apply 12 fire to Bomb
    expect Bomb.hp == 52
    apply 12 fire to Bomb
    expect Bomb.hp == 60
  EOT
}

test "a weapon carries its element" {
  script = <<-EOT
    add Bomb hp 60 spirit 3 weak ice
    add Knight strength 6
    Knight hits Bomb with ice brand # (6 + 4) * 2 - 3
    expect Bomb.hp == 43
  EOT
}

test "one grenade heals one monster and doubles on another" {
  script = <<-EOT
    add Bomb hp 10/60 absorbs fire
    add Treant hp 60 toughness 5 weak fire
    expose all to grenade
    expect Bomb.hp == 30 && Treant.hp == 25
  EOT
}

test "so does burning" {
  script = <<-EOT
    add Bomb hp 10/60 absorbs fire
    add Treant hp 60 toughness 5 weak fire
    inflict burning on all
    wait 2 rounds
    expect Bomb.hp == 40 && Treant.hp == 10
  EOT
}
