ruleset "house" { extends = "game.hcl" }

stat "luck" { default = 3 }
