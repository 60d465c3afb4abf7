package render

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime/internal/event"
	"github.com/houserule-dev/houserule/runtime/internal/journal"
)

func heading(e *journal.Entry) string {
	text := words.Line(e.Line)
	if e.Forced {
		text += "  [forced]"
	}
	if e.Kind == journal.Step {
		return fmt.Sprintf("%d: %s", e.Number, text)
	}
	return text
}

// ReplyTo is what a command in the log was answered with. It has styles where the log has kept enough to tell them.
func ReplyTo(e *journal.Entry) Text {
	if e.Reply != "" || e.Kind != journal.Step || e.Lost {
		return Plain(e.Reply)
	}
	return Reply(e.Record)
}

// Why shows the rules behind a command in the log, which is nil if there is none. addresses has, for each line after
// the heading, the address of the block that it tells of.
func Why(e *journal.Entry) (text Text, addresses []string) {
	switch {
	case e == nil:
		return Plain("nothing has happened yet"), nil
	case e.Why != "":
		return Plain(heading(e) + "\n" + e.Why), nil
	}
	text, addresses = why(e.Record)
	return Join(Plain(heading(e)), text), addresses
}

// Log lists commands, one to a line.
func Log(entries []*journal.Entry) (text Text) {
	for _, e := range entries {
		if e.Kind == journal.Step {
			text = append(text, plain(heading(e)))
		} else {
			text = append(text, Plain(strings.TrimRight("   "+heading(e)+"  "+e.Reply, " "))...)
		}
	}
	if text == nil {
		return Plain("the log is empty")
	}
	return text
}

// LastTime lists the end of the log, for a campaign that has just been opened.
func LastTime(entries []*journal.Entry) Text {
	const most = 6
	if entries == nil {
		return nil
	}
	return Join(Plain("last time:"), Log(entries[max(0, len(entries)-most):]).indented(2))
}

// Travelled lists the commands that undo or redo went through.
func Travelled(back bool, entries []*journal.Entry) (text Text) {
	const most = 10
	did := "put back "
	if back {
		did = "took back "
	}
	for _, e := range entries {
		text = append(text, plain(did+heading(e)))
	}
	return text.atMost(most, func(left int) string { return "… and " + words.Count(left, "more command") })
}

// Amended words a corrected command, and what it did to the table once the later ones were played again.
func Amended(replayed []*journal.Entry, differences event.Record) Text {
	first := replayed[0]
	text := Plain(fmt.Sprintf("%d is now: %s\n%s", first.Number, first.Line, ReplyTo(first)))
	if len(replayed) == 1 {
		return text
	}
	differs := Differences(differences)
	if differs == nil {
		differs = Plain("nothing")
	}
	return Join(text, Plain("after "+words.Count(len(replayed)-1, "later command")+" replayed, the table differs by:"), differs)
}

// RecapTitle starts every recap.
const RecapTitle = "# Session recap: "

var markdownMark = regexp.MustCompile("[\\\\`*_\\[\\]<>&|~#!$]|://")

func markdown(text string) string { return markdownMark.ReplaceAllString(words.Line(text), `\$0`) }

// Recap writes commands and their replies as a Markdown page.
func Recap(title string, entries []*journal.Entry) string {
	var page strings.Builder
	page.WriteString(RecapTitle + markdown(title) + "\n")
	for _, e := range entries {
		note, ok := strings.CutPrefix(e.Line, "note ")
		if ok && e.Kind == journal.Remark {
			page.WriteString("\n> Note: " + markdown(note) + "\n")
			continue
		}
		page.WriteString("\n**" + markdown(heading(e)) + "**\n")
		reply := ReplyTo(e).String()
		if reply != "" { // an indented block is shown as it is, whatever it holds
			page.WriteString("\n    " + strings.ReplaceAll(words.Printable(reply), "\n", "\n    ") + "\n")
		}
	}
	return page.String()
}

// Saved says where the game is now kept, and how many damaged entries could not go there.
func Saved(path string, lost int) Text {
	text := Plain("saved to " + path + "; every command is stored there from now on")
	if lost == 0 {
		return text
	}
	return Join(text, Warn("warning: the log lacks "+words.Count(lost, "damaged command")+", which undo and amend cannot pass"))
}
