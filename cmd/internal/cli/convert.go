package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/fence"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
)

type convertCommand struct {
	Files  []string `arg:"" name:"FILE" help:"Sheets (.csv or .xlsx); or for srd5e, stat blocks as text, Markdown or YAML, or JSON from 5e-database, Open5e or 5etools."`
	Rules  sources  `required:"" sep:"none" placeholder:"R" help:"The built-in game (${games}) or rule file that the templates are for. Repeat it to combine several."`
	Output string   `short:"o" placeholder:"FILE" help:"Write the templates to this file instead of standard output."`
	Roll   bool     `help:"Roll hit points for each monster that is added, instead of taking the listed average."`
	Force  bool     `help:"Replace the file if it exists."`
}

func (cc convertCommand) Run(c console) error {
	rules, err := c.load(cc.Rules)
	if err != nil {
		return err
	}
	err = cc.protectInputs(rules)
	if err != nil {
		return err
	}
	result, err := convert.Convert(cc.job(rules))
	if err != nil {
		c.reportFaults(err)
		return errFinding
	}
	if cc.Output == "" {
		c.out.Println(strings.TrimSuffix(string(result.Text), "\n"))
		c.err.Println(summary(result))
		return nil
	}
	err = cc.write(result.Text)
	if err != nil {
		return err
	}
	c.out.Printf("wrote %s: %s\n  play it:  houserule --rules %[1]s\n  then:     add 2 Foe as \"%[3]s\"", words.Line(cc.Output), summary(result), result.Names[0])
	return nil
}

// protectInputs keeps even --force from replacing a file that the templates are made from, or that they extend.
func (cc convertCommand) protectInputs(rules *lang.Ruleset) error {
	for _, file := range cc.Files {
		_, err := os.Stat(file)
		if err != nil {
			return words.CannotOpen(file, err)
		}
	}
	_, loaded := rules.Source()
	inputs := slices.AppendSeq(slices.Clone(cc.Files), maps.Keys(loaded.Files))
	if slices.ContainsFunc(inputs, func(path string) bool { return sameSource(path, cc.Output) }) {
		return fmt.Errorf("%s is one of the files being read; give -o another name", words.Line(cc.Output))
	}
	return nil
}

func (cc convertCommand) job(rules *lang.Ruleset) convert.Job {
	job := convert.Job{Paths: cc.Files, Rules: rules, Name: "monsters", Roll: cc.Roll}
	if cc.Output != "" {
		job.Name = strings.TrimSuffix(filepath.Base(cc.Output), ".hcl")
	}
	for _, base := range cc.Rules {
		job.Extends = append(job.Extends, fence.NameFrom(filepath.Dir(cc.Output), base))
	}
	return job
}

func (cc convertCommand) write(text []byte) error {
	if cc.Force {
		return disk.Write(cc.Output, text)
	}
	err := disk.Create(cc.Output, text)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; give another name, or --force to replace it", words.Line(cc.Output))
	}
	return err
}

func (c console) reportFaults(err error) {
	const most = 50
	faults := strings.Split(err.Error(), "\n")
	for _, fault := range faults[:min(len(faults), most)] {
		c.err.Println(fault)
	}
	if len(faults) > most {
		c.err.Printf("and %d more", len(faults)-most)
	}
	c.err.Println("nothing was written")
}

func summary(result convert.Result) string {
	lines := []string{words.Count(len(result.Names), "template")}
	if result.Replaced > 0 {
		lines[0] += ", replacing " + words.Count(result.Replaced, "built-in one")
	}
	if result.AsText > 0 {
		lines = append(lines, words.Count(result.AsText, "trait")+" with no rule kept as text, which show prints")
	}
	return strings.Join(append(lines, result.Notes...), "\n  ")
}
