# Everyday words for this game's rules. An action's aliases are its verbs: "hurt" gives hurt WHO 5, "loses" gives
# WHO loses 5, and "-" gives WHO -5.

override "action.damage" {
  aliases = [
    "-", "dmg", "dam", "hit", "hurt", "harm", "wound", "injure", "deal", "do",
    "takes", "loses", "suffers", "is hit", "gets hit", "is hurt", "is damaged", "is dealt",
  ]
  phrases = ["{target} takes {amount} points [of] [{kind}] [damage]", "{target} loses {amount} health"]
}

override "action.heal" {
  aliases = ["+", "cure", "restore", "mend", "heals", "regains", "recovers", "is healed", "gets healed"]
  phrases = ["{target} gains {amount} health", "give {target} {amount} health"]
}

override "action.rest" { aliases = ["sleeps", "takes a rest"] }
override "action.spend_nova" { aliases = ["-", "uses", "burns", "loses", "pays"] }

override "action.gain_nova" {
  aliases = ["+", "award", "grant", "gets", "earns", "regains"]
  phrases = ["give {target} {points} nova", "give {points} nova to {target}"]
}

override "pool.health" { aliases = ["hp", "hl", "hit points"] }
override "pool.nova" { aliases = ["np"] }

override "table.damage_kind" {
  rows = {
    physical = { aliases = ["phys"] }
    mental   = { aliases = ["psychic"] }
  }
}

override "condition.down" { aliases = ["downed"] }
override "condition.dead" { aliases = ["killed"] }

override "item.med_kit" { aliases = ["medical kit", "first aid kit", "medpack"] }
