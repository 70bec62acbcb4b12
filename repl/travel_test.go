package repl

import (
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
	d.do(":jump 1", `variant.wrap("turn", function(base, player) if player == P2 then player:choose("wave") end base(player) end)`)
	assert.Contains(t, d.says(":jump end"), "The later moves are kept")
	d.do(":revert", ":jump end")
	assert.Equal(t, end, d.position())
}
