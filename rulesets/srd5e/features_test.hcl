test "Extra Attack is two attacks, and for a fighter up to four" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Oda as fighter level 4
    expect refused Oda multiattacks Post
    set Oda level 5
    dice 10 1 10 1
    Oda multiattacks Post
    expect Post.hp == 200 - 2 * (1 + 4 + 2)
    set Oda level 20
    add Pal as paladin level 20
    expect Oda.attacks_per_action == 4 && Pal.attacks_per_action == 2
  EOT
}

test "Evasion" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Vex as rogue level 7 hp 50
    Vex saves dex dc 15 against 21 fire for half rolled 15
    expect Vex.hp == 50
    Vex saves dex dc 15 against 21 fire for half rolled 14
    expect Vex.hp == 40
    Vex saves con dc 15 against 21 cold for half rolled 15
    expect Vex.hp == 30
  EOT
}

test "Rage, Frenzy and Mindless Rage" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Grog as barbarian level 6 hp 60
    expect refused Grog uses frenzy on Post
    Grog uses rage
    expect Grog.features.rage.uses_left == 3
    dice 10 1 15
    Grog uses frenzy on Post
    Post attacks Grog
    expect Post.hp == 200 - (1 + 4 + 2) && Grog.hp == 55
    dice 2 15
    Grog checks str
    expect said "gets 19"
    expect refused inflict frightened on Grog
    apply 55 fire to Grog
    expect !Grog.in_a_rage && Grog.exhaustion.level == 1
  EOT
}

test "Reckless Attack, Danger Sense, Feral Instinct and Brutal Critical" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Grog as barbarian level 9 hp 60
    Grog uses reckless attack
    dice 2 20 1 2 3
    Grog attacks Post
    expect Post.hp == 200 - (1 + 2 + 3 + 5)
    dice 2 15 2 15
    Post attacks Grog
    Grog saves dex dc 15 against 5 fire
    expect Grog.hp == 49
    dice 1 2 15
    roll initiative
    expect initiative(Grog) == 17
  EOT
}

test "Intimidating Presence" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Grog as barbarian level 10
    dice 11
    Grog uses intimidating presence on Post
    expect Post.frightened
  EOT
}

test "Bardic Inspiration is offered where it could turn a roll" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Lute as bard level 5
    add Oda hp 20
    arm Oda with axe to hit 0 damage 1 slashing
    expect refused Lute uses bardic inspiration
    Lute uses bardic inspiration on Oda
    dice 2 8
    Oda attacks Post
    choose yes
    expect Post.hp == 199 && !Oda.has_bardic_die
    Lute uses bardic inspiration on Oda
    Oda saves wis dc 15 against 1 psychic rolled 6
    dice 8
    Oda saves wis dc 15 against 5 psychic rolled 7
    choose yes
    expect Oda.hp == 19
    Lute uses bardic inspiration on Oda
    dice 7 8
    Oda checks history dc 15
    choose yes
    expect said "succeeds: 15"
    expect Lute.features.bardic_inspiration.uses_left == 1
    Lute takes a short rest
    expect Lute.features.bardic_inspiration.uses_left == 4
  EOT
}

test "Jack of All Trades, Cutting Words and Countercharm" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Lute as bard level 6
    add Oda hp 40 ac 10
    dice 10
    Lute checks history
    expect said "gets 11"
    dice 20 10 1
    roll initiative
    expect initiative(Lute) == 13
    start fight
    dice 12 3 12
    Post multiattacks Oda
    choose yes
    expect Oda.hp == 29 && Lute.features.bardic_inspiration.uses_left == 3
    Lute uses countercharm on Oda
    dice 2 15
    Oda saves wis dc 15 or frightened
    expect !Oda.frightened
  EOT
}

test "Turn Undead, and Destroy Undead" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Ilse as cleric level 5
    add Bones creature type undead cr "1/2" monster
    add Ghoul hp 22 creature type undead cr "1" monster
    dice 14 14
    Ilse uses turn undead on Post, Bones and Ghoul
    expect Bones.dead && Ghoul.turned_by_faith && !can_react(Ghoul) && !Post.turned_by_faith
    expect refused Ilse uses preserve life on Ilse
    apply 1 to Ghoul
    expect !Ghoul.turned_by_faith
  EOT
}

test "Preserve Life brings nobody above half" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Ilse as cleric level 2
    add Oda hp 4/20
    add Bo hp 1/20
    Ilse uses preserve life on Oda and Bo
    expect Oda.hp == 10 && Bo.hp == 5
  EOT
}

test "Divine Strike, once a turn" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Ilse as cleric level 8
    Post is vulnerable to radiant
    initiative Ilse 20
    start fight
    dice 10 1 4 10 1
    Ilse attacks Post
    Ilse attacks Post
    expect Post.hp == 200 - (3 + 8) - 3
  EOT
}

test "Wild Shape takes damage first, and Nature's Ward" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Fern as druid level 4 hp 30
    expect refused Fern uses wild shape with form brown bear
    Fern uses wild shape
    expect Fern.ac == 11 && Fern.str_mod == 2 && Fern.dex_mod == 0 && Fern.con_mod == 2 && Fern.speed == 40
    dice 10 1 10 1 1
    Fern multiattacks Post
    expect Post.hp == 200 - 3 - 4
    apply 10 to Fern
    heal Fern 4
    expect Fern.hp == 30 && Fern.beast_shaped.hp == 13
    apply 15 to Fern
    expect Fern.hp == 28 && !Fern.beast_shaped
    set Fern level 10
    expect has(Fern.immunities, "poison")
    expect refused inflict poisoned on Fern
  EOT
}

test "Second Wind and Action Surge, once between rests" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Oda as fighter level 5 hp 10/44
    initiative Oda 20
    start fight
    dice 6
    Oda uses second wind
    expect Oda.hp == 21 && Oda.used_this_turn.bonus_action
    expect refused Oda uses second wind
    Oda dodges
    Oda uses action surge
    expect !Oda.used_this_turn.action
    end fight
    Oda takes a short rest
    expect Oda.features.second_wind.uses_left == 1 && Oda.features.action_surge.uses_left == 1
  EOT
}

test "Improved Critical, Remarkable Athlete and Indomitable" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Oda as fighter level 9
    set Post ac 40
    dice 19 1 1
    Oda attacks Post
    expect Post.hp == 200 - (2 + 5 + 2)
    dice 10
    Oda checks acrobatics
    expect said "gets 14"
    dice 1 10
    roll initiative
    expect initiative(Oda) == 14
    dice 2 14
    Oda saves wis dc 15 or charmed
    choose yes
    expect !Oda.charmed && Oda.features.indomitable.uses_left == 0
  EOT
}

test "Protection" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Oda
    add Bo hp 20
    grant protection to Oda
    dice 15 2
    Post attacks Bo
    choose yes
    expect Bo.hp == 20
  EOT
}

test "Martial Arts, and what ki buys" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Lin as monk level 3
    dice 10 1
    Lin uses martial arts on Post
    expect Post.hp == 196
    dice 10 1 11 10 2 1
    Lin uses flurry of blows on Post
    expect Post.hp == 188 && Post.prone
    Lin uses patient defense
    Lin uses step of the wind
    expect Lin.took_dodge_action && Lin.speed == 80
    expect refused Lin uses patient defense
  EOT
}

test "Deflect Missiles and Stunning Strike" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Lin as monk level 5 hp 38
    arm Post with bow to hit 20 damage 20 piercing ranged
    dice 10 5
    Post attacks Lin with bow
    choose yes
    expect Lin.hp == 38 - (20 - 5 - 4 - 5)
    dice 10 1 12
    Lin attacks Post
    choose yes
    expect Post.stunned && Lin.features.ki.uses_left == 4
  EOT
}

test "Wholeness of Body, Stillness of Mind and Purity of Body" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Lin as monk level 10 hp 1/70
    inflict frightened on Lin
    Lin uses wholeness of body
    Lin uses stillness of mind
    apply 5 poison to Lin
    expect Lin.hp == 31 && !Lin.frightened
    expect refused inflict poisoned on Lin
  EOT
}

test "Lay on Hands draws on five hit points a level" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Pal as paladin level 3
    add Oda hp 1/30
    add Bones creature type undead
    expect refused Pal uses lay on hands on Bones
    Pal uses lay on hands on Oda with amount 4
    expect Oda.hp == 5 && Pal.features.lay_on_hands.uses_left == 11
    Pal uses lay on hands on Oda
    expect Oda.hp == 16 && Pal.features.lay_on_hands.uses_left == 0
    expect refused Pal uses lay on hands on Oda
  EOT
}

test "Divine Smite asks which slot only if there is a choice, and doubles on a critical hit" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Pal as paladin level 5 slots second 1
    set Post creature type undead
    dice 10 1 1 1 1 1
    Pal attacks Post
    choose yes
    choose second
    expect Post.hp == 200 - 5 - 4 && Pal.slots.second == 0
    dice 20 1 1 1 1 1 1 1 1
    Pal attacks Post
    choose yes
    expect Post.hp == 191 - 6 - 6 && Pal.slots.first == 3
  EOT
}

test "Sacred Weapon and Turn the Unholy share one use" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Pal as paladin level 3
    add Imp creature type fiend monster
    Post resists nonmagical slashing
    Pal uses sacred weapon
    dice 3 5
    Pal attacks Post
    choose no
    expect Post.hp == 192
    expect refused Pal uses turn the unholy on Imp
    Pal takes a short rest
    dice 11
    Pal uses turn the unholy on Imp and Post
    expect Imp.turned_by_faith && !Post.turned_by_faith
  EOT
}

test "Aura of Protection" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Pal as paladin level 10
    add Oda hp 20
    expect max_roll(Pal.save.dex) == 2 && max_roll(Pal.save.wis) == 1 + 4 + 2
    expect refused inflict frightened on Pal
    Pal uses aura of protection on Oda
    dice 13 2
    Oda saves dex dc 15 against 5 fire
    Oda saves wis dc 15 or frightened
    expect Oda.hp == 20 && !Oda.frightened
  EOT
}

test "Colossus Slayer and Multiattack Defense" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Ash as ranger level 7 hp 50
    start fight
    dice 10 1 10 1 8 10 1
    Ash multiattacks Post
    Ash attacks Post
    expect Post.hp == 200 - 3 * 5 - 8
    dice 16 19
    Post multiattacks Ash
    expect Ash.hp == 39
  EOT
}

test "Sneak Attack, once in anyone's turn, with advantage or an ally engaged" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Vex as rogue level 5
    start fight
    dice 10 1
    Vex attacks Post
    dice 10 10 1
    Vex attacks Post engaged with disadvantage
    expect Post.hp == 190
    dice 10 1 2 2 2 10 10 1
    Vex attacks Post engaged
    Vex attacks Post with advantage
    expect Post.hp == 190 - 11 - 5
    next
    dice 20 1 1 1 1 1 1 1 1 1
    Vex attacks Post with advantage
    expect Post.hp == 174 - (2 + 4 + 6)
  EOT
}

test "Cunning Action, and Uncanny Dodge once a round" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Vex as rogue level 5 hp 30
    start fight
    dice 15 15
    Post multiattacks Vex
    choose yes
    expect Vex.hp == 30 - 5 - 11
    next
    dice 10
    Vex uses cunning action
    expect said "gets 20"
    expect Vex.used_this_turn.bonus_action && !Vex.used_this_turn.action
  EOT
}

test "Font of Magic and Arcane Recovery give back slots" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Sol as sorcerer level 5 slots second 0/3
    add Wick as wizard level 5 slots second 0/3
    Sol uses font of magic with slot second
    Wick uses arcane recovery with slot second
    expect Sol.slots.second == 1 && Sol.features.font_of_magic.uses_left == 2 && Wick.slots.second == 1
    expect refused Sol uses font of magic with slot second
    expect refused Wick uses arcane recovery with slot second
    expect refused Wick uses arcane recovery with slot first
    expect refused Sol uses font of magic with slot first
  EOT
}

test "a warlock's slots, blessing, luck and resilience" {
  script = <<-EOT
    add Post hp 200 ac 10 monster
    arm Post with club to hit 0 damage 11 bludgeoning multiattack 2
    add Hex as warlock level 10 hp 60 slots fifth 0/2
    Hex takes a short rest
    expect Hex.slots.fifth == 2
    apply 200 to Post from Hex
    expect Hex.temp_hp == 15
    dice 10
    Hex saves str dc 15 or prone rolled 5
    choose yes
    expect !Hex.prone
    Hex takes a short rest
    dice 5 10
    Hex checks history dc 15
    choose yes
    expect said "succeeds"
    apply 10 fire to Hex
    expect Hex.temp_hp == 10
    grant fiendish resilience to Hex with type slashing
    apply 10 slashing to Hex
    expect Hex.temp_hp == 5
  EOT
}

test "Song of Rest adds one die to each rest in which Hit Dice are spent" {
  script = <<-EOT
    add Lute as bard level 2; add Bo hp 1/60 hit dice 5d8; add Cy hp 1/60
    dice 3 4 5
    Bo and Cy take a short rest
    Bo spends 2 hit dice
    expect Bo.hp == 1 + 3 + 4 + 5 && Cy.hp == 1
    dice 2
    Bo spends 1 hit dice
    expect Bo.hp == 13 + 2
    set Lute level 9
    dice 1 8
    Bo takes a short rest spending 1 hit dice
    expect Bo.hp == 15 + 1 + 8
  EOT
}

test "Great Weapon Fighting rolls a heavy weapon's 1s and 2s again, once" {
  script = <<-EOT
    add Bo; add Post hp 99
    grant great weapon fighting to Bo
    arm Bo with greatsword to hit 5 damage 2d6+3 slashing
    arm Bo with club to hit 5 damage 1d4 bludgeoning
    arm Bo with pike to hit 5 damage 1d10 piercing
    dice 15 2 1 3
    Bo attacks Post with greatsword
    expect Post.hp == 99 - (1 + 3 + 3)
    dice 15 1
    Bo attacks Post with club
    expect Post.hp == 92 - 1
    dice 20 1 9 2 4
    Bo attacks Post with pike
    expect Post.hp == 91 - (9 + 4)
  EOT
}

test "the off hand adds no ability modifier, but for Two-Weapon Fighting" {
  script = <<-EOT
    add Bo dex 16; add Post hp 99
    arm Bo with dagger to hit 6 damage 1d4+4 piercing magical
    start fight
    dice 15 2
    Bo attacks Post with the off hand
    expect Post.hp == 99 - (2 + 1) && Bo.used_this_turn.bonus_action && !Bo.used_this_turn.action
    grant two weapon fighting to Bo
    dice 15 2
    Bo attacks Post off hand
    expect Post.hp == 96 - (2 + 4)
  EOT
}

test "ki and sorcery points can be spent by number" {
  script = <<-EOT
    add Lin as monk level 5; add Sor as sorcerer level 3
    Lin spends 2 ki; Lin spends 1 ki points; Sor spends 2 sorcery points
    expect Lin.features.ki.uses_left == 2 && Sor.features.font_of_magic.uses_left == 1
    expect refused Lin spends 3 ki
    expect refused Sor spends 1 ki
    expect refused Lin spends 1 extra attack
  EOT
}

test "a missile that is deflected to nothing can be thrown back" {
  script = <<-EOT
    add Lin as monk level 3
    add Orc hp 20 monster
    arm Orc with bow to hit 5 damage 4 ranged
    dice 15 1 15 2
    Orc attacks Lin
    choose yes
    choose yes
    expect Lin.hp == Lin.max_hp && Orc.hp == 15 && Lin.features.ki.uses_left == 2
  EOT
}

test "a slot turns into sorcery points" {
  script = <<-EOT
    add Sol as sorcerer level 3
    Sol spends 3 sorcery points
    Sol turns a second level slot into sorcery points
    expect Sol.features.font_of_magic.uses_left == 2 && Sol.slots.second == 1
    expect refused Sol turns a third level slot into sorcery points
  EOT
}
