ruleset "power_attack" {
  title   = "Power attack"
  doc     = "Anyone can take 5 off an attack roll to add 10 to its damage: Oda attacks Orc with power."
  extends = "srd5e"
}

option "power_attack_penalty" {
  doc     = "What a power attack takes off the roll. It adds twice that to the damage."
  default = 5
  min     = 1
}

override "action.attack" {
  param "with_power" {
    doc   = "A harder blow that is less likely to land."
    type  = "flag"
    words = "with power"
  }

  rule "power_aim" {
    after = "modifier"
    when  = with_power
    do    = add(total, -options.power_attack_penalty)
  }

  rule "power_blow" {
    after = "first"
    when  = with_power
    do    = add(first, 2 * options.power_attack_penalty)
  }
}
