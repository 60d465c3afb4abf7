template "troll" {
  aliases = ["ogre"]
  stats   = { hp = 50, ac = 15 }
}

template "mole" {
  stats      = { hp = 2 }
  conditions = ["blind"]
}
