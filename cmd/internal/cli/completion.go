package cli

import (
	"embed"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/houserule-dev/houserule/rulesets"
)

// Each shell's script asks this program what fits, and adds only the names of files.
//
//go:embed completion
var completionScripts embed.FS

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish,powershell" help:"One of ${enum}."`
	Offer bool   `hidden:"" help:"Read a command line up to the cursor. Print whether files fit there, and then the words that do."`
}

func (cc completionCommand) Run(c console, parsed *kong.Context) error {
	if !cc.Offer {
		script, err := completionScripts.ReadFile("completion/" + cc.Shell)
		c.out.Println(strings.TrimSpace(string(script)))
		return err
	}
	line, err := c.readScript("-")
	offered, files := offer(parsed.Model, strings.TrimSuffix(line, "\n"))
	c.out.Printf("%t %s", files, strings.Join(offered, " "))
	return err
}

// offer gives all that can stand as the last word of a command line. The shell keeps what starts as that word does.
func offer(app *kong.Application, line string) (offered []string, files bool) {
	typed := strings.Fields(strings.ReplaceAll(line, "=", " ") + "…") // so that a word not yet begun counts too
	command, isNamed := app.DefaultCmd, len(typed) > 2 && !strings.HasPrefix(typed[1], "-")
	var names, flags []string
	for _, other := range app.Children {
		names = append(names, other.Name)
		if isNamed && other.Name == typed[1] {
			command = other
		}
	}
	if len(typed) < 2 || isNamed && command.Name != typed[1] {
		return nil, false
	}
	before, word := typed[len(typed)-2], typed[len(typed)-1]
	for _, flag := range slices.Concat(command.AllFlags(true)...) {
		spellings := []string{"--" + flag.Name}
		if flag.Short != 0 {
			spellings = append(spellings, "-"+string(flag.Short))
		}
		if !flag.IsBool() && slices.Contains(spellings, before) {
			return offerFor(flag.Value, flag.PlaceHolder)
		}
		flags = append(flags, spellings...)
	}
	switch {
	case strings.HasPrefix(word, "-"):
		return flags, false
	case !isNamed:
		return append(names, rulesets.Names()...), false
	case command.Positional == nil:
		return nil, false
	}
	return offerFor(command.Positional[0], command.Positional[0].Name)
}

// offerFor goes by what the help calls a value, so that a new flag completes without being listed here.
func offerFor(value *kong.Value, called string) (offered []string, files bool) {
	switch {
	case value.Enum != "":
		return value.EnumSlice(), false
	case slices.Contains([]string{"R", "R2", "A", "B"}, called):
		return rulesets.Names(), true
	}
	return nil, slices.Contains([]string{"FILE", "path", "script"}, called)
}
