# More of the ways in which stat blocks word a defence, for import. Those that name the three types tell them from
# others in the same list: in "cold, bludgeoning, piercing, and slashing from nonmagical attacks", cold is plain.

override "stat.nonmagical_resistances" {
  aliases = [
    "resistances from nonmagical attacks",
    "resistances from nonmagical weapons",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks",
    "damage resistances bludgeoning piercing and slashing from nonmagical weapons",
  ]
}

override "stat.nonsilvered_resistances" {
  aliases = [
    "resistances from nonmagical attacks that aren't silvered",
    "resistances from nonmagical weapons that aren't silvered",
    "resistances from nonmagical attacks not made with silvered weapons",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks that aren't silvered",
    "damage resistances bludgeoning piercing and slashing from nonmagical weapons that aren't silvered",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks not made with silvered weapons",
  ]
}

override "stat.nonadamantine_resistances" {
  aliases = [
    "resistances from nonmagical attacks that aren't adamantine",
    "resistances from nonmagical weapons that aren't adamantine",
    "resistances from nonmagical attacks not made with adamantine weapons",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks that aren't adamantine",
    "damage resistances bludgeoning piercing and slashing from nonmagical weapons that aren't adamantine",
    "damage resistances bludgeoning piercing and slashing from nonmagical attacks not made with adamantine weapons",
  ]
}

override "stat.nonmagical_immunities" {
  aliases = [
    "immunities from nonmagical attacks",
    "immunities from nonmagical weapons",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks",
    "damage immunities bludgeoning piercing and slashing from nonmagical weapons",
  ]
}

override "stat.nonsilvered_immunities" {
  aliases = [
    "immunities from nonmagical attacks that aren't silvered",
    "immunities from nonmagical weapons that aren't silvered",
    "immunities from nonmagical attacks not made with silvered weapons",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks that aren't silvered",
    "damage immunities bludgeoning piercing and slashing from nonmagical weapons that aren't silvered",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks not made with silvered weapons",
  ]
}

override "stat.nonadamantine_immunities" {
  aliases = [
    "immunities from nonmagical attacks that aren't adamantine",
    "immunities from nonmagical weapons that aren't adamantine",
    "immunities from nonmagical attacks not made with adamantine weapons",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks that aren't adamantine",
    "damage immunities bludgeoning piercing and slashing from nonmagical weapons that aren't adamantine",
    "damage immunities bludgeoning piercing and slashing from nonmagical attacks not made with adamantine weapons",
  ]
}
