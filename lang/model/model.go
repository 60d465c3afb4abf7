// Package model is a checked ruleset as the runtime sees it: declarations whose expressions are typed trees.
// Nothing in it changes once it is loaded.
package model

import (
	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
)

// Ruleset is a game with all its house rules applied. Stats, conditions and items stand at the same positions
// here as in the Schema's sets.
type Ruleset struct {
	Name, Title, Doc string
	Credits          []string
	// Layers lists the rule files, the base game first.
	Layers []Layer
	Schema *formula.Schema

	Options    []*Option
	Stats      []*Stat
	Tables     []*Table
	Conditions []*Condition
	Features   []*Feature
	Thresholds []*Threshold
	Items      []*Item
	Actions    []*Action
	Choices    []*Choice
	Tactics    []*Tactic
	Formulas   []*Formula
	Events     []*About // the game's own
	Templates  []*Template
	Invariants []*Formula
	Tests      []*Test
	// On lists the on and every blocks, and Timers only the latter.
	On, Timers []*Hook
	Initiative *Formula
	// Health is the position of the pool that stands for how a character is doing, or -1.
	Health int
	// Harms and Heals are the actions that "Ana -5" and "Ana +5" stand for, or nil.
	Harms, Heals *Action
	// Rests is what a forecast does to each of a party that is to be rested, or nil.
	Rests *Action
	// Defeated tells when self is out of a fight. It is nil if the rules do not say.
	Defeated *Formula
	// Killed tells when self is lost for good, for the report on a fight. It is nil if the rules do not say.
	Killed *Formula
	// Ignored and Assumed each give lists of texts: what self has that tactics make no use of, and what they take for granted.
	Ignored, Assumed []*Formula
	// Immune tells when self cannot gain the condition at SlotCondition. It is nil if the rules do not say.
	Immune *Formula
	// Watchful is set if a threshold or a pool's maximum reads another character or the fight, so that a change
	// to one character can matter to any other.
	Watchful bool

	// Defaults lists the stats that have a default, each after those that it reads.
	Defaults []int

	TemplateNames *formula.Set
	Sheet         command.Sheet     // the stats, as add and set read them
	Phrases       []*command.Phrase // the ruleset's, then the built-in ones
	// Index lists everything that has an address, in order. Disabled lists what house rules took out.
	Index, Disabled []*About
	Rules           []*Rule
	// Waived lists the tests and invariants that a combination sets aside; At is where it says so.
	Waived []*About
}

// A Layer is one rule file.
type Layer struct {
	Name, Title, File string
	// Source is what loads the layer: the name of a built-in one, or else its File.
	Source  string
	Builtin bool
	// Top is set if no other layer extends it. Several are when they were loaded side by side.
	Top bool
}

// An Option is a value that a GM can change without copying a rule.
type Option struct {
	*About
	Type           formula.Type
	Value, Default formula.Value
}

// A Formula is an expression with its own frame. Those about a character have it in slot 0.
type Formula struct {
	*About
	Params []*Param
	Value  *formula.Node
	Text   string
	Slots  int
}

// A Stat is one value on every character's sheet. Its expressions share a frame, with self in slot 0.
type Stat struct {
	*About
	Type                     formula.Type
	Among                    []int // if set, the only members that it can be
	Default, Value, Min, Max *formula.Node
	Slots                    int
	// Maximum is, for the current half of a pool, the position of the other half; otherwise -1.
	Maximum   int
	IsMaximum bool
	Written   bool // by some rule that names it
	Hidden    bool
	Looks
	Secret  bool // the GM sees it, and the players do not
	Tracked bool // shown beside the conditions in the table of everyone
	Shared  bool
	// Family and Row are set if this is one row's stat of those that a block declares per row.
	Family *formula.Family
	Row    formula.Value
	// Follows is set if it moves with its Default for as long as it stands there. Leads is set if some default reads it.
	Follows, Leads bool
	// Sides, if set, is where the size of typed dice goes, while this stat takes their count.
	Sides *Stat
}

// Looks is how a stat is shown. Its formulas have self, then the row if it is per row, and then the entry of a list.
type Looks struct {
	Section string
	// OnCard and OffCard are both false if the rules do not say.
	OnCard, OffCard bool
	// Idle tells when a sheet leaves it out, and Reads words its value. Either may be nil.
	Idle, Reads *Formula
}

// A Table is a set of rows.
type Table struct {
	*About
	Set *formula.Set
}

// A Param is a value that an action, item, condition, choice, answer or formula is given.
type Param struct {
	*About
	Field    formula.Field
	Type     formula.Type
	Slot     int
	Default  *formula.Node
	Min, Max int64
	Hidden   bool // a condition's own bookkeeping
	// Heading is what a form calls it.
	Heading string
	// Words is the optional part that it adds to each phrase of its action.
	Words string
	// EachTarget is set for a list that is typed with an entry for each of the command's targets.
	EachTarget bool
	// Of, if set, is the character whose own rows a name that is typed for this one means.
	Of *Param
}

// A Body is rules that run in order, in one frame.
type Body struct {
	Gate
	When     *formula.Node
	WhenText string
	Rules    []*Rule
	Slots    int
}

// A Rule is one step of a Body. A let is a rule that sets its variable.
type Rule struct {
	*About
	Each     *formula.Node
	EachSlot int
	When, Do *formula.Node
	WhenText string
	Once     bool
}

// An Action is what phrases and other rules call. Its parameters are the first slots of its frame.
type Action struct {
	*About
	Body
	Params  []*Param
	Phrases []*command.Phrase
	Result  *formula.Node
	Guard   bool
	// Button, if set, tells when self's sheet has a button for it.
	Button *Formula
	// During lists the steps that features, conditions and items add, in order.
	During []*During
}

// Borrows reports whether one of the action's params is another action's, taken with words_of. The two share an About.
func (a *Action) Borrows(p *Param) bool { return p.Parent != a.About }

// A Threshold has self in slot 0, and fires when its Body's When turns true.
type Threshold struct {
	*About
	Body
	Shared bool
	// Row is set if this is one row's threshold of those that a block declares per row.
	Row   formula.Value
	Table *formula.Set
}

// The slots that follow the target in the frame of an item, and of an item_used hook.
const (
	SlotUser = iota + 1
	SlotItem
)

// SlotCondition follows self in the frame of Ruleset.Immune.
const SlotCondition = 1

// An Item can be used, worn, or only carried.
type Item struct {
	*About
	Body
	Params    []*Param
	Targets   int64
	Modifiers []*Modifier
	On        []*Hook
}

// A Modifier changes a stat while a condition is on or an item is worn. Its frame holds self, then the
// condition's details, then at Slot the stat's value so far.
type Modifier struct {
	*Rule
	Stat   int // or -1 if the condition's detail at Detail names the stats
	Detail int
	By, To *formula.Node
	Slot   int
	Slots  int
	// Group names the bonuses that this one does not add to, if there are any.
	Group string
	// Rows is the rows that the block names, if it names any. It has a Modifier for each row that it can apply to.
	Rows *formula.Node
}

// Stacking says what happens when a condition that is on is gained again.
type Stacking string

// The ways to stack.
const (
	Refresh  Stacking = "refresh"
	AddUp    Stacking = "add"
	Highest  Stacking = "highest"
	Replace  Stacking = "replace"
	Separate Stacking = "separate"
)

// A Condition is a state that a character can be in. The frames of its hooks hold self, then its details.
type Condition struct {
	*About
	Borne
	Tags      []string
	Opposites []string // words for being rid of it
	MaxLevel  int64    // 0 if it has no levels
	Stacking  Stacking
	Duration  *Formula
	SkipsTurn bool
	ByHand    bool // marked manual, or given by no rule
	// Distinct is the detail that tells copies apart, or 0 if none does.
	Distinct int
}

// A Tactic is what self does on a turn that nobody types, if it is the first whose Body's When is true.
type Tactic struct {
	*About
	Body
	// Feature is the one that it belongs to, or -1. Its frame then has self again at SlotBearer, and the details.
	Feature int
	// Extra is set if it is played whenever it fits, as well as the first of the others that does.
	Extra bool
}

// The slots that follow self in the frame of a tactic: the undefeated of each side, and the defeated of its own.
const (
	SlotAllies = iota + 1
	SlotEnemies
	SlotFallen
	SlotBearer
)

// A Template is a stat block for add … as.
type Template struct {
	*About
	Stats      []Entry
	Items      []Entry
	Equips     []int
	Conditions []int
	Features   []Grant
	Slots      int
}

// An Entry gives the stat or item at Index a value or a count.
type Entry struct {
	Index int
	Value *formula.Node
}

// A Test is a script whose first line stands at Start.
type Test struct {
	*About
	Script string
	Start  Position
}
