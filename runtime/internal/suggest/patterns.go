package suggest

import (
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang/command"
	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/roster"
)

// A pattern is a phrase, with what it takes to recognise it in any wording and to write it out.
type pattern struct {
	verb   command.Verb
	action *model.Action // if it is the ruleset's
	wording
	parts []*part
	slots []*slot
	cues  []cue
	// needs is the words that tell the phrase from its neighbours: long and rest. One of names will do instead,
	// but not for the nouns among them, which come after the verb and a value: spends 2 luck.
	needs, nouns, names []string
	// kinds is the words for a condition in general, if the command is about one.
	kinds []string
	// sign is -1 or 1 for an action that has "-" or "+" among its aliases.
	sign int
	// tally is the stat in a phrase such as "takes 2 stress", which counts up whatever the action's sign.
	tally string
}

// A part is a word, a slot, or an optional group of parts.
type part struct {
	word  string
	slot  *slot // also the flag that a group of words sets
	group []*part
}

// A slot is a place for a value.
type slot struct {
	command.Slot
	at       int // among the pattern's slots
	optional bool
	role     role
	// before and after are the words beside it in the phrase. labels is those that say what the value is.
	before, after string
	labels        []string
}

// patternsAt lists what could be typed now: the phrases of the rules, and the answers to open questions.
func patternsAt(t *Table) (patterns []*pattern) {
	for _, phrase := range t.Rules.Phrases {
		p := patternOf(phrase, "", "")
		if phrase.Verb == "" {
			p.action = t.Rules.Actions[phrase.Owner]
			p.addNames(p.action.About)
		}
		if phrase.Verb != command.Choose {
			patterns = append(patterns, p)
		}
	}
	noted := &pattern{verb: note, parts: []*part{{word: "note"}, {slot: &slot{Slot: command.Slot{Mode: command.Rest}}}}}
	noted.slots = []*slot{noted.parts[1].slot}
	patterns = append(append(patterns, noted), answersAt(t)...)
	for _, p := range patterns {
		p.addWords()
		p.addKinds(t.Rules)
		p.findTally(t.Rules)
	}
	return patterns
}

// answersAt lists the answers to the oldest question of each character.
func answersAt(t *Table) (patterns []*pattern) {
	const most = 8
	var asked []int64
	for i, q := range t.State.OpenQuestions() {
		if slices.Contains(asked, q.Who) || len(asked) == most {
			continue
		}
		asked = append(asked, q.Who)
		choice := t.Reader.Program().ChoiceOf(q)
		for _, phrase := range choice.Phrases {
			p := patternOf(phrase, "choose", roster.Spelt(t.State.Name(q.Who)))
			p.verb = command.Choose
			p.addNames(choice.Answers[phrase.Owner].About)
			p.addCue(choice.Name, doubtful, light)
			p.addCue(t.State.Name(q.Who), unlikely, 0)
			if i == 0 {
				p.parts = p.parts[:len(p.parts)-1]
			}
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// patternOf takes a phrase apart. An answer has a word before it, and says whose it is.
func patternOf(phrase *command.Phrase, opening, whose string) *pattern {
	p := &pattern{verb: phrase.Verb}
	spelt := phrase.Spell(func(s command.Slot) string { return "{" + s.Name }, nil)
	fields := strings.Fields(strings.NewReplacer("[", " [ ", "]", " ] ").Replace(opening + " " + spelt))
	p.parts, _ = p.read(phrase, fields, false)
	if whose != "" {
		p.parts = append(p.parts, &part{word: "for " + whose})
	}
	p.castRoles()
	return p
}

func (p *pattern) read(phrase *command.Phrase, fields []string, optional bool) (parts []*part, rest []string) {
	for len(fields) > 0 && fields[0] != "]" {
		next := &part{}
		field := fields[0]
		fields = fields[1:]
		switch field[0] {
		case '[':
			next.group, fields = p.read(phrase, fields, true)
			fields = fields[1:]
			next.slot = p.flagOf(phrase, next.group)
		case '{':
			next.slot = p.addSlot(phrase, field[1:], optional)
		default:
			next.word = field
		}
		parts = append(parts, next)
	}
	for i, q := range parts {
		if q.slot != nil && q.group == nil {
			q.slot.meet(wordAt(parts, i-1), wordAt(parts, i+1))
		}
	}
	return parts, fields
}

// wordAt is the word at a position, if there is one, even an optional one.
func wordAt(parts []*part, at int) string {
	switch {
	case at < 0 || at >= len(parts):
		return ""
	case len(parts[at].group) == 1 && parts[at].slot == nil:
		return parts[at].group[0].word
	}
	return parts[at].word
}

func (s *slot) meet(before, after string) {
	s.before, s.after = before, after
	for _, word := range []string{before, after} {
		if word != "" && !isAmong(word, filler) && !isLight(word) {
			s.labels = append(s.labels, word)
		}
	}
}

func (p *pattern) addSlot(phrase *command.Phrase, name string, optional bool) *slot {
	at := slices.IndexFunc(phrase.Slots, func(s command.Slot) bool { return s.Name == name })
	s := &slot{Slot: phrase.Slots[at], at: len(p.slots), optional: optional}
	p.slots = append(p.slots, s)
	return s
}

// flagOf makes a slot of the flag that a group of words is the name of.
func (p *pattern) flagOf(phrase *command.Phrase, group []*part) *slot {
	var keys []string
	for _, q := range group {
		keys = append(keys, q.word)
	}
	for _, s := range phrase.Slots {
		if s.Type.Is(formula.Flag) && slices.Equal(keysOf(s.Name), keys) {
			flag := p.addSlot(phrase, s.Name, true)
			flag.labels = keys
			return flag
		}
	}
	return nil
}

// castRoles says who does it to whom: the one after from or by does it, or else the first of several.
func (p *pattern) castRoles() {
	var cast []*slot
	for _, s := range p.slots {
		if s.Type.Kind == formula.Character {
			s.role = doneTo
			cast = append(cast, s)
		}
	}
	if len(cast) > 1 {
		source := slices.IndexFunc(cast, func(s *slot) bool { return isAmong(s.before, awayFrom) })
		cast[max(source, 0)].role = doer
	}
}

func (p *pattern) opposes(other *pattern) bool {
	return p.sign*other.sign < 0 && p.action != other.action || p.undoes != "" && p.undoes == other.verb || other.undoes != "" && other.undoes == p.verb
}

// mayBeActor reports whether a slot can be taken to be whoever is acting, when the line does not say.
func (p *pattern) mayBeActor(s *slot) bool {
	return (!p.needsDoer() || s.role == doer) && !slices.Contains([]command.Verb{command.Remove, command.Rename, command.Move}, p.verb)
}

func (p *pattern) needsDoer() bool {
	return slices.ContainsFunc(p.slots, func(s *slot) bool { return s.role == doer && !s.optional })
}

func (p *pattern) countsItems() bool {
	return p.verb == command.Give || p.verb == command.Take || p.verb == command.HandOver
}
