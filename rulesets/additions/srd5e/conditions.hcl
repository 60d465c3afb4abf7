# Immunity to conditions, and what they do to attacks. Each has rules of its own, so that a GM can take one out and keep the rest.

ruleset "srd5e" {
  # Dead and stable are how dying ends, which nothing is proof against.
  immune = has(self.condition_immunities, condition) && condition != "dead" && condition != "stable"
}

override "condition.petrified" {
  modify "condition_immunities" "no_poison" { by = ["poisoned"] }
}

override "action.attack" {
  rule "attacker_blinded" {
    book   = "Conditions"
    before = "rolled"
    when   = attacker.blinded
    do     = [set(with_disadvantage, true), say("disadvantage: {attacker} is blinded")]
  }

  rule "attacker_frightened" {
    book   = "Conditions"
    before = "rolled"
    when   = attacker.frightened
    do     = [set(with_disadvantage, true), say("disadvantage: {attacker} is frightened")]
  }

  rule "attacker_poisoned" {
    book   = "Conditions"
    before = "rolled"
    when   = attacker.poisoned
    do     = [set(with_disadvantage, true), say("disadvantage: {attacker} is poisoned")]
  }

  rule "attacker_prone" {
    book   = "Conditions"
    before = "rolled"
    when   = attacker.prone
    do     = [set(with_disadvantage, true), say("disadvantage: {attacker} is prone")]
  }

  rule "attacker_restrained" {
    book   = "Conditions"
    before = "rolled"
    when   = attacker.restrained
    do     = [set(with_disadvantage, true), say("disadvantage: {attacker} is restrained")]
  }

  rule "attacker_exhausted" {
    book   = "Conditions"
    before = "rolled"
    when   = attacker.exhaustion.level >= 3
    do     = [set(with_disadvantage, true), say("disadvantage: {attacker} is exhausted")]
  }

  rule "attacker_invisible" {
    book   = "Conditions"
    before = "rolled"
    when   = attacker.invisible
    do     = [set(with_advantage, true), say("advantage: {attacker} is invisible")]
  }

  rule "target_invisible" {
    book   = "Conditions"
    before = "rolled"
    when   = target.invisible
    do     = [set(with_disadvantage, true), say("disadvantage: {target} is invisible")]
  }

  rule "target_prone" {
    book   = "Conditions"
    before = "rolled"
    when   = target.prone
    do     = [weapon.ranged ? set(with_disadvantage, true) : set(with_advantage, true), say("{weapon.ranged ? 'disadvantage' : 'advantage'}: {target} is prone")]
  }

  rule "target_blinded" {
    book   = "Conditions"
    before = "rolled"
    when   = target.blinded
    do     = [set(with_advantage, true), say("advantage: {target} is blinded")]
  }

  rule "target_petrified" {
    book   = "Conditions"
    before = "rolled"
    when   = target.petrified
    do     = [set(with_advantage, true), say("advantage: {target} is petrified")]
  }

  rule "target_restrained" {
    book   = "Conditions"
    before = "rolled"
    when   = target.restrained
    do     = [set(with_advantage, true), say("advantage: {target} is restrained")]
  }

  rule "target_stunned" {
    book   = "Conditions"
    before = "rolled"
    when   = target.stunned
    do     = [set(with_advantage, true), say("advantage: {target} is stunned")]
  }

  rule "target_paralyzed" {
    book   = "Conditions"
    before = "rolled"
    when   = target.paralyzed
    do     = [set(with_advantage, true), set(critical, critical || !weapon.ranged), say("advantage: {target} is paralyzed")]
  }

  rule "target_unconscious" {
    book   = "Conditions"
    before = "rolled"
    when   = target.unconscious
    do     = [set(with_advantage, true), set(critical, critical || !weapon.ranged), say("advantage: {target} is unconscious")]
  }
}
