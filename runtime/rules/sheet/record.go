package sheet

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"houserules/runtime/text"
)

// record is a row of tidied text that is not wholly blank. Its last cell is not blank.
type record struct {
	row   int // as a spreadsheet numbers it
	line  int
	cells []string
	// width counts the cells that the file gave it, blank ones included.
	width int
	// stored holds the type that a workbook gives each cell. A text file gives none.
	stored []storedType
}

// storedType is what a workbook says of a cell, beyond its text.
type storedType uint8

const (
	storedValue storedType = iota
	storedText
	storedDate
	storedError
	// storedWithoutResult is a formula that was saved by a program that did not run it.
	storedWithoutResult
)

func (rec record) cell(column int) string {
	if column < 0 || column >= len(rec.cells) {
		return ""
	}
	return rec.cells[column]
}

func (rec record) storedAs(column int) storedType {
	if column >= len(rec.stored) {
		return storedValue
	}
	return rec.stored[column]
}

// filled counts the cells that are not blank.
func (rec record) filled() (count int) {
	for _, cell := range rec.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// words returns the row as one line of text.
func (rec record) words() string {
	return strings.Join(strings.Fields(strings.Join(rec.cells, " ")), " ")
}

// unseen holds a byte-order mark, a zero-width space and an end-of-file mark.
const unseen = "\ufeff\u200b\x1a"

var newlines = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// tidy gives one spelling to cells that look the same: it trims unseen characters, composes
// accents, and takes off the apostrophe that text.Cell puts before a formula.
func tidy(cell string) string {
	cell = strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(unseen, r) })
	if bare, ok := strings.CutPrefix(cell, "'"); ok && text.Cell(bare) == cell {
		cell = strings.TrimSpace(bare)
	}
	if strings.Contains(cell, "\r") {
		cell = newlines.Replace(cell)
	}
	return norm.NFC.String(cell)
}

// appendRecord tidies the cells of rec, and adds it unless it is blank.
func appendRecord(records []record, rec record) []record {
	used := 0
	for i, cell := range rec.cells {
		rec.cells[i] = tidy(cell)
		if rec.cells[i] != "" {
			used = i + 1
		}
	}
	if used == 0 {
		return records
	}
	rec.cells = rec.cells[:used]
	return append(records, rec)
}

// keepColumns returns the records with only some of their cells, and without those left blank.
func keepColumns(records []record, keep func(column int) bool) (kept []record) {
	for _, rec := range records {
		rec.cells = slices.Clone(rec.cells)
		for column := range rec.cells {
			if !keep(column) {
				rec.cells[column] = ""
			}
		}
		for len(rec.cells) > 0 && rec.cells[len(rec.cells)-1] == "" {
			rec.cells = rec.cells[:len(rec.cells)-1]
		}
		if len(rec.cells) > 0 {
			kept = append(kept, rec)
		}
	}
	return kept
}
