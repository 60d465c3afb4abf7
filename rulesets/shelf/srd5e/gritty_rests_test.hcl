test "a week passes" {
  script = <<-EOT
    add Oda hp 5/30
    inflict blinded on Oda for 7 days
    Oda takes a short rest
    expect said "8 hours"
    expect Oda.blinded
    Oda takes a long rest
    expect said "7 days"
    expect !Oda.blinded
  EOT
}
