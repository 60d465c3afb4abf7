package suggest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/model"
	"github.com/houserule-dev/houserule/lang/words"
)

// A settingReader reads a line as set.
type settingReader struct{ judge }

// settings reads a stat being given a value, or being moved by an amount.
func (r settingReader) settings() (found []reading) {
	stats := slices.Clone(r.members[r.Rules.Schema.Stats])
	pool := r.firstPool()
	if pool >= 0 {
		stats = append(stats, mention{text: words.Spaced(r.Rules.Stats[pool].Name), index: pool, doubt: doubtful})
	}
	for _, stat := range stats {
		if stat.doubt > partial && !r.isSaid(r.pattern) && r.members[r.Rules.Schema.Conditions] != nil {
			continue // half the name of a stat, in a line about a condition
		}
		owners := slices.Concat(r.people, r.actor())
		if r.Rules.Stats[stat.index].Shared {
			owners = []mention{{who: []int64{formula.Shared}}}
		}
		for _, who := range owners {
			for _, value := range r.valuesFor(who, stat) {
				if len(r.amounts) > 1 && value.first() != stat.end() && value.end() != stat.first() {
					value.doubt += light
				}
				found = append(found, r.compose("set", who, stat, value))
			}
		}
	}
	return cheapest(append(found, r.counts()...), 2*mostOffered)
}

// counts reads how many of an item someone is to have, and gives or takes the difference: Zell.potions = 3.
func (r settingReader) counts() (found []reading) {
	for _, item := range r.members[r.Rules.Schema.Items] {
		for _, who := range r.people {
			for _, m := range r.amounts {
				n, err := strconv.ParseInt(m.text, 10, 48)
				if err != nil || len(who.who) != 1 || m.span == 0 || !r.isExactly(m.first()-1, "=", "to") && r.find([]string{"set"}) == nil {
					continue
				}
				count := r.compose("", who, item, m)
				more := n - r.carried(who.who[0], item)
				switch {
				case more > 0:
					count.text = fmt.Sprintf("give %d %s to %s", more, item.text, who.text)
				case more < 0:
					count.text = fmt.Sprintf("take %d %s from %s", -more, item.text, who.text)
				default:
					continue
				}
				found = append(found, count)
			}
		}
	}
	return found
}

func (r settingReader) carried(id int64, item mention) int64 {
	if item.index < 0 {
		return r.State.Character(id).Thing(strings.Trim(item.text, `"`)).Count
	}
	return r.State.Character(id).Carried(item.index).Count
}

// valuesFor lists what the line may be setting a stat to.
func (r settingReader) valuesFor(who, stat mention) (values []mention) {
	declared := r.Rules.Stats[stat.index]
	emptied := r.emptyingWord(declared)
	switch {
	case emptied != 0 && stat.span != 0 && (declared.Type.List || declared.Type.Numeric() && !r.hasAmount()):
		return r.emptied(who, stat, emptied)
	case declared.Type.Is(formula.Flag):
		isOff := r.sign < 0 || slices.ContainsFunc(r.tokens, func(t *token) bool { return isAmong(t.key, denials) || t.key == "no" || t.key == "false" })
		return []mention{{text: strconv.FormatBool(!isOff), doubt: slight}}
	case !declared.Type.Numeric():
		return r.valuesOf(r.Rules.Sheet.Slots[stat.index])
	}
	if r.sign != 0 && stat.span != 0 && len(r.amounts) == 0 && (r.hasSignMark() || declared.Tracked && declared.Maximum < 0) {
		values = r.moved(who, stat, mention{text: "1", doubt: doubtful})
	}
	for _, m := range r.amounts {
		isTarget := m.span != 0 && r.isExactly(m.first()-1, arriving...)
		switch {
		case isTarget, r.sign == 0 && stat.span != 0:
			values = append(values, m)
		case stat.span != 0:
			values = append(values, r.moved(who, stat, m)...)
		}
	}
	for at := range r.tokens {
		if declared.Maximum >= 0 && len(who.who) == 1 && r.isExactly(at, fullness...) {
			full, err := r.Reader.Stat(who.who[0], declared.Maximum)
			if err == nil {
				values = append(values, mention{span: run(at, at+1) | r.signWords(), text: strconv.FormatInt(full.N, 10), doubt: slight})
			}
		}
	}
	return values
}

// signWords finds the verbs of the actions that raise something, which "to full" makes a setting of.
func (r settingReader) signWords() (s span) {
	for _, p := range r.patterns {
		for _, c := range r.cued[p] {
			if p.sign > 0 {
				s |= c.span
			}
		}
	}
	return s
}

// moved works out where a stat ends up. An action that does the same comes first, since it has rules.
func (r settingReader) moved(who, stat, by mention) []mention {
	n, err := strconv.ParseInt(by.text, 10, 48)
	if err != nil || len(who.who) != 1 {
		return nil
	}
	now := r.State.Character(who.who[0]).Base[stat.index]
	if now.Denominator() != 1 {
		return nil
	}
	by.text = strconv.FormatInt(now.N+int64(r.sign)*n, 10)
	by.doubt += light
	return []mention{by}
}

// emptyingWord finds a word that leaves a stat with nothing.
func (r settingReader) emptyingWord(stat *model.Stat) span {
	for at, t := range r.tokens {
		if slices.ContainsFunc(emptying, t.resembles) || stat.Type.List && t.amount == "0" {
			return run(at, at+1)
		}
	}
	return 0
}

// emptied gives the value of a stat that has nothing. Half a stat's name will do only if there is something to clear.
func (r settingReader) emptied(who, stat mention, word span) []mention {
	isList := r.Rules.Stats[stat.index].Type.List
	if stat.doubt > contracted && len(who.who) == 1 {
		value, _ := r.Reader.Stat(who.who[0], stat.index) // one that cannot be worked out is as good as empty
		if isList && len(value.List()) == 0 || !isList && value.N == 0 {
			return nil
		}
	}
	if isList {
		return []mention{{span: word, text: "none"}}
	}
	return []mention{{span: word, text: "0"}}
}
