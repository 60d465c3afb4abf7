package cli

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
	"github.com/houserule-dev/houserule/runtime"
)

// tableFlags choose the table that play and run work on.
type tableFlags struct {
	Rules    sources `sep:"none" placeholder:"R" help:"A built-in game (${games}) or a rule file. Repeat it to combine house rules. The default is the campaign's own rules, else ffviii."`
	Campaign string  `placeholder:"FILE" help:"Keep the game in this file, which is created if it does not exist."`
	Seed     *uint64 `placeholder:"N" help:"Make a new table's dice repeatable."`
}

const defaultRules = "ffviii"

// newTable sets an empty table.
func (c console) newTable(from sources, options runtime.Options) (*runtime.Table, error) {
	rules, err := c.load(from.orDefault())
	if err != nil {
		return nil, err
	}
	c.err.Findings(rules.Warnings()...)
	return runtime.New(rules, options), nil
}

// open returns the table, and whether it is an earlier campaign. That is moved to any other rules that were asked for.
func (f tableFlags) open(c console, options runtime.Options) (table *runtime.Table, resumed bool, err error) {
	options.Seed = seedOr(f.Seed)
	_, err = os.Stat(f.Campaign)
	if f.Campaign == "" || errors.Is(err, fs.ErrNotExist) {
		table, err = c.newTable(f.Rules, options)
		if err == nil && f.Campaign != "" {
			err = table.Save(f.Campaign)
		}
		return table, false, err
	}
	table, err = runtime.Open(f.Campaign, options)
	if err != nil {
		return nil, false, err
	}
	c.printWarnings(table)
	own := sources(table.Sources())
	reply, err := switchRules(table, f.Rules)
	if err != nil {
		return nil, false, errors.Join(err, table.Close())
	}
	if reply != "" {
		c.err.Println("the campaign was played by " + own.String() + "; undo goes back to that\n" + reply)
	}
	return table, true, nil
}

func (c console) printWarnings(table *runtime.Table) {
	if table.Warnings() != "" {
		c.err.Println(table.Warnings())
	}
}

// close lets go of a table's file, and tells if the table had to be saved elsewhere.
func (c console) close(table *runtime.Table) {
	err := table.Close()
	if err != nil {
		c.err.Println("warning: " + err.Error())
	}
}

// switchRules gives no reply if there are no rules named, or only those that the table has.
func switchRules(table *runtime.Table, to sources) (reply string, err error) {
	if to.String() == "" || slices.EqualFunc(to, table.Sources(), sameSource) {
		return "", nil
	}
	switched, err := table.Do(context.Background(), `rules "`+strings.Join(to, `" and "`)+`"`)
	return switched.Text, err
}

// playFlags choose the table of play and serve, which is always saved.
type playFlags struct {
	tableFlags
	Resume bool `xor:"start" help:"Go on with the last table."`
	Demo   bool `xor:"start" help:"Start with a small party."`
}

//go:embed demo.play
var demo string

// withTable opens the table for as long as it is played. The Campaign must have been settled.
func (f playFlags) withTable(c console, options runtime.Options, play func(table *runtime.Table, resumed bool) error) error {
	table, resumed, err := f.open(c, options)
	if err != nil {
		return err
	}
	defer c.close(table)
	if f.Demo && !resumed {
		for line := range strings.Lines(demo) {
			_, err = table.Do(context.Background(), line)
			if err != nil {
				return fmt.Errorf("the demo's party needs %s or house rules over it; leave out --demo to play other rules (%w)", defaultRules, err)
			}
		}
	}
	if f.Campaign == "" {
		return userStateFolder().keepUnnamed(table, play)
	}
	return play(table, resumed)
}

type playCommand struct {
	playFlags
	Games []string `arg:"" optional:"" sep:"none" name:"R" help:"The same as --rules, or for a .campaign file, as --campaign."`
}

// Validate refuses a word that names no rules, since it is more likely a misspelt command.
func (p playCommand) Validate(parsed *kong.Context) error {
	known := slices.Concat(rulesets.Names(), rulesets.Shelf())
	for _, command := range parsed.Model.Children {
		known = append(known, command.Name)
	}
	for _, name := range p.Games {
		extension := filepath.Ext(name)
		switch {
		case extension == ".play":
			return fmt.Errorf("%s is a script; play it with houserule run %[1]s", name)
		case extension == "" && !rulesets.Has(name):
			return fmt.Errorf("there is no command or built-in game called %s%s", words.Quote(name), words.Suggest(name, known))
		}
	}
	return nil
}

func (p playCommand) Run(c console) (err error) {
	for _, name := range p.Games {
		switch {
		case filepath.Ext(name) != ".campaign":
			p.Rules = append(p.Rules, name)
		case p.Campaign != "":
			return errors.New("give one campaign, not two")
		default:
			p.Campaign = name
		}
	}
	state := userStateFolder()
	p.Campaign, err = state.campaign(p.Campaign, p.Resume)
	if err != nil {
		return err
	}
	return p.withTable(c, runtime.Options{Folder: "."}, func(table *runtime.Table, resumed bool) error {
		p.greet(c, table, resumed)
		return state.play(table, c)
	})
}

func (p playCommand) greet(c console, table *runtime.Table, resumed bool) {
	switch {
	case resumed:
		c.out.Println("campaign: " + table.Path() + "\n" + table.Recap())
	case p.Demo:
		party, _ := table.Do(context.Background(), "show") // which only looks
		c.out.Println(table.Ruleset().Title() + ", with a small party:")
		c.out.Answer(party)
		c.out.Println("Try: apply 14 piercing to Ehlric. Then why, undo, help or quit.")
	default:
		c.out.Println(table.Ruleset().Title() + "\nType help for the commands, and quit to leave.")
	}
	if p.Campaign == "" {
		c.out.Println("Saving as you go: houserule --resume returns here; save FILE names the table.")
	}
}
