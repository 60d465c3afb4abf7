ruleset "heroic_rests" {
  title   = "Heroic rests"
  doc     = "A short rest takes five minutes, and a long rest an hour. This is the opposite of gritty rests."
  extends = "srd5e"
  options = { short_rest_minutes = 5, long_rest_hours = 1 }
}
