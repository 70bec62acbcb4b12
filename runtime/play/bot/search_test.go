package bot

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// contestWith plays a bot against random seats, in each seat in turn.
func contestWith(t *testing.T, game match.Game, kind Kind, games int) (wins, losses int) {
	m, player := newMatch(t, game), newBot(t, kind, game)
	for seed := range uint64(games) {
		place := int(seed) % len(m.Deciders)
		begin(m, seed)
		seat(m, player, place, seed)
		outcome, err := m.Play()
		require.NoError(t, err)
		require.Zero(t, player.(*search).Guesses())
		switch outcome.Shares[place] {
		case 1:
			wins++
		case 0:
			losses++
		}
	}
	return wins, losses
}

func TestSearchMastersSmallGames(t *testing.T) {
	_, losses := contestWith(t, load(t, "tictactoe"), MCTS(1000), scaled(60))
	assert.Zero(t, losses)
	wins, _ := contestWith(t, load(t, "connect4"), MCTS(1000), scaled(8))
	assert.Equal(t, scaled(8), wins)
}

func TestBotsBeatRandomPlayWithHiddenCards(t *testing.T) {
	wins, _ := contestWith(t, load(t, "court"), Greedy, 6)
	assert.GreaterOrEqual(t, wins, 5)
	wins, _ = contestWith(t, load(t, "seated"), MCTS(12), 6)
	assert.GreaterOrEqual(t, wins, 5)
}

// choicesOf returns the labels of seat 1's choices in a game in which the other seat plays at random.
func choicesOf(t *testing.T, game match.Game, kind Kind, seed uint64) (labels []string, err error) {
	m := newMatch(t, game)
	begin(m, seed)
	seat(m, newBot(t, kind, game), 0, seed)
	m.Observe(match.Observer{Chose: func(_ *match.Match, d *match.Decision, choice match.Choice) {
		if d.Seat == 0 {
			labels = append(labels, strings.TrimSuffix(d.Label([]match.Choice{choice})[0].Label, " #2"))
		}
	}})
	_, err = m.Play()
	return labels, err
}

func never(t *testing.T, kind Kind, text string) Kind {
	pattern, err := ParsePattern(text)
	require.NoError(t, err)
	return kind.Restricted(Restriction{Pattern: pattern})
}

func TestSearchPlansWhereGreedyGrabs(t *testing.T) {
	game := load(t, "shop.lua")
	for _, c := range []struct {
		kind  Kind
		first string
	}{
		{MCTS(60), "save"},
		{Greedy, "buy Cottage"},
		{never(t, MCTS(60), "card=manor*"), "buy Cottage"}, // it knows that saving is now in vain
		{never(t, Greedy, "buy"), ""},
	} {
		for seed := range uint64(5) {
			labels, err := choicesOf(t, game, c.kind, seed)
			require.NoError(t, err)
			if c.first == "" {
				assert.NotContains(t, strings.Join(labels, ";"), "buy")
			} else {
				assert.Contains(t, labels[0], c.first, c.kind.Name)
			}
		}
	}
}

func TestAGameCanGuideTheSearchButNotRandomPlay(t *testing.T) {
	sown := map[string]int{}
	for _, guide := range []string{"none", "evaluate", "weight"} {
		game := load(t, "guided.lua", "guide="+guide)
		for seed := range uint64(6) {
			labels, err := choicesOf(t, game, MCTS(40), seed)
			require.NoError(t, err)
			if labels[0] == "sow 5" {
				sown[guide]++
			}
			guided, _ := choicesOf(t, game, Random, seed)
			unguided, _ := choicesOf(t, load(t, "guided.lua"), Random, seed)
			assert.Equal(t, unguided, guided)
		}
	}
	assert.Less(t, sown["none"], 4)
	assert.Equal(t, 6, sown["evaluate"])
	assert.Equal(t, 6, sown["weight"])
}

func TestNobodyAnswersASimultaneousChoice(t *testing.T) {
	game := load(t, "hands.lua")
	for place := range 2 {
		m := newMatch(t, game)
		ranker, err := NewRanker(game, 3000)
		require.NoError(t, err)
		begin(m, 1)
		ranker.Sit(m, place, 1)
		atDecisions(m, place, func(d *match.Decision) error {
			ranking, err := ranker.Rank(context.Background(), m, d)
			require.Len(t, ranking, 3)
			for _, ranked := range ranking {
				assert.InDelta(t, 0.5, ranked.Win, 0.1, "seat %d", place+1)
				assert.Equal(t, 1000, ranked.Games)
			}
			return err
		})
		_, err = m.Play()
		require.NoError(t, err)
	}
}

func TestIdenticalCardsAreOneOption(t *testing.T) {
	game := load(t, "divorce")
	m, p, merged := newMatch(t, game), newBot(t, Greedy, game).(*search), 0
	for seed := uint64(0); merged == 0 && seed < 50; seed++ {
		begin(m, seed)
		p.Sit(m, 0, 0)
		atDecisions(m, 0, func(d *match.Decision) error {
			distinct := 0
			for _, option := range d.Labelled() {
				if !strings.Contains(option.Label, " #") {
					distinct++
				}
			}
			p.list(d, d.Options())
			assert.Len(t, p.keys, distinct)
			merged += len(d.Options()) - distinct
			return match.ErrStopped
		})
		_, err := m.Play()
		require.ErrorIs(t, err, match.ErrStopped)
	}
	assert.Positive(t, merged)
}

func TestAFaultInAnImaginedGameIsReportedAsSuch(t *testing.T) {
	game := load(t, "shop.lua", "fault=rule")
	labels, err := choicesOf(t, game, MCTS(60), 9)
	assert.Empty(t, labels)
	require.ErrorIs(t, err, ErrImagined)
	var located *fault.Error
	require.ErrorAs(t, err, &located)
	assert.Contains(t, located.Text, "haunted")
	for _, part := range []string{
		"in a game that the bot mcts:60 imagined, turn ", "save; ", "buy Manor, Grand",
		"seat 1 in the game with seed 9, turn 1",
	} {
		assert.Contains(t, located.During, part)
	}
	_, again := choicesOf(t, game, MCTS(60), 9)
	assert.Equal(t, err.Error(), again.Error())

	for broken, message := range map[string]string{
		"evaluate": "rules.evaluate must return a number", "weight": "must not be negative",
		"confine": "only inside rules.narrow_deal",
	} {
		_, err := choicesOf(t, load(t, "shop.lua", "fault="+broken), MCTS(60), 9)
		require.ErrorContains(t, err, message)
		assert.ErrorIs(t, err, ErrImagined)
	}
}

func TestABotThatFindsNoWorldGuessesAndSaysSo(t *testing.T) {
	game := load(t, "guess.lua")
	m, player := newMatch(t, game), newBot(t, MCTS(5), game)
	begin(m, 1)
	seat(m, player, 1, 1)
	atDecisions(m, 1, func(*match.Decision) error {
		m.Table.SetPoints(0, 99)
		return nil
	})
	_, err := m.Play()
	require.NoError(t, err)
	assert.Equal(t, 1, player.(*search).Guesses())
}

func TestABotPlaysAlikeWhateverItPlayedBefore(t *testing.T) {
	game := load(t, "wedding")
	m, player := newMatch(t, game), newBot(t, MCTS(4), game)
	play := func(seed uint64) table.Digest {
		begin(m, seed)
		seat(m, player, int(seed), seed)
		_, err := m.Play()
		require.NoError(t, err)
		return m.Table.Digest()
	}
	first := play(1)
	play(2)
	assert.Equal(t, first, play(1))
}

func TestAnInterruptedSearchMakesNoChoice(t *testing.T) {
	game := load(t, "hands.lua")
	m, player := newMatch(t, game), newBot(t, never(t, MCTS(1<<30), "pass"), game)
	begin(m, 1)
	seat(m, player, 0, 1)
	player.(Interruptible).InterruptBy(func() error { return context.Canceled })
	_, err := m.Play()
	assert.Equal(t, context.Canceled, err)
}

func TestRankingCanBeInterrupted(t *testing.T) {
	game := load(t, "hands.lua")
	m := newMatch(t, game)
	ranker, err := NewRanker(game, 1<<30)
	require.NoError(t, err)
	begin(m, 1)
	ranker.Sit(m, 0, 1)
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	atDecisions(m, 0, func(d *match.Decision) error {
		_, err := ranker.Rank(ctx, m, d)
		return err
	})
	_, err = m.Play()
	assert.ErrorIs(t, err, context.Canceled)
}
