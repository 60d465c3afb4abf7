# The save to keep concentrating, and conditions that last only while a caster does.

override "choice.concentration" {
  answer "total" {
    doc     = "The player's own save, with its bonus."
    phrases = ["{total}", "rolled {total}"]
    do      = total >= dc ? say("{self} keeps concentrating") : lose(self, "concentrating")

    param "total" {
      type = "number"
      min  = -20
    }
  }
}

override "choice.concentration.roll" {
  doc = "Roll the Constitution save here."
  do  = roll_save(self, "con") >= dc ? say("{self} keeps concentrating") : lose(self, "concentrating")
}

# A new spell replaces the old concentration without ending it, and so is noticed by these being empty again.
override "condition.concentrating" {
  param "subjects" {
    type    = "list of character"
    default = []
    hidden  = true
  }
  param "effects" {
    type    = "list of condition"
    default = []
    hidden  = true
  }
}

stat "spell_effects" {
  doc    = "The conditions that it has only while someone concentrates."
  type   = "list of condition"
  hidden = true
}

action "sustain" {
  doc     = "Inflict a condition that ends with the caster's concentration, which begins now if it had not."
  book    = "Concentration"
  phrases = ["inflict {effect} on {target} [[for] {duration}] while {caster} concentrates", "inflict {effect} on {target} [[for] {duration}] while {caster} is concentrating"]

  param "target" { type = "character" }
  param "effect" { type = "condition" }
  param "caster" { type = "character" }
  param "duration" {
    type    = "duration"
    default = null
  }

  rule "able" {
    when = caster.dead || cannot_act(caster)
    do   = refuse("{caster} cannot concentrate")
  }

  rule "not_stable" {
    when = effect == "stable"
    do   = refuse("only the dying become stable; type stabilize {target}")
  }

  rule "immune" {
    when = has(target.condition_immunities, effect)
    do   = refuse("{target} is immune to {effect}")
  }

  rule "begin" {
    when = !caster.concentrating
    do   = gain(caster, "concentrating")
  }

  rule "had_it" {
    when = target[effect] && !has(target.spell_effects, effect)
    do   = stop("{target} already has {effect} from something else, so it will not end with the spell")
  }

  rule "inflict" { do = duration == null ? gain(target, effect) : gain(target, effect, duration) }

  rule "link" {
    do = [
      add(target.spell_effects, effect),
      add(caster.concentrating.subjects, target),
      add(caster.concentrating.effects, effect),
      gain(caster, "sustaining", { subject = target, effect = effect }),
    ]
  }
}

condition "sustaining" {
  doc      = "Keeps one condition on one creature. It stays on if another caster keeps it up too."
  book     = "Concentration"
  stacking = "separate"
  hidden   = true

  param "subject" { default = nobody }
  param "effect" {
    type    = "condition"
    default = null
  }

  on "lose" "release" {
    when = "subject != nobody and effect in subject.spell_effects and not any(everyone, subject in .concentrating.subjects and effect in .concentrating.effects)"
    do   = effect == "unconscious" && subject.hp == 0 ? remove(subject.spell_effects, effect) : lose(subject, effect)
  }
}

threshold "spell_ended" {
  doc  = "What a spell inflicted ends when its caster stops concentrating, or begins another."
  book = "Concentration"
  when = self.sustaining && len(self.concentrating.effects) == 0
  do   = lose(self, "sustaining")
}

threshold "spell_shaken_off" {
  doc  = "A condition that has ended is no longer the spell's, should it come again."
  when = "any(self.spell_effects, not self[#])"
  do   = "set(self.spell_effects, filter(self.spell_effects, self[#]))"
}
