chapter "actions" {
  doc   = "What else a turn can be spent on: Dash, Disengage, Dodge, Help, grappling and shoving."
  book  = "Actions in Combat"
  needs = ["attacks", "checks"]
}

action "dash" {
  doc     = "Move twice as far this turn."
  book    = "Dash"
  phrases = ["{target} dashes [as [a] {costs}]", "{target} takes the dash action"]
  do      = [take_action(target, costs), gain(target, "dashing")]

  param "target" { type = "character" }
  param "costs" {
    type    = "turn_part"
    default = "action"
    label   = "taken as"
  }
}

condition "dashing" {
  doc       = "Has its speed again for each Dash."
  book      = "Dash"
  duration  = "until end of turn"
  stacking  = "add"
  max_level = 3

  modify "speed" { to = speed * (1 + level) }
}

action "disengage" {
  doc     = "Move without drawing opportunity attacks this turn."
  book    = "Disengage"
  phrases = ["{target} disengages [as [a] {costs}]", "{target} takes the disengage action"]
  do      = [take_action(target, costs), say("{target} draws no opportunity attacks this turn")]

  param "target" { type = "character" }
  param "costs" {
    type    = "turn_part"
    default = "action"
    label   = "taken as"
  }
}

action "dodge" {
  doc     = "Be harder to hit until the next turn."
  book    = "Dodge"
  phrases = ["{target} dodges [as [a] {costs}]", "{target} takes the dodge action"]
  do      = [take_action(target, costs), gain(target, "dodging")]

  param "target" { type = "character" }
  param "costs" {
    type    = "turn_part"
    default = "action"
    label   = "taken as"
  }
}

condition "dodging" {
  doc      = "Attacks by those it can see have disadvantage, and its Dexterity saves advantage, while it can act and move."
  book     = "Dodge"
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

action "help_ally" {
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

  rule "help" { do = [take_action(helper), gain(target, "helped", "until start of {helper}'s next turn", { foe = foe })] }
}

condition "helped" {
  doc      = "Has advantage on one check, or on one attack on the foe that was named."
  book     = "Help"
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

  during "ability_check" "helped" {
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

action "overpower" {
  doc    = "The attacker's Athletics against the target's Athletics or Acrobatics. A tie changes nothing, and the incapacitated lose."
  book   = "Contests"
  result = won

  param "attacker" { type = "character" }
  param "target" { type = "character" }

  rule "able" { do = [take_action(attacker), must_be_alive(target)] }

  let "won" { value = cannot_act(target) || ability_check(attacker, "athletics") > ability_check(target, skill_to_break_free(target)) }
}

action "grapple" {
  doc     = "Seize a creature, in place of one attack."
  book    = "Grappling"
  phrases = ["{attacker} grapples {target}"]
  do      = overpower(attacker, target) ? gain(target, "grappled", { by = attacker, escape_dc = 0 }) : say("{target} is not caught")

  param "attacker" { type = "character" }
  param "target" { type = "character" }
}

action "escape" {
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

  rule "able" { do = take_action(target) }

  let "total" { value = ability_check(target, skill_to_break_free(target), { dc = dc }) }
  let "free" { value = dc > 0 ? total >= dc : total > ability_check(grappler, "athletics") }

  rule "outcome" { do = free ? lose(target, "grappled") : say("{target} is still held") }
}

action "shove" {
  doc     = "Knock a creature prone or, with away, push it 5 feet, in place of one attack."
  book    = "Shoving a Creature"
  phrases = ["{attacker} shoves {target} [prone] [away]"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "away" { type = "flag" }

  let "won" { value = overpower(attacker, target) }

  rule "outcome" { do = !won ? say("{target} stands firm") : away ? say("{target} is pushed 5 feet") : gain(target, "prone") }
}

action "stand_up" {
  doc     = "Spend half a turn's movement to be prone no longer."
  book    = "Being Prone"
  phrases = ["{target} stands [up]", "{target} gets up"]
  do      = [target.speed == 0 ? refuse("{target} cannot move") : [], lose(target, "prone")]

  param "target" { type = "character" }
}
