chapter "checks" {
  doc  = "Ability checks and skills."
  book = "Ability Checks"
}

table "skill" {
  doc  = "The ability behind each skill."
  book = "Skills"

  column "ability" { type = "ability" }

  rows = {
    athletics       = { ability = "str" }
    acrobatics      = { ability = "dex" }
    sleight_of_hand = { ability = "dex" }
    stealth         = { ability = "dex" }
    arcana          = { ability = "int" }
    history         = { ability = "int" }
    investigation   = { ability = "int" }
    nature          = { ability = "int" }
    religion        = { ability = "int" }
    animal_handling = { ability = "wis" }
    insight         = { ability = "wis" }
    medicine        = { ability = "wis" }
    perception      = { ability = "wis" }
    survival        = { ability = "wis" }
    deception       = { ability = "cha" }
    intimidation    = { ability = "cha" }
    performance     = { ability = "cha" }
    persuasion      = { ability = "cha" }
  }
}

stat "skill" {
  doc     = "The whole bonus to a skill, as in skill stealth 7. With none, the ability's modifier is the bonus."
  book    = "Skills"
  type    = "dice"
  per     = "skill"
  section = "Saves and skills"
}

action "make_ability_check" {
  doc    = "A d20 plus the bonus for a skill or an ability. It gives the total, and a tie with the DC succeeds."
  book   = "Ability Checks"
  result = total
  label  = "check"
  button = true

  phrases = [
    "{target} checks {skill} [dc {dc}]",
    "{target} checks {ability} [dc {dc}]",
    "{target} checks {ability} {skill} [dc {dc}]",
    "{target} rolls [for] {skill} [dc {dc}]",
    "{target} makes a [dc {dc}] {skill} check",
    "{target} makes a [dc {dc}] {ability} check",
  ]

  param "target" { type = "character" }
  param "skill" {
    type    = "skill"
    default = null
  }
  param "ability" {
    type    = "ability"
    default = skill == null ? null : skill.ability
  }
  param "dc" {
    doc     = "0 is none."
    default = 0
    label   = "DC"
  }
  param "with_advantage" {
    type  = "flag"
    words = "[with] advantage"
    label = "advantage"
  }
  param "with_disadvantage" {
    type  = "flag"
    words = "[with] disadvantage"
    label = "disadvantage"
  }
  param "modifier" {
    doc     = "A bonus or a penalty to this roll alone."
    type    = "dice"
    default = null
    words   = "{modifier}"
    label   = "bonus or penalty"
  }
  param "totals" {
    doc         = "The checks with their bonuses, if they were rolled at the table."
    type        = "list of number"
    default     = []
    words       = "rolled {totals}"
    each_target = true
    label       = "totals rolled at the table"
  }
  param "total" {
    default = len(totals) > 0 ? totals[0] : 0
    label   = "total rolled at the table"
  }

  rule "able" { do = must_be_alive(target) }

  let "trained" { value = skill != null && target.skill[skill] != null }

  let "rolled" { value = len(totals) > 0 ? 0 : roll_d20(target, "check", ability, { advantage = with_advantage, disadvantage = with_disadvantage }) }

  let "skill_bonus" { value = trained && rolled > 0 ? roll(target.skill[skill]) : 0 }

  rule "other_ability" {
    doc  = "A skill that is used with another ability takes that one's modifier in place of its own."
    when = trained && ability != skill.ability
    do   = add(skill_bonus, target[ability.modifier] - target[skill.ability.modifier])
  }

  rule "add_bonus" {
    when = rolled > 0
    do   = set(total, rolled + (trained ? skill_bonus : target[ability.modifier]))
  }

  rule "modifier" {
    when = modifier != null
    do   = add(total, roll(modifier))
  }

  rule "adjust" {
    when = rolled > 0
    do   = set(total, adjust_d20(target, "check", total, ability))
  }

  rule "outcome" {
    do = dc == 0 ? say("{target} gets {total}") : say("{target} {total >= dc ? 'succeeds' : 'fails'}: {total} against DC {dc}")
  }

  rule "tell" { do = tell(target, "{target} {dc == 0 ? 'makes' : total >= dc ? 'passes' : 'fails'} a check", "total {total}") }
}
