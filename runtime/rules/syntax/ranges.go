package syntax

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Range is a part of [Tree.Source], from one offset up to another. Programs that rewrite a
// script use ranges to leave the rest of its text as it was.
type Range struct{ Start, End int }

// Text returns the source in a range.
func (t *Tree) Text(r Range) string { return t.Source[r.Start:r.End] }

// Replacement is new text for a range.
type Replacement struct {
	Range
	Text string
}

// Rewrite returns the source with some ranges replaced. They must not overlap.
func (t *Tree) Rewrite(replacements ...Replacement) string {
	source := t.Source
	latestFirst := func(a, b Replacement) int { return b.Start - a.Start }
	for _, r := range slices.SortedStableFunc(slices.Values(replacements), latestFirst) {
		source = source[:r.Start] + r.Text + source[r.End:]
	}
	return source
}

// placedToken is a token with its range, and the number of blocks and brackets around it.
type placedToken struct {
	ast.Token
	Range
	depth int
}

func (t *Tree) placedTokens() []placedToken {
	code := (&Tree{Source: t.Source}).blankComments()
	var placed []placedToken
	depth := 0
	for token := range tokens(code) {
		if isCloser(token) {
			depth--
		}
		start := t.offsetOf(token)
		length := len(token.Str)
		if token.Type == parse.TString && t.Source[start] == '[' {
			_, length = longText(t.Source[start:])
		} else if token.Type == parse.TString {
			length = quotedLength(t.Source[start:])
		}
		placed = append(placed, placedToken{token, Range{start, start + length}, depth})
		if closers[token.Type] != "" {
			depth++
		}
	}
	return placed
}

func (t *Tree) tokensIn(r Range) []placedToken {
	return slices.DeleteFunc(t.placedTokens(), func(token placedToken) bool {
		return token.Start < r.Start || token.End > r.End
	})
}

// endsPhrase reports whether a token can be the last of an expression or a statement.
func endsPhrase(token placedToken) bool {
	switch token.Type {
	case parse.TIdent, parse.TNumber, parse.TString, parse.TNil, parse.TTrue, parse.TFalse, parse.T3Comma,
		parse.TEnd, parse.TBreak, ')', ']', '}':
		return true
	}
	return false
}

// StatementRanges returns the range of each of [Tree.Statements].
func (t *Tree) StatementRanges() []Range {
	var ranges []Range
	var previous placedToken
	inLoopHead := false
	for _, token := range t.placedTokens() {
		begins := false
		if token.depth == 0 {
			switch token.Type {
			case parse.TIdent, parse.TLocal, parse.TFunction, parse.TIf, parse.TRepeat, parse.TReturn, parse.TBreak:
				begins = endsPhrase(previous)
			case parse.TFor, parse.TWhile:
				begins, inLoopHead = true, true
			case parse.TDo:
				begins, inLoopHead = !inLoopHead, false
			case '(':
				begins = previous.Type == parse.TEnd
			}
			begins = begins || len(ranges) == 0 || previous.Type == ';'
		}
		previous = token
		if begins && token.Type != ';' {
			ranges = append(ranges, token.Range)
		} else if len(ranges) > 0 {
			ranges[len(ranges)-1].End = token.End
		}
	}
	return ranges
}

// WholeLines widens a range to take in the comment above it and the rest of its last line, as far
// as no other code shares those lines.
func (t *Tree) WholeLines(r Range) Range {
	first, last := t.lineOf(r.Start), t.lineOf(r.End-1)
	for _, token := range t.placedTokens() {
		if token.End <= r.Start && t.lineOf(token.End-1) == first || token.Start >= r.End && token.Pos.Line == last {
			return r
		}
	}
	whole := Range{t.lineStarts[t.DocLine(first)-1], len(t.Source)}
	if last < len(t.lineStarts) {
		whole.End = t.lineStarts[last]
	}
	for _, comment := range t.comments {
		if comment.start < whole.End && comment.end > whole.End {
			whole.End = r.End
		}
	}
	return whole
}

// EnclosingItem returns the range of the innermost table around a range. If that table is an item of a list,
// the range takes in the separator and the space that follow it.
func (t *Tree) EnclosingItem(inner Range) Range {
	placed := t.placedTokens()
	first := slices.IndexFunc(placed, func(token placedToken) bool { return token.Start >= inner.Start })
	depth, last := placed[first].depth, first
	for placed[first].depth >= depth {
		first--
	}
	for placed[last].depth >= depth {
		last++
	}
	item := Range{placed[first].Start, placed[last].End}
	if last+1 < len(placed) && (placed[last+1].Type == ',' || placed[last+1].Type == ';') {
		item.End = len(t.Source) - len(strings.TrimLeft(t.Source[placed[last+1].End:], " \t\n"))
	}
	return item
}

// FieldValue finds NAME = VALUE in the outermost table that is written in a range, and returns
// the range of the value.
func (t *Tree) FieldValue(within Range, name string) (value Range, found bool) {
	placed := t.tokensIn(within)
	open := slices.IndexFunc(placed, func(token placedToken) bool { return token.Type == '{' })
	if open < 0 {
		return Range{}, false
	}
	depth := placed[open].depth + 1
	for i := open + 1; i+2 < len(placed) && placed[i].depth >= depth; i++ {
		isKey := placed[i].depth == depth && placed[i].Type == parse.TIdent && placed[i+1].Type == '='
		if !isKey || placed[i].Str != name {
			continue
		}
		value = placed[i+2].Range
		for _, token := range placed[i+2:] {
			if token.depth < depth || token.depth == depth && (token.Type == ',' || token.Type == ';') {
				break
			}
			value.End = token.End
		}
		return value, true
	}
	return Range{}, false
}

// Sum is the one expression that a statement returns, as the terms that it adds up.
type Sum struct {
	Range
	Terms []Term
}

// Term is one part of a [Sum]. An expression that is no sum is its own only term.
type Term struct {
	Range
	Subtracted bool
}

// Returns lists the statements of a function that return one expression. It leaves out those of
// the functions inside it.
func (t *Tree) Returns(function *Function) (sums []Sum) {
	span := t.Span(function)
	placed := t.tokensIn(Range{span.Start, span.End})
	next := 0
	own := map[Node]bool{}
	Walk(function.Expr, func(node Node) bool {
		own[node] = true
		_, isFunction := node.(*ast.FunctionExpr)
		return !isFunction || node == Node(function.Expr)
	})
	Walk(function.Expr, func(node Node) bool {
		if statement, isReturn := node.(*ast.ReturnStmt); isReturn {
			next += 1 + slices.IndexFunc(placed[next:], func(token placedToken) bool {
				return token.Type == parse.TReturn
			})
			if own[node] && len(statement.Exprs) == 1 {
				sums = append(sums, sumAt(placed[next:], statement.Exprs[0]))
			}
		}
		return true
	})
	return sums
}

// sumAt reads the returned expression with which some tokens begin.
func sumAt(placed []placedToken, expression ast.Expr) Sum {
	arithmetic, isArithmetic := expression.(*ast.ArithmeticOpExpr)
	adds := isArithmetic && (arithmetic.Operator == "+" || arithmetic.Operator == "-")
	sum, depth := Sum{Range: placed[0].Range, Terms: []Term{{Range: placed[0].Range}}}, placed[0].depth
	for i, token := range placed {
		outermost := token.depth == depth
		if token.depth < depth || outermost && slices.Contains([]int{';', parse.TElse, parse.TElseIf}, token.Type) {
			break
		}
		if adds && outermost && i > 0 && endsPhrase(placed[i-1]) && (token.Type == '+' || token.Type == '-') {
			sum.Terms = append(sum.Terms, Term{placed[i+1].Range, token.Type == '-'})
			continue
		}
		sum.End, sum.Terms[len(sum.Terms)-1].End = token.End, token.End
	}
	return sum
}

// Digest identifies a function's parameters and body, whatever its comments and spacing. Variants
// store it, so it must not change.
func (t *Tree) Digest(function *Function) string {
	span, hash := t.Span(function), fnv.New32a()
	for _, token := range t.tokensIn(Range{span.Params, span.End}) {
		_, _ = fmt.Fprintf(hash, "%t%q", token.Type == parse.TString, token.Str)
	}
	return fmt.Sprintf("%08x", hash.Sum32())
}

// AfterEquals returns the part of an assignment's range that holds its values.
func (t *Tree) AfterEquals(assignment Range) Range {
	placed := slices.DeleteFunc(t.tokensIn(assignment), func(token placedToken) bool {
		return token.depth == 0 && token.Type == ';'
	})
	equals := slices.IndexFunc(placed, func(token placedToken) bool { return token.depth == 0 && token.Type == '=' })
	return Range{placed[equals+1].Start, placed[len(placed)-1].End}
}
