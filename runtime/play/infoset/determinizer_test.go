package infoset_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
)

func TestEveryBuiltInGameCanBeImaginedAtEveryDecision(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		game := load(t, id)
		m, im := newMatch(t, game), newImaginer(t, game)
		for seed := range uint64(1) {
			im.playAlong(t, m, seed, func(seat int, err error) {
				require.NoError(t, err, id)
				require.True(t, im.Exact(), "%s, seed %d, %s", id, seed, m.When())
				require.Equal(t, m.Table.Look(seat), im.sample(t, 2).Look(seat), id)
			})
		}
	}
}

// cardPositions notes where in a deck some cards lie in imagined games of Please Be Seated.
func cardPositions(t *testing.T, im *imaginer, worlds int) (positions map[string]map[int]bool, states int) {
	positions = map[string]map[int]bool{"Bride": {}, "Groom": {}}
	met := map[string]bool{}
	for range worlds {
		imagined := im.sample(t, 12)
		met[stateOf(imagined)] = true
		for card := range table.Card(len(imagined.Layout.CardFaces)) {
			if at := positions[imagined.Layout.FaceOf(card).Name]; at != nil {
				pile, _ := imagined.PlaceOf(card).Pile()
				require.Equal(t, "deck", imagined.PileLabel(pile))
				at[imagined.Position(pile, card)] = true
			}
		}
	}
	return positions, len(met)
}

func TestWorldsDifferAndKeepAStackedDeck(t *testing.T) {
	const worlds = 200
	game := load(t, "seated")
	m, im := newMatch(t, game), newImaginer(t, game)
	for _, fromSetup := range []bool{true, false} {
		m.DropObservers()
		m.Begin(1, table.Only(0))
		if !fromSetup {
			require.NoError(t, m.PlayStep())
		}
		im.log.Follow(m, 0, infoset.Filter{})
		m.SeatAll(match.DeciderFunc(func(*match.Match, *match.Decision) (match.Choice, error) {
			return 0, match.ErrStopped
		}))
		_, err := m.Play()
		require.ErrorIs(t, err, match.ErrStopped)
		require.NoError(t, im.catchUp(m))
		assert.Equal(t, fromSetup, im.Exact())

		positions, states := cardPositions(t, im, worlds)
		for position := range 52 {
			assert.Equal(t, position < 11, positions["Bride"][position], position)
			assert.Equal(t, position >= 11 && position < 22, positions["Groom"][position], position)
		}
		assert.Equal(t, worlds, states)
	}
}

func TestAnEditStartsTheHistoryAgainFromTheView(t *testing.T) {
	game := load(t, "divorce")
	m, im := newMatch(t, game), newImaginer(t, game)
	var got []string
	im.playAlong(t, m, 0, func(seat int, err error) {
		switch {
		case len(got) == 0:
			m.Table.SetPoints(seat, 3)
			require.ErrorIs(t, im.catchUp(m), infoset.ErrNoWorld)
			got = append(got, "edited")
		case err == nil:
			assert.False(t, im.Exact())
			assert.Equal(t, m.Table.Look(seat), im.sample(t, 2).Look(seat))
			got = append(got, "imagined")
		}
	})
	assert.Greater(t, len(got), 5)
}

var surveyed = flag.String("survey", "", "games or scripts for BenchmarkWorlds, in place of the built-in ones")

// BenchmarkWorlds follows random games, with 8 worlds at each decision of one seat. It reports the
// steps replayed to catch up and to mix, and the decisions at which no history fitted.
func BenchmarkWorlds(b *testing.B) {
	names := files.BuiltInGames()
	if *surveyed != "" {
		names = strings.Fields(*surveyed)
	}
	for _, name := range names {
		b.Run(name, func(b *testing.B) {
			game := load(b, name)
			m, im := newMatch(b, game), newImaginer(b, game)
			var seed uint64
			var decisions, mixing, inexact, lost float64
			for b.Loop() {
				im.playAlong(b, m, seed, func(_ int, err error) {
					decisions++
					if !im.Exact() {
						inexact++
					}
					if err != nil {
						lost++
						return
					}
					before := im.Work()
					for range 8 {
						im.Sample(12)
					}
					mixing += float64(im.Work() - before)
				})
				seed++
			}
			b.ReportMetric((float64(im.Work())-mixing)/decisions, "catching-up/decision")
			b.ReportMetric(mixing/decisions, "mixing/decision")
			b.ReportMetric(inexact, "inexact-decisions")
			b.ReportMetric(lost/float64(seed), "no-world/game")
		})
	}
}
