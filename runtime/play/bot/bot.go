// Package bot holds the players that are programs: [Random], [Greedy], [MCTS], those that follow
// an [Adviser], and any of them under a [Restriction].
//
// A search never reads the real table. It takes its worlds, games that its seat cannot tell from
// the real one, from package infoset, and tries its options in many of them. An adviser looks at
// its seat's view of the table.
package bot

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Kind is one way of playing, such as "mcts:200". It is safe for concurrent use.
type Kind struct {
	// Name is as written after --bots. Kinds with equal names play alike.
	Name string
	// Watches reports that the bot needs its seat watched: see [match.Match.Begin].
	Watches bool
	// Files holds the user's scripts that the bot was read from, by path.
	Files map[string][]byte
	// New makes one bot for a game, to be reused over many matches on one goroutine.
	New func(game match.Game) (Bot, error)
	// Learners, if set, are bots of this kind that were trained independently. A simulation lets
	// them take turns, so that its intervals include the luck of training.
	Learners []Kind
}

// Bot decides for one seat at a time.
type Bot interface {
	match.Decider
	// Sit readies the bot to decide for a seat, from the start of the match's coming step. It may
	// add observers, so drop the match's observers before seating bots for another game. A bot
	// that sits before setup remembers the whole game; a later one starts from its seat's view.
	Sit(m *match.Match, seat int, seed uint64)
}

// Interruptible is a bot whose thinking can be cut short.
type Interruptible interface {
	// InterruptBy makes Decide return the error of cause, once that has one. Nil undoes it.
	InterruptBy(cause func() error)
}

// Seed returns the seed of the bot at a seat, in the game with this seed.
func Seed(gameSeed uint64, seat int) uint64 { return table.Derive(gameSeed, botKey+uint64(seat)) }

var botKey = table.NameKey("bot")

// Random picks uniformly among the legal options, a pass included.
var Random = Kind{Name: "random", New: func(match.Game) (Bot, error) { return &random{}, nil }}

type random struct{ stream table.Stream }

func (r *random) Sit(_ *match.Match, _ int, seed uint64) { r.stream = table.Stream(seed) }

func (r *random) Decide(_ *match.Match, decision *match.Decision) (match.Choice, error) {
	return decision.Draw(&r.stream), nil
}
