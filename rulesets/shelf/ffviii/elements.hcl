ruleset "elements" {
  title   = "Elements"
  doc     = "A weakness doubles damage, and an absorbed element heals: add Bomb weak ice, water absorbs fire."
  extends = "ffviii"
}

stat "weak" { type = "list of damage_kind" }
stat "absorbs" { type = "list of damage_kind" }

override "table.damage_kind" {
  rows = { ice = { soaked_by = "spirit" }, thunder = { soaked_by = "spirit" }, water = { soaked_by = "spirit" } }
}
override "table.weapon" { rows = { ice_brand = { uses = "strength", bonus = 4, kind = "ice" } } }
override "table.hazard" { rows = { grenade = { kind = "fire" } } }

override "action.damage" {
  rule "absorption" {
    before = "soak"
    when   = has(target.absorbs, kind)
    do     = [heal(target, amount), set(amount, 0), stop("{target} absorbs {kind}")]
  }

  rule "weakness" {
    before = "soak"
    when   = has(target.weak, kind)
    do     = set(amount, amount * 2)
  }
}
