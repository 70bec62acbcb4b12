package syntax

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/gopher-lua/ast"
)

func parsed(t *testing.T, source string) *Tree {
	t.Helper()
	tree, err := Parse("test.lua", []byte(source), 100)
	require.NoError(t, err, source)
	return tree
}

func TestNamesResolveAsInLua(t *testing.T) {
	for source, globals := range map[string]string{
		"local x = x":                           "x",
		"local f = function() return f end":     "f",
		"local function f() return f end":       "",
		"repeat local done until done":          "",
		"do local a end return a":               "a",
		"if c then local a else return a end":   "c a",
		"for i = i, 2 do end":                   "i",
		"for k in next do k() end return k":     "next k",
		"function t:m() return self, other end": "t other",
		"return { key = 1 }, t.field -- ghost":  "t",
	} {
		assert.Equal(t, globals, strings.Join(parsed(t, source).GlobalReads, " "), source)
	}
}

func TestVariablesKnowTheirUses(t *testing.T) {
	tree := parsed(t, `local plain, shared, changed = 1, 2
		function changed() return function() shared = shared + 1 total = 0 end end`)
	var got []string
	for _, v := range tree.Declared(tree.Statements()[0]) {
		got = append(got, fmt.Sprint(v.Name, v.Index, v.Captured, v.Reassigned, v.Reads, v.Value != nil))
	}
	want := []string{"plain0 false false 0 true", "shared1 true true 1 true", "changed2 false true 0 false"}
	assert.Equal(t, want, got)
	for _, function := range tree.Functions {
		assert.Equal(t, []*Variable{tree.Main.Locals[1]}, function.Upvalues)
	}
	assert.Equal(t, []string{"total"}, tree.GlobalWrites)
}

func TestPathsSeeThroughLocalsAndSpellings(t *testing.T) {
	for source, want := range map[string]string{
		`return game["rules"].turn`:                                  "game.rules.turn",
		`local g = require "game" local r = g.rules return (r).turn`: "game.rules.turn",
		`local p = game.params { a = 1 } return p.a`:                 "game.params().a",
		`return deck:top().name`:                                     "deck:top().name",
		`local game = {} return game.deck`:                           "",
		`local r = game.rules r = other return r.turn`:               "",
		`return game[key]`:                                           "",
	} {
		tree := parsed(t, source)
		last := tree.Statements()[len(tree.Statements())-1].(*ast.ReturnStmt)
		assert.Equal(t, want, tree.Path(last.Exprs[0]), source)
	}
}

func TestCallsAndAssignmentsIgnoreCommentsAndText(t *testing.T) {
	tree := parsed(t, `print("see game.deck(x)") -- like game.counter("x")
		--[[ function rules:turn() end ]] function rules:score() end rules . bonus = 1`)
	calls, assignments := tree.Calls(tree.Main.Expr), tree.Assignments(tree.Main.Expr)
	require.Len(t, calls, 1)
	require.Len(t, assignments, 2)
	assert.Equal(t, "print", calls[0].Path)
	assert.True(t, assignments[0].IsMethod)
	assert.Equal(t, []string{"score", "bonus"}, []string{RuleName(assignments[0].Path), RuleName(assignments[1].Path)})
	assert.False(t, Reads(tree.Main.Expr, "bonus"))
}

func TestCommentsEndWhereLuaSays(t *testing.T) {
	for _, source := range []string{
		"--[=] not long\nreturn x", "--[==[ ]] ]=] ]==] return x", "local s = '--' return x", "\f\vreturn x",
		`local s = "\"--" return x`, "local s = [[--]] return x", "#!/bin/lua\r\nreturn x --[", "\uFEFF-- it's\rreturn x",
	} {
		assert.Equal(t, []string{"x"}, parsed(t, source).GlobalReads, source)
	}
	_, err := Parse("test.lua", []byte("--[[ never\nclosed"), 100)
	assert.True(t, errors.Is(err, ErrIncomplete))
}

func TestDocIsTheUnbrokenCommentAbove(t *testing.T) {
	tree := parsed(t, `-- A heading.

--- Each guest
--- scores one.
---@param guest Card
function a(guest) end -- About a.
function b() end
--[[ Long
  form. ]]
function c() end`)
	assert.Equal(t, []string{"Each guest scores one.", "", "Long form."},
		[]string{tree.Doc(6), tree.Doc(7), tree.Doc(10)})
	assert.Equal(t, []int{3, 7, 8}, []int{tree.DocLine(6), tree.DocLine(7), tree.DocLine(10)})
}

func TestSpansCoverEachFunction(t *testing.T) {
	tree := parsed(t, "-- é function\r\nfunction a.b --[[(]] (x) if x then f(function() end) end end -- end")
	var got []string
	for _, function := range tree.Functions {
		span := tree.Span(function)
		got = append(got, tree.Source[span.Start:span.Params], tree.Source[span.Params:span.End])
	}
	want := []string{"function a.b --[[(]] (", "x) if x then f(function() end) end end", "function(", ") end"}
	assert.Equal(t, want, got)
}

func TestStatementAtFindsTheInnermost(t *testing.T) {
	tree := parsed(t, "function f()\n  if a then return end\n  return b\n    and c\nend")
	assert.IsType(t, &ast.IfStmt{}, tree.StatementAt(2))
	assert.Equal(t, []int{3, 4}, []int{tree.StatementAt(4).Line(), LastLine(tree.StatementAt(4))})
	assert.Nil(t, tree.StatementAt(9))
}
