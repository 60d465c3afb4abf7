test "an adept has slots of two circles" {
  script = <<-EOT
    add Ash as adept
    expect Ash.slots.first == 4 and Ash.slots.second == 2 and Ash.slots.third == 0
  EOT
}

test "a spell takes one slot, and a higher slot rolls more dice" {
  script = <<-EOT
    add Ash as adept; add 2 Rat
    dice 1 2
    Ash casts spark on Rat *
    expect Ash.slots.first == 3 and Rat_1.hp == 19 and Rat_2.hp == 18
    dice 3 4
    Ash casts spark on Rat 1 at second circle
    expect Ash.slots.second == 1 and Rat_1.hp == 12
    Ash rests
    expect Ash.slots.first == 4 and Ash.slots.second == 2
  EOT
}

test "a spell needs a slot that is high enough" {
  script = <<-EOT
    add Ash as adept; add Rat
    expect refused Ash casts firestorm on Rat
    expect refused Ash casts firestorm on Rat at first circle
  EOT
}
