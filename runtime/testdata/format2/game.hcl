ruleset "format2" { defeated = self.hp <= 0 }

table "element" {
  rows = { fire = {}, cold = {} }
}

pool "hp" { default = 20 }
stat "doom" { shared = true }
stat "resist" { per = "element" }
stat "blade" { type = "dice" }

condition "burning" {
  distinct = "kind"

  param "kind" { type = "element" }
}

action "hit" {
  phrases = ["{who} hits {target}"]

  param "who" { type = "character" }
  param "target" { type = "character" }

  do = add(target.hp, -roll(who.blade))
}
