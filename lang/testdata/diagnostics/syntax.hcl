# A file with syntax errors gets all of those and no others: self.nonsense is not reported.
ruleset "syntax" {}

threshold "words" {
  when = self.nonsense <= 0 and not self.x # error: write && here # error: write ! here
  do   = add(self.x, 2d4) # error: roll("2d4")
}

threshold "marks" {
  when = self.x = 1 # error: write ==
  do   = gain(self, 'down') # error: double quotes
}

threshold "word_processor" {
  when = self.x – 1 > 0 # error: long dash
  do   = gain(self, “down”) # error: curly quotes
}

item "unclosed" {
  doc = "no end # error: never closed
  do  = add(target.x, (1 + 2) # error: ( is never closed
}

item "commas" {
  when = self.x & self.y # error: write &&
  do   = [say("a") say("b")] # error: comma is missing
}

item "more" {
  when = self.x.above(3) # error: cannot follow a dot
  doc  = "${target}" # error: without the $
  do   = self.x ? say("a") # error: has no : part
}

threshold "wrapped" {
  when = self.x > 0 && # error: put the whole expression in ( )
    self.y > 0
  do = add(self.x += 1) # error: add(place, amount)
}

item "twice" {
  do = say("a")
  do = say("b") # error: set twice
}

stat "tight" { value = self.hp-floor(self.x / 2) } # error: write hp - floor
stat "half_tight" { value = self.hp- 1 } # error: write hp -

table "prepositions" {
  rows = {
    for = { cost = 1 } # error: write "for"
    to  = { cost = 2 }
  }
}

stat "one_line" { default = 1, min = 0 } # error: line of its own

stat "open" { # error: never closed
  default = 1
