package ruleset

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASettingIsCutAtItsFirstEqualsSign(t *testing.T) {
	set, err := ParseSetting(" card.St. John.Text = a=b ")
	require.NoError(t, err)
	card, field, isCard := set.Card()
	assert.Equal(t, []any{"St. John", "text", true, "a=b"}, []any{card, field, isCard, set.Value})

	for _, wrong := range []string{"rows", "=4", "card.King=4", "card..rank=4"} {
		_, err := ParseSetting(wrong)
		assert.ErrorContains(t, err, "card.NAME.FIELD=VALUE", wrong)
	}
}

func TestNamesAndSnapshotsSurviveJSON(t *testing.T) {
	type stored struct {
		Name  Name
		Files Snapshot
	}
	want := stored{
		Name{Game: "g", Players: 3}.WithVariants("v").WithEdit("x = 1").WithSets(Setting{"rows", "4"}),
		Snapshot{ID: "g", Files: map[string][]byte{"absent.lua": nil, "empty.lua": {}, "cards.xlsx": {0xff, 0}}},
	}
	data, err := json.Marshal(want)
	require.NoError(t, err)
	assert.Contains(t, string(data), `"sets":["rows=4"]`)
	var got stored
	require.NoError(t, json.Unmarshal(data, &got))
	assert.Equal(t, want, got)
}

func TestNamesMadeFromOneShareNothing(t *testing.T) {
	base := Name{Game: "g", Edits: make([]string, 0, 4)}
	first, second := base.WithEdit("a"), base.WithEdit("b")
	assert.Equal(t, []string{"a"}, first.Edits)
	assert.False(t, first.Equal(second))
	assert.True(t, base.Equal(Name{Game: "g"}))
}
