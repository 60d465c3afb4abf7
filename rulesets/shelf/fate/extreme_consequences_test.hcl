test "it absorbs 8, once" {
  script = <<-EOT
    add Ana
    apply 8 to Ana
    choose extreme
    expect Ana.extreme && !Ana.taken_out
    apply 8 to Ana
    expect refused choose extreme
  EOT
}
