chapter "poisons" {
  doc = "Poison and disease."
}

condition "poison" {
  doc     = "Magical poison: the victim's own Constitution in damage each turn, with no soak."
  book    = "Diseases and Poisons"
  aliases = ["poisoned"]
  tags    = ["negative", "running"]
  manual  = true

  on "turn_start" "sting" {
    ruling = "It strikes at the start of each of the victim's turns, KO'd or not."
    do     = damage(self, self.constitution, "direct")
  }
}

table "toxin" {
  doc  = "The ratings of mundane poisons."
  book = "Damage Chart"

  rows = {
    mild    = { rating = 12 }
    strong  = { rating = 20 }
    extreme = { rating = 40, aliases = ["extremely toxic"] }
  }
}

action "poison" {
  doc     = "A mundane poison: its rating less Constitution, spread over its duration."
  book    = "Diseases and Poisons"
  phrases = ["poison {target} with {toxin} [poison] over {span}", "poison {target} with rating {rating} over {span}"]

  param "target" { type = "character" }
  param "span" {
    type  = "duration"
    label = "how long"
  }
  param "toxin" {
    type    = "toxin"
    default = "mild"
  }
  param "rating" { default = toxin.rating }

  rule "dead" { do = must_be_alive(target) }

  let "rounds" { value = ceil(span / "1 round") }

  rule "no_time" {
    when = rounds < 1
    do   = refuse("a poison needs at least 1 round to work")
  }

  rule "resisted" {
    when = rating <= target.constitution
    do   = stop("{target}'s Constitution of {target.constitution} shrugs off a rating of {rating}")
  }

  rule "take_hold" { do = gain(target, "venom", "{rounds} rounds", { total = rating - target.constitution, rounds = rounds }) }
}

condition "venom" {
  doc      = "Mundane poison at work; give it with the poison command. Each dose runs on its own."
  book     = "Diseases and Poisons"
  tags     = ["negative", "running"]
  stacking = "separate"

  param "total" { default = 0 }
  param "rounds" { default = 1 }
  param "elapsed" {
    default = 0
    hidden  = true
  }

  on "round_end" "seep" {
    ruling = "Evenly means that after k of N rounds, total × k ÷ N, rounded down, has been dealt."
    when   = elapsed < rounds
    do     = [damage(self, floor(total * (elapsed + 1) / rounds) - floor(total * elapsed / rounds), "direct"), add(elapsed, 1)]
  }
}

action "infect" {
  doc     = "A disease lowers attributes by its rating while it lasts. Only clear, standing for a special cure, ends it early."
  book    = "Diseases and Poisons"
  phrases = ["infect {target} in {attributes} by {rating} for {span}"]
  do      = [must_be_alive(target), gain(target, "disease", span, { attributes = attributes, rating = rating })]

  param "target" { type = "character" }
  param "attributes" {
    type   = "list of stat"
    values = ["strength", "constitution", "toughness", "spirit", "perception", "intelligence", "dodge", "magic_evade", "luck"]
  }
  param "rating" { type = "number" }
  param "span" {
    type  = "duration"
    label = "how long"
  }
}

condition "disease" {
  doc      = "Sick, with some attributes lowered. Give it with infect."
  book     = "Diseases and Poisons"
  ruling   = "Two diseases run side by side, and their ratings add up."
  aliases  = ["diseased"]
  tags     = ["running"]
  stacking = "separate"

  param "attributes" {
    type   = "list of stat"
    values = ["strength", "constitution", "toughness", "spirit", "perception", "intelligence", "dodge", "magic_evade", "luck"]
  }
  param "rating" { default = 0 }

  modify "attributes" { by = -rating }
}
