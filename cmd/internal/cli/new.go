package cli

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
	"github.com/houserule-dev/houserule/rulesets"
)

type newCommand struct {
	Name    string `arg:"" help:"The name of the ruleset; the file is NAME.hcl."`
	Extends string `placeholder:"R" help:"Write house rules over this built-in game (${games}) or rule file."`
}

func (newCommand) Help() string {
	return `Examples:

    houserule new friday --extends ffviii
    houserule new my_game`
}

var (
	//go:embed starters/game.txt
	gameStarter string
	//go:embed starters/house.txt
	houseStarter string
)

func quoteHCL(text string) string {
	return strings.NewReplacer("${", "$${", "%{", "%%{").Replace(strconv.Quote(text))
}

func (n newCommand) Run(c console) error {
	path := strings.TrimSuffix(n.Name, ".hcl") + ".hcl"
	name := strings.TrimSuffix(filepath.Base(path), ".hcl")
	if name == "" || strings.ContainsFunc(path, words.Unprintable) {
		return errors.New("give the ruleset a plain name, as in houserule new friday")
	}
	starter, base := gameStarter, n.Extends
	if base != "" {
		if _, err := c.load(base); err != nil {
			return err
		}
		starter = houseStarter
		if !rulesets.Has(base) {
			base = relativeTo(path, base)
		}
	}
	text := strings.NewReplacer("«name»", quoteHCL(name), "«base»", quoteHCL(base), "«R»", n.Extends, "«file»", path).Replace(starter)
	err := disk.Create(path, []byte(text))
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name", path)
	}
	if err != nil {
		return err
	}
	c.out.Printf("wrote %[1]s\n  play it:  houserule --rules %[1]s\n  test it:  houserule test %[1]s", path)
	return nil
}

// relativeTo spells a path as extends needs it: from the folder of the file that holds it.
func relativeTo(file, path string) string {
	from, _ := filepath.Abs(filepath.Dir(file))
	to, _ := filepath.Abs(path)
	if relative, err := filepath.Rel(from, to); err == nil {
		to = relative
	}
	return filepath.ToSlash(to)
}
