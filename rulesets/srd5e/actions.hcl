chapter "actions" {
  doc   = "What else a turn can be spent on: Dash, Disengage, Dodge, Help, grappling and shoving."
  book  = "Actions in Combat"
  needs = ["attacks", "checks"]
}

action "take_dash_action" {
  label   = "dash"
  doc     = "Move twice as far this turn."
  book    = "Dash"
  phrases = ["{target} dashes [as [a] {costs}]", "{target} takes the dash action"]
  do      = [act_or_be_refused(target, costs), gain(target, "took_dash_action")]

  param "target" { type = "character" }
  param "costs" {
    type    = "turn_part"
    default = "action"
    label   = "taken as"
  }
}

condition "took_dash_action" {
  doc       = "Has its speed again for each Dash."
  book      = "Dash"
  label     = "dashing"
  aliases   = ["dashing"]
  duration  = "until end of turn"
  stacking  = "add"
  max_level = 3

  modify "speed" { to = speed * (1 + level) }
}

action "take_disengage_action" {
  label   = "disengage"
  doc     = "Move without drawing opportunity attacks this turn."
  book    = "Disengage"
  phrases = ["{target} disengages [as [a] {costs}]", "{target} takes the disengage action"]
  do      = [act_or_be_refused(target, costs), say("{target} draws no opportunity attacks this turn")]

  param "target" { type = "character" }
  param "costs" {
    type    = "turn_part"
    default = "action"
    label   = "taken as"
  }
}

action "take_dodge_action" {
  label   = "dodge"
  doc     = "Be harder to hit until the next turn."
  book    = "Dodge"
  phrases = ["{target} dodges [as [a] {costs}]", "{target} takes the dodge action"]
  do      = [act_or_be_refused(target, costs), gain(target, "took_dodge_action")]

  param "target" { type = "character" }
  param "costs" {
    type    = "turn_part"
    default = "action"
    label   = "taken as"
  }
}

condition "took_dodge_action" {
  doc      = "Attacks by those it can see have disadvantage, and its Dexterity saves advantage, while it can act and move."
  book     = "Dodge"
  label    = "dodging"
  aliases  = ["dodging"]
  duration = "until start of {self}'s next turn"

  during "attack" "target_dodging" {
    as    = "target"
    after = "close"
    when  = self.speed > 0 && !cannot_act(self) && !self.blinded && !attacker.invisible
    do    = [set(with_disadvantage, true), say("disadvantage: {target} is dodging")]
  }

  during "saving_throw" "dodging" {
    as    = "target"
    after = "unrolled"
    when  = ability == "dex" && self.speed > 0 && !cannot_act(self)
    do    = [set(with_advantage, true), say("advantage: {target} is dodging")]
  }
}

action "take_help_action" {
  label   = "help"
  doc     = "Give an ally advantage on their next check or, against a foe, on their next attack on that foe."
  book    = "Help"
  phrases = ["{helper} helps {target} [against {foe}]"]

  param "helper" { type = "character" }
  param "target" { type = "character" }
  param "foe" { default = nobody }

  rule "another" {
    when = target == helper
    do   = refuse("{helper} can only help someone else")
  }

  rule "help" { do = [act_or_be_refused(helper), gain(target, "helped_by_ally", "until start of {helper}'s next turn", { foe = foe })] }
}

condition "helped_by_ally" {
  doc      = "Has advantage on one check, or on one attack on the foe that was named."
  book     = "Help"
  label    = "helped"
  aliases  = ["helped"]
  stacking = "replace"

  param "foe" {
    default = nobody
    hidden  = true
  }

  during "attack" "attacker_helped" {
    as    = "attacker"
    after = "close"
    when  = target == foe
    do    = [set(with_advantage, true), say("advantage: {attacker} is helped"), lose()]
  }

  during "make_ability_check" "helped" {
    as     = "target"
    before = "rolled"
    when   = foe == nobody
    do     = [set(with_advantage, true), say("advantage: {target} is helped"), lose()]
  }
}

formula "skill_to_break_free" {
  doc    = "Athletics or Acrobatics, whichever is better."
  ruling = "The book lets the creature choose."
  type   = "skill"

  value = (
    (who.skill.acrobatics == null ? who.dex_mod : max_roll(who.skill.acrobatics)) >
    (who.skill.athletics == null ? who.str_mod : max_roll(who.skill.athletics)) ? "acrobatics" : "athletics"
  )

  param "who" { type = "character" }
}

action "contest_of_strength" {
  doc    = "The attacker's Athletics against the target's Athletics or Acrobatics. A tie changes nothing, and the incapacitated lose."
  book   = "Contests"
  result = won

  param "attacker" { type = "character" }
  param "target" { type = "character" }

  rule "able" { do = [act_or_be_refused(attacker), must_be_alive(target)] }

  let "won" { value = cannot_act(target) || make_ability_check(attacker, "athletics") > make_ability_check(target, skill_to_break_free(target)) }
}

action "try_to_grapple" {
  label   = "grapple"
  doc     = "Seize a creature, in place of one attack."
  book    = "Grappling"
  phrases = ["{attacker} grapples {target}"]
  do      = contest_of_strength(attacker, target) ? gain(target, "grappled", { by = attacker, escape_dc = 0 }) : say("{target} is not caught")

  param "attacker" { type = "character" }
  param "target" { type = "character" }
}

action "try_to_escape" {
  label   = "escape"
  doc     = "Try to end a grapple, against a DC or else against the grappler's Athletics."
  book    = "Grappling"
  phrases = ["{target} escapes [from {grappler}] [dc {dc}]", "{target} tries to escape [from {grappler}] [dc {dc}]"]

  param "target" { type = "character" }
  param "grappler" { default = target.grappled.by }
  param "dc" {
    default = target.grappled.escape_dc
    label   = "DC"
  }

  rule "held" {
    when = !target.grappled || dc == 0 && grappler == nobody
    do   = [target.grappled ? refuse("say who holds {target}, or the DC: {target} escapes dc 13") : refuse("{target} is not grappled"), stop()]
  }

  rule "able" { do = act_or_be_refused(target) }

  let "total" { value = make_ability_check(target, skill_to_break_free(target), { dc = dc }) }
  let "free" { value = dc > 0 ? total >= dc : total > make_ability_check(grappler, "athletics") }

  rule "outcome" { do = free ? lose(target, "grappled") : say("{target} is still held") }
}

action "try_to_shove" {
  label   = "shove"
  doc     = "Knock a creature prone or, with away, push it 5 feet, in place of one attack."
  book    = "Shoving a Creature"
  phrases = ["{attacker} shoves {target} [prone] [away]"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "away" { type = "flag" }

  let "won" { value = contest_of_strength(attacker, target) }

  rule "outcome" { do = !won ? say("{target} stands firm") : away ? say("{target} is pushed 5 feet") : gain(target, "prone") }
}

action "get_up_from_prone" {
  label   = "stand up"
  doc     = "Spend half a turn's movement to be prone no longer."
  book    = "Being Prone"
  phrases = ["{target} stands [up]", "{target} gets up"]
  do      = [target.speed == 0 ? refuse("{target} cannot move") : [], lose(target, "prone")]

  param "target" { type = "character" }
}
