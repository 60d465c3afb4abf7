# Saving throws, and what conditions do to them.

action "saving_throw" {
  doc  = "A d20 for each target, against damage that is rolled once. Success avoids it all, or with for half, half of it."
  book = "Saving Throws"

  phrases = [
    "{target} save {ability} dc {dc} [against {amount} [{type}] [damage]] [for half] [or {effect} [[for] {duration}]] [magical] [with advantage] [with disadvantage] [rolled {total}]",
    "{target} saves {ability} dc {dc} [against {amount} [{type}] [damage]] [for half] [or {effect} [[for] {duration}]] [magical] [with advantage] [with disadvantage] [rolled {total}]",
    "{target} makes a dc {dc} {ability} save [against {amount} [{type}] [damage]] [for half] [or {effect} [[for] {duration}]] [magical] [with advantage] [with disadvantage] [rolled {total}]",
  ]

  param "target" { type = "character" }
  param "ability" { type = "ability" }
  param "dc" { type = "number" }
  param "amount" { default = 0 }
  param "type" {
    type    = "damage_type"
    default = "untyped"
  }
  param "for_half" { type = "flag" }
  param "effect" {
    doc     = "A condition for those who fail."
    type    = "condition"
    default = null
  }
  param "duration" {
    type    = "duration"
    default = null
  }
  param "magical" { type = "flag" }
  param "with_advantage" { type = "flag" }
  param "with_disadvantage" { type = "flag" }
  param "total" {
    doc     = "The save with its bonus, if it was rolled at the table."
    default = -1
  }

  let "physical" { value = ability == "str" || ability == "dex" }
  let "helpless" { value = false }

  rule "not_stable" {
    when = effect == "stable"
    do   = refuse("only the dying become stable; type stabilize {target}")
  }

  rule "already_dead" {
    when = target.dead
    do   = stop("{target} is already dead")
  }

  rule "magic_resistance" {
    when = magical && target.magic_resistance
    do   = [set(with_advantage, true), say("advantage: {target} has magic resistance")]
  }

  rule "roll" {
    when = total < 0 && !helpless
    do   = set(total, roll_save(target, ability, with_advantage, with_disadvantage))
  }

  let "saved" { value = !helpless && total >= dc }

  rule "outcome" {
    do = helpless ? say("{target} cannot move, and fails") : say("{target} {saved ? 'saves' : 'fails'}: {total} against DC {dc}")
  }

  rule "wound" {
    when = amount > 0 && (!saved || for_half)
    do   = damage(target, amount, type, nobody, false, saved, magical)
  }

  rule "afflict" {
    when = effect != null && !saved && !target.dead
    do   = duration == null ? gain(target, effect) : gain(target, effect, duration)
  }
}

override "action.saving_throw" {
  rule "paralyzed" {
    book   = "Conditions"
    before = "roll"
    when   = target.paralyzed && physical
    do     = set(helpless, true)
  }

  rule "petrified" {
    book   = "Conditions"
    before = "roll"
    when   = target.petrified && physical
    do     = set(helpless, true)
  }

  rule "stunned" {
    book   = "Conditions"
    before = "roll"
    when   = target.stunned && physical
    do     = set(helpless, true)
  }

  rule "unconscious" {
    book   = "Conditions"
    before = "roll"
    when   = target.unconscious && physical
    do     = set(helpless, true)
  }

  rule "restrained" {
    book   = "Conditions"
    before = "roll"
    when   = target.restrained && ability == "dex"
    do     = [set(with_disadvantage, true), say("disadvantage: {target} is restrained")]
  }

  rule "exhausted" {
    book   = "Conditions"
    before = "roll"
    when   = target.exhaustion.level >= 3
    do     = [set(with_disadvantage, true), say("disadvantage: {target} is exhausted")]
  }
}

action "roll_save" {
  doc    = "A d20 plus the bonus for that save, which is the modifier unless one was given."
  book   = "Saving Throws"
  result = total

  param "who" { type = "character" }
  param "ability" { type = "ability" }
  param "advantage" { type = "flag" }
  param "disadvantage" { type = "flag" }

  let "rolled" { value = roll("{d20(advantage, disadvantage)}") }
  let "save_bonus" { value = who.save[ability] == null ? 0 : roll(who.save[ability]) }
  let "total" { value = rolled + (who.save[ability] == null ? who[ability.modifier] : save_bonus) }
}
