package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLineShowsWhatATerminalWouldObey(t *testing.T) {
	for text, want := range map[string]string{
		"Zoë 王 \\ \"\ufffd": "Zoë 王 \\ \"\ufffd",
		"\x1b[2Jgone":       `\x1b[2Jgone`,
		"a\nb\tc\rd\x7f":    `a\nb\tc\rd\x7f`,
		"\u009b1m":          `\u009b1m`,
		"a\u202eb\u2028":    `a\u202eb\u2028`,
		"caf\xe9!":          `caf\xe9!`,
	} {
		assert.Equal(t, want, Line(text))
		assert.Equal(t, want, Line(want))
	}
}

func TestTextKeepsNewlinesAndTabs(t *testing.T) {
	assert.Equal(t, "a\n\tb\\r\\x00", Text("a\n\tb\r\x00"))
}

func TestCellGuardsFormulasOnly(t *testing.T) {
	for _, text := range []string{"=1+1", "+1 card", "-1+1", "@SUM(A1)", " =A1", "\tx", "'=A1", "＝A1"} {
		assert.Equal(t, "'"+text, Cell(text))
	}
	for _, text := range []string{"", "King", "-3", "-0.5", "-1e-07", "'tis", "a=b"} {
		assert.Equal(t, text, Cell(text))
	}
}

func TestColumnsAlignByDisplayWidth(t *testing.T) {
	rows := [][]string{{"name", "n", "note"}, {"王様", "10", ""}, {"e\u0301\n", "2", "x"}, {"end"}}
	assert.Equal(t, "name   n  note\n王様  10\ne\u0301\\n    2  x\nend\n", Columns(rows, 1))
}

func TestWrapBreaksBetweenWordsByTheirWidth(t *testing.T) {
	assert.Equal(t, "! one two\n  three\n  日本語 x\n", Wrap("one  two three 日本語 x", 10, "! ", "  "))
	assert.Equal(t, "a\nunbreakable\nb\n", Wrap("a unbreakable b", 5, "", ""))
	assert.Empty(t, Wrap(" ", 10, "! ", ""))
}

func TestClipCountsColumnsAndEscapes(t *testing.T) {
	assert.Equal(t, "日本...", Clip("日本語の本", 7))
	assert.Equal(t, `a\nb`, Clip("a\nb", 7))
}
