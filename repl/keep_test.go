package repl

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/limit"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/statedir"
	"houserules/runtime/session/timeline"
)

var sessions = flag.Uint64("sessions", 8, "how many random sessions to save and open again")

func TestVariantSaveWritesACleanFile(t *testing.T) {
	d := workshop(t, "masque")
	assert.Contains(t, d.fails(":variant save x"), "no edits to save")
	d.do(
		"function rules.worth(card) return 1 end", "function peek() return deck:top() end", "step = 2",
		"function rules.extra_for(card)", "  return step * LOW + #discard", "end -- more as it goes on",
		"function rules.worth(card) return card.rank + rules.extra_for(card) end",
		`variant.wrap("worth", function(base, card) return base(card) + params.bonus end)`,
		"step = 3", ":set bonus 1", ":set bonus 2", ":set card.Crow.rank 1", ":set card.Dove.qty 2",
		":variant save rising Masks rise in worth.")
	assert.Equal(t, `local game = require("game")
local variant = require("variant")
variant.about { of = "masque", summary = "Masks rise in worth." }
variant.copied { worth = "ad3523a0" }

local params = game.params()
local LOW = variant.locals().LOW
local discard = game.components.discard
local rules = game.rules

game.params { step = { default = 3, decimal = true } }
local step = params.step

variant.add_rule("extra_for", function(card)
  return step * LOW + #discard
end) -- more as it goes on

function rules.worth(card) return card.rank + rules.extra_for(card) end

variant.wrap("worth", function(base, card) return base(card) + params.bonus end)

variant.set { bonus = 2 }
variant.change_card("Crow", { rank = 1 })
variant.change_card("Dove", { qty = 2 })
`, read(t, "masque/variants/rising.lua"))
	assert.False(t, d.session.Recovery.HasUnsavedEdits())

	fresh := open(t, "masque")
	fresh.do(":variant add rising")
	assert.Equal(t, "9", fresh.value(worthOfCrow))
	assert.Contains(t, fresh.fails(":set bonus 3", ":variant save! masque/game.lua"), "is part of the rules in force")
}

func TestVariantSaveKeepsNewComponentsAndParams(t *testing.T) {
	d := workshop(t, "masque")
	d.do(`pot = game.counter("pot")`, `game.params { ante = 1 }`,
		`function rules.worth() pot:add(params.ante) return 0 end`, ":set ante 4", ":variant save pot.lua")
	assert.Contains(t, read(t, "pot.lua"), `local pot = game.counter("pot")`)
	d.do(":auto 3 turns", ":save game.record")
	assert.Equal(t, d.position(), open(t, "game.record").position())
}

func TestNothingIsOverwrittenWithoutAsking(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":set bonus 1")
	for _, command := range []string{":save", ":variant save", ":test save"} {
		require.NoError(t, os.WriteFile("mine.lua", []byte("mine"), 0o600))
		d.screen.terminal = false
		assert.Contains(t, d.fails(command+" mine.lua"), command+"! mine.lua")
		d.screen.terminal, d.screen.answer = true, ""
		assert.Contains(t, d.fails(command+" mine.lua"), "mine.lua exists. Overwrite it? [y/N]")
		assert.Equal(t, "mine", read(t, "mine.lua"))
		d.screen.answer = "y"
		d.do(command + " mine.lua")
		assert.NotEqual(t, "mine", read(t, "mine.lua"))
	}
}

func TestASavedGameOpensFromAnywhereWithItsEdits(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 2 turns", "function rules.worth() return 40 end", ":auto 2 turns", `:save "saves/my game"`)
	t.Chdir("saves")
	opened := open(t, "my game")
	assert.Equal(t, d.position(), opened.position())
	assert.NotContains(t, opened.screen.String(), "note:")
	assert.Equal(t, "40", opened.value(worthOfCrow))
	assert.Contains(t, opened.says(":compare 40 --bots random"), "raises")
	assert.Contains(t, opened.fails(":load nothing"), "nothing")
	assert.Equal(t, d.position(), opened.position())
}

func TestASavedGameWithoutItsFilesSaysWhereChangedRulesDiverge(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 6 turns", ":set bonus 9")
	require.NoError(t, savefile.Write("game.record", d.timeline().Record()))
	rewrite(t, "masque/game.lua", "  return false",
		fmt.Sprintf("  return game.turn() == 3 and _card.name == %q", playedIn(d, 3)))
	opened := open(t, "game.record")
	assert.Regexp(t,
		`rules have changed since this game was saved. It first diverges at decision \d+ \(turn 3, seat 1\)`, strings.Join(strings.Fields(opened.screen.String()), " "))
	assert.Equal(t, "9", opened.value("params.bonus"), "edits from after the divergence are kept")
}

func playedIn(d *driver, turn int) string {
	for _, event := range d.timeline().Events(0) {
		if strings.HasPrefix(event.Text, "play ") {
			if turn--; turn == 0 {
				return strings.TrimPrefix(event.Text, "play ")
			}
		}
	}
	return ""
}

func TestUnsavedEditsAreOfferedAtTheNextStart(t *testing.T) {
	first := workshop(t, "masque")
	first.do(":auto 2 turns", "function rules.worth() return 40 end", "P1:gain(3)", ":auto turn")
	assert.NotContains(t, open(t, "masque").screen.String(), ":recover", "the first session is still running")
	first.close()

	second := open(t, "masque")
	assert.Contains(t, second.screen.String(), "masque with 1 edit, rearranged by")
	assert.NotContains(t, open(t, "ushers").screen.String(), ":recover")
	second.do(":recover")
	assert.Equal(t, first.position(), second.position())
	assert.Equal(t, "40", second.value(worthOfCrow))
	assert.True(t, second.session.Recovery.HasUnsavedEdits())

	second.do(":save game.record")
	second.close()
	assert.NotContains(t, open(t, "masque").screen.String(), ":recover")
}

func TestOpeningAnotherGameKeepsUnsavedEdits(t *testing.T) {
	d := workshop(t, "masque")
	assert.Contains(t, d.says(":set bonus 4", ":game pig"), ":recover brings them back")
	assert.Contains(t, d.says(":game masque", ":recover list"), "1 masque with bonus=4")
	d.do(":recover discard")
	assert.Contains(t, d.fails(":recover"), "nothing to recover")
}

func TestHistoryLasts(t *testing.T) {
	inWorkshop(t)
	require.NoError(t, statedir.Write(statedir.Path("history"), read(t, filepath.Join(testdata, "history1"))))
	h := openHistory()
	assert.Equal(t, "x = 1", h.add("x = 1"))
	assert.Empty(t, h.add(strings.Repeat("x", longestEntry+1)))
	assert.Equal(t, []string{":auto rest", "function rules.worth(card) return 1 end", "x = 1"}, openHistory().entries)

	require.NoError(t, statedir.Write(statedir.Path("history"), "houserules history 2\nnew\n"))
	openHistory().add("x")
	assert.Equal(t, "houserules history 2\nnew\n", read(t, statedir.Path("history")))

	d := open(t, "masque")
	d.do("if true then", "  x = 1", "end", "1")
	assert.Equal(t, []string{"if true then x = 1 end"}, d.screen.remembered)
}

func TestWhateverWasDoneTheSavedGameIsTheGame(t *testing.T) {
	inWorkshop(t)
	lines := []string{
		"1", "1", "2", ":auto", ":auto 2 turns", ":undo", ":undo 3", ":redo", ":jump 2", ":jump " +
			"4", ":jump start", ":jump end", ":log", ":why 1",
		"P1:gain(1)", "deck:shuffle()", "hand[P2]:draw(deck)",
		"P2:take_extra_turn()", "math.random(9)", ":before deck:reverse()",
		":set bonus 2", ":set hand_size 2", ":set card.Asp.qty 3", ":revert", ":revert", ":revert " +
			"all", `pot = game.counter("pot")`,
		"function rules.worth() return 7 end", "function rules.banned(card) return card.rank == 1 and " +
			"game.turn() % 2 == 0 end",
		"function rules.worth(card) return card.rank > 2 and error('oh') or 1 end",
		`variant.wrap("turn", function(base, player) player:may("wave") base(player) end)`,
		`variant.add_cards("deck", { { name = "Yak", rank = 2 } })`,
		`variant.remove_card("Moth")`, ":bring Yak", ":branch 1",
	}
	for seed := range table.Stream(*sessions) {
		d, typed := open(t, "masque"), []string{}
		for range 25 {
			typed = append(typed, lines[seed.Below(len(lines))])
			choices := choicesIn(d.timeline())
			text, _ := d.try(typed[len(typed)-1])
			require.GreaterOrEqual(t, choicesIn(d.timeline()), choices, "moves were lost: %q", typed)
			require.NotContains(t, text, "Houserules itself", typed)
			require.True(t, d.timeline().Pending() != nil || d.timeline().Outcome() != nil, typed)
		}
		saved, err := record.Parse("saved", d.session.Saves.Record().String())
		require.NoError(t, err)
		opened, replay, err := timeline.Open(timeline.Loading(script.Options{}), saved)
		require.NoError(t, err, typed)
		require.Equal(t, timeline.Replay{}, replay, "%q", typed)
		require.Equal(t, d.game().RuleSet(), opened.Game().RuleSet(), "%q", typed)
		require.Equal(t, d.position(), positionOf(opened), "%q", typed)
		require.Equal(t, saved.String(), opened.Whole().String(), "%q", typed)
		require.Len(t, opened.Branches(), len(d.timeline().Branches()))
		for branch := range opened.Branches() {
			_, wantErr := d.timeline().SwitchTo(branch)
			_, err := opened.SwitchTo(branch)
			require.Equal(t, wantErr == nil, err == nil, "%q", typed)
			require.Equal(t, d.position(), positionOf(opened), "branch %d of %q", branch, typed)
		}
	}
}

// choicesIn counts the choices, other than passes, in a game's longest line of play.
func choicesIn(game *timeline.Timeline) (most int) {
	for _, line := range append(game.Branches(), game.Line()) {
		choices := 0
		for _, event := range line {
			if event.Kind == record.Choice && event.Text != "pass" {
				choices++
			}
		}
		most = max(most, choices)
	}
	return most
}

func TestAGameSavedAfterAFileChangedOpensAsItStood(t *testing.T) {
	d := workshop(t, "masque")
	require.NoError(t, os.WriteFile("lucky.lua", []byte(`local variant = require("variant")
		variant.about { of = "masque" }
		variant.wrap("worth", function(base, card) return base(card) + 100 end)`), 0o600))
	d.do(":variant add lucky.lua", ":auto 2 turns")
	rewrite(t, "masque/game.lua", `choose("play"`, `choose("lay"`)
	d.do("", ":auto 1 turns")
	rewrite(t, "lucky.lua", "100", "1000")
	d.do("", ":auto 1 turns", ":save kept/game.record")
	saved := d.position()

	opened := open(t, "masque")
	assert.NotContains(t, opened.says(":load kept/game.record"), "changed")
	assert.Equal(t, saved, opened.position())
	assert.Equal(t, d.game().Fingerprint(), opened.game().Fingerprint())

	rewrite(t, "masque/game.lua", "local LOW = 2", "local LOW =")
	d.try("", ":save! kept/game.record")
	rewrite(t, "masque/game.lua", "local LOW =", "local LOW = 1")
	opened.do("")
	assert.Contains(t, opened.says(":load kept/game.record"), "Today's differ in masque/game.lua")
	assert.Equal(t, saved, opened.position(), "saved while the file was broken")
	assert.Equal(t, "2", opened.value("LOW"))
	assert.Contains(t, opened.says(":reload"), "reloaded masque/game.lua. The position is kept.")
	assert.Equal(t, "1", opened.value("LOW"))
}

func TestChangesListsTheEditsOfASavedGame(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 1 turns", "function rules.worth() return 1 end", ":set bonus 2", ":save game.record",
		":load game.record")
	assert.Equal(t, "bonus=2, from the saved game rules.worth, from the saved game", d.says(":changes"))
}

func TestVariantSaveWrapsARuleThatAVariantHasChanged(t *testing.T) {
	d := workshop(t, "ushers")
	d.do(":variant add own-rows", "function rules.may_take(_, other) return #other < 3 end", ":variant save short.lua")
	assert.Contains(t, read(t, "short.lua"), `variant.wrap("may_take", function(_, _, other) return #other < 3 end)`)
}

func TestVariantSaveReportsAFaultThatPlayHasNotMetYet(t *testing.T) {
	d := workshop(t, "ushers")
	d.do("function rules.row_score(row) return row.size end")
	assert.Regexp(t, `Wrote bad.lua.* no pile has a field or method "size"`, d.fails(":variant save bad.lua"))
}

func TestEarlierTextsGiveWayIfTheyNoLongerFit(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 2 turns")
	rewrite(t, "masque/game.lua", "local LOW", "-- a note\nlocal LOW")
	d.do("", ":auto 2 turns", ":save game.record")
	turns := d.timeline().Match().Turns

	rewrite(t, "masque/game.lua", "local LOW", "game.counter('pot')\nlocal LOW")
	d.do("", ":load game.record")
	assert.Equal(t, turns, d.timeline().Match().Turns, "with a new component")

	require.NoError(t, os.Rename("masque/masks.csv", "masque/cards.csv"))
	rewrite(t, "masque/game.lua", "masks.csv", "cards.csv")
	d.do("", ":load game.record")
	assert.Equal(t, turns, d.timeline().Match().Turns, "with a renamed sheet")
}

func TestAGameSavedAfterAScriptWasDeletedOpensAsItStood(t *testing.T) {
	for _, c := range []struct{ name, game, file, variant, deleted string }{
		{"a variant named by its path", "masque", "lucky.lua", "lucky.lua", "lucky.lua"},
		{"a variant named by its id", "masque", "masque/variants/lucky.lua", "lucky", "masque/variants/lucky.lua"},
		{"a variant in the game's folder", "masque", "masque/lucky.lua", "masque/lucky.lua", "masque/lucky.lua"},
		{"a variant that hid a built-in one", "ushers", "variants/ushers/no-merge.lua", "no-merge", "variants"},
		{"the game's script", "masque", "lucky.lua", "lucky.lua", "masque/game.lua"},
		{"the game's folder", "masque", "masque/variants/lucky.lua", "lucky", "masque"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := workshop(t, c.game)
			require.NoError(t, os.MkdirAll(filepath.Dir(c.file), 0o700))
			require.NoError(t,
				os.WriteFile(filepath.Join(filepath.Dir(c.file), "luck.lua"), []byte("return { points = 100 }"), 0o600))
			require.NoError(t, os.WriteFile(c.file, []byte(`local variant, luck = require("variant"), require("luck")
				variant.about { of = "`+c.game+`" }
				variant.wrap("turn", function(base, player) player:gain(luck.points) base(player) end)`), 0o600))
			d.do(":variant add "+c.variant, ":auto 2 turns")
			require.NoError(t, os.RemoveAll(c.deleted))
			d.try("")
			d.do(":variant drop "+c.variant, ":auto 1 turns", ":save game.record")

			opened := open(t, "tictactoe")
			text, _ := opened.try(":load game.record")
			assert.NotContains(t, text, "changed since")
			assert.Equal(t, d.position(), opened.position(), text)
			assert.Equal(t, d.timeline().Record().String(), opened.timeline().Record().String())
		})
	}
}

func TestAVariantThatIsNeitherOnDiskNorInTheRecordIsNamed(t *testing.T) {
	d := workshop(t, "masque")
	require.NoError(t, os.WriteFile("plain.lua", []byte(`require("variant").about { of = "masque" }`), 0o600))
	d.do(":variant add plain.lua")
	require.NoError(t, savefile.Write("game.record", d.timeline().Record()))
	require.NoError(t, os.Remove("plain.lua"))
	assert.Contains(t, open(t, "masque").fails(":load game.record"), `masque has no variant "plain.lua"`)
}

func TestASavedGameKeepsItsLimits(t *testing.T) {
	inWorkshop(t)
	o := options("masque")
	o.Limits = limit.Set{Turns: 3, Cards: 30_000, MemoryBytes: 8 << 30}
	d := drive(t, o, &screen{})
	assert.Contains(t, d.says(":auto rest", ":save game.record"), "unfinished at the limit of 3 turns")
	assert.NotContains(t, read(t, "game.record"), "max-memory")

	opened := open(t, "game.record")
	assert.Contains(t, opened.screen.String(), "--max-cards 30000")
	assert.Equal(t, d.position(), opened.position())
	assert.Contains(t, opened.says(":set bonus 2", ":new 2 --auto"), "unfinished at the limit of 3 turns")
	assert.NotContains(t, opened.says(":game masque", ":auto rest"), "unfinished")

	o = options("game.record")
	o.Limits.Turns = 5
	assert.Contains(t, drive(t, o, &screen{}).says(":auto rest"), "unfinished at the limit of 5 turns")
}
