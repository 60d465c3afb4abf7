ruleset "shields" {
  title   = "Shields"
  doc     = "A shield takes physical damage before Health Levels do, and recharges between scenes: add Spice shield 2."
  extends = "nova"
}

pool "shield" {
  doc     = "Physical damage that it can still take."
  min     = 0
  tracked = true
}

override "action.damage" {
  rule "shield" {
    doc   = "The shield takes what it can of a physical attack."
    after = "already_down"
    when  = kind == "physical" && target.shield > 0
    do    = "let taken = min(amount, target.shield); [add(target.shield, -taken), add(amount, -taken)]"
  }
}

on "scene_end" "recharge" {
  doc = "Shields recharge between scenes."
  do  = set(self.shield, self.max_shield)
}
