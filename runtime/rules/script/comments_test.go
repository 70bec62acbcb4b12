package script_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnEndingSeesTheNewRoundHoweverItIsSpelt(t *testing.T) {
	for _, round := range []string{`game.round()`, `game["round"]()`, `game["ro" .. "und"]()`} {
		m, err := newProject(t, map[string]string{"g/game.lua": preamble + `function rules.turn() end
			function rules.ending() if ` + round + ` > 3 then return "done" end end`}).play(asked{})
		require.NoError(t, err)
		assert.Equal(t, 6, m.Turns, round)
	}
}

func TestMistakesInHooksAreFoundInCodeAlone(t *testing.T) {
	for top, want := range map[string]string{
		"-- Do not write function rules:turn(player)\n":        "",
		"local help = 'function rules:turn(player)'\n":         "",
		"function game . rules : setup () end\n":               "cannot be defined with a colon",
		"function rules.scoring() end -- see rules.scoring\n":  "nothing calls rules.scoring",
		"function rules.scoring() end game.rules.scoring ()\n": "",
		"function setup () end -- call setup( later\n":         "nothing calls the function setup",
		"function setup() end;setup()\n":                       "",
	} {
		_, err := newProject(t, oneTurn(top, "")).load(asked{})
		if want == "" {
			assert.NoError(t, err, top)
		} else {
			assert.ErrorContains(t, err, want, top)
		}
	}
}

func TestAWordInACommentNamesNoOption(t *testing.T) {
	game, err := newProject(t, oneTurn("-- strangers\n", `player:choose("greet", deck)`)).load(asked{})
	require.NoError(t, err)
	assert.NoError(t, game.CheckOptionWords("greet King"))
	assert.ErrorContains(t, game.CheckOptionWords("strangers"), "never says")
	assert.ErrorContains(t, game.CheckOptionWords("choose"), "never says")
}

func TestAKeyThatIsReadAsAFieldIsNoDoubt(t *testing.T) {
	const top = `local kit = { enable = function(key, parts) return key ~= "enabled" and parts.enabled end }` + "\n"
	game, err := newProject(t, oneTurn(top, "")).load(asked{})
	require.NoError(t, err)
	assert.Empty(t, game.Doubts())
}

func TestARuleHasItsComment(t *testing.T) {
	const top = "--- A player\n--- does nothing.\n---@param player Player\n"
	game, err := newProject(t, oneTurn(top, "")).load(asked{})
	require.NoError(t, err)
	assert.Equal(t, "A player does nothing.", game.Doc(game.RuleList()[0].Latest()))
}
