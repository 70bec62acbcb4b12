package sheet

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func seedFiles() []string {
	files := slices.Collect(maps.Keys(refusals))
	for _, form := range savedForms {
		files = append(files, form.text)
	}
	slices.Sort(files)
	return files
}

// checkRead holds that any file gives a safe error, or cards that survive being written.
func checkRead(t *testing.T, data []byte) (accepted bool) {
	s, err := Read("c.csv", data, Options{})
	if err != nil {
		var failure *fault.Error
		require.ErrorAs(t, err, &failure)
		require.Equal(t, "c.csv", failure.File)
		require.Equal(t, text.Text(err.Error()), err.Error())
		return false
	}
	types := map[string]Type{}
	for _, column := range s.Columns {
		types[column.Name] = column.Type
	}
	var written bytes.Buffer
	require.NoError(t, Write(&written, s))
	again, err := Read("c.csv", written.Bytes(), Options{Types: types})
	require.NoError(t, err, "%q was written as %q", data, written.String())
	require.Equal(t, cardsOnly(s), cardsOnly(again), "%q was written as %q", data, written.String())
	return true
}

func FuzzRead(f *testing.F) {
	for _, file := range seedFiles() {
		f.Add([]byte(file))
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkRead(t, data) })
}

// FuzzWorkbook varies a tab's XML, since a changed byte of a ZIP file only breaks its checksum.
func FuzzWorkbook(f *testing.F) {
	f.Add(`<row r="2" hidden="1"><c r="A2" t="s"><v>1</v></c><c r="B2" s="0"><f>1+1</f><v>2</v></c></row>`)
	f.Add(`<row><c t="inlineStr"><is><t>a</t></is></c><c t="b"><v>1</v></c></row></sheetData><mergeCells><mergeCell ref="A2:A9"/></mergeCells><sheetData>`)
	f.Fuzz(func(t *testing.T, rows string) { checkRead(t, withRows(t, newBook(t, []any{"name", "cost"}), rows)) })
}

func TestSeededDamage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	files, accepted := seedFiles(), 0
	pieces := []string{",", ";", "\t", "\n", "\r", `"`, "'", "=", "-", ".", "0", " ", "qty", "name", "yes", "é", "\xff", "\x1b", ""}
	for range 3000 {
		text := files[random.IntN(len(files))]
		for range 1 + random.IntN(3) {
			at := random.IntN(len(text) + 1)
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(4)):]
		}
		if checkRead(t, []byte(text)) {
			accepted++
		}
	}
	require.Greater(t, accepted, 300, "too few files were read to test writing")
}

// BenchmarkTenTimesTheCards reports how much longer 10,000 rows take to read than 1,000.
func BenchmarkTenTimesTheCards(b *testing.B) {
	formats := map[string]func(rows [][]any) []byte{
		"xlsx": func(rows [][]any) []byte { return saved(b, newBook(b, rows...)) },
		"csv": func(rows [][]any) []byte {
			var text strings.Builder
			for _, row := range rows {
				fmt.Fprintf(&text, "%v,%v,%v,%q,%v\n", row...)
			}
			return []byte(text.String())
		},
	}
	rows := [][]any{{"name", "rank", "weight", "text", "qty"}}
	for i := range 10_000 {
		rows = append(rows, []any{fmt.Sprint("card ", i), i % 13, 0.5, "Draw, then discard", 2})
	}
	timeReads := func(b *testing.B, data []byte, times int) time.Duration {
		start := time.Now()
		for range times {
			_, err := Read("cards", data, Options{})
			require.NoError(b, err)
		}
		return time.Since(start) / time.Duration(times)
	}
	for name, save := range formats {
		b.Run(name, func(b *testing.B) {
			few, many := save(rows[:1001]), save(rows)
			var small, large time.Duration
			for b.Loop() {
				small, large = small+timeReads(b, few, 10), large+timeReads(b, many, 1)
			}
			b.ReportMetric(float64(large)/float64(small), "times-as-long")
			b.ReportMetric(small.Seconds()*1000/float64(b.N), "ms/1000-rows")
		})
	}
}
