package edits

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/printer"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
)

// settingStatements returns Lua that does in a variant what some settings do, as one text or none.
func settingStatements(rules *script.Rules, sets []ruleset.Setting) []string {
	var fields, statements []string
	for _, param := range rules.Game().Params() {
		if slices.ContainsFunc(sets, func(set ruleset.Setting) bool { return set.Name == param.Name }) {
			fields = append(fields, param.Name+" = "+ParamLiteral(param.Value))
		}
	}
	if len(fields) > 0 {
		statements = append(statements, "variant.set "+tableLiteral(fields))
	}
	for _, set := range sets {
		if card, field, isCard := set.Card(); isCard {
			statements = append(statements, fmt.Sprintf("variant.change_card(%s, { %s = %s })",
				syntax.Quote(card), syntax.Key(field), fieldLiteral(rules, set)))
		}
	}
	if len(statements) == 0 {
		return nil
	}
	return []string{strings.Join(statements, "\n")}
}

func tableLiteral(fields []string) string {
	return printer.Printer{Width: textview.Columns}.Braced(fields, 2)
}

// ParamLiteral writes a param's value as Lua.
func ParamLiteral(value any) string {
	switch value := value.(type) {
	case string:
		return syntax.Quote(value)
	case []float64:
		return "{ " + strings.ReplaceAll(script.FormatParam(value), "/", ", ") + " }"
	}
	return script.FormatParam(value)
}

// fieldLiteral gives the field that a setting changes as the game read it. A quantity is on no
// card, and is a number.
func fieldLiteral(rules *script.Rules, set ruleset.Setting) string {
	card, field, _ := set.Card()
	layout := rules.Unplayed().Layout
	index, named := slices.Index(layout.Fields, field), slices.Index(layout.Fields, "name")
	if index < 0 {
		if _, isNumber := text.ParseNumber(set.Value); isNumber {
			return set.Value
		}
		return syntax.Quote(set.Value)
	}
	for _, face := range layout.Faces {
		isCard := strings.EqualFold(face.Name, card) || named >= 0 && strings.EqualFold(face.Field(named).Text, card)
		if value := face.Field(index); isCard && value.Kind != table.KindText {
			return sandbox.ToString(rules.ToLua(value))
		}
	}
	return syntax.Quote(set.Value)
}
