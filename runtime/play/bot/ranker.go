package bot

import (
	"cmp"
	"context"
	"slices"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
)

// Ranker is a search bot that can also explain itself. Seat it as any bot.
type Ranker struct{ *search }

// Ranked is an option with what a search made of it.
type Ranked struct {
	Choice match.Choice
	// Win is the seat's mean share of the win in Games imagined games. Of those, CutOff were not
	// played to the end, and count as won by whoever led.
	Win           float64
	Games, CutOff int
}

// NewRanker returns a ranker that shares a number of imagined games evenly among the options.
func NewRanker(game match.Game, iterations int) (*Ranker, error) {
	return NewGuidedRanker(game, iterations, Guidance{})
}

// NewGuidedRanker is [NewRanker] with the help of a policy.
func NewGuidedRanker(game match.Game, iterations int, guidance Guidance) (*Ranker, error) {
	s, err := newSearch(MCTS(iterations).Name, game, max(iterations, 1), guidance)
	if err != nil {
		return nil, err
	}
	s.thorough = true
	return &Ranker{s}, nil
}

// Rank lists the options of its seat's pending decision, the likeliest to win first, judged only
// by what the seat has seen. Options that the seat cannot tell apart are listed once.
func (r *Ranker) Rank(ctx context.Context, m *match.Match, d *match.Decision) ([]Ranked, error) {
	if d.Empty() {
		return nil, nil
	}
	r.list(d, d.Options())
	defer r.InterruptBy(r.interrupted)
	r.InterruptBy(ctx.Err)
	err := r.think(m, d)
	if err != nil {
		return nil, err
	}
	ranking := make([]Ranked, len(r.field))
	for i, option := range r.field {
		first, _ := slices.BinarySearchFunc(r.options, r.keys[option.index], func(o infoset.Option, key uint64) int {
			return cmp.Compare(o.Key, key)
		})
		games := len(option.changes)
		ranking[i] = Ranked{r.options[first].Choice, option.wins / float64(games), games, option.cutOff}
	}
	slices.SortStableFunc(ranking, func(a, b Ranked) int { return cmp.Compare(b.Win, a.Win) })
	return ranking, nil
}
