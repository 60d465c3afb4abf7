package runtime

import (
	"slices"

	"github.com/houserule-dev/houserule/runtime/internal/commands"
	"github.com/houserule-dev/houserule/runtime/internal/suggest"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Proposal is a player's line, as the GM's table would play it.
type Proposal = commands.Proposal

// Read takes a line as one of the party means it, and plays nothing. The error gives no reason.
func (p Players) Read(who, line string) (Proposal, error) {
	proposer := commands.NewProposer(p.table.session.Position(), who)
	if proposer == nil {
		return Proposal{}, commands.ErrUnread
	}
	return proposer.Read(line)
}

// Complete is Table.Complete with only what one of the party may know.
func (p Players) Complete(who, line string) []string {
	proposer := commands.NewProposer(p.table.session.Position(), who)
	if proposer == nil {
		return nil
	}
	return proposer.Complete(line)
}

// Suggest lists what one of the party may have meant to do by a line, or gives nil if nothing seems wrong with it. It
// knows only what the players do.
func (p Players) Suggest(who, line string) (lines []string) {
	at := p.table.session.Position()
	proposer := commands.NewProposer(at, who)
	if proposer == nil {
		return nil
	}
	known := at.Rules.Program.Read(proposer.Known)
	try := func(line string) (suggest.Trial, error) {
		read, after, err := proposer.Try(line)
		return suggest.Trial{Preview: read, After: after}, err
	}
	for _, offer := range suggest.For(&suggest.Table{Rules: at.Rules.Model(), State: &proposer.Known, Reader: known, Try: try}, line, commands.ErrUnread) {
		proposal, _ := proposer.Read(offer.Line) // one that cannot be read is nobody's own
		if proposal.Own && !p.NamesSecret(offer.Line) && !slices.Contains(lines, proposal.Line) {
			lines = append(lines, proposal.Line)
		}
	}
	return lines
}

// NamesSecret reports whether text has the name of a condition, a feature or a stat that the rules hide.
func (p Players) NamesSecret(text string) bool {
	return view.NamesSecret(p.table.Ruleset().Model(), text)
}

// Unquoted takes the quotes off the names in a line wherever it means the same without them. A program that puts
// every name in quotes is never misread, and with this its lines still read well in the log.
func (t *Table) Unquoted(line string) string { return commands.Unquoted(t.session.Position(), line) }
