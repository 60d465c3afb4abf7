# Everyday words for this game's rules. An action's aliases are its verbs: "hurt" gives hurt WHO 5, "loses" gives
# WHO loses 5, and "-" gives WHO -5.

override "action.damage" {
  aliases = [
    "-", "dmg", "dam", "hit", "hurt", "harm", "wound", "injure", "deal", "do",
    "smash", "smack", "whack", "bash", "punch", "stab", "bite", "claw", "maul", "blast", "zap",
    "takes", "loses", "suffers", "is hit", "gets hit", "is hurt", "is damaged", "is dealt",
  ]
  phrases = ["{target} takes {amount} points [of] [{kind}] [damage]", "{target} loses {amount} hp"]
}

override "action.heal" {
  aliases = [
    "+", "cure", "restore", "mend", "revive",
    "heals", "regains", "recovers", "recuperates", "regenerates", "gets back", "is healed", "gets healed",
  ]
  phrases = ["{target} gains {amount} hp", "give {target} {amount} hp"]
}

override "action.spend_mana" {
  aliases = ["-", "loses", "uses", "burns"]
  phrases = ["{who} spends {cost} mana"]
}

override "action.bandage" { aliases = ["patch up", "bind up", "is bandaged"] }
override "action.finish_off" { aliases = ["execute", "coup de grace"] }
override "action.rest" { aliases = ["rests", "sleeps"] }
override "action.attack" { aliases = ["shoots", "strikes", "swings at", "fires at"] }
override "action.spend_luck" { aliases = ["-", "uses", "burns"] }
override "action.limit_break" { aliases = ["limits", "uses limit break", "uses a limit break"] }

override "pool.hp" { aliases = ["health", "life", "life points"] }
override "pool.mana" { aliases = ["mana points", "magic points"] }
override "pool.luck" { aliases = ["luck points"] }
override "pool.ammo" { aliases = ["ammunition", "bullets"] }

override "stat.toughness" { aliases = ["tgh"] }
override "stat.spirit" { aliases = ["spr"] }
override "stat.magic_evade" { aliases = ["mev"] }

override "table.damage_kind" {
  rows = {
    physical = { aliases = ["phys"] }
    crushing = { aliases = ["crush", "blunt"] }
    piercing = { aliases = ["pierce"] }
    direct   = { aliases = ["unsoaked"] }
  }
}

override "condition.ko" { aliases = ["KOd", "KO'd", "unconscious", "knock out"] }
override "condition.dead" { aliases = ["kill", "killed", "dies", "slain"] }
override "condition.bleeding" { aliases = ["bleed", "bleeds"] }
override "condition.burning" { aliases = ["ablaze", "ignite"] }
override "condition.blind" { aliases = ["blinded", "blindness", "darkness"] }
override "condition.silence" { aliases = ["mute", "muted"] }
override "condition.berserk" { aliases = ["berserked"] }
override "condition.slow" { aliases = ["slowed"] }
override "condition.sleep" { aliases = ["sleeping"] }
override "condition.petrified" { aliases = ["petrify", "stone", "petrification"] }
override "condition.zombie" { aliases = ["zombified"] }
override "condition.stop" { aliases = ["stopped"] }
override "condition.disease" { aliases = ["diseased"] }

override "item.high_potion" { aliases = ["hipotion"] }
override "item.phoenix_down" { aliases = ["pd"] }
override "item.eye_drops" { aliases = ["eyedrops", "eye drop"] }
override "item.tranquilizer" { aliases = ["tranquiliser"] }
