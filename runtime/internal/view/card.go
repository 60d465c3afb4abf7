package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/state"
)

// A Card is a character. In a View it has its pools, tracked stats and conditions. As a sheet it has everything.
type Card struct {
	// ID stays the same when the Name changes.
	ID                                  int64
	Name, Initiative                    string
	Fighting, Acting, InParty, Defeated bool
	// Sight is what the players see of it: "hidden", "name", "health" or "numbers". The GM's view has "" for the usual.
	Sight string
	// Health is "defeated", or else by the main pool "unhurt", "hurt", "badly hurt" or "near defeat". In a game with
	// no pool it is "fresh" or "worn", by the tracked stats, or failing those "standing".
	Health   string
	Stats    []Stat
	Statuses []Status
	Features []Feature
	Items    []Item
	Notes    []string
	// Abilities is what it can do.
	Abilities []Ability
	// Explanations has the Why of every stat that has one, even of those that Stats leaves out.
	Explanations []string
	// Kept words what the character has and the rules in force do not declare. A View has it only while house rules
	// must be mended.
	Kept []string
}

// A Stat is a value on a Card, or one of the table's own.
type Stat struct {
	Name, Label string
	// Value is what is in effect, and Base what it would be with no modifiers.
	Value, Base Value
	// Reads is the Value as the rules word it, and Text is that with the Label.
	Reads, Text string
	// Section is the heading that it stands under, if any. A sheet leaves out one that is Idle.
	Section string
	Idle    bool
	// Max is the other half of a Pool. The Main pool is the one that tells a character's health.
	Pool, Main, List, Tracked bool
	Max                       int64
	// Entries has each entry of a list whose entries can be long, and Rows the names of those that are rows.
	Entries, Rows []string
	// Typed has each entry of a list's Base, as the GM would type it.
	Typed []string
	// Why says how modifiers led to the value, if any did, or why it cannot be worked out.
	Why string
	// HasButtons is set if each of the Rows is one of the sheet's Abilities.
	HasButtons bool

	// details has what follows the name in each of the Entries, if the rules word them.
	details []string
	onCard  bool
}

// A Section is the stats of a sheet that stand under one heading.
type Section struct {
	Heading string
	Stats   []Stat
}

// Sections leaves out what is idle. They come in the order of their first stats, and then those with no heading.
// Under a heading, what is on the card comes first.
func (c Card) Sections() (sections []Section) {
	var rest Section
	for _, stat := range c.Stats {
		at := slices.IndexFunc(sections, func(s Section) bool { return s.Heading == stat.Section })
		switch {
		case stat.Idle:
		case stat.Section == "":
			rest.Stats = append(rest.Stats, stat)
		case at < 0:
			sections = append(sections, Section{stat.Section, []Stat{stat}})
		case stat.onCard:
			first := slices.IndexFunc(append(sections[at].Stats, Stat{}), func(s Stat) bool { return !s.onCard && !s.Pool })
			sections[at].Stats = slices.Insert(sections[at].Stats, first, stat)
		default:
			sections[at].Stats = append(sections[at].Stats, stat)
		}
	}
	if rest.Stats != nil {
		sections = append(sections, rest)
	}
	return sections
}

// A Status is a Condition on a Card. Text is its label and level, and Details its params.
type Status struct {
	Condition
	Text    string
	Details []string
	// Copy counts from 1 if its bearer has the condition more than once, and is otherwise 0.
	Copy int

	held event.Held
}

// A Feature is one that a character has. Like names the feature behind a copy that has its own Name.
type Feature struct {
	Name string `json:"name"`
	Like string `json:"like,omitzero"`
	// Uses and UsesLeft are nil if there is no limit.
	Uses     *int64           `json:"uses,omitzero"`
	UsesLeft *int64           `json:"uses_left,omitzero"`
	Params   map[string]Value `json:"params,omitzero"`

	// Text is the Label with any uses, and Details words the params that are worth showing.
	Label, Text, Doc string   `json:"-"`
	Details          []string `json:"-"`
	// Usable is set if WHO uses FEATURE does anything, and Targeted if that reads whom it is used on.
	Usable, Targeted bool `json:"-"`

	hidden bool
}

// An Item is some of an item, or of a thing that the GM made up.
type Item struct {
	Name, Label string
	Count       int64
	Equipped    bool
}

// cardOf reads a character at a glance. place is nil unless it is in the fight.
func cardOf(r *engine.Reader, id int64, place *state.Place, party []int64) Card {
	c := r.State().Character(id)
	card := Card{
		ID: id, Name: c.Name, Sight: c.Sight, Stats: glanceStats(r, id), Statuses: statusesOf(r, id),
		Fighting: place != nil, Acting: r.State().Fight.Acting() == id, InParty: slices.Contains(party, id), Defeated: r.Defeated(id),
	}
	card.Statuses = slices.DeleteFunc(card.Statuses, func(s Status) bool { return s.held.Hidden })
	card.Health = healthOf(r.Program().Rules, card)
	score := c.Initiative
	if place != nil {
		score = place.Score
	}
	if score.Set {
		card.Initiative = r.Value(score.Value(), formula.Of(formula.Fraction)).Text
	}
	return card
}

// SheetOf reads one character in full.
func SheetOf(r *engine.Reader, id int64) Card {
	s := r.State()
	var place *state.Place
	at := slices.IndexFunc(s.Fight.Order, func(p state.Place) bool { return p.Who == id && !p.Gone })
	if at >= 0 {
		place = &s.Fight.Order[at]
	}
	c, sheet := s.Character(id), cardOf(r, id, place, s.Roster.Members(Party))
	sheet.Stats, sheet.Explanations = sheetStats(r, id)
	sheet.Statuses, sheet.Items, sheet.Notes, sheet.Kept = statusesOf(r, id), itemsOf(r, id), slices.Clone(c.Notes), KeptOf(c)
	sheet.Features = slices.DeleteFunc(featuresOf(r, id), func(f Feature) bool { return f.hidden })
	sheet.Abilities = abilitiesOf(r, sheet)
	return sheet
}

// KeptOf words what a character, who may be nil, has that the rules do not declare: "sanity 6", "haunted", "2 ward stone".
func KeptOf(c *state.Character) (kept []string) {
	if c == nil {
		return nil
	}
	for _, left := range c.Undeclared() {
		text := words.Spaced(left.Name) + " " + words.Clip(string(left.Stat), 60)
		if left.Count != 0 {
			text = fmt.Sprint(left.Count, " ", text)
		}
		kept = append(kept, words.Line(strings.TrimSpace(text)))
	}
	return kept
}

// glanceStats has the pools that are in use, the tracked stats that are marked, and what the rules put on the card.
func glanceStats(r *engine.Reader, id int64) (stats []Stat) {
	for _, i := range r.Program().StatsOf(id) {
		declared := r.Program().Rules.Stats[i]
		if !declared.OnCard && !declared.Tracked && (declared.Maximum < 0 || declared.OffCard && i != r.Program().Rules.Health) {
			continue
		}
		v, _ := r.Stat(id, i) // one that cannot be worked out is not marked
		onlyHere := declared.Hidden && declared.Tracked && v != formula.Value{}
		if r.Blank(id, i) && !onlyHere {
			continue
		}
		stat := statOf(r, id, i)
		stat.Tracked = declared.Tracked && (v != formula.Value{} || declared.Family != nil)
		if stat.Tracked || stat.Main || !stat.Idle && (stat.Max != 0 || declared.OnCard) {
			stats = append(stats, stat)
		}
	}
	return stats
}

// sheetStats leaves out what is hidden, blank, or the other half of a pool.
func sheetStats(r *engine.Reader, id int64) (stats []Stat, explanations []string) {
	for _, i := range r.Program().StatsOf(id) {
		stat := statOf(r, id, i)
		if stat.Why != "" && !r.Program().Rules.Stats[i].Hidden {
			explanations = append(explanations, stat.Why)
		}
		if !r.Program().Rules.Stats[i].IsMaximum && !r.Blank(id, i) {
			stats = append(stats, stat)
		}
	}
	return stats, explanations
}

func statOf(r *engine.Reader, id int64, index int) Stat {
	declared, trait := r.Program().Rules.Stats[index], r.Trait(id, index)
	stat := Stat{
		Name: trait.Name, Label: trait.Label, Value: valueOfTrait(trait), Text: trait.Wording(), Max: trait.Max,
		Pool: trait.Shape == event.Pool, Main: index == r.Program().Rules.Health, List: trait.Shape == event.List, Tracked: declared.Tracked,
	}
	stat.Base = stat.Value
	wordStat(r, id, index, &stat)
	base, _ := r.Stat(id, index) // a failure is the stat's Why
	influences := r.Influences(id, index)
	switch {
	case trait.Problem != "":
		stat.Why = trait.Label + " cannot be worked out: " + trait.Problem
	case influences != nil:
		base = influences[0].From
		stat.Base = ValueOf(r.Value(base, declared.Type))
		stat.Why = fmt.Sprintf("%s is %s: base %s%s", stat.Label, stat.Value, stat.Base, influencesOn(r, declared, influences))
	}
	if declared.Type.List {
		for _, entry := range base.List() {
			stat.Typed = append(stat.Typed, typedValue(r, entry, declared.Type.Elem()))
		}
	}
	return stat
}

// wordStat gives a stat the looks that the rules ask for. Where those cannot be worked out, it keeps its plain ones.
func wordStat(r *engine.Reader, id int64, index int, stat *Stat) {
	declared := r.Program().Rules.Stats[index]
	var row []formula.Value
	if declared.Family != nil {
		row = []formula.Value{declared.Row}
	}
	idle, _ := r.Formula(declared.Idle, id, row...)
	stat.Section, stat.Idle, stat.Reads, stat.onCard = declared.Section, idle.True(), stat.Value.String(), declared.OnCard
	t := declared.Type
	if !t.List {
		reads, known := r.Formula(declared.Reads, id, row...)
		if known {
			stat.Reads = words.Line(reads.Text())
			stat.Text = stat.Label + " " + words.Clip(stat.Reads, 200)
		}
		return
	}
	if declared.Reads == nil && t.Kind != formula.Text && (t.Kind != formula.Name || !t.Set.Open) {
		return
	}
	list, _ := r.Stat(id, index) // a failure is the stat's Why
	for _, entry := range list.List() {
		text := r.Value(entry, t.Elem()).Text
		name := text
		if t.Kind == formula.Name {
			name = t.Set.NameOf(entry)
			stat.Rows = append(stat.Rows, name)
		}
		reads, known := r.Formula(declared.Reads, id, append(row, entry)...)
		detail := words.Line(reads.Text())
		if known {
			text = strings.TrimSpace(words.Capital(words.Spaced(name)) + " " + detail)
		}
		stat.Entries, stat.details = append(stat.Entries, text), append(stat.details, detail)
	}
	if declared.Reads != nil {
		stat.Reads = strings.Join(stat.Entries, "; ")
		stat.Text = stat.Label + ": " + stat.Reads
	}
}

// typedValue puts texts and names in quotes, and writes a row of a character's own with the cells that are not the usual.
func typedValue(r *engine.Reader, v formula.Value, t formula.Type) string {
	quoted := func(text string) string { return `"` + strings.ReplaceAll(text, `"`, "'") + `"` }
	var parts []string
	switch {
	case t.List:
		for _, entry := range v.List() {
			parts = append(parts, typedValue(r, entry, t.Elem()))
		}
		return strings.Join(parts, " and ")
	case t.Kind == formula.Text, t.Kind == formula.Character:
		return quoted(r.Value(v, t).Text)
	case t.Kind != formula.Name || !v.IsOwnRow():
		return r.Value(v, t).Text
	}
	for i, cell := range v.List() {
		column := t.Set.Columns[i]
		if !column.Optional || !cell.Equal(t.Set.Defaults[i]) {
			parts = append(parts, words.Spaced(column.Name)+" "+typedValue(r, cell, column.Type))
		}
	}
	if parts == nil {
		return quoted(v.Text())
	}
	return quoted(v.Text()) + " with " + strings.Join(parts, " ")
}

func influencesOn(r *engine.Reader, stat *model.Stat, influences []engine.Influence) (text string) {
	var passedOver []string
	for _, influence := range influences {
		if influence.PassedOver {
			passedOver = append(passedOver, fmt.Sprintf("%s (%+d %s)", influence.Source.Label, influence.By, influence.Group))
		} else {
			text += fmt.Sprintf(", %s with %s", r.Value(influence.To, stat.Type).Text, influence.Source.Label)
		}
	}
	if passedOver != nil {
		text += "; passed over: " + strings.Join(passedOver, ", ")
	}
	return text
}

// statusesOf has the conditions, and then the markers.
func statusesOf(r *engine.Reader, id int64) (statuses []Status) {
	c, copies := r.State().Character(id), map[int]int{}
	for _, h := range c.Held {
		status, declared := statusOf(r.Held(h)), r.Program().Rules.Conditions[h.Condition]
		for i, param := range declared.Params {
			v := h.Details[formula.OwnDetails+i]
			if !param.Hidden && v != (formula.Value{}) && formula.OwnDetails+i != declared.Distinct {
				status.Details = append(status.Details, param.Label+" "+words.Clip(r.Value(v, param.Type).Text, 120))
			}
		}
		copies[h.Condition]++
		status.Copy = copies[h.Condition]
		statuses = append(statuses, status)
	}
	for i, h := range c.Held {
		if copies[h.Condition] == 1 {
			statuses[i].Copy = 0
		}
	}
	for _, marker := range c.Markers {
		statuses = append(statuses, statusOf(r.Marker(marker)))
	}
	return statuses
}

func statusOf(h event.Held) Status {
	condition := Condition{Name: h.Name, Level: h.Level, Label: words.Line(h.Note), Left: h.Left.Wording(), Kind: words.Line(h.Kind)}
	return Status{Condition: condition, Text: h.Wording(), held: h}
}

func featuresOf(r *engine.Reader, id int64) (features []Feature) {
	for _, f := range r.State().Character(id).Features {
		told, declared := r.Feature(id, &f), r.Program().Rules.Features[f.Feature]
		feature := Feature{
			Name: told.Name, Like: told.Like, Label: told.Label, Text: told.Wording(), Doc: declared.Doc,
			Usable: declared.Rules != nil || told.Counted && !declared.SpendsItself, Targeted: declared.ReadsTarget(), hidden: told.Hidden,
		}
		if told.Like != "" { // that is the doc of the whole kind, and is for authors
			feature.Doc = ""
		}
		if told.Counted {
			feature.Uses, feature.UsesLeft = &told.Uses, &told.Left
		}
		for i, param := range declared.Params {
			v := f.Details[formula.OwnDetails+i]
			if feature.Params == nil {
				feature.Params = map[string]Value{}
			}
			feature.Params[param.Name] = ValueOf(r.Value(v, param.Type))
			switch {
			case param.Hidden, v == (formula.Value{}), v.Equal(formula.Nil(param.Type)):
			case param.Type.Is(formula.Flag):
				feature.Details = append(feature.Details, param.Label)
			default:
				feature.Details = append(feature.Details, param.Label+" "+r.Value(v, param.Type).Text)
			}
		}
		reads, known := r.Formula(declared.Reads, id, f.Details...)
		if known {
			feature.Details = slices.DeleteFunc([]string{words.Line(reads.Text())}, func(text string) bool { return text == "" })
		}
		features = append(features, feature)
	}
	return features
}

func itemsOf(r *engine.Reader, id int64) (items []Item) {
	c := r.State().Character(id)
	for _, stack := range c.Items {
		declared := r.Program().Rules.Items[stack.Item]
		items = append(items, Item{declared.Name, declared.Label, stack.Count, stack.Worn})
	}
	for _, thing := range c.Things {
		items = append(items, Item{Name: thing.Name, Label: thing.Name, Count: thing.Count})
	}
	return items
}

// healthOf words how a character is doing, too roughly to give a number away.
func healthOf(rules *model.Ruleset, card Card) string {
	declared := func(stat Stat) *model.Stat {
		i, _ := rules.Schema.Stats.Find(stat.Name)
		return rules.Stats[i]
	}
	isMarked := func(s Stat) bool {
		return s.Tracked && !declared(s).Secret && (declared(s).Default == nil || startsEmpty(declared(s)))
	}
	main := slices.IndexFunc(card.Stats, func(s Stat) bool { return s.Main })
	switch {
	case card.Defeated:
		return "defeated"
	case main >= 0:
		return poolHealth(card.Stats[main], declared(card.Stats[main]))
	case slices.ContainsFunc(card.Stats, isMarked):
		return "worn"
	case slices.ContainsFunc(rules.Stats, func(s *model.Stat) bool { return s.Tracked && !s.Shared && !s.Hidden }):
		return "fresh"
	}
	return "standing"
}

func startsEmpty(stat *model.Stat) bool {
	if stat.Default == nil {
		return false
	}
	usual, fixed, _ := formula.Constant(stat.Default, stat.Slots) // one that fails is not fixed
	return fixed && usual.N == 0 && len(usual.List()) == 0
}

func poolHealth(pool Stat, declared *model.Stat) string {
	now, known := pool.Value.Number()
	if pool.Max <= 0 || !known {
		return "standing"
	}
	left := now / float64(pool.Max)
	if startsEmpty(declared) { // it counts wounds
		left = 1 - left
	}
	switch {
	case left >= 1:
		return "unhurt"
	case left > 0.5:
		return "hurt"
	case left > 0.25:
		return "badly hurt"
	}
	return "near defeat"
}
