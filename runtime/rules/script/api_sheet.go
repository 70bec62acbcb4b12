package script

import (
	"maps"
	"path"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sheet"
	"houserules/runtime/text/fault"
)

// sheetRow is a row of a sheet that is not a deck's.
type sheetRow struct {
	sheet string
	row   cardRow
}

// declareSheet is game.sheet.
func declareSheet(c call) lua.LValue {
	file, options := c.Text(1), c.sheetOptions("", c.Named(2, sheetOptionNames...))
	return listOf(c.Rules, c.editedSheet(file, options), func(row cardRow) lua.LValue {
		fields := c.rowToLua(row)
		c.sheetTables[fields.(*lua.LTable)] = sheetRow{sheetName(file, options.Tab), row}
		return fields
	})
}

// sheetName is how edits name a sheet: by its file, and any tab after a colon.
func sheetName(file, tab string) string {
	if tab == "" {
		return path.Clean(file)
	}
	return path.Clean(file) + ":" + tab
}

// editedSheet reads a sheet that is not a deck's, with the edits of the variants and of --set.
// A row that an edit has removed is left out.
func (c call) editedSheet(file string, options sheet.Options) []cardRow {
	rows, _ := c.sheetRows(file, options)
	name := sheetName(file, options.Tab)
	rows = c.editCards(name, rows)
	c.plainSheets[name] = slices.Clone(rows)
	c.noteEdits(rows)
	return slices.DeleteFunc(rows, func(row cardRow) bool { return row.copies == 0 && len(row.edits) > 0 })
}

// withSameRows returns a deck with the sheet that it is made from, or a sheet with the decks made from it.
func (r *Rules) withSameRows(name string) []string {
	names := []string{name}
	for deck, file := range r.deckSheets {
		if deck == name || file == name {
			names = append(names, deck, file)
		}
	}
	return names
}

// sheetRowsNamed returns every row of the first plain sheet that has a row of some name, or nil.
func (r *Rules) sheetRowsNamed(name string) []cardRow {
	for _, file := range r.plainSheetNames() {
		if slices.ContainsFunc(r.plainSheets[file], func(row cardRow) bool { return row.isNamed(name) }) {
			return r.plainSheets[file]
		}
	}
	return nil
}

func (r *Rules) plainSheetNames() []string { return slices.Sorted(maps.Keys(r.plainSheets)) }

// editableNames lists the names of the cards, and of the rows of plain sheets.
func (r *Rules) editableNames() []string {
	names := r.cardNames()
	for _, file := range r.plainSheetNames() {
		for _, row := range r.plainSheets[file] {
			names = append(names, row.name())
		}
	}
	return names
}

// checkSheetFields refuses a variant's field that seems a slip for a column of a plain sheet, or
// that holds another kind of value than the column does.
func (c call) checkSheetFields(rows []cardRow, fields []cardField) {
	columns := fieldNames(rows)
	for _, field := range fields {
		near := fault.Suggest(field.name, columns)
		if near != "" && !slices.Contains(columns, field.name) && !meansCopies(field.name, nil) {
			c.Fail(near, "the sheet has no column %q", field.name)
		}
		var held kinds
		for _, row := range rows {
			if value := row.get(field.name); value.Kind != table.None {
				held |= 1 << value.Kind
			}
		}
		c.checkKindAmong(held, field.name, field.value)
	}
}
