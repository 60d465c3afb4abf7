test "a scratch fells it, and a save spares it" {
  script = <<-EOT
    add 2 Orc hp 15 monster
    grant minion to Orc *
    Orc * save dex dc 12 against 2 fire for half rolled 12, 11
    expect Orc_1.hp == 15 && Orc_2.dead
  EOT
}
