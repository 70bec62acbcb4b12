package printer

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func evaluate(t *testing.T, expression string) lua.LValue {
	L := lua.NewState()
	t.Cleanup(L.Close)
	require.NoError(t, L.DoString("return "+expression))
	return L.Get(-1)
}

func TestSourceGivesTheValueAgain(t *testing.T) {
	for _, source := range []string{
		`{ 1, "a\"\n", { true }, name = {}, ["end"] = 0.30000000000000004, ["two words"] = -1/0 }`,
		`{ 1, [3] = 3 }`,
	} {
		written, ok := Printer{}.Source(evaluate(t, source))
		assert.True(t, ok)
		assert.Equal(t, source, written)
	}
}

func TestWhatHasNoSourceIsStillShown(t *testing.T) {
	for expression, want := range map[string]string{
		`{ print }`: "{ function }",
		`(function() local t = {} t.inner = { t } return t end)()`: "{ inner = { {...} } }",
	} {
		value := evaluate(t, expression)
		_, ok := Printer{}.Source(value)
		assert.False(t, ok)
		assert.Equal(t, want, Printer{}.Show(value))
	}
}

func TestALongTableIsWrappedAndCut(t *testing.T) {
	shown := Printer{Width: 40}.Show(evaluate(t, `{ string.rep("x", 1000):byte(1, -1) }`))
	assert.Equal(t, mostItems, strings.Count(shown, "120"))
	assert.Contains(t, shown, "...")
	for line := range strings.Lines(shown) {
		assert.LessOrEqual(t, len(line), 41)
	}
}
