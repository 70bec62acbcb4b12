package sim

import (
	"fmt"
	"math"
	"slices"

	"houserules/runtime/lab/stats"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// scorer takes the measures of every game of one arm. It finds its columns beforehand, and
// allocates nothing for a game that is no new extreme.
type scorer struct {
	accumulator *Accumulator
	by          string
	keptFound   int

	games, finished, unfinished, failed, found column
	turns, decisions, shared, won, noWinner    column
	meanScore, spread, margin                  column
	endings                                    []column
	seats                                      []seatColumns
	bots                                       []botColumns
	metrics                                    map[string][]metricColumns

	lengths []int
	kept    Tally
	totals  []metricTotal
}

type seatColumns struct{ wins, winRate, score, orderWins, orderWinRate column }

type botColumns struct {
	wins, score column
	edges       []column // over each later bot
	seats       float64
	// These are one seat's figures in the game being scored.
	share, rate, points float64
}

func newScorer(accumulator *Accumulator, plan *Plan, index int) *scorer {
	arm, declare := &plan.Arms[index], accumulator.declare
	s := &scorer{
		accumulator: accumulator, by: plan.By, keptFound: plan.Keep, metrics: map[string][]metricColumns{},
		games: declare(gamesPlayed), finished: declare(gamesFinished),
		unfinished: declare(Unfinished), failed: declare(Failed), won: declare(Won),
		turns: declare(Turns), decisions: declare(Decisions), shared: declare(SharedWins), noWinner: declare(NoWinner),
		meanScore: declare(Score), spread: declare(Spread), margin: declare(Margin),
	}
	if plan.Find != "" {
		s.found = declare(Found)
	}
	for _, ending := range arm.Endings {
		s.endings = append(s.endings, declare(Ending(ending.Name)))
	}
	for bot := range arm.Bots {
		columns := botColumns{wins: declare(BotWins(bot)), score: declare(BotScore(bot))}
		for later := bot + 1; later < len(arm.Bots); later++ {
			columns.edges = append(columns.edges, declare(BotEdge(bot, later)))
		}
		s.bots = append(s.bots, columns)
	}
	for seat, bot := range arm.LineUp {
		s.seats = append(s.seats, seatColumns{
			declare(SeatWins(seat)), declare(SeatWinRate(seat)), declare(SeatScore(seat)),
			declare(OrderWins(seat)), declare(OrderWinRate(seat)),
		})
		s.bots[bot].seats++
	}
	return s
}

// judge returns the outcome of a game that is over, unless it has a number that no mean could hold.
func judge(m *match.Match) (*match.Outcome, error) {
	outcome, err := m.Outcome()
	if err != nil {
		return nil, err
	}
	for seat, score := range outcome.Scores {
		if !(math.Abs(score) <= stats.Largest) {
			return nil, fmt.Errorf("seat %d's score is %v, which cannot be averaged", seat+1, score)
		}
	}
	for _, metric := range m.Table.Metrics() {
		if !(math.Abs(metric.Value.Number) <= stats.Largest) {
			return nil, fmt.Errorf("the metric %q is %v, which cannot be averaged", metric.Name, metric.Value.Number)
		}
	}
	return outcome, nil
}

func (s *scorer) score(played *game, metrics []table.Metric, seating *seating) {
	s.accumulator.add(s.games, 1)
	s.countGuesses(seating)
	if played.foundAt != notFound {
		found := played.Example
		found.Value = float64(played.foundAt)
		s.note(s.found, &s.kept.Found, s.keptFound, found)
	}
	switch outcome := played.outcome; {
	case outcome == nil:
		s.note(s.failed, &s.kept.Failed, keptTroubles, played.Example)
	case !outcome.Finished():
		s.note(s.unfinished, &s.kept.Unfinished, keptTroubles, played.Example)
	default:
		s.scoreLength(played)
		s.scoreSeats(played)
		s.scoreBots(outcome, seating.kinds)
		s.scoreMetrics(metrics, seating.kinds)
		if s.by != "" {
			s.splitWins(outcome, metrics)
		}
	}
}

func (s *scorer) note(count column, kept *[]Example, most int, example Example) {
	s.accumulator.add(count, 1)
	at, _ := slices.BinarySearchFunc(*kept, example, playedBefore)
	if at < most {
		*kept = slices.Insert(*kept, at, example)[:min(len(*kept)+1, most)]
	}
}

func (s *scorer) countGuesses(seating *seating) {
	for seat := range seating.watched.All {
		if bot, counts := seating.bots[seat].(guesser); counts && bot.Guesses() > 0 {
			s.accumulator.Add(BotGuesses(seating.kinds[seat]), float64(bot.Guesses()))
		}
	}
}

func (s *scorer) scoreLength(played *game) {
	outcome := played.outcome
	s.accumulator.add(s.finished, 1)
	s.accumulator.add(s.endings[outcome.Ending], 1)
	s.accumulator.add(s.turns, float64(outcome.Turns))
	s.accumulator.add(s.decisions, float64(outcome.Decisions))
	for len(s.lengths) <= outcome.Turns {
		s.lengths = append(s.lengths, 0)
	}
	s.lengths[outcome.Turns]++
	keepExtreme(&s.kept.Longest, played, played.Value, 1)
	keepExtreme(&s.kept.Shortest, played, played.Value, -1)
}

func keepExtreme(kept **Example, played *game, value, sign float64) {
	held := *kept
	if held == nil || sign*value > sign*held.Value || value == held.Value && played.Deal < held.Deal {
		example := played.Example
		example.Value = value
		*kept = &example
	}
}

func (s *scorer) scoreSeats(played *game) {
	outcome, players := played.outcome, len(s.seats)
	total, lowest, highest := 0.0, math.Inf(1), math.Inf(-1)
	for seat, score := range outcome.Scores {
		total, lowest, highest = total+score, min(lowest, score), max(highest, score)
		s.accumulator.add(s.seats[seat].score, score)
	}
	for seat := range outcome.Winners.All {
		own, place := &s.seats[seat], &s.seats[outcome.Place(seat)]
		s.accumulator.add(own.wins, outcome.Shares[seat])
		s.accumulator.add(own.winRate, 1)
		s.accumulator.add(place.orderWins, outcome.Shares[seat])
		s.accumulator.add(place.orderWinRate, 1)
	}
	s.accumulator.add(s.won, oneIf(outcome.Winners != 0))
	s.accumulator.add(s.meanScore, total/float64(players))
	s.accumulator.add(s.spread, highest-lowest)
	if outcome.Named {
		s.scoreNamedWinners(outcome)
	}
	if outcome.Winners.Count() == players && players > 1 && (outcome.Named || !outcome.Shared) {
		s.accumulator.Add(AllWin, 1)
	}
	switch {
	case outcome.Winners == 0:
		s.accumulator.add(s.noWinner, 1)
	case outcome.Shared:
		s.accumulator.add(s.shared, 1)
		s.accumulator.add(s.margin, 0)
	case outcome.Winners.Count() < players:
		s.accumulator.add(s.margin, outcome.Margin)
		keepExtreme(&s.kept.Widest, played, outcome.Margin, 1)
	}
}

func (s *scorer) scoreBots(outcome *match.Outcome, kinds []int) {
	for index := len(s.bots) - 1; index >= 0; index-- {
		bot := &s.bots[index]
		var share, wins, score float64
		for seat, kind := range kinds {
			if kind == index {
				share += outcome.Shares[seat]
				wins += oneIf(outcome.Winners.Has(seat))
				score += outcome.Scores[seat]
			}
		}
		bot.share, bot.rate, bot.points = share/bot.seats, wins/bot.seats, score/bot.seats
		s.accumulator.add(bot.wins, bot.share)
		s.accumulator.add(bot.score, bot.points)
		if len(s.bots) > 1 {
			s.accumulator.Add(BotWinRate(index), bot.rate)
		}
		for step, edge := range bot.edges {
			s.accumulator.add(edge, bot.share-s.bots[index+1+step].share)
		}
	}
	if len(s.bots) == 2 {
		s.accumulator.Add(WinRateGap, s.bots[0].rate-s.bots[1].rate)
		s.accumulator.Add(ScoreGap, s.bots[0].points-s.bots[1].points)
	}
}

// harvest overwrites a tally with the games so far, and starts afresh.
func (s *scorer) harvest(tally *Tally) {
	s.kept.Sums, s.kept.Lengths = tally.Sums, tally.Lengths
	*tally = s.kept
	s.accumulator.harvest(tally.Sums)
	clear(s.metrics)
	clear(tally.Lengths)
	for turns, games := range s.lengths {
		if games > 0 {
			tally.Lengths[turns] = games
		}
	}
	s.kept, s.lengths = Tally{}, s.lengths[:0]
}
