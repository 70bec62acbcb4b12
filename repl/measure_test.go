package repl

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSimFromAPosition(t *testing.T) {
	d := workshop(t, "tictactoe")
	d.do("a1", "b1", "a2", "b2", "c1", "c2")
	before := d.position()
	// P1 wins at once on a3; on b3 or c3, P2 has one winning answer at best.
	text := d.says(":sim 300 here --bots random")
	assert.Contains(t, text, "from turn 7")
	assert.NotContains(t, text, ":new")
	assert.Regexp(t, `turns 7\.\d|turns 8\.\d`, text)
	assert.Equal(t, before, d.position())
}

// guessing is a game in which P1 holds the top card unseen, and wins by calling it odd or even.
var guessing = []string{
	`function rules.setup() end`,
	`function rules.turn(player)
	   local card = deck:top()
	   player:choose("call", { "odd", "uneven" })
	   game.finish("hands_empty", game.players[2 - card.rank % 2])
	 end`,
	":new 1",
}

func TestSimFromAPositionShufflesOnlyWhatNobodyHasSeen(t *testing.T) {
	d := workshop(t, "masque")
	d.do(guessing...)
	share := func(command string) string {
		return regexp.MustCompile(`P1 ([\d.]+)%`).FindStringSubmatch(d.says(command))[1]
	}
	assert.Regexp(t, `^(4[5-9]|5[0-4])`, share(":sim 2000 here --bots random"), "even a card that the turn holds in a local")
	assert.Contains(t, d.says(":sim 1 here --bots random"), "The 16 cards that nobody has seen are shuffled")
	fixed := share(":sim 50 here --keep-order --bots random")
	assert.Regexp(t, `^(100|0)\.0`, fixed)
	d.do("deck:top():show_to(P2)")
	assert.Equal(t, fixed, share(":sim 50 here --bots random"))
}

func TestSimFromAPositionKeepsAStackedDeckStacked(t *testing.T) {
	d := workshop(t, "seated")
	d.do(`variant.wrap("arrive", function(base, side)
	        if side == "bride" and #deck > params.packet then error("the Bride has left her packet") end
	        return base(side)
	      end)`, ":auto 5 turns")
	for _, step := range []string{":show", "P1:gain(game.current_player().seat) deck:top():show_to(P1)",
		":before P1:gain(1)"} {
		assert.Contains(t, d.says(step, ":sim 20 here --bots random"), "as far as rules.narrow_deal allows")
	}
	assert.Contains(t, d.fails("function rules.narrow_deal() end", ":sim 20 here --bots random"), "left her packet")
}

func TestSimFromTheMiddleOfATurnInEveryKindOfGame(t *testing.T) {
	inWorkshop(t)
	for _, game := range []string{"noblemen", "court", "seated", "hubert", "pig"} {
		d := open(t, game)
		for _, step := range []string{":show", ":auto 7", "P1:gain(1)"} {
			assert.Contains(t, d.says(step, ":sim 3 here --bots random"), "0 failed", game)
		}
	}
}

func TestAListedGameOpensAtThePrompt(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":set bonus 3")
	found := regexp.MustCompile(`margin, (\d+):\s+(:new .*)`).FindStringSubmatch(d.do(":sim 20 --bots random"))
	require.NotNil(t, found)
	d.do(found[2])
	scores := d.timeline().Outcome().Scores
	assert.Equal(t, found[1], d.value(strings.NewReplacer("[", "math.abs(", " ", "-", "]",
		")").Replace(fmt.Sprint(scores))))
}

func TestCompareMeasuresTheSessionsChanges(t *testing.T) {
	d := workshop(t, "masque")
	assert.Contains(t, d.fails(":compare"), "nothing to compare")
	rewrite(t, "masque/game.lua", "+ params.bonus", "+ 5")
	assert.Regexp(t, `score [\d.]+ [\d.]+ \+.{5,30} higher`, d.says(":compare 100 --bots random"))
	assert.Contains(t, d.fails(":compare 0"), "not a whole number")
	d.do("function rules.worth(card) return 1 / (#deck > 0 and 1 or nil) end")
	assert.Contains(t, d.fails(":sim 30 --bots random"), "edit 1:1")
}

func TestCompareGivesAFirstLookAndThenTheLearnersVerdict(t *testing.T) {
	if testing.Short() {
		t.Skip("it trains")
	}
	inWorkshop(t)
	require.NoError(t, os.WriteFile("pick.lua", []byte(`local game = require("game")
		game.about { title = "Pick", players = 2 }
		game.endings { done = "Both have picked." }
		local params = game.params { prize = 2 }
		local die = game.die("die", 2)
		function game.rules.turn(player)
		  player:gain(player:choose("take", { "prize", "roll" }) == "prize" and params.prize or die:roll())
		  if game.turn() == 2 then game.finish("done") end
		end`), 0o666))
	d := open(t, "pick.lua")
	d.do(":set prize 10")
	look, verdict, _ := strings.Cut(d.says(":compare 200"), "Now for bots that try")
	assert.Regexp(t, `^First look, from \d+ games of random play.* raises the mean score from 1\.[78]\d* to [56]\.`, look)
	assert.Regexp(t, `bots: learned.* raises the mean score from (2|1\.9)[\d.]* to (10|9\.9)`, verdict)

	// A listed game opens with the very learner that played it.
	d.do(":set prize 10", "function rules.score(player) return player:points() * player.seat end")
	found := regexp.MustCompile(`margin, (\d+):\s+(:new .*learned@.*)`).FindStringSubmatch(d.do(":sim 50"))
	require.NotNil(t, found)
	d.do(found[2])
	assert.Equal(t, "10", d.value("P1:points()"))
}
