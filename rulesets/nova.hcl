ruleset "nova" {
  title    = "Nova: Health Levels"
  doc      = "A few Health Levels, and a ladder of conditions that ends in death."
  credit   = "The Health Levels rules of Burn Bryte, restated in our own words."
  health   = "health"
  harms    = "damage"
  heals    = "heal"
  rests    = "rest_fully"
  defeated = self.down || self.out || self.dead
  killed   = self.dead
  chapters = ["tactics"]
}

# ---------------------------------------------------------------------------
# Health Levels
# ---------------------------------------------------------------------------

pool "health" {
  doc     = "Health Levels. Every kind of damage comes off the same ones."
  book    = "Health Levels"
  aliases = ["health levels", "hp", "hl", "hit points"]
  default = 3
  min     = 0
}

pool "nova" {
  doc     = "Nova Points, which pay for Nova abilities."
  book    = "Health Levels"
  ruling  = "The text gives no number, so a character starts with 0 of 3."
  aliases = ["nova points", "np"]
  default = 3
  start   = 0
  min     = 0
  tracked = true
  idle    = self.npc && self.nova == 0
}

table "damage_kind" {
  doc  = "The kinds of attack. Only a physical one lets the attacker kill an ordinary NPC."
  book = "NPCs and Death"

  rows = {
    physical = { can_kill = true, aliases = ["piercing", "phys"] }
    mental   = { can_kill = false, aliases = ["psychic"] }
    social   = { can_kill = false }
  }
}

action "damage" {
  doc  = "Take away Health Levels, down to 0."
  book = "Health Levels"
  phrases = [
    "apply {amount} [{kind}] [damage] to {target} [from {source}]",
    "{target} takes {amount} [{kind}] [damage]",
    "{target} takes {amount} points [of] [{kind}] [damage]",
    "{target} loses {amount} health",
  ]
  aliases = [
    "-", "dmg", "dam", "hit", "hurt", "harm", "wound", "injure", "deal", "do",
    "takes", "loses", "suffers", "is hit", "gets hit", "is hurt", "is damaged", "is dealt",
  ]

  param "target" { type = "character" }
  param "amount" { type = "number" }
  param "kind" {
    type    = "damage_kind"
    default = "physical"
  }
  param "source" {
    default = nobody
    label   = "dealt by"
  }

  rule "already_down" {
    ruling = "Only dropping to 0 counts, so a hit at 0 adds nothing."
    when   = target.health == 0 || target.dead
    do     = target.dead ? stop("{target} is already dead") : stop("{target} is already at 0")
  }

  rule "wound" { do = add(target.health, -amount) }

  rule "at_their_mercy" {
    doc  = "Whoever drops an ordinary NPC with a physical attack decides whether it lives."
    book = "NPCs and Death"
    when = target.health == 0 && kind.can_kill && is_extra(target)
    do   = [dismiss(target, "mercy"), ask(target, "mercy", source)]
  }
}

action "heal" {
  doc     = "Give back Health Levels, as an ability does. No condition goes with them."
  book    = "Health Levels"
  phrases = ["heal {target} [for] {amount}", "{target} gains {amount} health", "give {target} {amount} health"]
  aliases = ["+", "cure", "restore", "mend", "heals", "regains", "recovers", "is healed", "gets healed"]

  param "target" { type = "character" }
  param "amount" { type = "number" }

  rule "dead" {
    when = target.dead
    do   = refuse("{target} is dead")
  }

  rule "mend" { do = add(target.health, amount) }
}

option "med_kit_levels" {
  doc     = "Health Levels that a Med Kit gives back."
  ruling  = "The text gives no amount for a Med Kit."
  default = 1
  min     = 0
}

item "med_kit" {
  doc     = "Gives back Health Levels, 1 unless med_kit_levels says otherwise. Use it once the skill roll has succeeded."
  book    = "Health Levels"
  aliases = ["medkit", "medical kit", "first aid kit", "medpack"]
  do      = heal(target, options.med_kit_levels)
}

on "item_used" "who_can" {
  doc  = "Using an item is an action, so it takes someone who can act."
  book = "Health Levels"
  when = user != nobody && (user.down || user.out || user.dead)
  do   = refuse("{user} cannot act, so someone else must use the {item}")
}

action "rest" {
  doc     = "Give back all Health Levels."
  book    = "Health Levels"
  ruling  = "The text gives no amount or length for rest, so it restores everything and takes no set time."
  phrases = ["rest {target}", "{target} rests"]
  aliases = ["sleeps", "takes a rest"]
  do      = heal(target, target.max_health)

  param "target" { type = "character" }
}

action "rest_fully" {
  doc     = "How a forecast finds a rested party: every Health Level is back."
  ruling  = "Nova Points are the GM's to give, so they stay as they are."
  phrases = ["{target} is fully rested"]
  when    = !target.dead
  do      = set(target.health, target.max_health)

  param "target" { type = "character" }
}

threshold "falling" {
  doc  = "At 0 a creature can do nothing."
  book = "Health Levels"
  when = self.health == 0
  do   = gain(self, "down")
}

threshold "rising" {
  doc  = "With a Health Level back, it can act again."
  book = "Health Levels"
  when = self.health > 0 && self.down
  do   = lose(self, "down")
}

condition "down" {
  doc        = "At 0 Health Levels: loses its turns, and cannot spend Nova Points."
  book       = "Health Levels"
  aliases    = ["downed"]
  skips_turn = true
}

action "spend_nova" {
  doc     = "Spend Nova Points. Add while down if the ability allows that."
  book    = "Health Levels"
  phrases = ["{target} spends {points} nova [while down]"]
  aliases = ["-", "uses", "burns", "loses", "pays"]
  button  = self.nova > 0

  param "target" { type = "character" }
  param "points" {
    type  = "number"
    label = "Nova Points"
  }
  param "while_down" { type = "flag" }

  rule "down" {
    when = target.dead || target.down && !while_down
    do   = target.dead ? refuse("{target} is dead") : refuse("{target} is down; add while down if the ability allows it")
  }

  rule "too_few" {
    when = target.nova < points
    do   = refuse("{target} has only {target.nova} Nova Points")
  }

  rule "pay" { do = add(target.nova, -points) }
}

action "gain_nova" {
  doc     = "Gain Nova Points, when the GM says so."
  phrases = ["{target} gains {points} nova", "give {target} {points} nova", "give {points} nova to {target}"]
  aliases = ["+", "award", "grant", "gets", "earns", "regains"]
  do      = add(target.nova, points)

  param "target" { type = "character" }
  param "points" {
    type  = "number"
    label = "Nova Points"
  }
}

feature "nova_ability" {
  doc  = "A Nova ability. The text describes none, so the GM gives its numbers, or writes a feature like this one."
  book = "Health Levels"

  param "cost" { default = 1 }
  param "healing" { default = 0 }
  param "amount" {
    doc     = "The damage that it does."
    default = 0
  }
  param "while_down" {
    doc  = "Whether it can be used at 0 Health Levels."
    type = "flag"
  }

  rule "pay" {
    once = true
    do   = spend_nova(self, cost, while_down)
  }

  rule "mend" {
    when = healing > 0
    do   = heal(target, healing)
  }

  rule "harm" {
    when = amount > 0
    do   = target == self ? refuse("say whom it is used on") : damage(target, amount, { source = self })
  }
}

feature "extra_health" {
  doc  = "A special ability that raises the maximum of Health Levels. Whoever is not down gains them at once."
  book = "Health Levels"

  param "levels" { default = 1 }

  modify "max_health" { by = levels }

  on "gain" "fills" {
    when = self.health > 0
    do   = add(self.health, levels)
  }
}

# ---------------------------------------------------------------------------
# Death and dying for player characters
# ---------------------------------------------------------------------------

threshold "ladder" {
  doc  = "Each drop to 0 gives the least negative condition that a character lacks. With all three, it kills."
  book = "Death and Dying for Player Characters"
  when = self.health == 0 && !is_extra(self)

  rule "minor" {
    when = !self.minor
    do   = [gain(self, "minor"), stop()]
  }

  rule "moderate" {
    when = !self.moderate
    do   = [gain(self, "moderate"), stop()]
  }

  rule "severe" {
    when = !self.severe
    do   = [gain(self, "severe"), stop()]
  }

  rule "death" { do = gain(self, "dead") }
}

condition "minor" {
  doc      = "A minor negative condition. Say what it is with a label: inflict minor \"twisted ankle\" on WHO."
  book     = "Death and Dying for Player Characters"
  stacking = "separate"
  manual   = true
}

condition "moderate" {
  doc      = "A moderate negative condition."
  book     = "Death and Dying for Player Characters"
  stacking = "separate"
  manual   = true
}

condition "severe" {
  doc      = "A severe negative condition."
  book     = "Death and Dying for Player Characters"
  ruling   = "The text says significant once; that is read as severe."
  aliases  = ["significant"]
  stacking = "separate"
  manual   = true
}

condition "positive" {
  doc      = "A positive condition, of any strength. It does not count towards death."
  book     = "Death and Dying for Player Characters"
  stacking = "separate"
  manual   = true
}

condition "dead" {
  doc        = "Has no more turns, and cannot be healed."
  book       = "Death and Dying for Player Characters"
  aliases    = ["killed"]
  skips_turn = true

  on "gain" "no_more_questions" { do = dismiss(self) }
}

# ---------------------------------------------------------------------------
# NPCs and death
# ---------------------------------------------------------------------------

stat "npc" {
  doc     = "Played by the GM."
  book    = "NPCs and Death"
  label   = "NPC"
  default = false
}

stat "important" {
  doc     = "An NPC who dies as a player character does."
  book    = "NPCs and Death"
  default = false
}

formula "is_extra" {
  doc   = "Whether a creature is an ordinary NPC."
  value = who.npc && !who.important

  param "who" { type = "character" }
}

threshold "out_of_the_scene" {
  doc    = "An ordinary NPC at 0 is out until the scene ends."
  book   = "NPCs and Death"
  ruling = "The text says this is the general case, so healing does not bring it back sooner; the GM can clear out."
  when   = self.health == 0 && is_extra(self)
  do     = gain(self, "out")
}

condition "out" {
  doc        = "Takes no further part in this scene."
  book       = "NPCs and Death"
  duration   = "until end of scene"
  skips_turn = true
}

choice "mercy" {
  doc      = "The attacker decides; the GM can always inflict or clear dead."
  book     = "NPCs and Death"
  question = attacker == nobody ? "Does the attacker kill {self}?" : "Does {attacker} kill {self}?"
  default  = "knockout"

  param "attacker" { type = "character" }

  answer "kill" { do = [set(self.health, 0), gain(self, "dead")] }

  answer "knockout" {
    aliases = ["knock out"]
    do      = say("{self} is knocked out")
  }
}

# ---------------------------------------------------------------------------
# What must always hold. houserule test checks these after every command.
# ---------------------------------------------------------------------------

invariant "down means 0, and 0 means down" {
  holds = self.down == (self.health == 0)
}

invariant "only ordinary NPCs are out" {
  holds = !self.out || is_extra(self)
}

invariant "the dead are at 0" {
  holds = !self.dead || self.health == 0
}
