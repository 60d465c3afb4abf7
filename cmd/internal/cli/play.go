package cli

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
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

// open returns the table, and whether it is an earlier campaign.
func (f tableFlags) open(c console) (table *runtime.Table, resumed bool, err error) {
	return f.openWith(runtime.Options{Folder: "."}, c)
}

func (f tableFlags) openWith(options runtime.Options, c console) (table *runtime.Table, resumed bool, err error) {
	options.Seed = seedOr(f.Seed)
	if f.Campaign != "" {
		table, err = runtime.Open(f.Campaign, options)
		if err == nil {
			return table, true, f.adopt(table, c)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, false, err
		}
	}
	rules, err := c.load(f.Rules.orDefault())
	if err != nil {
		return nil, false, err
	}
	if warnings := rules.Warnings(); warnings != nil {
		c.err.Findings(warnings...)
	}
	table = runtime.New(rules, options)
	if f.Campaign != "" {
		err = table.Save(f.Campaign)
	}
	return table, false, err
}

// adopt moves a campaign to the rules that were asked for, if they are not its own.
func (f tableFlags) adopt(table *runtime.Table, c console) error {
	if warnings := table.Warnings(); warnings != "" {
		c.err.Println(warnings)
	}
	own := sources(table.Sources())
	reply, err := switchRules(table, f.Rules)
	if err != nil {
		return errors.Join(err, table.Close())
	}
	if reply != "" {
		c.err.Println("the campaign was played by " + own.String() + "; undo goes back to that\n" + reply)
	}
	return nil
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

type playCommand struct {
	tableFlags
	Games  []string `arg:"" optional:"" sep:"none" name:"R" help:"The same as --rules, or for a .campaign file, as --campaign."`
	Resume bool     `xor:"start" help:"Go on with the last table."`
	Demo   bool     `xor:"start" help:"Start with a small party."`
}

func (playCommand) Help() string {
	return `Every command is saved before it is answered: in the campaign file, or without one in your state folder.

Examples:

    houserule --demo
    houserule nova
    houserule --rules srd5e --campaign friday.campaign
    houserule --rules armour.hcl --rules katana.hcl
    houserule --resume`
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

//go:embed demo.play
var demo string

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
	folder := userStateFolder()
	p.Campaign, err = folder.campaign(p.Campaign, p.Resume)
	if err != nil {
		return err
	}
	table, resumed, err := p.open(c)
	if err != nil {
		return err
	}
	defer c.close(table)
	switch {
	case resumed:
		c.out.Println("campaign: " + table.Path() + "\n" + table.Recap())
	case p.Demo:
		err = seatDemo(table, c)
	default:
		c.out.Println(table.Ruleset().Title() + "\nType help for the commands, and quit to leave.")
	}
	if err != nil {
		return err
	}
	if table.Path() == "" {
		return folder.keepUnnamed(table, func() error {
			c.out.Println("Saving as you go: houserule --resume returns here; save FILE names the table.")
			return folder.play(table, c)
		})
	}
	return folder.play(table, c)
}

// playDemo seats the demo's party, and gives the last reply.
func playDemo(table *runtime.Table) (reply runtime.Reply, err error) {
	for line := range strings.Lines(demo) {
		reply, err = table.Do(context.Background(), line)
		if err != nil {
			return reply, fmt.Errorf("the demo's party needs %s or house rules over it; leave out --demo to play other rules (%w)", defaultRules, err)
		}
	}
	return reply, nil
}

func seatDemo(table *runtime.Table, c console) error {
	reply, err := playDemo(table)
	if err != nil {
		return err
	}
	c.out.Println(table.Ruleset().Title() + ", with a small party:")
	c.out.Answer(reply)
	c.out.Println("Try: apply 14 piercing to Ehlric. Then why, undo, help or quit.")
	return nil
}
