package bot

import (
	"errors"
	"fmt"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// thinker chooses among the keys of a situation, in the worlds of an imagination.
type thinker interface {
	// think returns the index of a key. The imagination has yet to look for a world, and
	// errNoWorld means that it found none.
	think() (int, error)
	// history names the choices of the imagined game that has just failed.
	history() []string
}

var errNoWorld = errors.New("no imagined game fits what the seat has seen this turn, as happens when the table is edited in the middle of one")

// ErrImagined is a cause of every fault that happened in a game which a bot imagined.
var ErrImagined = errors.New("a fault in an imagined game")

// mind is a bot that thinks.
type mind struct {
	name    string
	witness witness
	*imagination
	thinker   thinker
	restraint restraint
	guesses   int
}

func (b *mind) Sit(m *match.Match, seat int, seed uint64) {
	b.witness.sit(m, seat)
	b.stream, b.guesses = table.Stream(seed), 0
}

// Guesses counts the decisions since Sit that were made at random, as no world could be found.
func (b *mind) Guesses() int { return b.guesses }

func (b *mind) heed(restriction Restriction) {
	b.restraint.restrictions = append(b.restraint.restrictions, restriction)
}

func (b *mind) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	options, w := b.restraint.permitted(m.Table, d), &b.witness
	switch len(options) {
	case 0:
		return match.NoOption, nil
	case 1:
		return options[0], nil
	}
	w.list(d, options)
	if len(w.keys) > 1 && !b.restraint.careless(m.Table, d) {
		index, err := b.ponder(m, d)
		if err == nil {
			return w.take(w.keys[index], &b.stream), nil
		}
		if !errors.Is(err, errNoWorld) {
			return match.NoOption, err
		}
		b.guesses++
	}
	return w.options[b.stream.Below(len(w.options))].choice, nil
}

// ponder thinks about the decision whose options the witness has listed.
func (b *mind) ponder(m *match.Match, d *match.Decision) (int, error) {
	situation, err := b.witness.testify(m, d)
	if err != nil {
		return 0, err
	}
	b.consider(situation, b.witness.seat)
	index, err := b.thinker.think()
	if err != nil && !errors.Is(err, errNoWorld) {
		err = b.blame(m, err)
	}
	return index, err
}

// firstWorld looks harder than [imagination.imagine], as there is no earlier world to fall back on.
func (im *imagination) firstWorld() error {
	const attempts = 3
	for range attempts {
		if found, err := im.imagine(); found || err != nil {
			return err
		}
	}
	return errNoWorld
}

// blame says where a fault happened. An adviser's own is one of the real game.
func (b *mind) blame(actual *match.Match, err error) error {
	var own adviserFault
	if errors.As(err, &own) {
		return actual.Locate(own.error)
	}
	var located *fault.Error
	if !errors.As(b.match.Locate(err), &located) {
		return err
	}
	blamed := *located
	blamed.Cause = errors.Join(ErrImagined, located.Cause)
	blamed.During = fmt.Sprintf("in a game that the bot %s imagined, %s", b.name, b.match.When())
	if labels := b.thinker.history(); len(labels) > 0 {
		blamed.During += "\n  after the imagined choices " + strings.Join(labels, "; ")
	}
	blamed.During += fmt.Sprintf("\n  as it decided for seat %d in the game with seed %d, %s; the same seed and bots repeat it",
		b.witness.seat+1, actual.Table.Seed(), actual.When())
	return &blamed
}
