# A slip in the first block does not make the rest of the file wrong.
ruleset "slips" {
  extend = "nova" # error: did you mean extends?
}

item "tonic" { do = heal(target, 99999999999999999999) } # error: 99999999999999999999 is too large

stat "odd" {
  min = 5
  max = 2 # error: below min
}

threshold "shouted" {
  when = self.down == True # error: write true
  do   = gain(self, "out")
}
