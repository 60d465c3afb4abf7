test "one level a rest" {
  script = <<-EOT
    add Spice health 1/3
    rest Spice
    expect Spice.health == 2
  EOT
}
