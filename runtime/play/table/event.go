package table

// EventKind says what changed.
type EventKind uint8

// The kinds of event, with the fields that each uses beside Subject.
const (
	// Moved: the card Subject went From one place, where it lay at Index, To another.
	Moved EventKind = iota
	// Learned: a watched Seat has just learned the face of the card Subject.
	Learned
	// Shown: the card or pile Subject was shown to Audience.
	Shown
	// Picked: chance singled out the card Subject, which is still in From.
	Picked
	// Shuffled: the pile Subject.
	Shuffled
	// Reversed: the pile Subject.
	Reversed
	// Created: the pile Subject.
	Created
	// Given: the pile Subject now belongs to Seat.
	Given
	// Rolled: the die Subject, or NoDie, came up on the face whose index is Value.
	Rolled
	// Occupied: the space Subject now holds the seat Value, or nothing.
	Occupied
	// Changed: the counter or token Subject, or the points of the seat Subject, went from Before to Value.
	Changed
	// Marked: Mark on Subject went from Before to Value.
	Marked
)

// Event is one change to the table, told just after it happened. A seat may hear only what
// [Table.SeenEvent] makes of it.
type Event struct {
	Kind          EventKind
	Subject       Value
	From, To      Place
	Index         int
	Before, Value Value
	Seat          int
	Audience      Seats
	Mark          Mark

	// hidden holds the seats that see nothing of the event.
	hidden Seats
}

// NoIndex is the Index of a card that came from a space, with its whole pile, or from out of sight.
const NoIndex = -1

// observed reports whether a change must be told to anyone, or tracked.
func (t *Table) observed() bool { return t.Listener != nil || t.Watched() }

// emit tells the listener of an event. What the listener reads does not count as read by the rules.
func (t *Table) emit(event Event) {
	was := t.NoteReads(false)
	t.Listener(event)
	t.NoteReads(was)
}
