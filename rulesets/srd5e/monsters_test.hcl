test "a skeleton breaks under a club and ignores poison" {
  script = <<-EOT
    dice 4 5
    add Bones as skeleton
    apply 5 bludgeoning plus 9 poison to Bones
    expect Bones.max_hp == 13 && Bones.hp == 3
  EOT
}

test "a troll bites once and claws twice, and stops at a corpse" {
  script = <<-EOT
    add Brute as troll
    add Ana hp 60
    add Rat as giant rat hp 5
    dice 10 1 10 1 1 10 2 2
    Brute multiattacks Ana
    expect Ana.hp == 60 - 5 - 6 - 8
    dice 10 1
    Brute multiattacks Rat
    expect Rat.dead
    Brute multiattacks Rat
    expect said "already dead"
  EOT
}

test "a hit reads out what has no rule" {
  script = <<-EOT
    add Blaze as fire elemental
    add Ana hp 20
    dice 10 1 1
    Blaze attacks Ana
    expect said "burns for 1d10"
  EOT
}

test "a werewolf is hurt only by silver, magic or the elements" {
  script = <<-EOT
    add Wolf as werewolf hp 58
    apply 10 slashing to Wolf adamantine
    expect Wolf.hp == 58
    apply 10 slashing to Wolf silvered
    apply 10 slashing to Wolf magical
    apply 1 slashing plus 2 fire plus 4 cold plus 8 acid to Wolf
    expect Wolf.hp == 24
    add Ana
    arm Ana with knife to hit 5 damage 3 piercing silvered
    Ana attacks Wolf rolled 20
    expect Wolf.hp == 21
  EOT
}

test "a gargoyle resists all but adamantine and magic, and only once" {
  script = <<-EOT
    add Stone as gargoyle hp 52
    apply 9 piercing to Stone silvered
    expect Stone.hp == 48
    apply 9 piercing to Stone adamantine
    expect Stone.hp == 39
    Stone resists piercing
    apply 8 piercing to Stone
    expect Stone.hp == 35
  EOT
}

test "a skeleton and a statue cannot be poisoned" {
  script = <<-EOT
    add Bones as skeleton
    expect refused inflict poisoned on Bones
    Bones saves con dc 30 or poisoned
    expect said "immune to poisoned"
    expect !Bones.poisoned
    add Ana
    inflict petrified on Ana
    expect refused inflict poisoned on Ana
  EOT
}

test "acid or fire stops a troll mending for one turn" {
  script = <<-EOT
    add Brute as troll hp 50/84
    start fight
    expect Brute.hp == 60
    apply 1 slashing plus 4 acid to Brute
    next
    expect Brute.hp == 55
    next
    expect Brute.hp == 65
  EOT
}

test "a troll dies only if it starts its turn at 0 and does not mend" {
  script = <<-EOT
    add Brute as troll hp 84
    start fight
    apply 200 slashing to Brute
    expect Brute.unconscious && !Brute.dead
    next
    expect Brute.hp == 10 && !Brute.unconscious
    apply 10 slashing to Brute
    apply 1 fire to Brute
    expect !Brute.dead && Brute.death_failures == 0
    next
    expect Brute.dead
  EOT
}
