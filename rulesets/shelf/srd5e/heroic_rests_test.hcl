test "an hour passes" {
  script = <<-EOT
    add Oda hp 5/30
    inflict blinded on Oda for 66 minutes
    Oda takes a short rest
    Oda takes a long rest
    expect Oda.blinded
    wait 1 minute
    expect !Oda.blinded
  EOT
}
