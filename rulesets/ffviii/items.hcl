chapter "items" {
  doc   = "Potions, cures, and what serves a Guardian Force."
  needs = ["poisons", "mana"]
}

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
  tags = ["heals_one"]
  do   = dose(target, 30, 30)
}

item "high_potion" {
  doc     = "Heals 80. The undead take 80 instead."
  book    = "Item Effects"
  aliases = ["hi potion", "hipotion"]
  tags    = ["heals_one"]
  do      = dose(target, 80, 80)
}

item "x_potion" {
  doc   = "Heals fully. The undead take 500 instead."
  book  = "Item Effects"
  label = "x-potion"
  tags  = ["heals_one"]
  do    = full_dose(target, 500)
}

item "mega_potion" {
  doc     = "Heals up to five people by 100. The undead take 300 instead."
  book    = "Item Effects"
  tags    = ["heals_five"]
  targets = 5
  do      = dose(target, 100, 300)
}

item "ether" {
  doc  = "Gives back 50 mana."
  book = "Item Effects"
  tags = ["restores_mana"]
  do   = add(target.mana, 50)
}

item "elixir" {
  doc     = "Fills hit points and mana. The undead take 500 instead."
  book    = "Item Effects"
  aliases = ["elixer"]
  tags    = ["heals_one"]
  do      = full_dose(target, 500, target.max_mana)
}

item "megalixir" {
  doc     = "An elixir for up to five people."
  book    = "Item Effects"
  aliases = ["megalixer"]
  tags    = ["heals_five"]
  targets = 5
  do      = full_dose(target, 500, target.max_mana)
}

item "phoenix_down" {
  doc     = "Ends a KO, and gives hit points equal to Constitution."
  book    = "Item Effects"
  aliases = ["pd"]
  tags    = ["revives_one"]
  do      = revive(target, target.constitution, true)
}

item "mega_phoenix" {
  doc     = "Ends the KO of up to five people, and gives each three times their Constitution."
  book    = "Item Effects"
  tags    = ["revives_five"]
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
  tags   = ["cures_poison"]
  do     = lose(target, ["poison", "venom"])
}

item "eye_drops" {
  doc     = "Ends Blind."
  book    = "Item Effects"
  aliases = ["eyedrops", "eye drop"]
  do      = lose(target, "blind")
}

item "echo_screen" {
  doc  = "Ends Silence."
  book = "Item Effects"
  tags = ["cures_silence"]
  do   = lose(target, "silence")
}

item "tranquilizer" {
  doc     = "Ends Berserk. Anyone else is slowed for 15 shots."
  book    = "Item Effects"
  aliases = ["tranquiliser"]
  do      = target.berserk ? lose(target, "berserk") : gain(target, "slow", "15 shots")
}

item "hyper" {
  doc  = "Ends Sleep. Anyone awake goes berserk for 15 shots."
  book = "Item Effects"
  tags = ["cures_sleep"]
  do   = target.sleep ? lose(target, "sleep") : gain(target, "berserk", "15 shots")
}

item "soft" {
  doc  = "Ends Petrified."
  book = "Item Effects"
  tags = ["cures_stone"]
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
  tags   = ["cures_all"]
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
