package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

const (
	maxNotes = 40
	// maxProblems is how many problems one error spells out.
	maxProblems = 20
	// maxRepeats is how many more rows a problem names, where a column has it again.
	maxRepeats = 8
)

// findings gathers what reading one file has to say.
type findings struct {
	file          string
	notes, doubts []string
	problems      []*problem
}

// problem is a fault of one cell, and the other rows in which its column has the same.
type problem struct {
	*fault.Error
	column  int
	kind    string
	repeats []string
}

func (f *findings) notef(format string, args ...any) {
	if len(f.notes) < maxNotes {
		f.notes = append(f.notes, text.Line(fmt.Sprintf(format, args...)))
	} else if len(f.notes) == maxNotes {
		f.notes = append(f.notes, "There are more notes than these.")
	}
}

// doubtf is notef for what may not have been meant.
func (f *findings) doubtf(format string, args ...any) {
	f.notef(format, args...)
	if len(f.doubts) < maxNotes {
		f.doubts = append(f.doubts, text.Line(fmt.Sprintf(format, args...)))
	}
}

// failf returns a fault of the whole file.
func (f *findings) failf(hint, format string, args ...any) *fault.Error {
	return &fault.Error{
		Location: fault.Location{File: f.file},
		Message:  text.Line(fmt.Sprintf(format, args...)),
		Hint:     text.Line(hint),
	}
}

// problemf records a fault of one cell. Reading goes on, so that one run reports them all.
func (f *findings) problemf(rec record, at heading, hint, format string, args ...any) {
	kind := format + hint
	for _, earlier := range f.problems {
		if earlier.column == at.index && earlier.kind == kind {
			earlier.repeats = append(earlier.repeats, text.Count(rec.row))
			return
		}
	}
	err := f.failf(hint, "row %d, column %s: %s", rec.row, at, fmt.Sprintf(format, args...))
	err.Line = rec.line
	f.problems = append(f.problems, &problem{Error: err, column: at.index, kind: kind})
}

// err returns all the problems as one error, from the top of the file down, or nil.
func (f *findings) err() error {
	if len(f.problems) == 0 {
		return nil
	}
	slices.SortStableFunc(f.problems, func(a, b *problem) int { return cmp.Compare(a.Line, b.Line) })
	first := f.problems[0].described()
	for _, later := range f.problems[1:min(len(f.problems), maxProblems)] {
		first.Hint += "\n" + later.described().Error()
	}
	if rest := len(f.problems) - maxProblems; rest > 0 {
		first.Hint += "\nThe sheet has " + text.Counted(rest, "more problem") + "."
	}
	return first
}

func (p *problem) described() *fault.Error {
	err := *p.Error
	if len(p.repeats) > 0 {
		rows := "rows"
		if len(p.repeats) == 1 {
			rows = "row"
		}
		err.Hint = strings.TrimSpace(fmt.Sprintf("%s See also %s %s.", err.Hint, rows,
			text.ListSome(p.repeats, maxRepeats)))
	}
	return &err
}

// quote returns a cell's text in quotes, cut to a length that suits a message.
func quote(cell string) string {
	const longest = 60
	return `"` + text.Clip(cell, longest) + `"`
}

// declare tells a designer how to declare a column's type.
func declare(h heading, t Type) string {
	key := h.name
	if strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_0123456789") != "" || isNumeral(key[:1]) {
		key = fmt.Sprintf("[%q]", key)
	}
	return fmt.Sprintf("declare it in the game with { columns = { %s = %q } }", key, t)
}
