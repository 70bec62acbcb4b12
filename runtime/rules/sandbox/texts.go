package sandbox

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Text is text that a script spells out: a literal, or the name of a table's field.
type Text struct {
	Value string
	Line  int
	// Sought marks a literal that the script only looks for, and so must come from elsewhere.
	Sought bool
	// Subject is what stands before the == or ~= before it, if that is a variable, as in "card",
	// or a call, as in "top()".
	Subject string
}

// textMakers are the functions whose results no script need spell out.
var textMakers = []string{"lower", "upper", "sub", "gsub", "match", "format", "rep", "reverse", "char", "concat", "tostring", "type"}

// Texts lists the text that the chunk spells out. A literal is sought if it is a whole side of ==
// or ~=, or is the value in a call of one of the queries, as in pile:count("suit", "cups").
// Those on a line that computes text are left out.
func (c *Chunk) Texts(queries ...string) (texts []Text) {
	all := slices.Collect(tokens([]byte(strings.TrimPrefix(c.source, byteOrderMark))))
	at := func(index int) ast.Token {
		if index < 0 || index >= len(all) {
			return ast.Token{}
		}
		return all[index]
	}
	compares := func(token ast.Token) bool { return token.Type == parse.TEqeq || token.Type == parse.TNeq }
	computes := map[int]bool{}
	var calls []string // the name before each open bracket
	var lastCall string
	for index, token := range all {
		before, after := at(index-1), at(index+1)
		switch {
		case token.Type == '(':
			calls = append(calls, before.Str)
			computes[token.Pos.Line] = computes[token.Pos.Line] || slices.Contains(textMakers, before.Str)
		case token.Type == ')' && len(calls) > 0:
			lastCall, calls = calls[len(calls)-1], calls[:len(calls)-1]
		case token.Type == parse.T2Comma:
			computes[token.Pos.Line] = true
		case token.Type == parse.TIdent && after.Type == '=' && slices.Contains([]int{'{', ',', ';'}, before.Type):
			texts = append(texts, Text{Value: token.Str, Line: token.Pos.Line})
		case token.Type == parse.TString:
			queried := len(calls) > 0 && slices.Contains(queries, calls[len(calls)-1]) &&
				at(index-2).Type == parse.TString && before.Type == ',' && (after.Type == ')' || at(index+2).Type == parse.TNumber)
			text := Text{Value: token.Str, Line: token.Pos.Line, Sought: queried || compares(before) || compares(after)}
			if subject := at(index - 2); compares(before) && subject.Type == ')' {
				text.Subject = lastCall + "()"
			} else if compares(before) && subject.Type == parse.TIdent && at(index-3).Type != '.' {
				text.Subject = subject.Str
			}
			texts = append(texts, text)
		}
	}
	return slices.DeleteFunc(texts, func(text Text) bool { return text.Sought && computes[text.Line] })
}
