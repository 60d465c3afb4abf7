package cli

import (
	"encoding/xml"
	"strings"
)

type (
	junitReport struct {
		XMLName xml.Name     `xml:"testsuites"`
		Suites  []junitSuite `xml:"testsuite"`
	}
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

// writeJUnit reports whatever fails a ruleset as a failed case, so that a CI page never shows green for it.
func writeJUnit(path string, suites []suite) error {
	var report junitReport
	for _, s := range suites {
		out := junitSuite{Name: s.Rules}
		for _, test := range s.Tests {
			next := junitCase{Name: test.Name, Class: s.Rules, File: test.File, Line: test.Line}
			if f := test.Failure; f != nil {
				next.Failure, out.Failures = &junitFailure{f.Message, failureText(test)}, out.Failures+1
			}
			out.Cases = append(out.Cases, next)
		}
		problems := s.Problems
		if s.Diagnostics != nil {
			problems = []string{s.Diagnostics.Error()}
		}
		for _, problem := range problems {
			first, _, _ := strings.Cut(problem, "\n")
			out.Cases, out.Failures = append(out.Cases, junitCase{Name: first, Class: s.Rules, Failure: &junitFailure{first, problem}}), out.Failures+1
		}
		out.Tests = len(out.Cases)
		report.Suites = append(report.Suites, out)
	}
	data, err := xml.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	return writeJUnitFile(path, append(append([]byte(xml.Header), data...), '\n'))
}
