package runtime

import (
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/render"
	"github.com/houserule-dev/houserule/runtime/internal/session"
	"github.com/houserule-dev/houserule/runtime/internal/view"
)

// A Reply is the answer to a command. A blank line or a comment gets the zero Reply.
type Reply struct {
	// Text is the reply as a person reads it, without colour.
	Text string `json:"text"`
	// Spans is Text in pieces, each with the style that a screen should give it.
	Spans []Span `json:"-"`
	// Events lists what the command did, in order. For undo, redo and amend it is how the table now differs.
	Events []Event `json:"events,omitzero"`
	// Characters comes with show.
	Characters []Character `json:"characters,omitzero"`
	// Shared comes with show, if the table has stats of its own.
	Shared map[string]Value `json:"shared,omitzero"`
	// Value comes with eval, roll, and an action that has a result.
	Value *Value `json:"value,omitzero"`
	// Odds comes with odds.
	Odds *Odds `json:"odds,omitzero"`
	// Simulation comes with simulate.
	Simulation *Simulation `json:"simulation,omitzero"`
	// Questions lists the 20 oldest open questions, after a command that changed the game or with show.
	Questions []Question `json:"questions,omitzero"`
	// Rules lists the address of each rule that the command ran.
	Rules []string `json:"rules,omitzero"`
	// Quit is set by quit.
	Quit bool `json:"quit,omitzero"`
}

// A Span is a piece of a reply. Its Style is "result", "gained", "good", "warning", "faint", or "" for ordinary text.
type Span struct{ Text, Style string }

// A Question waits for: choose ANSWER for WHO.
type Question struct {
	Who     string   `json:"who"`
	Text    string   `json:"text"`
	Answers []string `json:"answers"`
	// Waits is set if a command is waiting for the answer. Such a question is the first, and nothing else can be
	// played until it is answered.
	Waits bool `json:"waits,omitzero"`
}

func replyOf(result session.Result) Reply {
	reply := Reply{
		Text: words.Printable(result.Text.String()), Spans: spansOf(result.Text), Events: eventsOf(result.Record),
		Characters: result.Characters, Shared: result.Shared, Odds: result.Odds, Simulation: result.Simulation, Rules: result.Rules, Quit: result.Quit,
	}
	for _, q := range result.Questions {
		reply.Questions = append(reply.Questions, Question{q.Who.Name, words.Line(q.Wording()), q.Answers, q.Waits})
	}
	if result.Value != nil {
		reply.Value = new(view.ValueOf(*result.Value))
	}
	return reply
}

func spansOf(text render.Text) (spans []Span) {
	for i, line := range text {
		if i > 0 {
			spans = append(spans, Span{Text: "\n"})
		}
		for _, span := range line {
			spans = append(spans, Span{words.Printable(span.Text), string(span.Style)})
		}
	}
	return spans
}
