# Attacks that the sheet remembers, and explosives as attacks.

stat "weapon" {
  doc     = "What a character attacks with when no weapon is named."
  type    = "weapon"
  default = nil
}

stat "av" {
  doc     = "The action value of a character's attacks when none is typed. 0 is none."
  label   = "AV"
  aliases = ["action value"]
  min     = 0
}

action "usual_attack" {
  doc     = "Roll an attack with the weapon or the AV on the attacker's sheet."
  book    = "Critical Hits, Aiming, and Misc Combat Rules"
  aliases = ["shoots", "strikes", "swings at", "fires at"]
  phrases = [
    "{attacker} attacks {target} [with {weapon}] [aim {aim}] [at {location}] [luck {luck}] [critical] [bursts {bursts}]",
    "{attacker} attacks {target} av {av} [with {weapon}] [aim {aim}] [at {location}] [luck {luck}] [critical] [bursts {bursts}]",
  ]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" {
    type    = "weapon"
    default = attacker.weapon
  }
  param "av" { default = attacker.av }
  param "aim" { default = 0 }
  param "location" {
    type    = "location"
    default = "body"
  }
  param "luck" { default = 0 }
  param "critical" { type = "flag" }
  param "bursts" { default = 0 }

  rule "no_weapon" {
    when = weapon == nil
    do   = refuse("{attacker} has no usual weapon; add with WEAPON, or type set {attacker} weapon WEAPON")
  }

  rule "no_av" {
    when = av == 0
    do   = refuse("{attacker} has no usual AV; add av N, or type set {attacker} av N")
  }

  rule "attack" { do = attack(attacker, target, weapon, av, aim, location, luck, critical, bursts) }
}

action "usual_hit" {
  doc     = "Deal the damage of the weapon on the attacker's sheet, for an attack that was rolled at the table."
  book    = "Critical Hits, Aiming, and Misc Combat Rules"
  phrases = ["{attacker} hits {target} [margin {margin}] [critical] [bursts {bursts}]"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "margin" { default = 0 }
  param "critical" { type = "flag" }
  param "bursts" { default = 0 }

  rule "no_weapon" {
    when = attacker.weapon == nil
    do   = refuse("{attacker} has no usual weapon; add with WEAPON, or type set {attacker} weapon WEAPON")
  }

  rule "hit" { do = hit(attacker, target, attacker.weapon, margin, critical, bursts) }
}

override "table.hazard" {
  rows = { rocket_launcher = { aliases = ["rocket"] } }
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
  }
  param "aim" { default = 0 }
  param "luck" { default = 0 }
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
    do = [say("{attacker} hits {target}: {attack} against {defence}"), explosive_hit(attacker, target, explosive, attack - defence, critical, fringe)]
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
  rule "blast" { do = damage(target, fringe ? explosive.fringe : explosive.damage, explosive.kind, attacker, critical, margin) }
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
