# Each round, every fighter draws from one deck, and the highest card goes first.
ruleset "cards" { title = "Card initiative" }

stat "deck" {
  doc     = "The cards not yet drawn: 1 to 52, and the two jokers, 53 and 54."
  shared  = true
  hidden  = true
  type    = "list of number"
  default = "1..54"
}

stat "edge" { manual = true }

condition "joker" {
  doc = "+2 for the round."
  modify "edge" { by = 2 }
  on "round_end" { do = lose() }
  on "scene_end" { do = lose() }
}

on "round_start" "shuffle" {
  doc    = "The deck is shuffled once a joker has been seen."
  shared = true
  when   = "count(shared.deck, # > 52) < 2"
  do     = "set(shared.deck, 1..54)"
}

on "round_start" "draw" {
  rule "run_out" {
    when = len(shared.deck) == 0
    do   = "set(shared.deck, 1..54)"
  }
  let "card" { value = shared.deck[roll("1d{len(shared.deck)}") - 1] }
  rule "deal" { do = [remove(shared.deck, card), set_initiative(self, card)] }
  rule "joker" {
    when = card > 52
    do   = gain(self, "joker")
  }
}
