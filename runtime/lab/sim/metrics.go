package sim

import (
	"strconv"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// metricTotal gathers one game's amounts of a measure that is a mean over several seats.
type metricTotal struct {
	column       column
	total, seats float64
}

// metricColumns are those of a number that is tracked for one seat, or for the whole game.
type metricColumns struct {
	declared bool
	// mean is for the mean over all seats.
	own, mean column
}

// columnsOf declares a metric's columns the first time since a harvest, which spares hashing its measures.
func (s *scorer) columnsOf(name string, seat int) *metricColumns {
	bySeat := s.metrics[name]
	if bySeat == nil {
		bySeat = make([]metricColumns, len(s.seats)+1)
		s.metrics[name] = bySeat
	}
	columns := &bySeat[seat-table.NoSeat]
	switch {
	case columns.declared:
	case seat == table.NoSeat:
		columns.own = s.accumulator.declare(Metric(name))
	default:
		columns.own = s.accumulator.declare(SeatMetric(seat, name))
		columns.mean = s.accumulator.declare(PlayerMetric(name))
	}
	columns.declared = true
	return columns
}

func (s *scorer) scoreMetrics(metrics []table.Metric, kinds []int) {
	players := float64(len(kinds))
	s.totals = s.totals[:0]
	for i := range metrics {
		name, seat, value := metrics[i].Name, metrics[i].Seat, metrics[i].Value
		switch text := value.Kind == table.KindText; {
		case seat == table.NoSeat && text:
			s.accumulator.Add(Category(name, value.Text), 1)
		case seat == table.NoSeat:
			s.accumulator.add(s.columnsOf(name, seat).own, value.Number)
		case text:
			s.gather(PlayerCategory(name, value.Text), 1, players)
		default:
			columns := s.columnsOf(name, seat)
			s.accumulator.add(columns.own, value.Number)
			s.gatherIn(columns.mean, value.Number, players)
			if len(s.bots) > 1 {
				s.gather(BotMetric(kinds[seat], name), value.Number, s.bots[kinds[seat]].seats)
			}
			if len(s.bots) == 2 {
				s.gather(MetricGap(name), value.Number*s.gapWeight(kinds[seat]), s.bots[0].seats*s.bots[1].seats)
			}
		}
	}
	for _, gathered := range s.totals {
		s.accumulator.add(gathered.column, gathered.total/gathered.seats)
	}
}

// gapWeight is what a seat of one of two bots counts for in a gap, over the product of their seats.
func (s *scorer) gapWeight(bot int) float64 {
	if bot == 0 {
		return s.bots[1].seats
	}
	return -s.bots[0].seats
}

func (s *scorer) gather(measure Measure, amount, seats float64) {
	s.gatherIn(s.accumulator.declare(measure), amount, seats)
}

func (s *scorer) gatherIn(number column, amount, seats float64) {
	for i := range s.totals {
		if s.totals[i].column == number {
			s.totals[i].total += amount
			return
		}
	}
	s.totals = append(s.totals, metricTotal{number, amount, seats})
}

// splitWins tallies both ways of splitting, as a game that lacks the metric cannot tell whether
// it belongs to the seats or to the whole game.
func (s *scorer) splitWins(outcome *match.Outcome, metrics []table.Metric) {
	ofGame := s.splitValue(metrics, table.NoSeat)
	for seat, share := range outcome.Shares {
		own := s.splitValue(metrics, seat)
		s.accumulator.Add(SeatWinsBy(seat, ofGame), share)
		s.accumulator.Add(WinsBy(own), share)
		s.accumulator.AddIf(SeatWinRateBy(seat, ofGame), share > 0)
		s.accumulator.AddIf(WinRateBy(own), share > 0)
	}
}

func (s *scorer) splitValue(metrics []table.Metric, seat int) string {
	for i := range metrics {
		if metric := &metrics[i]; metric.Seat == seat && metric.Name == s.by {
			if metric.Value.Number != 0 {
				return strconv.FormatFloat(metric.Value.Number, 'g', 14, 64)
			}
			return metric.Value.Text
		}
	}
	return ""
}
