package script_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

const displayedGame = `local game = require("game")
game.about { players = 2 }
game.params { limit = 7 }
local rules = game.rules
local deck = game.deck("deck", {
  { name = "Spy", kind = "agent", cost = 2, looks = 3, power = "peek", text = "Look at {looks} of {limit}. {T}" },
  { name = "Wall", kind = "stone", cost = 1, tall = true },
  { name = "Moat" }, { name = "Keep" },
}, { shuffled = false })
local row, hand = game.row("row"), game.each_player(game.hand, "hand")
local crown, passes, status = game.token("crown"), game.counter("passes"), game.mark("status")
function rules.peek() end
function rules.setup()
  row:draw(deck, 2)
  deck:shuffle()
  hand[game.players[2]]:draw(deck)
  crown:put(game.players[1])
  passes:add(1)
  status[row[1]] = "tired"
  status[row[1]] = nil
end
function rules.turn() end
`

func openDisplayed(t *testing.T, more string, sets ...ruleset.Setting) (*script.Game, error) {
	file := filepath.Join(t.TempDir(), "game.lua")
	require.NoError(t, os.WriteFile(file, []byte(displayedGame+more), 0o600))
	return script.Open(ruleset.Name{Game: file, Sets: sets}, script.Options{})
}

// afterSetup returns the first seat's picture and log.
func afterSetup(t *testing.T, more string) (drawn, log string, err error) {
	game, err := openDisplayed(t, more)
	if err != nil {
		return "", "", err
	}
	rules, err := game.Rules()
	require.NoError(t, err)
	m, narrator := match.New(rules), picture.NewNarrator(0)
	m.Observe(narrator.Observer())
	m.Begin(1, table.AllSeats(2))
	require.NoError(t, m.PlayStep())
	drawn, err = rules.Picture(m, 0)
	return drawn, strings.Join(narrator.Take(), "\n"), err
}

func TestHintsGiveACardItsFace(t *testing.T) {
	game, err := openDisplayed(t, `
		game.display { colour_by = "kind", colours = { agent = "Red" } }
		game.display { symbols = { agent = "♠", tall = "↑" }, colours = { stone = "#00AA00" } }`,
		ruleset.Setting{Name: "card.Spy.looks", Value: "4"}, ruleset.Setting{Name: "limit", Value: "9"})
	require.NoError(t, err)
	assert.Empty(t, game.Doubts())
	assert.Equal(t, picture.Face{
		Name: "Spy", Brief: "Spy (agent)", Short: "Spy", Corner: "2", CornerName: "cost",
		Colour: "#c62828", Suit: "agent", Symbol: "♠", Text: "Look at 4 of 9. {T}",
	}, game.Style().Face(0))
	wall := game.Style().Face(1)
	assert.Equal(t, picture.Colour("#00aa00"), wall.Colour)
	assert.Equal(t, []picture.Badge{{Text: "tall", Symbol: "↑"}}, wall.Fields)
}

func TestAPicturePlacesSomeThingsAndTheRestFollow(t *testing.T) {
	drawn, _, err := afterSetup(t, `game.display { hide = "passes" }
		function rules.picture(viewer)
		  local rival = viewer:next()
		  return {
		    "Siege",
		    { layout = "tree", row[1], row[2], { title = "Theirs", hand[rival][1] } },
		    { title = rival, "Thinking", false },
		    { note = "strong", on = row[2] },
		    { title = "Odds", { note = "2 to 1" }, { note = "rising" } },
		  }
		end`)
	require.NoError(t, err)
	assert.Equal(t, `Siege
Spy
├ Wall [strong]
└ Theirs: ?
Odds: 2 to 1, rising
deck: 1 card
crown on P1
P1 (you) [crown]  empty: hand
P2  Thinking; hand: 1 card
Spy: Look at 3 of 7. {T}
`, drawn)
}

func TestAPictureOfTextAloneIsShownAsItIs(t *testing.T) {
	drawn, _, err := afterSetup(t, `function rules.picture() return { "  one", 2, game.depict(row) } end`)
	require.NoError(t, err)
	assert.Equal(t, "  one\n2\nrow: Spy, Wall\n", drawn)
}

func TestTheLogSpeaksTheGamesWords(t *testing.T) {
	_, log, err := afterSetup(t, "")
	require.NoError(t, err)
	assert.Contains(t, log, "passes goes from 0 to 1.\nThe status of Spy is now tired.\nSpy loses its status mark.")

	_, log, err = afterSetup(t, `game.display { hide = "passes", log = {
		row = false, hand = "{owner} pockets {it}.", crown = "{now} is crowned.", status = "{it} is {now}." } }`)
	require.NoError(t, err)
	assert.Equal(t, "deck is shuffled.\nP2 pockets a card.\nP1 is crowned.\nSpy is tired.", log)
}

func TestMistakesInHintsAreNamed(t *testing.T) {
	returning := func(list string) string { return "function rules.picture() return " + list + " end" }
	for source, message := range map[string]string{
		`game.display { color_by = "kind" }`:                                                     `Did you mean "colour_by"`,
		`game.display { colours = { agent = "mauve" } }`:                                         `colours["agent"], not the text "mauve"`,
		`game.display { hide = { passes } }`:                                                     "a name in quotes",
		`game.display { log = { crown = "{who} wins" } }`:                                        "quotes only {it}, {now}",
		`game.display { pieces = { cube = -1 } }`:                                                "from 0 to 1000",
		`game.display { shapes = { deck = "round" } }`:                                           `"square" or "hex"`,
		`game.display { text = function() return {} end }`:                                       "must return text or nil",
		`game.display { text = function() deck:shuffle() end }`:                                  "in the text of a card",
		returning(`{ { titel = "A" } }`):                                                         `Did you mean "title"`,
		returning(`{ { layout = "up" } }`):                                                       `the layout "up"`,
		returning(`{ row, print }`):                                                              "cannot draw",
		returning(`{ { note = "a", color = "red" } }`):                                           `Did you mean "colour"`,
		`function rules.picture() local a = {}; a[1] = a; return a end`:                          "more than 100 deep",
		`function rules.picture() local a = {}; for _ = 1, 60 do a = { a, a } end; return a end`: "steps",
	} {
		_, _, err := afterSetup(t, source)
		assert.ErrorContains(t, err, message, source)
	}
}

func TestMisspeltNamesInHintsAreDoubted(t *testing.T) {
	game, err := openDisplayed(t, `game.display { hide = { "pases", "absent" }, corner = "costs",
		text = function(card) return card.name == "Moat" and "{lookz} {cost}" end }`)
	require.NoError(t, err)
	doubts := strings.Join(game.Doubts(), "\n")
	for _, words := range []string{`Did you mean "passes"`, `Did you mean "cost"`, `Did you mean "looks"`, "{cost}, which is blank"} {
		assert.Contains(t, doubts, words)
	}
	assert.NotContains(t, doubts, "absent")
}
