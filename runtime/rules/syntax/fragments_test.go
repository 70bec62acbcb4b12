package syntax

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLeadingWordTellsWordsFromCode(t *testing.T) {
	for line, want := range map[string]string{
		"seat P1.row2, left": "seat", "take (1,-2)": "take", "play King's Man": "play", "bid -- a = b": "bid",
		"deck:top(": "", "a, b = 1": "", "print 'x'": "", "x == 1": "", "if deck": "", "#deck": "", "": "",
	} {
		assert.Equal(t, want, LeadingWord(line), line)
	}
}

func TestFragmentsAreFoundWhateverTheCommentsAndSpacing(t *testing.T) {
	tree := treeOf(t, `local  a --[[ b ]] = require( 'a' )
		require("v").add --[[ ( ]] ("x", f(1))
		of = "g" -- { of = "g" }
		f { of="g", text = 'of = "g"', run = function() of = "g" end, inner = { game = 'g', of = "h" } }`)
	ranges := tree.StatementRanges()
	assert.True(t, tree.Spells(ranges[0], `local a = require("a")`))
	assert.False(t, tree.Spells(ranges[0], `local a = require(a)`))
	assert.Equal(t, `require("v").add --[[ ( ]] `, tree.Text(tree.Callee(ranges[1])))
	var found []string
	for _, literal := range tree.FieldLiterals("g", "of", "game") {
		found = append(found, tree.Source[literal.Start-2:literal.End])
	}
	assert.Equal(t, []string{`f="g"`, `= 'g'`}, found)
}
