# Common attacks are in a table, a monster has its own, and a weapon lends one while it is held.
ruleset "monsters" { title = "A monster's own attacks" }

table "attack" {
  open = true
  column "bonus" { default = 0 }
  column "damage" { type = "dice" }
  rows = {
    punch = { damage = "1d2" }
    slash = { damage = "1d8", bonus = 2 }
  }
}

pool "hp" { default = 10 }
stat "guard" { default = 12 }
stat "attacks" {
  type    = "list of attack"
  default = ["punch"]
}

template "wolf" {
  stats = { hp = 11, attacks = [{ name = "bite", bonus = 4, damage = "2d4+2" }] }
}

item "cursed_sword" {
  on "equip" { do = add(self.attacks, "slash") }
  on "unequip" {
    rule "cling" {
      when = in_fight
      do   = refuse("the sword will not leave {self}'s hand")
    }
    rule "let_go" { do = remove(self.attacks, "slash") }
  }
}

action "strike" {
  phrases = ["{attacker} attacks {target} with {attack}"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "attack" { type = "attack" }

  rule "known" {
    when = !has(attacker.attacks, attack)
    do   = refuse("{attacker} has no {attack}")
  }
  let "total" { value = roll("1d20") + attack.bonus }
  rule "land" { do = total >= target.guard ? add(target.hp, -roll(attack.damage)) : say("a miss") }
}
