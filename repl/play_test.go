package repl

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/session"
	"houserules/runtime/text"
)

func TestEveryGamePlaysToItsEndByNumbers(t *testing.T) {
	inWorkshop(t)
	for _, game := range files.BuiltInGames() {
		t.Run(game, func(t *testing.T) {
			d, stream, content := open(t, game), table.Stream(7), ""
			for d.timeline().Pending() != nil {
				require.LessOrEqual(t, len(d.menu()), 100)
				content = d.do(fmt.Sprint(1 + stream.Below(len(d.menu()))))
				for line := range strings.SplitSeq(content, "\n") {
					require.LessOrEqual(t, text.Width(line), textview.Columns, line)
				}
			}
			assert.Contains(t, content, "Game over after")
			end := d.position()
			d.do(":save! game.record", ":jump 2", ":load game.record")
			assert.Equal(t, end, d.position())
		})
	}
}

func TestLabelsPickOptions(t *testing.T) {
	d := workshop(t, "ushers")
	d.do(`function rules.links() return true end`, "START a row", "pa")
	assert.Contains(t, d.fails("seat"), "names more than one option")
	assert.Contains(t, d.fails("99"), "Choose from 1 to 4")
	assert.Contains(t, d.fails("strat a row"), `Did you mean "start a row"?`)
	assert.Contains(t, d.fails("undo"), "Commands begin with a colon")
	assert.Contains(t, d.fails(":udno"), `Did you mean ":undo"?`)
	assert.Contains(t, d.do("row1 left"), "P1 chooses: seat P1.row1, left.")
}

func TestANameInLuaNeverMakesAMove(t *testing.T) {
	d := workshop(t, "masque")
	d.do(`function rules.turn(player) player:choose("take", { deck, discard }) end`)
	before := d.position()
	assert.Contains(t, d.says("deck"), "That is Lua")
	assert.Equal(t, before, d.position())
	assert.Contains(t, d.do("take deck"), "P1 chooses: take deck")
}

func TestALongProductIsPickedPartByPart(t *testing.T) {
	d := workshop(t, "masque")
	text := d.do(`function rules.turn(player) player:may("bid", { "a", "b", "c" }, game.range(1, 10), game.range(1, 7)) end`)
	assert.Contains(t, text, "2) bid b ... (70)")
	assert.Contains(t, text, "4) pass")
	assert.Contains(t, d.do("2"), "3) bid b, 3 ... (7)")
	assert.Contains(t, d.do(""), "1) bid a ... (70)")
	assert.Contains(t, d.do("c", "4", "5"), "P1 chooses: bid c, 4, 5.")
	assert.Contains(t, d.do("bid a, 10, 1"), "P2 chooses: bid a, 10, 1.")
	assert.Len(t, strings.Split(d.says(":options"), "bid"), 211)
}

func TestAnUnchangedTableIsNotDrawnAgain(t *testing.T) {
	d := workshop(t, "masque")
	d.do(`function rules.turn(player) player:may("nod") player:may("go") discard:draw(deck) end`, ":show")
	assert.NotContains(t, d.do("1"), "deck (")
	assert.Contains(t, d.do("1"), "deck (9")
	assert.Contains(t, d.do(":show"), "deck (9")
}

func TestAutoStopsWhereItIsTold(t *testing.T) {
	d := workshop(t, "ushers")
	for _, step := range [][2]string{{":auto turn", "2"}, {":auto 3 turns", "5"}, {":auto round", "7"},
		{":auto until game.turn() > 19", "20"}} {
		d.do(step[0])
		assert.Equal(t, step[1], d.value("game.turn()"), step[0])
	}
	assert.Contains(t, d.do(":auto until true"), "holds already")
	assert.Contains(t, d.fails(":auto until dekc"), `"deck"`)
	assert.Contains(t, d.fails(":auto sideways"), ":auto cannot be used like that")
	before := d.position()
	d.do(":auto", ":undo")
	assert.Equal(t, before, d.position())
	assert.Contains(t, d.do(":auto rest"), "Game over after 48 turns")
	assert.Contains(t, d.fails("1"), "the game is over")
}

func TestAutoReplaysASimulatedGame(t *testing.T) {
	inWorkshop(t)
	for game, bots := range map[string][]string{"ushers": {"random"}, "masque": {"mcts:5", "random"},
		"court": {"random", "greedy"}} {
		o := options(game)
		o.Seed, o.Bots, o.Auto = sim.DealSeed(1, 3), bots, true
		d := drive(t, o, &screen{})
		kinds, err := lineup.Parse(bots, d.game())
		require.NoError(t, err)
		arm := sim.Arm{Game: d.game(), Bots: kinds}
		seated, err := arm.Seat()
		require.NoError(t, err)
		seated.Begin(o.Seed, 0)
		outcome, err := seated.Match.Play()
		require.NoError(t, err)
		assert.Equal(t, record.Outcome(d.game().Definition(), outcome), d.timeline().Record().Outcome, game)
		assert.Equal(t, seated.Match.Table.Digest(), d.timeline().Match().Table.Digest(), game)
		assert.Contains(t, d.do(":undo"), "to choose")
	}
}

func TestAutoStopsBeforeAFaultOfTheSimulatedGame(t *testing.T) {
	d := workshop(t, "ushers")
	d.do(`variant.wrap("turn", function(base, player) base(player) if #deck < 40 then error("oh") end end)`)
	assert.Contains(t, d.fails(":new 5 --auto"), "oh")
	assert.Equal(t, "9", d.value("game.turn()"))
}

func TestTimeTravelIsExact(t *testing.T) {
	d := workshop(t, "masque")
	var positions [][]any
	for d.timeline().Pending() != nil {
		positions = append(positions, d.position())
		d.do("1")
	}
	end := d.position()
	for i := len(positions) - 1; i >= 0; i-- {
		d.do(":undo")
		require.Equal(t, positions[i], d.position())
	}
	assert.Contains(t, d.fails(":undo"), "nothing to undo")
	d.do(":redo 3")
	assert.Equal(t, positions[3], d.position())
	d.do(":jump 6")
	assert.Equal(t, "6", d.value("game.turn()"))
	d.do(":jump start", ":jump end")
	assert.Equal(t, end, d.position())
	d.do(":undo 2", "1", "1")
	assert.Equal(t, end, d.position(), "the dice fall the same way")
	assert.Contains(t, d.fails(":jump 500"), "there is no turn 500")
	assert.Contains(t, d.do(":log"), "Turn 1: P1.")
	assert.Equal(t, 2, strings.Count(d.do(":log 2"), "Turn "))
}

func TestWhyNamesTheRuleAndLine(t *testing.T) {
	d := workshop(t, "masque")
	card := d.value("hand[P1][1].name")
	assert.Contains(t, d.says(":why play "+card), "is an option")
	assert.Contains(t, d.says(":why play Unicorn"), "is no candidate")
	assert.Contains(t, d.says(":why pass"), "is no candidate")

	d.do("function rules.banned(card)", "  local name = card.name", fmt.Sprintf("  return name == %q", card), "end")
	before := d.position()
	assert.Contains(t, d.says(":why "+card), "forbidden by rules.banned, at edit 1:3 3 | return name ==")
	assert.Equal(t, before, d.position())

	d.do(":revert", "function rules.playable(card)",
		fmt.Sprintf("  return not rules.banned(card) and card.name ~= %q", card), "end")
	assert.Contains(t, d.says(":why "+card), "forbidden by rules.playable, at edit 1:2",
		"the last rule called was not the reason")
}

func TestHintFindsTheWinningMove(t *testing.T) {
	d := workshop(t, "tictactoe")
	d.do("a1", "b1", "a2", "b2")
	before := d.position()
	lines := strings.Split(d.do(":hint 200"), "\n")
	assert.Regexp(t, `a3 +100%`, lines[1])
	assert.Equal(t, before, d.position())
}

func TestBotsPlayTheOtherSeats(t *testing.T) {
	d := workshop(t, "tictactoe")
	d.do(":bots greedy", ":seat 2")
	before := d.position()
	assert.Contains(t, d.do("1"), "Turn 4: P2 to choose")
	d.do(":undo")
	assert.Equal(t, before, d.position())
	assert.Contains(t, d.do(":redo"), "Turn 4: P2 to choose")
	assert.Contains(t, d.fails(":bots genius"), "genius")
}

func TestTheLogSaysWhichOfIdenticalCardsWasChosen(t *testing.T) {
	d := workshop(t, "bloodlines")
	assert.Regexp(t, `chooses: marry subject \(P\d\.territory\d+ #\d+\), subject \(`, d.says(":auto 40 turns", ":log"))
}

func TestTheFirstWordsOfAPartAreEnough(t *testing.T) {
	d := workshop(t, "masque")
	d.do(`function rules.turn(player) player:choose("go", { "Red Hill", "Red Sea", "Red", "Old Mill" }, { 1, 2 }) end`)
	assert.Contains(t, d.do("old 2"), "P1 chooses: go Old Mill, 2")
	assert.Contains(t, d.do("red 1"), "P2 chooses: go Red, 1", "a whole part comes first")
	assert.Contains(t, d.fails("go old"), "names more than one option")
}

func TestTheOpponentIsALearnerOnceOneProvesStronger(t *testing.T) {
	inWorkshop(t)
	// The prize comes too late for a search, which takes the point that it can see.
	writeFile(t, "wait.lua", `local game = require("game")
		game.about { title = "Wait", players = 2 }
		game.endings { done = "Forty turns have passed." }
		local saved = game.each_player(game.counter, "saved")
		function game.rules.turn(player)
		  if game.turn() <= 2 then
		    if player:choose("take", { "coin", "bond" }) == "coin" then player:gain(1) else saved[player]:set(5) end
		  end
		  if game.turn() >= 39 then player:gain(saved[player]:get()) end
		  if game.turn() == 40 then game.finish("done") end
		end`)
	o := options("wait.lua")
	o.People, o.Learn = []int{0}, true
	d := drive(t, o, &screen{})
	require.Eventually(t, func() bool { return !d.session.Seats.IsLearning() }, time.Minute, 10*time.Millisecond)
	assert.Contains(t, d.says(":hint 20"), "played by a bot that has learnt the game")
	assert.Contains(t, d.says(":bots"), "learned, learned")
	assert.Contains(t, d.says("take coin"), "P2 wins")
}

func TestAnInterruptStopsASearchOrTraining(t *testing.T) {
	for _, bots := range []string{"mcts:1000000", "learned:1000"} {
		d := workshop(t, "noblemen")
		d.do(":bots " + bots)
		before := d.position()
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		_, err := d.session.Play.Auto(ctx, session.Span{})
		cancel()
		require.ErrorIs(t, err, context.DeadlineExceeded, bots)
		assert.Equal(t, before, d.position(), "a search that was stopped makes no move")
	}
}
