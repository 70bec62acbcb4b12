package table

// EventKind says what changed.
type EventKind uint8

// The kinds of event, with the fields that each uses beside Subject.
const (
	// Moved: the card Subject went From one place To another.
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

// Event is one change to the table, told just after it happened.
type Event struct {
	Kind          EventKind
	Subject       Value
	From, To      Place
	Before, Value Value
	Seat          int
	Audience      Seats
	Mark          Mark
}
