package dice

// Doubled throws twice the dice and leaves plain numbers alone: 1d8+3 gives 2d8+3.
func (e *Expr) Doubled() *Expr {
	doubled := *e
	doubled.dice *= 2
	switch {
	case e.op != 0:
		doubled.left, doubled.right = e.left.Doubled(), e.right.Doubled()
		doubled.signs = doubled.left.signs + doubled.right.signs + 1
	case e.pool == nil:
	case e.pool.selections != "": // the best three of four, twice, is not the best six of eight
		once := &Expr{pool: e.pool, dice: e.dice}
		return &Expr{op: '+', left: once, right: once, label: e.label, dice: doubled.dice, signs: 1}
	default:
		larger := *e.pool
		larger.count *= 2
		larger.keep *= 2
		doubled.pool = &larger
	}
	return &doubled
}

// Plain gives the count and the sides of ordinary dice of one size, such as 3d10. A number that is added to them or
// taken from them is passed over.
func (e *Expr) Plain() (count, sides int64, ok bool) {
	if (e.op == '+' || e.op == '-') && e.right.dice == 0 {
		return e.left.Plain()
	}
	p := e.pool
	if p == nil || p.die.Low != 1 || len(p.steps) > 0 || p.selections != "" || p.success != nil {
		return 0, 0, false
	}
	return int64(p.count), p.die.High, true
}
