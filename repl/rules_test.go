package repl

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/record"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/edits"
)

const worthOfCrow = `rules.worth(game.card("Crow"))`

func TestARuleTakesEffectAtOnce(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 3 turns")
	before := d.position()
	assert.Contains(t, d.says("function rules.worth(card) return 1000 end"),
		"Changed: rules.worth. The position is kept.")
	assert.Equal(t, before, d.position())
	assert.Regexp(t, `worth +edit 1:1`, d.do(":rules"))
	assert.Contains(t, d.do(":source worth"), "return 1000")
	assert.Regexp(t, `gains 100\d points`, d.do(":auto 4 turns"))

	played := d.position()
	d.do(":revert")
	assert.Equal(t, played, d.position())
	assert.Contains(t, d.do(":source worth"), "--- A mask is worth its rank.\nfunction rules.worth(card)\n")
	assert.Contains(t, d.fails(":revert"), "no change of rules")
}

func TestRulesCanUseWhatWasTypedBefore(t *testing.T) {
	d := workshop(t, "masque")
	d.do("extra = 10", "local function twice(n) return 2 * n end", "old = rules.worth",
		"function rules.worth(card) return twice(old(card)) + extra end")
	assert.Equal(t, "16", d.value(worthOfCrow))
	d.do("extra = 20", "function twice(n) return 3 * n end")
	assert.Equal(t, "29", d.value(worthOfCrow))
	assert.Contains(t, d.says("function rules.worth(card) return extar end"),
		`nothing is named extar yet. Did you mean "extra"?`)
	assert.Contains(t, d.fails("function rules.wurth() end"), `Did you mean "worth"?`)
	assert.Contains(t, d.says("function rules.something_else() end"), "nothing calls it")
}

func TestSettingsAndVariants(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":set bonus 5", "params.bonus = params.bonus + 1", ":set card.Crow.rank 9")
	assert.Equal(t, "15", d.value(worthOfCrow))
	assert.Contains(t, d.fails(":set hand_size 9"), "from 1 to 5")
	assert.Contains(t, d.says(":set hand_size=4"), "Setup is over; :new 1 deals")
	assert.Contains(t, d.says(":changes"), "2 bonus = 6")
	d.do(":revert bonus")
	assert.Equal(t, "9", d.value(worthOfCrow))
	d.do(":revert all")
	assert.Equal(t, "3", d.value(worthOfCrow))

	d.do(":game ushers", ":auto 9 turns", ":variant add no-merge")
	assert.NotContains(t, d.do(":auto rest", ":log 39"), "chooses: merge")
	assert.Contains(t, d.fails(":variant drop own-rows"), "no-merge")
	assert.Contains(t, d.do(":variant drop no-merge", ":new 1", ":auto rest", ":log"), "chooses: merge")
}

func TestOtherComponentsReplayTheGameUntilAChoiceIsIllegal(t *testing.T) {
	d := workshop(t, "ushers")
	d.do(":auto 30 turns")
	before := d.position()
	assert.Contains(t, d.says(`spare = game.pile("spare")`), "played again from its start")
	d.do(":revert")
	assert.Contains(t, d.says(":set rows 6"), "The position is kept", "playing it again would cut the game short")
	assert.Equal(t, before[1], d.position()[1])
	d.do(":revert")
	assert.Regexp(t, `stops at decision \d+ \(turn \d+, seat \d\), ".*" is no longer an option`, d.says(":set rows 1"))
	assert.NotEqual(t, before, d.position())
	d.do(":revert")
	assert.Equal(t, before, d.position())
}

func TestABrokenEditCostsNothing(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 2 turns", "function rules.worth() return 50 end")
	before := d.position()
	for _, line := range []string{"function rules.worth( return end", "rules.worth = 3",
		"function rules.playable() oops() end", "function rules.turn() while true do end end"} {
		d.fails(line)
		assert.Equal(t, before, d.position(), line)
		assert.Equal(t, "50", d.value(worthOfCrow), line)
	}
	d.do("function rules.worth(card) return card.rnak end")
	assert.Contains(t, d.fails(":auto rest"), ":revert the last change (rules.worth)")
	require.NotNil(t, d.timeline().Pending())
	d.do(":revert")
	assert.Equal(t, "50", d.value(worthOfCrow))
	assert.Contains(t, d.do(":auto rest"), "Game over")
}

func TestSavingAFileTakesEffect(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 2 turns")
	before := d.position()
	for _, change := range [][4]string{{"game.lua", "+ params.bonus", "* 100", "300"},
		{"masks.csv", "Crow,3", "Crow,4", "400"}} {
		rewrite(t, filepath.Join("masque", change[0]), change[1], change[2])
		select {
		case <-d.saves:
		case <-time.After(20 * time.Second):
			t.Fatal("the save went unnoticed")
		}
		assert.Equal(t, "Changed: reloaded masque/"+change[0]+". The position is kept. "+change[3], d.says(worthOfCrow))
		assert.Equal(t, before[:3], d.position()[:3])
	}
	assert.Contains(t, d.do(":reload"), "No file has changed")
	assert.Contains(t, d.says(":revert"), "masks.csv still has the change")
	assert.Equal(t, "300", d.value(worthOfCrow))
	d.do(":reload")
	assert.Equal(t, "400", d.value(worthOfCrow))
}

func TestASavedSlipIsNotedOnce(t *testing.T) {
	d := workshop(t, "masque")
	rewrite(t, filepath.Join("masque", "game.lua"), "return false", `return _card.name == "crow"`)
	assert.Contains(t, d.says(":reload"), `Did you mean "Crow"?`)
	assert.NotContains(t, d.says(":set bonus 1"), "Did you mean")
}

func TestABrokenFileLeavesTheLastWorkingRules(t *testing.T) {
	d := workshop(t, "masque")
	rewrite(t, "masque/game.lua", "return card.rank + params.bonus", "return return")
	assert.Contains(t, d.says(""), "masque/game.lua:42")
	d.do(":set bonus 2", ":why 1", ":sim 2 --bots random", ":new")
	assert.Equal(t, "5", d.value(worthOfCrow))

	rewrite(t, "masque/game.lua", "return return", "return card.rnak")
	assert.Contains(t, d.fails(":auto rest"), ":revert")
	assert.Contains(t, d.do(":revert", ":auto rest"), "Game over")

	require.NoError(t, os.WriteFile("masque/extra.lua", []byte("return {"), 0o600))
	rewrite(t, "masque/game.lua", "local LOW", "require('extra')\nlocal LOW")
	assert.Contains(t, d.says(""), "extra.lua")
	rewrite(t, "masque/extra.lua", "{", "{}")
	rewrite(t, "masque/game.lua", "card.rnak", "77")
	assert.Contains(t, d.says(worthOfCrow), "77")
}

// useEditor makes :edit run a shell script, which is given what an editor of that name would be.
func useEditor(t *testing.T, name, script string) {
	if runtime.GOOS == "windows" {
		t.Skip("the editor is a shell script")
	}
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\n"+script+"\n"), 0o700))
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", path)
}

func TestEditOpensTheUsersFileAtTheRule(t *testing.T) {
	d := workshop(t, "masque")
	useEditor(t, "vim", `echo "$@"`)
	assert.Regexp(t, `^\+41 /.*/masque/game.lua\n`, d.do(":edit worth"))
	assert.Contains(t, d.fails(":edit wurth"), `Did you mean "worth"?`)
}

func TestEditMakesAWorkingCopyOfABuiltInRule(t *testing.T) {
	d := workshop(t, "ushers")
	useEditor(t, "any", `echo "$1"`)
	path := regexp.MustCompile(`.*\.lua`).FindString(d.do(":edit row_score"))
	assert.Contains(t, read(t, path), "local list = require(\"list\")\n\n--- A full row scores")

	rewrite(t, path, "return list", "return 5 + + list")
	assert.Contains(t, d.says(""), "still in the working copy")
	rewrite(t, path, "+ +", "+")
	assert.Contains(t, d.says(""), "Changed: rules.row_score, from its working copy")
	rewrite(t, path, "5 +", "7 +")
	d.do("")
	assert.Equal(t, "7", d.value("rules.row_score(discard)"))
	assert.Len(t, d.game().RuleSet().Edits, 1)

	d.do(":variant save seven.lua")
	assert.NotContains(t, read(t, "seven.lua"), "working copy")
	d.close()
	assert.NoFileExists(t, path)
}

func TestAnUntouchedWorkingCopyOfAnyRuleChangesNothing(t *testing.T) {
	inWorkshop(t)
	useEditor(t, "any", `echo "-- seen" >> "$1"`)
	o := options("ushers")
	o.Rules.Variants = []string{"wild-guests", "own-rows", "chain-merge"}
	d := drive(t, o, &screen{})
	d.do(`variant.wrap("row_score", function(base, row) return base(row) + 1 end)`)
	before := d.game()
	for _, rule := range ruleWords(d.repl, nil) {
		assert.Contains(t, d.says(":edit "+rule), "The position is kept")
	}
	assert.Equal(t, randomOutcomes(t, before), randomOutcomes(t, d.game()))
}

func TestEveryBuiltInRuleCanBeCopiedAndSavedAsAVariant(t *testing.T) {
	inWorkshop(t)
	for _, game := range files.BuiltInGames() {
		d := open(t, game)
		base := d.game()
		var sources []string
		for _, rule := range base.RuleList() {
			source, _ := edits.Restatement(base, rule)
			sources = append(sources, source)
		}
		d.do("=" + strings.Join(sources, "\n"))
		assert.Equal(t, randomOutcomes(t, base), randomOutcomes(t, d.game()), game)
		d.do(":variant save all")
	}
}

// randomOutcomes says how a few random games end.
func randomOutcomes(t *testing.T, game *script.Game) (ends []any) {
	seated, err := (&sim.Arm{Game: game}).Seat()
	require.NoError(t, err)
	for seed := range uint64(5) {
		seated.Begin(seed, 0)
		outcome, err := seated.Match.Play()
		require.NoError(t, err)
		ends = append(ends, record.Outcome(game.Definition(), outcome), seated.Match.Table.Digest())
	}
	return ends
}

func TestAnAmbiguousLocalIsPointedOut(t *testing.T) {
	d := workshop(t, "masque")
	const rule = "function rules.banned() return LOW > 100 end"
	assert.NotContains(t, d.says(rule), "more than one")
	rewrite(t, "masque/game.lua", "function rules.ending()",
		"local LOW = 0\nfunction rules.other() return LOW end\nfunction rules.ending()")
	assert.Contains(t, d.says(rule), "more than one local named LOW")
}
