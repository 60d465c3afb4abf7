ruleset "slow_healing" {
  title   = "Slow healing"
  doc     = "A long rest heals nothing by itself. Spend Hit Dice after it, as after a short one."
  extends = "srd5e"
}

option "long_rest_heals_percent" {
  doc     = "The share of maximum hit points that a long rest still heals."
  default = 0
  min     = 0
  max     = 100
}

override "condition.long_rest.on.waking.hit_points" {
  do = [add(self.hp, floor(self.max_hp * options.long_rest_heals_percent / 100)), set(self.temp_hp, 0)]
}
