package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// seating is who is at the keyboard, and what they have been told.
type seating struct {
	people table.Seats
	// viewer is the seat through whose eyes all is shown, or table.Omniscient.
	viewer int
	// told holds, for each viewer, the number of events that it has heard of.
	told map[int]int
	// handovers are the seats that must have the keyboard before play goes on. The last decides;
	// the others were asked with nothing to answer, which nobody else may be able to tell.
	handovers []int
	// routed is the number of events for which the keyboard has gone round.
	routed int
	// secretShown reports that the screen holds a secret decision.
	secretShown bool
}

func (r *repl) players() int { return r.game().Definition().Players }

func (r *repl) checkSeating(game *script.Game) error {
	players := game.Definition().Players
	for _, seat := range r.People {
		if seat < 0 || seat >= players {
			return fault.Usagef("there is no seat %d in a game of %s; ask for more with -p", seat+1, counted(players, "player"))
		}
	}
	_, err := kindsBySeat(r.Bots, game)
	return err
}

func (r *repl) takeSeats() {
	r.seating = seating{viewer: table.Omniscient, told: map[int]int{}}
	for _, seat := range r.People {
		r.people |= table.Only(seat)
	}
	if r.people == 0 {
		r.people = table.AllSeats(r.players())
	}
	if r.Hidden {
		r.viewer = slices.Collect(r.people.All)[0]
	}
}

func (r *repl) describeSeats() {
	var seats []string
	for seat := range r.players() {
		if r.people.Has(seat) {
			seats = append(seats, table.SeatLabel(seat)+" at the keyboard")
		} else {
			seats = append(seats, table.SeatLabel(seat)+" "+botAt(r.playingBots(), seat))
		}
	}
	if r.Hidden || r.people != table.AllSeats(r.players()) {
		r.say("Seats: %s.", strings.Join(seats, ", "))
	}
}

func (r *repl) sharesKeyboard() bool { return r.Hidden && r.people.Count() > 1 }

// ParseSeats reads a list such as "1,3" or "P2" as seats from 0.
func ParseSeats(text string) (seats []int, err error) {
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		seat, err := strconv.Atoi(strings.TrimLeft(word, "Pp"))
		if err != nil || seat < 1 || seat > table.MaxSeats {
			return nil, fault.Usagef("a seat is a number from 1, or a name such as P2, not %q", word)
		}
		seats = append(seats, seat-1)
	}
	return seats, nil
}

func (r *repl) seatsIn(text string) ([]int, error) {
	seats, err := ParseSeats(text)
	if err == nil && slices.ContainsFunc(seats, func(seat int) bool { return seat >= r.players() }) {
		return nil, faultf("", "there are only %s", counted(r.players(), "seat"))
	}
	return seats, err
}

func seatWords(r *repl, _ []string) []string {
	words := []string{"all"}
	for seat := range r.players() {
		words = append(words, table.SeatLabel(seat))
	}
	return words
}

// refuseInPlay is the error for what would show a person more than their seat knows.
func refuseInPlay(what string) error {
	return faultf("To go on with everything face up, type :reveal.", "%s could show what your seat does not know", what)
}

func (r *repl) view(a args) error {
	viewer := table.Omniscient
	if a.text != "all" && a.text != "" {
		seats, err := r.seatsIn(a.text)
		if err != nil {
			return err
		} else if len(seats) != 1 {
			return a.wrong()
		}
		viewer = seats[0]
	}
	if r.Hidden && viewer != r.viewer {
		return refuseInPlay("another view")
	}
	r.viewer, r.picked = viewer, nil
	return r.presentAfresh()
}

func (r *repl) reveal(a args) error {
	if !r.Hidden {
		return faultf("", "everything is face up already; :view all shows it")
	}
	if !a.forced && !r.confirm("Turn every card face up, for the rest of the session?") {
		return faultf("To do so without being asked, type :reveal!", "nothing was revealed")
	}
	r.Hidden, r.viewer, r.handovers = false, table.Omniscient, nil
	return r.presentAfresh()
}

func (r *repl) seat(a args) error {
	if a.text == "" {
		var seats []string
		for seat := range r.people.All {
			seats = append(seats, table.SeatLabel(seat))
		}
		r.say("Played at the keyboard: %s.", text.List(seats))
		return nil
	}
	if r.Hidden {
		return refuseInPlay("changing seats")
	}
	people, err := r.seatsIn(strings.TrimPrefix(a.text, "all"))
	if err != nil {
		return err
	}
	viewer := r.viewer
	r.People = people
	r.takeSeats()
	r.viewer = viewer
	r.describeSeats()
	r.tellFromThisTurn()
	return r.presentAfter(r.letBotsPlay())
}

// routeKeyboard works out who must take the keyboard, now that play has moved on.
func (r *repl) routeKeyboard() {
	events, pending := r.session.Events(r.routed), r.session.Pending()
	if r.routed = r.session.Len(); !r.sharesKeyboard() {
		return
	}
	var seats []int
	for _, event := range events {
		if event.Kind == record.NoOption && r.people.Has(event.Seat) {
			seats = append(seats, event.Seat)
		}
	}
	last := r.viewer
	if pending != nil && r.people.Has(pending.Seat) {
		last = pending.Seat
	}
	if !r.keepsSecrets() {
		r.passKeyboard(last)
		return
	}
	r.handovers = slices.Compact(slices.Concat([]int{r.viewer}, seats, []int{last}))[1:]
}

// keepsSecrets reports whether one person's screen could tell another anything.
func (r *repl) keepsSecrets() bool {
	t, pending := r.session.Match().Table, r.session.Pending()
	private := func(visible table.Visibility) bool { return visible == table.Owner || visible == table.Others }
	for card := range table.Card(len(t.Layout.CardFaces)) {
		for seat := range r.people.All {
			if t.Knows(seat, card) != t.Knows(r.viewer, card) {
				return true
			}
		}
	}
	return r.secretShown || pending != nil && pending.Secrecy != match.Open ||
		slices.ContainsFunc(t.Layout.PileSpecs, func(spec table.PileSpec) bool { return private(spec.Visible) }) ||
		slices.ContainsFunc(t.Layout.Grids, func(spec table.GridSpec) bool { return private(spec.Visible) }) ||
		slices.ContainsFunc(t.Layout.Counters, func(spec table.CounterSpec) bool { return private(spec.Visible) })
}

// passKeyboard also forgets the last person's Lua variables.
func (r *repl) passKeyboard(seat int) {
	if seat != r.viewer {
		r.viewer, r.scope, r.picked = seat, scope{}, nil
	}
}

func (r *repl) handoverPrompt() string {
	if r.handovers[0] == r.viewer {
		return "Press Enter to go on. "
	}
	return fmt.Sprintf("Pass the keyboard to %s, then press Enter. ", table.SeatLabel(r.handovers[0]))
}

// handOver answers the Enter that gives the keyboard to the next seat, or lets it go on again.
func (r *repl) handOver() error {
	seat := r.handovers[0]
	r.console.clear()
	if r.onScreen = ""; seat == r.viewer {
		r.handovers = r.handovers[1:]
		return nil
	}
	r.passKeyboard(seat)
	if r.secretShown = false; len(r.handovers) > 1 {
		r.say("%s, you were asked, but can only pass.", table.SeatLabel(seat))
		return nil
	}
	r.handovers = nil
	return r.draw()
}

func (r *repl) toldCount() int {
	if count, told := r.told[r.viewer]; told {
		return count
	}
	return timeline.Beginning
}

// tellFromThisTurn makes every viewer's story begin again with the present turn.
func (r *repl) tellFromThisTurn() {
	for viewer := table.Omniscient; viewer < r.players(); viewer++ {
		r.told[viewer] = r.session.TurnBegan()
	}
	r.routed = r.session.Len()
}
