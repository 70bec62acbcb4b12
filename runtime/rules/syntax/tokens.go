package syntax

import (
	"bytes"
	"iter"
	"regexp"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// tokens yields the tokens of code, up to its end or the first that is malformed.
func tokens(code []byte) iter.Seq[ast.Token] {
	return func(yield func(ast.Token) bool) {
		scanner, lexer := parse.NewScanner(bytes.NewReader(code), ""), &parse.Lexer{}
		for {
			token, err := scanner.Scan(lexer)
			if err != nil || token.Type == parse.EOF || !yield(token) {
				return
			}
		}
	}
}

// closers maps each token that opens a block or a bracket to the text that closes it.
var closers = map[int]string{
	'(': ")", '[': "]", '{': "}",
	parse.TFunction: "end", parse.TIf: "end", parse.TDo: "end", parse.TRepeat: "until",
}

func isCloser(token ast.Token) bool {
	switch token.Type {
	case ')', ']', '}', parse.TEnd, parse.TUntil:
		return true
	}
	return false
}

// Span is where a function is written, as offsets in [Tree.Source].
type Span struct {
	// Start is at the word "function", Params is just after the "(", and End is just after "end".
	Start, Params, End int
}

// Span returns the place of one of [Tree.Functions].
func (t *Tree) Span(function *Function) Span { return t.spans[function.number] }

func (t *Tree) offsetOf(token ast.Token) int {
	return t.lineStarts[token.Pos.Line-1] + token.Pos.Column - 1
}

// readTokens notes the span of each function, and refuses what gopher-lua would wrongly accept.
func (t *Tree) readTokens(code []byte, maxNesting int) error {
	const noFunction = -1
	var open []int // for each open block or bracket, its function's index in t.spans
	var previous ast.Token
	for token := range tokens(code) {
		if err := t.checkToken(previous, token); err != nil {
			return err
		}
		previous = token
		innermost := noFunction
		if len(open) > 0 {
			innermost = open[len(open)-1]
		}
		switch {
		case token.Type == parse.TFunction:
			open = append(open, len(t.spans))
			t.spans = append(t.spans, Span{Start: t.offsetOf(token)})
		case closers[token.Type] != "":
			open = append(open, noFunction)
			if innermost != noFunction && t.spans[innermost].Params == 0 {
				t.spans[innermost].Params = t.offsetOf(token) + 1
			}
		case isCloser(token) && len(open) > 0:
			open = open[:len(open)-1]
			if innermost != noFunction {
				t.spans[innermost].End = t.offsetOf(token) + len(token.Str)
			}
		}
		if len(open) > maxNesting {
			return t.TooDeep(token.Pos.Line, maxNesting)
		}
	}
	return nil
}

var numeral = regexp.MustCompile(`^(0[xX][[:xdigit:]]+|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)$`)

func (t *Tree) checkToken(previous, token ast.Token) error {
	line := token.Pos.Line
	touches := previous.Pos.Line == line && previous.Pos.Column+len(previous.Str) == token.Pos.Column
	switch {
	case previous.Type == parse.TNumber && token.Type == parse.TIdent && touches:
		word := Shorten(previous.Str+token.Str, longestShownToken)
		return t.ErrorAt(line, "A name cannot start with a digit.", "%q is not a number", word)
	case token.Type == parse.TGoto || token.Type == parse.T2Colon:
		return t.ErrorAt(line, `Use "if", "break" or "return". "goto" cannot be a name either.`,
			`"goto" and labels are not part of Lua 5.1`)
	case token.Type == parse.TNumber && !numeral.MatchString(token.Str):
		word := strings.TrimSpace(strings.ToValidUTF8(token.Str, ""))
		return t.ErrorAt(line, "", "%q is not a number", Shorten(word, longestShownToken))
	}
	return nil
}
