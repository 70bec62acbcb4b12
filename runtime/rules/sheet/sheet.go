// Package sheet reads card sheets as designers save them, and writes clean ones.
//
// [Read] works in three steps. It turns CSV, TSV or XLSX into rows of text (encoding.go,
// delimited.go, workbook.go), finds the header among them (header.go), and gives each column
// one type (cards.go, value.go). What it skips or decides on the way is listed in
// [Sheet.Notes]; what it cannot decide is an error that names the row and the column.
//
// [ParseCell] reads one value by the same rules, and [Write] saves a sheet as CSV.
package sheet

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"strings"

	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// Extensions are those of the files that spreadsheets save cards in.
var Extensions = []string{".csv", ".tsv", ".tab", ".xlsx"}

const (
	defaultMaxBytes = 8 << 20
	defaultMaxCards = 100_000
	maxColumns      = 256
	maxCells        = 4_000_000
	maxNotes        = 40
)

// Type is the kind of value in a column.
type Type int

// The types of a column. Auto asks [Read] to tell from the cells, and remains only on a
// column whose cells are all blank.
const (
	Auto Type = iota
	Text
	Number
	Boolean
)

var typeNames = [...]string{"auto", "text", "number", "boolean"}

func (t Type) String() string { return typeNames[t] }

// ParseType returns the type called "text", "number" or "boolean".
func ParseType(name string) (Type, bool) {
	for t := Text; t <= Boolean; t++ {
		if name == t.String() {
			return t, true
		}
	}
	return Auto, false
}

// Options say what a game expects of a sheet. The zero value is ready to use.
type Options struct {
	// Types declares columns, which must exist.
	Types map[string]Type
	// MaxBytes bounds the file's size, and MaxCards the sum of its quantities.
	// Zero means 8 MiB and 100,000 cards.
	MaxBytes, MaxCards int
}

// Sheet is the cards of one file.
type Sheet struct {
	// Columns leaves out the quantity column. A column called "name" is always text.
	Columns []Column
	Rows    []Row
	// Notes say what was skipped or decided, a line each.
	Notes []string
	// Doubts are the notes on what may not have been meant, which every use of the sheet should show.
	Doubts []string
}

// Column is a field that every card of a sheet has.
type Column struct {
	// Name is the header in lower case, with _ between its words.
	Name string
	Type Type
}

// Row is one kind of card.
type Row struct {
	// Line is where the row starts in a text file, or its number in a workbook.
	Line int
	// Quantity is 1 in a sheet without a quantity column. It may be 0.
	Quantity int
	// Cells holds nil (blank), a string, a float64 or a bool for each column.
	Cells []any
}

// Read returns the cards in data, the content of the file called name. Every error is a
// [*fault.Error].
func Read(name string, data []byte, o Options) (*Sheet, error) {
	r := &reader{
		file:     name,
		declared: map[string]Type{},
		maxBytes: cmp.Or(o.MaxBytes, defaultMaxBytes),
		maxCards: cmp.Or(o.MaxCards, defaultMaxCards),
	}
	for column, t := range o.Types {
		r.declared[fieldName(column)] = t
	}
	records, err := r.records(data)
	if err != nil {
		return nil, err
	}
	return r.cards(records)
}

// reader holds what one call of Read has learnt.
type reader struct {
	file               string
	declared           map[string]Type
	maxBytes, maxCards int
	separator          byte // 0 for a workbook
	notes, doubts      []string
}

// record is a row of tidied text that is not wholly blank. Its last cell is not blank.
type record struct {
	row   int // as a spreadsheet numbers it
	line  int
	cells []string
}

func (rec record) cell(column int) string {
	if column < 0 || column >= len(rec.cells) {
		return ""
	}
	return rec.cells[column]
}

func (r *reader) records(data []byte) ([]record, error) {
	const saveAs = "Open it in a spreadsheet program and save it as XLSX or CSV."
	extension := strings.ToLower(path.Ext(r.file))
	switch {
	case len(data) > r.maxBytes:
		return nil, r.failf("", "the file has %d bytes, and a card sheet may have %d", len(data), r.maxBytes)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return r.workbookRecords(data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, r.failf(saveAs, "this is an old Excel workbook, or one with a password")
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return nil, r.failf("Unpack it first.", "this is a compressed file, not a card sheet")
	case extension == ".xlsx":
		r.notef("The file is not a workbook, despite its name; it was read as text.")
	}
	text, err := r.decode(data)
	if err != nil {
		return nil, err
	}
	start := strings.ToLower(strings.TrimSpace(text[:min(len(text), 100)]))
	for _, markup := range []string{"<?xml", "<!doctype", "<html", "<table"} {
		if strings.HasPrefix(start, markup) {
			return nil, r.failf(saveAs, "this is a web page or XML, not a card sheet")
		}
	}
	return r.delimitedRecords(text, extension == ".tsv" || extension == ".tab")
}

func (r *reader) notef(format string, args ...any) {
	if len(r.notes) < maxNotes {
		r.notes = append(r.notes, text.Line(fmt.Sprintf(format, args...)))
	} else if len(r.notes) == maxNotes {
		r.notes = append(r.notes, "There are more notes than these.")
	}
}

// doubtf is notef for what may not have been meant.
func (r *reader) doubtf(format string, args ...any) {
	if r.notef(format, args...); len(r.doubts) < maxNotes {
		r.doubts = append(r.doubts, text.Line(fmt.Sprintf(format, args...)))
	}
}

// failf returns a fault of the whole file.
func (r *reader) failf(hint, format string, args ...any) *fault.Error {
	return &fault.Error{
		Place:   fault.Place{File: r.file},
		Message: text.Line(fmt.Sprintf(format, args...)),
		Hint:    text.Line(hint),
	}
}

// failAt returns a fault of one cell.
func (r *reader) failAt(rec record, at heading, hint, format string, args ...any) error {
	err := r.failf(hint, "row %d, column %s: %s", rec.row, at, fmt.Sprintf(format, args...))
	err.Line = rec.line
	return err
}

// quote returns a cell's text in quotes, cut to a length that suits a message.
func quote(text string) string {
	const longest = 60
	if cut := fmt.Sprintf("%.*s", longest, text); cut != text {
		text = cut + "…"
	}
	return `"` + text + `"`
}
