test "it takes physical damage only, and recharges" {
  script = <<-EOT
    add Spice shield 2
    apply 1 mental to Spice
    apply 3 to Spice
    expect Spice.health == 1 && Spice.shield == 0
    end scene
    expect Spice.shield == 2
  EOT
}
