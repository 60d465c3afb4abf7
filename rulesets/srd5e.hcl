ruleset "srd5e" {
  title    = "Fifth edition SRD: fights, dying and rest"
  doc      = "Attacks, saving throws, hit points, resistances, death saves, rests, exhaustion and concentration."
  credit   = <<-EOT
    This work includes material taken from the System Reference Document 5.1 ("SRD 5.1") by Wizards of the Coast LLC
    and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is licensed under the
    Creative Commons Attribution 4.0 International License available at
    https://creativecommons.org/licenses/by/4.0/legalcode. The material has been changed: reworded and adapted as code.
  EOT
  immune   = has(self.condition_immunities, condition) && condition != "dead" && condition != "stable"
  health   = "hp"
  harms    = "damage"
  heals    = "heal"
  rests    = "rest_fully"
  defeated = self.hp <= 0 || self.dead
  killed   = self.dead
  chapters = ["levels", "checks", "turns", "attacks", "actions", "cover", "casting", "spell_list", "spells", "special_spells", "spell_cover", "features", "classes", "class_spells", "powers", "monsters", "npcs", "tactics", "class_tactics", "spell_tactics"]
}

# ---------------------------------------------------------------------------
# Hit points
# ---------------------------------------------------------------------------

pool "hp" {
  doc     = "Hit points. They never go below 0."
  book    = "Hit Points"
  aliases = ["hit points", "current hp", "current hit points", "health", "life", "life points", "hitpoints"]
  default = 10
  min     = 0
  section = "Defence"
}

stat "temp_hp" {
  doc   = "A buffer that is lost before hit points are."
  book  = "Temporary Hit Points"
  label = "temp HP"
  aliases = [
    "temporary hit points", "temp hit points", "thp", "temphp", "temporary hp", "temporary life", "temporary health",
  ]
  manual  = true
  min     = 0
  tracked = true
  section = "Defence"
  idle    = self.temp_hp == 0
}

stat "monster" {
  doc     = "Dies at 0 hit points, with no death saves."
  book    = "Monsters and Death"
  default = false
  idle    = true
}

# ---------------------------------------------------------------------------
# Abilities
# ---------------------------------------------------------------------------

table "ability" {
  book = "Ability Scores and Modifiers"

  column "score" { type = "stat" }
  column "modifier" { type = "stat" }

  rows = {
    str = { score = "strength", modifier = "str_mod", aliases = ["strength"] }
    dex = { score = "dexterity", modifier = "dex_mod", aliases = ["dexterity"] }
    con = { score = "constitution", modifier = "con_mod", aliases = ["constitution"] }
    int = { score = "intelligence", modifier = "int_mod", aliases = ["intelligence"] }
    wis = { score = "wisdom", modifier = "wis_mod", aliases = ["wisdom"] }
    cha = { score = "charisma", modifier = "cha_mod", aliases = ["charisma"] }
  }
}

stat "strength" {
  doc     = "The score, which gives str_mod."
  label   = "Str"
  aliases = ["str"]
  default = 10
  section = "Abilities"
  reads   = "{self.strength} ({with_sign(self.str_mod)})"
}

stat "dexterity" {
  doc     = "The score, which gives dex_mod."
  label   = "Dex"
  aliases = ["dex"]
  default = 10
  section = "Abilities"
  reads   = "{self.dexterity} ({with_sign(self.dex_mod)})"
}

stat "constitution" {
  doc     = "The score, which gives con_mod."
  label   = "Con"
  aliases = ["con"]
  default = 10
  section = "Abilities"
  reads   = "{self.constitution} ({with_sign(self.con_mod)})"
}

stat "intelligence" {
  doc     = "The score, which gives int_mod."
  label   = "Int"
  aliases = ["int"]
  default = 10
  section = "Abilities"
  reads   = "{self.intelligence} ({with_sign(self.int_mod)})"
}

stat "wisdom" {
  doc     = "The score, which gives wis_mod."
  label   = "Wis"
  aliases = ["wis"]
  default = 10
  section = "Abilities"
  reads   = "{self.wisdom} ({with_sign(self.wis_mod)})"
}

stat "charisma" {
  doc     = "The score, which gives cha_mod."
  label   = "Cha"
  aliases = ["cha"]
  default = 10
  section = "Abilities"
  reads   = "{self.charisma} ({with_sign(self.cha_mod)})"
}

formula "modifier_of" {
  book  = "Ability Scores and Modifiers"
  value = floor((score - 10) / 2)

  param "score" { type = "number" }
}

formula "with_sign" {
  doc   = "A bonus as a sheet writes it."
  type  = "text"
  value = bonus < 0 ? "{bonus}" : "+{bonus}"

  param "bonus" { type = "number" }
}

stat "str_mod" {
  label   = "Str modifier"
  aliases = ["str modifier", "strength mod", "strength modifier"]
  default = modifier_of(self.strength)
  follows = true
  idle    = true
}

stat "dex_mod" {
  label   = "Dex modifier"
  aliases = ["dex modifier", "dexterity mod", "dexterity modifier"]
  default = modifier_of(self.dexterity)
  follows = true
  idle    = true
}

stat "con_mod" {
  doc     = "The Constitution modifier, which adds to Hit Dice and concentration saves."
  label   = "Con modifier"
  aliases = ["con modifier", "constitution mod", "constitution modifier"]
  default = modifier_of(self.constitution)
  follows = true
  idle    = true
}

stat "int_mod" {
  label   = "Int modifier"
  aliases = ["int modifier", "intelligence mod", "intelligence modifier"]
  default = modifier_of(self.intelligence)
  follows = true
  idle    = true
}

stat "wis_mod" {
  label   = "Wis modifier"
  aliases = ["wis modifier", "wisdom mod", "wisdom modifier"]
  default = modifier_of(self.wisdom)
  follows = true
  idle    = true
}

stat "cha_mod" {
  label   = "Cha modifier"
  aliases = ["cha modifier", "charisma mod", "charisma modifier"]
  default = modifier_of(self.charisma)
  follows = true
  idle    = true
}

stat "noted_score" {
  doc     = "Each score as it was last seen, so that a change of it is noticed."
  per     = "ability"
  default = self[ability.score]
  hidden  = true
}

threshold "score_changed" {
  doc  = "A new score brings its modifier with it."
  book = "Ability Scores and Modifiers"
  per  = "ability"
  when = self[ability.score] != self.noted_score[ability]
  do   = [set(self.noted_score[ability], self[ability.score]), set(self[ability.modifier], modifier_of(self[ability.score]))]
}

# ---------------------------------------------------------------------------
# The d20, and saving throws
# ---------------------------------------------------------------------------

formula "d20" {
  doc   = "The die for an attack or a save. Any advantage and any disadvantage cancel."
  book  = "Advantage and Disadvantage"
  value = advantage == disadvantage ? "1d20" : advantage ? "2d20kh1" : "2d20kl1"

  param "advantage" { type = "flag" }
  param "disadvantage" { type = "flag" }
}

table "d20_roll" {
  doc  = "What a d20 is rolled for. A death save is a save, and initiative is a check."
  book = "Using Ability Scores"

  rows = {
    attack = {}
    save   = {}
    check  = {}
  }
}

action "roll_d20" {
  doc    = "Every d20 is rolled here, so this is the place for advantage and rerolls. It gives the face."
  book   = "Advantage and Disadvantage"
  guard  = true
  result = face

  param "who" {
    doc  = "Who rolls."
    type = "character"
  }
  param "kind" {
    doc  = "What for."
    type = "d20_roll"
  }
  param "ability" {
    doc     = "None for an attack or a death save."
    type    = "ability"
    default = null
  }
  param "advantage" { type = "flag" }
  param "disadvantage" { type = "flag" }

  let "face" { value = roll("{d20(advantage, disadvantage)}") }

  rule "tell" { do = tell(who, "", "rolled {face}") }
}

action "adjust_d20" {
  doc    = "Every d20 that was rolled here brings its total here, so this is the place for a bonus or a penalty to them all."
  book   = "Using Ability Scores"
  guard  = true
  result = total

  param "who" {
    doc  = "Who rolls."
    type = "character"
  }
  param "kind" {
    doc  = "What for."
    type = "d20_roll"
  }
  param "total" { type = "number" }
  param "ability" {
    doc     = "None for an attack or a death save."
    type    = "ability"
    default = null
  }
}

stat "save" {
  doc     = "The whole bonus to a saving throw, as in dex save 5. With none, the modifier is the bonus."
  book    = "Saving Throws"
  aliases = ["saving throw"]
  type    = "dice"
  per     = "ability"
  section = "Saves and skills"
}

action "roll_save" {
  doc    = "A d20 plus the bonus for that save, which is the modifier unless one was given."
  book   = "Saving Throws"
  result = total

  param "who" { type = "character" }
  param "ability" { type = "ability" }
  param "advantage" { type = "flag" }
  param "disadvantage" { type = "flag" }

  let "rolled" { value = roll_d20(who, "save", ability, advantage, disadvantage) }
  let "save_bonus" { value = who.save[ability] == null ? 0 : roll(who.save[ability]) }
  let "total" { value = rolled + (who.save[ability] == null ? who[ability.modifier] : save_bonus) }

  rule "adjust" { do = set(total, adjust_d20(who, "save", total, ability)) }
}

stat "magic_resistance" {
  doc     = "Has advantage on saving throws against what is magical."
  default = false
  section = "Defence"
}

action "saving_throw" {
  doc    = "A d20 for each target, against damage that is rolled once. Success avoids it all, or with for half, half of it."
  book   = "Saving Throws"
  button = true

  phrases = [
    "{target} save {ability} dc {dc} [against {amount} [{type}] [damage]] [for half] [or {effect} [[for] {duration}]] [magical] [with advantage] [with disadvantage]",
    "{target} saves {ability} dc {dc} [against {amount} [{type}] [damage]] [for half] [or {effect} [[for] {duration}]] [magical] [with advantage] [with disadvantage]",
    "{target} makes a dc {dc} {ability} save [against {amount} [{type}] [damage]] [for half] [or {effect} [[for] {duration}]] [magical] [with advantage] [with disadvantage]",
  ]

  result = saved

  param "target" { type = "character" }
  param "ability" { type = "ability" }
  param "dc" {
    type  = "number"
    label = "DC"
  }
  param "amount" {
    default = 0
    label   = "damage"
  }
  param "type" {
    type    = "damage_type"
    default = "untyped"
    label   = "damage type"
  }
  param "for_half" {
    type  = "flag"
    label = "half on a save"
  }
  param "effect" {
    doc     = "A condition for those who fail."
    type    = "condition"
    default = null
    label   = "condition on a failure"
  }
  param "duration" {
    type    = "duration"
    default = null
  }
  param "magical" { type = "flag" }
  param "with_advantage" {
    type  = "flag"
    label = "advantage"
  }
  param "with_disadvantage" {
    type  = "flag"
    label = "disadvantage"
  }
  param "total" {
    doc     = "The save with its bonus. From a rule, -1 has it rolled here."
    default = -1
    label   = "total rolled at the table"
  }
  param "totals" {
    doc         = "The saves with their bonuses, if they were rolled at the table."
    type        = "list of number"
    default     = []
    words       = "rolled {totals}"
    each_target = true
    label       = "totals rolled at the table"
  }
  param "modifier" {
    doc     = "A bonus or a penalty to this roll alone."
    type    = "dice"
    default = null
    words   = "{modifier}"
    label   = "bonus or penalty"
  }
  param "source" {
    doc     = "Who forces the save, if anyone."
    default = nobody
    words   = "from {source}"
    label   = "caused by"
  }
  param "extra" {
    doc     = "Damage of a second type."
    default = 0
    words   = "plus {extra} {extra_type}"
    label   = "more damage"
  }
  param "extra_type" {
    default = type
    label   = "its type"
  }
  param "repeats" {
    doc   = "Those who fail save again at the end of each of their turns, and a success ends the condition."
    type  = "flag"
    words = "save ends"
    label = "repeated each turn"
  }
  param "against" {
    doc     = "The condition that is at stake, for whatever gives advantage against it."
    type    = "condition"
    default = effect
    words   = "against being {against}"
  }

  let "physical" { value = ability == "str" || ability == "dex" }
  let "helpless" { value = false }

  rule "not_stable" {
    when = effect == "stable"
    do   = refuse("only the dying become stable; type stabilize {target}")
  }

  rule "already_dead" {
    when = target.dead
    do   = stop("{target} is already dead")
  }

  rule "magic_resistance" {
    when = magical && target.magic_resistance
    do   = [set(with_advantage, true), say("advantage: {target} has magic resistance")]
  }

  let "unrolled" {
    doc   = "Whether the d20 is to be rolled here. What gives advantage or disadvantage comes after this."
    value = total == -1 && len(totals) == 0
  }

  rule "roll" {
    when = unrolled && !helpless
    do   = set(total, roll_save(target, ability, with_advantage, with_disadvantage))
  }

  rule "at_the_table" {
    when = len(totals) > 0
    do   = set(total, totals[0])
  }

  rule "modifier" {
    when = modifier != null && !helpless
    do   = add(total, roll(modifier))
  }

  let "saved" { value = !helpless && total >= dc }

  rule "outcome" {
    do = helpless && !saved ? say("{target} cannot move, and fails") : say("{target} {saved ? 'saves' : 'fails'}: {total} against DC {dc}")
  }

  rule "tell" { do = tell(target, "{target} {saved ? 'makes' : 'fails'} the {ability} save", helpless ? "" : "total {total}") }

  let "halved" { value = saved }

  rule "wound" {
    when = amount + extra > 0 && (!saved || for_half)
    do   = damage(target, amount, type, { source = source, halved = halved, magical = magical, extra = extra, extra_type = extra_type })
  }

  rule "afflict" {
    when = effect != null && !saved && !target.dead
    do   = duration == null ? gain(target, effect) : gain(target, effect, duration)
  }

  rule "repeats" {
    when = repeats && effect != null && !saved && target[effect]
    do   = gain(target, "save_ends", { effect = effect, ability = ability, dc = dc, magical = magical })
  }
}

action "inflict_until_save" {
  doc     = "Inflict a condition that its bearer saves against at the end of each of their turns."
  book    = "Conditions"
  phrases = ["inflict {effect} on {target} [[for] {duration}] until [a] save {ability} dc {dc} [magical]", "inflict {effect} on {target} [[for] {duration}] until [a] dc {dc} {ability} save [magical]"]

  param "target" { type = "character" }
  param "effect" { type = "condition" }
  param "ability" { type = "ability" }
  param "dc" {
    type  = "number"
    label = "DC"
  }
  param "magical" { type = "flag" }
  param "duration" {
    type    = "duration"
    default = null
  }

  rule "possible" {
    when = has(target.condition_immunities, effect) || has(["stable", "dead", "save_ends"], effect)
    do   = refuse("{target} cannot be given {effect} until a save")
  }

  rule "inflict" { do = duration == null ? gain(target, effect) : gain(target, effect, duration) }

  rule "repeat" {
    when = target[effect]
    do   = gain(target, "save_ends", { effect = effect, ability = ability, dc = dc, magical = magical })
  }
}

condition "save_ends" {
  doc      = "Saves against another condition at the end of each of its bearer's turns, and goes when that does."
  book     = "Conditions"
  distinct = "effect"
  stacking = "replace"

  param "effect" {
    type    = "condition"
    default = "frightened"
  }
  param "ability" {
    type    = "ability"
    default = "con"
  }
  param "dc" { default = 10 }
  param "magical" {
    type   = "flag"
    hidden = true
  }

  modify "ended_by_saves" { by = [effect] }

  on "turn_end" "saves_again" {
    when = !self.dead
    do   = saving_throw(self, ability, dc, { magical = magical, against = effect }) ? lose(self, effect) : []
  }

  on "condition_shaken_off" "lapses" {
    when = !self[effect]
    do   = lose()
  }
}

stat "ended_by_saves" {
  doc    = "The conditions that it saves against each turn."
  type   = "list of condition"
  hidden = true
}

event "condition_shaken_off" { doc = "A condition that its bearer was saving against has ended, for whatever reason." }

threshold "nothing_to_save_against" {
  doc  = "A condition that has ended calls for no more saves, should it come again."
  when = "self.save_ends && any(self.ended_by_saves, not self[#])"
  do   = announce(self, "condition_shaken_off")
}

# ---------------------------------------------------------------------------
# Damage
# ---------------------------------------------------------------------------

table "damage_type" {
  doc  = "The thirteen types, and one for damage whose type does not matter."
  book = "Damage Types"

  rows = {
    untyped     = {}
    acid        = {}
    bludgeoning = { aliases = ["bludgeon", "blunt"] }
    cold        = {}
    fire        = {}
    force       = {}
    lightning   = {}
    necrotic    = { aliases = ["necro"] }
    piercing    = { aliases = ["pierce"] }
    poison      = {}
    psychic     = {}
    radiant     = {}
    slashing    = { aliases = ["slash"] }
    thunder     = {}
  }
}

stat "resistances" {
  doc     = "Types that do half damage."
  book    = "Damage Resistance and Vulnerability"
  aliases = ["resists", "damage resistances", "damage resistance", "resistance"]
  type    = "list of damage_type"
  section = "Defence"
}

# The long aliases below are a stat block's own words, for import. Those that name the three types tell them from others
# in the same list: in "cold, bludgeoning, piercing, and slashing from nonmagical attacks", cold is plain.

stat "nonmagical_resistances" {
  doc  = "Types that do half damage unless the hit is magical."
  book = "Damage Resistance and Vulnerability"
  aliases = [
    "resistances from nonmagical attacks",
    "resistances from nonmagical weapons",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks",
    "damage resistances bludgeoning piercing and slashing from nonmagical weapons",
  ]
  type    = "list of damage_type"
  section = "Defence"
}

stat "nonsilvered_resistances" {
  doc  = "Types that do half damage unless the hit is magical or silvered."
  book = "Damage Resistance and Vulnerability"
  aliases = [
    "resistances from nonmagical attacks that aren't silvered",
    "resistances from nonmagical weapons that aren't silvered",
    "resistances from nonmagical attacks not made with silvered weapons",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks that aren't silvered",
    "damage resistances bludgeoning piercing and slashing from nonmagical weapons that aren't silvered",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks not made with silvered weapons",
  ]
  type    = "list of damage_type"
  section = "Defence"
}

stat "nonadamantine_resistances" {
  doc  = "Types that do half damage unless the hit is magical or adamantine."
  book = "Damage Resistance and Vulnerability"
  aliases = [
    "resistances from nonmagical attacks that aren't adamantine",
    "resistances from nonmagical weapons that aren't adamantine",
    "resistances from nonmagical attacks not made with adamantine weapons",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks that aren't adamantine",
    "damage resistances bludgeoning piercing and slashing from nonmagical weapons that aren't adamantine",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks not made with adamantine weapons",
  ]
  type    = "list of damage_type"
  section = "Defence"
}

stat "vulnerabilities" {
  doc     = "Types that do double damage."
  book    = "Damage Resistance and Vulnerability"
  aliases = ["vulnerable", "damage vulnerabilities", "damage vulnerability", "vulnerability"]
  type    = "list of damage_type"
  section = "Defence"
}

stat "immunities" {
  doc     = "Types that do no damage."
  book    = "Damage Resistance and Vulnerability"
  aliases = ["immune", "damage immunities", "damage immunity", "immunity"]
  type    = "list of damage_type"
  section = "Defence"
}

stat "nonmagical_immunities" {
  doc  = "Types that do no damage unless the hit is magical."
  book = "Damage Resistance and Vulnerability"
  aliases = [
    "immunities from nonmagical attacks",
    "immunities from nonmagical weapons",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks",
    "damage immunities bludgeoning piercing and slashing from nonmagical weapons",
  ]
  type    = "list of damage_type"
  section = "Defence"
}

stat "nonsilvered_immunities" {
  doc  = "Types that do no damage unless the hit is magical or silvered."
  book = "Damage Resistance and Vulnerability"
  aliases = [
    "immunities from nonmagical attacks that aren't silvered",
    "immunities from nonmagical weapons that aren't silvered",
    "immunities from nonmagical attacks not made with silvered weapons",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks that aren't silvered",
    "damage immunities bludgeoning piercing and slashing from nonmagical weapons that aren't silvered",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks not made with silvered weapons",
  ]
  type    = "list of damage_type"
  section = "Defence"
}

stat "nonadamantine_immunities" {
  doc  = "Types that do no damage unless the hit is magical or adamantine."
  book = "Damage Resistance and Vulnerability"
  aliases = [
    "immunities from nonmagical attacks that aren't adamantine",
    "immunities from nonmagical weapons that aren't adamantine",
    "immunities from nonmagical attacks not made with adamantine weapons",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks that aren't adamantine",
    "damage immunities bludgeoning piercing and slashing from nonmagical weapons that aren't adamantine",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks not made with adamantine weapons",
  ]
  type    = "list of damage_type"
  section = "Defence"
}

action "resist" {
  doc     = "Give resistance to some types; with nonmagical, only against hits that are not magical."
  book    = "Damage Resistance and Vulnerability"
  phrases = ["{target} resists [nonmagical] {types}"]
  aliases = ["is resistant to", "has resistance to"]
  do      = nonmagical ? add(target.nonmagical_resistances, types) : add(target.resistances, types)

  param "target" { type = "character" }
  param "types" { type = "list of damage_type" }
  param "nonmagical" { type = "flag" }
}

action "make_vulnerable" {
  doc     = "Give vulnerability to some types."
  book    = "Damage Resistance and Vulnerability"
  phrases = ["{target} is vulnerable to {types}"]
  aliases = ["is weak to", "has vulnerability to"]
  do      = add(target.vulnerabilities, types)

  param "target" { type = "character" }
  param "types" { type = "list of damage_type" }
}

action "make_immune" {
  doc     = "Give immunity to some types."
  book    = "Damage Resistance and Vulnerability"
  phrases = ["{target} is immune to {types}"]
  aliases = ["has immunity to"]
  do      = add(target.immunities, types)

  param "target" { type = "character" }
  param "types" { type = "list of damage_type" }
}

action "after_defences" {
  doc    = "What is left of one type's damage. The order of these rules is the order of the arithmetic."
  book   = "Damage Resistance and Vulnerability"
  result = amount

  param "target" { type = "character" }
  param "amount" {
    type    = "number"
    caption = "{type}"
  }
  param "type" { type = "damage_type" }
  param "halved" { type = "flag" }
  param "magical" { type = "flag" }
  param "silvered" { type = "flag" }
  param "adamantine" { type = "flag" }

  rule "immunity" {
    when = has(target.immunities, type)
    do   = [set(amount, 0), stop("{target} is immune to {type}")]
  }

  rule "weapon_immunity" {
    when = !magical && (
      has(target.nonmagical_immunities, type) ||
      has(target.nonsilvered_immunities, type) && !silvered ||
      has(target.nonadamantine_immunities, type) && !adamantine
    )

    do = [set(amount, 0), stop("{target} is immune to {type} from such a weapon")]
  }

  rule "save" {
    doc  = "A successful save halves it, rounding down."
    when = halved
    do   = set(amount, floor(amount / 2))
  }

  rule "resistance" {
    doc = "Resistance halves it, rounding down, and only once however many sources there are."
    when = has(target.resistances, type) || target.petrified || !magical && (
      has(target.nonmagical_resistances, type) ||
      has(target.nonsilvered_resistances, type) && !silvered ||
      has(target.nonadamantine_resistances, type) && !adamantine
    )
    do = set(amount, floor(amount / 2))
  }

  rule "vulnerability" {
    doc  = "Vulnerability then doubles it."
    when = has(target.vulnerabilities, type)
    do   = set(amount, amount * 2)
  }

  rule "stops_regeneration" {
    when = amount > 0 && has(target.regeneration_stopped_by, type)
    do   = gain(target, "not_regenerating")
  }
}

action "damage" {
  doc  = "One hit, of up to four types. Roll a critical hit's extra dice yourself; critical only matters at 0 hit points."
  book = "Damage and Healing"
  phrases = [
    "apply {amount} [{type}] [damage] [plus {extra} {extra_type} [plus {third} {third_type} [plus {fourth} {fourth_type}]]] to {target} [from {source}] [critical] [halved] [magical] [nonlethal] [silvered] [adamantine] [saved by {savers}]",
    "{target} takes {amount} [{type}] [damage] [plus {extra} {extra_type}] [critical] [halved] [magical] [silvered] [adamantine]",
    "{target} takes {amount} points [of] [{type}] [damage]",
    "{target} loses {amount} hp",
  ]
  aliases = [
    "-", "dmg", "dam", "hit", "hurt", "harm", "wound", "injure", "deal", "do",
    "smash", "smack", "whack", "bash", "punch", "stab", "bite", "claw", "maul", "blast", "zap", "strike", "shoot", "attack",
    "takes", "loses", "suffers", "is hit", "gets hit", "is hurt", "is damaged", "is dealt",
  ]
  result = lost

  param "target" { type = "character" }
  param "amount" {
    type  = "number"
    label = "damage"
  }
  param "type" {
    type    = "damage_type"
    default = "untyped"
  }
  param "source" {
    doc     = "Who dealt it, if anyone; for house rules."
    default = nobody
    label   = "dealt by"
  }
  param "critical" { type = "flag" }
  param "halved" { type = "flag" }
  param "magical" { type = "flag" }
  param "nonlethal" {
    doc  = "A melee attacker's choice to knock out."
    type = "flag"
  }
  param "extra" {
    default = 0
    caption = "{extra_type}"
    label   = "more damage"
  }
  param "extra_type" {
    default = type
    label   = "its type"
  }
  param "silvered" { type = "flag" }
  param "adamantine" { type = "flag" }
  param "third" {
    default = 0
    caption = "{third_type}"
    label   = "a third amount"
  }
  param "third_type" {
    default = type
    label   = "its type"
  }
  param "fourth" {
    default = 0
    caption = "{fourth_type}"
    label   = "a fourth amount"
  }
  param "fourth_type" {
    default = type
    label   = "its type"
  }
  param "savers" {
    type    = "list of character"
    default = []
    label   = "halved by a save for"
  }

  rule "already_dead" {
    when = target.dead
    do   = stop("{target} is already dead")
  }

  rule "one_type" {
    doc  = "Two parts of the same type are added before any rounding."
    when = extra > 0 && extra_type == type
    do   = [set(amount, amount + extra), set(extra, 0)]
  }

  rule "saved" {
    doc  = "Those who made their save take half."
    when = has(savers, target)
    do   = set(halved, true)
  }

  rule "third_repeats" {
    doc  = "Parts of the same type are added before any rounding."
    when = third > 0 && has([type, extra_type], third_type)
    do   = [third_type == type ? set(amount, amount + third) : set(extra, extra + third), set(third, 0)]
  }

  rule "fourth_repeats" {
    when = fourth > 0 && has([type, extra_type, third_type], fourth_type)
    do   = [fourth_type == type ? set(amount, amount + fourth) : fourth_type == extra_type ? set(extra, extra + fourth) : set(third, third + fourth), set(fourth, 0)]
  }

  rule "defences" { do = set(amount, after_defences(target, amount, type, halved, { magical = magical, silvered = silvered, adamantine = adamantine })) }

  rule "second_type" {
    doc  = "Each type is resisted on its own, and the sum is one hit."
    when = extra > 0
    do   = [set(extra, after_defences(target, extra, extra_type, halved, { magical = magical, silvered = silvered, adamantine = adamantine })), set(amount, amount + extra)]
  }

  rule "third_part" {
    when = third > 0
    do   = [set(third, after_defences(target, third, third_type, halved, { magical = magical, silvered = silvered, adamantine = adamantine })), set(amount, amount + third)]
  }

  rule "fourth_part" {
    when = fourth > 0
    do   = [set(fourth, after_defences(target, fourth, fourth_type, halved, { magical = magical, silvered = silvered, adamantine = adamantine })), set(amount, amount + fourth)]
  }

  let "taken" { value = amount }

  rule "temp_hp" {
    book = "Temporary Hit Points"
    when = target.temp_hp > 0
    do   = [set(amount, max(0, amount - target.temp_hp)), add(target.temp_hp, -taken)]
  }

  let "was_down" { value = target.hp == 0 }
  let "lost" { value = amount > target.hp ? target.hp : amount }

  rule "wound" { do = add(target.hp, -lost) }

  rule "hard_to_kill" {
    doc  = "No blow kills what regenerates from 0, or counts as a failed death save."
    when = target.regenerates_from_zero && target.hp == 0
    do   = stop()
  }

  rule "concentration" {
    doc  = "Any damage calls for a save to keep concentrating."
    book = "Concentration"
    when = target.concentrating && taken > 0 && target.hp > 0
    do   = ask(target, "concentration", max(10, floor(taken / 2)))
  }

  rule "knock_out" {
    doc  = "A nonlethal blow that drops a creature leaves it unconscious and stable."
    book = "Knocking a Creature Out"
    when = nonlethal && !was_down && target.hp == 0
    do   = [gain(target, "stable"), stop()]
  }

  rule "massive_damage" {
    doc  = "Damage left over at 0 that reaches maximum hit points kills."
    book = "Instant Death"
    when = amount > lost && amount - lost >= target.max_hp
    do   = [gain(target, "dead"), stop("{amount - lost} damage is left over, which kills {target} outright")]
  }

  rule "hit_while_down" {
    doc  = "Damage at 0 is a failed death save, or two if critical, and ends stable."
    book = "Death Saving Throws"
    when = was_down && taken > 0 && (amount > 0 || !options.temp_hp_shield_the_dying)
    do   = [lose(target, "stable"), add(target.death_failures, critical ? 2 : 1)]
  }
}

option "temp_hp_shield_the_dying" {
  doc     = "Whether a creature at 0 is spared a failed death save when temporary hit points take the whole hit."
  ruling  = "The book does not say whether a hit that only costs temporary hit points is a failure; temp_hp_shield_the_dying decides."
  default = true
}

condition "ongoing_damage" {
  doc      = "Damage at the start of each of its bearer's turns, as from fire or acid. Each source runs on its own."
  book     = "Damage and Healing"
  stacking = "separate"
  manual   = true

  param "amount" { default = 1 }
  param "type" {
    type    = "damage_type"
    default = "untyped"
  }

  on "turn_start" "bite" { do = damage(self, amount, type) }
}

# ---------------------------------------------------------------------------
# Healing and temporary hit points
# ---------------------------------------------------------------------------

action "heal" {
  doc     = "Give back hit points, from 0 and up to the maximum."
  book    = "Healing"
  phrases = ["heal {target} [for] {amount}", "{target} gains {amount} hp", "give {target} {amount} hp"]
  aliases = [
    "+", "cure", "restore", "mend", "revive",
    "heals", "regains", "recovers", "recuperates", "regenerates", "gets back", "is healed", "gets healed",
  ]
  do = [must_be_alive(target), add(target.hp, amount)]

  param "target" { type = "character" }
  param "amount" { type = "number" }
}

action "must_be_alive" {
  doc   = "Called first by whatever cannot be done to the dead."
  guard = true
  book  = "Healing"
  when  = who.dead
  do    = refuse("{who} is dead")

  param "who" { type = "character" }
}

option "keep_higher_temp_hp" {
  doc     = "Whether the higher of the old and new temporary hit points is kept. If not, the new ones replace the old."
  ruling  = "The book lets the player pick the old or the new temporary hit points; keep_higher_temp_hp picks for them."
  default = true
}

action "grant_temp_hp" {
  doc     = "Temporary hit points never add up, are not healing, and wake nobody."
  book    = "Temporary Hit Points"
  phrases = ["grant {target} {amount} temp hp", "grant {target} {amount} temporary hit points"]
  aliases = ["+", "give", "gains", "gets"]
  do      = [must_be_alive(target), set(target.temp_hp, amount < target.temp_hp && options.keep_higher_temp_hp ? target.temp_hp : amount)]

  param "target" { type = "character" }
  param "amount" { type = "number" }
}

item "potion_of_healing" {
  doc     = "Heals 2d4+2."
  book    = "Potion of Healing"
  aliases = ["potion", "healing potion", "health potion"]
  do      = heal(target, roll("2d4+2"))
}

on "item_used" "who_can" {
  doc  = "A creature that cannot act cannot use an item."
  when = user != nobody && (user.dead || cannot_act(user))
  do   = refuse("{user} cannot act")
}

# ---------------------------------------------------------------------------
# Dropping to 0 hit points
# ---------------------------------------------------------------------------

stat "death_successes" {
  doc     = "Death saves made."
  book    = "Death Saving Throws"
  label   = "saves made"
  min     = 0
  tracked = true
  section = "Defence"
  idle    = self.death_successes == 0
}

stat "death_failures" {
  doc     = "Death saves failed."
  book    = "Death Saving Throws"
  label   = "saves failed"
  min     = 0
  tracked = true
  section = "Defence"
  idle    = self.death_failures == 0
}

threshold "monster_death" {
  doc  = "A monster dies at 0, unless it was knocked out or regenerates from zero."
  book = "Monsters and Death"
  when = self.monster && self.hp == 0 && !self.stable && !self.regenerates_from_zero
  do   = gain(self, "dead")
}

threshold "falling" {
  doc  = "At 0 hit points a creature falls unconscious."
  book = "Falling Unconscious"
  when = self.hp == 0 && !self.dead
  do   = gain(self, "unconscious")
}

threshold "recovering" {
  doc  = "Any hit point regained wakes it, and resets both counts."
  book = "Falling Unconscious"
  when = self.hp > 0
  do   = [lose(self, ["unconscious", "stable"]), reset_death_saves(self)]
}

threshold "three_failures" {
  doc  = "Three or more failures kill."
  book = "Death Saving Throws"
  when = self.death_failures >= 3
  do   = gain(self, "dead")
}

threshold "three_successes" {
  doc  = "Three successes make a creature stable, with no hit point."
  book = "Death Saving Throws"
  when = self.death_successes >= 3
  do   = gain(self, "stable")
}

formula "is_dying" {
  doc   = "Whether a creature must make death saves."
  value = who.hp == 0 && !who.stable && !who.dead && !who.regenerates_from_zero

  param "who" { type = "character" }
}

action "reset_death_saves" {
  doc  = "Both counts go back to 0."
  book = "Death Saving Throws"
  do   = [set(who.death_successes, 0), set(who.death_failures, 0), dismiss(who, "death_save")]

  param "who" { type = "character" }
}

option "players_roll_death_saves" {
  doc     = "Ask for the player's own d20 instead of rolling it here."
  default = false
}

on "turn_start" "dying" {
  doc  = "A dying creature makes a death save at the start of each of its turns."
  book = "Death Saving Throws"
  when = is_dying(self)
  do   = options.players_roll_death_saves ? [dismiss(self, "death_save"), ask(self, "death_save")] : death_save(self)
}

choice "death_save" {
  book     = "Death Saving Throws"
  question = "What does {self} roll for a death save?"
  default  = "roll"

  answer "rolled" {
    phrases = ["{face}", "rolled {face}"]
    do      = death_save(self, face)

    param "face" {
      type = "number"
      min  = 1
      max  = 20
    }
  }

  answer "roll" {
    doc = "Roll the d20 here."
    do  = death_save(self)
  }
}

action "death_save" {
  doc     = "On a d20, 10 or more succeeds. A 1 is two failures, and a 20 gives back 1 hit point."
  book    = "Death Saving Throws"
  phrases = ["{target} makes a death save [of {face}]"]
  aliases = ["rolls a death save", "death saves"]
  button  = is_dying(self)

  param "target" { type = "character" }
  param "face" {
    doc     = "The d20, if it was rolled at the table."
    default = 0
    min     = 1
    max     = 20
    label   = "d20 rolled at the table"
  }

  rule "not_dying" {
    when = !is_dying(target)
    do   = refuse("{target} is not dying")
  }

  rule "answered" {
    doc = "This is the save that an open question was waiting for."
    do  = dismiss(target, "death_save")
  }

  let "with_advantage" { value = false }
  let "with_disadvantage" { value = false }
  let "total" { value = face }

  rule "roll" {
    when = face == 0
    do = [
      set(face, roll_d20(target, "save", { advantage = with_advantage, disadvantage = with_disadvantage })),
      set(total, adjust_d20(target, "save", face)),
    ]
  }

  rule "twenty" {
    when = face == 20
    do   = [heal(target, 1), stop()]
  }

  rule "success" {
    when = total >= 10 && face != 1
    do   = add(target.death_successes, 1)
  }

  rule "failure" {
    when = total < 10 || face == 1
    do   = add(target.death_failures, face == 1 ? 2 : 1)
  }
}

action "pass_death_save" {
  doc     = "A death save that succeeded at the table. For a natural 20, give the face instead."
  book    = "Death Saving Throws"
  phrases = ["{target} passes a death save", "{target} succeeds on a death save"]
  aliases = ["death save success"]
  do      = death_save(target, 10)

  param "target" { type = "character" }
}

action "fail_death_save" {
  doc     = "A death save that failed at the table. For a natural 1, give the face instead."
  book    = "Death Saving Throws"
  phrases = ["{target} fails a death save"]
  aliases = ["death save failure"]
  do      = death_save(target, 9)

  param "target" { type = "character" }
}

action "stabilize" {
  doc     = "First aid has succeeded: no more death saves."
  book    = "Stabilizing a Creature"
  phrases = ["stabilize {target}", "stabilise {target}"]
  aliases = ["is stabilized", "is stabilised", "stabilizes", "stabilises"]
  do      = is_dying(target) ? gain(target, "stable") : refuse("{target} is not dying")

  param "target" { type = "character" }
}

condition "stable" {
  doc      = "At 0 but not dying. Regains 1 hit point after 1d4 hours."
  book     = "Stabilizing a Creature"
  duration = "1d4 hours"

  on "gain" "counts_reset" { do = reset_death_saves(self) }

  # Not heal: its first check would let the thresholds see a monster at 0 and no longer stable, and kill it.
  on "expire" "comes_round" { do = add(self.hp, 1) }
}

condition "dead" {
  doc        = "Dead. To raise someone, clear it and set their hit points."
  book       = "Instant Death"
  aliases    = ["kill", "killed", "dies", "slain"]
  skips_turn = true

  on "gain" "all_stops" { do = [set(self.hp, 0), lose(self, ["stable", "concentrating", "long_rest", "ongoing_damage"]), dismiss(self)] }
}

# ---------------------------------------------------------------------------
# Regeneration
# ---------------------------------------------------------------------------

stat "regeneration" {
  doc     = "Hit points regained at the start of each of its turns."
  min     = 0
  section = "Defence"
  idle    = self.regeneration == 0
}

stat "regeneration_stopped_by" {
  doc     = "Types of damage after which it does not regenerate on its next turn."
  type    = "list of damage_type"
  section = "Defence"
}

stat "regenerates_from_zero" {
  doc     = "Like a troll, it dies only by starting a turn at 0 hit points and not regenerating."
  default = false
  section = "Defence"
}

condition "not_regenerating" {
  doc    = "Does not regenerate at the start of its next turn. Inflict it for sunlight or holy water."
  manual = true
}

on "turn_start" "regeneration" {
  doc  = "Regains its regeneration, unless that was stopped. At 0, only what regenerates from zero does, or else it dies."
  when = !self.dead && (self.regeneration > 0 || self.regenerates_from_zero)

  rule "mend" {
    when = !self.not_regenerating && (self.hp > 0 || self.regenerates_from_zero)
    do   = add(self.hp, self.regeneration)
  }

  rule "stay_down" {
    when = self.regenerates_from_zero && self.hp == 0
    do   = gain(self, "dead")
  }

  rule "resume" { do = lose(self, "not_regenerating") }

  rule "old_saves" {
    doc  = "What burns and mends can do so for ever, so its unanswered saves to concentrate lapse each turn."
    when = self.ongoing_damage
    do   = dismiss(self, "concentration")
  }
}

# ---------------------------------------------------------------------------
# Resting
# ---------------------------------------------------------------------------

pool "hit_dice" {
  doc     = "Dice to spend on a short rest: one for each level."
  book    = "Short Rest"
  label   = "Hit Dice"
  aliases = ["hd"]
  default = 1
  min     = 0
  sides   = "hit_die"
  manual  = true
  card    = false
  idle    = self.monster
}

stat "hit_die" {
  doc     = "The sides of each Hit Die."
  book    = "Short Rest"
  label   = "Hit Die"
  default = 8
  min     = 1
  idle    = self.monster
  reads   = "d{self.hit_die}"
}

event "rest_end" {
  doc  = "A creature has finished a rest, short or long."
  book = "Resting"
}

option "short_rest_minutes" {
  doc     = "How long a short rest takes."
  default = 60
  min     = 1
}

action "short_rest" {
  doc     = "An hour's rest. Each Hit Die spent at its end heals its roll plus the Constitution modifier."
  book    = "Short Rest"
  phrases = ["{target} takes a short rest [spending {dice} hit dice] [spending a hit die]", "{target} take a short rest"]
  aliases = ["short rests", "has a short rest"]

  param "target" { type = "character" }
  param "spending_a_hit_die" { type = "flag" }
  param "dice" {
    default = spending_a_hit_die ? 1 : 0
    fixed   = true
    label   = "Hit Dice to spend"
  }

  rule "able" { do = must_be_alive(target) }

  rule "hour" { do = [gain(target, "short_rest_under_way", "{options.short_rest_minutes} minutes"), pass("{options.short_rest_minutes} minutes")] }

  rule "spend" {
    doc  = "The dice are checked now and rolled at the end. Without the rule for the hour, they are rolled at once."
    when = dice > 0
    do = [
      spend_hit_dice(target, dice, target.short_rest_under_way ? "check" : "both"),
      set(target.short_rest_under_way.dice, dice),
      set(target.short_rest_under_way.began_at_zero, target.hp == 0),
    ]
  }
}

condition "short_rest_under_way" {
  doc    = "In the middle of a short rest, with the Hit Dice to spend at its end."
  book   = "Short Rest"
  label  = "short rest"
  hidden = true

  param "dice" {
    default = 0
    fixed   = true
  }
  param "began_at_zero" { type = "flag" }

  on "expire" "rising" {
    when = dice > 0

    rule "fell" {
      when = self.dead || self.hp == 0 && !began_at_zero
      do   = stop("{self} fell during the rest, and spends no Hit Dice")
    }

    rule "roll" { do = spend_hit_dice(self, dice, "roll") }
  }

  on "expire" "refreshed" {
    when = !self.dead
    do   = announce(self, "rest_end")
  }
}

action "spend_hit_dice" {
  doc     = "Spend Hit Dice, as when a player wants another after seeing the last."
  book    = "Short Rest"
  phrases = ["{target} spends {dice} hit dice", "{target} spends {dice} hit die"]
  aliases = ["uses", "rolls"]

  param "target" { type = "character" }
  param "dice" {
    type  = "number"
    fixed = true
    label = "Hit Dice to spend"
  }

  param "rest_stage" {
    doc     = "A rest checks when it begins, while it can still be refused, and rolls when it ends."
    values  = ["both", "check", "roll"]
    default = "both"
  }

  rule "at_zero" {
    ruling = "A creature at 0 hit points cannot spend Hit Dice."
    when   = target.hp == 0 && rest_stage != "roll"
    do     = refuse("{target} needs at least 1 hit point to spend Hit Dice")
  }

  rule "too_few" {
    when = dice > target.hit_dice && rest_stage != "roll"
    do   = refuse("{target} has only {target.hit_dice} Hit Dice left")
  }

  rule "checked" {
    when = rest_stage == "check"
    do   = stop()
  }

  rule "each_die" {
    each = { die = "1..dice" }
    do   = [add(target.hit_dice, -1), heal(target, max(0, roll("1d{target.hit_die}") + target.con_mod))]
  }
}

event "long_rest_end" {
  doc  = "A creature has finished a long rest."
  book = "Long Rest"
}

option "long_rest_hours" {
  doc     = "How long a long rest takes."
  default = 8
  min     = 1
}

option "hours_between_long_rests" {
  doc     = "Hours from the start of one long rest until the next may start."
  ruling  = "The 24 hours count from the start of the last long rest."
  default = 24
  min     = 8
}

action "long_rest" {
  doc     = "Eight hours' rest, once in 24, begun with at least 1 hit point."
  book    = "Long Rest"
  phrases = ["{target} takes a long rest", "{target} take a long rest"]
  aliases = ["long rests", "has a long rest"]

  param "target" { type = "character" }

  rule "able" { do = must_be_alive(target) }

  rule "at_zero" {
    when = target.hp == 0
    do   = refuse("{target} needs at least 1 hit point to begin a long rest")
  }

  rule "too_soon" {
    when = target.rested
    do   = refuse("{target} has already had a long rest in the last {options.hours_between_long_rests} hours")
  }

  rule "sleep" { do = [gain(target, "rested"), gain(target, "long_rest"), pass("{options.long_rest_hours} hours")] }
}

action "rest_fully" {
  doc     = "How a forecast finds a rested party: after a long rest, however soon that follows the last."
  ruling  = "Someone at 0 hit points is first brought round. The dead stay dead."
  phrases = ["{target} is fully rested"]
  when    = !target.dead
  do      = [set(target.hp, max(1, target.hp)), gain(target, "long_rest"), pass("{options.long_rest_hours} hours")]

  param "target" { type = "character" }
}

condition "long_rest" {
  doc      = "In the middle of a long rest, whose good comes at its end."
  book     = "Long Rest"
  duration = "{options.long_rest_hours} hours"
  hidden   = true

  on "expire" "waking" {
    rule "exhaustion" { do = lose(self, "exhaustion", 1) }
    rule "hit_points" { do = [set(self.hp, self.max_hp), set(self.temp_hp, 0)] }

    rule "hit_dice" {
      when = self.hit_dice < self.max_hit_dice
      do   = add(self.hit_dice, max(1, floor(self.max_hit_dice / 2)))
    }

    rule "stands" { do = lose(self, "prone") }
    rule "refreshed" { do = [announce(self, "rest_end"), announce(self, "long_rest_end")] }
  }
}

condition "rested" {
  doc      = "Cannot gain from another long rest yet."
  book     = "Long Rest"
  duration = "{options.hours_between_long_rests} hours"
}

# ---------------------------------------------------------------------------
# Concentration
# ---------------------------------------------------------------------------

condition "concentrating" {
  doc      = "Keeping up a spell; name it with a label. A new one replaces the old."
  book     = "Concentration"
  aliases  = ["concentration", "conc"]
  stacking = "replace"
  manual   = true

  on "lose" "no_more_saves" { do = dismiss(self, "concentration") }

  param "subjects" {
    type    = "list of character"
    default = []
    hidden  = true
  }
  param "effects" {
    type    = "list of condition"
    default = []
    hidden  = true
  }
}

choice "concentration" {
  book     = "Concentration"
  question = "Does {self} keep concentrating? The Constitution save is DC {dc}."
  public   = true
  default  = "roll"

  param "dc" { type = "number" }

  answer "kept" {
    aliases = ["success", "yes"]
    do      = say("{self} keeps concentrating")
  }

  answer "lost" {
    aliases = ["failure", "no"]
    do      = lose(self, "concentrating")
  }

  answer "roll" {
    doc = "Roll the Constitution save here."
    do  = saving_throw(self, "con", dc) ? say("{self} keeps concentrating") : lose(self, "concentrating")
  }

  answer "total" {
    doc     = "The player's own save, with its bonus."
    phrases = ["{total}", "rolled {total}"]
    do      = saving_throw(self, "con", dc, { totals = [total] }) ? say("{self} keeps concentrating") : lose(self, "concentrating")

    param "total" {
      type = "number"
      min  = -20
    }
  }
}

formula "cannot_act" {
  doc   = "Whether a creature is incapacitated, by that condition or by one that includes it."
  value = "any(tagged('incapacitating'), who[#])"

  param "who" { type = "character" }
}

threshold "concentration_broken" {
  doc  = "Being incapacitated ends concentration."
  book = "Concentration"
  when = self.concentrating && cannot_act(self)
  do   = lose(self, "concentrating")
}

stat "spell_effects" {
  doc    = "The conditions that it has only while someone concentrates."
  type   = "list of condition"
  hidden = true
}

action "sustain" {
  doc     = "Inflict a condition that ends with the caster's concentration, which begins now if it had not."
  book    = "Concentration"
  phrases = ["inflict {effect} on {target} [[for] {duration}] while {caster} concentrates", "inflict {effect} on {target} [[for] {duration}] while {caster} is concentrating"]

  param "target" { type = "character" }
  param "effect" { type = "condition" }
  param "caster" { type = "character" }
  param "duration" {
    type    = "duration"
    default = null
  }

  rule "able" {
    when = caster.dead || cannot_act(caster)
    do   = refuse("{caster} cannot concentrate")
  }

  rule "not_stable" {
    when = effect == "stable"
    do   = refuse("only the dying become stable; type stabilize {target}")
  }

  rule "immune" {
    when = has(target.condition_immunities, effect)
    do   = refuse("{target} is immune to {effect}")
  }

  rule "begin" {
    when = !caster.concentrating
    do   = gain(caster, "concentrating")
  }

  rule "had_it" {
    when = target[effect] && !has(target.spell_effects, effect)
    do   = stop("{target} already has {effect} from something else, so it will not end with the spell")
  }

  rule "inflict" { do = duration == null ? gain(target, effect) : gain(target, effect, duration) }

  rule "link" {
    do = [
      add(target.spell_effects, effect),
      add(caster.concentrating.subjects, target),
      add(caster.concentrating.effects, effect),
      gain(caster, "sustaining", { subject = target, effect = effect }),
    ]
  }
}

condition "sustaining" {
  doc      = "Keeps one condition on one creature. It stays on if another caster keeps it up too."
  book     = "Concentration"
  stacking = "separate"
  hidden   = true

  param "subject" { default = nobody }
  param "effect" {
    type    = "condition"
    default = null
  }

  on "lose" "release" {
    when = "subject != nobody and effect in subject.spell_effects and not any(everyone, subject in .concentrating.subjects and effect in .concentrating.effects)"
    do   = effect == "unconscious" && subject.hp == 0 ? remove(subject.spell_effects, effect) : lose(subject, effect)
  }
}

threshold "spell_ended" {
  doc  = "What a spell inflicted ends when its caster stops concentrating, or begins another."
  book = "Concentration"
  when = self.sustaining && len(self.concentrating.effects) == 0
  do   = lose(self, "sustaining")
}

threshold "spell_shaken_off" {
  doc  = "A condition that has ended is no longer the spell's, should it come again."
  when = "any(self.spell_effects, not self[#])"
  do   = "set(self.spell_effects, filter(self.spell_effects, self[#]))"
}

# ---------------------------------------------------------------------------
# Conditions
# ---------------------------------------------------------------------------

stat "speed" {
  doc     = "Feet moved in a turn."
  default = 30
  min     = 0
  section = "Defence"
}

stat "condition_immunities" {
  doc     = "Conditions that it cannot be given."
  book    = "Vulnerabilities, Resistances, and Immunities"
  aliases = ["condition immunity"]
  type    = "list of condition"
  section = "Defence"
}

condition "exhaustion" {
  doc       = "Levels add up. 1 hinders checks, 2 halves speed, 3 hinders attacks and saves, 4 halves maximum hit points, 5 stops all movement, and 6 kills."
  book      = "Exhaustion"
  aliases   = ["exhausted"]
  stacking  = "add"
  max_level = 6
  manual    = true

  modify "speed" {
    when = level >= 2
    to   = level >= 5 ? 0 : floor(speed / 2)
  }

  modify "max_hp" {
    when = level >= 4
    to   = floor(max_hp / 2)
  }

  during "attack" "attacker_exhausted" {
    as    = "attacker"
    after = "close"
    when  = level >= 3
    do    = [set(with_disadvantage, true), say("disadvantage: {attacker} is exhausted")]
  }

  during "saving_throw" "exhausted" {
    as    = "target"
    after = "unrolled"
    when  = level >= 3
    do    = [set(with_disadvantage, true), say("disadvantage: {target} is exhausted")]
  }

  during "death_save" "exhausted" {
    as     = "target"
    before = "roll"
    when   = level >= 3 && face == 0
    do     = [set(with_disadvantage, true), say("disadvantage: {target} is exhausted")]
  }

  during "roll_d20" "exhausted" {
    as     = "who"
    before = "face"
    when   = kind == "check"
    do     = [set(disadvantage, true), say("disadvantage: {who} is exhausted")]
  }
}

threshold "exhausted_to_death" {
  doc  = "The sixth level of exhaustion kills."
  book = "Exhaustion"
  when = self.exhaustion.level >= 6
  do   = gain(self, "dead")
}

condition "blinded" {
  doc       = "Sees nothing: attacks at a disadvantage, and is easier to hit."
  book      = "Conditions"
  aliases   = ["blind"]
  opposites = ["sees again"]
  manual    = true

  during "attack" "attacker_blinded" {
    as    = "attacker"
    after = "close"
    do    = [set(with_disadvantage, true), say("disadvantage: {attacker} is blinded")]
  }

  during "attack" "target_blinded" {
    as    = "target"
    after = "close"
    do    = [set(with_advantage, true), say("advantage: {target} is blinded")]
  }
}

condition "charmed" {
  doc     = "Will not harm the charmer, who has the upper hand socially."
  book    = "Conditions"
  aliases = ["charm"]
  manual  = true
}

condition "deafened" {
  doc     = "Hears nothing."
  book    = "Conditions"
  aliases = ["deaf", "deafen"]
  manual  = true
}

condition "frightened" {
  doc     = "At a disadvantage while the cause is in sight, and will not approach it."
  book    = "Conditions"
  aliases = ["frighten", "afraid", "scared", "fear"]
  manual  = true

  during "attack" "attacker_frightened" {
    as    = "attacker"
    after = "close"
    do    = [set(with_disadvantage, true), say("disadvantage: {attacker} is frightened")]
  }

  during "roll_d20" "frightened" {
    as     = "who"
    before = "face"
    when   = kind == "check"
    do     = [set(disadvantage, true), say("disadvantage: {who} is frightened")]
  }
}

condition "grappled" {
  doc     = "Held in place."
  book    = "Conditions"
  aliases = ["grapple", "grabbed"]
  manual  = true

  param "by" {
    doc     = "Who holds it, if that is known."
    default = nobody
    hidden  = true
  }
  param "escape_dc" {
    doc     = "What a check to escape must reach. With 0, it is a contest with the grappler."
    default = 0
    hidden  = true
  }

  modify "speed" { to = 0 }

  on "turn_start" "let_go" {
    doc  = "A grappler who cannot act lets go."
    when = by != nobody && (by.dead || cannot_act(by))
    do   = lose()
  }
}

condition "incapacitated" {
  doc     = "Takes no actions or reactions."
  book    = "Conditions"
  aliases = ["incapacitate"]
  tags    = ["incapacitating"]
  manual  = true
}

condition "invisible" {
  doc       = "Unseen: attacks with advantage, and is harder to hit."
  book      = "Conditions"
  aliases   = ["invis"]
  opposites = ["visible", "reappears"]
  manual    = true

  during "attack" "attacker_invisible" {
    as    = "attacker"
    after = "close"
    do    = [set(with_advantage, true), say("advantage: {attacker} is invisible")]
  }

  during "attack" "target_invisible" {
    as    = "target"
    after = "close"
    do    = [set(with_disadvantage, true), say("disadvantage: {target} is invisible")]
  }
}

condition "paralyzed" {
  doc     = "Incapacitated and motionless. A hit from within 5 feet is critical."
  book    = "Conditions"
  aliases = ["paralysed", "paralyze", "paralyse"]
  tags    = ["incapacitating"]
  manual  = true

  modify "speed" { to = 0 }

  during "attack" "target_paralyzed" {
    as    = "target"
    after = "close"
    do    = [set(with_advantage, true), set(critical, critical || close), say("advantage: {target} is paralyzed")]
  }

  during "saving_throw" "paralyzed" {
    as    = "target"
    after = "unrolled"
    when  = physical
    do    = set(helpless, true)
  }
}

condition "petrified" {
  doc     = "Turned to stone: incapacitated, resistant to all damage, and immune to poison."
  book    = "Conditions"
  aliases = ["petrify"]
  tags    = ["incapacitating"]
  manual  = true

  modify "speed" { to = 0 }
  modify "immunities" { by = ["poison"] }
  modify "condition_immunities" "no_poison" { by = ["poisoned"] }

  during "attack" "target_petrified" {
    as    = "target"
    after = "close"
    do    = [set(with_advantage, true), say("advantage: {target} is petrified")]
  }

  during "saving_throw" "petrified" {
    as    = "target"
    after = "unrolled"
    when  = physical
    do    = set(helpless, true)
  }
}

condition "poisoned" {
  doc     = "At a disadvantage on attacks and ability checks."
  book    = "Conditions"
  aliases = ["poison"]
  manual  = true

  during "attack" "attacker_poisoned" {
    as    = "attacker"
    after = "close"
    do    = [set(with_disadvantage, true), say("disadvantage: {attacker} is poisoned")]
  }

  during "roll_d20" "poisoned" {
    as     = "who"
    before = "face"
    when   = kind == "check"
    do     = [set(disadvantage, true), say("disadvantage: {who} is poisoned")]
  }
}

condition "prone" {
  doc     = "On the ground: attacks at a disadvantage, easier to hit from close by and harder from afar."
  book    = "Conditions"
  aliases = ["knocked prone", "knocked down"]
  manual  = true

  during "attack" "attacker_prone" {
    as    = "attacker"
    after = "close"
    do    = [set(with_disadvantage, true), say("disadvantage: {attacker} is prone")]
  }

  during "attack" "target_prone" {
    as    = "target"
    after = "close"
    do    = [close ? set(with_advantage, true) : set(with_disadvantage, true), say("{close ? 'advantage' : 'disadvantage'}: {target} is prone")]
  }
}

condition "restrained" {
  doc     = "Bound: cannot move, attacks at a disadvantage, and is easier to hit."
  book    = "Conditions"
  aliases = ["restrain"]
  manual  = true

  modify "speed" { to = 0 }

  during "attack" "attacker_restrained" {
    as    = "attacker"
    after = "close"
    do    = [set(with_disadvantage, true), say("disadvantage: {attacker} is restrained")]
  }

  during "attack" "target_restrained" {
    as    = "target"
    after = "close"
    do    = [set(with_advantage, true), say("advantage: {target} is restrained")]
  }

  during "saving_throw" "restrained" {
    as    = "target"
    after = "unrolled"
    when  = ability == "dex"
    do    = [set(with_disadvantage, true), say("disadvantage: {target} is restrained")]
  }
}

condition "stunned" {
  doc     = "Incapacitated, rooted to the spot, and easier to hit."
  book    = "Conditions"
  aliases = ["stun"]
  tags    = ["incapacitating"]
  manual  = true

  modify "speed" { to = 0 }

  during "attack" "target_stunned" {
    as    = "target"
    after = "close"
    do    = [set(with_advantage, true), say("advantage: {target} is stunned")]
  }

  during "saving_throw" "stunned" {
    as    = "target"
    after = "unrolled"
    when  = physical
    do    = set(helpless, true)
  }
}

condition "unconscious" {
  doc       = "Incapacitated and unaware, and falls prone. A hit from within 5 feet is critical."
  book      = "Conditions"
  aliases   = ["knocked out", "ko"]
  opposites = ["awake", "wakes"]
  tags      = ["incapacitating"]
  manual    = true

  modify "speed" { to = 0 }

  on "gain" "falls_prone" { do = has(self.condition_immunities, "prone") ? [] : gain(self, "prone") }

  during "attack" "target_unconscious" {
    as    = "target"
    after = "close"
    do    = [set(with_advantage, true), set(critical, critical || close), say("advantage: {target} is unconscious")]
  }

  during "saving_throw" "unconscious" {
    as    = "target"
    after = "unrolled"
    when  = physical
    do    = set(helpless, true)
  }
}

# ---------------------------------------------------------------------------
# Two monsters to practise on. The chapter monsters has the rest of their figures, and many more.
# ---------------------------------------------------------------------------

template "goblin" {
  doc   = "A small raider."
  stats = { hp = roll("2d6"), hit_dice = 2, hit_die = 6, monster = true }
}

template "skeleton" {
  doc   = "Walking bones."
  stats = { hp = roll("2d8+4"), hit_dice = 2, con_mod = 2, monster = true, vulnerabilities = ["bludgeoning"], immunities = ["poison"] }
}

# ---------------------------------------------------------------------------
# What must always hold. houserule test checks these after every command.
# ---------------------------------------------------------------------------

invariant "only those at 0 are stable or have death saves" {
  holds = self.hp == 0 || !self.stable && self.death_successes + self.death_failures == 0
}

invariant "three failures are death" {
  holds = self.death_failures < 3 || self.dead
}

invariant "three successes never linger" {
  holds = self.death_successes < 3
}

invariant "the dead have no hit points" {
  holds = !self.dead || self.hp == 0 && !self.stable
}
