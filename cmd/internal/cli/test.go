package cli

import (
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/houserule-dev/houserule/cmd/internal/convert"
	"github.com/houserule-dev/houserule/cmd/internal/explore"
	"github.com/houserule-dev/houserule/cmd/internal/ruletest"
	"github.com/houserule-dev/houserule/lang"
	"github.com/houserule-dev/houserule/lang/disk"
	"github.com/houserule-dev/houserule/lang/words"
)

type testCommand struct {
	formatFlags
	targets
	Pattern  string  `name:"run" placeholder:"PATTERN" help:"Run only the tests whose names match this regular expression, in any letter case."`
	Cover    bool    `help:"Name the rules that never fired."`
	MinCover float64 `placeholder:"N" help:"Fail if fewer than N percent of the rules fired."`
	Explore  int     `placeholder:"N" help:"Also play N random games, looking for a broken invariant or rules that go wrong."`
	Seed     uint64  `default:"1" placeholder:"N" help:"Choose which random games are played."`
	JUnit    string  `name:"junit" placeholder:"FILE" help:"Also write the results as JUnit XML."`

	matching *regexp.Regexp
}

// A suite is how one ruleset's tests went.
type suite struct {
	Rules       string             `json:"rules"`
	OK          bool               `json:"ok"`
	Diagnostics lang.Diagnostics   `json:"diagnostics,omitzero"`
	Tests       []ruletest.Result  `json:"tests"`
	Waived      []ruletest.Waiver  `json:"waived,omitzero"`
	Coverage    *ruletest.Coverage `json:"coverage,omitzero"`
	Explored    *explore.Report    `json:"explored,omitzero"`
	// Problems lists what is wrong beside failed tests.
	Problems []string `json:"problems,omitzero"`

	file string // to annotate
}

func (t testCommand) Run(c console) error {
	matching, err := regexp.Compile("(?i)" + t.Pattern)
	if err != nil {
		return fmt.Errorf("--run needs a regular expression, such as a word of the test's name: %w", err)
	} else if !(t.MinCover >= 0 && t.MinCover <= 100) || t.Explore < 0 {
		return errors.New("--min-cover takes a percentage from 0 to 100, and --explore a number of games")
	}
	t.matching = matching
	return t.run(c, t.testAll)
}

func (t testCommand) testAll(c console, all []sources, loader lang.Loader) (err error) {
	suites := make([]suite, len(all))
	for i, from := range all {
		suites[i], err = t.test(c, from, loader)
		if err != nil {
			return err
		}
	}
	// A pattern need not match in every ruleset, but it must match somewhere.
	isUnmatched := t.Pattern != "" && !slices.ContainsFunc(suites, func(s suite) bool { return len(s.Tests) > 0 })
	for i := range suites {
		s := &suites[i]
		if isUnmatched && s.Diagnostics == nil {
			s.Problems = append(s.Problems, "no tests match --run "+words.Quote(t.Pattern))
		}
		s.OK = s.Problems == nil && s.Diagnostics == nil && !slices.ContainsFunc(s.Tests, func(r ruletest.Result) bool { return !r.OK })
	}
	return t.report(c, suites)
}

func (t testCommand) test(c console, from sources, loader lang.Loader) (suite, error) {
	s := suite{Rules: from.String(), file: from[0], Tests: []ruletest.Result{}}
	rules, err := from.loadBy(loader)
	if diagnostics, invalid := errors.AsType[lang.Diagnostics](err); invalid {
		s.Diagnostics = diagnostics
		return s, nil
	}
	if err != nil {
		return s, err
	}
	c.printNotes(rules)
	for _, test := range rules.Model().Tests {
		if t.matching.MatchString(test.Name) {
			s.Tests = append(s.Tests, ruletest.RunOwn(context.Background(), rules, test))
		}
	}
	s.Waived = ruletest.Waivers(rules.Model())
	if len(s.Tests) == 0 && t.Pattern == "" && t.Explore == 0 {
		s.Problems = append(s.Problems, `there are no tests; add a test "name" { script = … } block, or put some in a NAME_test.hcl beside it`)
	}
	if t.Cover || t.MinCover > 0 {
		s.Coverage = ruletest.Cover(rules.Model(), s.Tests)
		if s.Coverage.Percent < t.MinCover {
			s.Problems = append(s.Problems, fmt.Sprintf("only %v%% of the rules fired, which is below --min-cover %v", s.Coverage.Percent, t.MinCover))
		}
	}
	if t.Explore > 0 {
		s.Explored = new(explore.Explore(context.Background(), rules, t.Explore, t.Seed))
		if s.Explored.Script != nil {
			s.Problems = append(s.Problems, fmt.Sprintf("random game %d went wrong: %s\n\ntest \"found by exploring\" {\n  script = <<-EOT\n    %s\n  EOT\n}\n",
				s.Explored.Games, s.Explored.Problem, strings.Join(s.Explored.Script, "\n    ")))
		}
	}
	return s, nil
}

func (t testCommand) report(c console, suites []suite) (err error) {
	ok := !slices.ContainsFunc(suites, func(s suite) bool { return !s.OK })
	if t.JSON {
		err = printJSON(struct {
			OK       bool    `json:"ok"`
			Rulesets []suite `json:"rulesets"`
		}{ok, suites})
	} else {
		for _, s := range suites {
			t.printSuite(c, s)
		}
	}
	if err == nil && t.JUnit != "" {
		err = writeJUnit(t.JUnit, suites)
	}
	if err == nil && !ok {
		return errFinding
	}
	return err
}

func failureText(test ruletest.Result) string {
	f := test.Failure
	text := fmt.Sprintf("%s: %s\n%s\nlast change: %s", f.At, words.Clip(f.Command, 300), f.Message, f.Trace)
	if test.Layer != "" {
		text += fmt.Sprintf("\nthis is a promise of %s; if the combination overrules it on purpose, put waive = [%s] beside extends = […]", test.Layer, convert.Quote(test.Name))
	}
	return text
}

func (t testCommand) printSuite(c console, s suite) {
	t.print(c, s.Diagnostics)
	failed := 0
	for _, test := range s.Tests {
		if f := test.Failure; f != nil {
			failed++
			c.out.Verdict(false, words.Line(test.Name))
			c.out.Reply(failureText(test))
			t.annotate(lang.Diagnostic{Severity: "error", File: f.At.File, Line: f.At.Line, Column: 1, Message: test.Name + ": " + f.Message})
		}
	}
	summary := fmt.Sprintf("%s: %d of %s passed", s.Rules, len(s.Tests)-failed, words.Count(len(s.Tests), "test"))
	if s.Waived != nil {
		summary += fmt.Sprintf(", %d waived", len(s.Waived))
	}
	if s.Coverage != nil {
		for _, rule := range s.Coverage.Never {
			c.out.Printf("%s:%d: %s never fired", rule.File, rule.Line, rule.Address)
		}
		summary += fmt.Sprintf("; %d of %s fired (%v%%)", s.Coverage.Fired, words.Count(s.Coverage.Rules, "rule"), s.Coverage.Percent)
	}
	if s.Explored != nil {
		summary += fmt.Sprintf("; %s played (%s)", words.Count(s.Explored.Games, "random game"), words.Count(s.Explored.Commands, "command"))
	}
	for _, problem := range s.Problems {
		c.out.Println(s.Rules + ": " + problem)
		t.annotate(lang.Diagnostic{Severity: "error", File: s.file, Line: 1, Column: 1, Message: problem})
	}
	c.out.Verdict(s.OK, summary)
}

type (
	junitSuite struct {
		Name     string      `xml:"name,attr"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Cases    []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		File    string        `xml:"file,attr,omitempty"`
		Line    int           `xml:"line,attr,omitempty"`
		Failure *junitFailure `xml:"failure"`
	}
	junitFailure struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
)

func (s *junitSuite) add(next junitCase) {
	next.Class = s.Name
	s.Cases = append(s.Cases, next)
	s.Tests++
	if next.Failure != nil {
		s.Failures++
	}
}

// earlierJUnit is how such a report begins. No other file is replaced.
var earlierJUnit = words.Pattern(`\A(<\?xml [^>]*>)?\s*<testsuites?[\s>]`)

// writeJUnit reports whatever fails a ruleset as a failed case, so that a CI page never shows green for it.
func writeJUnit(path string, suites []suite) error {
	var report struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}
	for _, s := range suites {
		out := junitSuite{Name: s.Rules}
		for _, test := range s.Tests {
			next := junitCase{Name: test.Name, File: test.File, Line: test.Line}
			if test.Failure != nil {
				next.Failure = &junitFailure{test.Failure.Message, failureText(test)}
			}
			out.add(next)
		}
		if s.Diagnostics != nil {
			s.Problems = []string{s.Diagnostics.Error()}
		}
		for _, problem := range s.Problems {
			first, _, _ := strings.Cut(problem, "\n")
			out.add(junitCase{Name: first, Failure: &junitFailure{first, problem}})
		}
		report.Suites = append(report.Suites, out)
	}
	data, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	return disk.WriteReport(path, []byte(xml.Header+string(data)+"\n"), "a JUnit report", earlierJUnit())
}
