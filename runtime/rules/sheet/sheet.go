// Package sheet reads card sheets as designers save them, and writes clean ones.
//
// [Read] turns CSV, TSV or XLSX into rows of text, and finds the header among them. It drops the
// notes beside the table and the totals below it, and gives each column one type. What it skips or
// decides on the way is listed in [Sheet.Notes]. What it cannot decide is an error, which names the
// row and the column of every such cell.
//
// [ParseCell] reads one value by the same rules, and [Write] saves a sheet as CSV.
package sheet

import (
	"bytes"
	"cmp"
	"path"
	"strings"
	"unicode/utf8"

	"houserules/runtime/text"
	"houserules/runtime/text/lazy"
)

// Extensions are those of the files that spreadsheets save cards in.
var Extensions = []string{".csv", ".tsv", ".tab", ".xlsx"}

const (
	defaultMaxBytes = 8 << 20
	defaultMaxCards = 100_000
	maxColumns      = 256
	maxCells        = 4_000_000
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
	// Tab names the tab of a workbook to read. Deck is the name of the deck that the cards are for:
	// a tab with that name is never passed over in silence.
	Tab, Deck string
	// Quantity names the column of quantities, in place of the usual names. With NoQuantity, each
	// row is one card whatever the columns are called.
	Quantity   string
	NoQuantity bool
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
func Read(name string, data []byte, options Options) (*Sheet, error) {
	options.MaxBytes = cmp.Or(options.MaxBytes, defaultMaxBytes)
	options.MaxCards = cmp.Or(options.MaxCards, defaultMaxCards)
	r := &reader{findings: findings{file: name}, options: options, declared: map[string]Type{}}
	for column, t := range options.Types {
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
	findings
	options Options
	// declared holds the options' types by the names of their fields.
	declared  map[string]Type
	separator byte // 0 for a workbook
}

func (r *reader) isDeclared(field string) bool {
	_, declared := r.declared[field]
	return declared
}

const saveAs = "Open it in a spreadsheet program and save it as XLSX or CSV."

var markup = lazy.Regexp(`(?i)^\s*<(\?xml|!doctype|html|table)`)

func (r *reader) records(data []byte) ([]record, error) {
	extension := strings.ToLower(path.Ext(r.file))
	switch {
	case len(data) > r.options.MaxBytes:
		return nil, r.failf("", "the file has %d bytes, and a card sheet may have %d", len(data), r.options.MaxBytes)
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return r.workbookRecords(data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, r.failf(saveAs, "this is an old Excel workbook, or one with a password")
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return nil, r.failf("Unpack it first.", "this is a compressed file, not a card sheet")
	case r.options.Tab != "":
		return nil, r.failf("Only a workbook has tabs.",
			"the game names the tab %s, but this file is text", quote(r.options.Tab))
	case extension == ".xlsx":
		r.notef("The file is not a workbook, despite its name; it was read as text.")
	}
	content := text.Decode(data)
	switch {
	case strings.ContainsRune(content, 0), strings.ContainsRune(content, utf8.RuneError) && !utf8.Valid(data):
		return nil, r.failf(`Save the sheet as "CSV UTF-8" or XLSX.`,
			"this is not text in UTF-8, UTF-16 or Windows-1252")
	case markup().MatchString(content):
		return nil, r.failf(saveAs, "this is a web page or XML, not a card sheet")
	}
	return r.delimitedRecords(newlines.Replace(content), extension == ".tsv" || extension == ".tab")
}
