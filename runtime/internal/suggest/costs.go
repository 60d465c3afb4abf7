package suggest

// A cost is how far a reading is from saying just what the line says. The cheapest reading comes first.
type cost int

// The cost of taking a token for a word that it only resembles.
const (
	inflected  cost = 3  // heals for heal
	misspelt   cost = 20 // hael
	shortened  cost = 25 // init
	contracted cost = 30 // dmg
	partial    cost = 35 // one word of a longer name
)

// The cost of leaving a token out, by what it is.
const (
	essential cost = 120 // a character, an amount or a duration
	telling   cost = 100 // a verb, or the name of a condition, item or row
	noun      cost = 60  // a stat, or a verb that stands as a noun: 5 damage
	strange   cost = 30  // a word that nothing here knows
	light     cost = 20  // a verb that goes with anything: takes, gets
)

// The cost of what a reading assumes.
const (
	slight   cost = 10
	doubtful cost = 40
	unlikely cost = 70
)

const (
	// tooFar is the cost at which a reading is no longer offered.
	tooFar cost = 300
	// margin is how much more than the best reading another may cost, whether the best one works or not.
	margin cost = 75
)
