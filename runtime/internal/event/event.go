// Package event owns what happened during a command, as plain data.
//
// An event stands alone: it holds names and labels, not positions in a ruleset, so it can be told again after the
// rules have changed. Campaigns store events, so a type or a field can be added here but never renamed.
package event

// A Record is all that one command did.
type Record struct {
	// Events is what happened, in order. If Partial is set, some of it is left out.
	Events  []Event `json:"events,omitzero"`
	Partial bool    `json:"partial,omitzero"`
	// Net is how the table differs from before, whichever way it got there. It is always whole.
	Net []Event `json:"net,omitzero"`
	// Open is set if the command asked or settled a question.
	Open *Backlog `json:"open,omitzero"`
	// Public is what the rules told the players.
	Public []Remark `json:"public,omitzero"`
}

// A Remark is a line for the players about one character. Numbers is only for those who see that character's.
type Remark struct {
	Who     Person   `json:"who"`
	Text    string   `json:"text,omitzero"`
	Numbers string   `json:"numbers,omitzero"`
	Named   []Person `json:"named,omitzero"`
}

// An Event is a fact, with whom it concerns and where in the rules it came about.
type Event struct {
	Who Person
	// Rule is the address of the rule that caused it, if one did. Depth counts the blocks that were running.
	Rule  string
	Depth int
	What  Fact
}

// A Fact is one of the types that Facts lists.
//
//sumtype:decl
type Fact interface{ fact() }

// Has reports whether any of the events is a fact of type F.
func Has[F Fact](events []Event) bool {
	_, found := First[F](events)
	return found
}

// First returns the first fact of type F.
func First[F Fact](events []Event) (fact F, found bool) {
	for _, e := range events {
		fact, ok := e.What.(F)
		if ok {
			return fact, true
		}
	}
	return fact, false
}
