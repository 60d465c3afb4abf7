test "a breath is rolled once, halved by a save, and comes back on a 5 or 6" {
  script = <<-EOT
    add Dragon as young green dragon
    add Ana hp 99
    add Bo hp 99
    start fight
    dice 3 3 3 3 3 3 3 3 3 3 3 4 14 13
    Dragon uses poison breath on Ana and Bo
    expect Ana.hp == 99 - 18 && Bo.hp == 99 - 37
    expect refused Dragon uses poison breath on Ana
    dice 4
    next round
    expect Dragon.features.poison_breath.uses_left == 0
    dice 5
    next round
    expect Dragon.features.poison_breath.uses_left == 1
  EOT
}

test "a power needs a target, and a user who can act" {
  script = <<-EOT
    add Hound as hell hound
    add Ana hp 99
    expect refused Hound uses fire breath
    inflict stunned on Hound
    expect refused Hound uses fire breath on Ana
    expect Hound.features.fire_breath.uses_left == 1
  EOT
}

test "two breaths have one recharge, and damage ends a magic sleep" {
  script = <<-EOT
    add Dragon as young brass dragon
    add Ana hp 99
    start fight
    dice 13
    Dragon uses sleep breath on Ana
    expect Ana.unconscious
    expect refused Dragon uses fire breath on Ana
    apply 1 to Ana
    expect !Ana.unconscious && Ana.prone
    dice 4 6
    next round
    expect said "breath does not recharge: it needs a 5"
    expect Dragon.features.sleep_breath.uses_left == 0
    next round
    expect Dragon.features.sleep_breath.uses_left == 1 && Dragon.features.fire_breath.uses_left == 1
  EOT
}

test "a sleeper who is struck down stays down" {
  script = <<-EOT
    add Dragon as young brass dragon
    add Ana hp 9
    dice 1
    Dragon uses sleep breath on Ana
    apply 9 to Ana
    stabilize Ana
    wait 10 minutes
    expect Ana.unconscious
  EOT
}

test "uses a day come back with a long rest, and others with a short one" {
  script = <<-EOT
    add Imp
    add Ana
    grant power to Imp with ability wis dc 10 uses 1
    Imp uses power on Ana
    Imp takes a short rest
    expect refused Imp uses power on Ana
    Imp takes a long rest
    grant power to Imp with short rest yes
    Imp uses power on Ana
    Imp takes a short rest
    Imp uses power on Ana
  EOT
}

test "a wolf's bite knocks down on a failed DC 11 save" {
  script = <<-EOT
    add Fang as wolf
    add Ana hp 30
    dice 10 1 1 11
    Fang attacks Ana
    expect !Ana.prone
    dice 10 1 1 10
    Fang attacks Ana
    expect Ana.prone && Ana.hp == 22
  EOT
}

test "a wyvern's poison is not doubled by a critical hit, and only comes with the sting" {
  script = <<-EOT
    add Wing as wyvern
    add Ana hp 99
    dice 20 1 1 1 1 2 2 2 2 2 2 2 15
    Wing attacks Ana with stinger
    expect Ana.hp == 99 - 8 - 7
    dice 10 1 1
    Wing attacks Ana with bite
    expect Ana.hp == 84 - 6
  EOT
}

test "a ghoul's claws paralyze until a save" {
  script = <<-EOT
    add Gnaw as ghoul
    add Ana hp 30
    start fight
    dice 10 1 1 9
    Gnaw attacks Ana with claws
    expect Ana.paralyzed
    dice 9
    next round
    expect Ana.paralyzed
    dice 10
    next round
    expect !Ana.paralyzed
  EOT
}

test "a web holds until an escape, and must recharge" {
  script = <<-EOT
    add Spin as giant spider
    add Ana hp 30
    dice 10
    Spin attacks Ana with web
    expect Ana.restrained && Ana.hp == 30
    expect refused Spin attacks Ana with web
    dice 11
    Ana escapes
    expect Ana.restrained
    dice 12
    Ana escapes
    expect !Ana.restrained && !Ana.grappled
  EOT
}

test "life drain lowers the maximum until a long rest" {
  script = <<-EOT
    add Shade as specter
    add Ana hp 30
    dice 10 2 2 2 9 10 1 1 1 9
    Shade attacks Ana
    Shade attacks Ana
    expect Ana.max_hp == 21 && Ana.hp == 21
    Ana takes a long rest
    expect Ana.max_hp == 30 && Ana.hp == 30
  EOT
}

test "a glare frightens until the end of the mummy's next turn" {
  script = <<-EOT
    add Wrap as mummy
    add Ana
    start fight
    dice 10
    Wrap uses dreadful glare on Ana
    next round
    expect Ana.frightened
    next
    expect !Ana.frightened
  EOT
}

test "legendary actions are offered after others' turns, and cost 1 or 2 of 3" {
  script = <<-EOT
    add Ana hp 99
    add Bo hp 99
    add Dragon as adult red dragon
    start fight
    next
    expect said "legendary action"
    choose yes
    expect said "It has tail attack"
    expect refused choose fire breath on Ana
    dice 1 1 20
    choose wing attack on Ana
    expect Ana.hp == 99 - 10 && Ana.prone
    expect refused Dragon uses wing attack on Bo
    dice 10 1 1
    Dragon uses tail attack on Bo
    expect Bo.hp == 89 && Dragon.features.legendary_actions.uses_left == 0
    next
    expect acting == Dragon && Dragon.features.legendary_actions.uses_left == 3
    next
    expect acting == Ana
  EOT
}

test "a dragon attacks nobody while the table only waits" {
  script = <<-EOT
    add Dragon as adult black dragon; add Bo hp 50 ac 1
    start fight
    wait 1 minute
    expect Bo.hp == 50
  EOT
}

test "nor after tactics have played a turn" {
  script = <<-EOT
    add Dragon as adult black dragon; add Bo hp 50 ac 1
    initiative Bo 20, Dragon 1
    start fight
    play turn against Dragon
    choose no
    wait 1 minute
    expect Bo.hp == 50
  EOT
}

test "tactics take the legendary action that is worth most for its cost" {
  script = <<-EOT
    add Ana hp 99
    add Dragon as adult red dragon
    start fight
    next
    choose yes
    dice 10 1 1
    choose best
    expect Ana.hp == 89
  EOT
}

test "a lair acts on initiative 20, losing ties" {
  script = <<-EOT
    add Ana
    add Bo
    add Hag monster
    grant lair actions to Hag
    grant power to Hag with takes lair damage 3
    initiative Ana 20, Bo 19, Hag 5
    start fight
    next
    choose yes
    choose power on Bo
    expect Bo.hp == 7 && acting == Bo
    next
    expect acting == Hag
  EOT
}

test "legendary resistance is offered three times a day" {
  script = <<-EOT
    add Dragon as adult red dragon
    dice 1 1 1 1
    Dragon saves wis dc 15 or paralyzed
    choose always
    Dragon saves wis dc 15 or paralyzed
    Dragon saves wis dc 15 or paralyzed
    expect !Dragon.paralyzed
    Dragon saves wis dc 15 or paralyzed
    expect Dragon.paralyzed
  EOT
}

test "pack tactics needs an ally engaged, and sunlight cancels it" {
  script = <<-EOT
    add Kob as kobold
    add Ana hp 30
    dice 1
    Kob attacks Ana
    dice 1 10 1
    Kob attacks Ana with an ally engaged
    expect Ana.hp == 27
    option in_sunlight true
    dice 1
    Kob attacks Ana engaged
    expect said "natural 1"
  EOT
}

test "martial advantage is once a turn, and surprise adds 2d6" {
  script = <<-EOT
    add Hob as hobgoblin
    add Bug as bugbear
    add Ana hp 99
    start fight
    dice 15 1 2 2 15 1
    Hob attacks Ana engaged
    Hob attacks Ana engaged
    expect Ana.hp == 99 - 6 - 2
    inflict surprised on Ana
    dice 15 1 1 3 3
    Bug attacks Ana
    expect Ana.hp == 91 - 10
  EOT
}

test "a zombie stays up on a save of 5 plus the damage, but not against radiant or a critical hit" {
  script = <<-EOT
    add 3 Zed as zombie hp 5
    dice 12
    apply 10 to Zed 1
    expect Zed_1.hp == 1
    dice 11
    apply 10 to Zed 1
    apply 5 radiant to Zed 2
    apply 5 to Zed 3 critical
    expect Zed_1.dead && Zed_2.dead && Zed_3.dead
  EOT
}

test "a boar shrugs off one killing blow of 7 or less" {
  script = <<-EOT
    add 2 Pig as boar hp 5
    apply 7 to Pig 1
    expect Pig_1.hp == 1
    apply 1 to Pig 1
    apply 8 to Pig 2
    expect Pig_1.dead && Pig_2.dead
  EOT
}

test "a knight is offered a parry only where 2 would matter, and is brave" {
  script = <<-EOT
    add Sir as knight hp 52
    add Ana
    arm Ana with axe to hit 0 damage 5
    Ana attacks Sir rolled 20
    Ana attacks Sir rolled 19
    choose yes
    expect Sir.hp == 47
    dice 1 18
    Sir saves wis dc 20 or frightened
    expect !Sir.frightened
  EOT
}

test "a fire elemental burns whoever hits it from close by" {
  script = <<-EOT
    add Blaze as fire elemental
    add Ana
    arm Ana with axe to hit 0 damage 5
    dice 4
    Ana attacks Blaze rolled 19
    Ana attacks Blaze rolled 19 distant
    expect Ana.hp == 6
  EOT
}

test "blood frenzy has advantage against the hurt" {
  script = <<-EOT
    add Shark
    add Ana hp 9/10
    arm Shark with bite to hit 0 damage 1
    grant blood frenzy to Shark
    dice 1 15
    Shark attacks Ana
    expect Ana.hp == 8
  EOT
}

test "a dragon's tactic is to breathe on as many as a 30-foot cone catches" {
  script = <<-EOT
    add Dragon as young green dragon
    add 4 Hero hp 99
    group party Hero *
    start fight
    play turn
    expect count(everyone, .max_hp == 99 && .hp < 99) == 3
    expect Dragon.features.poison_breath.uses_left == 0
  EOT
}

test "a healing touch mends whoever is worst off" {
  script = <<-EOT
    add Angel
    add Ana hp 2/30
    add Orc as orc
    grant power to Angel with heals 4d8+2 uses 3
    start fight
    dice 1 1 1 1
    play turn against Orc
    expect Ana.hp == 8 && Angel.features.power.uses_left == 2
  EOT
}

test "a spider spins its web first, and has it back for the next scene" {
  script = <<-EOT
    add Spin as giant spider
    add Ana hp 30
    start fight
    dice 10
    play turn against Ana
    expect Ana.restrained
    end fight
    expect Spin.features.web_hit.uses_left == 1
  EOT
}

test "a condition that does not take leaves nothing to save against" {
  script = <<-EOT
    add Gnaw as ghoul
    add Ghost as specter hp 22
    dice 15 1 1 1
    Gnaw attacks Ghost with claws
    expect !Ghost.paralyzed && !Ghost.save_ends
  EOT
}

test "a maximum drained to 0 kills" {
  script = <<-EOT
    add Shade as specter
    add Ana hp 4
    dice 10 2 1 1 1
    Shade attacks Ana
    expect Ana.dead
  EOT
}

test "a lair acts first if nobody has initiative 20" {
  script = <<-EOT
    add Ana
    add Hag monster
    grant lair actions to Hag
    initiative Ana 19, Hag 5
    start fight
    expect said "lair action"
    choose yes
    choose none
    expect acting == Ana
  EOT
}
