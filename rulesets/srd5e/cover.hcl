chapter "cover" {
  doc   = "Cover, which a creature takes until it leaves it, or has against one attack or save."
  book  = "Cover"
  needs = ["attacks"]
}

table "degree_of_cover" {
  doc  = "What cover adds to Armor Class and to Dexterity saves. Total cover cannot be attacked."
  book = "Cover"

  rows = {
    no             = { bonus = 0, aliases = ["none"] }
    half           = { bonus = 2 }
    three_quarters = { bonus = 5, aliases = ["three quarter"] }
    total          = { bonus = 5, aliases = ["full"] }
  }
}

condition "standing_in_cover" {
  doc      = "Has cover against every attack and Dexterity save that does not say otherwise."
  book     = "Cover"
  label    = "in cover"
  aliases  = ["in cover"]
  duration = "until end of scene"
  stacking = "replace"

  param "degree" {
    type    = "degree_of_cover"
    default = "half"
  }
}

action "choose_degree_of_cover" {
  label   = "take cover"
  doc     = "Have cover until the scene ends, or until leaving it."
  book    = "Cover"
  phrases = ["{target} takes {degree} cover", "{target} has {degree} cover", "{target} leaves cover"]
  do      = degree == "no" ? lose(target, "standing_in_cover") : gain(target, "standing_in_cover", { degree = degree })

  param "target" { type = "character" }
  param "degree" {
    type    = "degree_of_cover"
    default = "no"
  }
}

override "action.attack" {
  param "cover" {
    type    = "degree_of_cover"
    default = target.standing_in_cover ? target.standing_in_cover.degree : "no"
    words   = "[behind] [with] {cover} cover"
  }

  rule "cover" {
    book  = "Cover"
    after = "ac_bonus"
    when  = cover != "no"
    do    = cover == "total" ? refuse("{target} has total cover") : [add(ac_bonus, cover.bonus), say("{target} has {cover} cover")]
  }
}

override "action.saving_throw" {
  param "cover" {
    type    = "degree_of_cover"
    default = target.standing_in_cover ? target.standing_in_cover.degree : "no"
    words   = "[behind] [with] {cover} cover"
  }

  rule "cover" {
    book   = "Cover"
    ruling = "An area can reach round total cover, which then counts as three quarters. Leave out anyone whom it does not reach."
    after  = "roll"
    when   = cover != "no" && ability == "dex" && unrolled && !helpless
    do     = add(total, cover.bonus)
  }
}
