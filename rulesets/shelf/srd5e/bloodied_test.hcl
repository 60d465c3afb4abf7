test "it comes at half, and goes above it" {
  script = <<-EOT
    add Orc hp 15
    apply 7 to Orc
    expect !Orc.bloodied
    apply 1 to Orc
    expect Orc.bloodied
    heal Orc 1
    expect !Orc.bloodied
  EOT
}
