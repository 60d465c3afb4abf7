ruleset "lingering_injuries" {
  title   = "Lingering injuries"
  doc     = "A hero who drops to 0 hit points and lives rolls a d20 for an injury, which stays until the GM clears it."
  extends = "srd5e"
}

table "injury" {
  column "leaves" { type = "condition" }

  rows = {
    head  = { from = 1, to = 2, leaves = "deafened" }
    leg   = { from = 3, to = 8, leaves = "limping" }
    flesh = { from = 9, to = 20, leaves = "scarred" }
  }
}

condition "scarred" { doc = "A mark, and no more." }
condition "limping" {
  modify "speed" { by = -10 }
}

# A new rule goes last, so a knockout blow or an outright kill has stopped the action before it.
override "action.damage" {
  rule "lingering_injury" {
    when = !was_down && target.hp == 0 && !target.monster
    do   = gain(target, injury[roll("1d20")].leaves)
  }
}
