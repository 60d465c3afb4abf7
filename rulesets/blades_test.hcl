test "harm marks its own row" {
  script = <<-EOT
    add Cutter
    apply 1 to Cutter
    Cutter takes 3 harm
    expect Cutter.harm_1 == 1 && Cutter.harm_2 == 0 && Cutter.harm_3 == 1
  EOT
}

test "harm moves up past every full row" {
  script = <<-EOT
    add Cutter
    repeat 2 times apply 2 to Cutter
    repeat 2 times apply 1 to Cutter
    expect Cutter.harm_1 == 2 && Cutter.harm_2 == 2 && Cutter.harm_3 == 0
    apply 1 to Cutter
    expect Cutter.harm_3 == 1 && !Cutter.catastrophic
    apply 1 to Cutter
    expect Cutter.catastrophic && !Cutter.dead
  EOT
}

test "harm never moves down" {
  script = <<-EOT
    add Cutter
    repeat 2 times apply 3 to Cutter
    expect Cutter.catastrophic && Cutter.harm_1 == 0 && Cutter.harm_2 == 0
  EOT
}

test "a second overflow is a second catastrophe" {
  script = <<-EOT
    add Cutter
    repeat 2 times apply 3 to Cutter
    apply 3 to Cutter
    expect said "Cutter suffers another catastrophic"
    expect Cutter.catastrophic && Cutter.harm_3 == 1 && !Cutter.dead
  EOT
}

test "level 4 kills, and the dead do nothing more" {
  script = <<-EOT
    add Cutter
    apply 4 to Cutter
    expect Cutter.dead
    apply 1 to Cutter
    expect Cutter.harm_1 == 0
    expect refused Cutter resists with 2 dice
    expect refused Cutter takes 1 stress
    expect refused Cutter clears 1 stress
    expect refused Cutter recovers 1 segment
  EOT
}

test "new harm clears the healing clock, and harm resisted to 0 does not" {
  script = <<-EOT
    add Cutter
    apply 2 to Cutter
    Cutter recovers 3 segments
    apply 0 to Cutter
    expect Cutter.healing == 3 && Cutter.harm_1 == 0
    apply 1 to Cutter
    expect Cutter.healing == 0
  EOT
}

test "resisting costs 6 less the highest die" {
  script = <<-EOT
    add Lurk
    dice 1 4 2
    Lurk resists with 3 dice
    expect Lurk.stress == 2
    dice 6 5
    Lurk resists with 2 dice
    expect Lurk.stress == 2
    dice 1
    Lurk resists with 1 die
    expect Lurk.stress == 7
  EOT
}

test "two sixes clear 1 stress, but never below 0" {
  script = <<-EOT
    add Lurk stress 1
    dice 6 2 6
    Lurk resists with 3 dice
    expect Lurk.stress == 0
    dice 6 6
    Lurk resists with 2 dice
    expect Lurk.stress == 0
  EOT
}

test "with no dice the lower of two counts, and there is no critical" {
  script = <<-EOT
    add Lurk
    dice 5 2
    Lurk resists with 0 dice
    expect Lurk.stress == 4
    dice 6 6
    Lurk resists with 0 dice
    expect Lurk.stress == 4
  EOT
}

test "the ninth box gives a trauma, and nothing carries over" {
  script = <<-EOT
    add Lurk
    Lurk takes 8 stress
    expect Lurk.stress == 8 && Lurk.trauma == 0
    Lurk takes 1 stress
    expect Lurk.stress == 0 && Lurk.trauma == 1
    Lurk takes 7 stress
    Lurk takes 5 stress
    expect Lurk.stress == 0 && Lurk.trauma == 2
  EOT
}

test "the fourth trauma retires" {
  script = <<-EOT
    add Lurk trauma 2
    Lurk takes 9 stress
    expect !Lurk.retired
    Lurk takes 9 stress
    expect Lurk.trauma == 4 && Lurk.retired
  EOT
}

test "a vice clears stress" {
  script = <<-EOT
    add Lurk stress 5
    Lurk clears 3 stress
    expect Lurk.stress == 2
    Lurk clears 6 stress
    expect Lurk.stress == 0
  EOT
}

test "a full clock lowers every harm, and the rest roll over" {
  script = <<-EOT
    add Cutter harm_1 1 harm_2 2 harm_3 1
    Cutter recovers 3 segments
    expect Cutter.harm_3 == 1 && Cutter.healing == 3
    Cutter recovers 2 segments
    expect Cutter.harm_1 == 2 && Cutter.harm_2 == 1 && Cutter.harm_3 == 0 && Cutter.healing == 1
  EOT
}

test "one treatment can fill the clock twice" {
  script = <<-EOT
    add Cutter harm_3 1 healing 3
    Cutter recovers 5 segments
    expect Cutter.harm_1 == 1 && Cutter.harm_2 == 0 && Cutter.harm_3 == 0 && Cutter.healing == 0
  EOT
}

test "the tracks and the clock are options" {
  script = <<-EOT
    option stress_boxes 10
    option traumas_to_retire 1
    option clock_segments 6
    add Lurk harm_1 1
    Lurk takes 9 stress
    expect Lurk.trauma == 0
    Lurk takes 1 stress
    expect Lurk.retired
    Lurk recovers 5 segments
    expect Lurk.harm_1 == 1
    Lurk recovers 1 segment
    expect Lurk.harm_1 == 0
  EOT
}

test "the dead and the retired are defeated" {
  script = <<-EOT
    add Lurk
    add Cutter
    add Hound
    apply 3 to Lurk
    apply 4 to Cutter
    option traumas_to_retire 1
    Hound takes 9 stress
    remove defeated
    expect len(everyone) == 1 && Lurk.harm_3 == 1
  EOT
}
