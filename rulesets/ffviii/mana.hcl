chapter "mana" {
  doc   = "Junctioning, casting, and the stones that pay for spells."
  needs = ["poisons"]
}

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
  button  = self.sorceress || self.blue_mage || len(self.guardians) > 0

  param "caster" { type = "character" }
  param "cost" {
    type  = "number"
    label = "mana"
  }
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
  param "cost" {
    type  = "number"
    label = "mana"
  }

  rule "able" { do = must_be_able(target) }

  rule "no_device" {
    when = !target.augmented
    do   = refuse("{target} is not augmented, and has nothing to channel mana through")
  }

  rule "pay" { do = spend_mana(target, cost) }
}

action "spend_mana" {
  doc     = "Pay mana, if there is enough."
  guard   = true
  book    = "Mana"
  phrases = ["{who} spends {cost} mana"]
  aliases = ["-", "loses", "uses", "burns"]

  param "who" { type = "character" }
  param "cost" {
    type  = "number"
    label = "mana"
  }

  rule "too_little" {
    when = who.mana < cost
    do   = refuse("{who} has only {who.mana} mana, and needs {cost}")
  }

  rule "pay" { do = add(who.mana, -cost) }
}

action "call_on" {
  doc   = "Called first by a Guardian Force's abilities: it must be junctioned, and its host pays any mana."
  guard = true
  book  = "Mana"

  param "gf" { type = "character" }
  param "cost" { default = 0 }

  rule "junctioned" {
    when = gf.host == nobody
    do   = refuse("{gf} must be junctioned first")
  }

  rule "able" { do = must_be_able(gf) }

  rule "pay" {
    when = gf.host != nobody
    do   = [must_be_able(gf.host), spend_mana(gf.host, cost)]
  }
}

feature "gf_attack" {
  doc   = "A Guardian Force's ability that harms. The book describes none, so the GM gives its numbers, or writes a feature like this one."
  book  = "Mana"
  label = "GF attack"

  param "amount" { default = 0 }
  param "cost" { default = 0 }

  rule "pay" {
    once = true
    do   = call_on(self, cost)
  }

  rule "harm" { do = target == self ? refuse("say whom it is used on") : damage(target, amount, "magical", self) }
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
  tags    = ["stone"]
  facts   = { mana = 10 }
}

item "magic_stone" {
  doc   = "Pays up to 25 mana of one spell."
  book  = "Item Effects"
  tags  = ["stone"]
  facts = { mana = 25 }
}

item "wizard_stone" {
  doc   = "Pays up to 50 mana of one spell."
  book  = "Item Effects"
  tags  = ["stone"]
  facts = { mana = 50 }
}

item "energy_crystal" {
  doc   = "Pays up to 100 mana of one spell. Its other uses are the GM's."
  book  = "Item Effects"
  tags  = ["stone"]
  facts = { mana = 100 }
}

invariant "a junction is known at both ends" {
  holds = self.host == nobody || has(self.host.guardians, self) && self.host.junctioned
}
