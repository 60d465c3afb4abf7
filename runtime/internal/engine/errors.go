package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// The kinds of failure that callers tell apart with errors.Is.
var (
	ErrRefused   = errors.New("the rules refuse the command")
	ErrFault     = errors.New("the rules went wrong")
	ErrCancelled = errors.New("cancelled; nothing was changed")
	ErrBudget    = fmt.Errorf("the command is over the limit of %d million steps; look for a loop that never ends, or do less at once", Budget/1_000_000)
)

var (
	errNobody = errors.New("this needs a character, and there is nobody; test … != nobody first")
	errDeep   = fmt.Errorf("calls are nested past the limit of %d", deepestCall)
)

func nobodyIn(variable string) error {
	if variable == "user" {
		return errors.New("this item needs a user; type WHO uses ITEM, or have the rule test user != nobody first")
	}
	return fmt.Errorf("%s is nobody here; test %[1]s != nobody first", variable)
}

// A refusal is the game saying no.
type refusal struct {
	text string
	rule *model.About
}

func (r *refusal) Error() string        { return r.text }
func (r *refusal) Is(target error) bool { return target == ErrRefused }

// RefusedBy returns the rule behind a refusal, or nil.
func RefusedBy(err error) *model.About {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.rule
	}
	return nil
}

// A fault is a mistake in the rules that shows only in play. It learns where it happened as the calls unwind,
// so that nothing has to be recorded while all goes well.
type fault struct {
	err     error
	rule    *model.About
	callers []string
}

func (f *fault) Unwrap() []error { return []error{f.err, ErrFault} }

func (f *fault) Error() string {
	text := f.err.Error()
	if errors.Is(f.err, errDeep) {
		text = fmt.Sprintf("%s: %s can call itself without end; give it a when that stops it", text, words.And(f.callers))
	}
	if f.rule != nil {
		text += fmt.Sprintf(" (in %s, %s)", f.rule.Address, f.rule.At)
	}
	return text
}

// Abort ends the command with an error, unless it has failed already.
func (m *Machine) Abort(err error) {
	if m.flow != failed && err != nil {
		m.flow, m.err = failed, err
	}
}

// Fail ends the command because the rules went wrong.
func (m *Machine) Fail(err error) {
	if m.flow != failed {
		m.Abort(&fault{err: err})
	}
}

// Break ends the command because an invariant is false.
func (m *Machine) Break(invariant *model.About, err error) {
	m.Abort(&fault{err: err, rule: invariant})
}

// Reject refuses something that cannot be done at all, and so cannot be forced.
func (m *Machine) Reject(format string, args ...any) {
	m.Abort(&refusal{text: fmt.Sprintf(format, args...)})
}

// Refuse rejects the command, unless it is being forced, or is the clock's or a threshold's doing.
func (m *Machine) Refuse(text string) {
	switch {
	case m.flow != running:
	case m.automatic:
		m.Say("refused: " + text)
		m.flow = stopped
	case m.Forcing:
		m.tell(Event{Kind: Forced, Text: text})
	default:
		m.Abort(&refusal{text: text})
	}
}

// blame records that a failure passed through a rule.
func (m *Machine) blame(rule *model.About) {
	switch err := m.err.(type) { //nolint:errorlint // both are made in this file and never wrapped
	case *refusal:
		if err.rule == nil {
			err.rule = rule
		}
	case *fault:
		if err.rule == nil {
			err.rule = rule
		}
		if top := outermost(rule).Address; m.depth > deepestCall/2 && !slices.Contains(err.callers, top) {
			err.callers = append(err.callers, top)
		}
	}
}

func outermost(about *model.About) *model.About {
	for about.Parent != nil {
		about = about.Parent
	}
	return about
}

// descend enters a call, and reports whether there is room for it. The caller decrements depth either way.
func (m *Machine) descend(cost int) bool {
	if m.depth++; m.depth > deepestCall {
		m.Fail(errDeep)
	}
	return m.Spend(cost)
}
