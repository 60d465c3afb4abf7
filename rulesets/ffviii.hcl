ruleset "ffviii" {
  title    = "Final Fantasy VIII RPG"
  doc      = "Health, dying, mana, Luck, attacks and items. Attacks can be rolled here or at the table."
  credit   = "Rules from the Final Fantasy VIII RPG by Tim Diaz (2001), restated in our own words. Final Fantasy belongs to Square Enix, which has no part in this."
  round    = "6 seconds"
  health   = "hp"
  harms    = "damage"
  heals    = "heal"
  rests    = "rest_fully"
  defeated = self.ko || self.dead
  killed   = self.dead
  chapters = ["poisons", "mana", "luck", "spells", "attacks", "lifting", "hazards", "explosives", "items", "foes", "tactics"]
}

unit "shot" {
  doc    = "The time that the book counts fights in, as in wait 15 shots."
  ruling = "A round is 6 seconds and 12 shots."
  length = "0.5 seconds"
}

# ---------------------------------------------------------------------------
# The sheet
# ---------------------------------------------------------------------------

pool "hp" {
  doc     = "How much harm a character can take before being knocked out."
  book    = "Hitpoints"
  aliases = ["hit points", "hitpoints", "health", "life", "life points"]
  default = 25
  section = "Vitals"
}

pool "mana" {
  doc     = "Pays for spells and techniques. Running out does no harm."
  book    = "Mana"
  aliases = ["mp", "mana points", "magic points"]
  min     = 0
  section = "Vitals"
  idle    = self.max_mana == 0
  manual  = true
}

pool "luck" {
  doc     = "Buys extra dice, better dodges and Limit Breaks."
  book    = "Luck Points"
  aliases = ["luck points"]
  min     = 0
  section = "Vitals"
  idle    = self.max_luck == 0
  manual  = true
}

pool "ammo" {
  doc     = "Rounds in the clip. Only autofire counts them."
  book    = "Autofire"
  aliases = ["ammunition", "bullets"]
  default = 30
  min     = 0
  section = "Vitals"
  idle    = self.ammo == self.max_ammo
  manual  = true
}

stat "strength" {
  doc     = "Adds to melee damage, and decides lifting."
  aliases = ["str"]
  default = 5
  min     = 0
  section = "Attributes"
}

stat "constitution" {
  doc     = "Sets natural healing and revival, and resists mundane poison."
  aliases = ["con"]
  default = 5
  min     = 0
  section = "Attributes"
}

stat "toughness" {
  doc     = "Soaks physical damage."
  aliases = ["tgh"]
  min     = 0
  section = "Defence"
}

stat "spirit" {
  doc     = "Soaks magical damage, and sets how fast mana returns."
  aliases = ["spr"]
  min     = 0
  section = "Defence"
}

stat "perception" {
  doc     = "Adds to the damage of guns and thrown weapons."
  aliases = ["per"]
  default = 5
  min     = 0
  section = "Attributes"
}

stat "intelligence" {
  doc     = "Adds to the damage of energy weapons."
  aliases = ["int"]
  default = 5
  min     = 0
  section = "Attributes"
}

stat "dodge" {
  doc     = "What an attack roll must reach."
  min     = 0
  section = "Defence"
}

stat "magic_evade" {
  doc     = "What a spell's roll must reach."
  label   = "Magic Evade"
  aliases = ["mev"]
  min     = 0
  section = "Defence"
}

stat "undead" {
  doc     = "Harmed by healing items."
  default = false
}

stat "gf" {
  doc     = "A Guardian Force."
  label   = "Guardian Force"
  default = false
}

stat "sorceress" {
  doc     = "Casts and uses Limit Breaks with no help."
  default = false
}

stat "blue_mage" {
  doc     = "Casts Blue Magic with no help."
  label   = "Blue Mage"
  default = false
}

stat "augmented" {
  doc     = "Has gear that channels mana and allows Limit Breaks."
  default = false
}

# ---------------------------------------------------------------------------
# Damage and KO
# ---------------------------------------------------------------------------

option "piercing_soak" {
  doc     = "How much Toughness counts against piercing damage and fire."
  ruling  = "The book names piercing damage and never defines it, so the piercing_soak option decides."
  type    = "piercing_share"
  default = "full"
}

table "damage_kind" {
  doc  = "The kinds of damage, and what soaks each."
  book = "Damage Chart"

  column "soaked_by" { type = "stat" }
  column "pierces" { default = false }

  rows = {
    physical = { soaked_by = "toughness", aliases = ["phys"] }
    crushing = { soaked_by = "toughness", aliases = ["crush", "blunt"] }
    piercing = { soaked_by = "toughness", pierces = true, aliases = ["pierce"] }
    fire     = { soaked_by = "toughness", pierces = true }
    magical  = { soaked_by = "spirit", aliases = ["magic"] }
    direct   = { soaked_by = nil, aliases = ["unsoaked", "ignoring toughness", "after toughness", "through toughness"] }
  }
}

table "piercing_share" {
  doc = "The share of Toughness that counts against piercing damage, at each setting."

  rows = {
    full = { share = 1 }
    half = { share = 0.5 }
    none = { share = 0 }
  }
}

option "critical_multiplier" {
  doc     = "What a critical hit multiplies base damage by."
  default = 1.5
}

action "damage" {
  doc  = "Deal damage of a kind, less whatever soaks it."
  book = "Health & Dying"
  phrases = [
    "apply {amount} [{kind}] [damage] to {target} [from {source}] [critical] [margin {margin}]",
    "{target} takes {amount} [{kind}] [damage]",
    "{target} takes {amount} points [of] [{kind}] [damage]",
    "{target} loses {amount} hp",
  ]
  aliases = [
    "-", "dmg", "dam", "hit", "hurt", "harm", "wound", "injure", "deal", "do",
    "smash", "smack", "whack", "bash", "punch", "stab", "bite", "claw", "maul", "blast", "zap",
    "takes", "loses", "suffers", "is hit", "gets hit", "is hurt", "is damaged", "is dealt",
  ]
  result = amount # the hit points really lost

  param "target" { type = "character" }
  param "amount" {
    type    = "number"
    caption = "{kind}"
  }
  param "kind" {
    type    = "damage_kind"
    default = "physical"
  }
  param "source" {
    doc     = "Who dealt it, if anyone; for house rules."
    default = nobody
    label   = "dealt by"
  }
  param "critical" { type = "flag" }
  param "margin" { default = 0 }

  rule "already_dead" {
    ruling = "Damage to the dead does nothing."
    when   = target.dead
    do     = [set(amount, 0), stop("{target} is already dead")]
  }

  rule "critical" {
    doc  = "A critical hit does half as much again, rounded up."
    book = "Critical Hits"
    when = critical
    do   = set(amount, ceil(amount * options.critical_multiplier))
  }

  rule "margin" {
    doc  = "What the roll beat the defence by is added, and is never multiplied."
    book = "Critical Hits"
    when = margin > 0
    do   = set(amount, amount + margin)
  }

  rule "soak" {
    doc  = "Toughness soaks physical damage and Spirit magical, also when KO'd."
    book = "Negative Hitpoints"
    when = kind.soaked_by != nil
    do   = set(amount, max(0, amount - floor(target[kind.soaked_by] * (kind.pierces ? options.piercing_soak.share : 1))))
  }

  rule "first_blow" {
    doc  = "Only someone who is already KO'd and at 0 or less can go below 0."
    book = "Zero Hitpoints and KO"
    when = amount > target.hp && !(target.ko && target.hp <= 0)
    do   = set(amount, min(amount, max(0, target.hp)))
  }

  rule "wound" { do = add(target.hp, -max(0, amount)) }

  rule "below_zero" {
    doc  = "Damage that leaves hit points below 0 causes bleeding and trauma."
    book = "Negative Hitpoints"
    when = amount > 0 && target.hp < 0
    do   = [gain(target, "bleeding"), gain(target, "trauma"), set(target.trauma.days_rested, 0)]
  }
}

threshold "knockout" {
  doc  = "At 0 hit points a character is knocked out."
  book = "Zero Hitpoints and KO"
  when = self.hp <= 0 && !self.ko

  rule "fall" { do = gain(self, "ko") }

  rule "auto_life" {
    ruling = "Auto-Life is used up when its bearer is knocked out, and acts as Life."
    when   = self.auto_life
    do     = [lose(self, "auto_life"), say("Auto-Life revives {self}"), revive(self, self.constitution)]
  }
}

option "unaided_ko_days" {
  doc     = "Days after which a KO wears off with no help."
  ruling  = "The book says only that this may take days."
  default = 3
  min     = 1
}

condition "ko" {
  doc     = "Knocked out: no dodging, attacking, casting, junctioning, items or Limit Breaks."
  book    = "Zero Hitpoints and KO"
  label   = "KO"
  aliases = ["knocked out", "KOd", "KO'd", "unconscious", "knock out"]

  modify "dodge" { to = 0 }

  on "scene_end" "danger_over" {
    doc  = "Someone healed while KO'd comes round when the danger is over."
    book = "Regular Healing and KO"
    when = self.hp > 0 && !self.trauma && !self.dead
    do   = lose(self, "ko")
  }

  every "{options.unaided_ko_days} days" "left_alone" {
    book   = "Recovering from KO"
    ruling = "Left alone, a plain KO ends after unaided_ko_days, with at least 1 hit point."
    when   = !self.trauma && !self.dead
    do     = [set(self.hp, max(1, self.hp)), lose(self, "ko")]
  }
}

action "must_be_able" {
  doc   = "Called first by whatever a KO'd character cannot do."
  guard = true
  book  = "Zero Hitpoints and KO"

  param "who" { type = "character" }

  rule "dead" { do = must_be_alive(who) }

  rule "ko" {
    when = who.ko
    do   = refuse("{who} is KO'd and cannot act")
  }
}

action "must_be_alive" {
  doc   = "Called first by whatever cannot be done to the dead."
  guard = true
  book  = "Negative Hitpoints"
  when  = who.dead
  do    = refuse("{who} is dead")

  param "who" { type = "character" }
}

# ---------------------------------------------------------------------------
# Healing and revival
# ---------------------------------------------------------------------------

action "heal" {
  doc     = "Any regular healing. It works in full on the KO'd, but does not wake them."
  book    = "Regular Healing and KO"
  phrases = ["heal {target} [for] {amount}", "{target} gains {amount} hp", "give {target} {amount} hp"]
  aliases = [
    "+", "cure", "restore", "mend", "revive",
    "heals", "regains", "recovers", "recuperates", "regenerates", "gets back", "is healed", "gets healed",
  ]

  param "target" { type = "character" }
  param "amount" { type = "number" }

  rule "dead" { do = must_be_alive(target) }
  rule "stanch" { do = lose(target, "bleeding") }

  rule "trauma" {
    doc    = "With trauma, it only stops the bleeding."
    book   = "Recovering from Negative Hitpoints"
    ruling = "The book says this of spells. It holds for potions, elixirs and the Hearthstone too."
    when   = target.trauma
    do     = stop("{target} has trauma, so healing only stops bleeding")
  }

  rule "mend" { do = add(target.hp, amount) }
}

formula "hp_missing" {
  doc   = "The healing that brings a character to full health."
  value = who.max_hp - who.hp

  param "who" { type = "character" }
}

option "phoenix_lifts_negative" {
  doc     = "Whether a Phoenix Down, like Life, brings negative hit points up to 0."
  ruling  = "The book names only spells for the first step back from negative hit points."
  default = true
}

action "revive" {
  doc  = "What Life, Full Life and the phoenix items do."
  book = "Recovering from KO"

  param "target" { type = "character" }
  param "amount" { type = "number" }
  param "phoenix" { type = "flag" }

  rule "dead" { do = must_be_alive(target) }

  rule "not_ko" {
    ruling = "A revival cannot be spent on someone who is not KO'd."
    when   = !target.ko
    do     = refuse("{target} is not KO'd, so there is nothing to revive")
  }

  rule "stanch" { do = lose(target, "bleeding") }

  rule "too_weak" {
    when = target.hp < 0 && phoenix && !options.phoenix_lifts_negative
    do   = stop("below 0, a phoenix item only stops bleeding")
  }

  rule "lift" {
    doc  = "From below 0, the first revival only brings hit points to 0."
    book = "Recovering from Negative Hitpoints"
    when = target.hp < 0
    do   = [set(target.hp, 0), stop("{target} is back at 0; it takes a second revival to go higher")]
  }

  rule "no_quick_fix" {
    book   = "Recovering from Negative Hitpoints"
    ruling = "Once someone with trauma is above 0, more revivals add nothing."
    when   = target.trauma && target.hp > 0
    do     = stop("only rest can do more for {target}")
  }

  rule "restore" { do = add(target.hp, amount) }

  rule "wake" {
    doc  = "The KO ends, unless there is trauma."
    when = !target.trauma && target.hp > 0
    do   = lose(target, "ko")
  }
}

# ---------------------------------------------------------------------------
# Negative hit points
# ---------------------------------------------------------------------------

option "scar_at" {
  doc     = "Hit points at which a character is scarred."
  default = -5
}

option "minor_injury_at" {
  doc     = "Hit points at which a character takes a minor injury."
  default = -10
}

option "serious_injury_at" {
  doc     = "Hit points at which a character takes a serious injury."
  default = -15
}

option "death_at" {
  doc     = "Hit points at which a character dies."
  default = -20
}

option "bleeding_injures" {
  doc     = "Whether blood loss counts towards scars and injuries. It always counts towards death."
  ruling  = "The book speaks of damage for injuries and of blood loss only for death; bleeding_injures decides whether both count."
  default = true
}

threshold "scarring" {
  doc  = "Five points below 0 leave a scar."
  book = "Negative Hitpoints"
  when = self.hp + self.trauma.uncounted <= options.scar_at
  do   = gain(self, "scarred")
}

threshold "minor_injury" {
  doc  = "Ten points below 0 cost a point of a secondary attribute."
  book = "Negative Hitpoints"
  when = self.hp + self.trauma.uncounted <= options.minor_injury_at
  do   = [gain(self, "minor_injury"), self.extra ? [] : ask(self, "attribute_loss", "secondary")]
}

threshold "serious_injury" {
  doc  = "Fifteen points below 0 cost a point of a primary attribute."
  book = "Negative Hitpoints"
  when = self.hp + self.trauma.uncounted <= options.serious_injury_at
  do   = [gain(self, "serious_injury"), self.extra ? [] : ask(self, "attribute_loss", "primary")]
}

threshold "death" {
  doc  = "Twenty points below 0 kill."
  book = "Negative Hitpoints"
  when = self.hp <= options.death_at
  do   = gain(self, "dead")
}

threshold "back_to_zero" {
  doc  = "At 0 or above there is no more blood loss."
  book = "Negative Hitpoints"
  when = self.trauma && self.hp >= 0
  do   = [lose(self, "bleeding"), set(self.trauma.uncounted, 0)]
}

choice "attribute_loss" {
  book     = "Negative Hitpoints"
  ruling   = "The book does not list the primary and secondary attributes, so all whose base is above 0 are offered. The loss is permanent."
  question = "Which {rank} attribute does {self} lose a point of?"
  default  = "attribute"

  param "rank" { values = ["primary", "secondary"] }

  answer "attribute" {
    phrases = ["{attribute}"]
    when    = base(self[attribute.lowers]) > 0
    do      = add(self[attribute.lowers], -1)

    param "attribute" { type = "attribute" }
  }

  answer "nothing_left" {
    phrases  = []
    fallback = true
    do       = say("{self} has no attribute left to lose a point of")
  }
}

table "attribute" {
  doc  = "What an injury can cost a point of."
  book = "Negative Hitpoints"

  column "lowers" { type = "stat" }

  rows = {
    strength     = { lowers = "strength" }
    constitution = { lowers = "constitution" }
    toughness    = { lowers = "toughness" }
    spirit       = { lowers = "spirit" }
    perception   = { lowers = "perception" }
    intelligence = { lowers = "intelligence" }
    dodge        = { lowers = "dodge" }
    magic_evade  = { lowers = "magic_evade" }
    luck         = { lowers = "max_luck", aliases = ["max luck"] }
    hp           = { lowers = "max_hp", aliases = ["max hp"] }
    mana         = { lowers = "max_mana", aliases = ["max mana"] }
  }
}

condition "scarred" {
  doc  = "Marked for life."
  book = "Negative Hitpoints"
}

condition "minor_injury" {
  doc  = "A lasting complaint, which the GM describes."
  book = "Negative Hitpoints"
}

condition "serious_injury" {
  doc  = "Maimed, in a way that the GM describes."
  book = "Negative Hitpoints"
}

condition "dead" {
  doc        = "Beyond any ordinary magic."
  book       = "Negative Hitpoints"
  aliases    = ["kill", "killed", "dies", "slain"]
  skips_turn = true

  on "gain" "all_stops" {
    ruling = "Death drops open questions and running effects."
    do     = [dismiss(self), lose(self, tagged("running"))]
  }
}

option "bleeding_minutes" {
  doc     = "Minutes of bleeding that cost one hit point."
  default = 5
  min     = 1
}

condition "bleeding" {
  doc     = "Loses 1 hit point every 5 minutes, until bandaged, healed, revived or rested."
  book    = "Negative Hitpoints"
  aliases = ["bleed", "bleeds"]
  tags    = ["running"]

  every "{options.bleeding_minutes} minutes" "blood_loss" {
    when = !self.dead
    do   = [add(self.hp, -1), add(self.trauma.uncounted, options.bleeding_injures ? 0 : 1)]
  }
}

action "bandage" {
  doc     = "Stop bleeding, until the next wound."
  book    = "Negative Hitpoints"
  phrases = ["bandage {target}"]
  aliases = ["patch up", "bind up", "is bandaged"]
  do      = [must_be_alive(target), lose(target, "bleeding")]

  param "target" { type = "character" }
}

option "trauma_rest_days" {
  doc     = "Days of rest, each begun above 0 hit points, that end trauma."
  ruling  = "The book asks for solid bed rest and gives no length."
  default = 3
  min     = 1
}

condition "trauma" {
  doc  = "Has been below 0. Regular healing only stops bleeding, and the KO stays, until days of rest have passed."
  book = "Recovering from Negative Hitpoints"

  param "days_rested" {
    default = 0
    hidden  = true
  }

  param "uncounted" {
    doc     = "Blood loss that does not count towards scars and injuries."
    default = 0
    hidden  = true
  }
}

# ---------------------------------------------------------------------------
# Coup de grace
# ---------------------------------------------------------------------------

action "finish_off" {
  doc     = "Kill a KO'd character outright, once the fighting has stopped."
  book    = "Coup de Grace"
  phrases = ["finish off {target}"]
  aliases = ["execute", "coup de grace"]

  param "target" { type = "character" }

  rule "dead" { do = must_be_alive(target) }

  rule "still_standing" {
    when = !target.ko
    do   = refuse("{target} is not KO'd")
  }

  rule "still_fighting" {
    when = in_fight
    do   = refuse("there is no coup de grace during a fight; attack instead, or end the fight")
  }

  rule "kill" { do = gain(target, "dead") }
}

action "begin_coup_de_grace" {
  doc     = "Whoever is caught delivering a coup de grace is not dodging."
  book    = "Coup de Grace"
  ruling  = "They stay helpless until their next turn."
  phrases = ["{target} begins a coup de grace"]
  do      = [must_be_able(target), gain(target, "helpless", "until start of {target}'s next turn")]

  param "target" { type = "character" }
}

condition "helpless" {
  doc  = "Not dodging at all."
  book = "Coup de Grace"
  tags = ["running"]

  modify "dodge" { to = 0 }
}

# ---------------------------------------------------------------------------
# Natural healing, rest and food
# ---------------------------------------------------------------------------

action "rest" {
  doc     = "Rest with food and care. Each full day heals Constitution. The time passes once, for everyone."
  book    = "Natural Healing"
  phrases = ["rest {target} for {span}", "{target} rests for {span}"]
  aliases = ["rests", "sleeps"]

  param "target" { type = "character" }
  param "span" {
    type  = "duration"
    label = "how long"
  }

  rule "dead" { do = must_be_alive(target) }
  rule "stanch" { do = lose(target, "bleeding") }
  rule "lie_down" { do = gain(target, "resting", span) }
  rule "time" { do = pass(span) }
}

action "rest_fully" {
  doc     = "How a forecast finds a rested party: awake, with all its hit points, mana, Luck and ammunition."
  ruling  = "This is as after downtime of any length. The dead stay dead, and lasting injuries stay."
  phrases = ["{target} is fully rested"]
  when    = !target.dead

  param "target" { type = "character" }

  rule "pools" {
    do = [set(target.hp, target.max_hp), set(target.mana, target.max_mana), set(target.luck, target.max_luck), set(target.ammo, target.max_ammo)]
  }

  rule "ailments" { do = [lose(target, "bleeding"), lose(target, "trauma"), lose(target, "ko"), lose(target, tagged("negative"))] }
}

stat "hours_rested" {
  doc    = "Rest that does not yet make a full day."
  hidden = true
}

stat "healed_so_far" {
  doc    = "What that rest has already healed at the everyday rate, because a day ended during it."
  hidden = true
}

condition "resting" {
  doc    = "In bed and cared for."
  book   = "Natural Healing"
  tags   = ["running"]
  hidden = true

  every "1 hour" "hours" { do = self.hours_rested >= 23 ? day_of_rest(self) : add(self.hours_rested, 1) }
}

action "day_of_rest" {
  doc  = "What 24 hours of rest do."
  book = "Natural Healing"

  param "target" { type = "character" }

  rule "convalesce" {
    book = "Recovering from Negative Hitpoints"
    when = target.trauma && target.hp > 0
    do   = add(target.trauma.days_rested, 1)
  }

  rule "mend" { do = add(target.hp, max(0, target.constitution - target.healed_so_far)) }
  rule "new_day" { do = [set(target.hours_rested, 0), set(target.healed_so_far, 0)] }

  rule "trauma_ends" {
    book = "Recovering from Negative Hitpoints"
    when = target.trauma && target.trauma.days_rested >= options.trauma_rest_days
    do   = lose(target, "trauma")
  }

  rule "wake" {
    book   = "Recovering from KO"
    ruling = "With care, a plain KO takes the book's longest time, a full day."
    when   = target.ko && !target.trauma && target.hp > 0
    do     = lose(target, "ko")
  }
}

every "1 day" "natural_healing" {
  doc  = "Any day but one of full rest heals half Constitution, or 1 if deprived, and nothing with trauma."
  book = "Natural Healing"
  when = !self.trauma && !self.dead

  let "rate" { value = self.hp == self.max_hp ? 0 : (self.deprived ? 1 : floor(self.constitution / 2)) }

  rule "mend" { do = add(self.hp, rate) }

  rule "in_bed" {
    doc  = "For someone resting, this is the first part of a full day's healing."
    when = self.resting
    do   = add(self.healed_so_far, rate)
  }

  rule "short_rest" {
    ruling = "Shorter rests add up to a full day unless a day ends between them."
    when   = self.hours_rested > 0 && !self.resting
    do     = [set(self.hours_rested, 0), set(self.healed_so_far, 0)]
  }
}

condition "deprived" {
  doc    = "Short of food, sleep or bandages. What longer starvation costs is the GM's to set."
  book   = "Rest and Food"
  manual = true
}

# ---------------------------------------------------------------------------
# Extras: nameless foes, who should cost the GM no time once they are down
# ---------------------------------------------------------------------------

stat "extra" {
  doc     = "A nameless foe, who loses their turns while KO'd and is asked nothing about injuries."
  ruling  = "The book has no extras; they only save the GM's time."
  default = false
}

condition "out_cold" {
  doc        = "An extra who is KO'd, and whose turns are passed over."
  hidden     = true
  skips_turn = true
}

threshold "extra_falls" {
  doc  = "A KO'd extra loses their turns."
  when = self.extra && self.ko && !self.out_cold
  do   = gain(self, "out_cold")
}

threshold "extra_rises" {
  doc  = "The turns come back when the KO ends, or they are an extra no longer."
  when = self.out_cold && !(self.extra && self.ko)
  do   = lose(self, "out_cold")
}

# ---------------------------------------------------------------------------
# Statuses
# ---------------------------------------------------------------------------

# The book only names these statuses. Auto-Life and Silence work by rulings; what the others do in play is the GM's.

condition "auto_life" {
  doc   = "Revives its bearer once, on being knocked out."
  book  = "Item Effects"
  label = "Auto-Life"
  tags  = ["running"]
}

condition "blind" {
  doc       = "The GM plays its effect. Eye Drops end it."
  book      = "Item Effects"
  aliases   = ["blinded", "blindness", "darkness"]
  opposites = ["sees again"]
  tags      = ["negative", "running"]
  manual    = true
}

condition "silence" {
  doc       = "Cannot cast. An Echo Screen ends it."
  book      = "Item Effects"
  aliases   = ["silenced", "mute", "muted"]
  opposites = ["speaks again"]
  tags      = ["negative", "running"]
  manual    = true
}

condition "berserk" {
  doc     = "The GM plays its effect. A Tranquilizer ends it."
  book    = "Item Effects"
  aliases = ["berserked"]
  tags    = ["negative", "running"]
  manual  = true
}

condition "slow" {
  doc     = "The GM plays its effect. A Remedy ends it."
  book    = "Item Effects"
  aliases = ["slowed"]
  tags    = ["negative", "running"]
  manual  = true
}

condition "sleep" {
  doc       = "The GM plays its effect. A Hyper ends it."
  book      = "Item Effects"
  aliases   = ["asleep", "sleeping"]
  opposites = ["awake", "wakes"]
  tags      = ["negative", "running"]
  manual    = true
}

condition "petrified" {
  doc     = "The GM plays its effect. A Soft ends it."
  book    = "Item Effects"
  aliases = ["petrify", "stone", "petrification"]
  tags    = ["negative"]
  manual  = true
}

condition "zombie" {
  doc     = "The GM plays its effect. Holy Water ends it."
  book    = "Item Effects"
  aliases = ["zombified"]
  tags    = ["negative"]
  manual  = true
}

condition "curse" {
  doc     = "The GM plays its effect. Holy Water ends it."
  book    = "Item Effects"
  aliases = ["cursed"]
  tags    = ["negative"]
  manual  = true
}

condition "stop" {
  doc     = "The GM plays its effect. A Remedy ends it."
  book    = "Item Effects"
  aliases = ["stopped"]
  tags    = ["negative", "running"]
  manual  = true
}

# ---------------------------------------------------------------------------
# What must always hold. houserule test checks these after every command.
# ---------------------------------------------------------------------------

invariant "nobody stands at 0 hit points" {
  holds = self.hp > 0 || self.ko
}

invariant "trauma keeps its bearer down" {
  holds = !self.trauma || self.ko
}

invariant "the dead do not bleed" {
  holds = !(self.dead && self.bleeding)
}

invariant "the KO'd do not dodge" {
  holds = !self.ko || self.dodge == 0
}
