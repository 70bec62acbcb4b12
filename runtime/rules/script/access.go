package script

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
)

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
		"Scores, endings, tie-breaks, pictures and invariants can be asked for at any time, so they may only look. Act in rules.turn or rules.end_round."}
	choosingTogether = &access{reads | follows | asks, "inside game.simultaneous",
		"The other players have not chosen yet. Return the choice, and act on it afterwards."}
	looking = &access{reads | follows, "here",
		"This can only look at the table."}
	editing = &access{reads | follows | changes, "outside the rules",
		"Only a rule can ask a question, and only a loading script can declare."}
)

// permit fails unless the running Lua may have an effect.
func (r *Rules) permit(L *lua.LState, wanted effect, name string) {
	if r.access.allowed&wanted == 0 {
		r.refuse(L, wanted, name)
	}
}

// admit fails unless a function of the API may be called, and would ignore no argument but nil.
func (c call) admit(wanted effect, last int) {
	c.permit(c.L, wanted, c.name)
	for index := last + 1; index <= c.L.GetTop(); index++ {
		if c.given(index) {
			c.refuseExtra(last, index)
		}
	}
}

func (r *Rules) refuse(L *lua.LState, wanted effect, name string) {
	what := map[effect]string{
		follows: "needs a game in progress", changes: "changes the table or uses chance",
		asks: "asks a question", declares: "declares part of the game",
	}[wanted]
	sandbox.FailHint(L, r.access.hint, "%s %s, so it cannot be used %s", name, what, r.access.where)
}
