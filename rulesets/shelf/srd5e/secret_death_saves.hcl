ruleset "secret_death_saves" {
  title   = "Secret death saves"
  doc     = "Only the GM sees the death saves, so nobody knows how long a friend has left."
  extends = "srd5e"
}

override "stat.death_successes" { secret = true }
override "stat.death_failures" { secret = true }
