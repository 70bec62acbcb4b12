package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"houserules/runtime/play/table"
)

// origin is a row of cards as it was written, before any edit changed it.
type origin struct {
	// addedBy is the variant that added the row, or nil for the deck's own.
	addedBy *variant
	fields  []cardField
}

// Origin tells a kind of card from the others of its deck, whatever edits have since done to it.
type Origin struct {
	// Variant is the id of the variant's file that added it. Typed reports that a rule edit did.
	Variant string
	Typed   bool
	// Name is the name that it was written with, and Fields spells out its other fields.
	Name, Fields string
}

// CardKind is the cards of a deck that were written alike. It has none if an edit has removed them.
type CardKind struct {
	Origin
	Cards []table.Card
}

// CardKinds lists the kinds of card with which a pile begins, in the order written.
func (g *Game) CardKinds(pile table.Pile) (kinds []CardKind) {
	cards, indexes := g.Unplayed().Cards(pile), map[Origin]int{}
	sheetOrigins := g.first.editedSheetOrigins()
	for _, row := range g.first.deckRows[pile] {
		written := row.origin.public()
		if inSheet, isCopy := sheetOrigins[written.Name]; isCopy {
			written.Variant, written.Typed, written.Name = inSheet.Variant, inSheet.Typed, inSheet.Name
		}
		index, listed := indexes[written]
		if !listed {
			index = len(kinds)
			indexes[written] = index
			kinds = append(kinds, CardKind{Origin: written})
		}
		below := len(cards) - row.copies // The first row is on top.
		kinds[index].Cards = slices.Concat(cards[below:], kinds[index].Cards)
		cards = cards[:below]
	}
	return kinds
}

// editedSheetOrigins gives, by its present name, the origin of each row that an edit has added to a plain
// sheet or changed there. A deck that is made from the sheet sees such a row only after the edit.
func (r *Rules) editedSheetOrigins() map[string]Origin {
	origins, unedited := map[string]Origin{}, map[string]bool{}
	for _, sheet := range r.plainSheetNames() {
		for _, row := range r.plainSheets[sheet] {
			if len(row.edits) == 0 && row.origin.addedBy == nil {
				unedited[row.name()] = true
			} else if row.copies > 0 {
				origins[row.name()] = row.origin.public()
			}
		}
	}
	maps.DeleteFunc(origins, func(name string, _ Origin) bool { return unedited[name] })
	return origins
}

func (o origin) public() Origin {
	var fields []string
	for _, field := range o.fields {
		if field.name != "name" && field.value.Kind != table.None {
			fields = append(fields, fmt.Sprintf("%q=%#v", field.name, cellOf(field.value)))
		}
	}
	slices.Sort(fields)
	row := cardRow{fields: o.fields}
	written := Origin{Name: row.name(), Fields: strings.Join(fields, " ")}
	switch {
	case o.addedBy == nil:
	case o.addedBy.isEdit:
		written.Typed = true
	default:
		written.Variant = o.addedBy.script.ID
	}
	return written
}

// noteOrigins takes some rows as written by a variant, or by the deck's own script if that is nil.
func noteOrigins(rows []cardRow, by *variant) {
	for i := range rows {
		rows[i].origin = origin{by, rows[i].fields}
	}
}
