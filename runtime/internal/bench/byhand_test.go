package bench

// A Kind is a row of ffviii's table of damage kinds.
type Kind struct{ Soaked, BySpirit, Pierces bool }

var kinds = map[string]Kind{
	"physical": {Soaked: true}, "crushing": {Soaked: true}, "piercing": {Soaked: true, Pierces: true},
	"fire": {Soaked: true, Pierces: true}, "magical": {Soaked: true, BySpirit: true}, "direct": {},
}

// A Fighter is the character of the sides that are not houserule.
type Fighter struct {
	HP, Toughness, Spirit, Constitution, Uncounted, DaysRested, Guardians, Questions int64
	KO, Bleeding, Trauma, Scarred, Minor, Serious, Dead, AutoLife, Junctioned        bool
}

// An Attack is the parameters of one hit.
type Attack struct {
	Kind
	Amount, Margin int64
	Critical       bool
}

// Options is ffviii's options, at their defaults.
type Options struct {
	CriticalMultiplier, PiercingShare   float64
	ScarAt, MinorAt, SeriousAt, DeathAt int64
}

// plain is what those sides share.
type plain struct {
	Fighter
	options Options
	attacks []Attack
	fired   [7]bool
}

func newPlain() plain {
	p := plain{options: Options{1.5, 1, -5, -10, -15, -20}}
	for _, h := range life {
		p.attacks = append(p.attacks, Attack{kinds[h.kind], h.amount, h.margin, h.critical})
	}
	return p
}

func (p *plain) reset() {
	p.Fighter, p.fired = Fighter{HP: 30, Toughness: 10, Spirit: 6, Constitution: 5}, [7]bool{}
}

func (p *plain) outcome() outcome {
	return outcome{p.HP, p.KO, p.Bleeding, p.Trauma, p.Scarred, p.Minor, p.Serious, p.Dead, p.Questions}
}

// examine fires the first armed threshold that is true, re-arms those that are false, and reports whether one fired.
func (p *plain) examine(on *[7]bool) bool {
	first := -1
	for i := range on {
		if !on[i] {
			p.fired[i] = false
		} else if !p.fired[i] && first < 0 {
			first = i
		}
	}
	if first >= 0 {
		p.fired[first] = true
		p.Fire(int64(first))
	}
	return first >= 0
}

// Fire does what a threshold does, by its position in the ruleset.
func (f *Fighter) Fire(threshold int64) {
	switch threshold {
	case 0:
		if f.KO = true; f.AutoLife {
			f.AutoLife, f.KO, f.HP = false, false, f.HP+f.Constitution
		}
	case 1:
		f.Scarred = true
	case 2:
		f.Minor, f.Questions = true, f.Questions+1
	case 3:
		f.Serious, f.Questions = true, f.Questions+1
	case 4:
		f.Dead, f.Bleeding, f.AutoLife, f.Questions = true, false, false, 0
	case 5:
		f.Bleeding, f.Uncounted = false, 0
	case 6:
		f.Junctioned = false
	}
}

// byHand is the rules as a Go programmer would write them for this one game, in whole numbers.
type byHand struct{ plain }

func newByHand() *byHand { return &byHand{newPlain()} }

func (h *byHand) strike(i int) {
	a, o := &h.attacks[i], &h.options
	if h.Dead {
		return
	}
	amount := a.Amount
	if a.Critical {
		amount = (amount*3 + 1) / 2
	}
	amount += a.Margin
	switch {
	case a.BySpirit:
		amount = max(0, amount-h.Spirit)
	case a.Pierces:
		amount = max(0, amount-int64(float64(h.Toughness)*o.PiercingShare))
	case a.Soaked:
		amount = max(0, amount-h.Toughness)
	}
	if !h.KO || h.HP > 0 {
		amount = min(amount, max(0, h.HP))
	}
	if h.HP -= amount; amount > 0 && h.HP < 0 {
		h.Bleeding, h.Trauma, h.DaysRested = true, true, 0
	}
	for again := amount > 0; again; {
		injury := h.HP + h.Uncounted
		again = h.examine(&[7]bool{
			h.HP <= 0 && !h.KO, injury <= o.ScarAt, injury <= o.MinorAt, injury <= o.SeriousAt, h.HP <= o.DeathAt,
			h.Trauma && h.HP >= 0, h.Junctioned && h.Guardians == 0,
		})
	}
}
