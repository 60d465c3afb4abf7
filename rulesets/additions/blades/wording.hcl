# Everyday words for this game's rules. An action's aliases are its verbs: "hurt" gives hurt WHO 5, "loses" gives
# WHO loses 5, and "-" gives WHO -5.

override "action.harm" {
  aliases = ["-", "damage", "dmg", "hit", "hurt", "wound", "injure", "deal", "takes", "suffers"]
  phrases = ["{target} takes [level] {level} harm"]
}

override "action.mark_stress" { aliases = ["+", "give", "marks", "gains", "suffers", "spends"] }
override "action.clear_stress" { aliases = ["-", "loses", "recovers", "relieves"] }
override "action.recover" { aliases = ["heals", "ticks", "fills"] }

override "condition.dead" { aliases = ["killed"] }
