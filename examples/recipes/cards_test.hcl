test "the higher card goes first, and no card is drawn twice" {
  script = <<-EOT
    add Ash; add Bo
    dice 10 10
    start fight # Ash draws the 10, so the tenth card left is the 11
    expect acting == Bo and len(shared.deck) == 52
    dice 30 1
    next round
    expect acting == Ash and len(shared.deck) == 50
  EOT
}

test "a joker gives an edge for the round, and then the deck is shuffled" {
  script = <<-EOT
    add Ash; add Bo
    dice 54 1
    start fight
    expect Ash.edge == 2 and Bo.edge == 0
    dice 1 1
    next round
    expect Ash.edge == 0 and len(shared.deck) == 52
    dice 52 1
    next round
    expect Ash.joker
    end fight
    expect not Ash.joker
  EOT
}

test "an empty deck is shuffled in the middle of a deal" {
  script = <<-EOT
    add 3 Rat
    set deck 53, 54
    start fight
    expect len(shared.deck) == 53
  EOT
}
