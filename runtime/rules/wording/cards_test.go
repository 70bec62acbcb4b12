package wording_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
)

func TestNamesakesAndSheetsInventNoChanges(t *testing.T) {
	workbook, err := os.ReadFile("testdata/tabs.xlsx")
	require.NoError(t, err)
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"tabs.xlsx": string(workbook),
		"goals.csv": "name,points,qty\nContract,3,2\nContract,5,1\n",
		"more.lua": `local variant = require("variant") variant.about { of = "duel" }
			variant.add_cards("deck", { { name = "Page", rank = 2 } })`,
		"duel.lua": game + `game.sheet("goals.csv")
			game.sheet("tabs.xlsx", { sheet = "Roles" }) game.sheet("tabs.xlsx", { sheet = "Goals" })`,
	} {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
	differences := func(variants []string, sets ...string) []string {
		settings, err := ruleset.ParseSettings(sets)
		require.NoError(t, err)
		opened, err := script.Open(ruleset.Name{Game: "duel.lua", Variants: variants, Sets: settings}, script.Options{})
		require.NoError(t, err)
		return wording.Differences(opened)
	}
	assert.Equal(t, []string{"steady is 2, not 1."}, differences(nil, "steady=2"))
	assert.Equal(t, []string{"Add 1 card to goals: Contract (5)."}, differences(nil, "card.Contract.qty=2"))
	assert.Equal(t, []string{"Take 1 card out of Roles: Thief."}, differences(nil, "card.Thief.qty=0"))
	assert.Equal(t, []string{"Add 1 card to deck: Page (2)."}, differences([]string{"more.lua"}))
}
