package script

import (
	"errors"
	"fmt"
	"math"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// context is all that the running Lua may see and do. Whoever runs Lua sets it whole.
type context struct {
	// match is nil while the scripts load, and table too until game.about is called.
	match  *match.Match
	table  *table.Table
	access *access
	// viewer is the seat through whose eyes the Lua looks, or table.Omniscient.
	viewer int
	// advising is set while a bot decides. A bot may not query a hidden card; to a picture it is blank.
	advising bool
	// chance, if set, backs math.random in place of the table: for a bot, or a script that is no game.
	chance *table.Stream
	// confine is set while rules.narrow_deal runs.
	confine func(card table.Card, pile table.Pile, first, last int)
}

// contextOf returns the context of Lua that sees the whole of a match.
func contextOf(m *match.Match, access *access) context {
	return context{match: m, table: m.Table, access: access, viewer: table.Omniscient}
}

// hides reports whether the viewer does not know a card.
func (c *context) hides(card table.Card) bool {
	return c.viewer != table.Omniscient && !c.table.Knows(c.viewer, card)
}

// effect is what a function of the API does.
type effect uint8

const (
	// reads looks at the table.
	reads effect = 1 << iota
	// follows looks at the turn loop, which exists only in play.
	follows
	// changes alters the table or the turn loop, or uses chance.
	changes
	asks
	declares
)

// many stands for the number of arguments of a function that takes any.
const many = math.MaxInt16

// access is what the running Lua may do, and why not more.
type access struct {
	allowed effect
	// where completes "... cannot be used".
	where, hint string
}

var (
	loading = &access{reads | declares, "while the game loads",
		"Move it into a rule, such as rules.setup."}
	playing = &access{reads | follows | changes | asks, "during play",
		"Declare components at the top of the file. For piles that appear during play, declare a game.series."}
	filtering = &access{reads | follows, "inside an option filter",
		"A filter runs many times, for options that are never taken, so it may only look. Act after the choice."}
	querying = &access{reads | follows, "inside a function that picks or values cards",
		"Get the list first, and then act on each card: for _, card in ipairs(pile:cards(...)) do"}
	judging = &access{reads | follows, "inside a rule that only judges the table",
		"Scores, endings, tie-breaks, pictures and invariants can be asked for at any time, so they may only look. " +
			"Act in rules.turn or rules.end_round."}
	choosingTogether = &access{reads | follows | asks, "inside game.simultaneous",
		"The other players have not chosen yet. Return the choice, and act on it afterwards."}
	looking = &access{reads | follows, "here",
		"This can only look at the table."}
	editing = &access{reads | follows | changes, "outside the rules",
		"Only a rule can ask a question, and only a loading script can declare."}
)

// ErrOnlyLooking is the cause of the fault when a [Visit] that may only look tries to do more.
var ErrOnlyLooking = errors.New("this can only look at the table")

// permit fails unless the running Lua may have an effect.
func (c *context) permit(f *sandbox.Frame, wanted effect, name string) {
	if c.access.allowed&wanted == 0 {
		c.access.refuse(f, wanted, name)
	}
}

func (a *access) refuse(f *sandbox.Frame, wanted effect, name string) {
	what := map[effect]string{
		follows: "needs a game in progress", changes: "changes the table or uses chance",
		asks: "asks a question", declares: "declares part of the game",
	}[wanted]
	refusal := &fault.Error{Message: fmt.Sprintf("%s %s, so it cannot be used %s", name, what, a.where), Hint: a.hint}
	if a == looking {
		refusal.Cause = ErrOnlyLooking
	}
	f.Check(refusal)
}
