# Valid rules that go wrong only in play.
ruleset "faults" {}

stat "a" {}
stat "b" {}
stat "friend" { type = "character" }
stat "text" { default = "x" }
stat "share" { value = floor(100 / (self.b - 13)) }

threshold "ping" {
  when = self.a == 1
  do   = set(self.a, 2)
}

threshold "pong" {
  when = self.a == 2
  do   = set(self.a, 1)
}

action "go" {
  phrases = ["go {target} {how}"]
  param "target" { type = "character" }
  param "how" { values = ["round", "zero", "huge", "nobody", "slow", "wordy", "forked", "either"] }

  rule "first" { do = add(target.b, roll("1d6")) }
  rule "round" {
    when = how == "round"
    do   = again(target)
  }
  rule "zero" {
    when = how == "zero"
    do   = set(target.b, floor(1 / target.a))
  }
  rule "either" {
    when = how == "either"
    do   = set(target.b, (target.a > 0 || 1 / target.a > 0) ? 1 : 2)
  }
  rule "huge" {
    when = how == "huge"
    do   = "set(target.b, (target.b + 1) ** 99)"
  }
  rule "nobody" {
    when = how == "nobody"
    do   = set(target.b, target.friend.b)
  }
  rule "slow" {
    when = how == "slow"
    do   = "set(target.b, count(1..99999, count(1..99999, # > 0) > 0))"
  }
  rule "wordy" {
    when = how == "wordy"
    each = { n = "1..99" }
    do   = set(target.text, "{target.text}{target.text}")
  }
  rule "forked" {
    when = how == "forked"
    do   = fork(99)
  }
}

formula "bottomless" {
  value = "sum([1, 2], # + n)"
  param "n" {
    type    = "number"
    default = bottomless()
  }
}

action "announce" {
  phrases = ["announce {target}"]
  param "target" { type = "character" }
  do = stop("{floor(1 / target.a)}")
}

action "again" {
  param "target" { type = "character" }
  do = go(target, "round")
}

action "fork" {
  param "n" { type = "number" }
  when = n > 0
  do   = [fork(n - 1), fork(n - 1)]
}
