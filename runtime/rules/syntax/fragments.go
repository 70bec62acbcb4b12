package syntax

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// LeadingWord returns the name with which a line begins, if the line could be plain words. It
// returns "" if the line begins otherwise, indexes or calls that name, or holds an assignment, a
// comparison, a table or a string. The line need not parse.
func LeadingWord(line string) string {
	found := slices.Collect(tokens([]byte(line)))
	if len(found) == 0 || found[0].Type != parse.TIdent {
		return ""
	}
	first := found[0]
	for _, token := range found[1:] {
		switch token.Type {
		case '=', '{', '[', parse.TString, parse.TEqeq, parse.TNeq, parse.TLte, parse.TGte:
			return ""
		case '.', ':', '(':
			if token.Pos.Column == first.Pos.Column+len(first.Str) {
				return ""
			}
		}
	}
	return first.Str
}

// Spells reports whether a range holds the same code as some source, whatever its comments and spacing.
func (t *Tree) Spells(within Range, source string) bool {
	same := func(own placedToken, other ast.Token) bool { return own.Type == other.Type && own.Str == other.Str }
	return slices.EqualFunc(t.tokensIn(within), slices.Collect(tokens([]byte(source))), same)
}

// Callee returns the range of the function in a statement that calls it with brackets.
func (t *Tree) Callee(statement Range) Range {
	callee := statement
	for _, token := range t.tokensIn(statement) {
		if token.depth == 0 && token.Type == '(' {
			callee.End = token.Start
		}
	}
	return callee
}

// FieldLiterals returns the range of each string with some value that a table constructor gives
// to a field with one of some names.
func (t *Tree) FieldLiterals(value string, names ...string) (literals []Range) {
	placed := t.placedTokens()
	// openers holds the type of the token that opens each block or bracket around the present one.
	var openers []int
	for i, token := range placed {
		openers = openers[:token.depth]
		inTable := token.depth > 0 && openers[token.depth-1] == '{'
		if inTable && token.Type == '=' && slices.Contains(names, placed[i-1].Str) &&
			placed[i+1].Type == parse.TString && placed[i+1].Str == value {
			literals = append(literals, placed[i+1].Range)
		}
		openers = append(openers, token.Type)
	}
	return literals
}
