package bench

import (
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/engine"
)

// This is one fight in plain Go: the rules and figures are the SRD's, and the choices are those that srd5e's tactics
// describe. It shares no code with the engine but the dice.

const dragonFight = `add Oda as fighter level 5
add Ilse as cleric level 5 spells sacred flame, healing word
add Vex as rogue level 5
add Mo as wizard level 5 spells fire bolt, shield, fireball
add Dragon as young green dragon hp 136
add 2 Kobold as kobold hp 5
simulate Oda, Ilse, Vex and Mo against Dragon and Kobold *
`

var (
	hunters = []creature{
		{name: "Oda", maxHP: 44, ac: 18, dexterity: 2},
		{name: "Ilse", maxHP: 38, ac: 17, dexterity: 1},
		{name: "Vex", maxHP: 38, ac: 15, dexterity: 4},
		{name: "Mo", maxHP: 32, ac: 12, dexterity: 2},
		{name: "Dragon", side: 1, monster: true, maxHP: 136, ac: 18, dexterity: 1},
		{name: "Kobold 1", side: 1, monster: true, maxHP: 5, ac: 12, dexterity: 2},
		{name: "Kobold 2", side: 1, monster: true, maxHP: 5, ac: 12, dexterity: 2},
	}
	conSaves = map[string]int{"Oda": 5, "Ilse": 2, "Vex": 2, "Mo": 2}
	dexSaves = map[string]int{"Dragon": 4, "Kobold 1": 2, "Kobold 2": 2}
)

const spellDC = 15

// A blow is an attack. Its dice are the weapon's, and then any that the same hit adds.
type blow struct {
	toHit, dice, sides, bonus int
	sneakD6s, poisonD6s       int
	critsOn19                 bool
	ranged, hasAdvantage      bool
}

// A hunt is a melee with what these seven have besides.
type hunt struct {
	*melee
	oda, ilse, vex, mo, dragon *creature
	huntState
}

type huntState struct {
	ilseSlots, moSlots                         [4]int // by level
	windTaken, surged, channelled, breathSpent bool
	vexReacted, shielded                       bool
	dropped                                    map[*creature]bool
}

func newHunt() *hunt {
	start := slices.Clone(hunters)
	for i := range start {
		start[i].hp = start[i].maxHP
	}
	m := newMelee(start)
	return &hunt{melee: m, oda: &m.creatures[0], ilse: &m.creatures[1], vex: &m.creatures[2], mo: &m.creatures[3], dragon: &m.creatures[4]}
}

// fight plays trial n of a seed, and gives the side that wins.
func (h *hunt) fight(seed uint64, n int) int {
	h.source = engine.NewGenerator(seed, uint64(n)).Source //nolint:gosec // n counts up from 0
	copy(h.creatures, h.start)
	h.huntState = huntState{ilseSlots: [4]int{0, 4, 3, 2}, moSlots: [4]int{0, 4, 3, 2}, dropped: map[*creature]bool{}}
	h.rollInitiative()
	for h.round = 1; ; h.round++ {
		for _, c := range h.order {
			h.startTurn(c)
			if c.hp > 0 {
				h.takeTurn(c)
			}
			if h.standing[1-c.side] == 0 {
				return c.side
			}
		}
	}
}

func (h *hunt) startTurn(c *creature) {
	h.vexReacted = h.vexReacted && c != h.vex
	h.shielded = h.shielded && c != h.mo
	if c.isDying() {
		h.deathSave(c)
	}
	if c == h.dragon && h.breathSpent && !c.dead {
		h.breathSpent = h.roll(1, 6) < 5
	}
}

func (h *hunt) takeTurn(c *creature) {
	c.prone = false
	switch c {
	case h.oda:
		h.fighter()
	case h.ilse:
		h.cleric()
	case h.vex:
		rapier := blow{toHit: 7, dice: 1, sides: 8, bonus: 4}
		if h.oda.hp > 0 || h.ilse.hp > 0 {
			rapier.sneakD6s = 3
		}
		h.strike(c, rapier)
	case h.mo:
		h.wizard()
	case h.dragon:
		h.breatheOrBite()
	default:
		h.strike(c, blow{toHit: 4, dice: 1, sides: 4, bonus: 2, hasAdvantage: h.standing[1] > 1})
	}
}

func (h *hunt) fighter() {
	if !h.windTaken && h.oda.hp*2 <= h.oda.maxHP {
		h.windTaken = true
		h.heal(h.oda, h.roll(1, 10)+5)
	}
	longsword := blow{toHit: 7, dice: 1, sides: 8, bonus: 6, critsOn19: true}
	h.strike(h.oda, longsword)
	h.strike(h.oda, longsword)
	if !h.surged && h.standing[1] > 0 {
		h.surged = true
		h.strike(h.oda, longsword)
		h.strike(h.oda, longsword)
	}
}

func isLow(c *creature) bool { return !c.dead && c.hp*4 <= c.maxHP }

func (h *hunt) cleric() {
	var patient *creature
	for _, c := range []*creature{h.oda, h.ilse, h.vex, h.mo} {
		if !c.dead && c.hp*2 < c.maxHP && (patient == nil || c.hp-c.failed < patient.hp-patient.failed) {
			patient = c
		}
	}
	if patient != nil && isLow(patient) {
		if level := spendSlot(&h.ilseSlots); level > 0 {
			h.heal(patient, h.roll(level, 4)+4+2+level) // healing word, and Disciple of Life
		}
	}
	const leastWorthAFlame = 7
	switch target := h.weakest(1); {
	case !h.channelled && len(h.inOrder(0, isLow)) >= 2:
		h.preserveLife()
	case target.hp >= leastWorthAFlame:
		amount := h.roll(2, 8)
		if h.roll(1, 20)+dexSaves[target.name] < spellDC {
			h.hurt(target, amount)
		}
	default:
		h.strike(h.ilse, blow{toHit: 5, dice: 1, sides: 6, bonus: 2})
	}
}

func (h *hunt) preserveLife() {
	h.channelled = true
	fallen := h.inOrder(0, func(c *creature) bool { return c.hp == 0 && !c.dead })
	hurt := h.inOrder(0, func(c *creature) bool { return c.hp > 0 && c.hp*2 < c.maxHP })
	left := 25
	for _, c := range append(fallen, hurt...) {
		if share := min(left, c.maxHP/2-c.hp); share > 0 {
			h.heal(c, share)
			left -= share
		}
	}
}

// wizard weighs each spell as the tactics say: 0.58 of its most, by its chance, up to what the targets have left.
func (h *hunt) wizard() {
	const sling = 0.4 * 6
	foes, fireball := h.inOrder(1, isUp), -3.0
	for _, c := range foes {
		fireball += 0.75 * min(float64(c.hp), 0.58*48)
	}
	switch bolt := 0.65 * min(float64(h.weakest(1).hp), 0.58*20); {
	case h.moSlots[3] > 0 && fireball > max(bolt, sling):
		h.moSlots[3]--
		h.saveForHalf(foes, h.roll(8, 6), dexSaves, spellDC)
	case bolt > sling:
		h.strike(h.mo, blow{toHit: 7, dice: 2, sides: 10, ranged: true})
	default:
		h.strike(h.mo, blow{toHit: 5, dice: 1, sides: 4, bonus: 2, ranged: true})
	}
}

func (h *hunt) breatheOrBite() {
	if !h.breathSpent {
		h.breathSpent = true
		caught := h.inOrder(0, isUp)
		if len(caught) > 3 { // a cone of 30 feet catches three, and the wizard stands behind them
			caught = slices.DeleteFunc(caught, func(c *creature) bool { return c == h.mo })
		}
		h.saveForHalf(caught, h.roll(12, 6), conSaves, 14)
		return
	}
	claw := blow{toHit: 7, dice: 2, sides: 6, bonus: 4}
	h.strike(h.dragon, blow{toHit: 7, dice: 2, sides: 10, bonus: 4, poisonD6s: 2})
	h.strike(h.dragon, claw)
	h.strike(h.dragon, claw)
}

func isUp(c *creature) bool { return c.hp > 0 }

func (h *hunt) inOrder(side int, keep func(*creature) bool) []*creature {
	return slices.DeleteFunc(slices.Clone(h.order), func(c *creature) bool { return c.side != side || !keep(c) })
}

// spendSlot gives the level of the lowest slot, or 0 if there is none.
func spendSlot(slots *[4]int) int {
	for level, left := range slots {
		if left > 0 {
			slots[level]--
			return level
		}
	}
	return 0
}

func (h *hunt) saveForHalf(targets []*creature, amount int, bonuses map[string]int, dc int) {
	for _, c := range targets {
		if h.roll(1, 20)+bonuses[c.name] >= dc {
			h.hurt(c, amount/2)
		} else {
			h.hurt(c, amount)
		}
	}
}

// victim is the weakest enemy in reach, or nil.
func (h *hunt) victim(attacker *creature) *creature {
	foes := h.inOrder(1-attacker.side, isUp)
	if len(foes) > 1 {
		foes = slices.DeleteFunc(foes, func(c *creature) bool { return c == h.mo })
	}
	if len(foes) == 0 {
		return nil
	}
	return slices.MinFunc(foes, func(a, b *creature) int { return a.hp - b.hp })
}

func (h *hunt) strike(attacker *creature, b blow) {
	target := h.victim(attacker)
	if target == nil {
		return
	}
	rolled := h.roll(1, 20)
	if b.hasAdvantage || target.prone && !b.ranged {
		rolled = max(rolled, h.roll(1, 20))
	}
	critical := rolled == 20 || rolled == 19 && b.critsOn19
	if rolled == 1 || !critical && !h.beatsArmor(rolled+b.toHit, target) {
		return
	}
	times := 1
	if critical {
		times = 2
	}
	weapon := h.roll(times*b.dice, b.sides) + b.bonus + h.roll(times*b.sneakD6s, 6)
	venom := h.roll(times*b.poisonD6s, 6)
	if target == h.vex && !h.vexReacted { // Uncanny Dodge. The book leaves the rounding open, and srd5e rounds each type.
		h.vexReacted = true
		weapon, venom = weapon/2, venom/2
	}
	h.hurt(target, weapon+venom)
}

// beatsArmor has the wizard cast shield if that would turn the blow.
func (h *hunt) beatsArmor(total int, target *creature) bool {
	if target == h.mo && total >= target.ac && total < target.ac+5 {
		h.shielded = h.shielded || spendSlot(&h.moSlots) > 0
		return !h.shielded
	}
	return total >= target.ac
}

func (h *hunt) hurt(c *creature, amount int) {
	lost := min(amount, c.hp)
	c.hp -= lost
	if c.hp == 0 {
		h.standing[c.side]--
		h.dropped[c], c.prone = true, true
		c.dead = c.monster || amount-lost >= c.maxHP
	}
}
