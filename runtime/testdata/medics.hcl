# A game in which the fallen can be helped up.
ruleset "medics" {
  defeated = self.life == 0
}

pool "life" {
  default = 1
  min     = 0
}

stat "skill" { default = 3 }

feature "first_aid" {
  uses   = 1
  manual = true
  do     = add(target.life, 1)

  tactic "help_up" {
    extra = true
    when  = len(fallen) > 0
    do    = use(self, "first_aid", fallen[0])
  }
}

tactic "strike" { do = "roll('1d5') <= self.skill ? add(least(enemies, .life).life, -1) : []" }
