package command

// A clause is the sentence or expression that a token belongs to. It is followed a token at a time, for the work
// that comes before the grammar or without it: finding a comment, and completing half a line.
type clause struct {
	start        int // the position of its first token
	isExpression bool
}

// clauseAfter gives the clause of the token after the one at a position, which is in c.
func (s Sentence) clauseAfter(c clause, at int) clause {
	first, second := at == c.start, at == c.start+1
	switch {
	case s.Is(at, ";"),
		c.isExpression && s.Is(at, "after"),
		first && s.Is(at, "force", "repeat", "what", "if", "refused"),
		first && s.Is(at, "expect") && s.Is(at+1, "refused"),
		second && (s.Is(at, "times", "time") || s.Is(c.start, "amend")):
		return clause{start: at + 1}
	case first && s.Is(at, "eval", "expect", "odds"):
		c.isExpression = true
	}
	return c
}

// lastClause gives the clause that is being typed.
func (s Sentence) lastClause() (c clause) {
	for at := range s.Tokens {
		if s.isFinished(at) {
			c = s.clauseAfter(c, at)
		}
	}
	return c
}

// isFinished reports whether more typing would leave a token as it is.
func (s Sentence) isFinished(at int) bool { return s.Tokens[at].to < len(s.line) || s.Is(at, ";") }
