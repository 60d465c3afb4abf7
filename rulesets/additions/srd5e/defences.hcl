# Hits of up to four types, the defences that depend on the weapon, and regeneration.

override "action.damage" {
  doc = "One hit, of up to four types. Roll a critical hit's extra dice yourself; critical only matters at 0 hit points."

  phrases = [
    "apply {amount} [{type}] [damage] [plus {extra} {extra_type} [plus {third} {third_type} [plus {fourth} {fourth_type}]]] to {target} [from {source}] [critical] [halved] [magical] [nonlethal] [silvered] [adamantine] [saved by {savers}]",
    "{target} takes {amount} [{type}] [damage] [plus {extra} {extra_type}] [critical] [halved] [magical] [silvered] [adamantine]",
  ]

  param "silvered" { type = "flag" }
  param "adamantine" { type = "flag" }
  param "third" { default = 0 }
  param "third_type" { default = type }
  param "fourth" { default = 0 }
  param "fourth_type" { default = type }
  param "savers" {
    type    = "list of character"
    default = []
  }

  rule "saved" {
    doc    = "Those who made their save take half."
    before = "defences"
    when   = has(savers, target)
    do     = set(halved, true)
  }

  rule "third_repeats" {
    doc    = "Parts of the same type are added before any rounding."
    before = "defences"
    when   = third > 0 && has([type, extra_type], third_type)
    do     = [third_type == type ? add(amount, third) : add(extra, third), set(third, 0)]
  }

  rule "fourth_repeats" {
    before = "defences"
    when   = fourth > 0 && has([type, extra_type, third_type], fourth_type)
    do     = [fourth_type == type ? add(amount, fourth) : fourth_type == extra_type ? add(extra, fourth) : add(third, fourth), set(fourth, 0)]
  }

  rule "third_part" {
    before = "taken"
    when   = third > 0
    do     = [set(third, after_defences(target, third, third_type, halved, magical, silvered, adamantine)), set(amount, amount + third)]
  }

  rule "fourth_part" {
    before = "taken"
    when   = fourth > 0
    do     = [set(fourth, after_defences(target, fourth, fourth_type, halved, magical, silvered, adamantine)), set(amount, amount + fourth)]
  }

  rule "hard_to_kill" {
    doc   = "No blow kills what regenerates from 0, or counts as a failed death save."
    after = "wound"
    when  = target.regenerates_from_zero && target.hp == 0
    do    = stop()
  }
}

override "action.damage.defences" {
  do = set(amount, after_defences(target, amount, type, halved, magical, silvered, adamantine))
}

override "action.damage.second_type" {
  do = [set(extra, after_defences(target, extra, extra_type, halved, magical, silvered, adamantine)), set(amount, amount + extra)]
}

override "action.after_defences" {
  param "silvered" { type = "flag" }
  param "adamantine" { type = "flag" }

  rule "weapon_immunity" {
    before = "save"

    when = !magical && (
      has(target.nonmagical_immunities, type) ||
      has(target.nonsilvered_immunities, type) && !silvered ||
      has(target.nonadamantine_immunities, type) && !adamantine
    )

    do = [set(amount, 0), stop("{target} is immune to {type} from such a weapon")]
  }

  rule "stops_regeneration" {
    after = "vulnerability"
    when  = amount > 0 && has(target.regeneration_stopped_by, type)
    do    = gain(target, "not_regenerating")
  }
}

override "action.after_defences.resistance" {
  when = has(target.resistances, type) || target.petrified || !magical && (
    has(target.nonmagical_resistances, type) ||
    has(target.nonsilvered_resistances, type) && !silvered ||
    has(target.nonadamantine_resistances, type) && !adamantine
  )
}

condition "not_regenerating" {
  doc    = "Does not regenerate at the start of its next turn. Inflict it for sunlight or holy water."
  manual = true
}

on "turn_start" "regeneration" {
  doc  = "Regains its regeneration, unless that was stopped. At 0, only what regenerates from zero does, or else it dies."
  when = !self.dead && (self.regeneration > 0 || self.regenerates_from_zero)

  rule "mend" {
    when = !self.not_regenerating && (self.hp > 0 || self.regenerates_from_zero)
    do   = add(self.hp, self.regeneration)
  }

  rule "stay_down" {
    when = self.regenerates_from_zero && self.hp == 0
    do   = gain(self, "dead")
  }

  rule "resume" { do = lose(self, "not_regenerating") }
}

override "on.regeneration" {
  rule "old_saves" {
    doc  = "What burns and mends can do so for ever, so its unanswered saves to concentrate lapse each turn."
    when = self.ongoing_damage
    do   = dismiss(self, "concentration")
  }
}

override "threshold.monster_death" {
  doc  = "A monster dies at 0, unless it was knocked out or regenerates from zero."
  when = self.monster && self.hp == 0 && !self.stable && !self.regenerates_from_zero
}

override "formula.is_dying" {
  value = who.hp == 0 && !who.stable && !who.dead && !who.regenerates_from_zero
}
