# The six abilities. A score gives its modifier, and a modifier its saving throw, unless those are given too.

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
}

stat "dexterity" {
  doc     = "The score, which gives dex_mod."
  label   = "Dex"
  aliases = ["dex"]
  default = 10
}

stat "constitution" {
  doc     = "The score, which gives con_mod."
  label   = "Con"
  aliases = ["con"]
  default = 10
}

stat "intelligence" {
  doc     = "The score, which gives int_mod."
  label   = "Int"
  aliases = ["int"]
  default = 10
}

stat "wisdom" {
  doc     = "The score, which gives wis_mod."
  label   = "Wis"
  aliases = ["wis"]
  default = 10
}

stat "charisma" {
  doc     = "The score, which gives cha_mod."
  label   = "Cha"
  aliases = ["cha"]
  default = 10
}

formula "modifier_of" {
  book  = "Ability Scores and Modifiers"
  value = floor((score - 10) / 2)

  param "score" { type = "number" }
}

stat "str_mod" {
  label   = "Str modifier"
  aliases = ["str modifier", "strength mod", "strength modifier"]
  default = modifier_of(self.strength)
}

stat "dex_mod" {
  label   = "Dex modifier"
  aliases = ["dex modifier", "dexterity mod", "dexterity modifier"]
  default = modifier_of(self.dexterity)
}

override "stat.con_mod" {
  aliases = ["con modifier", "constitution mod", "constitution modifier"]
  default = modifier_of(self.constitution)
}

stat "int_mod" {
  label   = "Int modifier"
  aliases = ["int modifier", "intelligence mod", "intelligence modifier"]
  default = modifier_of(self.intelligence)
}

stat "wis_mod" {
  label   = "Wis modifier"
  aliases = ["wis modifier", "wisdom mod", "wisdom modifier"]
  default = modifier_of(self.wisdom)
}

stat "cha_mod" {
  label   = "Cha modifier"
  aliases = ["cha modifier", "charisma mod", "charisma modifier"]
  default = modifier_of(self.charisma)
}

stat "save" {
  doc     = "The whole bonus to a saving throw, as in dex save 5. With none, the modifier is the bonus."
  book    = "Saving Throws"
  aliases = ["saving throw"]
  type    = "dice"
  per     = "ability"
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

formula "d20" {
  doc   = "The die for an attack or a save. Any advantage and any disadvantage cancel."
  book  = "Advantage and Disadvantage"
  value = advantage == disadvantage ? "1d20" : advantage ? "2d20kh1" : "2d20kl1"

  param "advantage" { type = "flag" }
  param "disadvantage" { type = "flag" }
}
