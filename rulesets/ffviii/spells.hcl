chapter "spells" {
  doc   = "The book lists few spells and no numbers for them, so the GM names any spell and types what it does."
  needs = ["mana", "luck"]
}

action "healing_spell" {
  doc      = "Cast any spell that heals, such as Cure, Cura or Curaga. It is regular healing, and is paid for once."
  book     = "Regular Healing and KO"
  phrases  = ["{caster} casts [{name}] on {target} for {cost} mana healing {amount} [with {stone}] [as blue magic]"]
  words_of = "cast"

  param "caster" { type = "character" }
  param "target" { type = "character" }
  param "cost" {
    type  = "number"
    label = "mana"
  }
  param "amount" { type = "number" }
  param "name" { default = "a spell" }
  param "stone" {
    type    = "item"
    default = nil
  }
  param "as_blue_magic" { type = "flag" }

  rule "cast" {
    once = true
    do   = cast(caster, cost, target, { stone = stone, as_blue_magic = as_blue_magic })
  }

  rule "announce" { do = say("{caster} casts {name} on {target}") }
  rule "mend" { do = heal(target, amount) }
}

action "attack_spell" {
  doc  = "Cast any spell that harms. With an AV it is rolled against each target's Magic Evade. It is paid for once, hit or miss."
  book = "Critical Hits"
  phrases = [
    "{caster} casts [{name}] on {target} for {cost} mana dealing {amount} [av {av}] [luck {luck}] [critical] [margin {margin}] [with {stone}] [as blue magic]",
    "{caster} casts {spell} on {target} for {cost} mana dealing {amount} [av {av}] [luck {luck}] [critical] [margin {margin}] [with {stone}] [as blue magic]",
    "{caster} casts {spell} on {target} for {cost} mana av {av} [luck {luck}] [with {stone}] [as blue magic]",
  ]

  words_of = "cast"

  param "caster" { type = "character" }
  param "target" { type = "character" }
  param "cost" {
    type  = "number"
    label = "mana"
  }
  param "amount" { default = 0 }
  param "spell" {
    type    = "spell"
    default = nil
  }
  param "name" { default = "a spell" }
  param "av" {
    doc     = "Below 0 if the spell is not rolled here."
    default = -1
    caption = "AV"
    fixed   = true
    label   = "AV"
  }
  param "luck" {
    default = 0
    label   = "Luck to spend"
  }
  param "critical" { type = "flag" }
  param "margin" { default = 0 }
  param "stone" {
    type    = "item"
    default = nil
  }
  param "as_blue_magic" { type = "flag" }

  rule "nothing_to_roll" {
    when = av < 0 && luck > 0
    do   = refuse("Luck adds dice to a roll; add av N to roll the spell here")
  }

  rule "two_margins" {
    when = av >= 0 && margin > 0
    do   = refuse("a spell that is rolled here finds its own margin; leave out av or margin")
  }

  rule "cast" {
    once = true
    do   = cast(caster, cost, target, { stone = stone, as_blue_magic = as_blue_magic })
  }

  rule "dead_target" { do = must_be_alive(target) }
  rule "announce" { do = spell == nil ? say("{caster} casts {name} on {target}") : say("{caster} casts {spell} on {target}") }

  let "dice" { value = av < 0 ? 0 : swing(caster, luck) }

  rule "evade" {
    ruling = "A spell is rolled as an attack is, against Magic Evade. A tie hits, and cover does not count."
    when   = av >= 0
    do     = set(margin, av + dice - target.magic_evade)
  }

  rule "miss" {
    when = margin < 0
    do   = stop("{caster} misses {target}: {av + dice} against {target.magic_evade}")
  }

  rule "hit" {
    when = av >= 0
    do   = say("{caster} hits {target}: {av + dice} against {target.magic_evade}")
  }

  rule "effect" {
    when = spell != nil
    do   = spell_effect(target, spell)
  }

  rule "harm" {
    when = amount > 0
    do   = damage(target, amount, "magical", { source = caster, critical = critical, margin = margin })
  }
}
