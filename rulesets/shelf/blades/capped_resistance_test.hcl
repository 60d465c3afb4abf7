test "a 1 costs 3, and a 4 costs 2" {
  script = <<-EOT
    add Cross
    dice 1
    Cross resists with 1 die
    dice 4
    Cross resists with 1 die
    expect Cross.stress == 3 + 2
  EOT
}
