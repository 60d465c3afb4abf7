test "the book's example: a critical hit with a staff does 18, plus the margin" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    Ehlric hits Dummy with staff
    expect Dummy.hp == 100 - 12
    heal Dummy 100
    Ehlric hits Dummy with staff critical
    expect Dummy.hp == 100 - 18
    heal Dummy 100
    Ehlric hits Dummy with staff critical margin 3
    expect Dummy.hp == 100 - (18 + 3)
  EOT
}

test "a critical hit rounds up, comes before soak, and works for spells" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    set Dummy toughness 4
    set Dummy spirit 2
    Ehlric hits Dummy with sword critical
    expect Dummy.hp == 100 - (20 - 4)
    heal Dummy 100
    apply 11 magical to Dummy critical margin 1
    expect Dummy.hp == 100 - (17 + 1 - 2)
  EOT
}

test "option critical_multiplier" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    option critical_multiplier 2
    Ehlric hits Dummy with staff critical
    expect Dummy.hp == 100 - 24
  EOT
}

test "a roll below Dodge misses, a tie hits, and the margin adds" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    dice 4 5
    Ehlric attacks Dummy with staff av 10
    expect Dummy.hp == 100
    dice 5 5
    Ehlric attacks Dummy with staff av 10
    expect Dummy.hp == 100 - 12
    heal Dummy 100
    dice 8 5
    Ehlric attacks Dummy with staff av 10 critical
    expect Dummy.hp == 100 - (18 + 3)
  EOT
}

test "tens roll again, and Luck adds a positive die" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    dice 10 3 5 10 2
    Ehlric attacks Dummy with staff av 10 luck 1
    expect Dummy.hp == 100 - (12 + 13 + 5 - 12)
    expect Ehlric.luck == 1
  EOT
}

test "aiming adds up to 5, or option most_aim, and only at range" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    expect refused Ehlric attacks Dummy with staff av 10 aim 1
    dice 5 5
    Ehlric attacks Dummy with rifle av 10 aim 2
    expect Dummy.hp == 100 - (15 + 2)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 10 aim 9
    expect Dummy.hp == 100 - (15 + 5)
    heal Dummy 100
    option most_aim 7
    dice 5 5
    Ehlric attacks Dummy with rifle av 10 aim 9
    expect Dummy.hp == 100 - (15 + 7)
  EOT
}

test "called shots cost 2, 4 or 6" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at body
    expect Dummy.hp == 100 - (15 + 6 - 0)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at limb
    expect Dummy.hp == 100 - (15 + 6 - 2)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at torso
    expect Dummy.hp == 100 - (15 + 6 - 2)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at head
    expect Dummy.hp == 100 - (15 + 6 - 4)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at hand
    expect Dummy.hp == 100 - (15 + 6 - 4)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at weapon
    expect Dummy.hp == 100 - (15 + 6 - 4)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at eye
    expect Dummy.hp == 100 - (15 + 6 - 6)
    heal Dummy 100
    dice 5 5
    Ehlric attacks Dummy with rifle av 16 at button
    expect Dummy.hp == 100 - (15 + 6 - 6)
  EOT
}

test "cover adds 1, 3 or 5 against ranged attacks" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    set Dummy cover 24
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 0)
    heal Dummy 100
    set Dummy cover 25
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 1)
    heal Dummy 100
    set Dummy cover 49
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 1)
    heal Dummy 100
    set Dummy cover 50
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 3)
    heal Dummy 100
    set Dummy cover 89
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 3)
    heal Dummy 100
    set Dummy cover 90
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 5)
    heal Dummy 100
    set Dummy cover 99
    dice 5 5
    Ehlric attacks Dummy with rifle av 15
    expect Dummy.hp == 100 - (15 + 5 - 5)
  EOT
}

test "total cover stops shots both ways, but not blows" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    set Dummy cover 100
    expect refused Ehlric attacks Dummy with rifle av 15
    expect refused Dummy hits Ehlric with rifle
    dice 5 5
    Ehlric attacks Dummy with staff av 10
    expect Dummy.hp == 100 - 12
  EOT
}

test "the book's example: an assault rifle of 16 does 17 with one burst and 20 with four" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    Ehlric hits Dummy with assault rifle
    expect Dummy.hp == 100 - 16
    heal Dummy 100
    Ehlric hits Dummy with assault rifle bursts 1
    expect Dummy.hp == 100 - 17
    heal Dummy 100
    Ehlric hits Dummy with assault rifle bursts 4
    expect Dummy.hp == 100 - 20
    expect Ehlric.ammo == 30 - 5 * 3
  EOT
}

test "a part burst counts, and an empty clip needs reloading" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    set Ehlric ammo 4
    Ehlric hits Dummy with combat shotgun bursts 5
    expect Dummy.hp == 100 - (16 + 2)
    expect Ehlric.ammo == 0
    expect refused Ehlric hits Dummy with combat shotgun bursts 1
    Ehlric reloads
    expect Ehlric.ammo == 30
    expect refused Ehlric hits Dummy with shotgun bursts 1
  EOT
}

test "a miss uses ammunition too, by option rounds_in_burst" {
  script = <<-EOT
    add Ehlric strength 9 perception 10 luck 2
    add Dummy hp 100 dodge 10
    option rounds_in_burst 5
    dice 1 9
    Ehlric attacks Dummy with assault rifle av 10 bursts 2
    expect Dummy.hp == 100 && Ehlric.ammo == 20
  EOT
}

# ---------------------------------------------------------------------------
# The damage chart
# ---------------------------------------------------------------------------

test "melee weapons add to Strength" {
  script = <<-EOT
    add Ehlric strength 10 perception 20 intelligence 30
    add Dummy hp 1000 toughness 1 spirit 2
    set Dummy hp 100
    Ehlric hits Dummy with punch
    expect Dummy.hp == 100 - (10 + 1 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with kick
    expect Dummy.hp == 100 - (10 + 1 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with metal glove
    expect Dummy.hp == 100 - (10 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with knife
    expect Dummy.hp == 100 - (10 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with dagger
    expect Dummy.hp == 100 - (10 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with club
    expect Dummy.hp == 100 - (10 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with staff
    expect Dummy.hp == 100 - (10 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with shortsword
    expect Dummy.hp == 100 - (10 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with mace
    expect Dummy.hp == 100 - (10 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with whip
    expect Dummy.hp == 100 - (10 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with sword
    expect Dummy.hp == 100 - (10 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with flail
    expect Dummy.hp == 100 - (10 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with morningstar
    expect Dummy.hp == 100 - (10 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with spear
    expect Dummy.hp == 100 - (10 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with greatsword
    expect Dummy.hp == 100 - (10 + 5 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with gunblade
    expect Dummy.hp == 100 - (10 + 5 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with maul
    expect Dummy.hp == 100 - (10 + 5 - 1)
  EOT
}

test "thrown weapons, bows and guns add to Perception" {
  script = <<-EOT
    add Ehlric strength 10 perception 20 intelligence 30
    add Dummy hp 1000 toughness 1 spirit 2
    set Dummy hp 100
    Ehlric hits Dummy with throwing star
    expect Dummy.hp == 100 - (20 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with throwing knife
    expect Dummy.hp == 100 - (20 + 2 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with thrown dagger
    expect Dummy.hp == 100 - (20 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with thrown hammer
    expect Dummy.hp == 100 - (20 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with arrow
    expect Dummy.hp == 100 - (20 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with crossbow bolt
    expect Dummy.hp == 100 - (20 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with thrown spear
    expect Dummy.hp == 100 - (20 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with small handgun
    expect Dummy.hp == 100 - (20 + 3 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with large handgun
    expect Dummy.hp == 100 - (20 + 4 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with rifle
    expect Dummy.hp == 100 - (20 + 5 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with shotgun
    expect Dummy.hp == 100 - (20 + 5 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with assault rifle
    expect Dummy.hp == 100 - (20 + 6 - 1)
    set Dummy hp 100
    Ehlric hits Dummy with combat shotgun
    expect Dummy.hp == 100 - (20 + 6 - 1)
  EOT
}

test "energy weapons add to Intelligence, and meet Spirit" {
  script = <<-EOT
    add Ehlric strength 10 perception 20 intelligence 30
    add Dummy hp 1000 toughness 1 spirit 2
    set Dummy hp 100
    Ehlric hits Dummy with energy pistol
    expect Dummy.hp == 100 - (30 + 4 - 2)
    set Dummy hp 100
    Ehlric hits Dummy with energy rifle
    expect Dummy.hp == 100 - (30 + 6 - 2)
  EOT
}

test "all but the melee weapons are ranged" {
  script = <<-EOT
    add Ehlric strength 10 perception 20 intelligence 30
    add Dummy hp 1000 toughness 1 spirit 2
    set Dummy cover 100
    expect refused Ehlric hits Dummy with throwing star
    expect refused Ehlric hits Dummy with throwing knife
    expect refused Ehlric hits Dummy with thrown dagger
    expect refused Ehlric hits Dummy with thrown hammer
    expect refused Ehlric hits Dummy with arrow
    expect refused Ehlric hits Dummy with crossbow bolt
    expect refused Ehlric hits Dummy with thrown spear
    expect refused Ehlric hits Dummy with small handgun
    expect refused Ehlric hits Dummy with large handgun
    expect refused Ehlric hits Dummy with rifle
    expect refused Ehlric hits Dummy with shotgun
    expect refused Ehlric hits Dummy with assault rifle
    expect refused Ehlric hits Dummy with combat shotgun
    expect refused Ehlric hits Dummy with energy pistol
    expect refused Ehlric hits Dummy with energy rifle
  EOT
}

test "the sheet remembers a weapon and an AV, and what is typed wins" {
  script = <<-EOT
    add Squall strength 9 weapon gunblade av 3
    add Ogre hp 200 dodge 2
    dice 5 5
    Squall attacks Ogre
    expect Ogre.hp == 200 - (9 + 5 + 1)
    set Ogre hp 200
    dice 5 5
    Squall attacks Ogre with kick
    expect Ogre.hp == 200 - (9 + 1 + 1)
    set Ogre hp 200
    dice 5 5
    Squall attacks Ogre av 10 at head critical
    expect Ogre.hp == 200 - (21 + 4)
    set Ogre hp 200
    Squall hits Ogre margin 2
    expect Ogre.hp == 200 - (9 + 5 + 2)
    expect Squall.weapon == "gunblade" && Squall.av == 3
  EOT
}

test "no weapon or AV is made up for someone who has none" {
  script = <<-EOT
    add Zell
    add Ogre
    expect refused Zell attacks Ogre av 5
    expect refused Zell attacks Ogre with punch
    expect refused Zell hits Ogre
    expect refused Zell throws a grenade at Ogre
    dice 5 5
    Zell attacks Ogre with punch av 0
    expect Ogre.hp == 25 - (5 + 1)
  EOT
}

test "an attack that is forced with no weapon is a punch" {
  script = <<-EOT
    add Zell strength 9 av 10
    add Ogre hp 100
    dice 3 3
    force Zell attacks Ogre
    expect Ogre.hp == 100 - (9 + 1 + 10)
    force Zell hits Ogre
    expect Ogre.hp == 80 - (9 + 1)
  EOT
}

test "whoever dodges actively is offered just the Luck that makes an attack miss" {
  script = <<-EOT
    add Zell hp 50 dodge 10 luck 4
    add Guard strength 5 weapon sword av 10
    Zell dodges
    dice 4 2
    Guard attacks Zell # 12 against 10, and a tie hits
    expect said "spend 3 Luck"
    choose yes
    expect Zell.hp == 50 && Zell.luck == 1 && Zell.dodge == 13
    dice 6 2
    Guard attacks Zell # 14 would take 2 Luck
    expect Zell.hp == 50 - (5 + 4 + 1)
    dice 5 2
    Guard attacks Zell
    choose no
    expect Zell.hp == 40 - (5 + 4) && Zell.luck == 1
  EOT
}
