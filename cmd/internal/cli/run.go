package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/prompt"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

type runCommand struct {
	tableFlags
	JSON      bool   `name:"json" help:"Print one JSON object for each command."`
	KeepGoing bool   `help:"Go on after a command fails."`
	Script    string `arg:"" help:"A file with a command on each line, or - for standard input."`
}

// result is one line of run --json.
type result struct {
	Line        int      `json:"line"`
	OK          bool     `json:"ok"`
	Error       string   `json:"error,omitzero"`
	Suggestions []string `json:"suggestions,omitempty"`
	Previews    []string `json:"previews,omitempty"`
	*runtime.Reply
}

func (r runCommand) Run(c console) (verdict error) {
	script, err := openScript(r.Script)
	if err != nil {
		return err
	}
	defer script.Close()
	table, _, err := r.open(c, runtime.Options{Folder: "."})
	if err != nil {
		return err
	}
	defer c.close(table)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	for line := range prompt.Lines(interruptible(ctx, script)) {
		if ctx.Err() != nil {
			break
		}
		if line.Note != "" {
			c.err.Printf("%s: note: %s", placeIn(r.Script, line.Number), line.Note)
		}
		reply, err := runtime.Reply{}, line.Err
		if err == nil {
			reply, err = table.Do(ctx, line.Text)
		}
		unreported := r.report(c, line, reply, err)
		if unreported != nil {
			return unreported
		}
		if err != nil {
			verdict = errFinding
		}
		if reply.Quit || err != nil && !r.KeepGoing {
			break
		}
	}
	if ctx.Err() != nil {
		return errFinding
	}
	if waiting := table.Waiting(); waiting != "" {
		c.err.Printf("note: the script ends with %s still waiting for an answer", words.Quote(waiting))
	}
	return verdict
}

func (r runCommand) report(c console, line prompt.Line, reply runtime.Reply, err error) error {
	suggestions, previews := runtime.SuggestionsWithPreviews(err)
	switch {
	case err == nil && reply.Text == "":
	case r.JSON && err != nil:
		return printJSON(result{Line: line.Number, Error: err.Error(), Suggestions: suggestions, Previews: previews})
	case r.JSON:
		return printJSON(result{Line: line.Number, OK: true, Reply: &reply})
	default:
		c.out.Echo("> " + words.Line(words.Clip(strings.TrimSpace(line.Text), 300)))
		if err != nil {
			c.err.Printf("%s: error: %v", placeIn(r.Script, line.Number), err)
			c.err.Suggestions(suggestions, previews, "")
		} else {
			c.out.Answer(reply)
		}
	}
	return nil
}

func openScript(name string) (*os.File, error) {
	if name == "-" {
		return os.Stdin, nil
	}
	if isFolder(name) {
		return nil, words.CannotOpen(name, errors.New("it is a folder"))
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, words.CannotOpen(name, err)
	}
	return file, nil
}

// readScript gives the whole text of a script.
func (c console) readScript(path string) (text string, err error) {
	script, err := openScript(path)
	if err != nil {
		return "", err
	}
	defer script.Close()
	data, err := io.ReadAll(io.LimitReader(script, words.MaxFile+1))
	if err == nil {
		c.noteEncoding(path, data)
		text, err = words.Decode(data)
	}
	if err != nil {
		return "", words.CannotOpen(path, err)
	}
	return text, nil
}

// interruptible gives up waiting for a line when ctx ends, which a read of standard input cannot do by itself.
func interruptible(ctx context.Context, script io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, script)
		writer.CloseWithError(err)
	}()
	return reader
}

// placeIn names a line of a file, or of standard input.
func placeIn(name string, line int) string {
	if name == "-" {
		return fmt.Sprintf("line %d", line)
	}
	return fmt.Sprintf("%s:%d", name, line)
}

// noteEncoding says so if a file is read as Windows-1252.
func (c console) noteEncoding(name string, data []byte) {
	if line, guessed := words.Guessed(data); guessed {
		c.err.Printf("%s: note: %s", placeIn(name, line), words.GuessedEncoding)
	}
}
