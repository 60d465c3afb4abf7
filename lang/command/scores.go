package command

// Scores reads what follows initiative: Mira 17, Goblin * 12. Each binding has the slots who and n, or for
// a number with decimals, who and decimal.
func (b Binder) Scores(s Sentence) (scores []*Binding, err error) {
	phrase, err := NewPhrase("{who} {n}", []Slot{several("who"), number("n")})
	if err != nil {
		return nil, err
	}
	withDecimals, err := NewPhrase("{who} {decimal}", []Slot{several("who"), builtinSlot("decimal", nil)})
	if err != nil {
		return nil, err
	}
	withDecimals.Gained = true
	for from := 0; ; {
		score, end, err := b.firstScore(s.From(from), []*Phrase{phrase, withDecimals})
		if err != nil {
			return scores, err
		}
		scores = append(scores, score)
		from = s.separator(from + end)
		if from == len(s.Tokens) {
			return scores, nil
		}
	}
}

// longestScore is how many tokens are tried as one WHO and its number before a mistake is reported.
const longestScore = 100

// firstScore reads up to the first number that a separator follows and that does not just end a name, as the 1
// does in Soldier 1, Soldier 2 15.
func (b Binder) firstScore(s Sentence, phrases []*Phrase) (score *Binding, end int, err error) {
	for end = 1; end < len(s.Tokens); end++ {
		if !s.Is(end, ",", "and") || !s.mayEndAmount(end-1) {
			continue
		}
		score, err = b.Bind(s.Slice(0, end), phrases)
		if err == nil || end >= longestScore {
			return score, end, err
		}
	}
	score, err = b.Bind(s, phrases)
	return score, len(s.Tokens), err
}
