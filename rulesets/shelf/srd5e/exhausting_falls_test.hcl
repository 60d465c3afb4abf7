test "each time that a hero is healed from 0 costs a level" {
  script = <<-EOT
    add Oda hp 0/30
    heal Oda 5
    heal Oda 5
    expect Oda.exhaustion.level == 1 && Oda.hp == 10
    set Oda hp 0
    heal Oda 1
    expect Oda.exhaustion.level == 2
  EOT
}
