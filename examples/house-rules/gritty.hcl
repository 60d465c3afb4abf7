# Three house rules at once. None is edited, and houserule test runs the tests of each under all three.
ruleset "gritty" {
  extends = ["ffviii:armour", "ffviii:half_piercing", "ffviii:katana"]

  # Fire counts as piercing, so armour now stops only half as much of it.
  waive = ["it soaks weapons, hazards and burning, but not magic"]
}
