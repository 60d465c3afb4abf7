# Everyday words for this game's rules. An action's aliases are its verbs: "hurt" gives hurt WHO 5, "loses" gives
# WHO loses 5, and "-" gives WHO -5.

override "action.hit" {
  aliases = ["-", "damage", "dmg", "hurt", "harm", "deal", "do", "takes", "suffers", "is hit", "gets hit"]
  phrases = ["{target} takes {shifts} [{track}] shifts", "{target} takes {shifts} [shifts of] [{track}] stress", "{target} takes {shifts} [{track}] damage"]
}

override "table.track" {
  rows = {
    physical = { aliases = ["phys"] }
  }
}

override "condition.taken_out" { aliases = ["out", "defeated"] }
