package help

const (
	picked     = `"$1"`
	pickedList = `["$1"]`
	pickedMap  = `{ $1 }`
	yes        = "true"
)

// A setting's meanings for particular blocks stand before its general one.
var settings = []Entry{
	{Name: "doc", Text: "A description, for help and the handout.", Form: `"${1:What it does.}"`},
	{Name: "book", Text: "The section of the rulebook, which why cites.", Form: `"${1:section}"`},
	{Name: "ruling", Text: "What you decided where the book is silent.", Form: `"${1:What you decided.}"`},

	{Name: "title", Text: "The game's name as people read it.", Form: `"${1:title}"`},
	{Name: "credit", Text: "Who wrote the game, and under what licence.", Form: `"${1:author}"`},
	{Name: "round", Text: "How long a round is; 6 seconds if left out.", Form: `"${1:6 seconds}"`},
	{Name: "initiative", Text: "A number for self, for anyone whose initiative was not typed. It may roll dice.", Form: `roll("${1:1d20}")`},
	{Name: "defeated", Text: "A test of whether self is out of a fight.", Form: "$0"},
	{Name: "killed", Text: "A test of whether self is lost for good, which simulate reports.", Form: "$0"},
	{Name: "immune", Text: "A test of whether self cannot gain condition.", Form: "$0"},
	{Name: "extends", Text: "The built-in game or the file that these house rules change. A list combines several.", Form: picked},
	{Name: "options", Text: "New values for the options of the game beneath.", Form: pickedMap},
	{Name: "disable", Text: "Addresses of blocks to take out of the game beneath.", Form: pickedList},
	{Name: "chapters", Text: "The files that are parts of this ruleset: \"spells\" in duel.hcl is duel/spells.hcl.", Form: pickedList},
	{Name: "needs", Text: "The chapters that this one counts on. It is left out if any of them is.", Form: pickedList},
	{Name: "waive", Text: "Tests, of the files listed in extends, that this combination overrules on purpose.", Form: pickedList},

	{Name: "default", In: "choice", Text: "The answer to take when a fight is played out, or a list to take the first on offer from.", Form: picked},
	{Name: "default", In: "pool", Text: "A new character's maximum.", Form: "${1:10}"},
	{Name: "default", In: "stat", Text: "What a new character has. It may read self.", Form: "${1:0}"},
	{Name: "default", Text: "The value when none is given.", Form: "${1:0}"},
	{Name: "value", In: "stat", Text: "Makes the stat derived: always worked out, never set.", Form: "$0"},
	{Name: "value", Text: "What to work out.", Form: "$0"},
	{Name: "type", Text: "What kind of value this is: a number, a flag, a character, a row of a table, and so on.", Form: picked},
	{Name: "values", Text: "The words allowed.", Form: `["${1:one}", "${2:another}"]`},
	{Name: "min", Text: "The lowest it can be.", Form: "${1:0}"},
	{Name: "max", In: "pool", Text: "Makes the maximum derived, as in 10 + self.might.", Form: "$0"},
	{Name: "max", Text: "The highest it can be.", Form: "${1:10}"},
	{Name: "start", Text: "A new character's current value; full if left out.", Form: "${1:0}"},
	{Name: "label", Text: "How replies spell it.", Form: `"${1:label}"`},
	{Name: "aliases", In: "action", Text: "Its other verbs at the prompt, written as you would type them.", Form: `["${1:verb}"]`},
	{Name: "aliases", Text: "Other names for it at the prompt.", Form: `["${1:name}"]`},
	{Name: "hidden", Text: "For bookkeeping that replies and show leave out.", Form: yes},
	{Name: "tracked", Text: "Lists it in the show table whenever it is not 0 or empty.", Form: yes},
	{Name: "manual", Text: "The GM sees to it by hand, so it is no mistake that no rule does.", Form: yes},
	{Name: "shared", In: "stat pool", Text: "It belongs to the table and to no character. Rules read it as shared.NAME.", Form: yes},
	{Name: "shared", Text: "It runs once, with no self, and not for each character.", Form: yes},
	{Name: "per", Text: "A table: there is one of these for each row.", Form: picked},
	{Name: "sides", Text: "Another stat. Dice typed for this one are not rolled: 3d10 puts 3 here and 10 there.", Form: picked},
	{Name: "length", Text: "How long it is.", Form: `"${1:4 hours}"`},

	{Name: "rows", Text: "The rows, each with a value for every column.", Form: "{\n  $1\n}"},
	{Name: "open", Text: "A character can also have rows that the table does not list.", Form: yes},
	{Name: "facts", Text: "Fixed data for rules to read, as in a table's row.", Form: "{ ${1:weight} = ${2:1} }"},

	{Name: "duration", Text: "How long it lasts when no duration is given; otherwise until cleared.", Form: picked},
	{Name: "max_level", Text: "Gives it levels, from 1 to this.", Form: "${1:3}"},
	{Name: "stacking", Text: "What gaining it again does: refresh it, add the levels, keep the highest, replace it, or add a separate copy.", Form: picked},
	{Name: "distinct", Text: "A param. There is one copy of the condition for each value of it.", Form: picked},
	{Name: "skips_turn", Text: "Its bearer is passed over in a fight.", Form: yes},
	{Name: "tags", Text: `Words to group conditions by, for tagged("…").`, Form: `["${1:tag}"]`},
	{Name: "by", Text: "What to add to the stat.", Form: "${1:1}"},
	{Name: "to", Text: "What replaces the stat's value. Here the stat's own name is its value so far.", Form: "$0"},
	{Name: "row", Text: "For a stat that is per row: the row to change, or a list of them.", Form: picked},
	{Name: "group", Text: "Of one group's bonuses to a stat only the best counts, and of its penalties the worst.", Form: `"${1:status}"`},

	{Name: "when", In: "threshold", Text: "It fires when this becomes true, and not again until it has been false.", Form: "$0"},
	{Name: "when", In: "answer", Text: "It is on offer only while this is true.", Form: "$0"},
	{Name: "when", Text: "It applies only if this is true.", Form: "$0"},
	{Name: "do", Text: "What happens: an effect such as add(…) or gain(…), or a list of them in [ ].", Form: "$0"},
	{Name: "each", Text: "Runs the rule for each entry of a list.", Form: "{ ${1:who} = ${2:everyone} }"},
	{Name: "once", Text: "Runs it for the command's first target only, as for the cost of a spell.", Form: yes},
	{Name: "before", Text: "The neighbour that this goes before.", Form: picked},
	{Name: "after", Text: "The neighbour that this goes after.", Form: picked},
	{Name: "interval", Text: "How often it runs, for an override to change.", Form: picked},

	{Name: "phrases", Text: "How it is typed. {name} stands for a param, and a part in [ ] can be left out.", Form: `["${1:sentence}"]`},
	{Name: "fixed", Text: "The number cannot be typed as dice, which would be a roll mistaken for it.", Form: yes},
	{Name: "words", Text: "An optional part at the end of each phrase of the action, which gives this param. A call gives it by name.", Form: `"${1:words}"`},
	{Name: "words_of", Text: "Another action, whose words this one takes too and hands to each call of it.", Form: picked},
	{Name: "result", Text: "A value to hand back to the rule that called it, or to show.", Form: "$0"},
	{Name: "guard", Text: "It is a check that other actions share: a stop in it ends its caller too.", Form: yes},
	{Name: "caption", Text: "Text to put after the number in a reply's arithmetic.", Form: `"${1:caption}"`},
	{Name: "targets", Text: "The most characters that one can be used on; 1 if left out.", Form: "${1:2}"},
	{Name: "question", Text: "What the table is asked.", Form: `"${1:question}"`},
	{Name: "fallback", Text: "It is taken without asking when no other answer is on offer.", Form: yes},

	{Name: "stats", Text: "Starting values. Dice are rolled afresh for each character.", Form: pickedMap},
	{Name: "items", Text: "How many of each item it carries.", Form: pickedMap},
	{Name: "equips", Text: "Items that it wears.", Form: pickedList},
	{Name: "conditions", Text: "Conditions that it starts with.", Form: pickedList},
	{Name: "script", Text: "Commands as typed at the prompt, one to a line. expect checks a result.", Form: "<<-EOT\n  $1\nEOT"},
	{Name: "holds", Text: "A test of self.", Form: "$0"},
}
