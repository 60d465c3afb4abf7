package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/houserule-dev/houserule/lang/formula"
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

// errNobodyIn is the failure to read something of nobody's.
func errNobodyIn(who *formula.Node) error {
	switch {
	case who.Op != formula.OpVar:
		return errNobody
	case who.Name == "user":
		return errors.New("this item needs a user; type WHO uses ITEM, or have the rule test user != nobody first")
	}
	return fmt.Errorf("%s is nobody here; test %[1]s != nobody first", who.Name)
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
	r, ok := errors.AsType[*refusal](err)
	if ok {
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

func (f *fault) passThrough(rule *model.About, depth int) {
	if f.rule == nil {
		f.rule = rule
	}
	for rule.Parent != nil {
		rule = rule.Parent
	}
	if depth > deepestCall/2 && !slices.Contains(f.callers, rule.Address) {
		f.callers = append(f.callers, rule.Address)
	}
}
