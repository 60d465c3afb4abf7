# A trait's die and a d6 both explode, and the better counts. Each token buys another try, and the best try is kept.
ruleset "reroll" { title = "A reroll that can be repeated" }

stat "fighting" {
  type    = "dice"
  default = "1d4"
}

action "trait_roll" {
  phrases = ["{target} tests {trait}"]
  result  = total

  param "target" { type = "character" }
  param "trait" { type = "dice stat" }
  param "best" { default = 0 }

  rule "is_a_die" {
    when = "not (target[trait] in ['1d4', '1d6', '1d8', '1d10', '1d12'])"
    do   = [refuse("a trait is one die, from d4 to d12"), stop()]
  }

  let "total" { value = max(roll("{target[trait]}!"), roll("1d6!"), best) }
}

feature "tokens" {
  uses        = 3
  restored_by = ["session_end"]

  during "trait_roll" {
    as      = "target"
    spends  = 1
    offer   = "{self} has {total}. Spend a token to roll again?"
    unasked = total < 4
    do      = set(total, trait_roll(self, trait, { best = total }))
  }
}
