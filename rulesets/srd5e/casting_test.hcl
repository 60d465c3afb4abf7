test "the save DC and the spell attack follow the level and the modifier, unless they were given" {
  script = <<-EOT
    add Odo level 5 spell mod 4
    add Rod level 5 spell mod 4 spell dc 17
    expect Odo.spell_dc == 15 && Odo.spell_attack == 7
    set Odo and Rod level 9
    expect Odo.spell_dc == 16 && Odo.spell_attack == 8 && Rod.spell_dc == 17
  EOT
}

test "a long rest gives back every slot, and a short one none" {
  script = <<-EOT
    add Odo slots first 0/4 slots third 1/2
    expect lowest_slot(Odo) == "third" && lowest_slot(Odo, 4) == nil
    Odo takes a short rest
    expect Odo.slots.first == 0
    Odo takes a long rest
    expect Odo.slots.first == 4 && Odo.slots.third == 2
  EOT
}
