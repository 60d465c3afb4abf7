package cli

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
)

type newCommand struct {
	Name    string  `arg:"" help:"The name of the ruleset; the file is NAME.hcl."`
	Extends sources `sep:"none" placeholder:"R" help:"Write house rules over this built-in game (${games}) or rule file. Repeat it to combine several."`
}

var (
	//go:embed starters/game.txt
	gameStarter string
	//go:embed starters/house.txt
	houseStarter string
	//go:embed starters/list.txt
	listStarter string
)

func (n newCommand) Run(c console) error {
	path := strings.TrimSuffix(n.Name, ".hcl") + ".hcl"
	name := strings.TrimSuffix(filepath.Base(path), ".hcl")
	if name == "" || strings.ContainsFunc(path, words.Unprintable) {
		return errors.New("give the ruleset a plain name, as in houserule new friday")
	}
	starter, err := n.starter(c, path)
	if err != nil {
		return err
	}
	err = disk.Create(path, []byte(strings.NewReplacer("«name»", convert.Quote(name), "«file»", path).Replace(starter)))
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name", path)
	}
	if err != nil {
		return err
	}
	c.out.Printf("wrote %[1]s\n  play it:  houserule --rules %[1]s\n  test it:  houserule test %[1]s", path)
	return nil
}

// starter gives the text for a file at a path, with what it extends filled in. Each of several is loaded by itself,
// since the new file is where their disagreements are to be settled.
func (n newCommand) starter(c console, path string) (string, error) {
	if n.Extends.String() == "" {
		return gameStarter, nil
	}
	var bases []string
	for _, base := range n.Extends {
		_, err := c.load(sources{base})
		if err != nil {
			return "", err
		}
		bases = append(bases, convert.Quote(fence.NameFrom(filepath.Dir(path), base)))
	}
	if len(bases) == 1 {
		return strings.NewReplacer("«base»", bases[0], "«R»", n.Extends[0]).Replace(houseStarter), nil
	}
	return strings.NewReplacer("«base»", "["+strings.Join(bases, ", ")+"]").Replace(listStarter), nil
}
