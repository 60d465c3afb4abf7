package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// Mode tells how a slot reads its tokens, where its type does not say it all.
type Mode uint8

// The modes.
const (
	Typed     Mode = iota
	Several        // any number of characters, and the command runs once for each
	Clearable      // its type's value, or none
	Pair           // a number, or current/maximum
	Label          // quoted text only
	Rest           // everything up to the end of the sentence
	Signed         // an amount that starts with + or -
)

// A Slot is a place in a phrase for a value.
type Slot struct {
	formula.Field
	Mode Mode
}

// A Phrase is a pattern such as "apply {amount} [{kind}] to {target} [critical]".
type Phrase struct {
	Text  string
	Slots []Slot
	// Verb is the built-in command, or empty for a phrase of a ruleset, which calls its action or answer Owner.
	Verb  Verb
	Owner int
	// OfHouseRule is set if a layer over the game declares the phrase.
	OfHouseRule bool

	parts    []*part
	trailing []*part // the optional parts at the end, which come in any order
	words    []string

	// variants, if set, gives the other ways to say it. Those of a ruleset's phrase have it as their origin.
	variants  func() []*Phrase
	isVariant bool
	origin    *Phrase
}

// declared is the phrase as help shows it.
func (p *Phrase) declared() *Phrase { return cmp.Or(p.origin, p) }

// A part is a word, a slot, or an optional group of parts, which may set a flag.
type part struct {
	word  string
	slot  int // also a group's flag; -1 if none
	group []*part

	// Only variants have these.
	choices [][]*part // runs of words, of which one must stand here
	sign    string
	isDoer  bool // a character that fills no slot
}

var spaceOutMarks = strings.NewReplacer("[", " [ ", "]", " ] ", ",", " , ", "{", " {", "}", "} ")

const mostParts = 60

// NewPhrase reads a pattern whose {names} are among slots.
func NewPhrase(text string, slots []Slot) (*Phrase, error) {
	p, err := readPhrase(text, slots)
	if err != nil {
		return nil, err
	}
	for _, slot := range slots {
		if !slot.Optional && !p.requires(slot.Name) {
			return nil, fmt.Errorf("this phrase can leave out {%s}, which has no default; put it in, outside any […], or give it a default", slot.Name)
		}
	}
	return p, nil
}

// AddWords ends the phrase with the optional part that gives a param: "from {height} up", or any words for a flag.
// An amount with no word beside it is typed with a sign. A phrase that has its own place for the param stays as it is.
func (p *Phrase) AddWords(slot int, text string) error {
	read := &Phrase{Text: strings.TrimPrefix(text, "+"), Slots: p.Slots}
	err := read.readText()
	if err != nil {
		return err
	}
	param, group := &p.Slots[slot], &part{slot: -1, group: slices.Concat(read.parts, read.trailing)}
	switch {
	case read.requires(param.Name):
	case param.Type.Is(formula.Flag):
		group.slot = slot
	default:
		return fmt.Errorf(`these words have no place for the value; add it, as in "%s {%s}"`, words.Spaced(param.Name), param.Name)
	}
	if slices.ContainsFunc(p.slotsIn(group), func(s Slot) bool { return p.Gives(s.Name) }) {
		return nil
	}
	if len(group.group) == 1 && (param.Type.Numeric() || param.Type.Is(formula.Dice)) {
		param.Mode = Signed
	}
	p.trailing = append(slices.Clip(p.trailing), group)
	p.words = append(p.words, read.words...)
	return nil
}

// Gives reports whether the phrase has a place for the param of that name, or words that turn it on.
func (p *Phrase) Gives(name string) bool {
	all := &part{slot: -1, group: slices.Concat(p.parts, p.trailing)}
	return slices.ContainsFunc(p.slotsIn(all), func(s Slot) bool { return s.Name == name })
}

// requires reports whether a slot stands outside every optional part.
func (p *Phrase) requires(name string) bool {
	return slices.ContainsFunc(p.parts, func(q *part) bool { return q.group == nil && q.slot >= 0 && p.Slots[q.slot].Name == name })
}

func readPhrase(text string, slots []Slot) (*Phrase, error) {
	p := &Phrase{Text: text, Slots: slots}
	err := p.readText()
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Phrase) readText() error {
	tokens := strings.Fields(spaceOutMarks.Replace(p.Text))
	switch {
	case len(tokens) > mostParts:
		return fmt.Errorf("a phrase is over the limit of %d words; shorten it", mostParts)
	case strings.ContainsAny(p.Text, `;#"`):
		return errors.New(`a phrase cannot hold ; # or ", which have their own meaning at the prompt`)
	}
	parts, rest, err := p.read(tokens)
	if err == nil && len(rest) > 0 {
		err = errors.New("a ] in this phrase has no [; optional parts are written [like this]")
	}
	if err != nil {
		return err
	}
	end := len(parts)
	for end > 0 && parts[end-1].group != nil {
		end--
	}
	p.parts, p.trailing = parts[:end], parts[end:]
	if end == 0 {
		return errors.New("a phrase needs something that is not optional")
	}
	return nil
}

func (p *Phrase) read(tokens []string) (parts []*part, rest []string, err error) {
	for len(tokens) > 0 && tokens[0] != "]" {
		token, next := tokens[0], &part{slot: -1}
		tokens = tokens[1:]
		switch {
		case p.isVariant && everydayPart(token) != nil:
			next = everydayPart(token)
		case token == "[":
			next.group, tokens, err = p.read(tokens)
			if err != nil {
				return nil, nil, err
			}
			if len(tokens) == 0 || next.group == nil {
				return nil, nil, errors.New("a [ in this phrase is empty or never closed; optional parts are written [like this]")
			}
			tokens, next.slot = tokens[1:], p.flagOf(next.group)
		case (token[0] == '{') != strings.HasSuffix(token, "}"):
			return nil, nil, errors.New("a brace in this phrase has no partner; a param is written {like_this}, with no spaces")
		case token[0] == '{':
			next.slot, err = p.slotOf(token)
			if err != nil {
				return nil, nil, err
			}
		default:
			for word := range strings.FieldsSeq(words.Fold(token)) {
				p.words = append(p.words, word)
				parts = append(parts, &part{word: word, slot: -1})
			}
			continue
		}
		parts = append(parts, next)
	}
	return parts, tokens, nil
}

func (p *Phrase) slotOf(braced string) (int, error) {
	name := strings.Trim(braced, "{ }")
	var names []string
	for _, slot := range p.Slots {
		names = append(names, slot.Name)
	}
	i := slices.Index(names, name)
	if i < 0 {
		return 0, fmt.Errorf("there is no param called %s%w", words.Quote(name), words.Among(name, names))
	}
	if strings.Count(p.Text, braced) > 1 {
		return 0, fmt.Errorf("%s stands twice in this phrase; use it once", braced)
	}
	return i, nil
}

// flagOf finds the flag that a group of plain words is the name of.
func (p *Phrase) flagOf(group []*part) int {
	var name []string
	for _, q := range group {
		name = append(name, q.word)
	}
	return slices.IndexFunc(p.Slots, func(s Slot) bool { return s.Type.Is(formula.Flag) && words.Fold(s.Name) == strings.Join(name, " ") })
}

// Keyword is the phrase's first word that is not a slot.
func (p *Phrase) Keyword() string {
	for _, q := range p.parts {
		if q.word != "" {
			return q.word
		}
	}
	return ""
}

// Usage is the phrase as help shows it: apply N [KIND] to WHO.
func (p *Phrase) Usage() string {
	return p.Spell(func(s Slot) string {
		switch {
		case s.Type.Kind == formula.Character:
			return "WHO"
		case s.Type.Kind == formula.Dice:
			return "DICE"
		case s.Type.Numeric():
			return "N"
		case s.Type.Is(formula.Duration):
			return "DURATION"
		case s.Name == "shared_stat" && p.Verb == Set:
			return "SHARED-STAT"
		case s.Name == "kept_stat" && p.Verb != "":
			return "STAT"
		case s.Mode == Label:
			return `"label"`
		}
		return strings.ToUpper(s.Name)
	}, nil)
}

// Spell writes the phrase out with fill's text in each slot. include decides on each optional part, given the
// slots in it; if include is nil they all appear, in brackets.
func (p *Phrase) Spell(fill func(Slot) string, include func([]Slot) bool) string {
	return p.spell(slices.Concat(p.parts, p.trailing), fill, include)
}

func (p *Phrase) spell(parts []*part, fill func(Slot) string, include func([]Slot) bool) string {
	var out []string
	for _, q := range parts {
		switch {
		case q.group != nil && include == nil:
			out = append(out, "["+p.spell(q.group, fill, nil)+"]")
		case q.group != nil:
			if include(p.slotsIn(q)) {
				out = append(out, p.spell(q.group, fill, include))
			}
		case q.slot >= 0:
			out = append(out, p.Slots[q.slot].signed(fill(p.Slots[q.slot])))
		case len(q.choices) > 0:
			out = append(out, p.spell(q.choices[0], fill, include))
		default:
			out = append(out, q.word+q.sign)
		}
	}
	return strings.Join(out, " ")
}

// An Element is a word of a phrase, or a slot. A flag's slot has the words that turn it on.
type Element struct {
	Word string
	Slot *Slot
	// Group numbers the innermost optional part that holds it, and is 0 if it is not optional.
	Group int
}

// Elements lists the words and slots of the phrase, in order.
func (p *Phrase) Elements() (elements []Element) {
	groups := 0
	var add func(parts []*part, group int)
	add = func(parts []*part, group int) {
		for _, q := range parts {
			switch {
			case q.slot >= 0:
				elements = append(elements, Element{p.spell(q.group, nil, nil), &p.Slots[q.slot], cmp.Or(group, -len(q.group))})
			case q.isPreposition():
				elements = append(elements, Element{Word: q.firstWord(), Group: group})
			case q.group != nil:
				groups++
				add(q.group, groups)
			default:
				elements = append(elements, Element{Word: q.word, Group: group})
			}
		}
	}
	add(slices.Concat(p.parts, p.trailing), 0)
	return elements
}

// Write spells the phrase with the text that values has for each slot, and a flag's words if it has any. It leaves out
// the optional parts that have none, and gives "" if a part is only half filled.
func (p *Phrase) Write(values map[string]string) string {
	isWhole := true
	fill := func(s Slot) string {
		isWhole = isWhole && values[s.Name] != ""
		return values[s.Name]
	}
	var write func(parts []*part) (text []string)
	write = func(parts []*part) (text []string) {
		for _, q := range parts {
			switch {
			case q.group == nil:
				text = append(text, p.spell([]*part{q}, fill, nil))
			case q.isPreposition(), slices.ContainsFunc(p.slotsIn(q), func(s Slot) bool { return values[s.Name] != "" }):
				text = append(text, write(q.group)...) // an optional for or to makes a command easier to read
			}
		}
		return text
	}
	text := strings.Join(write(slices.Concat(p.parts, p.trailing)), " ")
	if !isWhole {
		return ""
	}
	return strings.ReplaceAll(text, " for until ", " until ")
}

// signed puts a plus before an amount that lacks the sign that the slot needs.
func (s Slot) signed(text string) string {
	first, _ := utf8.DecodeRuneInString(text)
	if s.Mode == Signed && (unicode.IsDigit(first) || unicode.IsLetter(first)) {
		return "+" + text
	}
	return text
}

func (p *Phrase) slotsIn(q *part) (slots []Slot) {
	if q.slot >= 0 {
		slots = append(slots, p.Slots[q.slot])
	}
	for _, inner := range q.group {
		slots = append(slots, p.slotsIn(inner)...)
	}
	return slots
}

// usageOfPhrases ends a message with how to write the phrases, if they are few. Of many, an action's first stands for
// its others, which mostly say the same.
func usageOfPhrases(phrases []*Phrase) string {
	const most = 4
	var usages, firsts []string
	seen := map[int]bool{}
	for _, p := range phrases {
		if p == nil || p.Text == "" || slices.Contains(usages, p.declared().Usage()) {
			continue
		}
		usages = append(usages, p.declared().Usage())
		if p.Verb != "" || !seen[p.Owner] {
			firsts = append(firsts, p.declared().Usage())
		}
		seen[p.Owner] = seen[p.Owner] || p.Verb == ""
	}
	if len(usages) > most/2 {
		usages = firsts
	}
	switch {
	case usages == nil:
		return ""
	case len(usages) > most:
		return "; help lists the commands"
	}
	return "; write " + strings.Join(usages, ", or ")
}

// A PhraseIndex lets a sentence be tried against a few phrases and not against all.
type PhraseIndex struct {
	phrases []*Phrase
	// byWord files each phrase's position under the rarest word that it cannot do without, or under "" if it has none.
	byWord map[string][]int
}

// IndexPhrases makes a PhraseIndex, which never changes.
func IndexPhrases(phrases []*Phrase) PhraseIndex {
	required, count := make([][]string, len(phrases)), map[string]int{}
	for i, phrase := range phrases {
		required[i] = strings.Fields(phrase.Spell(func(Slot) string { return "" }, func([]Slot) bool { return false }))
		for _, word := range required[i] {
			count[word]++
		}
	}
	index := PhraseIndex{phrases, map[string][]int{}}
	for i := range phrases {
		rarest := ""
		if len(required[i]) > 0 {
			rarest = slices.MinFunc(required[i], func(x, y string) int { return count[x] - count[y] })
		}
		index.byWord[rarest] = append(index.byWord[rarest], i)
	}
	return index
}

// Candidates lists, in their order, the phrases that a sentence might fit word for word.
func (index PhraseIndex) Candidates(sentence Sentence) (phrases []*Phrase) {
	keys := []string{""}
	for _, token := range sentence.Tokens {
		keys = append(keys, token.key)
		keys = append(keys, strings.Fields(words.Fold(token.Text))...)
	}
	slices.Sort(keys)
	var positions []int
	for _, key := range slices.Compact(keys) {
		positions = append(positions, index.byWord[key]...)
	}
	slices.Sort(positions)
	for _, at := range positions {
		phrases = append(phrases, index.phrases[at])
	}
	return phrases
}
