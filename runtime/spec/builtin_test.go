package spec

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/rules/files"
)

func TestBuiltInGamesPassTheirLuaTests(t *testing.T) {
	for _, id := range files.BuiltInGames() {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			suite, err := BuiltIn(id)
			require.NoError(t, err)
			report := suite.Run(t.Context(), Options{ScenariosOnly: testing.Short()})
			assert.True(t, report.Passed(), report.Text(false))
			for _, script := range suite.scripts {
				playthrough := strings.TrimSuffix(script.name, ".lua") + playthroughSuffix
				assert.True(t, script.folder.Has(playthrough), "%s has no playthrough: run houserules test --update",
					script.show())
			}
		})
	}
}

func TestScenariosAloneCoverTheBuiltInGames(t *testing.T) {
	if testing.Short() {
		t.Skip("runs every scenario again")
	}
	suite, err := BuiltIn()
	require.NoError(t, err)
	report := suite.Run(t.Context(), Options{ScenariosOnly: true, Cover: true})
	reached, lines := report.Covered()
	assert.GreaterOrEqual(t, float64(reached)/float64(lines), 0.95, report.coverageText())
}
