# Damage that nobody dealt, such as poison, burning or a fall, stays with its victim.
ruleset "bodyguard" {
  title   = "Bodyguard"
  doc     = "One character takes the attacks and hazards meant for another: set Mayor guard Knight."
  extends = "ffviii"
}

stat "guard" { type = "character" }

formula "is_guarded" {
  value = who.guard != nobody && !who.guard.ko && !who.guard.dead
  param "who" { type = "character" }
}

override "action.damage" {
  rule "bodyguard" {
    after = "already_dead"
    when  = source != nobody && is_guarded(target) && source != target.guard
    do    = [say("{target.guard} covers {target}"), set(target, target.guard)]
  }
}

override "action.expose" {
  rule "bodyguard" {
    before = "harm"
    when   = is_guarded(target)
    do     = [say("{target.guard} covers {target}"), set(target, target.guard)]
  }
}
