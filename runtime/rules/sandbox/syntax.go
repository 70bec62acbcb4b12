package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"houserules/runtime/text/fault"
)

// ErrIncomplete is the Cause of a syntax error that more lines could mend.
var ErrIncomplete = errors.New("the input is incomplete")

func (c *Chunk) parse(source []byte, limits Limits) ([]ast.Stmt, error) {
	if bytes.HasPrefix(source, []byte("\xff\xfe")) || bytes.HasPrefix(source, []byte("\xfe\xff")) {
		return nil, c.errorAt(0, "Save it as UTF-8.", "the file is saved as UTF-16")
	}
	if err := c.checkTokens(source, limits); err != nil {
		return nil, err
	}
	statements, err := parse.Parse(bytes.NewReader(source), c.name)
	if problem := (*parse.Error)(nil); errors.As(err, &problem) {
		return nil, c.syntaxError(source, problem)
	}
	return statements, err
}

// tokens yields the tokens of source, up to its end or the first that is malformed.
func tokens(source []byte) iter.Seq[ast.Token] {
	return func(yield func(ast.Token) bool) {
		scanner, lexer := parse.NewScanner(bytes.NewReader(source), ""), &parse.Lexer{}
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

// checkTokens refuses what gopher-lua's parser would wrongly accept.
func (c *Chunk) checkTokens(source []byte, limits Limits) error {
	depth, previous := 0, ast.Token{}
	for token := range tokens(source) {
		switch {
		case previous.Type == parse.TNumber && token.Type == parse.TIdent &&
			previous.Pos.Line == token.Pos.Line && previous.Pos.Column+len(previous.Str) == token.Pos.Column:
			return c.errorAt(token.Pos.Line, "A name cannot start with a digit.", "%q is not a number", shorten(previous.Str+token.Str, longestShownValue))
		case token.Type == parse.TGoto || token.Type == parse.T2Colon:
			return c.errorAt(token.Pos.Line, `Use "if", "break" or "return". "goto" cannot be a name either.`, `"goto" and labels are not part of Lua 5.1`)
		case token.Type == parse.TNumber:
			if _, ok := ParseNumber(token.Str); !ok {
				return c.errorAt(token.Pos.Line, "", "%q is not a number", shorten(strings.TrimSpace(strings.ToValidUTF8(token.Str, "")), longestShownValue))
			}
		case isCloser(token):
			depth--
		case closers[token.Type] != "":
			if depth++; depth > limits.Nesting {
				return c.tooDeep(token.Pos.Line, limits)
			}
		}
		previous = token
	}
	return nil
}

func (c *Chunk) tooDeep(line int, limits Limits) *fault.Error {
	return c.errorAt(line, raiseWith("--max-nesting"), "the script is nested deeper than the limit of %d levels", limits.Nesting)
}

// failure is what is known about the place where parsing stopped.
type failure struct {
	*Chunk
	*parse.Error
	// read holds the tokens up to the failure, and open those among them that await a closer.
	read, open []ast.Token
	// suspect is the first opener that was closed by a token indented further left.
	suspect *ast.Token
	lines   []string
}

func (c *Chunk) syntaxError(source []byte, problem *parse.Error) *fault.Error {
	f := &failure{Chunk: c, Error: problem, lines: splitLines(string(source))}
	for token := range tokens(source) {
		at := token.Pos
		if problem.Pos.Line != parse.EOF && (at.Line > problem.Pos.Line || at.Line == problem.Pos.Line && at.Column > problem.Pos.Column) {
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
			err := f.errorAt(len(f.lines)-strings.Count(problem.Token, "\n"), `Close it with "]]".`, "a long string or comment is never closed")
			err.Cause = ErrIncomplete
			return err
		}
	}
	return f.errorAt(f.line(), "", "%s", problem.Message)
}

// line returns the line on which parsing stopped.
func (f *failure) line() int {
	if f.Pos.Line == parse.EOF {
		return len(f.lines)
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
	return f.errorAt(line, hint, "a string is missing its closing quote")
}

func (f *failure) strayCharacter() *fault.Error {
	text := f.lines[f.line()-1]
	rest := text[min(max(f.Pos.Column-1, 0), len(text)):]
	character, _ := utf8.DecodeRuneInString(rest)
	for _, habit := range foreignCharacters {
		if strings.HasPrefix(rest, habit.text) {
			return f.errorAt(f.line(), habit.hint, "%q is not Lua", habit.text)
		}
	}
	switch {
	case strings.ContainsRune(curlyQuotes, character):
		return f.errorAt(f.line(), curlyQuoteHint, "%c is a curly quote", character)
	case unicode.IsSpace(character) || unicode.Is(unicode.Cf, character):
		return f.errorAt(f.line(), "Delete it and type an ordinary space. It often comes with text pasted from a document.",
			"there is a non-breaking or invisible space (%U) at column %d", character, f.Pos.Column)
	case unicode.IsLetter(character):
		return f.errorAt(f.line(), "Names may hold only a to z, A to Z, digits and _. Other letters belong inside quotes.", "unexpected %q", character)
	}
	return f.errorAt(f.line(), "", "unexpected %q", character)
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
	text := f.lines[token.Pos.Line-1]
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
	return f.errorAt(opener.Pos.Line, hint, "this %q is missing its %q", opener.Str, closers[opener.Type])
}

func (f *failure) hasElseIf() bool {
	for i := 1; i < len(f.read); i++ {
		if before, token := f.read[i-1], f.read[i]; before.Type == parse.TElse && token.Type == parse.TIf && before.Pos.Line == token.Pos.Line {
			return true
		}
	}
	return false
}

// unfinished explains a script that ends too early.
func (f *failure) unfinished() *fault.Error {
	f.match(f.read)
	last := f.read[len(f.read)-1]
	err := f.errorAt(last.Pos.Line, "", "the script ends in the middle of a statement, after %q", shorten(last.Str, longestShownValue))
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
	if last.Str == "continue" {
		hint = `Lua has no "continue". Put the rest of the loop inside an "if".`
	} else if keyword := foreignWords[last.Str]; keyword != "" {
		hint = fmt.Sprintf("Lua writes %q.", keyword)
	} else if suggestion := fault.Suggest(last.Str, statementWords); suggestion != "" && last.Type == parse.TIdent && len(last.Str) > 2 {
		hint = suggestion
	}
	return f.errorAt(last.Pos.Line, hint, "expected an assignment or a call after %q", shorten(last.Str, longestShownValue))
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
	return f.errorAt(token.Pos.Line, f.expectation(before, token), "unexpected %q", shorten(token.Str, longestShownValue))
}
