ruleset "gritty_rests" {
  title   = "Gritty rests"
  doc     = "A short rest takes a night, and a long rest a week."
  extends = "srd5e"
  options = { short_rest_minutes = 480, long_rest_hours = 168, hours_between_long_rests = 168 }
}
