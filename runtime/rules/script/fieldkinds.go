package script

import "houserules/runtime/play/table"

// kinds is a set of table.Kind.
type kinds uint16

var kindWords = map[kinds]string{
	1 << table.KindNumber: "numbers",
	1 << table.KindText:   "text",
	1 << table.KindBool:   "true or false",
}

func (r *Rules) noteKind(field int, kind table.Kind) {
	for len(r.fieldKinds) <= field {
		r.fieldKinds = append(r.fieldKinds, 0)
	}
	if kind != table.None {
		r.fieldKinds[field] |= 1 << kind
	}
}

// checkKind fails for a value that could equal no card's field, as they all hold one other kind.
// Nil and false stand for a blank, so they suit any field.
func (c call) checkKind(field int, value table.Value) {
	c.checkKindAmong(c.fieldKinds[field], c.table.Layout.Fields[field], value)
}

func (c call) checkKindAmong(held kinds, field string, value table.Value) {
	const hint = "In Lua, only text has quotes. For a sheet, say what a column holds with " +
		`columns = { NAME = "text" }, or "number" or "boolean".`
	if held&(1<<value.Kind) == 0 && truthy(value) && kindWords[held] != "" {
		c.Fail(hint, "the field %s holds %s, not %s", field, kindWords[held], describe(c.ToLua(value)))
	}
}
