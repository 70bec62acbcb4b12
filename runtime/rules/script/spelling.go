package script

import (
	"fmt"
	"maps"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

var (
	// valueQueries are the methods that take a field's name and then a value to look for.
	valueQueries = []string{"cards", "count", "find", "sum", "groups"}
	// cardSubjects are the expressions that are taken to be a card.
	cardSubjects = []string{"card", "top()", "bottom()", "card_at()", "reveal()", "draw()", "random()", "highest()", "lowest()", "find()", "occupant()"}
	// engineTexts are what the engine hands to a script that has not spelt them out.
	engineTexts = []string{match.PassLabel, "left", "right", "top", "bottom", "card"}
)

// shortestMisspelling keeps codes out of it, as each is near all the others.
const shortestMisspelling = 3

// misspellings finds text that a script looks for, that nothing supplies, and that is near text
// which something does. Such a test is always false, and no error would show it.
func (g *Game) misspellings() (doubts []string) {
	supplied := g.textOnTheTable()
	for _, tree := range g.sources.Trees() {
		for _, text := range tree.Texts(valueQueries...) {
			if !text.Sought {
				supplied[text.Value] = true
			}
		}
	}
	known := slices.Sorted(maps.Keys(supplied))
	for _, file := range g.Files() {
		if file.Chunk == nil || file.Folder.IsStdlib() {
			continue
		}
		for _, text := range file.Chunk.Tree().Texts(valueQueries...) {
			if !text.Sought || len(text.Value) < shortestMisspelling {
				continue
			}
			if doubt := g.doubtOf(text, known); doubt != "" {
				doubts = append(doubts, fmt.Sprintf("%s:%d: %s", file.Show(), text.Line, doubt))
			}
		}
	}
	return slices.Compact(doubts)
}

// subjectOf names a variable, as in "card", or a call, as in "top()".
func subjectOf(expression ast.Expr) string {
	switch expression := expression.(type) {
	case *ast.IdentExpr:
		return expression.Value
	case *ast.FuncCallExpr:
		return syntax.CalledName(expression) + "()"
	}
	return ""
}

// doubtOf says why a test for some text can never hold, or returns "". known is sorted.
func (g *Game) doubtOf(text syntax.Text, known []string) string {
	subject := subjectOf(text.Other)
	named := func(face table.Face) bool { return face.Name == text.Value }
	if slices.Contains(cardSubjects, subject) && slices.ContainsFunc(g.Unplayed().Layout.Faces, named) {
		return fmt.Sprintf("a card is never equal to text. Compare its name, as in %s.name == %q.", subject, text.Value)
	}
	if _, supplied := slices.BinarySearch(known, text.Value); supplied {
		return ""
	}
	if question := fault.Suggest(text.Value, known); question != "" {
		return fmt.Sprintf("this looks for %q, which is on no card and nowhere else in the rules. %s", text.Value, question)
	}
	return ""
}

// textOnTheTable returns the text that reaches a script from outside the scripts. It includes
// the rows of a sheet that this rule set leaves out.
func (g *Game) textOnTheTable() map[string]bool {
	texts := map[string]bool{}
	add := func(values ...any) {
		for _, value := range values {
			if text, isText := value.(string); isText {
				texts[text] = true
			}
		}
	}
	for _, text := range engineTexts {
		add(text)
	}
	for _, param := range g.Params() {
		add(param.Value)
	}
	for _, face := range g.Unplayed().Layout.Faces {
		for _, value := range face.Values {
			add(cellOf(value))
		}
	}
	for _, file := range g.Files() {
		for _, read := range file.Sheets() {
			for _, column := range read.Columns {
				add(column.Name)
			}
			for _, row := range read.Rows {
				add(row.Cells...)
			}
		}
	}
	return texts
}
