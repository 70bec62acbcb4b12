package repl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMovesThatNewRulesForbidAreKeptForLater(t *testing.T) {
	for _, forward := range []string{":jump end", ":jump 40"} {
		d := workshop(t, "ushers")
		d.do(":auto rest")
		end := d.position()
		d.do(":jump 2", "function rules.may_take() return false end")
		assert.Contains(t, d.says(forward), "The later moves are kept")
		assert.Greater(t, d.timeline().Match().Turns, 2)
		assert.NotContains(t, d.says(":revert", ":jump end"), "differently")
		assert.Equal(t, end, d.position())
	}
}

func TestComingForwardUnderOtherRulesSaysThatTheGameDiffers(t *testing.T) {
	for _, forward := range []string{":jump end", ":jump 4", ":redo 4"} {
		d := workshop(t, "masque")
		d.do(":auto rest", ":jump 1")
		assert.NotContains(t, d.says(forward), "differently")
		d.do(":jump 1", "function rules.worth() return 100 end")
		assert.Contains(t, d.says(forward), "played again under the present rules, and went differently")
	}
}

func TestARedoThatChangesTheOutcomeSaysSo(t *testing.T) {
	d := workshop(t, "pig")
	d.do(":auto rest", ":undo")
	assert.NotContains(t, d.says(":redo"), "differently")
	d.do(":undo", "function rules.score(player) return -player:points() end")
	assert.Contains(t, d.says(":redo"), "went differently")
}

func TestABotDoesNotPlayOverTheMovesThatAreKept(t *testing.T) {
	inWorkshop(t)
	o := playing("tictactoe", 0)
	o.Hidden = false
	d := drive(t, o, &screen{})
	d.do("1", "1")
	end := d.position()
	d.do(":jump 1",
		`variant.wrap("turn", function(base, player) if player == P2 then player:choose("wave") end base(player) end)`)
	assert.Contains(t, d.says(":jump end"), "The later moves are kept")
	d.do(":revert", ":jump end")
	assert.Equal(t, end, d.position())
}

func TestAHandEditOutlivesItsHelper(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 2", "size = 10", "function bump(p) p:gain(size) end", "bump(P1)", ":auto 4")
	end := d.position()
	d.do(":revert", ":jump start", ":jump end")
	assert.Equal(t, end, d.position())
}

func TestMovesFromBeforeAChangeOfRulesCanAlwaysBeReached(t *testing.T) {
	d := workshop(t, "ushers")
	d.do(":auto 40 turns", "function rules.fits() return false end")
	end := d.position()
	d.do(":jump 3", ":save game.record")
	for _, d := range []*driver{d, open(t, "game.record")} {
		assert.Equal(t, "3", d.value("game.turn()"))
		assert.Contains(t, d.says(":jump end"), "under the rules that they had at first")
		assert.Equal(t, end, d.position())
		assert.Equal(t, "false", d.value("rules.fits()"))
	}
}

func TestMovesThatAChangeCutsOffAreSaved(t *testing.T) {
	d := workshop(t, "ushers")
	d.do(":auto 30 turns")
	end := d.position()
	assert.Contains(t, d.says(":set rows 1", ":save game.record"), "The later moves are kept")
	d = open(t, "game.record")
	d.do(":revert rows", ":jump end")
	assert.Equal(t, end, d.position())
}

func TestChoosingDifferentlyKeepsABranch(t *testing.T) {
	d := workshop(t, "tictactoe")
	assert.Contains(t, d.fails(":branch"), "no branches")
	d.do("a1", "b1", "a2", "b2")
	first := d.position()
	d.do(":jump 2", "b1", ":redo 2")
	assert.Equal(t, first, d.position(), "the same choice keeps the later moves")

	d.do(":jump 2", "c3")
	second := d.position()
	assert.Equal(t, "1 parts from this game in turn 2, and reaches turn 5", d.says(":branch"))
	d.do(":branch 1")
	assert.Equal(t, first, d.position())
	d.do(":branch 1")
	assert.Equal(t, second, d.position())
}

func TestBranchesAreSavedWithTheGame(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 4 turns")
	first := d.position()
	d.do(":jump 2", "P1:gain(5)", ":auto 2 turns", ":save game.record")
	second, listed := d.position(), d.do(":branch")
	assert.Equal(t, 1, strings.Count(read(t, "game.record"), "turn 1 "), "what the lines share is written once")

	opened := open(t, "game.record")
	assert.Equal(t, listed, opened.do(":branch"))
	opened.do(":branch 1")
	assert.Equal(t, first, opened.position())
	opened.do(":branch 1")
	assert.Equal(t, second, opened.position())
}

func TestASeedKeepsTheBotsMovesAfterARuleEdit(t *testing.T) {
	d := workshop(t, "pig")
	d.do(":auto 3", "function helper() end", ":auto rest")
	assert.Equal(t, "goal_reached after 60 turns, scores 43 101, won by P2", d.timeline().Record().Outcome)
}

func TestABranchThatWasLeftUnderOtherRulesPlaysToItsEnd(t *testing.T) {
	for _, c := range []struct {
		game  string
		lines []string
	}{
		{"divorce", []string{":new 23", `variant.remove_card("Leak")`, "draw"}},
		{"ushers", []string{":new 3", `variant.remove_card("red 4")`, "P1:gain(1)"}},
		{"ushers", []string{":new 3", `variant.remove_card("red 4")`, ":undo", "P1:gain(1)"}},
	} {
		d := workshop(t, c.game)
		d.do(c.lines[0], ":auto rest", ":jump 4", ":jump end")
		end := d.position()
		d.do(":jump 4")
		d.do(c.lines[1:]...)
		d.do(":revert", ":save game.record")
		for _, d := range []*driver{d, open(t, "game.record")} {
			assert.NotContains(t, d.says(":branch 1"), "note:")
			assert.Equal(t, end, d.position(), c.lines)
		}
	}
}

func TestABranchThatCannotBePlayedSaysWhereItStops(t *testing.T) {
	d := workshop(t, "tictactoe")
	d.do("a1", "b1", "a2", "b2", ":jump 2", "c3", ":save game.record")
	rewrite(t, "game.record", "a2\n", "z9\n")
	assert.Contains(t, open(t, "game.record").says(":branch 1"), "the replay stops")
}

func TestPassesThatOtherRulesDoNotAskForComeBack(t *testing.T) {
	for _, c := range [][]string{
		{":new 34", ":auto rest", ":jump 4", ":set rows 1", ":undo"},
		{":new 77", ":auto 10 turns", ":show", ":set rows 2", ":undo 3"},
	} {
		d := workshop(t, "ushers")
		d.do(c[:2]...)
		end := d.timeline().Record().String()
		assert.Contains(t, d.says(c[2:]...), "the game first goes differently")
		d.do(":save game.record")
		assert.NotContains(t, d.timeline().Record().String(), "of 0: pass", "a test does not hold them")
		opened := open(t, "game.record")
		assert.NotContains(t, opened.says(":load game.record"), "diverges")
		for _, d := range []*driver{d, opened} {
			assert.NotContains(t, d.says(":revert rows", ":jump end"), "the replay stops")
			assert.True(t, strings.HasPrefix(d.timeline().Record().String(), end), d.timeline().Record().String())
		}
	}
}

func TestRedoingMoveByMoveUnderOtherRulesKeepsOneBranch(t *testing.T) {
	d := workshop(t, "ushers")
	d.do(":new 3", ":auto rest")
	end := d.position()
	d.do(":jump 2", `variant.add_cards("deck", { { name = "joker", family = "red", rank = 9 } })`)
	for range 30 {
		d.do(":redo")
	}
	assert.Len(t, d.session.Travel.Branches(), 1)
	d.do(":revert", ":branch 1")
	assert.Equal(t, end, d.position())
}

func TestATurnThatOtherRulesEndedEarlyGoesOnAfterARevert(t *testing.T) {
	d := workshop(t, "divorce")
	d.do(":new 23", ":auto 10 turns")
	end := d.position()
	d.do(":jump 8", `variant.remove_card("Leak")`, ":redo", ":revert")
	assert.NotContains(t, d.says(":jump end"), "the replay stops")
	assert.Equal(t, end, d.position())
}
