// Package prompt owns the reading of commands: from a person at a terminal, with editing, history and
// completion, or from a script.
package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"unicode"

	"github.com/peterh/liner"

	"github.com/houserule-dev/houserule/cmd/internal/screen"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// A Prompt takes commands for a table until the input ends or one is quit.
type Prompt struct {
	Table *runtime.Table
	Out   *screen.Screen
	// History is the file that keeps typed lines from one run to the next, or "".
	History string
	// Answering is called after each command that succeeds, before its reply is shown.
	Answering func()

	edited []string
	// offered is what would have worked in place of the last line, if that failed.
	offered []string
	// howToTake says which keys take an offer. It is empty unless a person is typing.
	howToTake string
}

// Run reads standard input.
func (p *Prompt) Run() error {
	if screen.IsTerminal(os.Stdin) && screen.IsTerminal(os.Stdout) {
		return p.interact()
	}
	for line := range Lines(os.Stdin) {
		if strings.TrimSpace(line.Text) != "" {
			p.Out.Echo(p.label() + words.Clip(line.Text, 300))
		}
		if line.Note != "" {
			p.Out.Reply("note: " + line.Note)
		}
		if line.Err != nil {
			p.Out.Error(line.Err)
			continue
		}
		goesOn := p.do(line.Text)
		if !goesOn {
			break
		}
	}
	return nil
}

func (p *Prompt) interact() error {
	// A Ctrl-C that falls between two commands must not end the game.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	editor := liner.NewLiner()
	defer editor.Close()
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true) // scrolling sideways, the editor loses count of wide characters
	editor.SetTabCompletionStyle(liner.TabPrints)
	editor.SetWordCompleter(p.complete)
	p.recall(editor)
	p.howToTake = "  (Enter runs it, Tab edits it)"
	for {
		line, err := p.read(editor)
		switch {
		case errors.Is(err, liner.ErrPromptAborted):
			p.offered = nil
			continue
		case errors.Is(err, io.EOF):
			p.Out.Println("")
			return nil
		case err != nil:
			return err
		case strings.TrimSpace(line) != "":
			editor.AppendHistory(line)
			p.remember(line)
		}
		line, _ = words.Decode([]byte(line))
		goesOn := p.do(line)
		if !goesOn {
			return nil
		}
	}
}

func (p *Prompt) label() string {
	round, who := p.Table.Turn()
	switch {
	case round == 0:
		return "> "
	case who == "":
		return fmt.Sprintf("round %d > ", round)
	default:
		return fmt.Sprintf("round %d, %s > ", round, words.Clip(who, 20))
	}
}

// visible leaves out what the editor refuses in a prompt: all of Unicode's category C, which holds the joiners
// that Persian names and emoji are spelt with, as well as characters that are newer than Go's tables.
func visible(label string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.C, r) {
			return -1
		}
		return r
	}, label)
}

// do carries out a line, and reports whether to go on.
func (p *Prompt) do(line string) bool {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	bar := screen.NewProgress("Ctrl-C stops")
	p.Table.OnProgress(bar.Show)
	reply, err := p.Table.Do(ctx, line)
	bar.Clear()
	stop()
	offered, previews := runtime.SuggestionsWithPreviews(err)
	p.offered = offered
	switch {
	case err != nil:
		p.Out.Error(err)
		p.Out.Suggestions(offered, previews, p.howToTake)
	case reply.Text != "":
		p.Answering()
		p.Out.Answer(reply)
	case p.howToTake != "" && hashCommand().MatchString(line):
		p.Out.Warning("# starts a comment, so nothing was done; to play the line, leave out the #")
	}
	edited := p.Table.RulesEdited()
	if edited != nil && !slices.Equal(edited, p.edited) {
		p.Out.Warning(words.And(edited) + " has changed on disk; type reload to play by it")
	}
	p.edited = edited
	return !reply.Quit
}

// History is a convenience, so failing to read or write it is no reason to disturb the game.
func (p *Prompt) recall(editor *liner.State) {
	data, _ := disk.Read(p.History)
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	if len(lines) > 2*liner.HistoryLimit {
		lines = lines[len(lines)-liner.HistoryLimit:]
		_ = disk.Write(p.History, []byte(strings.Join(lines, "\n")+"\n"))
	}
	for _, line := range lines {
		if line != "" {
			editor.AppendHistory(words.Line(line))
		}
	}
}

func (p *Prompt) remember(line string) {
	file, err := os.OpenFile(p.History, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err == nil {
		_, _ = fmt.Fprintln(file, line)
		_ = file.Close()
	}
}
