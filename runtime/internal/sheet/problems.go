package sheet

import (
	"fmt"
	"strings"

	"github.com/houserule-dev/houserule/lang/formula"
	"github.com/houserule-dev/houserule/lang/words"
)

// MostProblems is how many problems are looked for in one sheet.
const MostProblems = 200

// Problems is everything that is wrong with a sheet, each with its place.
type Problems []error

func (p Problems) Error() string {
	if len(p) == 1 {
		return p[0].Error()
	}
	lines := []string{fmt.Sprintf("%d problems:", len(p))}
	if len(p) >= MostProblems {
		lines[0] = fmt.Sprintf("the first %d problems:", len(p))
	}
	for _, problem := range p {
		lines = append(lines, problem.Error())
	}
	return strings.Join(lines, "\n")
}

func (p Problems) Unwrap() []error { return p }

func (r *reader) report(where string, err error) {
	if err != nil && len(r.problems) < MostProblems {
		r.problems = append(r.problems, fmt.Errorf("%s: %w", where, err))
	}
}

// reportLinks adds the links that lead nowhere, which would otherwise come to light only once the rest is mended.
func (r *reader) reportLinks(entries []Entry) {
	for _, entry := range entries {
		for _, extra := range entry.Extras {
			if extra.Kind == Link && len(r.problems) < MostProblems {
				_, err := Linked(r.present, extra.Text, r.rules.Stats[extra.Index].Type)
				r.report(extra.Where, err)
			}
		}
	}
}

// notices tells what was passed over.
func (r *reader) notices() (notices []string) {
	const mostNamed = 60
	if len(r.skipped) > mostNamed {
		r.skipped = append(r.skipped[:mostNamed], fmt.Sprint(len(r.skipped)-mostNamed, " more"))
	}
	if r.skipped != nil {
		notices = append(notices, "skipped the columns that these rules have no use for: "+words.And(r.skipped))
	}
	if r.shortened != nil {
		notices = append(notices, "read only the first figure of the cells under "+words.And(r.shortened))
	}
	return notices
}

func errNoRow(listed string, family *formula.Family) error {
	return fmt.Errorf("%s is not a row of %s and then a value", words.Quote(listed), words.Spaced(family.Table.Name))
}
