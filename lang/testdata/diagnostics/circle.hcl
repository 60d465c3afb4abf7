ruleset "circle" {}

stat "attack" { default = 1 } # error: attack → defence → attack
stat "defence" { max = self.attack }

condition "bold" {
  modify "attack" { by = self.defence }
}
