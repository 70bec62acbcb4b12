package sheet

import (
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"houserules/runtime/text/lazy"
)

var (
	errTooWide     = errors.New("the row has more cells than a spreadsheet can hold")
	separatorLine  = lazy.Regexp(`(?i)^"?sep=([\t -~])"?[,;\t ]*(\n|$)`)
	separatorNames = map[byte]string{';': "semicolons", '\t': "tabs", '|': "bars"}
)

func (r *reader) delimitedRecords(text string, preferTabs bool) ([]record, error) {
	s := splitter{rest: text, line: 1}
	if match := separatorLine().FindStringSubmatch(text); match != nil {
		s = splitter{rest: text[len(match[0]):], line: 2, separator: match[1][0]}
		r.notef("Line 1 sets the separator to %s.", quote(match[1]))
	} else {
		s.separator = r.guessSeparator(text, preferTabs)
		if name := separatorNames[s.separator]; name != "" {
			r.notef("Cells are separated by %s.", name)
		}
	}
	r.separator = s.separator

	var records []record
	for row := 1; s.rest != ""; row++ {
		rec := record{row: row, line: s.line}
		cells, err := s.row()
		if err != nil {
			hint := `Put quotes round the whole cell, and double those inside it: "a 6"" ruler".`
			if errors.Is(err, errTooWide) {
				hint = ""
			}
			r.problemf(rec, heading{index: len(cells)}, hint, "%v", err)
			return nil, r.err()
		}
		rec.cells, rec.width = cells, len(cells)
		records = appendRecord(records, rec)
	}
	return records, nil
}

// guessSeparator returns the separator under which the top of text looks most like a table.
func (r *reader) guessSeparator(text string, preferTabs bool) byte {
	candidates := []byte(",;\t|")
	if preferTabs {
		candidates = []byte("\t,;|")
	}
	var best byte
	var bestFit []int
	for _, separator := range candidates {
		if fit := r.fit(splitter{rest: text, separator: separator}); slices.Compare(fit, bestFit) > 0 {
			best, bestFit = separator, fit
		}
	}
	return best
}

// fit scores a separator by, in order: the known names in the header, the rows that are as
// long as the header, and the header's length. One that few rows hold counts as one column.
func (r *reader) fit(s splitter) []int {
	var records []record
	lengths := map[int]int{}
	for row := 1; s.rest != "" && len(records) < 2*maxTitleRows; row++ {
		cells, err := s.row()
		if err != nil {
			break
		}
		records = appendRecord(records, record{row: row, cells: cells})
		if len(cells) > 1 {
			lengths[row] = len(cells)
		}
	}
	if len(records) == 0 {
		return []int{0}
	}
	table := records[r.findHeader(records):]
	header, split, alike := table[0], 0, 0
	for _, rec := range table {
		if length := lengths[rec.row]; length > 0 {
			split++
			if length == lengths[header.row] {
				alike++
			}
		}
	}
	if 2*split <= len(table) {
		return []int{r.knownNames(header), 0, 1}
	}
	return []int{r.knownNames(header), alike, header.filled()}
}

// splitter cuts text into cells. It differs from encoding/csv in taking what people type (a
// space before a quoted cell, 6" in a bare one) while still refusing an unclosed quote.
type splitter struct {
	rest      string
	line      int
	separator byte
}

// row returns the next row, or the cells before a faulty one.
func (s *splitter) row() ([]string, error) {
	var cells []string
	for {
		cell, err := s.cell()
		if err != nil {
			return cells, err
		}
		if len(cells) == excelize.MaxColumns {
			return cells, errTooWide
		}
		cells = append(cells, cell)
		if s.rest == "" {
			return cells, nil
		}
		end := s.rest[0]
		s.rest = s.rest[1:]
		if end == '\n' {
			s.line++
			return cells, nil
		}
	}
}

// cell consumes a cell, up to the separator or newline after it.
func (s *splitter) cell() (string, error) {
	inside, quoted := strings.CutPrefix(s.skipSpaces(s.rest), `"`)
	if !quoted {
		return s.bareCell(), nil
	}
	length := closingQuote(inside)
	if length < 0 {
		return "", errors.New("the quote that opens this cell is never closed")
	}
	cell, after := inside[:length], s.skipSpaces(inside[length+1:])
	if s.cellEnd(after) == 0 {
		s.rest = after
		s.line += strings.Count(cell, "\n")
		return strings.ReplaceAll(cell, `""`, `"`), nil
	}
	if s.cellEnd(cell) < len(cell) {
		return "", errors.New("the quote that opens this cell is not closed at the cell's end")
	}
	return s.bareCell(), nil // such as "Boss" Tweed
}

func (s *splitter) bareCell() string {
	end := s.cellEnd(s.rest)
	cell := s.rest[:end]
	s.rest = s.rest[end:]
	return cell
}

func (s *splitter) cellEnd(text string) int {
	for i := range len(text) {
		if text[i] == s.separator || text[i] == '\n' {
			return i
		}
	}
	return len(text)
}

func (s *splitter) skipSpaces(text string) string {
	for text != "" && text[0] != s.separator && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}

// closingQuote returns the offset of the first quote that is not doubled, or -1.
func closingQuote(text string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i+1:], `"`) {
				return i
			}
			i++
		}
	}
	return -1
}
