test "a potion is rolled only in a fight" {
  script = <<-EOT
    add Oda hp 5/30
    use potion on Oda
    expect Oda.hp == 15
    start fight
    dice 1 1
    use potion on Oda
    expect Oda.hp == 19
  EOT
}
