package suggest

import (
	"slices"
	"strings"
)

// This file and wordings.go are the English that the package has. None of it is about a game: a ruleset brings its own words.

func list(text string) []string { return strings.Fields(text) }

func isAmong(key string, keys []string) bool { return slices.Contains(keys, key) }

var (
	cardinals = list(`zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
		seventeen eighteen nineteen twenty`)
	tens     = list("thirty forty fifty sixty seventy eighty ninety hundred")
	ordinals = list("first second third fourth fifth sixth seventh eighth ninth tenth")

	articles     = list("a an the his her its their my our your this that these those some both each every")
	prepositions = list("to on of for from with by at in into onto")
	// links join the parts of a phrase, and do not say which phrase it is.
	links     = list("against until out")
	particles = list("out up off down away back")
	// filler can be left out for nothing.
	filler = slices.Concat(articles, prepositions, list(`as and or but so then also too now just please pls plz ok okay
		yes i we you he she it they him them me us let lets can could would should will shall want need be been being am there here
		point points pts pt x times amount target type value name named called worth total again another still only very really
		about himself herself itself themselves self , * = ?`))
	// lightVerbs say little by themselves, even where a phrase is built on them.
	lightVerbs = list("take get make give do does have has is are was were apply put go goes receive become start begin end")

	// The words that stand for a sign. A ruleset lists "-" or "+" among an action's aliases.
	less = list("lose minus subtract sub reduce decrease deduct lower dec decrement diminish")
	more = list("gain plus increase raise restore regain recover inc increment augment replenish refill")
	// These do so beside a number or in a line that names a stat.
	downwards = list("down off away")
	upwards   = list("up back")
	// These need the stat.
	lessOfStat = list("less fewer drop remove drain clear erase")
	moreOfStat = list("more add give grant get receive win earn obtain boost bump mark")
	// And these only if the stat is a pool: what else costs a point may well count up.
	lessOfPool = list("spend expend consume burn use pay cost")
	// And these only of a stat that counts up.
	lessOfTally = list("recover restore heal clear remove erase")

	// A denial rules out each command that it is not a word of.
	denials = list("not never don't dont doesn't isn't isnt aren't didn't wasn't")
	// A reversal turns a noun round: "remove 5 damage" is no damage.
	reversals = list("remove undo reverse refund erase clear cancel")
	// So does one of these, though only with a noun to turn: "take away 5 damage".
	lessenings = list("reduce away back less off")
	// An asking line starts with one of these.
	asking = list("what whats how hows who whos whose which where ?")
	// So does one that starts with one of these and ends in a question mark.
	askingWhether = list("is are does did has")

	// The words before a name that say whether it is done to them or by them.
	towards  = list("to on onto at against into vs target")
	awayFrom = list("by from source")
	// The words before a number that make it where a stat ends up, and not how far it moves.
	arriving = list("to at =")

	everyone = list("all everyone everybody")
	// The words for the two sides of a table.
	bands   = list("party crew team")
	friends = slices.Concat(bands, list("hero heroes pc player ally"))
	foes    = list("enemy monster foe baddie mob npc opponent")
	except  = list("but except")
	through = list("- to through thru")
	// recovering is what someone does who is rid of a condition that goes without saying.
	recovering = []string{"wake", "awake", "stand", "get up", "snap out", "free", "escape", "see again", "speak again", "move again"}
	emptying   = list("clear clean wipe empty erase none out")
	fullness   = list("full fully max maximum")

	// fudge is the words for the dice that are written dF.
	fudge      = list("fate fudge")
	advantages = list("advantage disadvantage adv dis")
	untilWords = list("until till til untill")
	// unitWords are other words for the standard units of time.
	unitWords = map[string]string{"turn": "round", "r": "round", "rd": "round", "t": "round", "m": "minute", "d": "day"}
)

// isLight reports whether a word is a form of one of the lightVerbs.
func isLight(key string) bool {
	return slices.ContainsFunc(lightVerbs, func(verb string) bool { return verb[0] == key[0] && stem(verb) == stem(key) })
}

var irregular = map[string]string{
	"half": "halve", "vs": "against", "versus": "against", "took": "take", "taken": "take", "gave": "give", "given": "give", "got": "get", "made": "make", "lost": "lose", "fell": "fall",
	"spent": "spend", "dealt": "deal", "drank": "drink", "ate": "eat", "found": "find", "shot": "shoot", "struck": "strike",
	"began": "begin", "did": "do", "had": "have", "threw": "throw", "fled": "flee", "ran": "run", "slept": "sleep", "wore": "wear",
	"used": "use", "using": "use", "bought": "buy", "sold": "sell", "paid": "pay", "dices": "dice", "won": "win", "woke": "wake", "bitten": "bite", "went": "go",
}
