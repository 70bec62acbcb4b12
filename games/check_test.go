package games_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/spec/check"
)

func TestCheckFindsNoErrorInAnyGame(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			request := ruleset.Name{Game: id}
			request.Players = loaded(t, request).Definition().Players
			found, err := check.Run(t.Context(), request, script.Options{BuiltIn: true},
				check.Options{Games: 10, Seed: 1})
			require.NoError(t, err)
			assert.False(t, found.Broken, found.Text())
		})
	}
}

func TestCheckSavesAGameOfCourtWithBothDiceTrapped(t *testing.T) {
	request := ruleset.Name{Game: "court"}
	found, err := check.Run(t.Context(), request, script.Options{BuiltIn: true}, check.Options{Games: 100, Seed: 1})
	require.NoError(t, err)
	stalemate := found.Findings[0]
	require.Equal(t, check.Limit, stalemate.Kind)
	assert.True(t, stalemate.Warning)

	saved, err := record.Parse("saved", stalemate.Evidence.String())
	require.NoError(t, err)
	opened, _, err := timeline.Open(timeline.Loading(script.Options{}), saved)
	require.NoError(t, err)
	end, dice := opened.Match().Table, 0
	for token, identity := range end.Layout.Tokens {
		if identity.Name == "die" {
			dice++
			assert.True(t, inATrap(end, end.TokenAt(table.Token(token))), identity.Label())
		}
	}
	assert.Equal(t, 2, dice)
}

// inATrap reports whether a place is in a row of queens or a column of jacks.
func inATrap(t *table.Table, place table.Value) bool {
	if place.Kind != table.KindSpace {
		return false
	}
	x, y := table.Space(place.ID()).XY()
	all := func(face string, inLine func(x, y int) bool) bool {
		return !slices.ContainsFunc(t.Select(nil, 0, table.AllSpaces), func(space table.Space) bool {
			card, _ := t.At(space).Card()
			return inLine(space.XY()) && !strings.HasPrefix(t.Layout.FaceOf(card).Name, face)
		})
	}
	return all("queen", func(_, row int) bool {
		return row == y
	}) || all("jack", func(column, _ int) bool { return column == x })
}
