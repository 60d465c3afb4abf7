test "cover is no help against sacred flame" {
  script = <<-EOT
    add Odo hp 60 ac 12 spell dc 15 spell mod 4 spell attack 6
    add Orc hp 200 ac 13 monster
    Orc takes three quarters cover
    dice 5 14
    Odo casts sacred flame on Orc
    expect Orc.hp == 195
  EOT
}
