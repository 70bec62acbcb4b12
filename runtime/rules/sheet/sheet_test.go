package sheet

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"houserules/runtime/text/fault"
)

const clean = "name,hit_points,weight,royal,text,qty\n" +
	"Zoë,3,1.5,true,\"Draw, then\ndiscard\",2\n" +
	"Count,-1,0.25,false,,0\n" +
	"Éloi,12,2,true,\"Say \"\"no\"\"; pay €1\",3\n"

var cleanSheet = &Sheet{
	Columns: []Column{{"name", Text}, {"hit_points", Number}, {"weight", Number}, {"royal", Boolean}, {"text", Text}},
	Rows: []Row{
		{Quantity: 2, Cells: []any{"Zoë", 3.0, 1.5, true, "Draw, then\ndiscard"}},
		{Quantity: 0, Cells: []any{"Count", -1.0, 0.25, false, nil}},
		{Quantity: 3, Cells: []any{"Éloi", 12.0, 2.0, true, `Say "no"; pay €1`}},
	},
}

// cardsOnly drops what differs between files that hold the same cards.
func cardsOnly(s *Sheet) *Sheet {
	cards := &Sheet{Columns: s.Columns}
	for _, row := range s.Rows {
		cards.Rows = append(cards.Rows, Row{Quantity: row.Quantity, Cells: row.Cells})
	}
	return cards
}

func mustRead(t testing.TB, text string, types map[string]Type) *Sheet {
	t.Helper()
	s, err := Read("cards.csv", []byte(text), Options{Types: types})
	require.NoError(t, err, "%q", text)
	return s
}

func replaced(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }

func encoded(e encoding.Encoding) string {
	text, _ := e.NewEncoder().String(clean)
	return text
}

var semicolons = replaced(", ", ", ", ",", ";", ".", ",")

var savedForms = map[string]struct{ text, note string }{
	"clean":             {clean, ""},
	"byte-order mark":   {"\ufeff" + clean, ""},
	"UTF-16LE":          {encoded(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)), ""},
	"UTF-16BE":          {encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)), ""},
	"Windows-1252":      {encoded(charmap.Windows1252), ""},
	"late first accent": {strings.Repeat(",,\n", 2000) + clean, ""},
	"CRLF":              {replaced("\n", "\r\n"), ""},
	"CR":                {replaced("\n", "\r"), ""},
	"no last newline":   {strings.TrimSpace(clean), ""},
	"end-of-file mark":  {clean + "\x1a", ""},
	"semicolons":        {semicolons, "decimal commas"},
	"tabs":              {replaced(", ", ", ", ",", "\t"), "tabs"},
	"sep line":          {"sep=;\r\n" + semicolons, "sets the separator"},
	"titles":            {"Guests, by Ann\n\nDraft 3,,,,,\n" + clean, `Row 3, above the header, was skipped: "Draft 3"`},
	"titles, semicolon": {"Guests, draft 3, May\n" + semicolons, "Row 1, above"},
	"preamble":          {"Name,Guests\nVersion,3\n\n" + clean, "Row 2, above"},
	"empty rows":        {"\n,,\n" + replaced("2\n", "2\n\n , ,\n") + ",,,,,\n", ""},
	"empty columns": {replaced("name,", ",name,,", "Zoë,", ",Zoë,,", "Count,", ",Count,,", "Éloi,", ",Éloi,,",
		"qty", "qty,,"), ""},
	"headers":        {replaced("name", " NAME\u00a0", "hit_points", "Hit  Points", "qty", "Copies "), ""},
	"card name":      {replaced("name,", "Card Name,"), `The header "Card Name" gives the field "name"`},
	"punctuation":    {replaced("weight", "Weight:"), `The header "Weight:" gives the field "weight"`},
	"spaces":         {replaced(", ", ", ", ",", " , "), ""},
	"split accents":  {replaced("ë", "e\u0308"), ""},
	"truth words":    {replaced("1.5,true", "1.5,TRUE", "false", "No", "true", "yes"), ""},
	"German truth":   {replaced("true", "WAHR", "false", "FALSCH"), ""},
	"number forms":   {replaced(",3", ",3.0", "-1", "−1", "12", "1.2E+01", "0.25", ".25"), ""},
	"code fence":     {"```csv\n" + clean + "```\n", "Row 6 was skipped"},
	"wide digits":    {replaced("1.5", "１．５"), ""},
	"times signs":    {replaced(",2\n", ",x2\n", ",3\n", ",3x\n"), ""},
	"nameless total": {clean + ",,\n,14,3.75,,,5\n", "Row 6 was skipped"},
	"weighted total": {clean + "Total,42,9,,,5\n", "Row 5 was skipped"},
	"averages":       {clean + "Sum,14,3.75,,,5\nAverage,4.67,1.25,,,\nMax,12,2,,,\n", "Row 7 was skipped"},
	"row of dashes":  {replaced("qty\n", "qty\n-,-,---,-,-,-\n"), "only dashes"},
	"footnote":       {clean + "\nNote: ask the printer\n", "Row 6 was skipped"},
	"margin notes":   {replaced("qty", "qty,", ",0\n", ",0,too weak?\n"), "Column G has no header"},
	"far notes":      {replaced(",0\n", ",0,,too weak?\n") + ",,,,,,,ask Ann\n", "Column H has no header"},
	"side table":     {replaced("qty", "qty,,Suit,Count", ",2\n", ",2,,cups,4\n"), "stands beside the table"},
	"side figure":    {replaced("qty", "qty,,Cards in all,5"), "stands beside the table"},
	"total":          {clean + "Total,14,,,,5\n", "Row 5 was skipped"},
}

func TestSavedFormsGiveTheSameCards(t *testing.T) {
	for name, form := range savedForms {
		t.Run(name, func(t *testing.T) {
			s := mustRead(t, form.text, nil)
			assert.Equal(t, cleanSheet, cardsOnly(s))
			if form.note == "" {
				assert.Empty(t, s.Notes)
			}
			assert.Contains(t, strings.Join(s.Notes, "\n"), form.note)
		})
	}
}

func TestFirstCard(t *testing.T) {
	for text, want := range map[string][]any{
		"title,rank\nCount,3\nDuke,4":                 {"Count", 3.0},
		"title,suit\nCount,cups\nDuke,coins":          {"Count", "cups"},
		"My deck\nsuit,rank\ncups,3":                  {"cups", 3.0},
		"By,Ann\n\nsuit,rank,back\ncups,3,red":        {"cups", 3.0, "red"},
		"My deck\nname\nKing":                         {"King"},
		"effect\ndraw; discard\npass\nrest":           {"draw; discard"},
		"name,2,3\n7,1,0":                             {"7", 1.0, 0.0},
		"#,name\n1,King":                              {1.0, "King"},
		"id,rank\n007,1\n100,2":                       {"007", 1.0},
		"id,rank\n12345678901234567,1":                {"12345678901234567", 1.0},
		"name,text\n\"Boss\" Tweed,a 6\" ruler":       {`"Boss" Tweed`, `a 6" ruler`},
		"name,cost\na,1.234":                          {"a", 1.234},
		"name;cost\na;1,234":                          {"a", 1.234},
		"name;cost\na;1.234\nb;0,5":                   {"a", 1234.0},
		"name;cost\na;1.234\nb;0.5":                   {"a", 1.234},
		"name;cost\na;1.234,5":                        {"a", 1234.5},
		"name,cost\na,\"1,234\"\nb,0.5":               {"a", 1234.0},
		"name,cost\na,1\u202f234":                     {"a", 1234.0},
		"name,a,b,c\nx,nan,inf,0x10":                  {"x", "nan", "inf", "0x10"},
		"name,text,cost\nTotal,wins the game,3\nb,c,": {"Total", "wins the game", 3.0},
		"name,cost\nCopper,1\nSilver,2\nGold,3":       {"Copper", 1.0},
		"name,x,y\nMill,3,4\nWell,7,2":                {"Mill", 3.0, 4.0},
		"Num,name\n1,a\n2,b\n3,c":                     {1.0, "a"},
		"name,sign\na,-\nb,+":                         {"a", "-"},
		"Fruit,Ripe\nApple,yes":                       {"Apple", true},
		"name,text,cost\nshort":                       {"short", nil, nil},
	} {
		assert.Equal(t, want, mustRead(t, text, nil).Rows[0].Cells, text)
	}
}

func TestDoubtsAreNoted(t *testing.T) {
	for text, want := range map[string]string{
		"suit,qty\nred,1\nRed.,1":  `Column A (suit) has "red" in row 2 and "Red." in row 3`,
		"odds,qty\n50%,1":          `Column A (odds) is text, not numbers, since "50%" in row 2 has a unit`,
		"id,qty\n01,1":             `Column A (id) is text, since "01" in row 2 would lose digits`,
		"name,amount\na,2":         "each row is one card",
		"suit,rank\ncups,1\nJoker": `Row 3 holds only "Joker"`,
	} {
		assert.Contains(t, strings.Join(mustRead(t, text, nil).Notes, "\n"), want)
	}
}

func TestAColumnThatMayHoldTheNamesIsADoubt(t *testing.T) {
	for _, header := range []string{"Card", "Title", "Unit name"} {
		assert.Contains(t, strings.Join(mustRead(t, header+",cost\nSilk,3", nil).Doubts, "\n"), "rename it to name",
			header)
	}
	assert.Empty(t, mustRead(t, "Card #,suit\n1,cups", nil).Doubts)
	assert.Empty(t, mustRead(t, "title,cost\nDuke,3", map[string]Type{"title": Text}).Doubts)
	assert.Equal(t, []Column{{"card_name", Text}, {"name", Text}}, mustRead(t, "Card name,Name\na,b", nil).Columns)
}

func TestADashAmongNumbersIsBlank(t *testing.T) {
	for _, cell := range []string{"-", "—", " – ", "N/A"} {
		for _, types := range []map[string]Type{nil, {"cost": Number}} {
			s := mustRead(t, strings.ReplaceAll("name,cost,wild\na,_,_\nb,_,yes\nc,2,_", "_", cell), types)
			assert.Equal(t, []any{"a", nil, nil}, s.Rows[0].Cells, cell)
			assert.Equal(t, []any{"c", 2.0, nil}, s.Rows[2].Cells, cell)
		}
	}
}

func TestAColumnThatLooksLikeTheQuantityIsNeverIgnored(t *testing.T) {
	for _, header := range []string{"Num", "Duplication", "Duplicates", "Qnt", "#", "x", "Frequency", "# of cards",
		"No.", "Quantiy",
		"Count (base)", "Counts", "# Cards", "No. cards", "Number in game", "Pcs", "Exemplaires"} {
		data := []byte("Name,Cost," + header + "\nMill,2,8\nWell,3,4\n")
		_, err := Read("c.csv", data, Options{})
		require.ErrorContains(t, err, `write { quantity = "`+header+`" } in the game`)

		s, err := Read("c.csv", data, Options{Quantity: header})
		require.NoError(t, err)
		assert.Equal(t, Row{2, 8, []any{"Mill", 2.0}}, s.Rows[0])

		s, err = Read("c.csv", data, Options{NoQuantity: true})
		require.NoError(t, err)
		assert.Equal(t, Row{2, 1, []any{"Mill", 2.0, 8.0}}, s.Rows[0])
	}
	_, err := Read("c.csv", []byte("name,cost\na,1"), Options{Quantity: "Cots"})
	assert.ErrorContains(t, err, `Did you mean "cost"?`)
}

func TestOneRunReportsEveryProblem(t *testing.T) {
	_, err := Read("c.csv", []byte("name,cost,gain,gain,qty\na,1,x,1,1\nb,2,2,2,-1\nc,X,3,3,1\nd,Y,#REF!,4,1\ne,5,5,5,"), Options{})
	for _, want := range []string{
		"c.csv:1: row 1, column D (gain): this header repeats", `c.csv:2: row 2, column C (gain): "x" is text`,
		`c.csv:3: row 3, column E (qty): the quantity "-1"`, `c.csv:4: row 4, column B (cost): "X" is text`, "See also row 5.",
		"c.csv:5: row 5, column C (gain): a formula has failed", "c.csv:6: row 6, column E (qty): the quantity is blank",
	} {
		assert.ErrorContains(t, err, want)
	}
}

func TestDeclaredTypes(t *testing.T) {
	types := map[string]Type{"Rank": Text, "id": Number, "cost": Number, "wild": Boolean, "spare": Number}
	s := mustRead(t, "rank,id,cost,wild,spare,blank\n2,007,\"1,5\",x,,\n\nK,8,2,0,,", types)
	assert.Equal(t, []Row{{2, 1, []any{"2", 7.0, 1.5, true, nil, nil}}, {4, 1, []any{"K", 8.0, 2.0, false, nil, nil}}},
		s.Rows)
	assert.Equal(t, []Column{{"spare", Number}, {"blank", Auto}}, s.Columns[4:])

	assert.Equal(t, 1, mustRead(t, "name,gold qty\na,2", map[string]Type{"gold_qty": Number}).Rows[0].Quantity)
	assert.Len(t, mustRead(t, "op,qty\nhalve,1\nsum,2", map[string]Type{"op": Text}).Rows, 2)

	_, err := Read("c.csv", []byte("name,rank\na,K"), Options{Types: map[string]Type{"rnak": Number}})
	require.ErrorContains(t, err,
		"c.csv:1: row 1: the game declares a column \"rnak\", which this header lacks\n  Did you mean \"rank\"?")
	_, err = Read("c.csv", []byte("name,rank\na,K"), Options{Types: map[string]Type{"rank": Number}})
	require.ErrorContains(t, err, `c.csv:2: row 2, column B (rank): expected a number, but found "K"`)
}

var refusals = map[string]string{
	"":                                     ": the sheet is empty",
	"name,qty\n":                           ": there are no cards below the header in row 1",
	"King,13\nQueen,12":                    `:1: row 1, column B: expected a header, but found the number "13"`,
	"name,Rank,rank \na,1,2":               ":1: row 1, column C (rank): this header repeats that of column B (rank)",
	"name,qty,count\na,1,2":                ":1: row 1, column C (count): column B (qty) already gives the quantity",
	"name,suit\na,b\nName,Suit":            ":3: row 3, column A: this row repeats the header in row 1",
	"name,rank\n\"a\nb\",1\nc,2\nd,three":  `:5: row 4, column B (rank): "three" is text, but the column's other cells hold numbers`,
	"name,cost\na,X\nb,X\nc,1":             `:4: row 4, column B (cost): "1" is a number, but the column's other cells hold text`,
	"name,wild\na,yes\nb,no\nc,maybe":      `:4: row 4, column B (wild): "maybe" is text, but the column's other cells hold true or false`,
	"name,No. of copies\na,2":              ":1: row 1, column B (no_of_copies): this column may be meant as the number of copies",
	"name,qty\na,-1":                       `:2: row 2, column B (qty): the quantity "-1" is negative`,
	"name;qty\na;1,5":                      `:2: row 2, column B (qty): the quantity "1,5" is not whole`,
	"name,qty\na,":                         ":2: row 2, column B (qty): the quantity is blank",
	"name,qty\na,two":                      `:2: row 2, column B (qty): expected a number, but found "two"`,
	"name,qty\na,1e30":                     ":2: row 2, column B (qty): this row takes the sheet over its limit of 100000 cards",
	"name,qty\na,60000\nb,60000":           ":3: row 3, column B (qty): this row takes the sheet over",
	"name,text\na,draw, then pass":         `:2: row 2, column C: "then pass" is in a column that has no header`,
	"name\na\nb, the bold":                 `:3: row 3, column B: "the bold" is in a column that has no header`,
	"name,text\na,\"open\nb,c":             ":2: row 2, column B: the quote that opens this cell is never closed",
	"name,text\na,\"open\nb,\"c\"":         ":2: row 2, column B: the quote that opens this cell is not closed at the cell's end",
	"name,cost\na,\"1,234\"":               `:2: row 2, column B (cost): "1,234" could be 1.234 or 1234`,
	"name;cost\na;1.234":                   `:2: row 2, column B (cost): "1.234" could be 1.234 or 1234`,
	"name,players\na,\"2,3\"":              `:2: row 2, column B (players): "2,3" could be a number with a decimal comma, or a list`,
	"name,text\na,#REF!":                   ":2: row 2, column B (text): a formula has failed with #REF!",
	"name,qty\na,1\nb,2\nTotal,4":          `:4: row 4, column A (name): "Total" looks like a row of totals`,
	"name,cost\na,1\nb,2\n,7":              ":4: row 4, column B (cost): this row has numbers but no name",
	"name,qty\na,1\nb,2\nTotal,3\nc,1":     `:4: row 4, column A: "Total 3" looks like a total or a note, but more cards follow it`,
	"name,cost\na,1\nb,2\n\nDeck,3":        `:5: row 5, column A (name): "Deck" looks like a row of totals`,
	"red,blue\n1,2\n2,2\n3,1\n6,5":         `:5: row 5, column A (red): "6" looks like a row of totals`,
	"name,cost\na,1\n\nEvents\nb,2":        `:4: row 4, column A (name): "Events" stands alone`,
	"Apple\nPear\nPlum":                    `:1: row 1, column A: "Apple" could be a header, or the first card`,
	"Apple,red,yes\nPear,green,no":         `:1: row 1, column A: "Apple red yes" could be a header`,
	"name,\na,3\nb,2":                      `:2: row 2, column B: "3" is in a column that has no header`,
	",cost,qty\na,3,1\nb,2,1":              `:2: row 2, column A: "a" is in a column that has no header`,
	"\ufeffname\nZoë\nZo\xeb":              ": this is not text in UTF-8, UTF-16 or Windows-1252",
	"name\nZo\x81":                         ": this is not text in",
	"n\x00a\x00m\x00e\x00":                 ": this is not text in",
	"name,qty\na,\x1b[2J":                  `:2: row 2, column B (qty): expected a number, but found "\x1b[2J"`,
	"\xd0\xcf\x11\xe0":                     ": this is an old Excel workbook",
	"PK\x03\x04":                           ": cannot read this file as an XLSX workbook",
	"<!DOCTYPE html>\n<p>Sign in</p>\n<p>": ": this is a web page",
}

func TestRefusalsNameThePlace(t *testing.T) {
	for text, want := range refusals {
		_, err := Read("c.csv", []byte(text), Options{})
		var failure *fault.Error
		if assert.ErrorAs(t, err, &failure, text) {
			assert.Contains(t, failure.Error(), "c.csv"+want)
		}
	}
	_, err := Read("c.csv", []byte("sep=,\n"+strings.Repeat(",", 20_000)), Options{})
	require.ErrorContains(t, err, "more cells than a spreadsheet can hold")
	_, err = Read("c.csv", []byte(clean), Options{MaxBytes: 10})
	assert.ErrorContains(t, err, "a card sheet may have 10")
}

func TestParseCell(t *testing.T) {
	for _, c := range []struct {
		text string
		t    Type
		want any
	}{
		{" 3.0", Auto, 3.0}, {"Yes", Auto, true}, {"007", Auto, "007"}, {"2,3", Auto, "2,3"}, {"", Number, nil},
		{"3", Text, "3"}, {"1,5", Number, 1.5}, {"1.234", Number, 1.234}, {"0", Boolean, false},
	} {
		got, err := ParseCell(c.text, c.t)
		require.NoError(t, err)
		assert.Equal(t, c.want, got)
	}
	_, err := ParseCell("many", Number)
	assert.EqualError(t, err, `expected a number, but found "many"`)
}

func TestWriteIsInertAndReadsBack(t *testing.T) {
	s := &Sheet{
		Columns: []Column{{"name", Text}, {"bonus", Number}, {"wild", Boolean}},
		Rows: []Row{
			{Quantity: 2, Cells: []any{"=A1", -1.125, true}},
			{Quantity: 0, Cells: []any{"'+1, twice", 1e21, nil}},
		},
	}
	var out bytes.Buffer
	require.NoError(t, Write(&out, s))
	assert.Equal(t, "name,bonus,wild,qty\n'=A1,-1.125,true,2\n\"''+1, twice\",1e+21,,0\n", out.String())
	assert.Equal(t, s, cardsOnly(mustRead(t, out.String(), nil)))

	out.Reset()
	require.NoError(t, Write(&out, cleanSheet))
	assert.Equal(t, "\ufeff"+clean, out.String())
}
