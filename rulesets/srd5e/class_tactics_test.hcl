test "a fighter takes a second wind, attacks twice, and surges for two more" {
  script = <<-EOT
    add Oda as fighter level 5 hp 20/44
    add Post hp 100 ac 5
    start fight
    dice 4 10 1 10 1 10 1 10 1
    play turn against Post
    # A longsword is 1d8, 4 for Strength and 2 for Dueling.
    expect Oda.hp == 20 + 4 + 5 && Post.hp == 100 - 4 * 7
    expect Oda.features.action_surge.uses_left == 0
  EOT
}

test "whoever has a multiattack surges for all of it again" {
  script = <<-EOT
    add Oda as fighter level 2
    arm Oda with claw to hit 5 damage 1d6 slashing multiattack 3
    add Post hp 100 ac 5
    start fight
    dice 10 1 10 1 10 1 10 1 10 1 10 1
    play turn against Post
    expect Post.hp == 100 - 2 * 3
  EOT
}

test "a barbarian rages at once, attacks recklessly, and is in a frenzy from the next turn" {
  script = <<-EOT
    add Ur as barbarian level 3
    add Post hp 100 ac 10
    start fight
    dice 2 10 1
    play turn against Post
    expect Ur.in_a_rage && Ur.attacking_recklessly && Post.hp == 100 - (1 + 3 + 2)
    next round
    dice 2 10 1 2 10 1
    play turn against Post
    expect Ur.in_a_frenzy && Post.hp == 100 - 3 * 6
  EOT
}

test "a monk follows the attack with a flurry, and with no ki with one blow" {
  script = <<-EOT
    add Li as monk level 2
    add Post hp 100 ac 5
    start fight
    dice 10 1 10 1 10 1
    play turn against Post
    expect Post.hp == 100 - 3 * 4 && Li.features.ki.uses_left == 1
    set Li ki uses 0
    next round
    dice 10 1 10 1
    play turn against Post
    expect Post.hp == 100 - 5 * 4
  EOT
}

test "a rogue makes a sneak attack only with an ally in the front rank" {
  script = <<-EOT
    add Vex as rogue level 1
    add Mo rank back
    add Post hp 100 ac 5
    start fight
    dice 10 1
    play turn against Post
    expect Post.hp == 96
    set Mo rank front
    next round
    dice 10 1 6
    play turn against Post
    expect Post.hp == 86
  EOT
}

test "a paladin raises the fallen, and a cleric preserves two lives" {
  script = <<-EOT
    add Pal as paladin level 1
    add Ilse level 4
    grant channel divinity to Ilse
    grant preserve life to Ilse
    add Ana hp 20
    add Bo hp 20
    add Post
    apply 20 to Ana
    start fight
    play turn against Post
    expect Ana.hp == 5 && Pal.features.lay_on_hands.uses_left == 0
    apply 20 to Bo
    play turn against Post
    expect Bo.hp == 10 && Ana.hp == 10
  EOT
}

test "casters and archers stand at the back" {
  script = <<-EOT
    add Mo as wizard
    add Ran as ranger
    add Ilse as cleric
    expect Mo.battle_rank == "back" && Ran.battle_rank == "back" && Ilse.battle_rank == "front"
  EOT
}

test "whoever is turned does not attack" {
  script = <<-EOT
    add Bones as skeleton
    add Ana hp 10
    inflict turned on Bones
    start fight
    play turn against Ana
    expect Bones.took_dodge_action && Ana.hp == 10
  EOT
}

test "a bard stands up, and inspires with a bonus action to spare" {
  script = <<-EOT
    add Lark as bard
    add Oda hp 30
    add Post hp 100
    inflict prone on Lark
    start fight
    play turn against Post
    expect !Lark.prone && Oda.has_bardic_die
  EOT
}

test "a cleric turns three undead, and not two" {
  script = <<-EOT
    add Ilse as cleric level 2
    set Ilse slots first 0
    add 3 Bones as skeleton
    add 3 Wight as skeleton
    start fight
    play turn against Bones 1 and Bones 2
    expect Ilse.features.channel_divinity.uses_left == 1
    next round
    dice 1 1 1
    play turn against Wight *
    expect Wight_1.turned_by_faith && Wight_3.turned_by_faith
  EOT
}

test "a druid who is nearly down becomes a beast, and then bites" {
  script = <<-EOT
    add Fern as druid level 2 hp 4/17
    set Fern slots first 0
    add Post hp 100 ac 5
    start fight
    play turn against Post
    expect Fern.beast_shaped
    next round
    dice 10 1 1
    play turn against Post
    expect Post.hp == 96
  EOT
}

test "a monk and a paladin who are nearly down heal themselves" {
  script = <<-EOT
    add Li as monk level 6 hp 5/45
    add Pal as paladin level 2 hp 5/20
    add Post
    start fight
    play turn against Post
    play turn against Post
    expect Li.hp == 5 + 18 && Pal.hp == 5 + 10
  EOT
}

test "a paladin's rank stands in the aura" {
  script = <<-EOT
    add Pal as paladin level 6
    add Oda hp 30
    add Mo rank back
    add Rat hp 1 ac 1 monster
    play out Pal, Oda and Mo against Rat
    expect Oda.in_paladin_aura && !Mo.in_paladin_aura && !Rat.in_paladin_aura
  EOT
}

test "a sorcerer with no slot makes one" {
  script = <<-EOT
    add Sol as sorcerer level 2
    add Post hp 100
    set Sol slots first 0
    start fight
    play turn against Post
    expect Sol.features.font_of_magic.uses_left == 0
  EOT
}

test "a paladin turns three fiends" {
  script = <<-EOT
    add Pal as paladin level 3
    add 3 Imp monster creature type fiend
    start fight
    dice 1 1 1
    play turn against Imp *
    expect Imp_3.turned_by_faith
  EOT
}
