package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sheet"
	"houserules/runtime/text/fault"
)

// cardEdit is a change to the cards that a variant or --set makes before any pile is filled.
type cardEdit struct {
	summary string
	// added are cards to add, and piles names the decks and sheets that get them.
	piles []string
	added []cardRow
	// card and changes change every card of a name.
	card    string
	changes []cardField
	// typed means that the one change is text from --set, to be read as its field's type.
	typed bool
}

// cardEditsOf returns the edits that some settings make to cards.
func cardEditsOf(sets []ruleset.Setting) []cardEdit {
	var edits []cardEdit
	for _, set := range sets {
		if card, field, isCard := set.Card(); isCard {
			changes := []cardField{{field, table.TextValue(set.Value)}}
			edits = append(edits, cardEdit{summary: set.String(), card: card, changes: changes, typed: true})
		}
	}
	return edits
}

// editCards applies the variants' edits in order, and then those of --set.
func (c call) editCards(pile string, rows []cardRow) []cardRow {
	c.quantityLike[pile] = quantityLikeFields(rows...)
	noteOrigins(rows, nil)
	for _, v := range c.game.variants {
		for _, edit := range v.cardEdits {
			if slices.Contains(edit.piles, pile) {
				rows = slices.Concat(rows, edit.added)
				noteOrigins(rows[len(rows)-len(edit.added):], v)
			}
			c.changeRows(rows, edit)
		}
	}
	for _, edit := range c.game.cardSets {
		c.changeRows(rows, edit)
	}
	return rows
}

func (c call) changeRows(rows []cardRow, edit cardEdit) {
	isTarget := func(row cardRow) bool { return row.isNamed(edit.card) }
	if len(edit.changes) == 0 || !slices.ContainsFunc(rows, isTarget) {
		return
	}
	changes, fields := edit.changes, quantityLikeFields(rows...)
	if edit.typed {
		value, err := readAsField(rows, changes[0])
		c.noteFit(edit.summary, err)
		if err != nil {
			return
		}
		changes = []cardField{{changes[0].name, value}}
	}
	for i := range rows {
		row := &rows[i]
		if !isTarget(*row) {
			continue
		}
		row.edits = append(slices.Clip(row.edits), edit.summary)
		row.set("name", table.TextValue(row.name()))
		for _, change := range changes {
			if meansCopies(change.name, fields) {
				c.checkCopies(change.name, c.ToLua(change.value))
				row.copies = change.value.ID()
			} else {
				row.set(change.name, change.value)
			}
		}
	}
}

// noteEdits records which edits have met their rows, and whether any copy of those is in the game.
func (r *Rules) noteEdits(rows []cardRow) {
	for _, row := range rows {
		for _, summary := range row.edits {
			r.appliedEdits[summary] = r.appliedEdits[summary] || row.copies > 0
		}
	}
}

// readAsField reads the text of a --set as the type that its field has on other cards.
func readAsField(rows []cardRow, change cardField) (table.Value, error) {
	fieldType, names := sheet.Auto, fieldNames(rows)
	for _, row := range rows {
		for _, field := range row.fields {
			if field.name == change.name && field.value.Kind != table.None {
				fieldType = sheetType(field.value)
			}
		}
	}
	if meansCopies(change.name, quantityLikeFields(rows...)) {
		copies, err := (&Param{Name: change.name, Type: WholeParam, Max: 1e9}).Parse(change.value.Text)
		if err != nil {
			return table.Value{}, fault.Usagef("a card's %s must be a whole number, 0 or more, not %q", change.name,
				change.value.Text)
		}
		return valueOfCell(copies), nil
	}
	if !slices.Contains(names, change.name) {
		return table.Value{}, fault.Usagef("that card has no field %q. %s", change.name,
			fault.Choices(change.name, names))
	}
	cell, err := sheet.ParseCell(change.value.Text, fieldType)
	if err != nil {
		return table.Value{}, fault.Usagef("the field %s cannot be set: %v", change.name, err)
	}
	return valueOfCell(cell), nil
}

func (r *Rules) checkCardSets() error {
	for _, edit := range r.game.cardSets {
		if _, met := r.appliedEdits[edit.summary]; !met {
			return fault.Usagef("%s has no card %q. %s", r.game.Name(), edit.card,
				fault.Choices(edit.card, r.editableNames()))
		}
	}
	return nil
}

// allQuantityLike lists the fields, of any deck or sheet, that have one of the quantity's names.
func (r *Rules) allQuantityLike() []string {
	return slices.Concat(slices.Collect(maps.Values(r.quantityLike))...)
}

// idleEdits says which edits change only cards that are not in the game.
func (r *Rules) idleEdits() (notes []string) {
	note := func(by string, edits []cardEdit) {
		for _, edit := range edits {
			removes := slices.ContainsFunc(edit.changes, func(change cardField) bool {
				return meansCopies(change.name, r.allQuantityLike()) && FormatParam(cellOf(change.value)) == "0"
			})
			if len(edit.changes) > 0 && !removes && !r.appliedEdits[edit.summary] {
				notes = append(notes,
					fmt.Sprintf("%s %s, to no effect: this rule set has no %s", by, edit.summary, edit.card))
			}
		}
	}
	for _, v := range r.game.variants {
		note(v.script.ID, v.cardEdits)
	}
	note("--set", r.game.cardSets)
	return notes
}

// cardNames lists the cards' name fields, each once.
func (r *Rules) cardNames() (names []string) {
	seen := map[string]bool{}
	for _, face := range r.table.Layout.Faces {
		if name := face.Field(r.fields["name"]).Text; !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names
}

func summariseChanges(card string, changes []cardField) string {
	words := make([]string, len(changes))
	for i, change := range changes {
		words[i] = fmt.Sprintf("%s to %s", change.name, FormatParam(cellOf(change.value)))
	}
	return fmt.Sprintf("changes %s: %s", card, strings.Join(words, ", "))
}

func summariseAdded(pile string, rows []cardRow) string {
	words := make([]string, len(rows))
	for i, row := range rows {
		words[i] = fmt.Sprintf("%d %s", row.copies, row.name())
	}
	return fmt.Sprintf("adds to %s: %s", pile, strings.Join(words, ", "))
}
