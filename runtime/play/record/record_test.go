package record

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func sample(t testing.TB) string {
	data, err := os.ReadFile("testdata/version1.record")
	require.NoError(t, err)
	return string(data)
}

func TestTheKeptSampleOpens(t *testing.T) {
	want := &Record{
		Notes: []string{"Every kind of line."},
		Header: Header{Game: "games/my game", Players: 2, Seed: 1<<64 - 1, Rules: Rules{
			Variants: []string{"own-rows"}, Sets: []string{"rows=4"}, Fingerprint: "0123456789abcdef",
			Edits: []string{"function rules.row_score(row)\n\n  return 1\nend"},
		}},
		Events: []Event{
			{Kind: Choice, Seat: 1, Options: 1, Text: `choose "A", b`},
			{Kind: Turn, Text: "table 00ab12"},
			{Kind: NoOption, Seat: 1},
			{Kind: NoOption},
			{Kind: Edit, Text: "deck:shuffle()"},
			{Kind: Dice, Text: "P1.die", Faces: []string{"6", "crown"}},
			{Kind: Choice, Options: 12, Text: "two\nlines"},
			{Kind: RuleChange, Rules: Rules{
				Sets: []string{"rows=5"}, Files: []File{{"own-rows:my cards.csv", "name\nAnn\r\n"}}, Fingerprint: "fedcba9876543210",
			}},
			{Kind: Turn, Seat: 1, Text: "points 3 -0.5, table 123456"},
		},
		Outcome: "deck_empty after 2 turns, scores 3 1, won by P1",
	}
	for _, text := range []string{sample(t), "\ufeff" + strings.ReplaceAll(sample(t), "\n", "\r\n")} {
		got, err := Parse("sample", text)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	assert.Equal(t, sample(t), want.String())
}

func TestFaultsNameTheLine(t *testing.T) {
	for _, test := range []struct{ old, replacement, want string }{
		{"record 1", "record 2", `saved:1: this record has version "2"`},
		{"houserules", "chess", "saved:1: this is not a saved game"},
		{"players 2", "players 0", "saved:4: expected from 1 to 64 players"},
		{"variant", "varient", `saved:6: a line here cannot begin with "varient". Did you mean "variant"?`},
		{"P2 of 1", "P3 of 1", `saved:16: expected a seat from P1 to P2, not "P3"`},
		{"  edit\n", "", `saved:19: a line of Lua must follow`},
		{`lines"`, "lines", "saved:24: the quoted text is malformed"},
	} {
		_, err := Parse("saved", strings.Replace(sample(t), test.old, test.replacement, 1))
		assert.ErrorContains(t, err, test.want)
	}
	_, err := Parse("saved", sample(t)[:60])
	assert.ErrorContains(t, err, "cut short")
}

func FuzzAnyTextSurvivesAsALabelOrSource(f *testing.F) {
	for _, text := range []string{"", " lead", "trail ", `"quoted"`, "a\r\n\x1b[2J\n", "| end", "\xff"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = Parse("any", sample(t)[:200]+text)
		want := &Record{
			Header: Header{Game: "g" + text, Players: 1, Rules: Rules{Edits: []string{text}, Files: []File{{"f" + text, text}}}},
			Events: []Event{{Kind: Edit, Text: text}, {Kind: Choice, Text: "do" + text}},
		}
		got, err := Parse("any", want.String())
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.NotContains(t, want.String(), "\x1b")
	})
}
