package repl

import (
	"fmt"
	"math"
	"slices"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

const (
	hintGames = 1000
	// fewestGamesEach is played for every option, however many there are, unless a number is given.
	fewestGamesEach = 20
	mostHints       = 10
)

func (r *repl) hint(a args) error {
	pending, err := r.needDecision()
	if err != nil {
		return err
	}
	games, err := a.count(a.text, max(hintGames, fewestGamesEach*len(pending.Options)))
	if err != nil {
		return err
	}
	ranker, err := bot.NewRanker(r.game(), games)
	if err != nil {
		return err
	}
	var ranking []bot.Ranked
	seed := bot.Seed(r.session.Record().Seed, pending.Seat)
	err = r.session.Inspect(
		func(m *match.Match) error { ranker.Sit(m, pending.Seat, seed); return nil },
		func(m *match.Match, decision *match.Decision) (err error) {
			ranking, err = ranker.Rank(r.ctx, m, decision)
			return err
		})
	if err != nil && r.editedInThisTurn() {
		return advised(err, midTurnAdvice)
	} else if err != nil {
		return err
	}
	r.drawRanking(ranking)
	return nil
}

func (r *repl) drawRanking(ranking []bot.Ranked) {
	pending, menu := r.decision(), r.menu()
	rows, games, cutOff := [][]string{{"", "", "option", "wins", "95% interval"}}, 0, 0
	for place, ranked := range ranking {
		if games, cutOff = games+ranked.Games, cutOff+ranked.CutOff; place >= mostHints {
			continue
		}
		isIt := func(option match.Option) bool { return option.Choice == ranked.Choice }
		number := ""
		if index := slices.IndexFunc(menu, func(e entry) bool { return len(e.options) == 1 && isIt(e.options[0]) }); index >= 0 {
			number = fmt.Sprintf("%d)", index+1)
		}
		low, high := wilson(ranked.Win, ranked.Games)
		rows = append(rows, []string{
			"", number, pending.Options[slices.IndexFunc(pending.Options, isIt)].Label,
			fmt.Sprintf("%.0f%%", 100*ranked.Win), fmt.Sprintf("%.0f%% to %.0f%%", 100*low, 100*high),
		})
	}
	r.block(normal, text.Columns(rows, 1, 3, 4))
	if extra := len(ranking) - mostHints; extra > 0 {
		r.note("  and %d more", extra)
	}
	r.note("From %s of quick play, using only what %s knows. Where intervals overlap the order may be luck; :hint %d looks harder.",
		text.Counted(games, "imagined game"), table.SeatLabel(pending.Seat), 10*games)
	if cutOff > 0 {
		r.warn("%s of them were cut short, and counted as won by whoever led.", text.Count(cutOff))
	}
}

// wilson returns a 95% interval for a share. Shared wins only make it wider than it need be.
func wilson(share float64, games int) (low, high float64) {
	const z = 1.96
	n := float64(games)
	centre, spread := share+z*z/(2*n), z*math.Sqrt(share*(1-share)/n+z*z/(4*n*n))
	return max((centre-spread)/(1+z*z/n), 0), min((centre+spread)/(1+z*z/n), 1)
}
