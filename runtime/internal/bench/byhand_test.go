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
}

func newPlain() plain {
	p := plain{options: Options{1.5, 1, -5, -10, -15, -20}}
	for _, h := range life {
		p.attacks = append(p.attacks, Attack{kinds[h.kind], h.amount, h.margin, h.critical})
	}
	return p
}

func (p *plain) reset() {
	p.Fighter = Fighter{HP: 30, Toughness: 10, Spirit: 6, Constitution: 5}
}

func (p *plain) outcome() outcome {
	return outcome{p.HP, p.KO, p.Bleeding, p.Trauma, p.Scarred, p.Minor, p.Serious, p.Dead, p.Questions}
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
	if amount <= 0 {
		return
	}
	h.HP -= amount
	if h.HP < 0 {
		h.Bleeding, h.Trauma, h.DaysRested = true, true, 0
	}
	h.afterWound()
}

// afterWound is the thresholds as a chain of ifs.
func (h *byHand) afterWound() {
	o := &h.options
	if h.HP <= 0 && !h.KO {
		h.knockOut()
	}
	injury := h.HP + h.Uncounted
	if injury <= o.ScarAt {
		h.Scarred = true
	}
	if injury <= o.MinorAt && !h.Minor {
		h.Minor = true
		h.Questions++
	}
	if injury <= o.SeriousAt && !h.Serious {
		h.Serious = true
		h.Questions++
	}
	if h.HP <= o.DeathAt {
		h.Dead, h.Bleeding, h.AutoLife, h.Questions = true, false, false, 0
	}
	if h.Trauma && h.HP >= 0 {
		h.Bleeding, h.Uncounted = false, 0
	}
	if h.Junctioned && h.Guardians == 0 {
		h.Junctioned = false
	}
}

func (f *Fighter) knockOut() {
	f.KO = true
	if f.AutoLife {
		f.AutoLife, f.KO, f.HP = false, false, f.HP+f.Constitution
	}
}
