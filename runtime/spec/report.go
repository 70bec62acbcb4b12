package spec

import (
	"fmt"
	"math"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/text"
)

// Text returns the report for a terminal. With every set, it names the tests that passed too.
func (r *Report) Text(every bool) string { return r.Document(every).String() }

// Document returns the report as people read it: a line for each file, each failure in full, any
// coverage, and a total.
func (r *Report) Document(every bool) *document.Document {
	var results strings.Builder
	for _, file := range r.Files {
		file.write(&results, every)
	}
	sections := []document.Section{{Details: results.String()}}
	if len(r.Coverage) > 0 {
		sections = append(sections, document.Section{Details: r.coverageText()})
	}
	return &document.Document{Sections: append(sections, document.Section{Title: r.total()})}
}

func (r *Report) total() string {
	tests, failed := r.Count()
	switch {
	case tests == 0:
		return fmt.Sprintf("No tests were found. A test's file has a name that ends in %s or %s.",
			testSuffix, playthroughSuffix)
	case failed == 0:
		return text.Counted(tests, "test") + " passed."
	}
	return fmt.Sprintf("%d of %s failed.", failed, text.Counted(tests, "test"))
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
		reached := share(file.Lines-len(file.Missed), file.Lines)
		rows = append(rows, []string{file.File, fmt.Sprint(file.Lines), reached, spans(file.Missed)})
	}
	reached, lines := r.Covered()
	return text.Columns(append(rows, []string{"total", fmt.Sprint(lines), share(reached, lines)}), 1, 2)
}
