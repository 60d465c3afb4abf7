test "the GM still counts them" {
  script = <<-EOT
    add Oda hp 0/30
    Oda makes a death save of 5
    expect Oda.death_failures == 1
    expect said "saves failed"
  EOT
}
