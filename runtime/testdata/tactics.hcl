# A game in which a blow lands 3 times in 5, made to show what tactics do.
ruleset "tactics" {
  defeated = self.life == 0
  killed   = self.dead
}

option "needs" { default = 3 }

pool "life" {
  default = 1
  min     = 0
}

pool "daylight" {
  shared  = true
  default = 1000
}

stat "turns" { doc = "How many have started." }
stat "idle" { default = false }
stat "wild" { default = false }
stat "proud" { default = false }
stat "boom" { default = false }

condition "dead" {}

condition "dazed" {
  skips_turn = true
  manual     = true
}

condition "gagged" { manual = true }

condition "doomed" {
  manual = true

  on "round_end" { do = add(self.life, -1) }
}

on "turn_start" { do = add(self.turns, 1) }

on "round_end" {
  shared = true
  do     = add(shared.daylight, -1)
}

on "play_out" {
  when = self.proud
  do   = set_initiative(self, 20)
}

item "tonic" { do = add(target.life, 1) }

on "item_used" {
  when = user != nobody && user.gagged
  do   = refuse("{user} cannot drink")
}

threshold "falls" {
  when = self.life == 0
  do   = self.wild ? ask(self, "last_words") : ask(self, "fate")
}

choice "fate" {
  default = ["lives", "dies"]

  answer "lives" {
    when = self.proud
    do   = say("{self} lives")
  }

  answer "dies" { do = gain(self, "dead") }
}

choice "last_words" {
  answer "none" { do = say("silence") }
}

tactic "blow_up" {
  when = self.boom
  do   = [set(self.life, 0), set(enemies[0].life, 0)]
}

tactic "revive" {
  when = len(fallen) > 0 && carried(self, "tonic") > 0
  do   = use(self, "tonic", fallen[0])
}

tactic "drink" {
  when = self.life < self.max_life && carried(self, "tonic") > 0
  do   = use(self, "tonic")
}

tactic "lash_out" {
  when = self.wild
  do   = add(random(enemies).life, -1)
}

tactic "strike" {
  when = !self.idle
  do   = "roll('1d5') >= options.needs ? add(least(enemies, .life).life, -1) : []"
}

test "least and greatest take the first in a tie" {
  script = <<-EOT
    expect least(everyone, .life) == nobody
    add A life 2
    add B life 1
    add C life 1
    add D life 2
    expect least(everyone, .life) == B && greatest(everyone, .life) == A
    expect greatest([3, -5, 4], abs(#)) == -5 && least([1, 2, 3], abs(# - 5 / 2)) == 2
    expect least(filter(everyone, .life > 1), count(everyone, .life > 0)) == A
  EOT
}

test "the first tactic that fits is played, and no other" {
  script = <<-EOT
    add A life 1/3
    add B life 5
    give tonic to A
    start fight
    play turn against B
    expect A.life == 2 && carried(A, "tonic") == 0 && B.life == 5 && acting == B
    expect said "A's tactic: drink"
  EOT
}

test "one turn goes by the party, and leaves its questions to the GM" {
  script = <<-EOT
    add Foe
    add Pal
    add Hero
    start fight
    expect refused play turn
    expect refused play turn against Foe
    group party Hero
    dice 5
    play turn
    expect Hero.life == 0 && Pal.life == 1 && !Hero.dead
    choose dies
    play turn
    expect said "Pal has no tactic that fits"
  EOT
}

test "a random pick is a die with a side for each" {
  script = <<-EOT
    add A wild
    add 3 B life 5
    start fight
    dice 2
    play turn against B *
    expect map(everyone, .life) == [1, 5, 4, 5]
  EOT
}

test "a refused item is not spent, and does nothing" {
  script = <<-EOT
    add A life 1/3
    add B
    give tonic to A
    inflict gagged on A
    start fight
    play turn against B
    expect said "A cannot drink"
    expect A.life == 1 && carried(A, "tonic") == 1
  EOT
}

test "the fallen can be helped" {
  script = <<-EOT
    add A
    add B life 0/1
    add C
    give tonic to A
    start fight
    play turn against C
    expect B.life == 1
  EOT
}

test "the defeated and the dazed play no tactic, though their turns start" {
  script = <<-EOT
    add Down life 0/1
    add Dazed
    add Up
    add Foe
    inflict dazed on Dazed
    dice 1 1 5
    play out Down, Dazed and Up against Foe
    expect Foe.life == 0 && round_number == 2 && Down.turns == 2 && Dazed.turns == 2 && Foe.turns == 1
    expect said "won in round 2; standing: Dazed and Up"
  EOT
}

test "a fight goes on from the turn that it is at, and newcomers join it" {
  script = <<-EOT
    add A
    add B
    add Watcher
    add Late
    start fight with A, B and Watcher
    next turn
    dice 1 5
    play out A and Late against B
    expect B.life == 0 && acting == Late && Watcher.life == 1
  EOT
}

test "the first default on offer is taken, and a question with none stays open" {
  script = <<-EOT
    add A life 9
    add Meek
    add Proud proud
    add Wild wild
    dice 1 5 1 5 5
    play out A against Meek, Proud and Wild
    expect Meek.dead && !Proud.dead && initiative(Proud) == 20
    choose none
    expect refused choose none
  EOT
}

test "a fight that ends as a round closes is won in that round, and the table goes on to the next" {
  script = <<-EOT
    add A idle
    add B life 3 idle
    inflict doomed on B
    play out A against B
    expect said "won in round 3; standing: A"
    expect round_number == 4 && acting == A
  EOT
}

test "both sides can fall" {
  script = <<-EOT
    add A boom
    add B
    play out A against B
    expect said "both sides are defeated"
  EOT
}

test "a fight that cannot end is refused" {
  script = <<-EOT
    add A
    add B
    option needs 6
    expect refused play out A against B
    expect refused force play out A against B
    expect !in_fight && A.turns == 0
  EOT
}

test "a balance can be held" {
  script = <<-EOT
    add A
    add B
    expect 50% to 50% from simulate A against B
    initiative A 1
    expect 71% to 72% from simulate A against B
    expect at most 29% from simulate B against A
    expect at least 28.5% from odds of A.dead after play out A against B
  EOT
}
