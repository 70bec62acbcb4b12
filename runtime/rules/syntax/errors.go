package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"houserules/runtime/text/fault"
)

// failure is what is known about the place where parsing stopped.
type failure struct {
	*Tree
	*parse.Error
	// read holds the tokens up to the failure, and open those among them that await a closer.
	read, open []ast.Token
	// suspect is the first opener that was closed by a token indented further left.
	suspect *ast.Token
}

func (t *Tree) syntaxError(code []byte, problem *parse.Error) *fault.Error {
	f := &failure{Tree: t, Error: problem}
	for token := range tokens(code) {
		at, stop := token.Pos, problem.Pos
		if stop.Line != parse.EOF && (at.Line > stop.Line || at.Line == stop.Line && at.Column > stop.Column) {
			break
		}
		f.read = append(f.read, token)
	}
	switch problem.Message {
	case "syntax error", "parse error":
		if problem.Pos.Line == parse.EOF {
			return f.unfinished()
		}
		return f.unexpected()
	case "Invalid token", "Invalid '~' token":
		return f.strayCharacter()
	case "unterminated string":
		return f.unclosedString()
	case "unterminated multiline string", "invalid multiline comment":
		if problem.Pos.Line == parse.EOF {
			opened := len(f.lineStarts) - strings.Count(problem.Token, "\n")
			err := f.ErrorAt(opened, `Close it with "]]".`, "a long string or comment is never closed")
			err.Cause = ErrIncomplete
			return err
		}
	}
	return f.ErrorAt(f.line(), "", "%s", problem.Message)
}

// line returns the line on which parsing stopped.
func (f *failure) line() int {
	if f.Pos.Line == parse.EOF {
		return len(f.lineStarts)
	}
	return f.Pos.Line
}

func (f *failure) unclosedString() *fault.Error {
	line := f.line()
	if f.Pos.Line != parse.EOF {
		line-- // The scanner has read the line break.
	}
	hint := "A string must end on its own line, with the same kind of quote that began it."
	if strings.ContainsAny(f.Token, curlyQuotes) {
		hint = curlyQuoteHint
	}
	return f.ErrorAt(line, hint, "a string is missing its closing quote")
}

func (f *failure) strayCharacter() *fault.Error {
	text := f.Line(f.line())
	rest := text[min(max(f.Pos.Column-1, 0), len(text)):]
	character, _ := utf8.DecodeRuneInString(rest)
	for _, habit := range foreignCharacters {
		if strings.HasPrefix(rest, habit.text) {
			return f.ErrorAt(f.line(), habit.hint, "%q is not Lua", habit.text)
		}
	}
	switch {
	case strings.ContainsRune(curlyQuotes, character):
		return f.ErrorAt(f.line(), curlyQuoteHint, "%c is a curly quote", character)
	case unicode.IsSpace(character) || unicode.Is(unicode.Cf, character):
		return f.ErrorAt(f.line(),
			"Delete it and type an ordinary space. It often comes with text pasted from a document.",
			"there is a non-breaking or invisible space (%U) at column %d", character, f.Pos.Column)
	case unicode.IsLetter(character):
		return f.ErrorAt(f.line(),
			"Names may hold only a to z, A to Z, digits and _. Other letters belong inside quotes.",
			"unexpected %q", character)
	}
	return f.ErrorAt(f.line(), "", "unexpected %q", character)
}

// match pairs the openers among tokens with their closers.
func (f *failure) match(tokens []ast.Token) {
	var loopWord ast.Token
	for _, token := range tokens {
		switch {
		case token.Type == parse.TFor || token.Type == parse.TWhile:
			loopWord = token
		case token.Type == parse.TDo && loopWord.Str != "":
			token.Str, token.Pos, loopWord = loopWord.Str, loopWord.Pos, ast.Token{}
			fallthrough
		case closers[token.Type] != "":
			f.open = append(f.open, token)
		case isCloser(token) && len(f.open) > 0:
			opener := f.open[len(f.open)-1]
			f.open = f.open[:len(f.open)-1]
			if f.suspect == nil && token.Type == parse.TEnd && f.indent(token) < f.indent(opener) {
				f.suspect = &opener
			}
		}
	}
}

func (f *failure) indent(token ast.Token) int {
	text := f.Line(token.Pos.Line)
	return len(text) - len(strings.TrimLeft(text, " \t"))
}

func (f *failure) unclosed(opener ast.Token) *fault.Error {
	hint := ""
	if closers[opener.Type] == "end" {
		if f.suspect != nil {
			opener = *f.suspect
		}
		hint = `Every "function", "if", "for", "while" and "do" needs an "end" of its own.`
		if f.hasElseIf() {
			hint = `"else if" starts a second "if", which needs its own "end". Write "elseif" as one word.`
		}
	}
	return f.ErrorAt(opener.Pos.Line, hint, "this %q is missing its %q", opener.Str, closers[opener.Type])
}

func (f *failure) hasElseIf() bool {
	for i := 1; i < len(f.read); i++ {
		before, token := f.read[i-1], f.read[i]
		if before.Type == parse.TElse && token.Type == parse.TIf && before.Pos.Line == token.Pos.Line {
			return true
		}
	}
	return false
}

// unfinished explains a script that ends too early.
func (f *failure) unfinished() *fault.Error {
	f.match(f.read)
	last := f.read[len(f.read)-1]
	err := f.ErrorAt(last.Pos.Line, "", "the script ends in the middle of a statement, after %q", shown(last))
	if f.Message == "parse error" {
		return f.notAStatement(last)
	}
	if len(f.open) > 0 {
		err = f.unclosed(f.open[len(f.open)-1])
	}
	err.Cause = ErrIncomplete
	return err
}

func (f *failure) notAStatement(last ast.Token) *fault.Error {
	hint := `Assign the value with "=", or call the function with "()".`
	suggestion := fault.Suggest(last.Str, statementWords)
	switch {
	case last.Str == "continue":
		hint = `Lua has no "continue". Put the rest of the loop inside an "if".`
	case foreignWords[last.Str] != "":
		hint = fmt.Sprintf("Lua writes %q.", foreignWords[last.Str])
	case suggestion != "" && last.Type == parse.TIdent && len(last.Str) > 2:
		hint = suggestion
	}
	return f.ErrorAt(last.Pos.Line, hint, "expected an assignment or a call after %q", shown(last))
}

// unexpected explains a token that cannot stand where it does.
func (f *failure) unexpected() *fault.Error {
	before, token := f.read[:len(f.read)-1], f.read[len(f.read)-1]
	if err := f.foreignOperator(token); err != nil {
		return err
	}
	f.match(before)
	if f.Message == "parse error" && token.Type != parse.TEqeq {
		return f.notAStatement(before[len(before)-1])
	}
	if isCloser(token) && len(f.open) > 0 {
		if opener := f.open[len(f.open)-1]; closers[opener.Type] != token.Str {
			return f.unclosed(opener)
		}
	}
	return f.ErrorAt(token.Pos.Line, f.expectation(before, token), "unexpected %q", shown(token))
}

func shown(token ast.Token) string { return Shorten(token.Str, longestShownToken) }
