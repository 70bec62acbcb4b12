package syntax

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/games"
)

func treeOf(t *testing.T, source string) *Tree {
	tree, err := Parse("test", []byte(source), 200)
	require.NoError(t, err, source)
	return tree
}

func TestStatementRangesCoverEachStatement(t *testing.T) {
	statements := []string{
		`local a, b = 1, "x -- y"`, "local function f() return end", "a = b", "f { a = 1 }", "f [[\nlong ]]",
		"for i = 1, a do f() end", "do end", "while a ~= b do end", "repeat f() until a", "a.b:c(...)",
		"if a then b = 1 else b = 2 end", "(f)();", "a = function() end", "function a.b() end", "return a >= b",
	}
	for _, separator := range []string{" ", "\r\n", " -- é end\n\t"} {
		tree := treeOf(t, strings.Join(statements, separator))
		var got []string
		for _, r := range tree.StatementRanges() {
			got = append(got, tree.Text(r))
		}
		assert.Equal(t, statements, got)
	}
	paths, err := fs.Glob(games.Files, "*/*.lua")
	require.NoError(t, err)
	for _, path := range paths {
		source, err := fs.ReadFile(games.Files, path)
		require.NoError(t, err)
		tree := treeOf(t, string(source))
		assert.Len(t, tree.StatementRanges(), len(tree.Statements()), path)
	}
}

func TestRewritingLeavesTheRestAsItWas(t *testing.T) {
	tree := treeOf(t, "a = 1\n-- About f.\nf { n = { n = 1, default = -2 }, m = g(3, 4) } -- more\nb = 2")
	call := tree.StatementRanges()[1]
	outer, _ := tree.FieldValue(call, "n")
	inner, _ := tree.FieldValue(outer, "default")
	last, _ := tree.FieldValue(call, "m")
	assert.Contains(t, tree.Rewrite(Replacement{inner, "7"}, Replacement{last, "8"}), "default = 7 }, m = 8 } -- more")
	_, found := tree.FieldValue(call, "default")
	assert.False(t, found)
	assert.Equal(t, "a = 1\nb = 2", tree.Rewrite(Replacement{Range: tree.WholeLines(call)}))
}

func TestReturnsSplitsSumsIntoTerms(t *testing.T) {
	tree := treeOf(t, `function f()
	  if a then return a + 1 or b else return end
	  return -a * 2 + g(function() return 1 + 2 end) - (b - c)
	end`)
	var terms []string
	for _, sum := range tree.Returns(tree.Functions[0]) {
		for _, term := range sum.Terms {
			terms = append(terms, map[bool]string{true: "minus "}[term.Subtracted]+tree.Text(term.Range))
		}
	}
	assert.Equal(t, []string{"a + 1 or b", "-a * 2", "g(function() return 1 + 2 end)", "minus (b - c)"}, terms)
}

func TestADigestIgnoresCommentsAndSpacing(t *testing.T) {
	digest := func(source string) string {
		tree := treeOf(t, source)
		return tree.Digest(tree.Functions[0])
	}
	plain := digest("function f(a) return a + 1 end")
	assert.Equal(t, "531db1ee", plain)
	assert.Equal(t, plain, digest("g = function ( a ) -- one more\n  return a+1\nend"))
	assert.NotEqual(t, plain, digest("function f(a) return a + 2 end"))
	assert.NotEqual(t, plain, digest("function f(a) return 'a' + 1 end"))
}
