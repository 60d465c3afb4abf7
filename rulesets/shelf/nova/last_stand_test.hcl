test "the points keep one Health Level" {
  script = <<-EOT
    add Spice nova 3/3
    apply 5 to Spice
    choose yes
    expect Spice.health == 1 && Spice.nova == 1
    apply 1 to Spice
    expect Spice.down
  EOT
}

test "or the hero falls" {
  script = <<-EOT
    add Spice nova 3/3
    apply 5 to Spice
    choose no
    expect Spice.down && Spice.nova == 3
  EOT
}
