chapter "explosives" {
  doc   = "Grenades, rockets and shells as attacks."
  needs = ["attacks", "hazards"]
}

action "explosive_attack" {
  doc    = "Roll an attack with a grenade, a rocket or a shell."
  book   = "Damage Chart"
  ruling = "An explosive is a ranged attack on each target named. A miss does nothing, and the GM exposes anyone at the fringe."
  phrases = [
    "{attacker} attacks {target} with [a] {explosive} [av {av}] [aim {aim}] [luck {luck}] [critical] [fringe]",
    "{attacker} throws [a] {explosive} at {target} [av {av}] [aim {aim}] [luck {luck}] [critical] [fringe]",
    "{attacker} fires [a] {explosive} at {target} [av {av}] [aim {aim}] [luck {luck}] [critical] [fringe]",
  ]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "explosive" { type = "hazard" }
  param "av" {
    default = attacker.av
    caption = "AV"
    fixed   = true
    label   = "AV"
  }
  param "aim" {
    default = 0
    label   = "shots spent aiming"
  }
  param "luck" {
    default = 0
    label   = "Luck to spend"
  }
  param "critical" { type = "flag" }
  param "fringe" { type = "flag" }

  rule "launch" { do = must_reach_with_explosive(attacker, target, explosive) }

  rule "no_av" {
    when = av == 0
    do   = refuse("{attacker} has no usual AV; add av N, or type set {attacker} av N")
  }

  let "dice" { value = swing(attacker, luck) }
  let "attack" { value = av + min(aim, options.most_aim) + dice }
  let "defence" { value = target.dodge + cover[target.cover].bonus }

  rule "miss" {
    when = attack < defence
    do   = stop("{attacker} misses {target}: {attack} against {defence}")
  }

  rule "hit" {
    do = [
      say("{attacker} hits {target}: {attack} against {defence}"),
      explosive_hit(attacker, target, explosive, { margin = attack - defence, critical = critical, fringe = fringe }),
    ]
  }
}

action "explosive_hit" {
  doc     = "Deal the damage of a grenade, a rocket or a shell that was rolled at the table. No attribute adds to it."
  book    = "Damage Chart"
  phrases = ["{attacker} hits {target} with [a] {explosive} [margin {margin}] [critical] [fringe]"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "explosive" { type = "hazard" }
  param "margin" { default = 0 }
  param "critical" { type = "flag" }
  param "fringe" { type = "flag" }

  rule "launch" { do = must_reach_with_explosive(attacker, target, explosive) }
  rule "blast" { do = damage(target, fringe ? explosive.fringe : explosive.damage, explosive.kind, { source = attacker, critical = critical, margin = margin }) }
}

action "must_reach_with_explosive" {
  doc   = "What every attack with an explosive needs."
  guard = true
  book  = "Cover"

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "explosive" { type = "hazard" }

  rule "able" { do = must_be_able(attacker) }

  rule "no_explosive" {
    when = explosive.fringe == 0
    do   = refuse("a {explosive} is no explosive; type expose {target} to {explosive}")
  }

  rule "total_cover" {
    when = target.cover == 100 || attacker.cover == 100
    do   = refuse("{target.cover == 100 ? target : attacker} is behind total cover")
  }
}
