# Small dice, and every way in which a rule can depend on a stat, a roll or the time.
ruleset "chances" {
  defeated = self.hp == 0
}

pool "hp" {
  default = 9
  min     = 0
}

stat "might" { default = 0 }
stat "score" { default = 0 }
stat "grit" { value = self.hp > 5 ? 1 : 0 }

threshold "hurt" {
  when = self.hp <= 4
  do   = gain(self, "shaken", "2 rounds")
}

condition "shaken" {
  modify "might" { by = self.hp > 2 ? -1 : 1 }
}

condition "burning" {
  param "heat" {
    type    = "number"
    default = 0
  }

  every "2 rounds" {
    do = [add(self.hp, heat > 1 ? -1 : 0), set(heat, roll("1d3"))]
  }
}

action "jab" {
  phrases = ["{a} jabs {b}"]
  do      = add(b.hp, -roll("1d3"))

  param "a" { type = "character" }
  param "b" { type = "character" }
}

action "hook" {
  phrases = ["{a} hooks {b}"]
  do      = add(b.hp, -max(0, roll("1d3") + a.might))

  param "a" { type = "character" }
  param "b" { type = "character" }
}

action "shove" {
  phrases = ["{a} shoves {b}"]
  do      = add(b.hp, -roll("1d3") * (1 + a.grit))

  param "a" { type = "character" }
  param "b" { type = "character" }
}

action "mirror" {
  phrases = ["{a} mirrors {b}"]
  do      = set(b.score, base(a.hp) + roll("1d3"))

  param "a" { type = "character" }
  param "b" { type = "character" }
}

# For a character who has 7 already, this changes nothing.
action "level" {
  phrases = ["{a} levels with {b}"]
  do      = [set(a.hp, 7), add(b.hp, -roll("1d3"))]

  param "a" { type = "character" }
  param "b" { type = "character" }
}

action "dare" {
  phrases = ["{a} dares {b}"]

  param "a" { type = "character" }
  param "b" { type = "character" }

  let "die" { value = a.hp > 6 ? roll("1d6") : roll("1d4") }

  rule "tell" { do = say("{a} rolls {die}") }

  rule "balk" {
    when = die == 1
    do   = refuse("{a} balks")
  }

  rule "land" { do = add(b.hp, die % 2 == 0 ? -1 : die >= 5 ? -2 : 0) }
}

action "peek" {
  result = die

  let "die" { value = roll("1d4") }

  rule "tell" {
    when = die == 4
    do   = say("four")
  }
}

action "guess" {
  phrases = ["{a} guesses"]
  do      = set(a.score, peek())

  param "a" { type = "character" }
}

action "pool" {
  phrases = ["{a} counts {n}"]
  do      = "set(a.score, count(rolls('{n}d10'), # >= 8))"

  param "a" { type = "character" }
  param "n" { type = "number" }
}

action "best" {
  phrases = ["{a} tries"]

  param "a" { type = "character" }

  let "faces" { value = rolls("3d3") }

  rule "mark" { do = "set(a.score, 10 * count(faces, # == 3) + max(faces) + sum(filter(faces, # > a.might + 1)))" }
}

action "first" {
  phrases = ["{a} leads"]

  param "a" { type = "character" }

  let "faces" { value = rolls("2d3") }

  rule "mark" { do = "set(a.score, 10 * count(faces, # == 3) + filter(faces, # > 0)[0])" }
}

action "step" {
  phrases = ["{a} staggers"]
  do      = add(a.score, roll("1d2") == 1 ? 1 : -1)

  param "a" { type = "character" }
}

# Those with might flail, and hit one time in so many.
tactic "flail" {
  when = self.might > 0
  do   = add(enemies[0].hp, roll("1d{self.might}") == 1 ? -9 : 0)
}

tactic "jab" {
  when = self.might == 0
  do   = jab(self, enemies[0])
}
