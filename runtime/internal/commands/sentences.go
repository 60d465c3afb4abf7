package commands

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/dice"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/engine"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// sentences has what each sentence of the game does, which can be part of a longer line, of a script, and of odds.
// The Player takes choose itself.
var sentences = map[command.Verb]func(*engine.Execution, *command.Binding){
	"": act, // a ruleset's own

	command.Add:            add,
	command.Remove:         func(x *engine.Execution, bound *command.Binding) { x.Cast.Remove(named(x, bound)) },
	command.RemoveDefeated: removeDefeated,
	command.Rename:         rename,
	command.MakeGroup:      group,
	command.Ungroup:        ungroup,
	command.Set:            set,
	command.Gain:           tally,
	command.Lose:           tally,
	command.Spend:          tally,
	command.Hide:           forEach(func(x *engine.Execution, id int64) { x.Improvised.Show(id, event.NoSight) }),
	command.Reveal:         reveal,

	command.Inflict:    inflict,
	command.Clear:      clearCondition,
	command.ClearNotes: clearNotes,
	command.Give:       give,
	command.Take:       give,
	command.HandOver:   handOver,
	command.Use:        use,
	command.Equip:      equip,
	command.Unequip:    equip,
	command.Grant:      grant,
	command.Revoke:     revoke,
	command.SetUses:    setUses,
	command.UseFeature: func(x *engine.Execution, bound *command.Binding) {
		useFeature(x, bound, bound.Arg("feature").Value.Index())
	},

	command.Initiative: initiative,
	command.StartFight: startFight,
	command.Join:       func(x *engine.Execution, bound *command.Binding) { x.Turns.Join(named(x, bound), scoreOf(x, bound)) },
	command.Leave:      forEach(func(x *engine.Execution, id int64) { x.Turns.Leave(id) }),
	command.Move:       movePlace,
	command.Delay: func(x *engine.Execution, bound *command.Binding) {
		x.Turns.Delay(one(bound, "one"), one(bound, "earlier"))
	},
	command.NextTurn:   func(x *engine.Execution, _ *command.Binding) { x.Turns.Next() },
	command.NextRound:  func(x *engine.Execution, _ *command.Binding) { x.Turns.NextRound() },
	command.EndFight:   endFight,
	command.EndScene:   endScene,
	command.EndSession: endSession,
	command.Wait:       wait,
	command.PlayTurn:   playTurn,
	command.PlayOut:    playOut,

	command.Roll: func(x *engine.Execution, bound *command.Binding) { x.Dice.Roll(bound.Arg("n").Amounts[0]) },
	command.Dice: queueFaces,
}

// forEach makes a sentence do one thing to each of those whom it names.
func forEach(do func(x *engine.Execution, id int64)) func(*engine.Execution, *command.Binding) {
	return func(x *engine.Execution, bound *command.Binding) {
		for _, id := range named(x, bound) {
			do(x, id)
		}
	}
}

// act runs a ruleset's action once for each target. Dice in the sentence are rolled once for them all.
func act(x *engine.Execution, bound *command.Binding) {
	action := bound.Phrase.Owner
	params := x.Program.Rules.Actions[action].Params
	given := arguments(x, params, bound.Args)
	target := slices.IndexFunc(given, func(g engine.Given) bool { return bound.Phrase.Slots[g.Index].Mode == command.Several })
	if target < 0 {
		x.Act(action, ownersIn(actorsIn(bound), nil).findIn(x, params, given), false)
		return
	}
	targets := bound.Args[given[target].Index].Who()
	for i, id := range targets {
		given[target].Value = formula.Int(id)
		values := ownersIn(actorsIn(bound), []int64{id}).findIn(x, params, given)
		takeOwnEntries(x, params, values, i, len(targets))
		x.Act(action, values, i > 0)
	}
}

// takeOwnEntries cuts each list that has an entry for each target down to that of one of them.
func takeOwnEntries(x *engine.Execution, params []*model.Param, given []engine.Given, target, targets int) {
	for i, g := range given {
		switch entries := g.Value.List(); {
		case !params[g.Index].EachTarget || len(entries) <= 1:
		case len(entries) == targets:
			given[i].Value = formula.List(entries[target : target+1])
		default:
			x.Reject("that is %d %s for %s; give one for each, in order, or one for all", len(entries), words.Spaced(params[g.Index].Name), words.Count(targets, "character"))
		}
	}
}

// who lists the characters in an argument.
func who(x *engine.Execution, arg command.Arg) []int64 {
	ids := arg.Who()
	x.Spend(targetCost * len(ids))
	return ids
}

// named lists the characters that a built-in sentence is about.
func named(x *engine.Execution, bound *command.Binding) []int64 { return who(x, bound.Arg("who")) }

// one gives the character in a slot that takes one, or 0 if it was left out.
func one(bound *command.Binding, slot string) int64 {
	ids := bound.Arg(slot).Who()
	if len(ids) == 0 {
		return 0
	}
	return ids[0]
}

// without gives those of some characters who are not among some others.
func without(ids, others []int64) []int64 {
	return slices.DeleteFunc(slices.Clone(ids), func(id int64) bool { return slices.Contains(others, id) })
}

// addedSince lists those who came with the id first or after it.
func addedSince(x *engine.Execution, first int64) []int64 {
	return slices.DeleteFunc(slices.Clone(x.Everyone()), func(id int64) bool { return id < first })
}

// valueOf rolls any dice in an argument, and gives it as a value of type t.
func valueOf(x *engine.Execution, arg command.Arg, t formula.Type) formula.Value {
	var list []formula.Value
	switch {
	case t.Kind == formula.Character:
		for _, id := range who(x, arg) {
			list = append(list, formula.Int(id))
		}
	case arg.Units != nil:
		return formula.Int(spanOf(x, arg))
	case arg.Amounts != nil:
		for _, amount := range arg.Amounts {
			list = append(list, formula.Int(x.Dice.Roll(amount)))
		}
	case t.List:
		for _, entry := range arg.Value.List() {
			if t.Kind == formula.Dice || !slices.ContainsFunc(list, entry.Equal) {
				list = append(list, entry)
			}
		}
	default:
		return arg.Value
	}
	if t.List || list == nil {
		return formula.List(list)
	}
	return list[0]
}

// rollAtLeast rolls an amount, and raises it to least if it was dice that brought it lower. A typed number is left
// for the caller to refuse.
func rollAtLeast(x *engine.Execution, amount *dice.Expr, least int64, label string) int64 {
	n := x.Dice.Roll(amount)
	if amount.Dice() == 0 {
		return n
	}
	return x.Dice.AtLeast(n, least, label)
}

// spanOf rolls a length of time, in milliseconds.
func spanOf(x *engine.Execution, arg command.Arg) int64 {
	var total formula.Value
	for i, amount := range arg.Amounts {
		part, err := formula.Times(formula.Int(rollAtLeast(x, amount, 0, "")), arg.Units[i])
		if part.N < 0 {
			x.Reject("%s is negative, and time only runs forwards; undo takes a command back", arg.Words)
		}
		if err == nil {
			total, err = formula.Plus(total, part)
		}
		if err != nil {
			x.Abort(err)
		}
	}
	return total.N / total.Denominator()
}

// countOf rolls a count, which is 1 if it was not given and is never negative. Dice give no less than least.
func countOf(x *engine.Execution, arg command.Arg, least int64) int64 {
	if !arg.Given {
		return 1
	}
	n := rollAtLeast(x, arg.Amounts[0], least, "")
	if n < 0 {
		x.Reject("%d is a negative amount; give 0 or more", n)
	}
	return n
}

// paramValue turns what was typed for a param into its value, held to the param's limits.
func paramValue(x *engine.Execution, param *model.Param, arg command.Arg) formula.Value {
	v := valueOf(x, arg, param.Type)
	if !param.Type.Numeric() {
		return v
	}
	if arg.Amounts != nil && arg.Amounts[0].Dice() > 0 {
		v.N = x.Dice.AtLeast(v.N, param.Min, "")
	}
	switch {
	case v.N < 0 && param.Min == 0:
		x.Reject("%s cannot be negative, and this is %s; give 0 or more", words.Spaced(param.Name), x.Show(v, param.Type))
	case formula.Compare(v, formula.Int(param.Min)) >= 0 && formula.Compare(v, formula.Int(param.Max)) <= 0:
	case param.Max == math.MaxInt64:
		x.Refuse(fmt.Sprintf("%s must be at least %d", words.Spaced(param.Name), param.Min))
	default:
		x.Refuse(fmt.Sprintf("%s must be from %d to %d", words.Spaced(param.Name), param.Min, param.Max))
	}
	return v
}

// arguments rolls a sentence's arguments in the order in which they were typed, and lists them in that of params.
func arguments(x *engine.Execution, params []*model.Param, args []command.Arg) []engine.Given {
	given := make([]engine.Given, 0, len(args))
	for i, arg := range args {
		if arg.Given {
			given = append(given, engine.Given{Index: i})
		}
	}
	slices.SortFunc(given, func(a, b engine.Given) int { return args[a.Index].Words.Start() - args[b.Index].Words.Start() })
	for n, g := range given {
		given[n].Value = paramValue(x, params[g.Index], args[g.Index])
	}
	slices.SortFunc(given, func(a, b engine.Given) int { return a.Index - b.Index })
	return given
}

// actorsIn lists the characters that a sentence names, other than its targets, in the order of their params.
func actorsIn(bound *command.Binding) (ids []int64) {
	for i, slot := range bound.Phrase.Slots {
		if slot.Type.Kind == formula.Character && slot.Mode != command.Several {
			ids = append(ids, bound.Args[i].Who()...)
		}
	}
	return ids
}

// details reads the NAME VALUE pairs after "with", for an item or a condition.
func details(x *engine.Execution, owner string, params []*model.Param, typed command.Arg, owners rowOwners) []engine.Given {
	if !typed.Given {
		return nil
	}
	fields := make([]formula.Field, len(params))
	for i, param := range params {
		fields[i] = param.Field
	}
	properties, err := binderOf(x).Properties(typed.Words, command.SheetOf("detail of "+owner, fields))
	if err != nil {
		x.Abort(err)
	}
	x.Spend(bindCost / 4)
	args := make([]command.Arg, len(params))
	for _, property := range properties {
		args[property.Index] = property.Arg
	}
	return owners.findIn(x, params, arguments(x, params, args))
}

// rowOwners is the characters whose rows a name in a sentence can mean, ahead of the table's. A row that
// only one of the others has is refused, so that nobody strikes with their victim's bite.
type rowOwners struct{ first, others []int64 }

// ownersIn gives the first who acts in a sentence; with none, the targets.
func ownersIn(actors, targets []int64) rowOwners {
	if len(actors) == 0 {
		return rowOwners{first: targets}
	}
	return rowOwners{actors[:1], slices.Concat(actors[1:], targets)}
}

// findIn gives some arguments with their rows found.
func (o rowOwners) findIn(x *engine.Execution, params []*model.Param, given []engine.Given) []engine.Given {
	found := slices.Clone(given)
	for i, g := range given {
		owners, param := o, params[g.Index]
		if of := slices.IndexFunc(given, func(other engine.Given) bool { return params[other.Index] == param.Of }); of >= 0 {
			owners = rowOwners{first: []int64{given[of].Value.N}}
		}
		found[i].Value = owners.find(x, g.Value, param.Type)
	}
	return found
}

// find looks for the rows of an open table that were typed by name alone. It leaves any other value as it is.
func (o rowOwners) find(x *engine.Execution, v formula.Value, t formula.Type) formula.Value {
	switch {
	case !isOpen(t):
		return v
	case t.List:
		rows := slices.Clone(v.List())
		for i, row := range rows {
			rows[i] = o.find(x, row, t.Elem())
		}
		return formula.List(rows)
	case v.N == 0 || v.IsOwnRow() && v.List() != nil:
		return v
	}
	name, known := t.Set.NameOf(v), t.Set.Names()
	for _, row := range ownRows(x, t.Set, o.first) {
		if words.Fold(row.Text()) == words.Fold(name) {
			return row
		}
		known = append(known, row.Text())
	}
	if !v.IsOwnRow() || t.Set.Columns == nil {
		return v
	}
	for _, row := range ownRows(x, t.Set, o.others) {
		if words.Fold(row.Text()) == words.Fold(name) {
			x.Refuse(fmt.Sprintf("%s has no %s called %s", x.Name(o.first[0]), words.Spaced(t.Set.Name), words.Quote(name)))
			return row
		}
	}
	x.Abort(noSuchRow(t.Set, name, known))
	return formula.Value{}
}

func isOpen(t formula.Type) bool { return t.Kind == formula.Name && t.Set.Open }

func noSuchRow(table *formula.Set, name string, known []string) error {
	slices.Sort(known)
	known = slices.Compact(known)
	near, isNear := words.Nearest(name, known)
	required := slices.DeleteFunc(slices.Clone(table.Columns), func(column formula.Field) bool { return column.Optional })
	if len(required) == 0 {
		required = table.Columns
	}
	hint := "to make one, follow its name with: with " + strings.Join(formula.FieldNames(required), " … ") + " …"
	switch {
	case isNear:
		hint = "did you mean " + near + "?"
	case len(known) > 0:
		hint = "give " + words.Clip(words.Or(known), 200) + "; or " + hint
	}
	return fmt.Errorf("there is no %s called %s here; %s", words.Spaced(table.Name), words.Quote(name), words.Spaced(hint))
}

// ownRows lists the rows of an open table that some characters have in their stats, and then those in shared stats.
func ownRows(x *engine.Execution, table *formula.Set, owners []int64) (rows []formula.Value) {
	for _, owner := range append(slices.Clip(owners), formula.Shared) {
		for _, index := range x.Program.StatsOf(owner) {
			t := x.Program.Rules.Stats[index].Type
			switch {
			case t.Set != table:
			case t.List:
				rows = append(rows, x.Stats.Get(owner, index).List()...)
			default:
				rows = append(rows, x.Stats.Get(owner, index))
			}
		}
	}
	return slices.DeleteFunc(rows, func(row formula.Value) bool { return !row.IsOwnRow() })
}

// FacesIn gives the faces that dice names.
func FacesIn(bound *command.Binding) (faces []int64, _ error) {
	for _, token := range bound.Arg("faces").Words.Tokens {
		face, err := strconv.ParseInt(token.Text, 10, 64)
		if err == nil {
			faces = append(faces, face)
		} else if token.Text != "," {
			return nil, fmt.Errorf("%s is not a face; give whole numbers, as in dice 6 4", words.Quote(token.Text))
		}
	}
	if len(faces) > dice.MaxDice {
		return nil, fmt.Errorf("that is over the limit of %d dice", dice.MaxDice)
	}
	return faces, nil
}

func queueFaces(x *engine.Execution, bound *command.Binding) {
	faces, err := FacesIn(bound)
	if err != nil {
		x.Abort(err)
	}
	x.Dice.Queue(faces)
}
