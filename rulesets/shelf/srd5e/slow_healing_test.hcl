test "a long rest heals only its share" {
  script = <<-EOT
    add Oda hp 5/30 hit dice 0/4
    Oda takes a long rest
    expect Oda.hp == 5 && Oda.hit_dice == 2
    option long_rest_heals_percent 50
    wait 7 days
    Oda takes a long rest
    expect Oda.hp == 20
  EOT
}
