// Package syntax parses a Lua script once, and answers questions about it.
//
// [Parse] returns a [Tree]: gopher-lua's syntax tree, with every name resolved to a [Variable] or
// a global. Whatever needs to know what a script says asks the tree, and never searches the text,
// so comments and spacing have no meaning.
//
//   - [Tree.Variable], [Tree.Declared] and [Tree.Function] give what a compiler needs.
//   - [Tree.Path], [Tree.Assignments], [Tree.Calls] and [Tree.Texts] say what a script does.
//   - [Tree.Doc], [Tree.Line] and [Tree.Span] lead back to the text, for people to read.
//   - [Walk] visits the nodes, for any other question.
package syntax

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"houserules/runtime/text/fault"
)

// Node is a statement or an expression.
type Node = ast.PositionHolder

// Tree is a parsed and resolved script. Nothing may change it or its nodes, so goroutines can
// share it.
type Tree struct {
	// Name is the file's name in messages.
	Name string
	// Source is the text that was parsed.
	Source string
	// Main is the whole script, as a function that takes "...".
	Main *Function
	// Functions lists the functions that the script writes, in order. Main is not among them.
	Functions []*Function
	// GlobalReads and GlobalWrites list the globals that it reads and assigns, each once, in order.
	GlobalReads, GlobalWrites []string

	// lineStarts holds the offset in Source of each line.
	lineStarts []int
	comments   []comment
	spans      []Span // of Functions
	variables  map[*ast.IdentExpr]*Variable
	declared   map[ast.Stmt][]*Variable
	functions  map[*ast.FunctionExpr]*Function

	findAssigned sync.Once
	assigned     assignments
}

// ErrIncomplete is the Cause of a syntax error that more lines could mend.
var ErrIncomplete = errors.New("the input is incomplete")

const (
	byteOrderMark     = "\uFEFF"
	longestShownLine  = 200
	longestShownToken = 40
)

// Parse parses and resolves a script in which blocks and brackets nest at most maxNesting deep.
// Its error is a *fault.Error, which matches [ErrIncomplete] if more lines could mend it.
func Parse(name string, source []byte, maxNesting int) (*Tree, error) {
	t := &Tree{Name: name, Source: strings.TrimPrefix(string(source), byteOrderMark)}
	t.lineStarts = lineStarts(t.Source)
	if strings.HasPrefix(t.Source, "\xff\xfe") || strings.HasPrefix(t.Source, "\xfe\xff") {
		return nil, t.ErrorAt(0, "Save it as UTF-8.", "the file is saved as UTF-16")
	}
	code := t.blankComments()
	if err := t.readTokens(code, maxNesting); err != nil {
		return nil, err
	}
	statements, err := parse.Parse(bytes.NewReader(code), name)
	var problem *parse.Error
	if errors.As(err, &problem) {
		return nil, t.syntaxError(code, problem)
	}
	if err != nil {
		return nil, err
	}
	t.resolve(statements)
	return t, nil
}

// Statements returns the script's top level.
func (t *Tree) Statements() []ast.Stmt { return t.Main.Expr.Stmts }

// Line returns a line of the source, counted from 1 and without its line break, or "".
func (t *Tree) Line(number int) string {
	if number < 1 || number > len(t.lineStarts) {
		return ""
	}
	end := len(t.Source)
	if number < len(t.lineStarts) {
		end = t.lineStarts[number]
	}
	return strings.TrimRight(t.Source[t.lineStarts[number-1]:end], "\r\n")
}

// ShortLine is [Tree.Line], cut to a length that suits a message.
func (t *Tree) ShortLine(number int) string { return Shorten(t.Line(number), longestShownLine) }

// ErrorAt returns an error that points at a line of the script.
func (t *Tree) ErrorAt(line int, hint, format string, args ...any) *fault.Error {
	return &fault.Error{
		Location: fault.Location{File: t.Name, Line: line},
		Text:     t.ShortLine(line),
		Message:  fmt.Sprintf(format, args...),
		Hint:     hint,
	}
}

// TooDeep returns the error for a script that passes the limit on nesting.
func (t *Tree) TooDeep(line, maxNesting int) *fault.Error {
	return t.ErrorAt(line, "The flag --max-nesting raises the limit.",
		"the script is nested deeper than the limit of %d levels", maxNesting)
}

// lineStarts breaks lines where Lua's scanner does: at \n, \r, \r\n and \n\r.
func lineStarts(source string) []int {
	starts := []int{0}
	for at := 0; at < len(source); at++ {
		if !isLineBreak(source[at]) {
			continue
		}
		if at+1 < len(source) && isLineBreak(source[at+1]) && source[at+1] != source[at] {
			at++
		}
		starts = append(starts, at+1)
	}
	return starts
}

func isLineBreak(b byte) bool { return b == '\n' || b == '\r' }

// Shorten cuts a piece of a script to some bytes, for a message.
func Shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}
