# A caster has slots of each circle, and a spell takes one of its own circle or higher.
ruleset "slots" { title = "Spell slots" }

table "circle" {
  rows = {
    first  = { rank = 1 }
    second = { rank = 2 }
    third  = { rank = 3 }
  }
}

table "spell" {
  column "circle" { type = "circle" }
  rows = {
    spark     = { circle = "first", sides = 6 }
    firestorm = { circle = "third", sides = 12 }
  }
}

pool "hp" { default = 20 }

pool "slots" {
  per = "circle"
  min = 0
}

template "adept" {
  stats = { slots = { first = 4, second = 2 } }
}

action "cast" {
  phrases = ["{caster} casts {spell} on {target} [at {circle} circle]"]

  param "caster" { type = "character" }
  param "spell" { type = "spell" }
  param "target" { type = "character" }
  param "circle" {
    type    = "circle"
    default = spell.circle
  }

  rule "too_low" {
    when = circle.rank < spell.circle.rank
    do   = refuse("{spell} needs a slot of the {spell.circle} circle or higher")
  }
  rule "spend" {
    once = true
    do = [
      caster.slots[circle] == 0 ? refuse("{caster} has no slot of the {circle} circle") : [],
      add(caster.slots[circle], -1),
    ]
  }
  rule "burn" { do = add(target.hp, -roll("{circle.rank}d{spell.sides}")) }
}

action "rest" {
  phrases = ["{target} rests"]

  param "target" { type = "character" }

  rule "refill" {
    each = { spent = circle }
    do   = set(target.slots[spent], target.max_slots[spent])
  }
}
