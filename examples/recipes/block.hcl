# A blow on someone with a shield waits until their player says whether to block it.
ruleset "block" { title = "A reaction that waits for a choice" }

pool "hp" { default = 20 }

item "shield" { doc = "Once between your turns, take 5 off a blow." }

condition "reacted" { duration = "until start of {self}'s next turn" }

action "hit" {
  phrases = ["hit {target} for {amount}"]
  do      = ask(target, "blow", amount)

  param "target" { type = "character" }
  param "amount" { type = "number" }
}

choice "blow" {
  question = "Does {self} block the blow of {amount}?"

  param "amount" { type = "number" }

  answer "block" {
    when = equipped(self, "shield") && !self.reacted
    do   = [gain(self, "reacted"), add(self.hp, -max(0, amount - 5))]
  }

  answer "take_it" {
    fallback = true
    do       = add(self.hp, -amount)
  }
}
