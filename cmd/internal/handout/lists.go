package handout

import (
	"cmp"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
)

// list words the expressions that make or read a list.
func (s *speaker) list(n *formula.Node) string {
	switch n.Op {
	case formula.OpEveryone:
		return "all the characters"
	case formula.OpList:
		var entries []string
		for _, entry := range n.Args {
			entries = append(entries, s.operand(entry, additive))
		}
		return cmp.Or(series(entries, " and "), "none")
	case formula.OpRange:
		return "the numbers from " + s.operand(n.Args[0], additive) + " to " + s.operand(n.Args[1], additive)
	case formula.OpMin:
		return "the lowest of " + s.among(n)
	case formula.OpMax:
		return "the highest of " + s.among(n)
	case formula.OpLen:
		return "the number of " + s.bare(n)
	case formula.OpEntry:
		if at := n.Args[1]; at.Op.Fixed() && at.Value.N >= 0 {
			return "entry " + s.constant(formula.Int(at.Value.N+1), at.Type) + " of " + s.among(n)
		}
		return "entry " + s.operand(n.Args[1], single) + " (counting from 0) of " + s.among(n)
	case formula.OpCount:
		return "the number of " + s.bare(n) + s.suchThat(n)
	case formula.OpFilter:
		return "the " + s.bare(n) + s.suchThat(n)
	case formula.OpFind:
		return "the first " + noun(n.Type) + " in " + s.among(n) + s.suchThat(n)
	case formula.OpLeast, formula.OpGreatest:
		return "the one of " + s.among(n) + " with the " + either(n.Op == formula.OpLeast, "least ", "greatest ") + s.score(n)
	case formula.OpRandom:
		return "one of " + s.among(n) + ", at random"
	case formula.OpMap:
		if each := n.Args[1]; each.Op == formula.OpLookup && isEntry(each.Args[0], n) {
			return "the rows of the " + s.title(each.Type.Set.Name) + " table for " + s.among(n)
		}
		return s.operand(n.Args[1], additive) + ", for each of " + s.among(n)
	case formula.OpSum:
		if isEntry(n.Args[1], n) {
			return "the total of " + s.among(n)
		}
		if each := n.Args[1]; each.Op == formula.OpStat && isEntry(each.Args[0], n) {
			return "the total " + s.member(s.Schema.Stats, each.Index) + " of " + s.among(n)
		}
		return "the total of " + s.operand(n.Args[1], single) + " over " + s.among(n)
	default: // a kind of expression that has no words yet
		return "a value that the rules work out"
	}
}

// score words what least or greatest compares.
func (s *speaker) score(n *formula.Node) string {
	if each := n.Args[1]; each.Op == formula.OpStat && isEntry(each.Args[0], n) {
		return s.member(s.Schema.Stats, each.Index)
	}
	return s.operand(n.Args[1], single)
}

// among words the list that n reads.
func (s *speaker) among(n *formula.Node) string {
	if n.Args[0].Op == formula.OpRange {
		return s.value(n.Args[0])
	}
	return s.operand(n.Args[0], single)
}

// bare is among with no article, to follow "the number of".
func (s *speaker) bare(n *formula.Node) string {
	if n.Args[0].Op == formula.OpStat {
		return "entries " + s.within(n.Args[0])
	}
	return strings.TrimPrefix(strings.TrimPrefix(s.among(n), "all "), "the ")
}

// suchThat words the test that a fold puts to each entry.
func (s *speaker) suchThat(fold *formula.Node) string {
	test := fold.Args[1]
	if test.Op.Compares() && isEntry(test.Args[0], fold) {
		return " that " + either(fold.Op == formula.OpFind, "is ", "are ") + s.relation(test, true)
	}
	claim := s.test(test, true)
	if owned, ok := strings.CutPrefix(claim, "that "+noun(fold.Args[0].Type)+"’s "); ok {
		return " whose " + owned
	}
	return " where " + claim
}

// isEntry reports whether n is the entry that a fold is looking at.
func isEntry(n, fold *formula.Node) bool { return n.Op == formula.OpVar && n.Index == fold.Index }
