# Written when srd5e had no use for these names.
ruleset "house" {
  extends = "srd5e"
}

stat "ac" { default = 12 }

pool "sanity" { default = 8 }

condition "haunted" { manual = true }

item "ward_stone" {}
