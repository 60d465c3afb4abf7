# A game with no theme, made to show each thing that the engine does.
ruleset "language" {
  round = "10 seconds"
}

unit "watch" { length = "4 hours" }

option "bonus" { default = 1 }

pool "life" { default = 10 }
stat "guard" { min = 0 }
stat "cap" { default = 100 }
stat "capped" { max = self.cap }
stat "double" { value = self.guard * 2 }
stat "order" { doc = "Each digit records one thing that happened." }
stat "friend" { type = "character" }
stat "colours" { type = "list of colour" }
stat "motto" { default = "none" }
stat "mood" {
  values  = ["calm", "angry"]
  default = "calm"
}

table "colour" {
  rows = {
    red  = { heat = 2, aliases = ["crimson"] }
    blue = { heat = -1 }
  }
}

action "mark" {
  phrases = ["mark {target} {digit}"]
  param "target" { type = "character" }
  param "digit" { type = "number" }
  do = set(target.order, target.order * 10 + digit)
}

# Values

condition "shield" {
  modify "guard" { by = 3 }
}

condition "halved" {
  modify "guard" { to = floor(self.guard / 2) }
  modify "max_life" { to = floor(max_life / 2) }
}

condition "weak" {
  modify "guard" { by = -10 }
}

item "helm" {
  modify "guard" { by = options.bonus }
}

test "base reads a stat without its modifiers" {
  script = <<-EOT
    add A guard 4
    inflict weak on A
    expect A.guard == 0 && base(A.guard) == 4 && base(A[knack.wit.uses]) == A.late
  EOT
}

test "a read is the base, every by, every to, then the limits" {
  script = <<-EOT
    add A guard 2
    inflict halved on A
    inflict shield on A
    expect A.guard == 2 && A.double == 4
    inflict weak on A
    expect A.guard == 0
    clear weak from A
    clear halved from A
    expect A.guard == 5
  EOT
}

test "a falling maximum lowers the pool for good" {
  script = <<-EOT
    add A life 10
    inflict halved on A
    clear halved from A
    expect A.life == 5 && A.max_life == 10
    set A max_life 3
    set A max_life 9
    expect A.life == 3
  EOT
}

action "wear_down" {
  phrases = ["wear {target} down"]
  param "target" { type = "character" }
  do = add(target.capped, -1)
}

test "a limit that moves hides the base without losing it" {
  script = <<-EOT
    add A capped 50
    set A cap 20
    expect A.capped == 20
    option bonus 2
    set A cap 100
    expect A.capped == 50
    set A cap 20
    wear A down
    expect A.capped == 19
  EOT
}

test "a worn item modifies only while it is worn and carried" {
  script = <<-EOT
    add A
    expect refused A equips helm
    give helm to A
    expect A.guard == 0
    A equips helm
    option bonus 4
    expect A.guard == 4 && equipped(A, "helm")
    expect refused take 2 helms from A
    take helm from A
    expect A.guard == 0 && carried(A, "helm") == 0
  EOT
}

test "lists, words and links" {
  script = <<-EOT
    add B
    add A colours crimson, blue friend B mood angry motto "never give up"
    expect "red" in A.colours and sum(A.colours, .heat) == 1
    expect A.friend == B && A.mood == "angry" && A.motto == "never give up"
    remove B
    expect A.friend == nobody && (A.friend?.life ?? -1) == -1
    set A colours none
    expect len(A.colours) == 0 && len([A, A.friend]) == 1
  EOT
}

# Actions

action "hurt" {
  phrases = ["hurt {target} {amount} [by {source}] [twice over]"]
  result  = amount
  param "target" { type = "character" }
  param "amount" { type = "number" }
  param "source" { default = nobody }
  param "twice_over" { type = "flag" }

  rule "toll" {
    once = true
    when = source != nobody
    do   = add(source.life, -1)
  }
  rule "double" {
    when = twice_over
    do   = set(amount, amount * 2)
  }
  rule "untouchable" {
    when = target.guard > 9
    do   = [refuse("{target} is untouchable"), mark(target, 7)]
  }
  rule "spared" {
    when = target.shield
    do   = [set(amount, 0), stop()]
  }
  rule "wound" { do = add(target.life, -amount) }
}

action "siphon" {
  phrases = ["{user} siphons {target}"]
  param "user" { type = "character" }
  param "target" { type = "character" }
  let "offered" { value = 3 }
  do = [add(user.order, hurt(target, offered, nobody, true)), mark(user, offered)]
}

item "bomb" {
  targets = 2
  param "power" { type = "number" }
  rule "everyone_near" {
    each = { other = everyone }
    when = other == target || other.friend == target
    do   = hurt(other, power)
  }
}

test "stop ends one target, refuse the whole command, and force goes on after it" {
  script = <<-EOT
    add A
    add B
    add C guard 10
    inflict shield on A
    hurt A and B 1 twice over by C
    expect A.life == 10 && B.life == 8 && C.life == 9
    expect refused hurt B and C 1
    force hurt B and C 1
    expect B.life == 7 && C.life == 8 && C.order == 7
  EOT
}

test "a result comes back, and a changed param does not" {
  script = <<-EOT
    add A
    add B
    A siphons B
    expect A.order == 63
  EOT
}

test "items take params, go over lists and count their targets" {
  script = <<-EOT
    add A
    add B friend A
    add C
    use bomb on A with power 4
    expect A.life == 6 && B.life == 6 && C.life == 10
    expect refused use bomb on all with power 1
  EOT
}

# Thresholds

threshold "low" {
  when = self.life <= 2
  do   = mark(self, 1)
}

threshold "lower" {
  when = self.life <= 1
  do   = [mark(self, 2), refuse("not under a threshold"), mark(self, 9)]
}

threshold "grief" {
  when = self.friend != nobody && self.friend.life <= 0
  do   = mark(self, 3)
}

test "thresholds fire on the edge, in order, and again after re-arming" {
  script = <<-EOT
    add A
    hurt A 9
    expect A.order == 12
    hurt A 1
    expect A.order == 12
    set A life 2
    set A life 1
    expect A.order == 122
    add B life 0/10
    expect B.order == 12
    option bonus 2
    hurt B 1
    expect B.order == 12
  EOT
}

test "a threshold sees a change to someone else" {
  script = <<-EOT
    add A
    add B friend A
    hurt A 10
    expect B.order == 3
    undo
    hurt A 10
    expect B.order == 3
  EOT
}

action "must_be_bare" {
  guard = true
  param "who" { type = "character" }
  when = who.shield
  do   = refuse("{who} is shielded")
}

action "nick" {
  param "target" { type = "character" }
  do = [must_be_bare(target), mark(target, 4)]
}

condition "nagging" {
  on "round_end" { do = [nick(self), mark(self, 5)] }
}

test "under an event a refusal ends its action, or a guard's caller, and is reported" {
  script = <<-EOT
    add A
    inflict nagging on A
    wait 1 round
    inflict shield on A
    wait 1 round
    expect said "refused: A is shielded"
    expect A.order == 455
  EOT
}

# Conditions

condition "ticking" {
  every "1 minute" { do = add(self.guard, 1) }
}

condition "pile" {
  stacking  = "add"
  max_level = 5
}

condition "peak" { stacking = "highest" }

condition "latest" {
  stacking = "replace"
  every "1 minute" { do = add(self.guard, 1) }
}

condition "wound" {
  stacking = "separate"
  param "depth" { default = 1 }
  on "round_end" { do = [add(self.order, depth), add(depth, 1)] }
}

condition "watched" {
  on "gain" { do = mark(self, 1) }
  on "expire" { do = mark(self, 2) }
  on "lose" { do = mark(self, 3) }
}

test "by default, gaining again keeps the timer and the longer duration" {
  script = <<-EOT
    add A
    inflict ticking on A for 2 minutes
    wait 50 seconds
    inflict ticking on A for 20 seconds
    wait 10 seconds
    expect A.guard == 1
    inflict ticking on A until end of scene
    wait 1 watch
    expect A.ticking && A.guard == 241
    inflict ticking on A for 1 minute
    end scene
    expect A.ticking
    wait 1 minute
    expect !A.ticking
  EOT
}

test "the ruleset says whether levels add, the higher stays, the new replaces, or both run" {
  script = <<-EOT
    add A
    inflict pile 2 on A
    inflict pile 4 on A
    inflict peak 3 on A for 1 minute
    inflict peak 2 on A for 1 day
    expect A.pile.level == 5 && A.peak.level == 3
    inflict latest on A
    wait 50 seconds
    inflict latest on A
    wait 50 seconds
    expect A.guard == 0 && !A.peak && A.peak.level == 0
    inflict wound "arm" on A
    inflict wound "leg" on A with depth 10
    expect A.order == 0
    wait 2 rounds
    expect A.order == 1 + 2 + 10 + 11
    clear wound "arm" from A
    expect A.wound.label == "leg"
  EOT
}

test "a condition hears of its own coming and going" {
  script = <<-EOT
    add A
    inflict watched on A for 1 round
    wait 1 round
    inflict watched on A
    clear watched from A
    expect A.order == 12313
  EOT
}

# Time

condition "clockwork" {
  on "turn_start" { do = mark(self, 1) }
  on "turn_end" { do = mark(self, 2) }
  on "round_end" { do = mark(self, 3) }
  every "1 round" { do = mark(self, 4) }
}

condition "asleep" { skips_turn = true }

condition "fidgety" {
  on "turn_end" { do = set(self.cap, roll("1d2")) }
}

condition "counting" {
  on "turn_start" { do = add(self.guard, 1) }
}

test "at one instant: round end, timers, expiries, next turn" {
  script = <<-EOT
    add A
    inflict clockwork on A for 2 rounds
    start fight
    next round
    expect A.order == 12341
    next round
    expect A.order == 12341234
  EOT
}

test "part rounds carry over" {
  script = <<-EOT
    add A
    inflict counting on A
    wait 7 seconds
    expect A.guard == 0
    wait 7 seconds
    wait 6 seconds
    expect A.guard == 2
    wait 0.33334 minutes
    expect A.guard == 4
  EOT
}

test "until someone's next turn, wherever they stand" {
  script = <<-EOT
    add A
    add B
    add C
    start fight
    next turn
    inflict shield on C until start of A's next turn
    inflict weak on A until end of C's next turn
    inflict halved on B until end of B's next turn
    next turn
    expect C.shield && A.weak && B.halved
    next turn
    expect !C.shield && !A.weak && B.halved
    next turn
    expect B.halved
    next turn
    expect !B.halved
  EOT
}

test "until the turn of someone who has gone, or who only watches" {
  script = <<-EOT
    add A
    add B
    add C
    add D
    start fight with A, B, C
    inflict shield on A until end of C's next turn
    inflict weak on A until start of D's next turn
    remove C
    next turn
    expect A.shield && A.weak
    next turn
    expect !A.shield && !A.weak
  EOT
}

test "skipped turns, latecomers, and new initiative give nobody two turns or none" {
  script = <<-EOT
    add A
    add B
    add C
    add D
    inflict counting on all
    inflict asleep on B
    start fight with A, B, C
    initiative C 9, B 5, A 1
    next turn
    expect [A.guard, B.guard, C.guard] == [1, 0, 1]
    D joins at 20
    next turn
    expect [A.guard, B.guard, C.guard, D.guard] == [1, 1, 1, 1]
    wait 1 minute
    next round
    expect [A.guard, B.guard, C.guard, D.guard] == [8, 8, 8, 8]
  EOT
}

test "leaving and joining again moves the turn that a duration waits for" {
  script = <<-EOT
    add 3 N
    initiative N 1 30, N 2 20, N 3 10
    start fight
    N 2 leaves
    N 2 joins at 1
    inflict shield on N 1 until start of N 2's next turn
    next turn
    expect N_1.shield
    next turn
    expect !N_1.shield
  EOT
}

test "a fight in which nobody can act still moves" {
  script = <<-EOT
    add A
    inflict asleep on A for 2 rounds
    start fight
    next turn
    expect A.asleep
    next turn
    expect !A.asleep
  EOT
}

test "a wait of ages skips what cannot matter and nothing else" {
  script = <<-EOT
    add A
    inflict watched on A for 100000 weeks
    wait 99999 weeks
    expect A.watched
    wait 1000000 weeks
    expect A.order == 123
  EOT
}

# Questions

action "quiz" {
  phrases = ["quiz {target} {left}"]
  param "target" { type = "character" }
  param "left" { type = "number" }
  when = left > 0
  do   = ask(target, "quiz", left)
}

choice "quiz" {
  param "left" { type = "number" }
  answer "pay" {
    param "n" { type = "number" }
    do = [mark(self, n), quiz(self, left - n)]
  }
  answer "walk_away" {
    when = self.guard > 0
    do   = dismiss(self)
  }
}

test "questions wait in order, and a follow-up keeps its place" {
  script = <<-EOT
    add A
    add B
    quiz A 5
    quiz B 1
    choose pay 2
    expect refused choose walk away
    choose pay 3
    choose pay 1
    expect A.order == 23 && B.order == 1
    quiz A and B 9
    quiz B 9
    force choose walk away for B
    expect refused choose pay 1 for B
    remove A
    expect refused choose pay 1
  EOT
}

# Dice

action "gamble" {
  phrases = ["{target} gambles"]
  param "target" { type = "character" }
  do = [set(target.guard, roll("{target.life}d{target.cap}kh1") + max_roll("2d{target.life}")), set(target.order, max(rolls("3d6")))]
}

test "dice can be built from stats" {
  script = <<-EOT
    add A life 2 cap 8
    dice 3 7 1 5 2
    A gambles
    expect A.guard == 11 && A.order == 5
  EOT
}

# Declarations can stand in any order.

table "knack" {
  column "uses" { type = "stat" }
  rows = { wit = { uses = "late" } }
}

formula "rating" {
  param "who" { type = "character" }
  param "which" { type = "stat" }
  value = who[which]
}

stat "late" { value = later(self) + self.last.depth }

formula "later" {
  param "who" { type = "character" }
  value = who.guard + 1
}

condition "last" {
  param "depth" { default = 5 }
}

test "a derived stat can be named before what it is made of" {
  script = <<-EOT
    add A guard 1
    expect rating(A, knack.wit.uses) == 7
  EOT
}
