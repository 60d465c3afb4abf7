ruleset "more" { extends = "game.hcl" }

item "rope" {}
