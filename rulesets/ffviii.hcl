ruleset "ffviii" {
  title  = "Final Fantasy VIII RPG"
  doc    = "Health, dying, mana, Luck, attacks and items. Attacks can be rolled here or at the table."
  credit = "Rules from the Final Fantasy VIII RPG by Tim Diaz (2001), restated in our own words. Final Fantasy belongs to Square Enix, which has no part in this."
  round  = "6 seconds"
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
  aliases = ["hit points", "hitpoints"]
  default = 25
}

pool "mana" {
  doc     = "Pays for spells and techniques. Running out does no harm."
  book    = "Mana"
  aliases = ["mp"]
  min     = 0
}

pool "luck" {
  doc  = "Buys extra dice, better dodges and Limit Breaks."
  book = "Luck Points"
  min  = 0
}

pool "ammo" {
  doc     = "Rounds in the clip. Only autofire counts them."
  book    = "Autofire"
  default = 30
  min     = 0
}

stat "strength" {
  doc     = "Adds to melee damage, and decides lifting."
  aliases = ["str"]
  default = 5
  min     = 0
}

stat "constitution" {
  doc     = "Sets natural healing and revival, and resists mundane poison."
  aliases = ["con"]
  default = 5
  min     = 0
}

stat "toughness" {
  doc = "Soaks physical damage."
  min = 0
}

stat "spirit" {
  doc = "Soaks magical damage, and sets how fast mana returns."
  min = 0
}

stat "perception" {
  doc     = "Adds to the damage of guns and thrown weapons."
  aliases = ["per"]
  default = 5
  min     = 0
}

stat "intelligence" {
  doc     = "Adds to the damage of energy weapons."
  aliases = ["int"]
  default = 5
  min     = 0
}

stat "dodge" {
  doc = "What an attack roll must reach."
  min = 0
}

stat "magic_evade" {
  doc   = "What a spell's roll must reach."
  label = "Magic Evade"
  min   = 0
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

template "soldier" {
  doc   = "An ordinary trooper. The numbers are ours, not the book's."
  stats = { hp = roll("2d6+18"), strength = 7, constitution = 6, toughness = 5, spirit = 3, perception = 7, dodge = 9, magic_evade = 6 }
  items = { potion = 1 }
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
    physical = { soaked_by = "toughness" }
    crushing = { soaked_by = "toughness" }
    piercing = { soaked_by = "toughness", pierces = true }
    fire     = { soaked_by = "toughness", pierces = true }
    magical  = { soaked_by = "spirit", aliases = ["magic"] }
    direct   = { soaked_by = nil }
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

action "damage" {
  doc     = "Deal damage of a kind, less whatever soaks it."
  book    = "Health & Dying"
  phrases = ["apply {amount} [{kind}] [damage] to {target} [from {source}] [critical] [margin {margin}]", "{target} takes {amount} [{kind}] [damage]"]
  result  = amount # the hit points really lost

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
  aliases = ["knocked out"]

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
  phrases = ["heal {target} [for] {amount}"]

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
  do   = [gain(self, "minor_injury"), ask(self, "attribute_loss", "secondary")]
}

threshold "serious_injury" {
  doc  = "Fifteen points below 0 cost a point of a primary attribute."
  book = "Negative Hitpoints"
  when = self.hp + self.trauma.uncounted <= options.serious_injury_at
  do   = [gain(self, "serious_injury"), ask(self, "attribute_loss", "primary")]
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
  doc  = "Loses 1 hit point every 5 minutes, until bandaged, healed, revived or rested."
  book = "Negative Hitpoints"
  tags = ["running"]

  every "{options.bleeding_minutes} minutes" "blood_loss" {
    when = !self.dead
    do   = [add(self.hp, -1), add(self.trauma.uncounted, options.bleeding_injures ? 0 : 1)]
  }
}

action "bandage" {
  doc     = "Stop bleeding, until the next wound."
  book    = "Negative Hitpoints"
  phrases = ["bandage {target}"]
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

  param "target" { type = "character" }
  param "span" { type = "duration" }

  rule "dead" { do = must_be_alive(target) }
  rule "stanch" { do = lose(target, "bleeding") }
  rule "lie_down" { do = gain(target, "resting", span) }
  rule "time" { do = pass(span) }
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
# Poison and disease
# ---------------------------------------------------------------------------

condition "poison" {
  doc     = "Magical poison: the victim's own Constitution in damage each turn, with no soak."
  book    = "Diseases and Poisons"
  aliases = ["poisoned"]
  tags    = ["negative", "running"]
  manual  = true

  on "turn_start" "sting" {
    ruling = "It strikes at the start of each of the victim's turns, KO'd or not."
    do     = damage(self, self.constitution, "direct")
  }
}

table "toxin" {
  doc  = "The ratings of mundane poisons."
  book = "Damage Chart"

  rows = {
    mild    = { rating = 12 }
    strong  = { rating = 20 }
    extreme = { rating = 40, aliases = ["extremely toxic"] }
  }
}

action "poison" {
  doc     = "A mundane poison: its rating less Constitution, spread over its duration."
  book    = "Diseases and Poisons"
  phrases = ["poison {target} with {toxin} [poison] over {span}", "poison {target} with rating {rating} over {span}"]

  param "target" { type = "character" }
  param "span" { type = "duration" }
  param "toxin" {
    type    = "toxin"
    default = "mild"
  }
  param "rating" { default = toxin.rating }

  rule "dead" { do = must_be_alive(target) }

  let "rounds" { value = ceil(span / "1 round") }

  rule "no_time" {
    when = rounds < 1
    do   = refuse("a poison needs at least 1 round to work")
  }

  rule "resisted" {
    when = rating <= target.constitution
    do   = stop("{target}'s Constitution of {target.constitution} shrugs off a rating of {rating}")
  }

  rule "take_hold" { do = gain(target, "venom", "{rounds} rounds", { total = rating - target.constitution, rounds = rounds }) }
}

condition "venom" {
  doc      = "Mundane poison at work; give it with the poison command. Each dose runs on its own."
  book     = "Diseases and Poisons"
  tags     = ["negative", "running"]
  stacking = "separate"

  param "total" { default = 0 }
  param "rounds" { default = 1 }
  param "elapsed" {
    default = 0
    hidden  = true
  }

  on "round_end" "seep" {
    ruling = "Evenly means that after k of N rounds, total × k ÷ N, rounded down, has been dealt."
    when   = elapsed < rounds
    do     = [damage(self, floor(total * (elapsed + 1) / rounds) - floor(total * elapsed / rounds), "direct"), add(elapsed, 1)]
  }
}

action "infect" {
  doc     = "A disease lowers attributes by its rating while it lasts. Only clear, standing for a special cure, ends it early."
  book    = "Diseases and Poisons"
  phrases = ["infect {target} in {attributes} by {rating} for {span}"]
  do      = [must_be_alive(target), gain(target, "disease", span, { attributes = attributes, rating = rating })]

  param "target" { type = "character" }
  param "attributes" {
    type   = "list of stat"
    values = ["strength", "constitution", "toughness", "spirit", "perception", "intelligence", "dodge", "magic_evade"]
  }
  param "rating" { type = "number" }
  param "span" { type = "duration" }
}

condition "disease" {
  doc      = "Sick, with some attributes lowered. Give it with infect."
  book     = "Diseases and Poisons"
  ruling   = "Two diseases run side by side, and their ratings add up."
  tags     = ["running"]
  stacking = "separate"

  param "attributes" {
    type   = "list of stat"
    values = ["strength", "constitution", "toughness", "spirit", "perception", "intelligence", "dodge", "magic_evade"]
  }
  param "rating" { default = 0 }

  modify "attributes" { by = -rating }
}

# ---------------------------------------------------------------------------
# Mana
# ---------------------------------------------------------------------------

stat "guardians" {
  doc  = "The Guardian Forces that a character has junctioned."
  type = "list of character"
}

stat "host" {
  doc  = "Whom a Guardian Force is junctioned to."
  type = "character"
}

action "junction" {
  doc     = "Junction a Guardian Force, which opens up mana and Limit Breaks."
  book    = "Mana"
  phrases = ["{who} junctions {target}"]

  param "who" { type = "character" }
  param "target" { type = "character" }

  rule "able" { do = [must_be_able(who), must_be_alive(target)] }

  rule "not_a_gf" {
    when = !target.gf || who.gf
    do   = refuse("only a Guardian Force can be junctioned, and only by someone who is not one")
  }

  rule "taken" {
    when = target.host != nobody
    do   = refuse("{target} is already junctioned to {target.host}")
  }

  rule "link" { do = [set(target.host, who), add(who.guardians, target), gain(who, "junctioned")] }
}

action "unjunction" {
  doc     = "Let a Guardian Force go."
  book    = "Mana"
  phrases = ["{who} unjunctions {target}"]

  param "who" { type = "character" }
  param "target" { type = "character" }

  rule "able" { do = must_be_able(who) }

  rule "not_junctioned" {
    when = target.host != who
    do   = refuse("{target} is not junctioned to {who}")
  }

  rule "unlink" { do = [set(target.host, nobody), remove(who.guardians, target)] }
}

threshold "last_guardian_gone" {
  doc  = "Without a Guardian Force a character is no longer junctioned."
  book = "Mana"
  when = self.junctioned && len(self.guardians) == 0
  do   = lose(self, "junctioned")
}

condition "junctioned" {
  doc  = "Can use mana, and regains Spirit in mana each full hour."
  book = "Mana"

  every "1 hour" "mana_returns" {
    when = self.mana < self.max_mana && !self.dead
    do   = add(self.mana, self.spirit)
  }
}

table "spell" {
  doc = "The spells that these rules describe. For any other, type its healing or damage, or leave the name out."

  column "inflicts" {
    type    = "condition"
    default = nil
  }

  rows = {
    life      = { doc = "Revives, as a Phoenix Down does." }
    full_life = { doc = "Revives at full health." }
    full_cure = { doc = "Heals fully, and brings negative hit points up to 0." }
    bio       = { inflicts = "poison" }
    pain      = { inflicts = "poison" }
  }
}

action "spell_effect" {
  doc     = "A spell takes effect, with no caster and no cost."
  book    = "Recovering from KO"
  phrases = ["cast {spell} on {target}"]

  param "target" { type = "character" }
  param "spell" { type = "spell" }

  rule "dead" { do = must_be_alive(target) }

  rule "life" {
    when = spell == "life"
    do   = revive(target, target.constitution)
  }

  rule "full_life" {
    when = spell == "full_life"
    do   = revive(target, hp_missing(target))
  }

  rule "full_cure" {
    book   = "Recovering from Negative Hitpoints"
    ruling = "Full Cure heals fully, and at 0 or above it is regular healing."
    when   = spell == "full_cure"
    do     = target.hp < 0 ? revive(target, 0) : heal(target, hp_missing(target))
  }

  rule "status" {
    book = "Diseases and Poisons"
    when = spell.inflicts != nil
    do   = gain(target, spell.inflicts)
  }
}

action "cast" {
  doc     = "Someone casts a spell and pays for it, once for all targets. The book gives no costs."
  book    = "Mana"
  phrases = ["{caster} casts [{spell}] [on {target}] for {cost} mana [with {stone}] [as blue magic]"]

  param "caster" { type = "character" }
  param "cost" { type = "number" }
  param "target" { default = nobody }
  param "spell" {
    type    = "spell"
    default = nil
  }
  param "stone" {
    type    = "item"
    default = nil
  }
  param "as_blue_magic" { type = "flag" }

  rule "able" { do = must_be_able(caster) }

  rule "silenced" {
    ruling = "Silence prevents casting."
    when   = caster.silence
    do     = refuse("{caster} is silenced")
  }

  rule "no_access" {
    doc  = "It takes a junction or a Sorceress, or a Blue Mage casting Blue Magic."
    when = !caster.junctioned && !caster.sorceress && !(caster.blue_mage && as_blue_magic)
    do   = refuse("{caster} cannot use mana without a junctioned Guardian Force")
  }

  rule "not_a_stone" {
    when = stone != nil && stone.mana == 0
    do   = refuse("a {stone} holds no mana; only a stone can pay for a spell")
  }

  rule "stone" {
    doc    = "A stone pays up to its value, and is gone."
    book   = "Item Effects"
    ruling = "A stone serves one spell, and what is left in it is lost."
    once   = true
    when   = stone != nil
    do     = [take(caster, stone), set(cost, max(0, cost - stone.mana))]
  }

  rule "pay" {
    once = true
    do   = spend_mana(caster, cost)
  }

  rule "dead_target" {
    when = target != nobody
    do   = must_be_alive(target)
  }

  rule "effect" {
    when = spell != nil
    do   = target == nobody ? say("{spell} is cast on nobody; for its effect, type cast {spell} on WHO") : spell_effect(target, spell)
  }
}

action "channel" {
  doc     = "Put mana through a device, which is not casting."
  book    = "Mana"
  phrases = ["{target} channels {cost} mana"]

  param "target" { type = "character" }
  param "cost" { type = "number" }

  rule "able" { do = must_be_able(target) }

  rule "no_device" {
    when = !target.augmented
    do   = refuse("{target} is not augmented, and has nothing to channel mana through")
  }

  rule "pay" { do = spend_mana(target, cost) }
}

action "spend_mana" {
  doc   = "Pay mana, if there is enough."
  guard = true
  book  = "Mana"

  param "who" { type = "character" }
  param "cost" { type = "number" }

  rule "too_little" {
    when = who.mana < cost
    do   = refuse("{who} has only {who.mana} mana, and needs {cost}")
  }

  rule "pay" { do = add(who.mana, -cost) }
}

# ---------------------------------------------------------------------------
# Luck and Limit Breaks
# ---------------------------------------------------------------------------

action "spend_luck" {
  doc     = "Spend Luck points. They return when the session ends."
  guard   = true
  book    = "Luck Points"
  phrases = ["{target} spends {points} luck"]

  param "target" { type = "character" }
  param "points" { type = "number" }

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
}

action "skill_roll" {
  doc     = "Roll any skill's action value, against a difficulty if there is one."
  book    = "Luck Points"
  phrases = ["{target} rolls {av} [luck {luck}] [against {difficulty}]"]

  param "target" { type = "character" }
  param "av" {
    type    = "number"
    caption = "AV"
  }
  param "luck" { default = 0 }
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
    do   = stop("{target} rolls {dice} with no Luck left: a critical failure")
  }

  rule "verdict" { do = judge(target, target.luck + dice, difficulty) }
}

action "judge" {
  doc = "Announce a roll. A negative difficulty means that none was given."

  param "who" { type = "character" }
  param "total" { type = "number" }
  param "difficulty" { type = "number" }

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
  param "points" { type = "number" }
}

action "evade_with_luck" {
  doc     = "Add Luck points to Magic Evade until the character's next turn."
  book    = "Luck Points"
  ruling  = "The book gives no length, so the bonus lasts until the character's next turn."
  phrases = ["{target} evades with {points} luck"]
  do      = [must_be_able(target), spend_luck(target, points), gain(target, "lucky_evade", { level = points })]

  param "target" { type = "character" }
  param "points" { type = "number" }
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

  param "target" { type = "character" }

  rule "able" { do = must_be_able(target) }

  rule "no_access" {
    doc  = "It takes a junction, a Sorceress or augmentation; being a Blue Mage is not enough."
    when = !target.junctioned && !target.sorceress && !target.augmented
    do   = refuse("{target} needs a junctioned Guardian Force for a Limit Break")
  }

  rule "pay" { do = [spend_luck(target, 1), say("{target} uses a Limit Break")] }
}

# ---------------------------------------------------------------------------
# Attacks: critical hits, aiming, called shots, cover and autofire
# ---------------------------------------------------------------------------

option "critical_multiplier" {
  doc     = "What a critical hit multiplies base damage by."
  default = 1.5
}

option "most_aim" {
  doc     = "The largest bonus that aiming gives."
  default = 5
}

option "rounds_in_burst" {
  doc     = "Ammunition that one burst uses."
  default = 3
  min     = 1
}

table "location" {
  doc  = "What a called shot takes off the attack."
  book = "Called Shots"

  rows = {
    body   = { penalty = 0, doc = "No called shot." }
    limb   = { penalty = 2, aliases = ["arm", "leg"] }
    torso  = { penalty = 2 }
    head   = { penalty = 4 }
    hand   = { penalty = 4 }
    weapon = { penalty = 4 }
    eye    = { penalty = 6 }
    button = { penalty = 6 }
  }
}

stat "cover" {
  doc  = "How much of the body is behind something solid, in percent."
  book = "Cover"
  min  = 0
  max  = 100
}

table "cover" {
  doc  = "What cover adds to Dodge against ranged attacks."
  book = "Cover"

  rows = {
    open    = { from = 0, to = 24, bonus = 0 }
    slight  = { from = 25, to = 49, bonus = 1 }
    half    = { from = 50, to = 89, bonus = 3 }
    peeking = { from = 90, to = 100, bonus = 5 }
  }
}

action "attack" {
  doc     = "Roll an attack here, and deal its damage if it hits. The GM says when it is critical."
  book    = "Critical Hits, Aiming, and Misc Combat Rules"
  phrases = ["{attacker} attacks {target} with {weapon} av {av} [aim {aim}] [at {location}] [luck {luck}] [critical] [bursts {bursts}]"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" { type = "weapon" }
  param "av" {
    type    = "number"
    caption = "AV"
  }
  param "aim" { default = 0 }
  param "location" {
    type    = "location"
    default = "body"
  }
  param "luck" { default = 0 }
  param "critical" { type = "flag" }
  param "bursts" { default = 0 }

  rule "melee_aim" {
    book = "Aiming"
    when = aim > 0 && !weapon.ranged
    do   = refuse("only ranged attacks can be aimed")
  }

  rule "aim" {
    doc  = "Each shot spent aiming adds 1, up to 5."
    book = "Aiming"
    when = aim > options.most_aim
    do   = set(aim, min(aim, options.most_aim))
  }

  rule "wield" { do = set(bursts, wield(attacker, target, weapon, bursts)) }

  let "dice" { value = swing(attacker, luck) }
  let "attack" { value = av + aim - location.penalty + dice }

  let "defence" {
    book  = "Cover"
    value = target.dodge + (weapon.ranged ? cover[target.cover].bonus : 0)
  }

  rule "miss" {
    when = attack < defence
    do   = stop("{attacker} misses {target}: {attack} against {defence}")
  }

  rule "tie" {
    ruling = "A tie hits."
    when   = attack == defence
    do     = say("a tie goes to {attacker}")
  }

  rule "hit" {
    do = [say("{attacker} hits {target}: {attack} against {defence}"), strike(attacker, target, weapon, bursts, critical, attack - defence)]
  }
}

action "hit" {
  doc     = "Deal the damage of an attack that was rolled at the table."
  book    = "Critical Hits, Aiming, and Misc Combat Rules"
  phrases = ["{attacker} hits {target} with {weapon} [margin {margin}] [critical] [bursts {bursts}]"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" { type = "weapon" }
  param "margin" { default = 0 }
  param "critical" { type = "flag" }
  param "bursts" { default = 0 }

  rule "wield" { do = set(bursts, wield(attacker, target, weapon, bursts)) }
  rule "strike" { do = strike(attacker, target, weapon, bursts, critical, margin) }
}

action "wield" {
  doc    = "What every attack needs and uses up, hit or miss. It gives the bursts really fired."
  guard  = true
  book   = "Autofire"
  result = bursts

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" { type = "weapon" }
  param "bursts" { type = "number" }

  rule "able" { do = must_be_able(attacker) }

  rule "total_cover" {
    doc  = "Total cover stops shots both ways."
    book = "Cover"
    when = weapon.ranged && (target.cover == 100 || attacker.cover == 100)
    do   = refuse("{target.cover == 100 ? target : attacker} is behind total cover")
  }

  rule "no_autofire" {
    when = bursts > 0 && !weapon.autofire
    do   = refuse("the {weapon} has no autofire, so it cannot fire bursts")
  }

  rule "empty" {
    when = bursts > 0 && attacker.ammo == 0
    do   = refuse("{attacker}'s clip is empty; type {attacker} reloads")
  }

  rule "fire" {
    doc  = "A part burst counts as one, and asking for more than the clip holds fires what is left."
    when = bursts > 0
    do   = [set(bursts, min(bursts, ceil(attacker.ammo / options.rounds_in_burst))), add(attacker.ammo, -(bursts * options.rounds_in_burst))]
  }
}

action "strike" {
  doc  = "A weapon's damage: its attribute, its bonus, and 1 for each burst."
  book = "Damage Chart"
  do   = damage(target, attacker[weapon.uses] + weapon.bonus + bursts, weapon.kind, attacker, critical, margin)

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "weapon" { type = "weapon" }
  param "bursts" { type = "number" }
  param "critical" { type = "flag" }
  param "margin" { default = 0 }
}

action "reload" {
  doc     = "Fill the clip."
  book    = "Autofire"
  phrases = ["{target} reloads"]
  do      = [must_be_able(target), set(target.ammo, target.max_ammo)]

  param "target" { type = "character" }
}

# ---------------------------------------------------------------------------
# Lifting
# ---------------------------------------------------------------------------

table "lifting" {
  doc    = "The most that each Strength can lift."
  book   = "Lifting"
  ruling = "Between rows the lower one counts; below 5, the first row in proportion."

  rows = {
    strength_5  = { from = 5, lbs = 130, kg = 60 }
    strength_7  = { from = 7, lbs = 200, kg = 90 }
    strength_10 = { from = 10, lbs = 300, kg = 135 }
    strength_15 = { from = 15, lbs = 450, kg = 200 }
    strength_20 = { from = 20, lbs = 650, kg = 300 }
    strength_25 = { from = 25, lbs = 900, kg = 410 }
    strength_30 = { from = 30, lbs = 1200, kg = 550 }
    strength_40 = { from = 40, lbs = 1700, kg = 770 }
    strength_50 = { from = 50, lbs = 2500, kg = 1130 }
  }
}

stat "lift_lbs" {
  doc   = "The most that a character can lift, in pounds."
  book  = "Lifting"
  value = self.strength < 5 ? floor(lifting[5].lbs * self.strength / 5) : lifting[self.strength].lbs
}

stat "lift_kg" {
  doc   = "The most that a character can lift, in kilograms."
  book  = "Lifting"
  value = self.strength < 5 ? floor(lifting[5].kg * self.strength / 5) : lifting[self.strength].kg
}

# ---------------------------------------------------------------------------
# The damage chart
# ---------------------------------------------------------------------------

table "weapon" {
  doc  = "Each weapon's attribute and bonus."
  book = "Damage Chart"

  column "uses" { type = "stat" }
  column "bonus" { type = "number" }
  column "kind" {
    type    = "damage_kind"
    default = "physical"
  }
  column "ranged" { default = false }
  column "autofire" { default = false }

  rows = {
    punch          = { uses = "strength", bonus = 1 }
    kick           = { uses = "strength", bonus = 1 }
    metal_glove    = { uses = "strength", bonus = 2 }
    knife          = { uses = "strength", bonus = 2 }
    dagger         = { uses = "strength", bonus = 2 }
    club           = { uses = "strength", bonus = 2 }
    staff          = { uses = "strength", bonus = 3 }
    shortsword     = { uses = "strength", bonus = 3 }
    mace           = { uses = "strength", bonus = 3 }
    whip           = { uses = "strength", bonus = 3 }
    sword          = { uses = "strength", bonus = 4 }
    flail          = { uses = "strength", bonus = 4 }
    morningstar    = { uses = "strength", bonus = 4 }
    spear          = { uses = "strength", bonus = 4 }
    greatsword     = { uses = "strength", bonus = 5 }
    gunblade       = { uses = "strength", bonus = 5 }
    maul           = { uses = "strength", bonus = 5 }
    throwing_star  = { uses = "perception", bonus = 2, ranged = true }
    throwing_knife = { uses = "perception", bonus = 2, ranged = true }
    thrown_dagger  = { uses = "perception", bonus = 3, ranged = true }
    thrown_hammer  = { uses = "perception", bonus = 3, ranged = true }
    arrow          = { uses = "perception", bonus = 4, ranged = true, aliases = ["bow"] }
    crossbow_bolt  = { uses = "perception", bonus = 4, ranged = true, aliases = ["crossbow"] }
    thrown_spear   = { uses = "perception", bonus = 4, ranged = true }
    small_handgun  = { uses = "perception", bonus = 3, ranged = true }
    large_handgun  = { uses = "perception", bonus = 4, ranged = true }
    rifle          = { uses = "perception", bonus = 5, ranged = true }
    shotgun        = { uses = "perception", bonus = 5, ranged = true }
    assault_rifle  = { uses = "perception", bonus = 6, ranged = true, autofire = true }
    combat_shotgun = { uses = "perception", bonus = 6, ranged = true, autofire = true }
    energy_pistol  = { uses = "intelligence", bonus = 4, ranged = true, kind = "magical" }
    energy_rifle   = { uses = "intelligence", bonus = 6, ranged = true, kind = "magical" }
  }
}

table "hazard" {
  doc  = "Explosions, collisions and collapses. Only explosions have a fringe."
  book = "Damage Chart"

  column "damage" { type = "number" }
  column "fringe" { default = 0 }
  column "kind" {
    type    = "damage_kind"
    default = "physical"
  }

  rows = {
    grenade         = { damage = 20, fringe = 10 }
    rocket_launcher = { damage = 30, fringe = 15 }
    tank_shell      = { damage = 50, fringe = 35 }
    car             = { damage = 17 }
    bus             = { damage = 23 }
    support_beam    = { damage = 20 }
    stone_ceiling   = { damage = 30 }
  }
}

action "expose" {
  doc     = "Deal a hazard's damage, or an explosion's at its fringe."
  book    = "Damage Chart"
  phrases = ["expose {target} to {hazard} [fringe]"]

  param "target" { type = "character" }
  param "hazard" { type = "hazard" }
  param "fringe" { type = "flag" }

  rule "no_fringe" {
    when = fringe && hazard.fringe == 0
    do   = refuse("a {hazard} is no explosion, and has no fringe")
  }

  rule "harm" { do = damage(target, fringe ? hazard.fringe : hazard.damage, hazard.kind) }
}

action "crash" {
  doc     = "A vehicle crash does from 18 to 25, as the GM judges."
  book    = "Damage Chart"
  phrases = ["{target} crashes for {amount}"]
  do      = damage(target, amount)

  param "target" { type = "character" }
  param "amount" {
    type = "number"
    min  = 18
    max  = 25
  }
}

option "fall_damage" {
  doc     = "Damage for each story of a fall."
  default = 5
}

action "fall" {
  doc     = "A fall does 5 for each story."
  book    = "Damage Chart"
  ruling  = "The stories are added up, and soaked once."
  phrases = ["{target} falls {stories} stories", "{target} falls {stories} story"]
  do      = damage(target, stories * options.fall_damage)

  param "target" { type = "character" }
  param "stories" { type = "number" }
}

option "fire_damage" {
  doc     = "Damage for each round on fire."
  default = 15
}

condition "burning" {
  doc     = "On fire: 15 fire damage at the end of each round."
  book    = "Damage Chart"
  aliases = ["on fire"]
  tags    = ["running"]
  manual  = true

  on "round_end" "burn" {
    ruling = "Fire strikes as each round ends, and is soaked each time."
    do     = damage(self, options.fire_damage, "fire")
  }
}

option "drowning_damage" {
  doc     = "Damage for the first round of drowning."
  default = 5
}

condition "drowning" {
  doc     = "Drowning or choking: 5 crushing damage at the end of the first round, doubling each round."
  book    = "Damage Chart"
  aliases = ["choking"]
  tags    = ["running"]
  manual  = true

  param "next_damage" {
    default = options.drowning_damage
    hidden  = true
  }

  on "round_end" "choke" {
    ruling = "Choking strikes as each round ends. It doubles before soak, and is soaked each time."
    when   = !self.dead
    do     = [damage(self, next_damage, "crushing"), set(next_damage, next_damage * 2)]
  }
}

# ---------------------------------------------------------------------------
# Items
# ---------------------------------------------------------------------------

on "item_used" "who_can" {
  doc  = "The KO'd cannot use items, and none can be used on the dead."
  book = "Zero Hitpoints and KO"

  rule "user" {
    when = user != nobody
    do   = must_be_able(user)
  }

  rule "target" { do = must_be_alive(target) }
}

option "zombie_is_undead" {
  doc     = "Whether the Zombie status makes healing items harmful."
  ruling  = "The book does not say that a zombie is undead."
  default = false
}

formula "is_undead" {
  doc   = "Whether healing items harm a character."
  value = who.undead || who.zombie && options.zombie_is_undead

  param "who" { type = "character" }
}

action "dose" {
  doc  = "What potions and elixirs do: heal the living, and harm the undead."
  book = "Item Effects"

  param "target" { type = "character" }
  param "healing" { type = "number" }
  param "harm" { type = "number" }
  param "mana" { default = 0 }

  rule "undead" {
    ruling = "The harm is direct, to each target, in place of the healing."
    when   = is_undead(target)
    do     = [damage(target, harm, "direct"), stop()]
  }

  rule "living" { do = [heal(target, healing), add(target.mana, mana)] }
}

action "full_dose" {
  doc  = "A dose that heals the living fully."
  book = "Item Effects"
  do   = dose(target, is_undead(target) ? 0 : hp_missing(target), harm, mana)

  param "target" { type = "character" }
  param "harm" { type = "number" }
  param "mana" { default = 0 }
}

item "potion" {
  doc  = "Heals 30. The undead take 30 instead."
  book = "Item Effects"
  do   = dose(target, 30, 30)
}

item "high_potion" {
  doc     = "Heals 80. The undead take 80 instead."
  book    = "Item Effects"
  aliases = ["hi potion"]
  do      = dose(target, 80, 80)
}

item "x_potion" {
  doc   = "Heals fully. The undead take 500 instead."
  book  = "Item Effects"
  label = "x-potion"
  do    = full_dose(target, 500)
}

item "mega_potion" {
  doc     = "Heals up to five people by 100. The undead take 300 instead."
  book    = "Item Effects"
  targets = 5
  do      = dose(target, 100, 300)
}

item "ether" {
  doc  = "Gives back 50 mana."
  book = "Item Effects"
  do   = add(target.mana, 50)
}

item "elixir" {
  doc     = "Fills hit points and mana. The undead take 500 instead."
  book    = "Item Effects"
  aliases = ["elixer"]
  do      = full_dose(target, 500, target.max_mana)
}

item "megalixir" {
  doc     = "An elixir for up to five people."
  book    = "Item Effects"
  aliases = ["megalixer"]
  targets = 5
  do      = full_dose(target, 500, target.max_mana)
}

item "phoenix_down" {
  doc  = "Ends a KO, and gives hit points equal to Constitution."
  book = "Item Effects"
  do   = revive(target, target.constitution, true)
}

item "mega_phoenix" {
  doc     = "Ends the KO of up to five people, and gives each three times their Constitution."
  book    = "Item Effects"
  targets = 5
  do      = revive(target, target.constitution * 3, true)
}

item "phoenix_pinion" {
  doc  = "Gives Auto-Life."
  book = "Item Effects"
  do   = gain(target, "auto_life")
}

item "antidote" {
  doc    = "Ends poison."
  book   = "Item Effects"
  ruling = "It works on magical and mundane poison alike."
  do     = lose(target, ["poison", "venom"])
}

item "eye_drops" {
  doc  = "Ends Blind."
  book = "Item Effects"
  do   = lose(target, "blind")
}

item "echo_screen" {
  doc  = "Ends Silence."
  book = "Item Effects"
  do   = lose(target, "silence")
}

item "tranquilizer" {
  doc  = "Ends Berserk. Anyone else is slowed for 15 shots."
  book = "Item Effects"
  do   = target.berserk ? lose(target, "berserk") : gain(target, "slow", "15 shots")
}

item "hyper" {
  doc  = "Ends Sleep. Anyone awake goes berserk for 15 shots."
  book = "Item Effects"
  do   = target.sleep ? lose(target, "sleep") : gain(target, "berserk", "15 shots")
}

item "soft" {
  doc  = "Ends Petrified."
  book = "Item Effects"
  do   = lose(target, "petrified")
}

item "holy_water" {
  doc  = "Ends Zombie and Curse."
  book = "Item Effects"
  do   = lose(target, ["zombie", "curse"])
}

item "remedy" {
  doc    = "Ends every negative status, Stop too, but not KO or disease."
  book   = "Item Effects"
  ruling = "The negative statuses are those that the item list names, and mundane poison."
  do     = lose(target, tagged("negative"))
}

option "night_hours" {
  doc     = "Hours that a Hearthstone or a GF House takes."
  ruling  = "Overnight is 8 hours."
  default = 8
  min     = 0
}

action "sleep_it_off" {
  doc  = "A magical night's rest: full hit points and no more KO, unless there is trauma."
  book = "Item Effects"

  param "target" { type = "character" }

  rule "mend" { do = heal(target, hp_missing(target)) }

  rule "wake" {
    when = target.ko && !target.trauma
    do   = lose(target, "ko")
  }

  rule "night" { do = pass("{options.night_hours} hours") }
}

item "hearthstone" {
  doc     = "Over a night, fills hit points and mana, and ends KO and every negative status."
  book    = "Item Effects"
  ruling  = "One Hearthstone serves everyone named."
  targets = 10000
  do      = [lose(target, tagged("negative")), set(target.mana, target.max_mana), sleep_it_off(target)]
}

action "must_be_gf" {
  doc   = "Called first by the Guardian Force items, some of which need it junctioned and some not."
  guard = true
  book  = "Item Effects"

  param "who" { type = "character" }
  param "junctioned" { type = "flag" }

  rule "not_a_gf" {
    when = !who.gf
    do   = refuse("{who} is not a Guardian Force")
  }

  rule "wrong_state" {
    when = (who.host != nobody) != junctioned
    do   = junctioned ? refuse("{who} must be junctioned first") : refuse("{who} must be unjunctioned first")
  }
}

item "gf_house" {
  doc   = "Over a night, fills the hit points of a Guardian Force that is not junctioned, and ends its KO."
  book  = "Item Effects"
  label = "GF house"
  do    = [must_be_gf(target, false), sleep_it_off(target)]
}

item "gf_pill" {
  doc   = "Heals a junctioned Guardian Force by 50."
  book  = "Item Effects"
  label = "GF pill"
  do    = [must_be_gf(target, true), heal(target, 50)]
}

item "gf_mist" {
  doc    = "Ends the KO of a junctioned Guardian Force."
  book   = "Item Effects"
  label  = "GF mist"
  ruling = "It revives as a Phoenix Down does."
  do     = [must_be_gf(target, true), revive(target, target.constitution, true)]
}

on "item_used" "stones" {
  doc  = "A stone's mana is good only for a spell."
  book = "Item Effects"
  when = item.mana > 0
  do   = refuse("a stone only pays for a spell; type WHO casts for N mana with {item}")
}

item "magic_stone_piece" {
  doc     = "Pays up to 10 mana of one spell."
  book    = "Item Effects"
  aliases = ["magic stone peice"]
  facts   = { mana = 10 }
}

item "magic_stone" {
  doc   = "Pays up to 25 mana of one spell."
  book  = "Item Effects"
  facts = { mana = 25 }
}

item "wizard_stone" {
  doc   = "Pays up to 50 mana of one spell."
  book  = "Item Effects"
  facts = { mana = 50 }
}

item "energy_crystal" {
  doc   = "Pays up to 100 mana of one spell. Its other uses are the GM's."
  book  = "Item Effects"
  facts = { mana = 100 }
}

# The book only names these statuses. Auto-Life and Silence work by rulings; what the others do in play is the GM's.

condition "auto_life" {
  doc   = "Revives its bearer once, on being knocked out."
  book  = "Item Effects"
  label = "Auto-Life"
  tags  = ["running"]
}

condition "blind" {
  doc    = "The GM plays its effect. Eye Drops end it."
  book   = "Item Effects"
  tags   = ["negative", "running"]
  manual = true
}

condition "silence" {
  doc     = "Cannot cast. An Echo Screen ends it."
  book    = "Item Effects"
  aliases = ["silenced"]
  tags    = ["negative", "running"]
  manual  = true
}

condition "berserk" {
  doc    = "The GM plays its effect. A Tranquilizer ends it."
  book   = "Item Effects"
  tags   = ["negative", "running"]
  manual = true
}

condition "slow" {
  doc    = "The GM plays its effect. A Remedy ends it."
  book   = "Item Effects"
  tags   = ["negative", "running"]
  manual = true
}

condition "sleep" {
  doc     = "The GM plays its effect. A Hyper ends it."
  book    = "Item Effects"
  aliases = ["asleep"]
  tags    = ["negative", "running"]
  manual  = true
}

condition "petrified" {
  doc    = "The GM plays its effect. A Soft ends it."
  book   = "Item Effects"
  tags   = ["negative"]
  manual = true
}

condition "zombie" {
  doc    = "The GM plays its effect. Holy Water ends it."
  book   = "Item Effects"
  tags   = ["negative"]
  manual = true
}

condition "curse" {
  doc     = "The GM plays its effect. Holy Water ends it."
  book    = "Item Effects"
  aliases = ["cursed"]
  tags    = ["negative"]
  manual  = true
}

condition "stop" {
  doc    = "The GM plays its effect. A Remedy ends it."
  book   = "Item Effects"
  tags   = ["negative", "running"]
  manual = true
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

invariant "a junction is known at both ends" {
  holds = self.host == nobody || has(self.host.guardians, self) && self.host.junctioned
}
