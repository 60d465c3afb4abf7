# Each part of the body has its own hit points and armour. A d20 says where a blow lands.
ruleset "locations" { title = "Hit locations" }

table "location" {
  rows = {
    legs  = { from = 1, to = 8, share = 3 }
    chest = { from = 9, to = 12, share = 2 }
    arms  = { from = 13, to = 18, share = 4 }
    head  = { from = 19, to = 20, share = 3 }
  }
}
pool "hp" { default = 12 }
stat "armour" { per = "location" }
pool "flesh" {
  per = "location"
  max = ceil(self.max_hp / location.share)
}
stat "useless" { value = "filter(location, self.flesh[#] <= 0)" }

item "helmet" {
  modify "armour" {
    row = "head"
    by  = 4
  }
}

action "hit" {
  phrases = ["hit {target} for {amount} [in the {aim}]"]
  param "target" { type = "character" }
  param "amount" { type = "number" }
  param "aim" {
    type    = "location"
    default = null
  }
  let "part" { value = "aim ?? location[roll('1d20')]" }
  let "wound" { value = max(0, amount - target.armour[part]) }
  rule "hurt" { do = [add(target.hp, -wound), add(target.flesh[part], -wound)] }
}
