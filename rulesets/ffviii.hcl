ruleset "x" {}
