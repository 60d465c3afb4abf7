test "cover adds 2 or 5 to Armor Class and Dexterity saves, and total cover stops attacks" {
  script = <<-EOT
    add Oda
    add Gob hp 20 ac 10
    arm Oda with bow to hit 0 damage 1 piercing ranged multiattack 2
    dice 11 12
    Oda multiattacks Gob behind half cover
    expect Gob.hp == 19
    Gob takes three quarters cover
    dice 14 15 10 10 10
    Oda multiattacks Gob
    expect Gob.hp == 18
    Oda attacks Gob with no cover
    Gob saves dex dc 15 against 4 fire
    expect Gob.hp == 17
    Gob saves con dc 15 against 4 cold
    expect Gob.hp == 13
    Gob takes total cover
    expect refused Oda attacks Gob
    Gob leaves cover
    expect !Gob.standing_in_cover
  EOT
}
