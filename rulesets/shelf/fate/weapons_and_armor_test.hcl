test "the ratings change a physical hit alone" {
  script = <<-EOT
    add Ana armor 1
    apply 1 to Ana with weapon 2
    expect said "absorb 2 physical"
    choose box 2
    apply 1 mental to Ana
    expect said "absorb 1 mental"
  EOT
}
