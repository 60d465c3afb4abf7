package english

import (
	_ "embed" // for the lexicon
	"slices"
	"strings"
	"sync"
)

// A Class is some words that do the same work. lexicon.txt lists them.
type Class string

// Little words, and the broad kinds of the others.
const (
	Little      Class = "little"   // can be left out of a line for nothing
	Open        Class = "open"     // could be, or be part of, the name of anything
	Common      Class = "common"   // only tells a story
	Ordinary    Class = "ordinary" // is a word, and no slip, but nothing more is known of it
	Verb        Class = "verb"
	Light       Class = "light"    // a verb that says little by itself, even where a phrase is built on it
	Changing    Class = "changing" // says that something is to change, so that it is more than a story
	Being       Class = "being"
	Having      Class = "having"
	Article     Class = "article"
	Possessive  Class = "possessive"
	Preposition Class = "preposition"
	Particle    Class = "particle"
	Conjunction Class = "conjunction"
	Towards     Class = "towards" // comes before the one to whom a thing is done
	Source      Class = "source"  // comes before the one who does it
	Origin      Class = "origin"  // comes before the one who does it, or from whom a thing is taken
	Pronoun     Class = "pronoun"
	Subject     Class = "subject"
	Object      Class = "object"
	Reflexive   Class = "reflexive"
)

// Words that say that something is not so.
const (
	Denial      Class = "denial"
	Missing     Class = "missing"
	Conditional Class = "conditional" // makes mere talk of the whole line
	Supposing   Class = "supposing"   // makes mere talk of its clause
	Asking      Class = "asking"
	Auxiliary   Class = "auxiliary" // starts a question if a name follows
)

// Words about numbers.
const (
	Numeral    Class = "number"
	Ordinals   Class = "ordinal"
	VagueCount Class = "vague"
	Half       Class = "half"
	Double     Class = "double"
	Sharing    Class = "sharing"
	Full       Class = "full"
	Empty      Class = "empty"
	Measure    Class = "measure"  // follows a number that is a distance or the like
	Counter    Class = "counter"  // is beside a number that counts something other than health
	Numbered   Class = "numbered" // comes before a number that only tells places apart
	Rolling    Class = "rolling"  // comes before what the dice showed
	Rank       Class = "rank"
	Advantage  Class = "advantage"
	Until      Class = "until"
	Less       Class = "less"
	More       Class = "more"
	Spending   Class = "spending"
	Downwards  Class = "downwards" // means less, beside a number
	Upwards    Class = "upwards"
	Arriving   Class = "arriving" // comes before where a stat ends up
)

// Words about who is meant.
const (
	Everyone Class = "everyone"
	Every    Class = "every"
	Other    Class = "other"
	Standing Class = "standing"
	Except   Class = "except"
	Friends  Class = "friends"
	Foes     Class = "foes"
	Fight    Class = "fight"
	Place    Class = "place" // what a character can be added to
)

// Words about what happens to someone.
const (
	Harming    Class = "harming"
	Receiving  Class = "receiving"
	Healing    Class = "healing"
	Rising     Class = "rising"
	Felling    Class = "felling"
	Reversing  Class = "reversing" // turns harm round: remove 5 damage
	Blocking   Class = "blocking"
	Saving     Class = "saving"
	Failing    Class = "failing"
	Element    Class = "element" // can follow an amount of harm, in a game that has no such kind
	Curing     Class = "curing"
	Freeing    Class = "freeing" // ends a condition without naming it
	Inflicting Class = "inflicting"
	State      Class = "state" // another word for a condition
	Grade      Class = "grade" // a condition of this name says only how bad something is
	Affliction Class = "affliction"
	Alike      Class = "alike" // each entry is some names of one condition, with / between them
)

// Words about belongings.
const (
	Giving     Class = "giving"
	Throwing   Class = "throwing"
	Taking     Class = "taking"
	Finding    Class = "finding"
	Consuming  Class = "consuming"
	Discarding Class = "discarding"
	Buying     Class = "buying"
	Paying     Class = "paying" // needs no word for the money
	Money      Class = "money"
	Resting    Class = "resting" // what a party does together
	Casting    Class = "casting"
	Selling    Class = "selling"
	Everything Class = "everything"
	Gear       Class = "gear"
)

// Words about the order of play, and about earlier steps.
const (
	Entering   Class = "entering"
	Creating   Class = "creating"
	Leaving    Class = "leaving"
	Deleting   Class = "deleting"
	Renaming   Class = "renaming"
	Initiative Class = "initiative"
	Delaying   Class = "delaying"
	Before     Class = "before"
	After      Class = "after"
	Turn       Class = "turn"
	Ending     Class = "ending"
	Skipping   Class = "skipping"
	Earlier    Class = "earlier"
	Passing    Class = "passing" // what time does
	Undoing    Class = "undoing"
	Correcting Class = "correcting"
	Rejecting  Class = "rejecting"
	Adding     Class = "adding" // shows that a line corrects nothing
	Repeating  Class = "repeating"
	Noting     Class = "noting"
)

// OfCommand is the class of the other words for a built-in command, such as next round.
func OfCommand(verb string) Class { return Class(strings.ReplaceAll(verb, " ", "-")) }

//go:embed lexicon.txt
var lexiconText string

type contents struct {
	classes                         map[Class][]string
	rewritten, irregular, opposites map[string]string
}

var lexicon = sync.OnceValue(func() contents {
	classes := map[Class][]string{}
	var heading []string
	for line := range strings.Lines(lexiconText) {
		switch line[0] {
		case '#':
		case '[':
			heading = strings.Fields(strings.Trim(line, "[]\r\n"))
		default:
			for entry := range strings.FieldsSeq(line) {
				for _, name := range heading {
					classes[Class(name)] = append(classes[Class(name)], strings.ReplaceAll(entry, "_", " "))
				}
			}
		}
	}
	takePairs := func(class Class) map[string]string {
		pairs := map[string]string{}
		for _, entry := range classes[class] {
			typed, plain, _ := strings.Cut(entry, "=")
			pairs[typed] = plain
		}
		delete(classes, class)
		return pairs
	}
	return contents{classes, takePairs("rewritten"), takePairs("irregular"), takePairs("opposite")}
})

// Classes gives the entries of each class. The caller must not change it.
func Classes() map[Class][]string { return lexicon().classes }

// Has reports whether a folded word is in the class, in just that form.
func (c Class) Has(word string) bool { return slices.Contains(lexicon().classes[c], word) }

// Rewritten gives the plain way to put some folded words, such as until for til, or "" if they are plain already.
func Rewritten(words string) string { return lexicon().rewritten[words] }

// Opposites gives, for some words, the names of the conditions that they put an end to, with / between them.
func Opposites() map[string]string { return lexicon().opposites }

// Units has other words for the standard units of time.
var Units = map[string]string{"turn": "round", "r": "round", "rd": "round", "rnd": "round", "t": "round", "m": "minute", "d": "day"}
