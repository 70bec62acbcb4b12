package check

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
)

// The tiers have no known difference, so a variant stands in for a compiler that is wrong.
func TestADifferenceBetweenTheTiersIsFound(t *testing.T) {
	open := func(variants ...string) *script.Game {
		game, err := script.Open(ruleset.Name{Game: "ushers", Variants: variants}, script.Options{BuiltIn: true})
		require.NoError(t, err)
		return game
	}
	assert.NoError(t, compare(open(), open().Interpreted(), 1))
	err := compare(open("no-merge"), open().Interpreted(), 1)
	assert.ErrorContains(t, err, "the compiled rules and the interpreter disagree")
	assert.ErrorContains(t, err, "in the game with seed 1, turn")
}
