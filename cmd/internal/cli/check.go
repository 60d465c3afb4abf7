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

func (checkCommand) Help() string {
	return `Errors keep a ruleset from loading. Warnings are for what is legal but surely wrong.

Examples:

    houserule check friday.hcl
    houserule check --watch friday.hcl
    houserule check --rules armour.hcl --rules katana.hcl
    houserule check --strict --github rules/`
}

func (k checkCommand) Run(c console) error {
	return k.run(c, func(loader lang.Loader) error { return k.checkAll(c, loader) })
}

func (k checkCommand) checkAll(c console, loader lang.Loader) error {
	loader.Tests, loader.Lint = true, true
	names, err := k.list()
	if err != nil {
		return err
	}
	report := checkReport{Diagnostics: lang.Diagnostics{}}
	for _, name := range names {
		rules, err := name.loadBy(loader)
		mistakes, invalid := errors.AsType[lang.Diagnostics](err)
		switch {
		case invalid:
			report.add(mistakes)
		case err != nil:
			return err
		default:
			report.add(rules.Warnings())
			report.add(rules.Notes())
		}
	}
	failures, warnings := report.count("error"), report.count("warning")
	if k.JSON {
		err = printJSON(report)
	} else {
		k.print(c, report.Notes)
		k.print(c, report.Diagnostics)
		c.out.Printf("%s checked: %s, %s", words.Count(len(names), "ruleset"), words.Count(failures, "error"), words.Count(warnings, "warning"))
	}
	if failures > 0 || k.Strict && warnings > 0 {
		return errFinding
	}
	return err
}

// A checkReport keeps notes apart, so that an empty list of diagnostics means that all is well.
type checkReport struct {
	Diagnostics lang.Diagnostics `json:"diagnostics"`
	Notes       lang.Diagnostics `json:"notes,omitzero"`
}

func (r *checkReport) add(found lang.Diagnostics) {
	for _, d := range found {
		list := &r.Diagnostics
		if d.Severity == "note" {
			list = &r.Notes
		}
		if !slices.Contains(*list, d) { // several files may extend the same broken one
			*list = append(*list, d)
		}
	}
}

func (r *checkReport) count(severity string) (n int) {
	for _, d := range r.Diagnostics {
		if d.Severity == severity {
			n++
		}
	}
	return n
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
