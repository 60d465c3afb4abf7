# A small game that names features, steps, events and words in every way that a file can.
ruleset "feats" {}

pool "hp" { default = 20 }

event "rested" {}

action "rest" {
  phrases = ["{sleeper} rests"]
  do      = announce(sleeper, "rested")

  param "sleeper" { type = "character" }
}

action "jab" {
  phrases = ["{attacker} jabs {victim}"]

  param "attacker" { type = "character" }
  param "victim" { type = "character" }
  param "force" {
    default = 1
    words   = "times {force}"
  }

  let "struck" { value = victim }
  let "dealt" { value = 2 * force }
  rule "wound" { do = add(struck.hp, -dealt) }
}

action "flurry" {
  phrases  = ["{boxer} flurries {foe}"]
  words_of = "jab"
  when     = force > 0
  do       = [jab(boxer, foe), jab(boxer, foe, { force = 3 })]

  param "boxer" { type = "character" }
  param "foe" { type = "character" }
}

tactic "press" { do = flurry(self, enemies[0], { force = 1 }) }

feature "parry" {
  uses        = 2
  restored_by = ["rested"]

  param "worth" { default = 1 }

  during "jab" "parried" {
    as      = "struck"
    after   = "dealt"
    spends  = 1
    offer   = "Does {self} parry {attacker}?"
    unasked = dealt > worth
    do      = add(action.dealt, -self.features.parry.worth)
  }

  tactic "brace" {
    after = "press"
    do    = grant(self, "parry", { worth = 2 })
  }
}

condition "reeling" {
  manual = true

  during "jab" {
    as    = "attacker"
    after = "parried"
    when  = !victim.features.shield || victim.features.shield.worth < 9
    do    = set(dealt, 0)
  }
}

template "guard" {
  features = { parry = { worth = 2 }, shield = { like = "parry", worth = 3 } }
}

template "squire" {
  features = { shield = { like = "parry" } }
}

test "a shield is a parry" {
  script = <<-EOT
    add Ana as squire
    grant parry to Ana with worth 4
    expect Ana.features.parry.worth == 4 && Ana.features.shield.uses_left == 2
  EOT
}
