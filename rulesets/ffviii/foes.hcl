chapter "foes" {
  doc   = "Someone to fight."
  needs = ["attacks", "items"]
}

template "soldier" {
  doc = "An ordinary trooper. The numbers are ours, not the book's."
  stats = {
    hp = roll("2d6+18"), strength = 7, constitution = 6, toughness = 5, spirit = 3, perception = 7, dodge = 9, magic_evade = 6

    weapon = "rifle", av = 10
  }
  items = { potion = 1 }
}
