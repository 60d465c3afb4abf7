test "a d20 picks the part, whose armour counts" {
  script = <<-EOT
    add Ash hp 12 chest armour 2
    dice 9
    hit Ash for 5
    expect Ash.hp == 9 and Ash.flesh.chest == 3 and Ash.flesh.head == 4
    dice 8
    hit Ash for 3
    expect Ash.hp == 6 and Ash.flesh.legs == 1
  EOT
}

test "a helmet guards only the head" {
  script = <<-EOT
    add Ash hp 12
    give helmet to Ash
    Ash equips helmet
    hit Ash for 3 in the head
    expect Ash.hp == 12
    hit Ash for 3 in the arms
    expect Ash.hp == 9 and Ash.useless == ["arms"]
  EOT
}
