test "the clock stays, and lesser harm goes" {
  script = <<-EOT
    add Cross
    apply 2 to Cross
    Cross recovers 3 segments
    apply 1 to Cross
    expect Cross.healing == 3
    end session
    expect Cross.harm_1 == 0 && Cross.harm_2 == 1
  EOT
}
