ruleset "lasting_stress" {
  title   = "Lasting stress"
  doc     = "Stress clears when the session ends, and not after each scene."
  extends = "fate"
  disable = ["on.stress_clears"]
}

on "session_end" "stress_fades" {
  doc = "Stress clears at the end of the session."
  do  = set(self.stress, [])
}
