package spec

import (
	"encoding/xml"
	"fmt"
	"math"
	"strings"

	"houserules/runtime/text"
)

// Text returns the report for a terminal: a line for each file, each failure in full, any
// coverage, and a total. With every set, it names the tests that passed too.
func (r *Report) Text(every bool) string {
	var out strings.Builder
	for _, file := range r.Files {
		file.write(&out, every)
	}
	if len(r.Coverage) > 0 {
		out.WriteString("\n" + r.coverageText())
	}
	switch tests, failed := r.Count(); {
	case tests == 0:
		fmt.Fprintf(&out, "No tests were found. A test's file has a name that ends in %s or %s.\n", testSuffix, playthroughSuffix)
	case failed == 0:
		fmt.Fprintf(&out, "\n%s passed.\n", text.Counted(tests, "test"))
	default:
		fmt.Fprintf(&out, "\n%d of %s failed.\n", failed, text.Counted(tests, "test"))
	}
	return text.Text(out.String())
}

func (f *FileResult) write(out *strings.Builder, every bool) {
	switch failed := f.failures(); {
	case failed > 0:
		fmt.Fprintf(out, "FAIL  %s (%d of %s)\n", f.File, failed, text.Counted(len(f.Results), "test"))
	case f.Note != "":
		fmt.Fprintf(out, "      %s %s\n", f.File, f.Note)
	case len(f.Results) > 0:
		fmt.Fprintf(out, "ok    %s (%s)\n", f.File, text.Counted(len(f.Results), "test"))
	}
	for _, result := range f.Results {
		if result.Failure != nil {
			fmt.Fprintf(out, "\n  FAIL  %s\n%s\n", result.Name, text.Indent(result.Details(), "    "))
		} else if every || len(result.Output) > 0 {
			fmt.Fprintf(out, "  ok    %s\n%s", result.Name, text.Indent(strings.Join(result.Output, "\n"), "    "))
		}
	}
}

// Details returns all that is known of a failure: its message, the table, and what was printed.
func (r *Result) Details() string {
	details := r.Failure.Error() + "\n"
	if r.Table != "" {
		details += "\n" + r.Table
	}
	if len(r.Output) > 0 {
		details += "\nprinted:\n" + strings.Join(r.Output, "\n") + "\n"
	}
	return details
}

func (r *Report) coverageText() string {
	// Rounding down keeps 100% for files with no line missed.
	share := func(reached, lines int) string {
		return fmt.Sprintf("%.1f%%", math.Floor(1000*float64(reached)/float64(max(lines, 1)))/10)
	}
	rows := [][]string{{"script", "lines", "reached", "never reached"}}
	for _, file := range r.Coverage {
		rows = append(rows, []string{file.File, fmt.Sprint(file.Lines), share(file.Lines-len(file.Missed), file.Lines), spans(file.Missed)})
	}
	reached, lines := r.Covered()
	return text.Columns(append(rows, []string{"total", fmt.Sprint(lines), share(reached, lines)}), 1, 2)
}

type (
	junitCounts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
	}
	junitSuites struct {
		XMLName xml.Name `xml:"testsuites"`
		junitCounts
		Suites []junitSuite `xml:"testsuite"`
	}
	junitSuite struct {
		Name string `xml:"name,attr"`
		junitCounts
		Cases []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name    string        `xml:"name,attr"`
		Class   string        `xml:"classname,attr"`
		Seconds string        `xml:"time,attr"`
		Failure *junitFailure `xml:"failure"`
	}
	junitFailure struct {
		Message string `xml:"message,attr"`
		Details string `xml:",chardata"`
	}
)

// JUnit returns the report as JUnit XML, with a suite for each file.
func (r *Report) JUnit() ([]byte, error) {
	var all junitSuites
	all.Tests, all.Failures = r.Count()
	for _, file := range r.Files {
		suite := junitSuite{Name: file.File, junitCounts: junitCounts{len(file.Results), file.failures()}}
		for _, result := range file.Results {
			test := junitCase{Name: result.Name, Class: file.File, Seconds: fmt.Sprintf("%.3f", result.Time.Seconds())}
			if result.Failure != nil {
				message, _, _ := strings.Cut(result.Failure.Error(), "\n")
				test.Failure = &junitFailure{Message: text.Line(message), Details: text.Text(result.Details())}
			}
			suite.Cases = append(suite.Cases, test)
		}
		if len(suite.Cases) > 0 {
			all.Suites = append(all.Suites, suite)
		}
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	return []byte(xml.Header + string(text) + "\n"), err
}
