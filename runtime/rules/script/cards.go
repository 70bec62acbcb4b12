package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/sheet"
)

// cardRow is one kind of card before it is put on the table.
type cardRow struct {
	fields []cardField
	copies int
	// edits holds the summary of each edit that has changed the row.
	edits  []string
	origin origin
}

type cardField struct {
	name  string
	value table.Value
}

func (row *cardRow) get(name string) table.Value {
	for _, field := range row.fields {
		if field.name == name {
			return field.value
		}
	}
	return table.Value{}
}

// copiesField stands for the number of copies in an edit, whatever fields the cards have.
const copiesField = "number of copies"

// quantityLikeFields lists the fields of some rows that have one of the quantity's names, such as count.
func quantityLikeFields(rows ...cardRow) (names []string) {
	for _, row := range rows {
		for _, field := range row.fields {
			if slices.Contains(sheet.QuantityColumns, field.name) && !slices.Contains(names, field.name) {
				names = append(names, field.name)
			}
		}
	}
	return names
}

// meansCopies reports whether a name stands for the number of copies, and for none of some fields.
func meansCopies(name string, fields []string) bool {
	return name == copiesField || slices.Contains(sheet.QuantityColumns, name) && !slices.Contains(fields, name)
}

func (row *cardRow) set(name string, value table.Value) {
	row.fields = slices.Clone(row.fields)
	if index := slices.IndexFunc(row.fields, func(f cardField) bool { return f.name == name }); index >= 0 {
		row.fields[index].value = value
	} else {
		row.fields = append(row.fields, cardField{name, value})
	}
}

// name is the card's name field, or else its fields in order.
func (row *cardRow) name() string {
	if name := row.get("name"); name.Kind != table.None {
		return FormatParam(cellOf(name))
	}
	if words := row.words(func(cardField) bool { return true }); words != "" {
		return words
	}
	return "card"
}

func (row *cardRow) isNamed(name string) bool { return strings.EqualFold(row.name(), name) }

// words spells out some fields: a value stands for itself, and true for its field's name.
func (row *cardRow) words(wanted func(cardField) bool) string {
	var words []string
	for _, field := range row.fields {
		switch {
		case !truthy(field.value) || !wanted(field):
		case field.value.Kind == table.KindBool:
			words = append(words, field.name)
		default:
			words = append(words, FormatParam(cellOf(field.value)))
		}
	}
	return strings.Join(words, " ")
}

// fieldNames lists qty, and then each field that any row has.
func fieldNames(rows []cardRow) []string {
	names := []string{sheet.QuantityColumns[0]}
	for _, row := range rows {
		for _, field := range row.fields {
			if !slices.Contains(names, field.name) {
				names = append(names, field.name)
			}
		}
	}
	return names
}

func valueOfCell(cell any) table.Value {
	switch cell := cell.(type) {
	case float64:
		return table.NumberValue(cell)
	case bool:
		return table.BoolValue(cell)
	case string:
		return table.TextValue(cell)
	}
	return table.Value{}
}

func cellOf(value table.Value) any {
	switch value.Kind {
	case table.KindNumber:
		return value.Number
	case table.KindBool:
		return truthy(value)
	case table.KindText:
		return value.Text
	}
	return nil
}

func sheetType(value table.Value) sheet.Type {
	switch value.Kind {
	case table.KindNumber:
		return sheet.Number
	case table.KindBool:
		return sheet.Boolean
	case table.KindText:
		return sheet.Text
	}
	return sheet.Auto
}

// cardRows reads an argument that is a sheet's file name or a list of cards. The deck's name may be empty.
// In a list, the known names are fields even if they could name the quantity.
func (c call) cardRows(index int, deck string, o sandbox.Named, known ...string) (rows []cardRow, notes []string) {
	switch cards := c.Arg(index).(type) {
	case lua.LString:
		return c.sheetRows(string(cards), c.sheetOptions(deck, o))
	case *lua.LTable:
		if o.Has("sheet") || o.Has("quantity") {
			c.Fail("Give each card in the list a qty.",
				"%s takes sheet and quantity only with a card sheet's file name", c.Name())
		}
		for key, card := range sandbox.Entries(cards) {
			fields, isTable := card.(*lua.LTable)
			if !isTable || key != integer(len(rows)+1) {
				c.Fail(`Write each card as a table: { { name = "Ace", rank = 1, qty = 4 }, ... }`,
					"%s needs a list of cards, and found %s in it", c.Name(), describe(card))
			}
			rows = append(rows, c.rowOfTable(fields, known...))
			if origin, fromSheet := c.sheetTables[fields]; fromSheet {
				c.usedSheets[origin.sheet] = true
			}
		}
	case *lua.LNilType:
	default:
		c.Wrong(index, "a card sheet's file name, or a list of cards,")
	}
	return rows, nil
}

// sheetOptionNames are the options that say how to read a card sheet.
var sheetOptionNames = []string{"columns", "sheet", "quantity"}

func (c call) sheetOptions(deck string, o sandbox.Named) sheet.Options {
	options := sheet.Options{Types: c.columnTypes(o), Tab: o.Text("sheet"), Deck: deck}
	switch quantity := o.Get("quantity"); {
	case quantity == lua.LFalse:
		options.NoQuantity = true
	case quantity.Type() == lua.LTString:
		options.Quantity = o.Text("quantity")
	case o.Has("quantity"):
		o.Wrong("quantity", "a column's name in quotes, or false,")
	}
	return options
}

// sheetRows reads a sheet that lies beside the running script.
func (c call) sheetRows(file string, options sheet.Options) (rows []cardRow, notes []string) {
	read, err := c.game.sources.Sheet(c.modules.Folder(), file, options)
	c.Check(err)
	for _, doubt := range read.Doubts {
		doubt = c.modules.Folder().Show(file) + ": " + doubt
		if !slices.Contains(c.doubts, doubt) {
			c.doubts = append(c.doubts, doubt)
		}
	}
	return rowsOfSheet(read), read.Notes
}

func (c call) columnTypes(o sandbox.Named) map[string]sheet.Type {
	columns := o.Table("columns")
	if columns == nil {
		return nil
	}
	types := map[string]sheet.Type{}
	for column, name := range sandbox.Entries(columns) {
		columnType, known := sheet.ParseType(sandbox.ToString(name))
		if !known {
			c.Fail("Choose from: text, number, boolean.",
				"the column %s cannot have the type %s", sandbox.ToString(column), describe(name))
		}
		types[sandbox.ToString(column)] = columnType
	}
	return types
}

func rowsOfSheet(read *sheet.Sheet) []cardRow {
	rows := make([]cardRow, len(read.Rows))
	for i, row := range read.Rows {
		rows[i].copies = row.Quantity
		for column, cell := range row.Cells {
			rows[i].fields = append(rows[i].fields, cardField{read.Columns[column].Name, valueOfCell(cell)})
		}
	}
	return rows
}

// rowOfTable reads one card of a list. A name such as count is a field if it is known as one, if it
// was one in the sheet that the table came from, or if the card has a qty too.
func (c call) rowOfTable(fields *lua.LTable, known ...string) cardRow {
	row := cardRow{copies: 1}
	if origin, fromSheet := c.sheetTables[fields]; fromSheet {
		known = slices.Concat(known, quantityLikeFields(origin.row))
		if slices.Contains(known, "qty") {
			row.copies = origin.row.copies
		}
	}
	if fields.RawGetString("qty") != lua.LNil && !slices.Contains(known, "qty") {
		known = sheet.QuantityColumns[1:]
	}
	for _, field := range c.fieldsOfTable(fields, known...) {
		if meansCopies(field.name, known) {
			row.copies = field.value.ID()
		} else {
			row.fields = append(row.fields, field)
		}
	}
	return row
}

func (c call) fieldsOfTable(fields *lua.LTable, known ...string) (read []cardField) {
	for key, item := range sandbox.Entries(fields) {
		name, isText := key.(lua.LString)
		value, ok := FromLua(item)
		if !isText || !ok || cellOf(value) == nil {
			c.Fail("A card's fields have names, and hold numbers, text, true or false. "+
				"Name a rule in a field to give a card a power.",
				"a card cannot have the field %s = %s", sandbox.ToString(key), describe(item))
		}
		if meansCopies(string(name), known) {
			c.checkCopies(string(name), item)
		}
		lower := strings.ToLower(string(name))
		if lower != string(name) && slices.Contains(sheet.QuantityColumns, lower) {
			c.Fail(fmt.Sprintf("Did you mean %q?", lower), "a card's number of copies cannot be spelt %s", name)
		}
		read = append(read, cardField{string(name), value})
	}
	return read
}

func (c call) checkCopies(name string, value lua.LValue) {
	copies, isWhole := sandbox.WholeNumber(value)
	if !isWhole || copies < 0 {
		c.Fail("", "a card's %s must be a whole number, 0 or more, not %s", name, describe(value))
	}
}

// rowToLua returns a row as a plain table. Its qty is left out if it is 1, unless a field such as
// count would then be taken for it.
func (r *Rules) rowToLua(row cardRow) lua.LValue {
	fields := r.state.L.CreateTable(0, len(row.fields)+1)
	for _, field := range row.fields {
		fields.RawSetString(field.name, r.ToLua(field.value))
	}
	alike := quantityLikeFields(row)
	if (row.copies != 1 || len(alike) > 0) && meansCopies("qty", alike) {
		fields.RawSetString("qty", integer(row.copies))
	}
	return fields
}

// fill puts cards in a new pile, the first row on top.
func (c call) fill(pile table.Pile, rows []cardRow) {
	total, limit := len(c.cards), c.game.options.Limits.Cards
	c.noteEdits(rows)
	c.deckRows[pile] = rows
	for _, row := range rows {
		total += row.copies
		if total > limit {
			c.Fail("Raise the limit with --max-cards.", "the game has more than the limit of %d cards", limit)
		}
	}
	faces := make([]int, len(rows))
	for i, label := range labelsOf(rows) {
		faces[i] = c.face(label, &rows[i])
	}
	for i, row := range slices.Backward(rows) {
		for range row.copies {
			card := c.table.AddCard(faces[i], pile)
			c.cards = append(c.cards, c.newHandle(&cardClass, int(card), c.faceFields[faces[i]]))
		}
	}
}

// labelsOf returns each row's name, followed by what tells it from other rows of that name.
func labelsOf(rows []cardRow) []string {
	labels, namesakes := make([]string, len(rows)), map[string][]*cardRow{}
	for i := range rows {
		labels[i] = rows[i].name()
		namesakes[labels[i]] = append(namesakes[labels[i]], &rows[i])
	}
	telling := map[string]map[string]bool{}
	for name, group := range namesakes {
		telling[name] = fieldsThatDiffer(group)
	}
	for i := range rows {
		differs := telling[labels[i]]
		if words := rows[i].words(func(f cardField) bool { return differs[f.name] }); words != "" {
			labels[i] += " (" + words + ")"
		}
	}
	return labels
}

// fieldsThatDiffer finds what tells cards of one name apart, so that their labels can say it.
func fieldsThatDiffer(namesakes []*cardRow) map[string]bool {
	if len(namesakes) == 1 {
		return nil
	}
	differs := map[string]bool{}
	for _, row := range namesakes[1:] {
		for _, field := range slices.Concat(row.fields, namesakes[0].fields) {
			differs[field.name] = differs[field.name] || row.get(field.name) != namesakes[0].get(field.name)
		}
	}
	return differs
}

// face returns the index of a row's face, which identical cards share.
func (r *Rules) face(label string, row *cardRow) int {
	key := fmt.Sprint(label, row.fields)
	if index, exists := r.faces[key]; exists {
		return index
	}
	layout := r.table.Layout
	face, fields := table.Face{Name: label}, r.state.L.CreateTable(0, len(row.fields)+1)
	for _, field := range slices.Concat([]cardField{{name: "name"}}, row.fields) {
		if field.name == "name" {
			field.value = table.TextValue(row.name())
		}
		index, exists := r.fields[field.name]
		if !exists {
			index = layout.FieldIndex(field.name)
			r.fields[field.name] = index
		}
		for len(face.Values) <= index {
			face.Values = append(face.Values, table.Value{})
		}
		face.Values[index] = field.value
		r.noteKind(index, field.value.Kind)
		fields.RawSetString(field.name, r.ToLua(field.value))
	}
	r.faces[key] = layout.AddFace(face)
	r.faceFields = append(r.faceFields, fields)
	return r.faces[key]
}
