package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/roster"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
)

// A role says where in a reply an event belongs.
type role uint8

const (
	reason   role = iota // only in why
	working              // dice and arithmetic, which are shown but are not something happening
	change               // on a line with the other changes to its character
	saying               // worth repeating even in a summary
	progress             // who has arrived, whose turn it is, how much time has gone
)

// tell words one event. A change leaves out whose it is.
func tell(e event.Event) (Text, role) {
	who := e.Who.Name
	switch f := e.What.(type) {
	case event.Entered:
		return Join(Text{cite(f.Block)}, Join(subject(e.Who, f), test(f.Test)).indented(2)), reason
	case event.Fired:
		return Join(Text{cite(f.Block)}, test(f.Test).indented(2)), reason
	case event.Consulted:
		return optionRead(f), reason
	case event.Assigned:
		if f.Source != "" {
			return sourced(reassigned(f), f.Source), working
		}
		return Plain(f.Name + " = " + f.Value.Text), reason
	case event.Asked:
		return Text{append(plain("asks "+who+": "), cite(f.Choice)...)}, reason

	case event.Answered:
		return Plain(words.Line(f.Question + " " + f.Answer)), progress

	case event.Sum:
		text := sourced(equation(words.Clip(labelled(f.Label, f.Term.String()), 400), f.Total.Text), f.Source)
		if f.Hidden {
			return text, reason
		}
		return text, working
	case event.Roll:
		return equation(f.Result.String(), strconv.FormatInt(f.Result.Total, 10)), working
	case event.Faces:
		return Plain("rolled " + cmp.Or(numbers(f.Faces, ", "), "none")), working
	case event.Raised:
		return equation(labelled(f.Label, fmt.Sprintf("%d, at least %d", f.From, f.To)), strconv.FormatInt(f.To, 10)), working

	case event.Stat:
		if f.Base {
			f.Label = "base " + f.Label
		}
		return arrow(f.Label, f.From.Text, f.To.Text), change
	case event.Condition:
		return afterwards(conditionChange(f), f.After), change
	case event.Detail:
		return arrow(f.Held.Title()+" "+f.Label, f.From.Text, f.To.Text), change
	case event.Granted:
		if f.Revoked {
			return Plain("loses " + f.Feature.Label), change
		}
		return Plain("has " + f.Feature.Wording()), change
	case event.FeatureDetail:
		return arrow(f.Feature.Label+" "+f.Label, f.From.Text, f.To.Text), change
	case event.Item:
		return arrow(f.Label, strconv.FormatInt(f.From, 10), strconv.FormatInt(f.To, 10)), change
	case event.Equipped:
		if f.Worn {
			return Plain("equips " + f.Label), change
		}
		return Plain("unequips " + f.Label), change
	case event.Jotted:
		if f.Erased {
			return Plain("− note: " + words.Line(words.Clip(f.Text, 200))), change
		}
		return Plain("+ note: " + words.Line(words.Clip(f.Text, 200))), change
	case event.Shown:
		return Plain(sightWords(f.To)), change

	case event.Added:
		return Plain(strings.TrimSpace("added " + who + "  " + strings.Join(traits(f.Given), ", "))), progress
	case event.Removed:
		return Plain(who + " leaves the table"), progress
	case event.Renamed:
		return Plain(f.From + " is now " + who), progress
	case event.Order:
		return Plain("order: " + turnOrder(f.Members)), progress
	case event.Turn:
		return Text{turn(f.Round, who)}, progress
	case event.Skipped:
		return Plain(who + "'s turn is skipped (" + f.Label + ")"), progress
	case event.Tactic:
		if f.Name == "" {
			return Plain(who + " has no tactic that fits"), progress
		}
		return Text{plain(who+"'s tactic: ").then(Faint, f.Label)}, progress
	case event.Time:
		return Plain("time passes: " + f.Span.Text), progress
	case event.RulesChanged:
		return Plain("rules: " + f.Title + " (" + f.File + ")"), progress
	case event.Option:
		return Plain(words.Wrap(optionValue(f), width, "  ")), progress
	case event.Imported:
		return Plain("imported " + f.File), progress

	case event.Said:
		return afterwards(Plain(f.Text), f.After), saying
	case event.Refused:
		return Plain("refused: " + f.Text), saying
	case event.Overruled:
		return Warn("overruled: " + f.Text), saying
	case event.Noted:
		return Plain("note: " + f.Text), saying
	case event.Grouped:
		if f.Members == nil {
			return Plain(f.Name + " is no longer a group"), saying
		}
		return Plain(f.Name + " is " + names(f.Members)), saying
	case event.Initiative:
		return Plain("initiative " + f.Score.Text + ": " + names(f.Members)), saying
	case event.Moved:
		return moved(who, f), saying
	case event.Joined:
		return Plain(who + " joins the fight"), saying
	case event.Withdrew:
		return Plain(who + " leaves the fight"), saying
	case event.Decided:
		return decided(f), saying
	case event.Ended:
		return Plain(endings[f.Period]), saying
	case event.Result:
		text := Text{plain(strings.TrimSpace(who+"  "+f.Label)+": ").then(Result, words.Line(f.Value.Text))}
		if f.Evident {
			return text, reason
		}
		return text, saying
	case event.Limited:
		return Plain(fmt.Sprintf("%s stops at its limit of %d", statOf(e.Who, f.Label), f.At)), saying
	case event.Absent:
		return Plain(who + " has no " + f.Held.Title()), saying
	case event.Queued:
		if f.Faces == nil {
			return Plain("the next dice will be rolled here"), saying
		}
		return Plain("the next dice show " + words.Clip(numbers(f.Faces, " "), 200)), saying
	}
	return nil, reason
}

var endings = map[event.Period]string{event.Fight: "the fight is over", event.Scene: "the scene ends", event.Session: "the session ends"}

// Sentence words one event by itself.
func Sentence(e event.Event) string {
	text, role := tell(e)
	if role == change {
		return e.Who.Name + "  " + text.String()
	}
	return text.String()
}

func labelled(label, text string) string {
	if label == "" {
		return text
	}
	return label + ": " + text
}

func equation(working, total string) Text { return Text{plain(working+" ").then(Result, "= "+total)} }

// reassigned words a change to a param or a let. A flag reads as it does on a sheet: "halved", "not halved".
func reassigned(f event.Assigned) Text {
	switch name := words.Spaced(f.Name); f.Value.JSON {
	case "true":
		return Plain(name)
	case "false":
		return Plain("not " + name)
	default:
		return arrow(name+":", f.From.Text, f.Value.Text)
	}
}

func sourced(text Text, source string) Text {
	if source != "" {
		text[0] = text[0].then(Ordinary, "  ("+source+")")
	}
	return text
}

func arrow(label, from, to string) Text {
	show := func(value string) string { return cmp.Or(words.Line(words.Clip(value, 120)), "none") }
	return Text{plain(label+" "+show(from)+" ").then(Result, "→ "+show(to))}
}

func numbers(ns []int64, between string) string {
	texts := make([]string, len(ns))
	for i, n := range ns {
		texts[i] = strconv.FormatInt(n, 10)
	}
	return strings.Join(texts, between)
}

func conditionChange(f event.Condition) Text {
	switch {
	case f.To == 0:
		return styled(Good, "− "+f.Held.Wording())
	case f.To < f.From:
		return arrow(f.Held.Title(), strconv.FormatInt(f.From, 10), strconv.FormatInt(f.To, 10))
	}
	return styled(Gained, "+ "+withTime(f.Held.Wording(), f.Held.Left.Wording()))
}

func afterwards(text Text, span string) Text {
	if span != "" && text != nil {
		text[len(text)-1] = text[len(text)-1].then(Faint, " after "+span)
	}
	return text
}

func moved(who string, f event.Moved) Text {
	text := who + " now goes before "
	if f.Delayed {
		text = who + " delays until after "
	} else if f.After {
		text = who + " now goes after "
	}
	text += f.Anchor.Name
	if f.NextRound {
		text += ", from next round"
	}
	return Plain(text)
}

func decided(f event.Decided) Text {
	switch {
	case len(f.Standing) == 0:
		return styled(Result, "both sides are defeated")
	case f.Round == 0:
		return styled(Result, "one side is defeated already; standing: "+names(f.Standing))
	}
	return styled(Result, fmt.Sprintf("won in round %d; standing: %s", f.Round, names(f.Standing)))
}

func turnOrder(members []event.Person) string {
	const most = 20
	shown := spelt(members[:min(most, len(members))])
	if len(members) > most {
		shown = append(shown, "…")
	}
	return cmp.Or(strings.Join(shown, ", "), "nobody")
}

func spelt(people []event.Person) (names []string) {
	for _, p := range people {
		names = append(names, roster.Spelt(p.Name))
	}
	return names
}

func names(people []event.Person) string { return words.And(spelt(people)) }

func listed(lead string, items []string) string {
	if items == nil {
		return ""
	}
	return lead + strings.Join(items, ", ")
}

func turn(round int64, who string) Line {
	if who == "" {
		return Line{{fmt.Sprintf("Round %d: between turns", round), Result}}
	}
	return Line{{fmt.Sprintf("Round %d: %s's turn", round, who), Result}}
}

func traits(all []event.Trait) (texts []string) {
	for _, t := range all {
		texts = append(texts, t.Wording())
	}
	return texts
}

// statOf names a stat with its owner, if it has one.
func statOf(who event.Person, label string) string {
	if who.ID == formula.Shared {
		return label
	}
	return who.Name + "'s " + label
}

// withTime puts how long a condition lasts after it, unless that is until it is cleared.
func withTime(condition, left string) string {
	if left == "" {
		return condition
	}
	return condition + " (" + left + ")"
}

// backlog words each question with how to answer it.
func backlog(b event.Backlog) (lines []string) {
	const mostAnswers = 16
	for i, q := range b.First {
		answers := q.Answers
		if len(answers) > mostAnswers {
			answers = append(answers[:mostAnswers-1:mostAnswers-1], "…")
		}
		how := "choose "
		if i > 0 {
			how = "choose … for " + roster.Spelt(q.Who.Name) + ": "
		}
		how += strings.Join(answers, " | ")
		more := b.Total - len(b.First)
		if more > 0 && i == len(b.First)-1 {
			how += "; " + words.Count(more, "more question") + " waiting"
		}
		lines = append(lines, "? "+q.Wording()+" ("+how+")")
	}
	return lines
}

// Readings lists the values that a test read, between some brackets.
func Readings(before string, read []event.Named, after string) string {
	if read == nil {
		return ""
	}
	texts := make([]string, len(read))
	for i, reading := range read {
		texts[i] = reading.Name + " = " + reading.Value.Text
	}
	return before + strings.Join(texts, ", ") + after
}
