package bot

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
)

// imagineAlong plays a random game. At each choice of a seat it imagines some worlds, and shows
// look each one as it stands at that decision. It returns the mind, for its counts.
func imagineAlong(t *testing.T, game *script.Game, seed uint64, worlds int, look func(actual, imagined *table.Table, seat int)) *probe {
	m, p := newMatch(t, game), newProbe(t, game, 0)
	seat := int(seed) % len(m.Deciders)
	begin(m, seed)
	p.Sit(m, seat, seed)
	p.look = func(imagined *match.Match, _ *match.Decision, _ []match.Choice) error {
		look(m.Table, imagined.Table, seat)
		return nil
	}
	atDecisions(m, seat, func(d *match.Decision) error {
		p.witness.list(d, d.Options())
		situation, err := p.witness.testify(m, d)
		require.NoError(t, err)
		p.consider(situation, seat)
		for range worlds {
			found, err := p.imagine()
			require.NoError(t, err)
			require.True(t, found, "%s with seed %d, %s: no world for %s", game.Name(), seed, m.When(), d.Name())
		}
		return nil
	})
	_, err := m.Play()
	require.NoError(t, err)
	return p
}

func cardsOn(t *table.Table) (cards []table.Card) {
	for pile := range table.Pile(t.PileCount()) {
		cards = append(cards, t.Cards(pile)...)
	}
	for grid := range table.Grid(len(t.Layout.Grids)) {
		for _, space := range t.Select(nil, grid, table.OccupiedSpaces) {
			if card, isCard := t.At(space).Card(); isCard {
				cards = append(cards, card)
			}
		}
	}
	return cards
}

// knownFaces counts the cards that a seat knows, by place and face.
func knownFaces(t *table.Table, seat int) map[[2]int32]int {
	counts := map[[2]int32]int{}
	for card, face := range t.Layout.CardFaces {
		if t.Knows(seat, table.Card(card)) {
			counts[[2]int32{int32(t.PlaceOf(table.Card(card))), face}]++
		}
	}
	return counts
}

func TestEveryGameCanBeImaginedAtEveryDecision(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		game, deals, worlds := load(t, id), 0, 0
		for seed := range uint64(scaled(4)) {
			p := imagineAlong(t, game, seed, 2, func(actual, imagined *table.Table, seat int) {
				cards := cardsOn(imagined)
				slices.Sort(cards)
				if len(cards) != len(actual.Layout.CardFaces) || len(slices.Compact(cards)) != len(actual.Layout.CardFaces) {
					t.Fatalf("%s: a card was lost or duplicated", id)
				}
				require.Equal(t, knownFaces(actual, seat), knownFaces(imagined, seat), id)
			})
			deals, worlds = deals+p.deals, worlds+p.worlds
		}
		t.Logf("%s: %.2f deals for each of %d worlds", id, float64(deals)/float64(worlds), worlds)
		assert.Less(t, deals, 3*worlds, id)
	}
}

func TestWorldsKeepCardsSeenInHiddenPlaces(t *testing.T) {
	// Private Eye shows the other hand, and a Scheme shows cards on their way into hands and Holdings.
	for _, id := range []string{"divorce", "regent"} {
		remembered := 0
		check := func(actual, imagined *table.Table, seat int) {
			for card, face := range actual.Layout.CardFaces {
				place := actual.PlaceOf(table.Card(card))
				pile, inPile := place.Pile()
				if !inPile || actual.VisibleTo(seat, place) || !actual.Knows(seat, table.Card(card)) {
					continue
				}
				remembered++
				cards := imagined.Cards(pile)
				if actual.Spec(pile).Shape.Ordered() {
					cards = cards[actual.Position(pile, table.Card(card)):][:1]
				}
				require.True(t, slices.ContainsFunc(cards, func(other table.Card) bool { return imagined.Layout.CardFaces[other] == face }), id)
			}
		}
		for seed := uint64(0); seed < 20 && remembered < 10; seed++ {
			imagineAlong(t, load(t, id), seed, 1, check)
		}
		assert.Positive(t, remembered, id)
	}
}

func TestWorldsDifferAndKeepAStackedDeck(t *testing.T) {
	decks, worlds := map[string]bool{}, 0
	positions := map[string]map[int]bool{"Bride": {}, "Groom": {}}
	imagineAlong(t, load(t, "seated"), 0, 20, func(_, imagined *table.Table, _ int) {
		order := ""
		for pile := range table.Pile(imagined.PileCount()) {
			for position, card := range imagined.Cards(pile) {
				name := imagined.Layout.FaceOf(card).Name
				if order += name; positions[name] != nil && !imagined.VisibleTo(0, table.InPile(pile)) {
					require.Equal(t, "deck", imagined.PileLabel(pile))
					positions[name][position] = true
				}
			}
		}
		decks[order], worlds = true, worlds+1
	})
	for position := range 52 {
		assert.Equal(t, position < 11, positions["Bride"][position], position)
		assert.Equal(t, position >= 11 && position < 22, positions["Groom"][position], position)
	}
	assert.Greater(t, len(decks), worlds*9/10)
}

// rankFirst returns the chances that seat 2 gives its first options, and the last card discarded.
func rankFirst(t *testing.T, game *script.Game, seed uint64, iterations int) (chances map[string]float64, discarded string) {
	m := newMatch(t, game)
	ranker, err := NewRanker(game, iterations)
	require.NoError(t, err)
	begin(m, seed)
	ranker.Sit(m, 1, seed)
	atDecisions(m, 1, func(d *match.Decision) error {
		ranking, err := ranker.Rank(context.Background(), m, d)
		require.NoError(t, err)
		chances = map[string]float64{}
		for _, ranked := range ranking {
			chances[d.Label([]match.Choice{ranked.Choice})[0].Parts[0]] = ranked.Win
		}
		discarded = m.Table.Layout.FaceOf(m.Table.Cards(1)[0]).Name
		return match.ErrStopped
	})
	_, err = m.Play()
	require.ErrorIs(t, err, match.ErrStopped)
	return chances, discarded
}

func TestAHiddenCardInALocalIsDealtAgain(t *testing.T) {
	chances, discarded := rankFirst(t, load(t, "guess.lua"), 3, 8000)
	require.Len(t, chances, 4)
	for name, chance := range chances {
		if name == discarded {
			assert.Zero(t, chance)
		} else {
			assert.InDelta(t, 1.0/3, chance, 0.035, name)
		}
	}
}

func TestForcingASeenCardDoesNotBiasTheOthers(t *testing.T) {
	for _, how := range []string{"chosen", "picked", "named"} {
		chances, played := rankFirst(t, load(t, "twins.lua", "how="+how), 3, 9000)
		require.Len(t, chances, 3)
		for name, chance := range chances {
			expected := 0.4
			if name == played {
				expected = 0.2
			}
			assert.InDelta(t, expected, chance, 0.03, "%s: %s after %s", how, name, played)
		}
	}
}

func TestAMarkStaysWithACardThatWasSeenToGetIt(t *testing.T) {
	imagineAlong(t, load(t, "parlour.lua", "secret=stain"), 1, 20, func(actual, imagined *table.Table, _ int) {
		stained := func(t *table.Table) (names []string) {
			for marking := range t.Markings {
				names = append(names, t.Label(marking.On, table.Omniscient))
			}
			return names
		}
		require.Len(t, stained(actual), 1)
		require.Equal(t, stained(actual), stained(imagined))
	})
}

func TestThinkingLeavesTheRealGameAlone(t *testing.T) {
	for _, id := range []string{"divorce", "wedding", "court", "noblemen"} {
		game := load(t, id)
		m, p := newMatch(t, game), newProbe(t, game, 4)
		play := func(think bool) table.Digest {
			begin(m, 5)
			p.Sit(m, 0, 5)
			atDecisions(m, 0, func(d *match.Decision) error {
				if think && m.Turns < 12 {
					p.trace(t, m, d)
				}
				return nil
			})
			_, err := m.Play()
			require.NoError(t, err)
			return m.Table.Digest()
		}
		assert.Equal(t, play(false), play(true), id)
	}
}
