package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/houserule-dev/houserule/cmd/internal/ruletest"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/runtime"
)

// runTests is the command that runs a file's tests. Its arguments are the file, and the names of some if not all.
const runTests = "houserule.runTests"

// A history is what is kept of a ruleset from one edit to the next.
type history struct {
	// playable is the last version that had no error.
	playable *lang.Ruleset
	// results are of the version at hand. failing lists the tests that failed when they were last run.
	results map[testName]ruletest.Result
	failing []testName
}

type testName struct{ file, name string }

func (h *history) advance(r *ruleset) {
	h.results = map[testName]ruletest.Result{}
	rules, err := r.Ruleset()
	if err == nil {
		h.playable = rules
	}
}

// run plays some of a ruleset's tests, for as long as ctx allows.
func (h *history) run(ctx context.Context, rules *lang.Ruleset, wanted func(testName) bool) (results []ruletest.Result) {
	for _, test := range rules.Model().Tests {
		name := testName{test.At.File, test.Name}
		if !wanted(name) {
			continue
		}
		result := ruletest.RunOwn(ctx, rules, test)
		h.failing = slices.DeleteFunc(h.failing, func(other testName) bool { return other == name })
		if ctx.Err() != nil {
			continue
		}
		h.results[name], results = result, append(results, result)
		if !result.OK {
			h.failing = append(h.failing, name)
		}
	}
	return results
}

// retry runs the failing tests after an edit, so that a failure stays on its line until it is mended. One that is
// too slow to run while typing is dropped.
func (h *history) retry(ctx context.Context, r *ruleset) {
	rules, err := r.Ruleset()
	if err != nil || len(h.failing) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	h.run(ctx, rules, func(name testName) bool {
		_, isFresh := h.results[name]
		return !isFresh && slices.Contains(h.failing, name)
	})
}

func (w *workspace) failures(r *ruleset) (findings []finding) {
	for _, name := range r.history.failing {
		failure := r.history.results[name].Failure
		if failure == nil || isBuiltin(failure.At.File) {
			continue
		}
		message := failure.Message
		if failure.Trace != "" {
			message += "\n\nLast change: " + failure.Trace
		}
		text := w.textOf(r, failure.At.File)
		f := newFinding(failure.At.File, text.line(failure.Line), protocol.DiagnosticSeverityError, message)
		f.fixes = func() []lang.Edit { return suggestions(failure, r.Files()[failure.At.File]) }
		findings = append(findings, f)
	}
	return findings
}

// suggestions gives the commands that the prompt would offer for a line that it refused.
func suggestions(failure *ruletest.Failure, content string) (edits []lang.Edit) {
	lines := strings.Split(content, "\n")
	before, _, found := strings.Cut(lines[min(failure.Line, len(lines))-1], failure.Command)
	if !found {
		return nil
	}
	start := lang.Position{Line: failure.Line, Column: utf8.RuneCountInString(before) + 1}
	end := lang.Position{Line: failure.Line, Column: start.Column + utf8.RuneCountInString(failure.Command)}
	for _, line := range corrections(failure) {
		edits = append(edits, lang.Edit{At: lang.Range{File: failure.At.File, Start: start, End: end}, Text: line, Title: "Change to " + line})
	}
	return edits
}

func corrections(failure *ruletest.Failure) (lines []string) {
	hint, isAboutName := errors.AsType[*words.Hint](failure.Err)
	if !isAboutName || hint.Likely == nil {
		return runtime.Suggestions(failure.Err)
	}
	word := regexp.MustCompile(`(^|[^\pL\d_])` + regexp.QuoteMeta(hint.Typed) + `($|[^\pL\d_])`)
	for _, name := range hint.Likely {
		lines = append(lines, word.ReplaceAllString(failure.Command, "${1}"+strings.ReplaceAll(name, "$", "$$")+"${2}"))
	}
	return lines
}

func (v *view) tests() []*lang.Symbol {
	return slices.DeleteFunc(v.Outline(v.file), func(s *lang.Symbol) bool { return s.Kind != "test" || isBuiltin(v.file) })
}

func (v *view) testCommand(title string, names ...string) protocol.Command {
	command := protocol.Command{Title: title, Command: runTests}
	for _, argument := range append([]string{uri.File(v.file).String()}, names...) {
		encoded, _ := json.Marshal(argument) //nolint:errchkjson // a string
		command.Arguments = append(command.Arguments, encoded)
	}
	return command
}

func (s *server) CodeLens(_ context.Context, p *protocol.CodeLensParams) (lenses []protocol.CodeLens, _ error) {
	v := s.workspace.view(p.TextDocument.URI)
	if v == nil {
		return nil, nil
	}
	tests := v.tests()
	for i, test := range tests {
		title := "▶ Run test"
		switch result, hasRun := v.history.results[testName{v.file, test.Name}]; {
		case hasRun && result.OK:
			title = "✓ Passed; run again"
		case hasRun:
			title = "✗ Failed; run again"
		}
		at := v.text.line(test.Whole.Start.Line)
		lenses = append(lenses, protocol.CodeLens{Range: at, Command: v.testCommand(title, test.Name)})
		if i == 0 && len(tests) > 1 {
			lenses = append(lenses, protocol.CodeLens{Range: at, Command: v.testCommand(fmt.Sprintf("Run all %d", len(tests)))})
		}
	}
	return lenses, nil
}

// testActions is for editors that show nothing above a line.
func testActions(v *view, at protocol.Range) (actions []protocol.CommandOrCodeAction) {
	for _, test := range v.tests() {
		if sharesLines(v.text.rangeOf(test.Whole), at) {
			return append(actions, new(v.testCommand("Run this test", test.Name)), new(v.testCommand("Run all the tests in this file")))
		}
	}
	return nil
}

func (s *server) ExecuteCommand(ctx context.Context, p *protocol.ExecuteCommandParams) (protocol.LSPAny, error) {
	arguments := make([]string, len(p.Arguments))
	for i, encoded := range p.Arguments {
		_ = json.Unmarshal(encoded, &arguments[i]) // what is not text names no file and no test
	}
	if p.Command != runTests || len(arguments) == 0 {
		return nil, errors.New("the only command is " + runTests + ", which takes a file's URI and perhaps the names of tests")
	}
	v, names := s.workspace.view(uri.URI(arguments[0])), arguments[1:]
	if v == nil {
		return nil, errors.New("open the rule file to run its tests")
	}
	rules, err := v.Ruleset()
	if err != nil {
		return nil, s.tell(ctx, protocol.MessageTypeWarning, "The rules have a mistake, so no test can run. Mend what is marked first.")
	}
	results := v.history.run(ctx, rules, func(test testName) bool {
		return test.file == v.file && (len(names) == 0 || slices.Contains(names, test.name))
	})
	signal(s.changed)
	failed := slices.IndexFunc(results, func(r ruletest.Result) bool { return !r.OK })
	if failed >= 0 {
		first := results[failed].Failure
		return nil, s.tell(ctx, protocol.MessageTypeWarning, fmt.Sprintf("%s. Line %d: %s", tally(results), first.Line, words.Line(words.Clip(first.Message, 200))))
	}
	return nil, s.tell(ctx, protocol.MessageTypeInfo, tally(results)+".")
}

func tally(results []ruletest.Result) string {
	passed := len(slices.DeleteFunc(slices.Clone(results), func(r ruletest.Result) bool { return !r.OK }))
	switch {
	case len(results) == 1 && passed == 1:
		return "The test passed"
	case len(results) == 1:
		return "The test failed"
	}
	return fmt.Sprintf("%d of %d tests passed", passed, len(results))
}

func (s *server) tell(ctx context.Context, kind protocol.MessageType, message string) error {
	return s.client.ShowMessage(ctx, &protocol.ShowMessageParams{Type: kind, Message: withoutLinks(message)})
}

// withoutLinks is for a pop-up, where VS Code would make a button of [text](command:…).
func withoutLinks(message string) string { return strings.ReplaceAll(message, "](", "] (") }
