package check

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/internal/syntax"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
)

func (b *builder) option(block *syntax.Block) {
	field, declared := b.field(block)
	option := &model.Option{About: b.abouts[block], Type: field.Type}
	b.Options = append(b.Options, option)
	defer func() { b.Schema.Options[block.Name] = &formula.Node{Type: option.Type, Value: option.Value} }()
	initial := b.require(block, "default", "default = 10")
	if initial == nil {
		return
	}
	if !declared {
		option.Type = b.typeOfDefault(initial, &formula.Scope{})
	}
	if t := option.Type; t.List || t.Kind == formula.Character || t.Kind == formula.Duration {
		b.report.Errorf(block.NameAt, `an option is a number, a switch or a word, not %s; for a time, use a number, as in "{options.x} days"`, t)
		option.Type = formula.Type{}
		return
	}
	read := func(v *syntax.Value) formula.Value {
		// A single word or number reads as it does at the prompt; anything more is an expression.
		if t := option.Type; t.Kind != formula.Text && t.Kind != formula.Invalid && !strings.ContainsAny(v.Text(), "(*+?") && !strings.Contains(v.Text(), "options.") {
			value, err := b.fitOption(option, v.Text())
			if err != nil {
				b.report.Errorf(v.At, "%v", err)
			} else if t.Kind == formula.Name && value.N != 0 {
				b.info.referToMember(v.At, t.Set, value.Index())
			}
			return value
		}
		value, ok := b.constant(v, option.Type)
		err := b.withinBounds(option, value)
		if ok && err != nil {
			b.report.Errorf(v.At, "%v", err)
		}
		return value
	}
	option.Default = read(initial)
	option.Value = option.Default
	if block.Setting != nil && option.Type.Kind != formula.Invalid {
		option.Value = read(block.Setting)
	}
}

// applySettings applies the options that were changed at the table.
func (b *builder) applySettings(settings map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		i := slices.IndexFunc(b.Options, func(o *model.Option) bool { return o.Name == name })
		if i < 0 {
			return fmt.Errorf("there is no option called %s%w", words.Quote(name), words.Among(name, slices.Sorted(maps.Keys(b.Schema.Options))))
		}
		value, err := b.fitOption(b.Options[i], settings[name])
		if err != nil {
			return err
		}
		b.Options[i].Value, b.Schema.Options[name].Value = value, value
	}
	return nil
}

// fitOption reads an option's value as a person types it.
func (b *builder) fitOption(option *model.Option, typed string) (formula.Value, error) {
	binder := command.NewBinder(b.Schema, &roster.Roster{})
	arg, err := binder.Value(command.Slot{Field: formula.Field{Type: option.Type}}, command.Split(typed))
	if err == nil && arg.Amounts != nil {
		arg.Value.N, err = arg.Amounts[0].Highest()
		if arg.Amounts[0].Dice() > 0 {
			return arg.Value, fmt.Errorf("%s takes a fixed number, not dice", option.Name)
		}
	}
	switch {
	case err != nil && option.Type.Kind == formula.Name:
		return arg.Value, fmt.Errorf("%s cannot be %s%w", option.Name, words.Quote(typed), oneOf(typed, option.Type.Set.Names()))
	case err != nil:
		return arg.Value, fmt.Errorf("%s cannot be %s; it takes %s", option.Name, words.Quote(typed), option.Type)
	}
	return arg.Value, b.withinBounds(option, arg.Value)
}

func (b *builder) withinBounds(option *model.Option, v formula.Value) error {
	low, high := b.bounds(blockOf(option.About), -math.MaxInt64)
	switch {
	case !option.Type.Numeric():
	case formula.Compare(v, formula.Int(low)) < 0:
		return fmt.Errorf("%s must be at least %d", option.Name, low)
	case formula.Compare(v, formula.Int(high)) > 0:
		return fmt.Errorf("%s must be at most %d", option.Name, high)
	}
	return nil
}
