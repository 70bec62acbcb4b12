package spec

import (
	"context"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/rules/files"
)

// parlour moves to a copy of the test game, with some files added or replaced.
func parlour(t *testing.T, files map[string]string) {
	dir := filepath.Join(t.TempDir(), "parlour")
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/parlour")))
	t.Chdir(dir)
	for name, text := range files {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
}

func run(t *testing.T, options Options, paths ...string) *Report {
	suite, err := Find(paths...)
	require.NoError(t, err)
	return suite.Run(t.Context(), options)
}

func edit(t *testing.T, name, old, replacement string) {
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	require.Contains(t, string(text), old)
	require.NoError(t, os.WriteFile(name, []byte(strings.Replace(string(text), old, replacement, 1)), 0o600))
}

func TestScenariosPass(t *testing.T) {
	report := run(t, Options{}, "testdata/parlour")
	assert.True(t, report.Passed(), report.Text(false))
	assert.Contains(t, report.Text(false), "14 tests passed")
}

func TestEveryExpectationCanFail(t *testing.T) {
	cases := [][2]string{
		{`expect(1):is(2)`, `expected 2, but got 1`},
		{`expect({ a = { 1 } }):is({ a = { 1 }, b = 2 })`, `expected {a = {1}, b = 2}, but got {a = {1}}`},
		{`expect(t.line):is({ "red 2" })`, `expected {"red 2"}, but got {red 1}`},
		{`expect(nil):is()`, `needs one value`},
		{`expect("a"):is_not("a")`, `expected anything but "a"`},
		{`expect(1):is_above(1)`, `expected more than 1, but got 1`},
		{`expect(1):is_below(1)`, `expected less than 1, but got 1`},
		{`expect(0 / 0):is_below(1)`, `must be a number`},
		{`expect(1):is_near(2, 0.5)`, `expected within 0.5 of 2, but got 1`},
		{`expect({ 1 }):has(1, 2)`, `expected 2 among {1}`},
		{`expect(t.line):lacks("red 1")`, `expected no "red 1" among {red 1}`},
		{`expect(t.line):lacks { rank = 1 }`, `expected no {rank = 1} among {red 1}`},
		{`expect(t.line):lacks("Red 1")`, `there is no card "Red 1"`},
		{`expect(t:cards("line")):lacks { rank = 1 }`, `expected no {rank = 1} among {"red 1"}`},
		{`expect(t.line:top()):is_not { rank = 1 }`, `expected anything but {rank = 1}, but got red 1`},
		{`expect({ a = "x" }):lacks("x")`, `expected a list`},
		{`expect({}):is_not(0)`, `a table is never a number`},
		{`expect(t.line):is_not(1)`, `a pile is never a number`},
		{`expect(t):score("P1", 0, "P2", 5)`, `score would ignore "P2"`},
		{`expect(function() end):fails("x")`, `but there was none`},
		{`expect(function() error("y") end):fails("x")`, `but got: y`},
		{`expect(t):score("P1", 3)`, `expected P1's score to be 3, but got 0`},
		{`expect(t):holds("line")`, `expected line to be {}, but got {red 1}`},
		{`expect(t):holds("a1", "P1")`, `expected a1 to be {P1}, but got {}`},
		{`expect(t):count("line", 2)`, `expected the count of line to be 2, but got 1`},
		{`expect(t):value("P1.purse", 2)`, `expected P1.purse to be 2, but got 0`},
		{`expect(t):mark("blessed", "red 1")`, `expected blessed on red 1 to be true, but got nil`},
		{`expect(t):turn("P2")`, `to be P2, but got P1`},
		{`expect(t):asks("P2")`, `to be P2, but got P1`},
		{`expect(t):offers("answer")`, `expected the option "answer", but got play`},
		{`expect(t):does_not_offer("play")`, `expected no option "play", but got play`},
		{`expect(t):does_not_offer("plya")`, `"plya" is nowhere in the game`},
		{`expect(t):offers_only("pass")`, `expected the options to be pass, but got play`},
		{`expect(t):sees("P1", "P2.hand")`, `expected P1 to see P2.hand, but they see {?, ?}`},
		{`expect(t):sees("P1", "P2.purse")`, `expected P1 to see P2.purse`},
		{`expect(t):does_not_see("P1", "line")`, `expected P1 not to see line, but they see {red 1}`},
		{`expect(t):does_not_see("P1", "a1")`, `a1 has no card to see`},
		{`expect(t):ending("deck_empty")`, `to be deck_empty, but got none yet`},
		{`expect(t):winners("P1")`, `the game is not over`},
		{`t:set("P2", 999) t:skip() expect(t):winners("P1")`, `expected the winners to be {P1}, but got {P2}`},
		{`expect(simulate { games = 50 }:figure("turns")):is_below(10)`, `expected turns to be below 10, but got 14`},
		{`expect(simulate { games = 50 }:figure("turns")):is_above(20)`, `expected turns to be above 20, but got 14`},
		{`expect(simulate { games = 50 }:figure("turns")):is_near(10, 1)`, `within 1 of 10, but got 14`},
		{`expect(simulate { games = 20 }:figure("each_seat_win_share")):is_below(0.6)`, `(?s)inconclusive: .*About \d+ games are needed`},
		{`simulate { games = 2 }:figure("turn")`, `Did you mean "turns"`},
		{``, `this test expects nothing`},
		{`expect(1):is(1) expect(false)`, `this expect checks nothing`},
		{`expect(t):scroe("P1", 3)`, `Did you mean "score"`},
		{`t:put("lin", "red 2")`, `Did you mean "line"`},
		{`t:put("line", "rde 2")`, `Did you mean "red 2"`},
		{`t.put("line", "red 2")`, `with a colon`},
		{`t:choose("dance")`, `"dance" is not an option`},
		{`t:dice("die", 7)`, `die has no face "7"`},
		{`t:set("P1.purse", -1)`, `runs from 0 to 99`},
		{`t:skip(function() return false end)`, `ended before the condition held`},
		{`t:skip(function() t:choose("pass") end)`, `can neither play nor look ahead`},
		{`t.game.finish("deck_empty")`, `finishes the game`},
		{`while true do end`, `steps`},
	}
	var file strings.Builder
	for index, test := range cases {
		fmt.Fprintf(&file, "it('case %d', function() local t = scenario { setup = 'random' } t:put('line', 'red 1') %s end)\n", index, test[0])
	}
	parlour(t, map[string]string{"fail_test.lua": file.String()})
	results := run(t, Options{}, "fail_test.lua").Files[0].Results
	require.Len(t, results, len(cases))
	for index, result := range results {
		if assert.Error(t, result.Failure, cases[index][0]) {
			pattern := cases[index][1]
			if !strings.HasPrefix(pattern, "(?s)") {
				pattern = regexp.QuoteMeta(pattern)
			}
			assert.Regexp(t, pattern, result.Failure.Error())
			assert.Contains(t, result.Failure.Error(), fmt.Sprintf("fail_test.lua:%d:", index+1))
			assert.Contains(t, result.Table, "red 1")
		}
	}
}

func TestFilesAreIsolatedAndNoTestsIsAFailure(t *testing.T) {
	parlour(t, map[string]string{
		"variants/a_test.lua": `shared = 1 it("a", function() expect(require("helpers").two):is(2) end) oops()`,
		"b_test.lua":          `it("b", function() expect(rawget(_G, "shared")):is(nil) end)`, "helpers.lua": `return { two = 2 }`,
	})
	tests, failed := run(t, Options{}, "variants/a_test.lua", "b_test.lua").Count()
	assert.Equal(t, [2]int{3, 1}, [2]int{tests, failed})

	report := run(t, Options{Run: regexp.MustCompile("no such test")}, "b_test.lua")
	assert.False(t, report.Passed())
	assert.Contains(t, report.Text(false), "No tests were found")
}

func TestAVariantShowsWhatItChanges(t *testing.T) {
	parlour(t, nil)
	report := run(t, Options{Variants: []string{"double"}}, ".")
	assert.Contains(t, report.Text(false), "expected P1's score to be 2, but got 4")
	assert.Contains(t, report.Text(false), "double_test.lua skipped")

	text, err := report.JUnit()
	require.NoError(t, err)
	var parsed junitSuites
	require.NoError(t, xml.Unmarshal(text, &parsed))
	assert.Equal(t, junitCounts{Tests: 12, Failures: 3}, parsed.junitCounts)
}

func TestPlaythroughsNameTheFirstDivergence(t *testing.T) {
	parlour(t, nil)
	only := Options{Run: regexp.MustCompile("replays")}
	update := Options{Run: only.Run, Update: true}
	assert.Contains(t, run(t, update, ".").Text(false), "variants/double_test.record written")
	assert.Contains(t, run(t, only, ".").Text(false), "2 tests passed")

	for _, change := range [][3]string{
		{`player:may("play"`, `player:choose("play"`, `decision 2 \(turn 1, seat 1\), P1 has 3 options, but the record has 4`},
		{`"play"`, `"lead"`, `decision 2 \(turn 1, seat 1\), "play .*" is no longer an option for P1`},
		{`rules.worth(card))`, `rules.worth(card) + 1)`, `\(before turn 2\), turn 2 begins with P2, points.*the points differ after P1 chooses "lead`},
		{`#deck == 0`, `#deck == 1`, `the game is over, but the record goes on`},
	} {
		edit(t, "game.lua", change[0], change[1])
		assert.Regexp(t, change[2], run(t, only, "game_test.record").Text(false))
		assert.Contains(t, run(t, update, ".").Text(false), "game_test.record rewritten")
		assert.True(t, run(t, only, ".").Passed())
	}
}

func TestAScenarioFromARecord(t *testing.T) {
	parlour(t, map[string]string{"variants/saved_test.lua": `it("replays", function()
  local t = scenario { record = [[
    houserules record 1
    game ..
    variant double.lua
    players 2
    seed 1
    setup
      P1 of 4: crown a1
  ]] }
  expect(t):value("crown", "a1"):asks("P1")
  expect(t.rules.worth(t:find("red 3"))):is(6)
end)`})
	assert.Contains(t, run(t, Options{}, "variants/saved_test.lua").Text(false), "1 test passed")
	edit(t, "game.lua", `choose("crown"`, `choose("throne"`)
	assert.Contains(t, run(t, Options{}, "variants/saved_test.lua").Text(false), `saved_test.lua:2: today's rules diverge at decision 1`)
}

func TestCoverageNamesTheLinesNeverReached(t *testing.T) {
	parlour(t, map[string]string{"one_test.lua": `it("passes", function() local t = scenario {} t:choose("a1", "pass") expect(t):turn("P2") end)`})
	report := run(t, Options{Cover: true, Run: regexp.MustCompile("one_test")}, ".")
	require.Len(t, report.Coverage, 2)
	assert.Equal(t, "29, 36-39", spans(report.Coverage[0].Missed))
	assert.Len(t, report.Coverage[1].Missed, report.Coverage[1].Lines, "no test loaded the variant")

	reached, lines := run(t, Options{Cover: true, ScenariosOnly: true}, ".").Covered()
	assert.Equal(t, lines, reached)
}

func TestWatchRunsAgainAfterASaveByRenaming(t *testing.T) {
	parlour(t, map[string]string{"saving.tmp": "-- new"})
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	runs := 0
	err := Watch(ctx, []string{"variants"}, func() {
		if runs++; runs == 1 {
			assert.NoError(t, os.Rename("saving.tmp", "game.lua"))
		} else {
			cancel()
		}
	})
	cancel()
	assert.ErrorIs(t, err, context.Canceled)
}

func TestAVariantIsKnownByItsCodeAlone(t *testing.T) {
	parlour(t, map[string]string{
		"note.lua":   `-- variant.about { of = "parlour" }`,
		"spaced.lua": "local id, v = 'other', require 'variant'\nv . about --[[ { ]] ({ ['of'] = id })",
		"broken.lua": `require("variant").about { of = `,
	})
	for name, want := range map[string][]any{
		"note.lua": {"", false}, "spaced.lua": {"other", true}, "broken.lua": {"", true},
	} {
		game, isVariant := variantOf(files.OnDisk("."), name)
		assert.Equal(t, want, []any{game, isVariant}, name)
	}
}
