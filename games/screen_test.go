package games_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
)

func TestTheLargestTablesFitOneScreen(t *testing.T) {
	for id, players := range map[string]int{"hubert": 3, "noblemen": 3, "divorce": 2, "bloodlines": 4} {
		rules, err := loaded(t, ruleset.Name{Game: id, Players: players}).Rules()
		require.NoError(t, err)
		m := match.New(rules)
		beginAtRandom(m, 1, table.Only(0))
		for !m.Over() {
			content, err := rules.Picture(m, 0)
			require.NoError(t, err)
			require.LessOrEqual(t, strings.Count(content, "\n"), textview.Rows, content)
			require.NoError(t, m.PlayStep())
		}
	}
}
