ruleset "wording" { title = "A game whose everyday wording is all aliases" }

pool "grit" {
  aliases = ["grit points"]
  default = 20
}

condition "dazed" {
  aliases = ["groggy"]
  manual  = true
}

item "tonic" { do = add(target.grit, 2) }

action "harm" {
  phrases = ["deal {amount} [harm] to {target} [by {foe}] [doubled]"]
  aliases = ["-", "zap", "suffers", "is zapped"]
  do      = [add(target.grit, doubled ? -2 * amount : -amount), say(foe == nobody ? "ouch" : "{foe} did it")]

  param "target" { type = "character" }
  param "amount" { type = "number" }
  param "foe" { default = nobody }
  param "doubled" { type = "flag" }
}

action "mend" {
  phrases = ["{target} regains {amount} grit"]
  aliases = ["+", "patch up", "feels"]
  do      = add(target.grit, amount)

  param "target" { type = "character" }
  param "amount" { type = "number" }
}

action "charge" {
  phrases = ["{target} charges for {amount} grit"]
  aliases = ["feels"]
  do      = add(target.grit, -amount)

  param "target" { type = "character" }
  param "amount" { type = "number" }
}
