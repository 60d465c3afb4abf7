chapter "spell_cover" {
  doc   = "Where spells meet cover. It stands apart, so that either can be left out."
  needs = ["spells", "cover"]
}

override "action.spell_strikes" {
  rule "sacred_flame" {
    doc   = "Cover is no help against it."
    book  = "Sacred Flame"
    after = "holds"
    when  = spell == "sacred_flame" && target.standing_in_cover && total < 0

    do = [
      saving_throw(target, "dex", dc, amount, type, {
        cover = "no", for_half = for_half, magical = true, source = caster, with_advantage = with_advantage, with_disadvantage = with_disadvantage
      }),
      stop(),
    ]
  }
}
