package session

import (
	"context"
	"errors"
	"slices"

	"houserules/runtime/lab/stats"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
)

const (
	hintGames = 1000
	// fewestGamesEach is played for every option, however many there are, unless a number is given.
	fewestGamesEach = 20
)

// Hints ranks the options of a decision, from games imagined with only what its seat knows.
type Hints struct {
	Seat int `json:"seat"`
	// Learned reports that a learner played the games, in place of chance.
	Learned bool `json:"learned"`
	// Rows come best first.
	Rows []HintRow `json:"rows"`
	// CutOff counts those of the games that were not played to the end, and count as won by whoever led.
	Games  int `json:"games"`
	CutOff int `json:"cutOff"`
}

// HintRow is one option, with its seat's share of the win and a 95% interval for that.
type HintRow struct {
	Label string  `json:"label"`
	Win   float64 `json:"win"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Hint plays some imagined games from the pending decision. If games is 0, it chooses how many.
func (s *Session) Hint(ctx context.Context, viewer, games int) (Hints, error) {
	pending, err := s.pendingFor(viewer)
	if err != nil {
		return Hints{}, err
	}
	if games == 0 {
		games = max(hintGames, fewestGamesEach*len(pending.Options))
	}
	s.learner.start(s.RuleEditor.baseline, s.players())
	var guidance bot.Guidance
	trained := s.learner.ready()
	if trained != nil {
		guidance = trained.Guidance
	}
	ranker, err := bot.NewGuidedRanker(s.Game(), games, guidance)
	if err != nil {
		return Hints{}, err
	}
	var ranking []bot.Ranked
	sit := func(m *match.Match) error {
		ranker.Sit(m, pending.Seat, bot.Seed(s.timeline.Seed(), pending.Seat))
		return nil
	}
	err = s.timeline.Inspect(sit, func(m *match.Match, decision *match.Decision) (err error) {
		ranking, err = ranker.Rank(ctx, m, decision)
		return err
	})
	if err != nil && ctx.Err() == nil && s.timeline.EditedMidTurn() {
		return Hints{}, errors.Join(s.redactIfHidden(err), ErrMidTurnEdit)
	} else if err != nil {
		return Hints{}, s.redactIfHidden(err)
	}

	hints := Hints{Seat: pending.Seat, Learned: trained != nil}
	groups := pending.Alike(viewer)
	for _, ranked := range ranking {
		group := slices.IndexFunc(groups, func(alike []match.Option) bool {
			return slices.ContainsFunc(alike, func(option match.Option) bool { return option.Choice == ranked.Choice })
		})
		share := shareOfWins(ranked)
		hints.Rows = append(hints.Rows, HintRow{groups[group][0].Label, ranked.Win, share.Low, share.High})
		hints.Games += ranked.Games
		hints.CutOff += ranked.CutOff
	}
	return hints, nil
}

// shareOfWins gives an option's 95% interval. It takes each game as won or lost outright, so shared wins
// only make the interval wider than it need be.
func shareOfWins(ranked bot.Ranked) stats.Estimate {
	if ranked.Games == 0 {
		return stats.Estimate{High: 1}
	}
	var wins, games stats.Sum
	wins.Add(ranked.Win * float64(ranked.Games))
	games.Add(float64(ranked.Games))
	return stats.Ratio{Scale: stats.Share, X: &wins, XX: &wins, XW: &wins, W: &games, WW: &games}.Figure().Estimate()
}
