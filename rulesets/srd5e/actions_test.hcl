test "Dash and Disengage take the action, or a bonus action" {
  script = <<-EOT
    add Oda
    add Gob
    start fight
    Oda dashes
    expect Oda.speed == 60 && Oda.used_this_turn.action
    Oda dashes as a bonus action
    expect Oda.speed == 90 && Oda.used_this_turn.bonus_action
    next
    Gob disengages
    expect Oda.speed == 30 && Gob.used_this_turn.action
    inflict stunned on Gob
    expect refused Gob dashes
  EOT
}

test "Dodge hinders attacks and helps Dexterity saves, until the next turn or a grapple" {
  script = <<-EOT
    add Oda hp 20
    add Gob
    arm Gob with axe to hit 0 damage 1 slashing
    start fight
    Oda dodges
    dice 15 2 2 15
    Gob attacks Oda
    Oda saves dex dc 15 against 4 fire
    expect Oda.hp == 20
    inflict grappled on Oda
    dice 15
    Gob attacks Oda
    expect Oda.hp == 19
    next round
    expect !Oda.took_dodge_action
  EOT
}

test "Help gives advantage once" {
  script = <<-EOT
    add Oda
    add Bo
    add Gob hp 20
    arm Bo with axe to hit 0 damage 1 slashing
    expect refused Oda helps Oda
    Oda helps Bo against Gob
    dice 2 15 2
    Bo attacks Gob
    Bo attacks Gob
    expect Gob.hp == 19 && !Bo.helped_by_ally
    Oda helps Bo
    dice 2 15
    Bo checks history
    expect said "gets 15"
    expect !Bo.helped_by_ally
  EOT
}

test "a grapple is a contest, in which a tie changes nothing" {
  script = <<-EOT
    add Oda skill athletics 5
    add Gob dex mod 2
    expect refused Gob escapes
    dice 7 10
    Oda grapples Gob
    expect !Gob.grappled
    dice 8 10
    Oda grapples Gob
    expect Gob.grappled && Gob.speed == 0
    dice 10 7
    Gob escapes
    expect Gob.grappled
    dice 11 7
    Gob escapes
    expect !Gob.grappled
    inflict grappled on Gob with escape dc 13
    dice 11
    Gob escapes
    expect !Gob.grappled
  EOT
}

test "a grappler who cannot act lets go" {
  script = <<-EOT
    add Oda
    add Gob
    dice 20 1
    Oda grapples Gob
    inflict stunned on Oda
    start fight
    next
    expect !Gob.grappled
  EOT
}

test "a shove knocks prone or pushes, and standing takes some speed" {
  script = <<-EOT
    add Oda
    add Gob
    dice 15 2 15 2
    Oda shoves Gob away
    expect !Gob.prone
    Oda shoves Gob
    expect Gob.prone
    inflict restrained on Gob
    expect refused Gob stands up
    clear restrained from Gob
    Gob stands up
    expect !Gob.prone
  EOT
}
