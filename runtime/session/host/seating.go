package host

import "houserules/runtime/play/table"

// people returns the seats that are kept for people.
func (h *Host) people() (people table.Seats) {
	for seat := range h.players() {
		if h.state.Seats[seat].Person {
			people |= table.Only(seat)
		}
	}
	return people
}

// seating is the table's seats as a [session.Host]. Its caller holds the session's lock.
type seating struct{ h *Host }

func (g seating) People() table.Seats {
	people := g.h.people()
	if g.h.state.Bots != BotsPlaying || people == 0 {
		return table.AllSeats(g.h.players()) // The designer chooses for the empty seats.
	}
	return people
}

func (g seating) SetPeople(seats table.Seats) {
	for seat := range g.h.players() {
		g.h.state.Seats[seat].Person = seats.Has(seat)
	}
}
