# Roll a pool of d6 and count the sixes. A push rerolls all but the sixes and ones, and then each 1 is stress.
ruleset "pushing" { title = "A dice pool with pushing" }

stat "stress" { tracked = true }

action "successes" {
  phrases = ["{target} rolls {size} dice"]
  result  = "count(faces, # == 6)"

  param "target" { type = "character" }
  param "size" {
    type = "number"
    min  = 1
    max  = 30
  }

  let "faces" { value = rolls("{size}d6") }

  rule "stand" { do = ask(target, "push") ? [] : stop() }
  rule "reroll" { do = [remove(faces, [2, 3, 4, 5]), add(faces, rolls("{size - len(faces)}d6"))] }
  rule "strain" { do = "add(target.stress, count(faces, # == 1))" }
}

choice "push" {
  question = "Does {self} push the roll?"
  waits    = true
  default  = "stand"

  answer "push" { result = true }
  answer "stand" { result = false }
}
