package record

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
)

func sample(t testing.TB) string { return read(t, "testdata/version1.record") }

func read(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// everyLine is the game of testdata/version1.record.
func everyLine() *Record {
	first := ruleset.Name{
		Game: "games/my game", Players: 2, Variants: []string{"own-rows"},
		Sets:  []ruleset.Setting{{Name: "rows", Value: "4"}},
		Edits: []string{"function rules.row_score(row)\n\n  return 1\nend"},
	}
	return &Record{
		Notes:  []string{"Every kind of line."},
		Header: Header{Seed: 1<<64 - 1, RuleSet: RuleSet{Name: first, Fingerprint: "0123456789abcdef"}},
		Events: []Event{
			{Kind: Choice, Seat: 1, Options: 1, Text: `choose "A", b`},
			{Kind: Turn, Text: "table 00ab12"},
			{Kind: NoOption, Seat: 1},
			{Kind: NoOption},
			{Kind: Edit, Text: "deck:shuffle()"},
			{Kind: Dice, Text: "P1.die", Faces: []string{"6", "crown"}},
			{Kind: Choice, Options: 12, Text: "two\nlines"},
			{Kind: RuleChange, Rules: &RuleSet{
				Name: ruleset.Name{Game: first.Game, Players: 2,
					Sets: []ruleset.Setting{{Name: "rows", Value: "5"}}},
				Files: ruleset.Snapshot{Files: map[string][]byte{"own-rows:my " +
					"cards.csv": []byte("name\nAnn\r\n")}},
				Fingerprint: "fedcba9876543210",
			}},
			{Kind: Turn, Seat: 1, Text: "points 3 -0.5, table 123456"},
		},
		Outcome: "deck_empty after 2 turns, scores 3 1, won by P1",
	}
}

// everyLineOfVersion2 is the game of testdata/version2.record.
func everyLineOfVersion2() *Record {
	want := everyLine().MapRules(func(rules RuleSet) RuleSet {
		rules.As = "ushers"
		rules.Files = ruleset.Snapshot{ID: "my game", Files: map[string][]byte{
			"game.lua": []byte("-- A game.\n"), "empty.lua": {}, "list.lua": nil,
			"cards.xlsx": bytes.Repeat([]byte{0xff, 0}, 50),
		}}.Merge(rules.Files)
		return rules
	})
	want.Undone = 6
	return want
}

func TestTheKeptSamplesOpen(t *testing.T) {
	for path, want := range map[string]*Record{"version1": everyLine(), "version2": everyLineOfVersion2()} {
		text := read(t, "testdata/"+path+".record")
		for _, text := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), want.String()} {
			got, err := Parse("sample", text)
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	}
	assert.Equal(t, read(t, "testdata/version2.record"), everyLineOfVersion2().String())
}

func TestARecordWithFilesThatIsCutShortIsRefused(t *testing.T) {
	text := strings.TrimSpace(read(t, "testdata/version2.record"))
	for length := strings.Index(text, "setup"); length < len(text); length++ {
		_, err := Parse("saved", text[:length])
		require.Error(t, err, text[:length])
	}
}

func TestFaultsNameTheLine(t *testing.T) {
	for _, test := range []struct{ old, replacement, want string }{
		{"record 1", "record 3", `saved:1: this record has version "3"`},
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
			Header: Header{RuleSet: RuleSet{
				Name:  ruleset.Name{Game: "g" + text, Players: 1, Edits: []string{text}},
				Files: ruleset.Snapshot{Files: map[string][]byte{"f" + text: []byte(text)}},
			}},
			Events: []Event{{Kind: Edit, Text: text}, {Kind: Choice, Text: "do" + text}},
		}
		got, err := Parse("any", want.String())
		require.NoError(t, err)
		assert.Equal(t, want, got)
		assert.NotContains(t, want.String(), "\x1b")
	})
}

func TestLimitsAndBranchesAreReadBackOrRefused(t *testing.T) {
	want := everyLineOfVersion2().MapRules(func(rules RuleSet) RuleSet {
		rules.Limits = Limits{"max-turns": "20000", "max-string-bytes": "64MiB"}
		return rules
	})
	want.Branches = []Branch{{Shared: 2, Events: want.Events[4:]}, {Events: want.Events[7:]}}
	got, err := Parse("saved", want.String())
	require.NoError(t, err)
	assert.Equal(t, want, got)

	for _, wrong := range [][3]string{
		{"max-turns 20000", "max-memory 64GiB", "cannot set the limit"},
		{"max-turns 20000", "max-turns many", "expected a whole number"},
		{"branch 2", "branch 9", "shares more events"},
		{"branch 2", "branch -1", "expected the number of events"},
		{"branch 2", "branch 2\nhere", "cannot hold"},
	} {
		_, err := Parse("saved", strings.Replace(want.String(), wrong[0], wrong[1], 1))
		assert.ErrorContains(t, err, wrong[2])
	}
}
