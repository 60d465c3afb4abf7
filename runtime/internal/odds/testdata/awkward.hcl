# All that a state can hold besides stats, for the games that are checked against brute force.
ruleset "awkward" {
  extends    = "chances.hcl"
  initiative = roll("1d2") + self.might
}

table "element" {
  rows = { fire = { bite = "1d2" }, ice = { bite = "1d2+1" } }
}

pool "luck" {
  shared  = true
  default = 3
  min     = 0
}

stat "resist" { per = "element" }
stat "rival" { type = "character" }
stat "scars" { type = "list of element" }

stat "blade" {
  type    = "dice"
  default = "1d2"
}

pool "poise" {
  max = 3 + self.might
  min = 0
}

condition "lingering" {
  distinct = "element"
  duration = "2 rounds"

  param "element" { type = "element" }

  on "turn_start" { do = add(self.hp, min(0, self.resist[element] - 1)) }
  on "expire" { do = add(self.scars, element) }
}

condition "blessed" {
  stacking = "separate"
  duration = "until end of {self}'s next turn"

  modify "might" {
    by    = 1
    group = "grace"
  }
}

condition "stunned" {
  skips_turn = true
  duration   = "1 round"
}

condition "frail" {
  stacking  = "add"
  max_level = 2
  duration  = "9 seconds"

  modify "max_hp" { by = -2 * level }
  every "4 seconds" { do = add(self.score, level) }
}

# A copy that ends and is gained again is another copy, whatever came and went before it.
condition "restless" {
  stacking = "separate"
  duration = "2 rounds"

  on "turn_end" "again" {
    when = self.score < 2
    do   = [lose(), add(self.score, 1), gain(self, "restless")]
  }

  on "turn_end" "ache" { do = add(self.hp, -1) }
}

item "charm" {
  modify "might" {
    by    = 2
    group = "grace"
  }
}

item "salve" { do = add(target.hp, roll("1d2")) }

choice "price" {
  question = "What does {self} pay?"
  default  = ["poise", "blood"]

  answer "poise" {
    when = self.poise > 2
    do   = add(self.poise, -2)
  }

  answer "blood" { do = add(self.hp, -1) }
}

choice "omen" {
  question = "Does {self} heed it?"

  answer "heed" { do = add(self.score, 3) }
}

threshold "bloodied" {
  when = self.hp <= 5
  do   = ask(self, "price")
}

action "slash" {
  phrases = ["{a} slashes {b}"]
  do      = [add(b.hp, -roll(a.blade)), set(b.rival, a)]

  param "a" { type = "character" }
  param "b" { type = "character" }
}

action "hex" {
  phrases = ["{a} hexes {b}"]

  param "a" { type = "character" }
  param "b" { type = "character" }

  let "kind" { value = random(element) }

  rule "cling" { do = [gain(b, "lingering", { element = kind }), add(b.resist[kind], roll(kind.bite) - 2)] }
}

action "gamble" {
  phrases = ["{a} gambles with {b}"]

  param "a" { type = "character" }
  param "b" { type = "character" }

  let "die" { value = roll("1d4") }

  rule "pay" { do = add(shared.luck, die > 2 ? -1 : 0) }

  rule "broke" {
    when = shared.luck < 2
    do   = refuse("no luck is left")
  }

  rule "win" { do = die == 1 ? ask(a, "omen") : die == 2 ? give(b, "salve") : gain(b, "blessed") }
}

action "trip" {
  phrases = ["{a} trips {b}"]
  do      = set_initiative(b, roll("1d3"))

  param "a" { type = "character" }
  param "b" { type = "character" }
}

action "race" {
  phrases = ["{a} races {b}"]
  do      = add(b.score, floor(initiative(a)) + roll("1d3"))

  param "a" { type = "character" }
  param "b" { type = "character" }
}

action "nap" {
  phrases = ["{a} naps by {b}"]
  do      = [add(b.hp, 1), pass("1d3 seconds"), pass(a.hp > 6 ? "1 round" : "1 second")]

  param "a" { type = "character" }
  param "b" { type = "character" }
}

action "volley" {
  phrases = ["{a} pelts {b}"]
  do      = "add(b.hp, sum(1..2, roll('1d3')) >= 4 ? -2 : -1)"

  param "a" { type = "character" }
  param "b" { type = "character" }
}

action "spite" {
  phrases = ["{a} spites {b}"]
  do      = "add(b.hp, -roll('1d3') - (a.rival?.might ?? 0) - len(a.scars) - (acting == a ? 1 : 0))"

  param "a" { type = "character" }
  param "b" { type = "character" }
}

tactic "mend" {
  before = "flail"
  when   = self.hp < 3 && carried(self, "salve") > 0
  do     = use(self, "salve")
}

override "tactic.flail" {
  when = self.might != 0
  do   = add(random(enemies).hp, -3)
}

override "tactic.jab" { do = "add(least(enemies, .hp).hp, -2 - roll('1d2'))" }
