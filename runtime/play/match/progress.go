package match

import (
	"fmt"

	"houserules/runtime/play/table"
)

// Step is one call of the turn loop into the rules.
type Step uint8

// The steps, in the order that a round meets them.
const (
	Setup Step = iota
	RoundStart
	PhaseStart
	Turn
	PhaseEnd
	RoundEnd
	StepCount
)

// Values of [Progress.Ending] that are no index of [Definition.Endings].
const (
	// Playing means that the game goes on.
	Playing = -1
	// Unfinished means that the game reached the turn limit.
	Unfinished = -2
)

// Progress is where a game stands in the turn loop. It copies by assignment.
type Progress struct {
	// Step is the step that is running or, between steps, the one to come.
	Step Step
	// Turns and Decisions count those begun so far. Round counts from 1, and Phase from 0.
	Turns, Decisions, Round, Phase int
	// Seat is whose turn is running, or ran last. Starter took the first turn. Both begin as NoSeat.
	Seat, Starter int
	// Out holds the eliminated seats.
	Out table.Seats
	// Ending is an index of Definition.Endings, or Playing or Unfinished.
	Ending int

	winners      table.Seats
	winnersNamed bool

	given     int // the seat told to play next, or NoSeat
	regular   int // the last seat whose turn was no extra one
	direction int
	// beganBackwards is for the direction in which play passed from the first turn.
	beganBackwards bool
	lapped         table.Seats
	owedExtras     table.Seats
	extras         [table.MaxSeats]uint8
	phaseOver      bool
	roundOver      bool
}

func newProgress() Progress {
	return Progress{
		Round: 1, Seat: table.NoSeat, Starter: table.NoSeat, Ending: Playing,
		given: table.NoSeat, regular: table.NoSeat, direction: 1,
	}
}

// Over reports whether the game has ended, or has reached the turn limit.
func (p *Progress) Over() bool { return p.Ending != Playing }

// When names the running step in words.
func (p *Progress) When() string {
	switch p.Step {
	case Setup:
		return "during setup"
	case Turn:
		return fmt.Sprintf("turn %d, seat %d", p.Turns, p.Seat+1)
	case RoundStart, PhaseStart:
		return fmt.Sprintf("in round %d, before turn %d", p.Round, p.Turns+1)
	}
	return fmt.Sprintf("in round %d, after turn %d", p.Round, p.Turns)
}

// Finish ends the game when the running step returns. The standings decide who wins.
func (p *Progress) Finish(ending int) { p.Ending = ending }

// NameWinners overrules the standings. The set may be empty.
func (p *Progress) NameWinners(winners table.Seats) { p.winners, p.winnersNamed = winners, true }

// GiveTurn makes a seat play next, after any extra turns. Play goes on from that seat.
func (p *Progress) GiveTurn(seat int) { p.given = seat }

// GrantExtraTurn owes a seat a turn before play moves on. It is lost if the phase is ended first.
func (p *Progress) GrantExtraTurn(seat int) {
	p.owedExtras |= table.Only(seat)
	p.extras[seat] = max(p.extras[seat]+1, p.extras[seat])
}

// ReverseOrder makes play pass the other way.
func (p *Progress) ReverseOrder() { p.direction = -p.direction }

// Eliminate takes a seat out of the turn order.
func (p *Progress) Eliminate(seat int) { p.Out |= table.Only(seat) }

// EndPhase ends the phase after the running turn.
func (p *Progress) EndPhase() { p.phaseOver = true }

// EndRound ends the round after the running turn, skipping its other phases.
func (p *Progress) EndRound() { p.phaseOver, p.roundOver = true, true }

// RoundEnding reports whether the rules have ended the round.
func (p *Progress) RoundEnding() bool { return p.roundOver }

// InPlay returns the seats that are not eliminated.
func (m *Match) InPlay() table.Seats { return table.AllSeats(m.definition.Players) &^ m.Out }

// After returns the next seat in play after a seat, which is that seat if no other is left.
func (m *Match) After(seat int) int { return m.neighbour(seat, m.direction) }

// Before returns the seat in play that comes before a seat.
func (m *Match) Before(seat int) int { return m.neighbour(seat, -m.direction) }

func (m *Match) neighbour(seat, direction int) int {
	players, next := m.definition.Players, seat
	for range players {
		next += direction
		if next < 0 {
			next = players - 1
		} else if next == players {
			next = 0
		}
		if !m.Out.Has(next) {
			return next
		}
	}
	return seat
}

// NextSeat returns who would take the next turn as things stand, and whether as an extra turn.
func (m *Match) NextSeat() (seat int, extra bool) {
	if owed := m.owedExtras &^ m.Out; owed != 0 {
		seat = max(m.Seat, 0)
		for !owed.Has(seat) {
			seat = m.After(seat)
		}
		return seat, true
	}
	seat = m.given
	switch {
	case seat == table.NoSeat && m.regular != table.NoSeat:
		return m.After(m.regular), false
	case seat == table.NoSeat:
		seat = 0
	}
	if m.Out.Has(seat) {
		seat = m.After(seat)
	}
	return seat, false
}

func (m *Match) enterStep() {
	switch m.Step {
	case Setup:
		m.Table.ShuffleDecks()
	case Turn:
		seat, extra := m.NextSeat()
		if extra {
			m.extras[seat]--
			if m.extras[seat] == 0 {
				m.owedExtras &^= table.Only(seat)
			}
		} else {
			m.regular, m.given = seat, table.NoSeat
			m.lapped |= table.Only(seat)
		}
		m.Seat, m.Turns = seat, m.Turns+1
		if m.Starter == table.NoSeat {
			m.Starter = seat
		}
		if m.Turns <= 2 {
			m.beganBackwards = m.direction < 0
		}
	}
}

// advance moves on to the next step at which the rules have something to do. Rounds in which no
// turn is taken count toward the turn limit too, or they could follow one another for ever.
func (m *Match) advance() {
	for !m.Over() {
		m.Step = m.following()
		if m.Step == Turn && m.Turns >= m.definition.MaxTurns || m.Round > m.definition.MaxTurns+1 {
			m.Ending = Unfinished
		}
		if m.Step == Turn || m.definition.Steps[m.Step] {
			return
		}
	}
}

func (m *Match) following() Step {
	switch m.Step {
	case Setup:
		return RoundStart
	case RoundStart:
		return PhaseStart
	case PhaseStart, Turn:
		inPlay := m.InPlay()
		lapDone := !m.definition.OpenRounds && inPlay&^m.lapped == 0 && inPlay&m.owedExtras == 0
		if !m.phaseOver && !lapDone && inPlay != 0 {
			return Turn
		}
		m.lapped = 0
		if m.owedExtras != 0 {
			m.owedExtras, m.extras = 0, [table.MaxSeats]uint8{}
		}
		return PhaseEnd
	case PhaseEnd:
		m.phaseOver = false
		if m.roundOver || m.Phase+1 >= len(m.definition.Phases) {
			return RoundEnd
		}
		m.Phase++
		return PhaseStart
	}
	m.Round, m.Phase, m.phaseOver, m.roundOver = m.Round+1, 0, false, false
	return RoundStart
}
