package bench

import (
	"math/rand/v2"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// This is srd5e's fight as a Go programmer would write it for this one game: the same rules and tactics, as far as
// these fighters can reach them, and the same dice in the same order.

type damageType uint8

const (
	bludgeoning damageType = 1 << iota
	piercing
	slashing
	fire
	poison
)

type weapon struct {
	toHit, dice, sides, bonus int
	kind                      damageType
	multiattack               int
}

type creature struct {
	name                           string
	side, maxHP, ac, dexterity     int
	monster                        bool
	resists, vulnerable, immune    damageType
	attacks                        []weapon
	hp, potions, successes, failed int
	stable, dead, prone            bool
	initiative                     int
}

func (c *creature) isDying() bool { return c.hp == 0 && !c.stable && !c.dead }

// A melee is one fight after another among the same creatures, in the same memory.
type melee struct {
	start, creatures []creature
	order            []*creature
	standing         [2]int
	round            int
	source           rand.PCG
	random           *rand.Rand
}

func newMelee(creatures []creature) *melee {
	m := &melee{start: creatures, creatures: make([]creature, len(creatures))}
	m.random = rand.New(&m.source) //nolint:gosec // dice must repeat for a seed
	return m
}

func (m *melee) roll(dice, sides int) (total int) {
	for range dice {
		total += 1 + m.random.IntN(sides)
	}
	return total
}

// fight plays trial n of a seed, and gives the side that wins.
func (m *melee) fight(seed uint64, n int) int {
	m.source = engine.NewGenerator(seed, uint64(n)).Source //nolint:gosec // n counts up from 0
	copy(m.creatures, m.start)
	m.rollInitiative()
	for m.round = 1; ; m.round++ {
		for _, c := range m.order {
			if c.isDying() {
				m.deathSave(c)
			}
			if c.hp > 0 {
				m.act(c)
			}
			if m.standing[1-c.side] == 0 {
				return c.side
			}
		}
	}
}

func (m *melee) rollInitiative() {
	m.order, m.standing = m.order[:0], [2]int{}
	wonToss := m.roll(1, 2) - 1
	precedes := func(a, b *creature) bool {
		return a.initiative > b.initiative || a.initiative == b.initiative && a.side == wonToss && b.side != wonToss
	}
	for i := range m.creatures {
		c := &m.creatures[i]
		c.initiative = m.roll(1, 20) + c.dexterity
		m.standing[c.side]++
		m.order = append(m.order, c)
		for at := i; at > 0 && precedes(c, m.order[at-1]); at-- {
			m.order[at], m.order[at-1] = m.order[at-1], c
		}
	}
}

func (m *melee) act(c *creature) {
	if c.potions > 0 {
		patient := m.worstDying(c.side)
		if patient == nil && c.hp*4 <= c.maxHP {
			patient = c
		}
		if patient != nil {
			c.potions--
			m.heal(patient, m.roll(2, 4)+2)
			return
		}
	}
	c.prone = false
	attacked := false
	for i := range c.attacks {
		for n := 0; n < c.attacks[i].multiattack && m.standing[1-c.side] > 0; n++ {
			m.attack(&c.attacks[i], m.weakest(1-c.side))
			attacked = true
		}
	}
	if !attacked {
		m.attack(&c.attacks[0], m.weakest(1-c.side))
	}
}

func (m *melee) worstDying(side int) (worst *creature) {
	for _, c := range m.order {
		if c.side == side && c.isDying() && (worst == nil || c.failed > worst.failed) {
			worst = c
		}
	}
	return worst
}

func (m *melee) weakest(side int) (weakest *creature) {
	for _, c := range m.order {
		if c.side == side && c.hp > 0 && (weakest == nil || c.hp < weakest.hp) {
			weakest = c
		}
	}
	return weakest
}

func (m *melee) attack(w *weapon, target *creature) {
	rolled, dice := m.roll(1, 20), w.dice
	if target.prone {
		rolled = max(rolled, m.roll(1, 20))
	}
	if rolled == 1 || rolled != 20 && rolled+w.toHit < target.ac {
		return
	}
	if rolled == 20 {
		dice *= 2
	}
	amount := max(0, m.roll(dice, w.sides)+w.bonus)
	if target.immune&w.kind != 0 {
		return
	}
	if target.resists&w.kind != 0 {
		amount /= 2
	}
	if target.vulnerable&w.kind != 0 {
		amount *= 2
	}
	lost := min(amount, target.hp)
	target.hp -= lost
	if target.hp == 0 {
		m.standing[target.side]--
		target.prone = true
		target.dead = target.monster || amount-lost >= target.maxHP
	}
}

func (m *melee) heal(c *creature, amount int) {
	if c.hp == 0 {
		m.standing[c.side]++
		c.successes, c.failed, c.stable = 0, 0, false
	}
	c.hp = min(c.maxHP, c.hp+amount)
}

func (m *melee) deathSave(c *creature) {
	switch face := m.roll(1, 20); {
	case face == 20:
		m.heal(c, 1)
	case face >= 10:
		c.successes++
	case face == 1:
		c.failed += 2
	default:
		c.failed++
	}
	c.dead = c.failed >= 3
	if c.successes == 3 {
		c.successes, c.failed, c.stable = 0, 0, true
		m.roll(1, 4) // the hours until they come round, which no fight lasts
	}
}

// A report is what simulate counts.
type report struct {
	wins     [2]int
	rounds   map[int]int
	fighters []fighterReport
}

type fighterReport struct{ defeated, killed, hp, hpSquared, potions, potionsSquared int }

func (m *melee) simulate(seed uint64, trials int) report {
	r := report{rounds: map[int]int{}, fighters: make([]fighterReport, len(m.start))}
	for n := range trials {
		r.wins[m.fight(seed, n)]++
		r.rounds[m.round]++
		for i := range m.creatures {
			c, sums := &m.creatures[i], &r.fighters[i]
			hp, potions := m.start[i].hp-c.hp, m.start[i].potions-c.potions
			sums.hp += hp
			sums.hpSquared += hp * hp
			sums.potions += potions
			sums.potionsSquared += potions * potions
			if c.hp == 0 {
				sums.defeated++
			}
			if c.dead {
				sums.killed++
			}
		}
	}
	return r
}
