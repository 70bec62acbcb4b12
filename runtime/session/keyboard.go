package session

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/session/timeline"
)

// Keyboard is one screen that people take turns at. It knows whose view the screen shows,
// what each viewer has been told, and who must have it next.
type Keyboard struct {
	s      *Session
	viewer int
	// told holds, for each viewer, the number of events that it has been shown since
	// [Session.HistoryVersion] last rose.
	told           map[int]int
	historyVersion int
	// handovers are the seats that must have the keyboard before play goes on. The last decides;
	// the others were asked with no choice to make, which nobody else may be able to tell.
	handovers []int
	// routed is the number of events for which the keyboard has gone round.
	routed int
	// secretShown reports that the screen holds a secret decision.
	secretShown bool
}

// reset forgets what viewers were told, for a new game.
func (k *Keyboard) reset() {
	*k = Keyboard{s: k.s, viewer: table.Omniscient, told: map[int]int{}, historyVersion: k.s.historyVersion}
	if k.s.Seats.hidden {
		k.viewer = slices.Collect(k.s.Seats.people.All)[0]
	}
}

// Viewer returns the seat whose view the screen shows, or table.Omniscient.
func (k *Keyboard) Viewer() int { return k.viewer }

// SetViewer changes whose view the screen shows.
func (k *Keyboard) SetViewer(viewer int) error {
	if err := k.s.Seats.mayLook(viewer); err != nil {
		return err
	}
	if k.s.Seats.hidden && viewer != k.viewer {
		return refuseHidden("another view")
	}
	k.viewer = viewer
	k.Retell()
	return nil
}

// IsShared reports whether several people, who have secrets from each other, use the keyboard.
func (k *Keyboard) IsShared() bool { return k.s.Seats.hidden && k.s.Seats.people.Count() > 1 }

// Retell makes every viewer's news begin again with the present turn.
func (k *Keyboard) Retell() {
	for viewer := table.Omniscient; viewer < k.s.players(); viewer++ {
		k.told[viewer] = k.s.timeline.TurnBegan()
	}
	k.historyVersion = k.s.historyVersion
	k.skipHandovers()
}

func (k *Keyboard) skipHandovers() { k.routed = k.s.timeline.Len() }

// restartNewsIfRewritten starts the news again if the past is no longer what viewers were told.
func (k *Keyboard) restartNewsIfRewritten() {
	if k.historyVersion != k.s.historyVersion {
		k.Retell()
	}
}

// SkipNews counts the viewer as told of all that has happened.
func (k *Keyboard) SkipNews() {
	k.restartNewsIfRewritten()
	k.told[k.viewer] = k.s.timeline.Len()
}

// News returns what has happened since the viewer was last told, who is then shown the decision.
func (k *Keyboard) News() ([]picture.Line, error) {
	k.restartNewsIfRewritten()
	count, told := k.told[k.viewer]
	if !told {
		count = timeline.Beginning
	}
	k.SkipNews()
	if pending, err := k.s.pendingFor(k.viewer); err == nil && pending.Secrecy != match.Open {
		k.secretShown = true
	}
	return k.s.Log(k.viewer, count)
}

// Route works out who must take the keyboard, now that play has moved on. If the screen holds no
// secrets, it passes at once.
func (k *Keyboard) Route() {
	k.restartNewsIfRewritten()
	since := k.routed
	k.skipHandovers()
	if !k.IsShared() {
		return
	}
	people, seats := k.s.Seats.people, []int{k.viewer}
	for _, event := range k.s.timeline.Events(since) {
		if (event.Kind == record.NoOption || event.Forced) && people.Has(event.Seat) {
			seats = append(seats, event.Seat)
		}
	}
	last := k.viewer
	if k.s.Play.awaitsPerson() {
		last = k.s.Deciding()
	}
	if k.holdsSecrets() {
		k.handovers = slices.Compact(append(seats, last))[1:]
	} else {
		k.pass(last)
	}
}

// holdsSecrets reports whether one person's screen could tell another anything.
func (k *Keyboard) holdsSecrets() bool {
	pending := k.s.timeline.Pending()
	return pending != nil && pending.Secrecy != match.Open || k.secretShown || k.s.HasSecrets()
}

// pass also forgets the last person's Lua variables.
func (k *Keyboard) pass(seat int) {
	if seat != k.viewer {
		k.viewer, k.secretShown = seat, false
		k.s.Prompt.forget()
	}
}

// Next returns the seat that must have the keyboard before anything more is shown, if any must.
// That is the viewer, when they have been told that they had no choice to make.
func (k *Keyboard) Next() (seat int, waiting bool) {
	if len(k.handovers) == 0 {
		return table.NoSeat, false
	}
	return k.handovers[0], true
}

// HandOver gives the keyboard to [Keyboard.Next], or lets that seat send it on. The front end
// must clear the screen first.
func (k *Keyboard) HandOver() {
	if seat := k.handovers[0]; seat != k.viewer {
		k.pass(seat)
		if len(k.handovers) > 1 {
			return
		}
	}
	k.handovers = k.handovers[1:]
}
