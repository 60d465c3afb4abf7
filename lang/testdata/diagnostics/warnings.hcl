ruleset "warnings" {}

pool "hp" { min = 0 }
stat "colour" { default = "red" } # warning: unused by any rule
stat "notes" {
  type   = "text"
  manual = true
}
option "spare" { default = 1 } # warning: option spare is unused
option "gritty" { default = false }
formula "idle" { value = 1 } # warning: formula idle is unused
action "orphan" { do = say("x") } # warning: no phrases and no rule calls it
condition "haunted" {} # warning: nothing gives the condition haunted
condition "down" {}

table "band" {
  rows = {
    low  = { from = 1, to = 4 }
    mid  = { from = 6, to = 9 } # warning: nothing covers 5
    high = { from = 9, to = 12 } # warning: overlap at 9
  }
}

action "hit" {
  phrases = [
    "hit {target}", # warning: clashes with "hit {who}"
    "remove {target}", # warning: hides the built-in command "remove WHO"
    "force {target}", # warning: can never be used
  ]
  param "target" { type = "character" }
  param "spare" { default = 0 } # warning: param spare is unused

  rule "literal" {
    when = false # warning: always false
    do   = say("{band[target.hp]}")
  }
  rule "contradiction" {
    when = target.down && !target.down # warning: always false
    do   = gain(target, "down")
  }
  rule "empty_range" {
    when = target.hp > 5 && 3 > target.hp # warning: always false
    do   = say("x")
  }
  rule "below_its_min" {
    when = target.hp < 0 || target.hp > target.max_hp # warning: always false
    do   = say("x")
  }
  rule "an_option_can_be_turned_on" {
    when = options.gritty && (target.hp > 5 || target.hp < 3)
    do = set(target.hp, target.hp // 2 # warning: starts a comment
    )
  }
}

action "slap" {
  phrases = ["hit {who}"] # warning: clashes with "hit {target}"
  param "who" { type = "character" }
  do = add(who.hp, -1)
}

event "feasted" {} # warning: nothing announces the event feasted

action "shout" {
  phrases = ["shout [twice]"]
  do      = say(loud || twice ? "HEY" : "hey")

  param "loud" { type = "flag" } # warning: no phrase can set the flag loud
  param "twice" { type = "flag" }
}

feature "charm" { uses = 3 } # warning: nothing refills the feature charm

feature "relic" {
  uses   = 3
  manual = true
}

feature "breath" {
  uses = 1

  on "turn_start" {
    when = uses_left == 0
    do   = ask(self, "recharge")
  }

  on "scene_end" { do = set(uses_left, 1) }
}

choice "recharge" {
  waits = true # warning: give it default

  answer "later" {}
}
