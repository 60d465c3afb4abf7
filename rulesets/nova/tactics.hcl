chapter "tactics" {
  doc = "What a creature does on a turn that nobody types. The text has no tactics: these are ours, and plain on purpose."

  assumed = ["There is no map, so everyone can be reached. An attack hits {options.hit_chance} times in 100, for 1."]
}

option "hit_chance" {
  doc     = "How many attacks in 100 hit, on turns that are played by tactics."
  ruling  = "The text does not say how an attack is rolled, so half of them hit."
  default = 50
  min     = 0
  max     = 100
}

tactic "help_the_fallen" {
  doc  = "Use a Med Kit on the first ally whom it would bring back."
  when = "carried(self, 'med_kit') > 0 && any(fallen, !.dead && !.out)"
  do   = "use(self, 'med_kit', find(fallen, !.dead && !.out))"
}

tactic "patch_up" {
  doc  = "Use a Med Kit on the last Health Level."
  when = self.health == 1 && self.max_health > 1 && carried(self, "med_kit") > 0
  do   = use(self, "med_kit")
}

tactic "attack_the_weakest" {
  doc  = "Attack the enemy who has the fewest Health Levels, for 1 physical damage."
  book = "Health Levels"

  let "target" { value = "least(enemies, .health)" }
  let "rolled" { value = roll("1d100") }

  rule "miss" {
    when = rolled > options.hit_chance
    do   = stop("{self} misses {target}")
  }

  rule "hit" { do = damage(target, 1, "physical", self) }
}
