ruleset "last_stand" {
  title   = "Last stand"
  doc     = "A hero who would drop to 0 may spend Nova Points to keep one Health Level."
  extends = "nova"
}

option "last_stand_cost" {
  doc     = "The Nova Points that it costs to stay standing."
  default = 2
  min     = 1
}

choice "last_stand" {
  question = "Does {self} spend {options.last_stand_cost} Nova Points to stay standing?"
  waits    = true
  default  = "yes"

  answer "yes" {
    do     = spend_nova(self, options.last_stand_cost)
    result = true
  }

  answer "no" { result = false }
}

override "action.damage" {
  rule "last_stand" {
    doc    = "A hero with the points is asked before the blow lands."
    before = "wound"
    when   = amount >= target.health && !target.npc && target.nova >= options.last_stand_cost
    do     = ask(target, "last_stand") ? set(amount, target.health - 1) : []
  }
}
