package edits

import (
	"fmt"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// cardNames returns the names that are written out in a list of rows, or the name of their sheet.
func cardNames(rows ast.Expr) (names []string) {
	if sheet, isText := syntax.Literal(rows); isText {
		return []string{sheet}
	}
	for _, row := range fieldsOf(rows) {
		for _, field := range fieldsOf(row.Value) {
			key, _ := syntax.Literal(field.Key)
			if name, isText := syntax.Literal(field.Value); isText && key == "name" {
				names = append(names, name)
			}
		}
	}
	return names
}

// addedCards returns the deck to which a statement adds a list of cards, and the names in that list.
func (o Outline) addedCards(statement ast.Stmt) (deck string, names []string) {
	path, arguments := o.call(statement)
	if path != "variant.add_cards" || len(arguments) < 2 || fieldsOf(arguments[1]) == nil {
		return "", nil
	}
	deck, _ = syntax.Literal(arguments[0])
	return deck, cardNames(arguments[1])
}

// CheckNewCards refuses Lua that adds a card which one of the user's variants in force adds too. That is
// meant as a correction, but only the variant's file can make it.
func (o Outline) CheckNewCards(game *script.Game) error {
	for _, variant := range game.VariantFiles() {
		file := OfTree(game.Tree(variant.Show()))
		for _, statement := range o.tree.Statements() {
			deck, names := o.addedCards(statement)
			for _, name := range names {
				if !variant.Folder.BuiltIn() && file.withoutCard(deck, name) != file.tree.Source {
					hint := fmt.Sprintf("Change it in that file, or type variant.change_card(%s, { ... }). "+
						"Its qty is the number of copies.", syntax.Quote(name))
					return fault.Hintf(hint, "%s adds %s already", variant.Show(), name)
				}
			}
		}
	}
	return nil
}

// dropSameCards takes the cards that a statement adds out of the lists that earlier edits add to that deck.
// It adds them to what has been replaced.
func (o Outline) dropSameCards(statement ast.Stmt, edits, replaced []string) (kept, allReplaced []string) {
	deck, names := o.addedCards(statement)
	for _, source := range edits {
		before := source
		for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
			shorter := Of(source).withoutCard(deck, name)
			if shorter != source {
				source, replaced = shorter, append(replaced, "addition of "+name)
			}
		}
		if source == before || !onlyLocals(source) {
			kept = append(kept, source)
		}
	}
	return kept, replaced
}

// withoutCard returns the Lua less every row that adds a card of some name to a deck.
func (o Outline) withoutCard(deck, name string) string {
	for index, statement := range o.tree.Statements() {
		to, names := o.addedCards(statement)
		if to != deck || !slices.Contains(names, name) {
			continue
		}
		_, arguments := o.call(statement)
		if len(fieldsOf(arguments[1])) == 1 {
			return Of(o.without(index)).withoutCard(deck, name)
		}
		row, found := o.rowNamed(o.tree.StatementRanges()[index], name)
		if found {
			return Of(o.tree.Rewrite(syntax.Replacement{Range: row})).withoutCard(deck, name)
		}
	}
	return o.tree.Source
}

// rowNamed finds, within a statement, the row that gives a card's name, with the separator after it.
func (o Outline) rowNamed(within syntax.Range, name string) (row syntax.Range, found bool) {
	for _, literal := range o.tree.FieldLiterals(name, "name") {
		if literal.Start >= within.Start && literal.End <= within.End {
			return o.tree.EnclosingItem(literal), true
		}
	}
	return syntax.Range{}, false
}
