package infoset_test

import (
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const clueOpening = `
local game, list = require("game"), require("list")
local rules = game.rules
game.endings { done = "The game is over." }
`

func TestAHistoryFitsManyCluesAtOnce(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/clues.txtar")
	require.NoError(t, err)
	for _, file := range archive.Files {
		game := loadSource(t, clueOpening+string(file.Data), nil)
		m, im := newMatch(t, game), newImaginer(t, game)
		for seed := range uint64(scaled(6)) {
			im.playAlong(t, m, seed, func(seat int, err error) {
				require.NoError(t, err, file.Name)
				require.True(t, im.Exact(), "%s, seed %d, %s", file.Name, seed, m.When())
				require.Equal(t, m.Table.Look(seat), im.sample(t, 2).Look(seat), file.Name)
			})
		}
	}
}

func TestCluesThatNoSearchCanFitAreReportedAndTheLatestIsKept(t *testing.T) {
	game := loadSource(t, clueOpening+`
game.about { players = 1 }
local secret, clue = game.counter("secret", { visible = "nobody" }), game.counter("clue")
local primes = { 61, 67, 71, 73 }
function rules.setup() secret:set(math.random(1e9)) end
function rules.turn(player)
  clue:set(secret:get() % primes[game.turn()] ^ 2 % 59)
  player:choose("wait", { 1, 2 })
  if game.turn() == #primes then game.finish("done") end
end`, nil)
	m, im := newMatch(t, game), newImaginer(t, game)
	im.playAlong(t, m, 1, func(_ int, err error) {
		require.NoError(t, err)
		prime := []int{61, 67, 71, 73}[m.Turns-1]
		assert.EqualValues(t, m.Table.Count(1), int(im.sample(t, 2).Count(0))%(prime*prime)%59)
	})
	assert.True(t, im.Forgets())
	assert.False(t, im.Sample(2).Possible())
}
