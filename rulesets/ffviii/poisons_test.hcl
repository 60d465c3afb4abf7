test "Bio and Pain deal Constitution each turn, unsoaked, KO'd or not" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    add Ada constitution 4
    set Ehlric hp 10
    cast bio on Ehlric
    cast pain on Ada
    start fight
    expect Ehlric.hp == 3 && Ada.hp == 25
    next turn
    expect Ada.hp == 21
    next turn
    expect Ehlric.hp == 0 && Ehlric.ko
    next round
    expect Ehlric.hp == -7
  EOT
}

test "mundane poisons are rated 12, 20 and 40 or more" {
  script = <<-EOT
    add 4 Rat hp 100 constitution 7 toughness 10
    poison Rat 1 with mild over 2 rounds
    poison Rat 2 with strong over 2 rounds
    poison Rat 3 with extreme over 2 rounds
    poison Rat 4 with rating 60 over 2 rounds
    wait 5 rounds
    expect Rat_1.hp == 95 && Rat_2.hp == 87 && Rat_3.hp == 67 && Rat_4.hp == 47
  EOT
}

test "mundane poison is spread evenly" {
  script = <<-EOT
    add Ehlric hp 30 constitution 7 toughness 10 spirit 6 dodge 12
    poison Ehlric with strong over 4 rounds
    wait 1 round
    expect Ehlric.hp == 30 - 3
    wait 1 round
    expect Ehlric.hp == 30 - 6
    wait 1 round
    expect Ehlric.hp == 30 - 9
    wait 1 round
    expect Ehlric.hp == 30 - 13
    expect !Ehlric.venom
  EOT
}

test "Constitution can resist a whole dose" {
  script = <<-EOT
    add Ox constitution 12
    poison Ox with mild over 3 rounds
    expect !Ox.venom
    expect refused poison Ox with strong over 0 rounds
  EOT
}

test "the book's example: a disease of rating 3 in Perception" {
  script = <<-EOT
    add Ada perception 10
    infect Ada in perception by 3 for 2 days
    use remedy on Ada
    use elixir on Ada
    wait 47 hours
    expect Ada.perception == 7
    wait 1 hour
    expect Ada.perception == 10 && !Ada.disease
  EOT
}

test "two diseases run side by side until a special cure" {
  script = <<-EOT
    add Ada perception 10 strength 8
    infect Ada in perception, strength by 2 for 1 week
    infect Ada in perception by 3 for 1 day
    expect Ada.perception == 5 && Ada.strength == 6
    wait 1 day
    expect Ada.perception == 8
    clear disease from Ada
    expect Ada.perception == 10 && Ada.strength == 8
  EOT
}

test "a disease lowers Luck while it lasts" {
  script = <<-EOT
    add Zell luck 5
    infect Zell in luck by 3 for 2 days
    expect Zell.luck == 2
    expect refused Zell spends 3 luck
    Zell spends 2 luck
    end session
    expect Zell.luck == 2
    Zell spends 1 luck
    wait 2 days
    expect Zell.luck == 4 && Zell.max_luck == 5
  EOT
}
