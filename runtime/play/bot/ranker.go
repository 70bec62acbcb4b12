package bot

import (
	"cmp"
	"context"
	"slices"

	"houserules/runtime/play/match"
)

// Ranker is a search bot that can also explain itself. Seat it as any bot.
type Ranker struct {
	*mind
	search *search
}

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
	b, s, err := newSearcher(MCTS(iterations).Name, game, max(iterations, 1))
	if err != nil {
		return nil, err
	}
	s.thorough = true
	return &Ranker{b, s}, nil
}

// Rank lists the options of its seat's pending decision, the likeliest to win first, judged only
// by what the seat has seen. Options that the seat cannot tell apart are listed once.
func (r *Ranker) Rank(ctx context.Context, m *match.Match, d *match.Decision) ([]Ranked, error) {
	w := &r.witness
	if w.list(d, d.Options()); len(w.keys) == 0 {
		return nil, nil
	}
	r.search.interrupted = ctx.Err
	defer func() { r.search.interrupted = nil }()
	if _, err := r.ponder(m, d); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	ranking := make([]Ranked, len(r.search.contenders))
	for i, c := range r.search.contenders {
		first := slices.IndexFunc(w.options, func(option keyed) bool { return option.key == w.keys[c.option] })
		ranking[i] = Ranked{w.options[first].choice, c.wins / float64(len(c.changes)), len(c.changes), c.cutOff}
	}
	slices.SortStableFunc(ranking, func(a, b Ranked) int { return cmp.Compare(b.Win, a.Win) })
	return ranking, nil
}
