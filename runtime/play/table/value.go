package table

import "math/bits"

// Handles of the components. Each indexes the matching list of the [Layout], but for [Pile],
// which also covers piles created during play, and [Space], which encodes coordinates.
type (
	Card    int32
	Pile    int32
	Grid    int32
	Space   int32
	Counter int32
	Token   int32
	Mark    int32
	Die     int32
)

// NoCard stands for the absence of a card.
const NoCard Card = -1

// NoSeat stands for the absence of a seat.
const NoSeat = -1

// MaxSeats is the number of seats that a [Seats] can hold.
const MaxSeats = 64

// Seats is a set of seats.
type Seats uint64

// AllSeats returns the set of the first count seats.
func AllSeats(count int) Seats { return 1<<count - 1 }

// Only returns the set of one seat.
func Only(seat int) Seats { return 1 << seat }

// Has reports whether the seat is in the set.
func (s Seats) Has(seat int) bool { return s>>seat&1 != 0 }

// Count returns the size of the set.
func (s Seats) Count() int { return bits.OnesCount64(uint64(s)) }

// All yields the seats of the set in order.
func (s Seats) All(yield func(seat int) bool) {
	for s != 0 && yield(bits.TrailingZeros64(uint64(s))) {
		s &= s - 1
	}
}

// Kind says what a [Value] holds.
type Kind uint8

// The kinds of value.
const (
	None Kind = iota
	KindNumber
	KindText
	KindBool
	KindCard
	KindPile
	KindSeat
	KindSpace
	KindGrid
	KindCounter
	KindToken
	KindDie
)

// Value is a card's field, a mark, or one part of an option. Values compare with ==.
type Value struct {
	Kind Kind
	// Number holds a number, a handle, or 1 for true.
	Number float64
	Text   string
}

// NumberValue wraps a number.
func NumberValue(number float64) Value { return Value{Kind: KindNumber, Number: number} }

// TextValue wraps text.
func TextValue(text string) Value { return Value{Kind: KindText, Text: text} }

// BoolValue wraps a truth value.
func BoolValue(truth bool) Value {
	if truth {
		return Value{Kind: KindBool, Number: 1}
	}
	return Value{Kind: KindBool}
}

// HandleValue wraps a component or a seat.
func HandleValue[H ~int32 | ~int](kind Kind, handle H) Value {
	return Value{Kind: kind, Number: float64(handle)}
}

// ID returns the handle or seat that the value holds.
func (v Value) ID() int { return int(v.Number) }
