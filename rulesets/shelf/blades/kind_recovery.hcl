ruleset "kind_recovery" {
  title   = "Kind recovery"
  doc     = "New harm leaves the healing clock as it is, and lesser harm fades at the end of a session."
  extends = "blades"
  disable = ["action.harm.clock"]
}

on "session_end" "bruises_fade" {
  doc = "Lesser harm is gone by the next session."
  do  = set(self.harm_1, 0)
}
