package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

const firstTab = "Sheet1"

func newBook(t testing.TB, rows ...[]any) *excelize.File {
	book := excelize.NewFile()
	setRows(t, book, firstTab, rows...)
	return book
}

func setRows(t testing.TB, book *excelize.File, tab string, rows ...[]any) {
	_, err := book.NewSheet(tab)
	require.NoError(t, err)
	for i, row := range rows {
		require.NoError(t, book.SetSheetRow(tab, fmt.Sprint("A", i+1), &row))
	}
}

func saved(t testing.TB, book *excelize.File) []byte {
	data, err := book.WriteToBuffer()
	require.NoError(t, err)
	return data.Bytes()
}

func setStyle(t *testing.T, book *excelize.File, cell string, style excelize.Style) {
	id, err := book.NewStyle(&style)
	require.NoError(t, err)
	require.NoError(t, book.SetCellStyle(firstTab, cell, cell, id))
}

// withPart returns book with one of its parts edited.
func withPart(t testing.TB, book *excelize.File, name string, edit func(string) string) []byte {
	data := saved(t, book)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	require.NoError(t, err)
	var out bytes.Buffer
	copied := zip.NewWriter(&out)
	for _, part := range archive.File {
		if part.Name != name {
			require.NoError(t, copied.Copy(part))
			continue
		}
		from, err := part.Open()
		require.NoError(t, err)
		content, err := io.ReadAll(from)
		require.NoError(t, err)
		to, err := copied.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(to, edit(string(content)))
		require.NoError(t, err)
	}
	require.NoError(t, copied.Close())
	return out.Bytes()
}

// withRows returns book with rows of XML, as other programs write them, added to its tab.
func withRows(t testing.TB, book *excelize.File, rows string) []byte {
	return withPart(t, book, "xl/worksheets/sheet1.xml",
		strings.NewReplacer("</sheetData>", rows+"</sheetData>").Replace)
}

func cleanBook(t testing.TB) *excelize.File {
	return newBook(t,
		[]any{"Guests"}, nil,
		[]any{nil, "Name", "Hit Points", "weight", "royal", nil, "text", "Count"},
		[]any{nil, "Zoë", 3, 1.5, true, nil, "Draw, then\r\ndiscard", 2}, nil,
		[]any{nil, "Count", "-1", 0.25000000000000006, false, nil, nil, 0},
		[]any{nil, "Éloi", 12, 2, "yes", nil, `Say "no"; pay €1`, "3.0"},
	)
}

func TestWorkbookGivesTheSameCards(t *testing.T) {
	book := cleanBook(t)
	require.NoError(t, book.MergeCell(firstTab, "A1", "H1"))
	require.NoError(t, book.SetRowVisible(firstTab, 6, false))
	setStyle(t, book, "D4", excelize.Style{NumFmt: 1}) // shows 1.5 as 2
	setStyle(t, book, "C4", excelize.Style{CustomNumFmt: new(`[Red]0 "days"`)})
	s, err := Read("cards.csv", saved(t, book), Options{})
	require.NoError(t, err)
	assert.Equal(t, cleanSheet, cardsOnly(s))
	assert.Equal(t, 7, s.Rows[2].Line)
	assert.Equal(t, []string{
		"Hidden rows were read like any other: 1 of them, from row 6.",
		`Row 1, above the header, was skipped: "Guests".`,
	}, s.Notes)
}

func TestTheTabOfCardsIsFound(t *testing.T) {
	book := newBook(t, []any{"Read me"}, []any{"These are the guests."})
	setRows(t, book, "Old", []any{"name", "qty"}, []any{"old", 1})
	require.NoError(t, book.SetSheetVisible("Old", false))
	setRows(t, book, "Guests", []any{"name", "qty"}, []any{"new", 1})
	setRows(t, book, "Empty")
	require.NoError(t, book.AddChartSheet("Chart",
		&excelize.Chart{Series: []excelize.ChartSeries{{Values: "Guests!$B$2"}}}))
	s, err := Read("c.xlsx", saved(t, book), Options{})
	require.NoError(t, err)
	assert.Equal(t, []any{"new"}, s.Rows[0].Cells)
	assert.Equal(t, []string{`The cards are from the tab "Guests". Not read: "Sheet1", "Old".`}, s.Notes)

	setRows(t, book, "Extra", []any{"name", "qty"}, []any{"extra", 1})
	_, err = Read("c.xlsx", saved(t, book), Options{})
	require.ErrorContains(t, err, `the tabs "Guests" and "Extra" could each hold the cards`)

	setRows(t, book, "CARDS", []any{"word"}, []any{"named"})
	s, err = Read("c.xlsx", saved(t, book), Options{})
	require.NoError(t, err)
	assert.Equal(t, []any{"named"}, s.Rows[0].Cells)
}

func TestNoDeckComesFromAWrongTab(t *testing.T) {
	book := newBook(t, []any{"Title", "Cost"}, []any{"Mill", 2})
	setRows(t, book, "Components", []any{"name", "qty"}, []any{"Dice", 2})
	setRows(t, book, "Summary", []any{"Suit", "Count"}, []any{"cups", 2})
	first := func(options Options) any {
		s, err := Read("c.xlsx", saved(t, book), options)
		if err != nil {
			return err.Error()
		}
		return s.Rows[0].Cells[0]
	}
	assert.Contains(t, first(Options{}), `as in { sheet = "Sheet1" }`)
	assert.Equal(t, "Dice", first(Options{Tab: "components"}))
	assert.Equal(t, "Mill", first(Options{Types: map[string]Type{"cost": Number}}))
	assert.Contains(t, first(Options{Tab: "Componets"}), `Did you mean "Components"?`)

	setRows(t, book, "Cards", []any{"name"}, []any{"Well"})
	setRows(t, book, "Wide", slices.Repeat([]any{1}, 300))
	assert.Equal(t, "Well", first(Options{Deck: "deck"}))
	assert.Contains(t, first(Options{Deck: "components"}), `the tabs "Cards" and "Components" could each hold the cards`)
}

func TestARenamedColumnOrALineOfProseDoesNotSwitchTabs(t *testing.T) {
	book := newBook(t, []any{"Name", "Gold cost"}, []any{"Mill", 2})
	setRows(t, book, "Old", []any{"Name", "Cost"}, []any{"Mill", 3})
	_, err := Read("c.xlsx", saved(t, book), Options{Types: map[string]Type{"cost": Number}})
	require.ErrorContains(t, err, `the tabs "Sheet1" and "Old" could each hold the cards`)

	book = newBook(t, []any{"Text"}, []any{"Sing a song."})
	setRows(t, book, "Playtests", []any{"Day", "Players"}, []any{"Monday", 3})
	_, err = Read("c.xlsx", saved(t, book), Options{})
	require.ErrorContains(t, err, `the tabs "Sheet1" and "Playtests" could each hold the cards`)
}

func TestStoredTypesAreRespected(t *testing.T) {
	book := newBook(t,
		[]any{"name", "code", "lot", "trade", "born"},
		[]any{"a", "1E2", "12", 121.0 / 1440, 45659},
		[]any{"b", "2E3", "7", 181.0 / 1440, 45660})
	for _, row := range []string{"2", "3"} {
		setStyle(t, book, "D"+row, excelize.Style{CustomNumFmt: new("h:mm")})
		setStyle(t, book, "E"+row, excelize.Style{NumFmt: 14})
	}
	s, err := Read("c.xlsx", saved(t, book), Options{})
	require.NoError(t, err)
	assert.Equal(t, []any{"a", "1E2", "12", "2:01", "2025-01-02"}, s.Rows[0].Cells)
	assert.Contains(t, s.Doubts[0], `{ columns = { lot = "number" } }`)
}

func TestMergedCells(t *testing.T) {
	book := newBook(t, []any{"rank", "suit"}, []any{1, "cups"}, []any{2}, []any{3, "coins"})
	require.NoError(t, book.MergeCell(firstTab, "B2", "B3"))
	s, err := Read("c.xlsx", saved(t, book), Options{})
	require.NoError(t, err)
	assert.Equal(t, []any{2.0, "cups"}, s.Rows[1].Cells)
	assert.Equal(t, []any{3.0, "coins"}, s.Rows[2].Cells)

	require.NoError(t, book.MergeCell(firstTab, "A4", "B4"))
	_, err = Read("c.xlsx", saved(t, book), Options{})
	assert.ErrorContains(t, err, `c.xlsx:4: row 4, column A: "3" is merged across columns`)
}

func TestADateIsNotItsSerialNumber(t *testing.T) {
	book := newBook(t, []any{"name", "cost"}, []any{"a", 1}, []any{"b", 45659})
	for _, style := range []excelize.Style{{NumFmt: 16}, {CustomNumFmt: new("m/d")}} {
		setStyle(t, book, "B3", style)
		_, err := Read("c.xlsx", saved(t, book), Options{})
		assert.ErrorContains(t, err, `row 3, column B (cost): "2025-01-02" is text`)
	}
}

func TestFormulasNeedTheirResults(t *testing.T) {
	book := newBook(t, []any{"name", "cost"})
	read := func(cell string) (*Sheet, error) {
		return Read("c.xlsx", withRows(t, book, `<row><c t="inlineStr"><is><t>a</t></is></c>`+cell+`</row>`), Options{})
	}
	for cell, want := range map[string]any{
		`<c><f>1+2</f><v>3</v></c>`: 3.0, `<c><f>1-1</f><v>0</v></c>`: 0.0,
		`<c t="str"><f>""</f><v></v></c>`: nil, `<c t="b"><f>1=1</f><v>1</v></c>`: true,
	} {
		s, err := read(cell)
		require.NoError(t, err, cell)
		assert.Equal(t, []any{"a", want}, s.Rows[0].Cells)
	}
	_, err := read(`<c t="e"><f>1/0</f><v>#DIV/0!</v></c>`)
	require.ErrorContains(t, err, "row 2, column B (cost): a formula has failed with #DIV/0!")

	_, err = read(`<c t="e"><v>#FIELD</v></c>`)
	require.ErrorContains(t, err, "a formula has failed with #FIELD")
	_, err = Read("c.xlsx", withRows(t, book, `<row><c t="str"><f>Other!A1</f></c></row>`), Options{})
	require.ErrorContains(t, err, "row 2, column A (name): this formula was saved without its result")

	require.NoError(t, book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
	for _, cell := range []string{`<c><f>1+2</f></c>`, `<c><f>1+2</f><v/></c>`, `<c t="str"><f>1+2</f></c>`, `<c><f>1+2</f><v>0</v></c>`} {
		_, err := read(cell)
		assert.ErrorContains(t, err, "c.xlsx:2: row 2, column B (cost): this formula was saved without its result",
			cell)
	}
}

func TestASmallWorkbookCannotAskForMuch(t *testing.T) {
	book := newBook(t, []any{"name", strings.Repeat("x", 30_000)})
	longText := strings.NewReplacer("name", strings.Repeat("x", maxSharedText)).Replace
	for _, c := range []struct {
		data []byte
		want string
	}{
		{withRows(t, book, strings.Repeat(" ", 1<<20)), "unpacks to more than 400000 bytes"},
		{withRows(t, book, strings.Repeat(`<row><c t="s"><v>1</v></c></row>`, 100)), "too much text"},
		{withRows(t, book, strings.Repeat(`<row><c r="XFD2"><v>1</v></c></row>`, 100)), "too many cells"},
		{withRows(t, book, "<row>"+strings.Repeat(`<c t="s"><v>0</v></c>`, 300)+"</row>"), "more than 256 columns"},
		{withRows(t, book, `<row r="2000000000"/>`), "row number exceeds"},
		{withRows(t, book, `<row r="3"/><row r="2"/>`), "out of order"},
		{withRows(t, book, `<row><c t="s"><v>99</v></c><c><v>1</v></c></row>`), "cell A2: invalid shared string"},
		{withPart(t, book, "xl/sharedStrings.xml", longText), "bytes of text"},
	} {
		_, err := Read("c.xlsx", c.data, Options{MaxBytes: 100_000})
		assert.ErrorContains(t, err, c.want)
	}
}
