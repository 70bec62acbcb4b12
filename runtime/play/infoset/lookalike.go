package infoset

import (
	"errors"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Probe is something that must not tell look-alike games apart, such as a picture or a bot. It is
// called before a game's setup, when it may add observers, and returns a function that describes
// what it makes of the seat's decision.
type Probe func(m *match.Match, seat int) func(d *match.Decision) (string, error)

// Comparison is what a probe made of a real game and of one that looks alike.
type Comparison struct {
	Actual, LookAlike string
	// Differs reports that the two games differ in something that is hidden, chance to come apart.
	Differs bool
}

// LookAlikes pairs real games with others that a seat cannot tell from them. It belongs to one goroutine.
type LookAlikes struct {
	filter        Filter
	actual, other *match.Match
	log           Log
	stream        table.Stream
	determinizer  *Determinizer
}

// NewLookAlikes returns a maker of games that agree in all that a filter leaves in the log.
func NewLookAlikes(game match.Game, filter Filter) (*LookAlikes, error) {
	var rules [3]match.Rules
	for i := range rules {
		var err error
		rules[i], err = game.NewRules()
		if err != nil {
			return nil, err
		}
	}
	l := &LookAlikes{filter: filter, actual: match.New(rules[0]), other: match.New(rules[1])}
	l.actual.Quiet, l.other.Quiet = true, true
	l.determinizer = NewDeterminizer(&l.log, rules[2], &l.stream)
	return l, nil
}

// Compare plays the game with a seed, in which decider makes every choice, up to the first decision
// of a seat at which stop agrees. It probes that, and then the same decision of a look-alike game.
// It returns nil if there is no such decision, or no look-alike was found.
func (l *LookAlikes) Compare(
	seed uint64, seat int, decider match.Decider, stop func(m *match.Match) bool, probe Probe,
) (*Comparison, error) {
	begin(l.actual, seed)
	l.log.Follow(l.actual, seat, l.filter)
	l.stream = table.Stream(table.Derive(seed, uint64(seat)))
	describe := probe(l.actual, seat)
	var found *Comparison
	var failure error
	l.actual.SeatAll(match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		if d.Seat != seat || d.Empty() || !stop(m) {
			return decider.Decide(m, d)
		}
		var actual string
		actual, failure = describe(d)
		if failure == nil {
			found, failure = l.probeLookAlike(seat, actual, probe)
		}
		return match.NoOption, match.ErrStopped
	}))
	_, err := l.actual.Play()
	if !errors.Is(err, match.ErrStopped) {
		return nil, err
	}
	return found, failure
}

func begin(m *match.Match, seed uint64) {
	m.DropObservers()
	m.Begin(seed, table.AllSeats(len(m.Deciders)))
}

func (l *LookAlikes) probeLookAlike(seat int, actual string, probe Probe) (*Comparison, error) {
	const mixingWork = 200
	l.log.Face(l.actual)
	err := l.determinizer.CatchUp()
	if err != nil {
		return nil, nil //nolint:nilerr // Finding no look-alike is no fault of the game.
	}
	world := l.determinizer.Sample(mixingWork)
	if !world.Possible() {
		return nil, nil
	}
	begin(l.other, 0)
	describe := probe(l.other, seat)
	found := &Comparison{Actual: actual}
	var failure error
	l.other.SeatAll(match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		found.Differs = !sameFaces(m.Table, l.actual.Table)
		found.LookAlike, failure = describe(d)
		return match.NoOption, match.ErrStopped
	}))
	err = world.Play(l.other)
	if !errors.Is(err, match.ErrStopped) {
		return nil, err
	}
	return found, failure
}

// sameFaces reports whether two tables that watch every seat look the same to each of them, and
// hold the same faces in each pile.
func sameFaces(a, b *table.Table) bool {
	for seat := range a.Layout.Seats {
		if a.Look(seat) != b.Look(seat) {
			return false
		}
	}
	faces := a.Layout.CardFaces
	for pile := range table.Pile(a.PileCount()) {
		if !slices.EqualFunc(a.Cards(pile), b.Cards(pile), func(x, y table.Card) bool { return faces[x] == faces[y] }) {
			return false
		}
	}
	return true
}
