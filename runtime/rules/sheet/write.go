package sheet

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"unicode"

	"houserules/runtime/text"
)

// Write saves s as CSV in UTF-8, with the quantities in a last column (qty, unless a field has that
// name), and with no cell that a spreadsheet would run. [Read], told the same types, gives the
// same cards.
func Write(w io.Writer, s *Sheet) error {
	header := make([]string, 0, len(s.Columns)+1)
	for _, column := range s.Columns {
		header = append(header, text.Cell(column.Name))
	}
	isFree := func(name string) bool { return !slices.Contains(header, name) }
	quantity := QuantityColumns[max(slices.IndexFunc(QuantityColumns, isFree), 0)]
	rows := [][]string{append(header, quantity)}
	for _, row := range s.Rows {
		cells := make([]string, 0, len(row.Cells)+1)
		for _, cell := range row.Cells {
			cells = append(cells, text.Cell(FormatCell(cell)))
		}
		rows = append(rows, append(cells, strconv.Itoa(row.Quantity)))
	}
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return err
	}
	// Excel garbles accents in a file without the mark.
	if bytes.ContainsFunc(text.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	_, err := text.WriteTo(w)
	return err
}

// FormatCell returns a cell of a [Row] as text that [ParseCell] reads back.
func FormatCell(cell any) string {
	switch value := cell.(type) {
	case nil:
		return ""
	case float64:
		if size := math.Abs(value); size == 0 || (size >= 1e-6 && size < 1e15) {
			return strconv.FormatFloat(value, 'f', -1, 64)
		}
	}
	return fmt.Sprint(cell)
}
