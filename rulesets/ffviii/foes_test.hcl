test "an average human has from 20 to 30 hit points" {
  script = <<-EOT
    add Ada
    add Guard as soldier
    expect Ada.hp == 25 && Guard.hp >= 20 && Guard.hp <= 30
  EOT
}
