# Everyday words for this game's rules. An action's aliases are its verbs: "hurt" gives hurt WHO 5, "loses" gives
# WHO loses 5, and "-" gives WHO -5.

override "action.damage" {
  aliases = [
    "-", "dmg", "dam", "hit", "hurt", "harm", "wound", "injure", "deal", "do",
    "smash", "smack", "whack", "bash", "punch", "stab", "bite", "claw", "maul", "blast", "zap", "strike", "shoot", "attack",
    "takes", "loses", "suffers", "is hit", "gets hit", "is hurt", "is damaged", "is dealt",
  ]
  phrases = ["{target} takes {amount} points [of] [{type}] [damage]", "{target} loses {amount} hp"]
}

override "action.heal" {
  aliases = [
    "+", "cure", "restore", "mend", "revive",
    "heals", "regains", "recovers", "recuperates", "regenerates", "gets back", "is healed", "gets healed",
  ]
  phrases = ["{target} gains {amount} hp", "give {target} {amount} hp"]
}

override "action.grant_temp_hp" {
  aliases = ["+", "give", "gains", "gets"]
}

override "action.resist" { aliases = ["is resistant to", "has resistance to"] }
override "action.make_vulnerable" { aliases = ["is weak to", "has vulnerability to"] }
override "action.make_immune" { aliases = ["has immunity to"] }
override "action.stabilize" { aliases = ["is stabilized", "is stabilised", "stabilizes", "stabilises"] }
override "action.death_save" { aliases = ["rolls a death save", "death saves"] }
override "action.short_rest" { aliases = ["short rests", "has a short rest"] }
override "action.long_rest" { aliases = ["long rests", "has a long rest"] }
override "action.spend_hit_dice" { aliases = ["uses", "rolls"] }

action "fail_death_save" {
  doc     = "A death save that failed at the table. For a natural 1, give the face instead."
  book    = "Death Saving Throws"
  phrases = ["{target} fails a death save"]
  aliases = ["death save failure"]
  do      = death_save(target, 9)

  param "target" { type = "character" }
}

action "pass_death_save" {
  doc     = "A death save that succeeded at the table. For a natural 20, give the face instead."
  book    = "Death Saving Throws"
  phrases = ["{target} passes a death save", "{target} succeeds on a death save"]
  aliases = ["death save success"]
  do      = death_save(target, 10)

  param "target" { type = "character" }
}

override "pool.hp" { aliases = ["health", "life", "life points", "hitpoints"] }
override "pool.hit_dice" { aliases = ["hd"] }

override "stat.temp_hp" { aliases = ["thp", "temphp", "temporary hp", "temporary life", "temporary health"] }

override "table.damage_type" {
  rows = {
    bludgeoning = { aliases = ["bludgeon", "blunt"] }
    piercing    = { aliases = ["pierce"] }
    slashing    = { aliases = ["slash"] }
    necrotic    = { aliases = ["necro"] }
  }
}

override "condition.concentrating" { aliases = ["conc"] }
override "condition.dead" { aliases = ["kill", "killed", "dies", "slain"] }
override "condition.exhaustion" { aliases = ["exhausted"] }
override "condition.blinded" { aliases = ["blind"] }
override "condition.charmed" { aliases = ["charm"] }
override "condition.deafened" { aliases = ["deaf", "deafen"] }
override "condition.frightened" { aliases = ["frighten", "afraid", "scared", "fear"] }
override "condition.grappled" { aliases = ["grapple", "grabbed"] }
override "condition.incapacitated" { aliases = ["incapacitate"] }
override "condition.invisible" { aliases = ["invis"] }
override "condition.paralyzed" { aliases = ["paralysed", "paralyze", "paralyse"] }
override "condition.petrified" { aliases = ["petrify"] }
override "condition.poisoned" { aliases = ["poison"] }
override "condition.prone" { aliases = ["knocked prone", "knocked down"] }
override "condition.restrained" { aliases = ["restrain"] }
override "condition.stunned" { aliases = ["stun"] }
override "condition.unconscious" { aliases = ["knocked out", "ko"] }

override "item.potion_of_healing" { aliases = ["health potion"] }
