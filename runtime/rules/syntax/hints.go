package syntax

import (
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"houserules/runtime/text/fault"
)

const (
	curlyQuotes    = "“”‘’„"
	curlyQuoteHint = `Use straight quotes, " or '. Word processors curl them.`
	commentHint    = `A comment starts with "--".`
)

// habit is a piece of another language.
type habit struct{ text, hint string }

// foreignCharacters start with a character that Lua's scanner refuses.
var foreignCharacters = []habit{
	{"!=", `Write "~=" for "is not equal to".`},
	{"!", `Write "not".`},
	{"&&", `Write "and".`},
	{"||", `Write "or".`},
	{"?", `For a choice between two values, write "condition and a or b".`},
	{"–", `Write "-" for minus and "--" for a comment. Word processors turn them into dashes.`},
	{"—", `Write "-" for minus and "--" for a comment. Word processors turn them into dashes.`},
	{"…", `Write three separate dots.`},
}

// foreignOperators are made of Lua's own tokens.
var foreignOperators = []habit{
	{"+=", `Write "x = x + 1".`},
	{"-=", `Write "x = x - 1".`},
	{"*=", `Write "x = x * 2".`},
	{"/=", `Write "x = x / 2".`},
	{"..=", `Write "x = x .. y".`},
	{"++", `Write "x = x + 1".`},
	{"**", `Write "^" for a power.`},
	{"//", `To divide and round down, write "math.floor(a / b)". ` + commentHint},
	{"/*", commentHint},
	{"===", `Write "==".`},
	{"<>", `Write "~=" for "is not equal to".`},
	{"=>", `Write ">=" for "at least".`},
	{"=<", `Write "<=" for "at most".`},
}

var foreignWords = map[string]string{
	"elif": "elseif", "elsif": "elseif", "endif": "end",
	"var": "local", "let": "local", "const": "local", "def": "function", "func": "function",
}

var statementWords = strings.Fields("local function return end else elseif for while repeat until break")

// foreignOperator recognises another language's operator at or around a token.
func (f *failure) foreignOperator(token ast.Token) *fault.Error {
	text, column := f.Line(token.Pos.Line), token.Pos.Column-1
	for _, habit := range foreignOperators {
		for start := max(column-len(habit.text)+1, 0); start <= min(column, len(text)); start++ {
			if strings.HasPrefix(text[start:], habit.text) && token.Type != parse.TString {
				return f.ErrorAt(token.Pos.Line, habit.hint, "%q is not Lua", habit.text)
			}
		}
	}
	return nil
}

// expectation guesses what should stand in place of an unexpected token.
func (f *failure) expectation(before []ast.Token, token ast.Token) string {
	var previous, opener ast.Token
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	if len(f.open) > 0 {
		opener = f.open[len(f.open)-1]
	}
	header, awaited := openHeader(before)
	switch {
	case token.Type == '=' && awaited != "" && header.Type != parse.TFor:
		return `To compare two values, write "==".`
	case token.Type == parse.TEqeq && f.Message == "parse error":
		return `To assign a value, write a single "=".`
	case token.Type == '#':
		return commentHint
	case token.Type == '[':
		return `A list is written with braces: "{ 1, 2, 3 }".`
	case isKeyword(token) && (previous.Type == '.' || previous.Type == ':' || previous.Type == parse.TLocal):
		return fmt.Sprintf("%q is a word of Lua's own, and cannot be a name.", token.Str)
	case opener.Type == '{' && (token.Type == ':' || token.Type == '=' || previous.Type == ':' || f.follows(':')):
		return `A field of a table is written as name = value, or as ["any text"] = value.`
	case f.follows(':'):
		return `A name after ":" must be called, as in "deck:draw()". To read a field, use ".".`
	case !endsValue(previous) && !isKeyword(previous) && previous.Str != "":
		return fmt.Sprintf("Something is missing after %q.", previous.Str)
	case opener.Type == '{' || opener.Type == '(' || opener.Type == '[':
		return fmt.Sprintf(`Expected "," or the %q that closes the %q on line %d.`,
			closers[opener.Type], opener.Str, opener.Pos.Line)
	case awaited != "":
		return fmt.Sprintf("Expected %q to finish the %q on line %d.", awaited, header.Str, header.Pos.Line)
	case isCloser(token) && len(f.open) == 0:
		return "Nothing is open here: there may be one too many."
	case endsBlock(before):
		return `"return" and "break" must come last in their block. Is an "end" missing above?`
	}
	return ""
}

// follows reports whether the unexpected token comes after the given one and a name.
func (f *failure) follows(kind int) bool {
	n := len(f.read)
	return n >= 3 && f.read[n-3].Type == kind && f.read[n-2].Type == parse.TIdent
}

func isKeyword(token ast.Token) bool { return token.Type >= parse.TAnd && token.Type <= parse.TGoto }

func endsValue(token ast.Token) bool {
	values := []int{parse.TIdent, parse.TNumber, parse.TString, parse.T3Comma}
	return isCloser(token) || slices.Contains(values, token.Type)
}

// openHeader returns the "if", "for" or the like that still awaits its "then" or "do".
func openHeader(before []ast.Token) (header ast.Token, awaited string) {
	for _, token := range slices.Backward(before) {
		switch token.Type {
		case parse.TIf, parse.TElseIf:
			return token, "then"
		case parse.TFor, parse.TWhile:
			return token, "do"
		case parse.TThen, parse.TDo, parse.TFunction:
			return ast.Token{}, ""
		}
	}
	return ast.Token{}, ""
}

// endsBlock reports whether the last statement read is a return or a break.
func endsBlock(before []ast.Token) bool {
	for _, token := range slices.Backward(before) {
		switch token.Type {
		case parse.TReturn, parse.TBreak:
			return true
		case parse.TEnd, parse.TElse, parse.TThen, parse.TDo, parse.TUntil:
			return false
		}
	}
	return false
}
