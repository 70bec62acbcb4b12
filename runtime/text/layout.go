package text

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

// screen ignores the locale, so that output is the same bytes on every machine.
var screen = &runewidth.Condition{StrictEmojiNeutral: true}

// Width returns the number of terminal columns that s takes.
func Width(s string) int { return screen.StringWidth(s) }

// Pad adds spaces after s until it is width columns wide.
func Pad(s string, width int) string { return screen.FillRight(s, width) }

// Columns returns rows as an aligned table, with two spaces between columns and a newline
// after each row. Every cell passes through [Line]. Columns are aligned left, but for those
// whose index, from 0, is in right. Rows may differ in length.
func Columns(rows [][]string, right ...int) string {
	var widths []int
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], Width(Line(cell)))
		}
	}
	var table strings.Builder
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if slices.Contains(right, i) {
				cells[i] = screen.FillLeft(Line(cell), widths[i])
			} else {
				cells[i] = Pad(Line(cell), widths[i])
			}
		}
		table.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
	}
	return table.String()
}
