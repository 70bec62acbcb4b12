package picture

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// Fields is a card's fields. Values is indexed like Names, and may be shorter.
type Fields struct {
	Names  []string
	Values []table.Value
}

// Get returns a field, or the zero value if it is blank.
func (f Fields) Get(name string) table.Value {
	index := slices.Index(f.Names, name)
	if index < 0 || index >= len(f.Values) {
		return table.Value{}
	}
	return f.Values[index]
}

// All yields each field that is not blank.
func (f Fields) All(yield func(name string, value table.Value) bool) {
	for i, value := range f.Values {
		if value.Kind != table.None && !yield(f.Names[i], value) {
			return
		}
	}
}

// Key is the same for cards whose fields are, in whatever order.
func (f Fields) Key() string {
	var parts []string
	for name, value := range f.All {
		parts = append(parts, fmt.Sprintf("%q=%q", name, FieldText(value)))
	}
	slices.Sort(parts)
	return strings.Join(parts, " ")
}

func isSet(value table.Value) bool {
	return value.Kind != table.None && value != table.BoolValue(false) && value != table.TextValue("")
}

// FieldText writes a field's value.
func FieldText(value table.Value) string {
	switch value.Kind {
	case table.KindNumber:
		return text.Number(value.Number)
	case table.KindBool:
		if isSet(value) {
			return "yes"
		}
		return "no"
	}
	return value.Text
}
