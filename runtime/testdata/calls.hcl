# Values by name, the words of params, and a game's own events.
ruleset "calls" {}

stat "total" { default = 0 }
stat "rests" { default = 0 }
stat "last" { default = "" }

stat "camps" {
  default = 0
  shared  = true
}

table "tool" {
  open = true
  rows = { stick = { weight = 1 } }
}

formula "digits" {
  value = 100 * first + 10 * second + third

  param "first" { type = "number" }
  param "second" { default = first + 1 }
  param "third" { default = 9 }
}

action "lift" {
  do = add(who.total, tool.weight * times)

  param "who" { type = "character" }
  param "tool" {
    type    = "tool"
    default = "stick"
  }
  param "times" { default = 1 }
}

choice "pick" {
  question = "Which?"

  param "low" { default = 1 }
  param "high" { default = low + 1 }

  answer "both" { do = set(self.total, 10 * low + high) }
}

action "work" {
  phrases = ["{target} works"]
  do      = [lift(target, { name = "rock", weight = 5 }), lift(target, { times = 20 }), lift({ who = target, tool = { name = "log", weight = 100 } })]

  param "target" { type = "character" }
}

action "wonder" {
  phrases = ["{target} wonders"]
  do      = ask(target, "pick", { high = 7 })

  param "target" { type = "character" }
}

test "a closing map gives params by name, unless it is a row" {
  script = <<-EOT
    add A
    expect digits(1, { third = 5 }) == 125 and digits({ second = 7, first = 3 }) == 379
    A works
    expect A.total == 125
    A wonders
    choose both
    expect A.total == 17
  EOT
}

action "poke" {
  phrases = ["{attacker} pokes {target}"]
  aliases = ["prod"]

  param "bonus" {
    type    = "dice"
    default = 0
    words   = "{bonus}"
  }
  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "hard" {
    type  = "flag"
    words = "[with] force"
  }
  param "height" {
    default = attacker.rests
    words   = "from {height} up"
  }
  param "echo" {
    type  = "flag"
    words = "twice"
  }

  rule "wound" { do = add(target.total, 1 + roll(bonus) + (hard ? 100 : 0) + 1000 * height) }

  rule "echo" {
    when = echo
    do   = poke(attacker, target)
  }
}

action "jab" {
  do = poke(attacker, target)

  param "attacker" { type = "character" }
  param "target" { type = "character" }
}

action "flurry" {
  phrases  = ["{attacker} flurries {target}"]
  words_of = "poke"
  do       = [jab(attacker, target), poke(attacker, target, { hard = false }), set(attacker.last, hard ? "hard" : "soft")]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
}

action "storm" {
  phrases  = ["{attacker} storms {target}"]
  words_of = "flurry"
  do       = [announce(attacker, "stormed"), flurry(attacker, target, { bonus = 2 })]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
}

event "stormed" {}

on "stormed" { do = poke(self, self) }

test "words come in any order, and an amount alone has a sign" {
  script = <<-EOT
    add A
    add 2 Rat
    A pokes Rat 1 from 2 up with force +7
    expect Rat_1.total == 2108
    A prods Rat 2 -2 force
    expect Rat_2.total == 99
    dice 3 2
    A pokes A + 1d4
    expect A.total == 4
    A pokes A -1d4
    expect A.total == 3
  EOT
}

test "words are handed to every call however deep, unless it gives its own" {
  script = <<-EOT
    add A rests 1
    add B
    A flurries B force +1
    expect B.total == 1102 + 1002 and A.last == "hard"
    set B total 0
    A flurries B from 0 up
    expect B.total == 2 and A.last == "soft"
  EOT
}

test "handed words reach neither an event's rules nor a call from within the action" {
  script = <<-EOT
    add A
    add B
    A storms B force twice
    expect A.total == 1 and B.total == (103 + 1) + (3 + 1)
    A pokes A
    expect A.total == 2
  EOT
}

event "rested" {}

on "rested" { do = add(self.rests, 1) }

on "rested" "camp" {
  shared = true
  do     = add(shared.camps, 1)
}

condition "weary" {
  manual = true

  on "rested" { do = lose() }
}

action "camp" {
  phrases = ["make camp"]
  do      = announce(everyone, "rested")
}

test "an event runs for the table once, and for each character and their conditions" {
  script = <<-EOT
    add A
    add B
    inflict weary on B
    make camp
    expect A.rests == 1 and B.rests == 1 and not B.weary and shared.camps == 1
  EOT
}

action "aim" {
  phrases = ["{target} aims"]

  param "target" { type = "character" }

  let "score" { value = 12 }

  rule "haste" { do = add(score, -5) }
  rule "steady" { do = set(score, 9) }
  rule "keep" { do = set(target.total, score) }
}

feature "keen" {
  during "aim" {
    as    = "target"
    after = "score"
    do    = add(score, 2 * self.rests)
  }
}

test "whatever changes a let shows in the reply, with its source" {
  script = <<-EOT
    add A rests 2
    grant keen to A
    A aims
    expect said "score: 12 + 2 × 2 Rests = 16  (keen)"
    expect said "score: 16 − 5 = 11  (haste)"
    expect said "score: 11 → 9  (steady)"
  EOT
}

action "line_up" {
  phrases = ["line up"]

  rule "roll" {
    each = { who = everyone }
    do   = set_initiative(who, roll("1d1") + 4)
  }
}

stat "tally" { hidden = true }

test "a reply that is long, or about what is hidden, does not say that nothing changes" {
  script = <<-EOT
    add 11 Rat
    line up
    expect said "initiative 5: Rat 11"
    set Rat 1 tally 3
    expect said "done"
  EOT
}

stat "gold" { default = 0 }

stat "favour" {
  default = 3
  manual  = true
}

action "pray" {
  phrases = ["{target} prays for {n} favour"]
  aliases = ["earns"]
  do      = add(target.favour, 10 * n)

  param "target" { type = "character" }
  param "n" { type = "number" }
}

test "a stat that the GM keeps is gained, lost and spent, unless the game has a verb for it" {
  script = <<-EOT
    add A
    add B
    A and B gain 30 gold
    A spends 10 gold
    B loses 35 gold
    expect refused A spends 21 gold
    expect A.gold == 20 and B.gold == -5
    A gains 1 favour
    A earns 1 favour
    expect A.favour == 14
  EOT
}

stat "vigor" {
  type    = "dice"
  default = "d4"
}

action "trait" {
  phrases = ["{target} tests {trait}"]
  do      = set(target.total, roll("{target[trait]}!") + max_roll(target[other]))

  param "target" { type = "character" }
  param "trait" { type = "dice stat" }
  param "other" {
    type    = "stat"
    values  = ["vigor"]
    default = "vigor"
  }
}

test "a stat of dice is not rolled as it is given, and a param can name it" {
  script = <<-EOT
    add Red vigor d6
    dice 6 2
    Red tests vigor
    expect Red.total == 8 + 6
  EOT
}
