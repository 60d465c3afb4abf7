// Package cli owns the command line: flags in, exit code out.
package cli

import (
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/houserule-dev/houserule/cmd/internal/screen"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

type commands struct {
	Play       playCommand       `cmd:"" default:"withargs" help:"Open the prompt (the default)."`
	Serve      serveCommand      `cmd:"" help:"Open the table in a browser, with a live view for the players."`
	Run        runCommand        `cmd:"" help:"Play a script of commands."`
	Odds       oddsCommand       `cmd:"" help:"Give the chances of what a script leads to."`
	Simulate   simulateCommand   `cmd:"" help:"Tell how a fight goes, and what a house rule does to it."`
	New        newCommand        `cmd:"" help:"Start a game or a house-rule file."`
	Rules      rulesCommand      `cmd:"" help:"List the built-in games or one game's rules, or print a rule."`
	Diff       diffCommand       `cmd:"" help:"Show what differs between two rulesets."`
	Check      checkCommand      `cmd:"" help:"Find mistakes in rule files."`
	Test       testCommand       `cmd:"" help:"Run a ruleset's tests."`
	Fmt        fmtCommand        `cmd:"" help:"Lay rule files out in the standard way."`
	Handout    handoutCommand    `cmd:"" help:"Write the rules as a page for the players."`
	Convert    convertCommand    `cmd:"" help:"Turn a bestiary into a rule file of templates."`
	LSP        lspCommand        `cmd:"" name:"lsp" help:"Serve an editor, which then marks mistakes and completes names."`
	Completion completionCommand `cmd:"" help:"Print a script that makes Tab complete in a shell."`
	Version    versionCommand    `cmd:"" help:"Print the version."`
}

// The exit codes.
const (
	fine = iota
	finding
	misuse
)

// errFinding is returned by a command that has already reported what it found.
var errFinding = errors.New("a finding was reported")

// A console is where a command writes.
type console struct{ out, err *screen.Screen }

// Main runs the program and returns its exit code.
func Main(args []string) int {
	tuneCollector()
	c := console{screen.New(os.Stdout), screen.New(os.Stderr)}
	parsed, err := newParser().Parse(args)
	if err != nil {
		c.err.Printf("houserule: %v\nhouserule --help lists the commands and their flags", err)
		return misuse
	}
	err = parsed.Run(c)
	diagnostics, invalid := errors.AsType[lang.Diagnostics](err)
	switch {
	case err == nil:
		return fine
	case errors.Is(err, errFinding):
		return finding
	case invalid:
		c.err.Findings(diagnostics...)
		return finding
	}
	c.err.Printf("houserule: %v", err)
	return misuse
}

// help has what --help says of each command, under a line with its name.
//
//go:embed help.txt
var help string

func newParser() *kong.Kong {
	parser := kong.Must(&commands{}, kong.Name("houserule"), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		decimal[int](), decimal[uint64](),
		kong.Vars{"games": strings.Join(rulesets.Names(), ", ")},
		kong.Description("Play a tabletop game's rules at a prompt, change them in a few lines, and test them.\n\nTo try it: houserule --demo"))
	for _, command := range parser.Model.Children {
		_, rest, _ := strings.Cut(help, "== "+command.Name+"\n")
		command.Detail, _, _ = strings.Cut(rest, "\n== ")
	}
	return parser
}

// tuneCollector trades a little memory for time. The heap is small and most of it is short-lived, so collecting less
// often costs little and saves much. The first collection waits longer still, so that most loads need none.
func tuneCollector() {
	debug.SetMemoryLimit(512 << 20)
	debug.SetGCPercent(1000)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 400)
}

// printJSON writes one line of JSON that is as harmless in a terminal or a CI log as any other output.
func printJSON[T any](v T) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	if err != nil {
		return err
	}
	_, err = fmt.Print(strings.NewReplacer("##[", `#\u0023[`, "##vso[", `#\u0023vso[`).Replace(words.Printable(line.String())))
	return err
}

// seedOr gives the seed of a flag, or else a fresh one.
func seedOr(given *uint64) uint64 {
	if given != nil {
		return *given
	}
	return rand.Uint64() //nolint:gosec // for dice
}

// version is set when a release is built.
var version string

type versionCommand struct{}

func (versionCommand) Run(c console) error {
	name := version
	if info, ok := debug.ReadBuildInfo(); ok && name == "" {
		name = info.Main.Version
	}
	c.out.Println("houserule " + name)
	return nil
}

var leadingZeros = words.Pattern(`^([+-]?)0[0_]*(\d)`)

// decimal makes flags of a whole-number type read 0100 as a hundred, where Go's own rule says octal.
func decimal[T int | uint64]() kong.Option {
	kind := reflect.TypeFor[T]()
	standard := kong.NewRegistry().RegisterDefaults().ForType(kind)
	return kong.TypeMapper(kind, kong.MapperFunc(func(ctx *kong.DecodeContext, target reflect.Value) error {
		token, err := ctx.Scan.PopValue("number")
		if err != nil {
			return err
		}
		ctx.Scan.PushTyped(leadingZeros().ReplaceAllString(token.String(), "$1$2"), kong.FlagValueToken)
		return standard.Decode(ctx, target)
	}))
}
