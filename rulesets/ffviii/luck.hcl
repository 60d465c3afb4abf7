chapter "luck" {
  doc   = "Luck, rolls and Limit Breaks."
  needs = ["mana"]
}

action "spend_luck" {
  doc     = "Spend Luck points. They return when the session ends."
  guard   = true
  book    = "Luck Points"
  phrases = ["{target} spends {points} luck"]
  aliases = ["-", "uses", "burns"]

  param "target" { type = "character" }
  param "points" {
    type  = "number"
    label = "Luck"
  }

  rule "dead" { do = must_be_alive(target) }

  rule "too_little" {
    when = target.luck < points
    do   = refuse("{target} has only {target.luck} Luck")
  }

  rule "pay" { do = add(target.luck, -points) }
}

action "restore_luck" {
  doc     = "All Luck returns, as after a long stretch of downtime."
  book    = "Luck Points"
  phrases = ["{target} regains luck"]
  do      = set(target.luck, target.max_luck)

  param "target" { type = "character" }
}

on "session_end" "luck_returns" {
  book = "Luck Points"
  do   = restore_luck(self)
}

action "swing" {
  doc    = "The dice of every roll: a positive d10, one more for each Luck point spent, less a negative d10. Tens roll again and add."
  book   = "Luck Points"
  ruling = "The dice come from the same game's basic rules."
  result = dice

  param "who" { type = "character" }
  param "luck" { default = 0 }

  rule "pay" {
    when = luck > 0
    do   = spend_luck(who, luck)
  }

  let "dice" {
    value = luck > 0 ? roll("1d10![positive] + {luck}d10![Luck] - 1d10![negative]") : roll("1d10![positive] - 1d10![negative]")
  }

  rule "tell" { do = tell(who, "", "rolled {dice}") }
}

action "skill_roll" {
  doc     = "Roll any skill's action value, against a difficulty if there is one."
  book    = "Luck Points"
  phrases = ["{target} rolls {av} [luck {luck}] [against {difficulty}]"]
  button  = true

  param "target" { type = "character" }
  param "av" {
    type    = "number"
    caption = "AV"
    fixed   = true
    label   = "AV"
  }
  param "luck" {
    default = 0
    label   = "Luck to spend"
  }
  param "difficulty" { default = -1 }

  rule "able" { do = must_be_able(target) }

  let "dice" { value = swing(target, luck) }

  rule "verdict" { do = judge(target, av + dice, difficulty) }
}

action "luck_roll" {
  doc     = "Roll pure Luck. With none left, a negative result is a critical failure."
  book    = "Luck Points"
  phrases = ["{target} rolls luck [against {difficulty}]"]

  param "target" { type = "character" }
  param "difficulty" { default = -1 }

  let "dice" { value = swing(target) }

  rule "out_of_luck" {
    when = target.luck == 0 && dice < 0
    do   = [tell(target, "{target} fails critically"), stop("{target} rolls {dice} with no Luck left: a critical failure")]
  }

  rule "verdict" { do = judge(target, target.luck + dice, difficulty) }
}

action "judge" {
  doc = "Announce a roll. A negative difficulty means that none was given."

  param "who" { type = "character" }
  param "total" { type = "number" }
  param "difficulty" { type = "number" }

  rule "tell" { do = tell(who, "{who} {difficulty < 0 ? 'rolls' : total >= difficulty ? 'succeeds' : 'fails'}", "total {total}") }

  rule "open" {
    when = difficulty < 0
    do   = stop("{who} rolls {total}")
  }

  rule "tie" {
    ruling = "A tie succeeds."
    when   = total == difficulty
    do     = stop("{who} just succeeds: {total} against {difficulty}")
  }

  rule "against" {
    do = total > difficulty ? say("{who} succeeds: {total} against {difficulty}") : say("{who} fails: {total} against {difficulty}")
  }
}

action "dodge_with_luck" {
  doc     = "Add Luck points to Dodge until the character's next turn."
  book    = "Luck Points"
  ruling  = "The book gives no length, so the bonus lasts until the character's next turn."
  phrases = ["{target} dodges with {points} luck"]
  do      = [must_be_able(target), spend_luck(target, points), gain(target, "lucky_dodge", { level = points })]

  param "target" { type = "character" }
  param "points" {
    type  = "number"
    label = "Luck"
  }
}

action "evade_with_luck" {
  doc     = "Add Luck points to Magic Evade until the character's next turn."
  book    = "Luck Points"
  ruling  = "The book gives no length, so the bonus lasts until the character's next turn."
  phrases = ["{target} evades with {points} luck"]
  do      = [must_be_able(target), spend_luck(target, points), gain(target, "lucky_evade", { level = points })]

  param "target" { type = "character" }
  param "points" {
    type  = "number"
    label = "Luck"
  }
}

action "dodge_actively" {
  doc     = "Dodge actively until the character's next turn, and be asked whenever Luck could turn a hit into a miss."
  book    = "Luck Points"
  phrases = ["{target} dodges", "{target} evades", "{target} dodges actively"]
  do      = [must_be_able(target), gain(target, "actively_dodging")]

  param "target" { type = "character" }
}

formula "can_buy" {
  doc   = "Whether some points of Luck are needed, and are there to spend."
  value = points > 0 && who.luck >= points && !who.ko

  param "who" { type = "character" }
  param "points" { type = "number" }
}

condition "actively_dodging" {
  doc      = "Is offered to spend just the Luck that makes an attack or a spell miss."
  book     = "Luck Points"
  tags     = ["running"]
  duration = "until start of {self}'s next turn"

  during "attack" "lucky_dodge" {
    as     = "target"
    before = "miss"
    when   = can_buy(self, attack - defence + 1) && !self.helpless
    offer  = "{attacker} would hit. Does {self} spend {attack - defence + 1} Luck to dodge?"
    public = true
    do     = [dodge_with_luck(self, attack - defence + 1), set(defence, attack + 1)]
  }

  during "explosive_attack" "lucky_dodge" {
    as     = "target"
    before = "miss"
    when   = can_buy(self, attack - defence + 1) && !self.helpless
    offer  = "{attacker} would hit. Does {self} spend {attack - defence + 1} Luck to dodge?"
    public = true
    do     = [dodge_with_luck(self, attack - defence + 1), set(defence, attack + 1)]
  }

  during "attack_spell" "lucky_evade" {
    as     = "target"
    before = "miss"
    when   = av >= 0 && can_buy(self, margin + 1)
    offer  = "{caster} would hit. Does {self} spend {margin + 1} Luck to evade?"
    public = true
    do     = [evade_with_luck(self, margin + 1), set(margin, -1)]
  }
}

condition "lucky_dodge" {
  doc      = "Luck spent on Dodge."
  book     = "Luck Points"
  tags     = ["running"]
  stacking = "add"
  duration = "until start of {self}'s next turn"

  modify "dodge" { by = level }
}

condition "lucky_evade" {
  doc      = "Luck spent on Magic Evade."
  book     = "Luck Points"
  tags     = ["running"]
  stacking = "add"
  duration = "until start of {self}'s next turn"

  modify "magic_evade" { by = level }
}

action "limit_break" {
  doc     = "Spend one Luck point on one Limit Break. What it does is the GM's to apply."
  book    = "Limit Breaks"
  phrases = ["{target} limit breaks"]
  aliases = ["limits", "uses limit break", "uses a limit break"]
  button  = self.luck > 0 && (self.sorceress || self.augmented || len(self.guardians) > 0)

  param "target" { type = "character" }

  rule "able" { do = must_be_able(target) }

  rule "no_access" {
    doc  = "It takes a junction, a Sorceress or augmentation; being a Blue Mage is not enough."
    when = !target.junctioned && !target.sorceress && !target.augmented
    do   = refuse("{target} needs a junctioned Guardian Force for a Limit Break")
  }

  rule "pay" { do = [spend_luck(target, 1), say("{target} uses a Limit Break")] }
}

feature "limit_attack" {
  doc  = "A Limit Break that harms. The book describes none, so the GM gives its damage, or writes a feature like this one."
  book = "Limit Breaks"

  param "amount" { default = 0 }
  param "kind" {
    type    = "damage_kind"
    default = "physical"
  }

  rule "pay" {
    once = true
    do   = limit_break(self)
  }

  rule "harm" { do = target == self ? refuse("say whom it is used on") : damage(target, amount, kind, self) }
}
