# A game with no theme, made to show what features, and the steps that join actions, do.
ruleset "features" {
  defeated = self.life <= 0
}

pool "life" {
  default = 30
  min     = 0
}

stat "guard" {}
stat "rank" { default = 1 }
stat "order" { doc = "Each digit records one thing that happened." }

event "dawn" {}

action "dawn" {
  phrases = ["dawn comes"]
  do      = announce(everyone, "dawn")
}

action "mark" {
  do = set(target.order, target.order * 10 + digit)

  param "target" { type = "character" }
  param "digit" { type = "number" }
}

action "hurt" {
  phrases = ["hurt {target} for {amount}"]
  do      = add(target.life, -amount)

  param "target" { type = "character" }
  param "amount" { type = "number" }
}

action "hit" {
  phrases = ["{attacker} hits {target} [at level {level}]"]

  param "attacker" { type = "character" }
  param "target" { type = "character" }
  param "level" { default = 1 }

  rule "first" { do = mark(target, 1) }
  let "dealt" { value = 2 * level }
  rule "second" { do = [mark(target, 2), hurt(target, dealt)] }
}

tactic "hit" { do = hit(self, enemies[0]) }

# Uses

feature "mend" {
  uses        = self.rank + spare
  restored_by = ["dawn"]
  targets     = 1
  do          = add(target.life, amount)

  param "amount" { default = 3 }
  param "spare" { default = 0 }

  on "dawn" { do = mark(self, uses_left) }
}

test "uses are spent, grow with what they read, and come back before the event's rules" {
  script = <<-EOT
    add A life 1/30
    add B life 1/30
    expect refused A uses mend
    grant mend to A
    expect refused A uses mend on A and B
    A uses mend on B
    expect B.life == 4 and A.features.mend.uses_left == 0
    expect refused A uses mend
    set A rank 3
    expect A.features.mend.uses_left == 2 and A.features.mend.uses == 3
    A uses mend with amount 9
    expect A.life == 10 and A.features.mend.amount == 3
    dawn comes
    expect A.order == 3
    expect B.features.mend.uses_left == 0 and B.features.mend.amount == 3
  EOT
}

test "the GM has the last word on uses" {
  script = <<-EOT
    add A life 1/30
    grant mend to A with uses 5 uses left 0 amount 2
    expect refused A uses mend
    force A uses mend
    expect A.life == 3
    set A mend uses 2
    expect A.features.mend.uses_left == 2
    grant mend to A
    expect A.features.mend.uses_left == 5 and A.features.mend.amount == 2
  EOT
}

feature "well" {
  uses   = 5
  spends = amount
  manual = true
  do     = add(target.life, amount)

  param "amount" { default = 1 }
}

test "a use can take several, and the GM can force a feature that they lack" {
  script = <<-EOT
    add A life 1/30
    force A uses well with amount 2
    expect A.life == 3 and not A.features.well
    grant well to A
    A uses well with amount 4
    expect refused A uses well with amount 2
    A uses well
    expect A.life == 8 and A.features.well.uses_left == 0
  EOT
}

# Several targets, copies and tactics

feature "blast" {
  uses = 1

  param "dice" { type = "dice" }

  rule "spared" {
    when = target.guard > 0
    do   = stop()
  }

  let "rolled" {
    value = roll(dice)
    once  = true
  }

  rule "burn" { do = hurt(target, rolled + len(targets)) }

  on "turn_start" {
    when = uses_left == 0 && self.rank > 1
    do   = set(uses_left, 1)
  }

  tactic "blast" { do = use(self, "blast", enemies) }
}

template "drake" {
  features = {
    fire  = { like = "blast", dice = "1d6" }
    frost = { like = "blast", dice = "1d4", uses = 2, label = "icy wind" }
    mend  = { when = self.rank > 1, amount = self.rank }
  }
}

test "a let that is marked once is rolled for the first target that gets so far" {
  script = <<-EOT
    add D as drake
    add A guard 1
    add B
    add C
    dice 5 2
    D uses fire on A, B and C
    expect A.life == 30 and B.life == 22 and C.life == 22
    D uses frost on B
    expect B.life == 19
  EOT
}

test "each copy has its own name, params and uses" {
  script = <<-EOT
    add D as drake
    add E as drake rank 4
    expect D.features.blast and not D.features.mend and E.features.mend.amount == 4
    expect refused D uses blast
    D uses icy wind on E
    expect said "icy wind uses 2 → 1"
    expect D.features.fire.uses_left == 1 and D.features.frost.uses_left == 1
    revoke fire from D
    D uses blast on E
    expect D.features.frost.uses_left == 0
    revoke blast from E
    expect not E.features.fire and not E.features.frost
  EOT
}

test "a feature's tactic goes first, for each copy, while it has uses" {
  script = <<-EOT
    add D as drake
    add A
    start fight with D and A
    dice 6 1 1
    repeat 4 times play turn against A; next turn
    expect A.life == 30 - 7 - 2 - 2 - 2
  EOT
}

# Modifiers, timers and rules that grant

feature "plated" {
  uses = self.guard

  param "thickness" { default = 2 }
  param "owner" {
    type    = "character"
    default = nobody
  }

  modify "guard" { by = thickness }

  every "1 hour" { do = add(thickness, 1) }
  on "gain" { do = mark(self, 7) }
  on "lose" { do = mark(self, 8) }
}

feature "charged" {
  uses = 2

  modify "rank" { by = uses_left }
}

threshold "overcharged" {
  when = self.rank == 2 && self.features.charged
  do   = mark(self, 9)
}

action "forge" {
  phrases = ["{smith} forges {target}"]
  do      = target.features.plated ? add(target.features.plated.thickness, 10) : grant(target, "plated", { thickness = 4, owner = smith })

  param "smith" { type = "character" }
  param "target" { type = "character" }
}

action "strip" {
  phrases = ["strip {target} of {which}"]
  do      = target.features[which] ? revoke(target, which) : refuse("no")

  param "target" { type = "character" }
  param "which" { type = "feature" }
}

test "rules grant, change and revoke a feature" {
  script = <<-EOT
    add A
    add B
    wait 30 minutes
    B forges A
    expect A.guard == 4 and A.features.plated.uses == 4 and A.order == 7
    B forges A
    wait 59 minutes
    expect A.guard == 14
    wait 61 minutes
    expect A.guard == 16
    remove B
    expect A.features.plated.owner == nobody
    strip A of plated
    expect A.guard == 0 and A.order == 78
    expect refused strip A of plated
  EOT
}

test "a threshold sees a modifier that reads the uses" {
  script = <<-EOT
    add A
    grant charged to A
    expect A.rank == 3 and A.order == 0
    A uses charged
    expect A.order == 9
  EOT
}

feature "stout" {
  modify "max_life" { by = 10 }
}

template "ox" { features = { stout = {} } }

test "a newcomer whose feature raises a maximum arrives full, unless it is typed as hurt" {
  script = <<-EOT
    add A as ox
    add B as ox life 5/30
    expect A.life == 40 and B.life == 5 and B.max_life == 40
  EOT
}

# Steps

feature "late" {
  during "hit" {
    as     = "target"
    before = "dealt"
    do     = mark(target, 5)
  }
}

feature "early" {
  during "hit" "early" {
    as    = "target"
    after = "first"
    do    = mark(target, 3)
  }

  during "hit" {
    as = "target"
    do = mark(target, 6)
  }
}

override "action.hit" {
  rule "beside_early" {
    after = "early"
    when  = target.guard == 4
    do    = mark(target, 4)
  }
}

test "steps after one rule run before those before the next, and a rule can stand beside one" {
  script = <<-EOT
    add A
    add B guard 4
    grant late to B
    grant early to B
    B hits A
    expect A.order == 12
    A hits B
    expect B.order == 134526
  EOT
}

feature "watcher" {
  during "hurt" {
    before = "do"
    do     = [mark(target, self.rank), add(amount, -1)]
  }

  during "hurt" "afterwards" {
    after = "do"
    when  = self == target
    do    = set(self.guard, self.life)
  }
}

test "with no as, bearers step in by turn order, or else the order of adding" {
  script = <<-EOT
    add A rank 1
    add B rank 2
    add C rank 3
    grant watcher to all
    hurt A for 10
    expect A.order == 123 and A.life == 23 and A.guard == 23
    initiative C 9, B 5
    start fight with B and C
    hurt B for 10
    expect B.order == 321
  EOT
}

condition "warded" {
  max_level = 5

  during "hit" {
    as     = "target"
    before = "second"
    when   = self.warded.level >= action.level
    do     = [lose(), stop("warded")]
  }
}

feature "quick_ward" {
  uses = 3

  during "hit" {
    as     = "target"
    after  = "first"
    spends = 2
    do     = gain(self, "warded", { level = uses_left })
  }
}

test "what is gained in an action joins its later steps, and a stop ends the action" {
  script = <<-EOT
    add A
    add B
    grant quick ward to B
    A hits B
    expect B.life == 30 and not B.warded and B.features.quick_ward.uses_left == 1
    A hits B
    expect B.life == 28
    inflict warded 2 on B
    A hits B at level 3
    expect B.life == 22 and B.warded
  EOT
}

feature "thorns" {
  uses = 1

  during "hurt" {
    as     = "target"
    spends = 1
    do     = hurt(self, 1)
  }
}

test "a use is spent before the step runs" {
  script = <<-EOT
    add A
    grant thorns to A
    hurt A for 5
    expect A.life == 24
  EOT
}

# Decisions

feature "rally" {
  uses = 1

  on "turn_start" {
    spends  = 1
    offer   = "Does {self} rally?"
    unasked = self.life < 10
    do      = add(self.life, 5)
  }
}

test "an event can offer, and unasked answers while time passes" {
  script = <<-EOT
    add A life 20/30
    add B life 5/30
    grant rally to all
    wait 2 rounds
    expect A.life == 20 and B.life == 10
    start fight
    choose yes
    expect A.life == 25 and A.features.rally.uses_left == 0
  EOT
}

choice "wager" {
  question = "What does {self} stake?"
  waits    = true
  default  = "nothing"

  answer "nothing" { result = 0 }

  answer "life" {
    do     = add(self.life, -points)
    result = 2 * points

    param "points" { type = "number" }
  }
}

action "bet" {
  phrases = ["{target} bets"]
  do      = add(target.guard, 1 + ask(target, "wager"))

  param "target" { type = "character" }
}

test "ask gives the result of a choice that waits" {
  script = <<-EOT
    add A
    A bets
    choose life 4
    expect A.life == 26 and A.guard == 9
    repeat 2 times A bets
    expect A.guard == 11
  EOT
}
