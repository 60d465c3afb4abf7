test "a box absorbs up to its size" {
  script = <<-EOT
    add Thief
    apply 1 to Thief
    choose box 2
    expect len(Thief.stress) == 1 && has(Thief.stress, "physical_2")
    expect refused choose mild
  EOT
}

test "one box a hit, and the question returns until no shifts are left" {
  script = <<-EOT
    add Guard physique 3
    apply 9 to Guard
    choose box 3
    expect refused choose box 4
    choose mild
    expect refused choose box 4
    choose moderate
    expect refused choose severe
    expect Guard.mild && Guard.moderate && !Guard.taken_out
  EOT
}

test "a checked box and a filled slot are not offered again" {
  script = <<-EOT
    add Guard
    apply 4 to Guard
    choose box 2
    choose mild
    apply 2 to Guard
    expect refused choose box 2
    expect refused choose mild
    choose moderate
  EOT
}

test "the third box comes at skill 1, and the fourth at 3" {
  script = <<-EOT
    add Clerk
    add Sailor physique 1
    add Smith physique 2
    add Guard physique 3
    apply 3 to all
    expect refused choose box 3 for Clerk
    expect refused choose box 4 for Sailor
    choose box 3 for Sailor
    expect refused choose box 4 for Smith
    choose box 4 for Guard
    expect has(Sailor.stress, "physical_3") && has(Guard.stress, "physical_4")
  EOT
}

test "each track has its own boxes and its own skill" {
  script = <<-EOT
    add Monk will 3
    apply 2 physical to Monk
    expect refused choose box 3
    choose box 2
    Monk takes 2 mental
    choose box 2
    Monk takes 4 mental
    choose box 4
    expect len(Monk.stress) == 3 && has(Monk.stress, "mental_4")
  EOT
}

test "both tracks share the consequence slots" {
  script = <<-EOT
    add Monk
    apply 2 physical to Monk
    choose mild
    apply 2 mental to Monk
    expect refused choose mild
  EOT
}

test "consequences absorb 2, 4 and 6" {
  script = <<-EOT
    add 2 Guard
    apply 12 to Guard 1
    choose mild
    choose moderate
    choose severe
    expect refused choose box 1
    apply 13 to Guard 2
    choose mild
    choose moderate
    choose severe
    choose box 1
    expect !Guard_1.taken_out && !Guard_2.taken_out
  EOT
}

test "a consequence can be named" {
  script = <<-EOT
    add Thief
    apply 4 to Thief
    choose moderate "Cracked ribs"
    expect Thief.moderate.label == "Cracked ribs"
  EOT
}

test "skill 5 gives an extra mild slot, for its own track only" {
  script = <<-EOT
    add Giant physique 5 will 4
    apply 2 to Giant
    choose mild
    expect Giant.mild && !Giant.extra_physical_mild
    apply 2 mental to Giant
    expect refused choose mild
    choose box 2
    apply 4 to Giant
    choose mild
    expect Giant.extra_physical_mild
    expect refused choose mild
  EOT
}

test "Will 5 gives the extra slot for mental harm" {
  script = <<-EOT
    add Sage will 5
    apply 4 mental to Sage
    choose mild
    choose mild
    expect Sage.mild && Sage.extra_mental_mild && !Sage.extra_physical_mild
  EOT
}

test "with nothing left to offer, the character is taken out" {
  script = <<-EOT
    add Thief
    apply 15 to Thief # box 2 and all three slots absorb 14
    choose box 2
    choose mild
    choose moderate
    expect !Thief.taken_out
    choose severe
    expect Thief.taken_out
  EOT
}

test "being taken out is always allowed, and ends the hits that wait" {
  script = <<-EOT
    add Thug
    apply 1 to Thug
    apply 2 to Thug
    choose taken out
    expect Thug.taken_out
    expect refused choose box 2
    apply 3 to Thug
    expect refused choose box 2
  EOT
}

test "two waiting hits may each take a box, but not the same one" {
  script = <<-EOT
    add Thief
    apply 2 to Thief
    apply 1 to Thief
    choose box 2
    expect refused choose box 2
    choose box 1
    expect len(Thief.stress) == 2
  EOT
}

test "a hit is absorbed in full before the next one is asked about" {
  script = <<-EOT
    add Thief
    apply 4 physical to Thief
    apply 1 mental to Thief
    choose box 2
    expect refused choose box 1
    choose mild
    choose box 1
    expect has(Thief.stress, "physical_2") && has(Thief.stress, "mental_1")
  EOT
}

test "a hit of no shifts asks nothing" {
  script = <<-EOT
    add Thief
    apply 0 to Thief
    expect refused choose box 1
  EOT
}

test "stress clears with the scene, and consequences stay" {
  script = <<-EOT
    add Thief
    apply 4 to Thief
    choose box 2
    choose mild
    end scene
    expect len(Thief.stress) == 0 && Thief.mild
    clear mild from Thief
    apply 4 to Thief
    choose box 2
    choose mild
  EOT
}

test "a hit that is absorbed after the scene ends belongs to that scene" {
  script = <<-EOT
    add Thief
    apply 2 to Thief
    choose box 2
    apply 3 to Thief
    end scene
    expect refused choose box 2
    choose box 1
    choose mild
    expect len(Thief.stress) == 0 && Thief.mild
    apply 1 to Thief
    choose box 1
    expect len(Thief.stress) == 1
  EOT
}

test "those taken out are defeated" {
  script = <<-EOT
    add Thief
    add Guard
    inflict severe on Thief
    inflict taken out on Guard
    remove defeated
    expect len(everyone) == 1 && Thief.severe
  EOT
}
