package bot

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

var puzzleGames = flag.Int("puzzle-games", 40, "the number of games that a search plays of each puzzle")

// A puzzle defines act(), and then either answer(), which P1 must name, or ask(), which puts a
// decision named "guess" to P1 and returns whether it was right.
const puzzleFrame = `
local game, list = require("game"), require("list")
game.about { players = 3 }
game.endings { done = "The guess was made." }
local names = { "A", "B", "C", "D" }
local deck = game.deck("deck", { { name = "A", rank = 1 }, { name = "B", rank = 2 }, { name = "C", rank = 3 },
  { name = "D", rank = 4 } })
local hand, open = game.each_player(game.hand, "hand"), game.pile("open")
local box, row = game.pile("box", { visible = "nobody" }), game.row("row", { visible = "nobody" })
local P1, P2, P3 = unpack(game.players)
local card = game.card
local function lay_out(pile) for _, name in ipairs(names) do open:add(card(name)) pile:add(card(name)) end end
local function in_secret(p, ...) local a, b = ... return game.secretly(function() return p:choose(a, b) end) end
local act, answer
local function ask() return P1:choose("guess", names) == answer() end
%s
game.rules.answer = answer
local wait = %d
function game.rules.turn()
  if game.turn() == 1 then act() end
  if game.turn() > wait then game.finish("done", ask() and P1 or P2) end
end`

type puzzle struct {
	game *script.Game
	// chance is the best that P1 has, if the others play at random.
	chance float64
	// plain means that the answer follows from the moves alone, with no reasoning about the rules.
	plain bool
}

// eachPuzzle runs a test on each puzzle, with the guess in the turn of the act and then two turns later.
func eachPuzzle(t *testing.T, test func(t *testing.T, p puzzle)) {
	archive, err := txtar.ParseFile("testdata/puzzles.txtar")
	require.NoError(t, err)
	for _, file := range archive.Files {
		name, odds, _ := strings.Cut(file.Name, ": ")
		var wins, games float64
		_, err := fmt.Sscanf(odds, "%g in %g", &wins, &games)
		require.NoError(t, err, file.Name)
		for wait, when := range map[int]string{0: "at once", 2: "later"} {
			t.Run(name+", "+when, func(t *testing.T) {
				path := filepath.Join(t.TempDir(), "puzzle.lua")
				require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, puzzleFrame, file.Data, wait), 0o600))
				game, err := script.Open(ruleset.Name{Game: path}, script.Options{})
				require.NoError(t, err)
				test(t, puzzle{game, wins / games, strings.HasSuffix(odds, "plainly")})
			})
		}
	}
}

// atGuess lets a decider make P1's guess, and leaves its other choices to chance.
func atGuess(m *match.Match, guesser match.DeciderFunc) {
	other := m.Deciders[0]
	m.Deciders[0] = match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		if d.Name() == "guess" {
			return guesser(m, d)
		}
		return other.Decide(m, d)
	})
}

// luck returns how far a share of some games may lie from its chance.
func luck(chance float64, games int) float64 {
	const deviations = 4
	return deviations * math.Sqrt(chance*(1-chance)/float64(games))
}

func TestASearchWinsPuzzlesAsOftenAsItsSeatCan(t *testing.T) {
	eachPuzzle(t, func(t *testing.T, p puzzle) {
		m, player, wins := newMatch(t, p.game), newBot(t, MCTS(24), p.game), 0.0
		for seed := range uint64(*puzzleGames) {
			begin(m, seed)
			player.Sit(m, 0, Seed(seed, 3))
			atGuess(m, player.Decide)
			outcome, err := m.Play()
			require.NoError(t, err)
			require.Zero(t, player.(*search).Guesses())
			wins += outcome.Shares[0]
		}
		assert.InDelta(t, p.chance, wins/float64(*puzzleGames), luck(p.chance, *puzzleGames))
	})
}

// shownTo returns all that P1 is given at a decision: the log, the picture, the options and a script's view.
func shownTo(t *testing.T, m *match.Match, d *match.Decision, narrator *picture.Narrator) string {
	drawn, err := m.Rules.(*script.Rules).Picture(m, 0)
	require.NoError(t, err)
	var view table.Redactor
	seen := view.SeeRenumbered(m.Table, 0)
	return fmt.Sprintln(strings.Join(narrator.Take(), "\n"), drawn, match.Labels(d.Labelled()), seen.Digest())
}

// The player here keeps an option for as long as it wins after the same sights, and so comes to
// profit from any leak.
func TestWhatASeatIsShownGivesNoPuzzleAway(t *testing.T) {
	const games = 200
	eachPuzzle(t, func(t *testing.T, p puzzle) {
		if p.chance == 1 || strings.Contains(t.Name(), "in_tables") {
			return // Only a search is blind to a position that is no number.
		}
		var stream table.Stream
		positions := infoset.FindPositions(newMatch(t, p.game).Rules)
		m, losses, wins, shown := newMatch(t, p.game), map[string]int{}, 0.0, ""
		for seed := range uint64(games) {
			begin(m, seed)
			narrator := picture.NewNarrator(0)
			m.Observe(narrator.Observer())
			atGuess(m, func(m *match.Match, d *match.Decision) (match.Choice, error) {
				shown = shownTo(t, m, d, narrator)
				options := infoset.SortOptions(nil, d, d.Options())
				choice := infoset.AnyWithKey(options, options[losses[shown]%len(options)].Key, &stream)
				return positions.Blind(d, choice, &stream), nil
			})
			outcome, err := m.Play()
			require.NoError(t, err)
			wins += outcome.Shares[0]
			if outcome.Shares[0] == 0 {
				losses[shown]++
			}
		}
		assert.Less(t, wins/games, p.chance+luck(p.chance, games), "the last game showed\n%s", shown)
	})
}

// A script looks at its seat's view, which follows the moves but draws no conclusions from the rules.
func TestAScriptReadsPlainAnswersAndNoFalseOnes(t *testing.T) {
	const games = 8
	eachPuzzle(t, func(t *testing.T, p puzzle) {
		conditions := map[string]*script.Condition{}
		for _, name := range []string{"A", "B", "C", "D"} {
			conditions[name], _ = p.game.Condition(fmt.Sprintf("rules.answer() == %q", name))
		}
		m, right := newMatch(t, p.game), 0
		for seed := range uint64(games) {
			begin(m, seed)
			atGuess(m, func(m *match.Match, d *match.Decision) (match.Choice, error) {
				for _, condition := range conditions {
					seen, _ := condition.Holds(m, 0)
					actual, _ := condition.Holds(m, table.Omniscient)
					assert.False(t, seen && !actual)
					if seen {
						right++
					}
				}
				return 0, nil
			})
			_, err := m.Play()
			require.NoError(t, err)
		}
		if p.plain {
			assert.Equal(t, games, right)
		}
	})
}
