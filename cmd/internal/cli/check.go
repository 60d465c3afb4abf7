package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/words"
)

// formatFlags choose how findings are printed.
type formatFlags struct {
	JSON   bool `name:"json" xor:"format" help:"Print JSON."`
	GitHub bool `name:"github" xor:"format" help:"Also print each finding as a GitHub Actions annotation."`
}

type checkCommand struct {
	formatFlags
	targets
	Strict bool `help:"Fail on warnings too."`
}

// A checkReport keeps notes apart, so that an empty list of diagnostics means that all is well.
type checkReport struct {
	Diagnostics lang.Diagnostics `json:"diagnostics"`
	Notes       lang.Diagnostics `json:"notes,omitzero"`
}

func (k checkCommand) Run(c console) error { return k.run(c, k.checkAll) }

func (k checkCommand) checkAll(c console, all []sources, loader lang.Loader) (err error) {
	loader.Lint = true
	report, counts := checkReport{Diagnostics: lang.Diagnostics{}}, map[string]int{}
	for _, from := range all {
		rules, err := from.loadBy(loader)
		found, _ := errors.AsType[lang.Diagnostics](err)
		if err == nil {
			found = slices.Concat(rules.Warnings(), rules.Notes())
		} else if found == nil {
			return err
		}
		for _, d := range found {
			list := &report.Diagnostics
			if d.Severity == "note" {
				list = &report.Notes
			}
			if !slices.Contains(*list, d) { // several files may extend the same broken one
				*list = append(*list, d)
				counts[d.Severity]++
			}
		}
	}
	if k.JSON {
		err = printJSON(report)
	} else {
		k.print(c, slices.Concat(report.Notes, report.Diagnostics))
		c.out.Printf("%s checked: %s, %s", words.Count(len(all), "ruleset"), words.Count(counts["error"], "error"), words.Count(counts["warning"], "warning"))
	}
	if counts["error"] > 0 || k.Strict && counts["warning"] > 0 {
		return errFinding
	}
	return err
}

func (f formatFlags) print(c console, diagnostics lang.Diagnostics) {
	for _, d := range diagnostics {
		c.out.Findings(d)
		f.annotate(d)
	}
}

// annotate prints a workflow command, escaped so that nothing in a file or its name can end it or start another.
func (f formatFlags) annotate(d lang.Diagnostic) {
	if f.GitHub {
		message := strings.NewReplacer("%", "%25", "\n", "%0A", "##", "# #").Replace
		property := func(text string) string {
			return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(message(words.Printable(text)))
		}
		level := d.Severity
		if level == "note" {
			level = "notice"
		}
		fmt.Printf("::%s file=%s,line=%d,col=%d::%s\n", level, property(filepath.ToSlash(d.File)), d.Line, d.Column, message(words.Printable(d.Message)))
	}
}
