package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// Line returns the text at a place in a script or an edit, or "".
func (g *Game) Line(place fault.Place) string { return g.sources.Line(place) }

// Declares reports whether the function of this name in the game module declares part of a game.
func Declares(name string) bool {
	return name == "params" || slices.ContainsFunc(slices.Concat(structureFunctions, componentFunctions),
		func(f function) bool { return f.name == name && f.effect == declares })
}

// typedGlobals returns the globals of the edits, but for the module that works only as they load.
func (r *Rules) typedGlobals() *lua.LTable {
	globals := r.state.L.NewTable()
	if r.editScope != nil {
		for name, value := range pairs(r.editScope) {
			if value != lua.LValue(r.variantTable) {
				globals.RawSet(name, value)
			}
		}
	}
	return globals
}

// Import returns the Lua by which a variant's file gets a name of [Rules.Scope], or "".
func (r *Rules) Import(name string) string {
	value := r.Scope().RawGetString(name)
	switch {
	case name == "game" || name == "variant":
		return fmt.Sprintf("require(%q)", name)
	case name == "params":
		return "game.params()"
	case name == "rules" || name == "players":
		return "game." + name
	case value == lua.LNil:
		return ""
	case value == r.state.Lists():
		return fmt.Sprintf("require(%q)", sandbox.ListModule)
	case value == r.componentTable.RawGetString(name):
		return "game.components." + name
	}
	if h := handleOf(value); h != nil && h.class == &playerClass && name == table.SeatLabel(int(h.id)) {
		return fmt.Sprintf("game.players[%d]", h.id+1)
	}
	for _, file := range r.game.Files() {
		if _, isTable := value.(*lua.LTable); isTable && r.modules.Value(file) == value && file.Folder.IsStdlib() {
			return fmt.Sprintf("require(%q)", strings.TrimSuffix(file.Name, ".lua"))
		}
	}
	return "variant.locals()." + name
}

// Members lists what can follow a value after a dot, and after a colon.
func (r *Rules) Members(value lua.LValue) (fields, methods []string) {
	if t, isTable := value.(*lua.LTable); isTable {
		for key := range pairs(t) {
			if name, isText := key.(lua.LString); isText && isName(string(name)) {
				fields = append(fields, string(name))
			}
		}
	} else if h := handleOf(value); h != nil {
		names := r.memberNames(h.class)
		fields, methods = names[:len(names)-len(h.class.methods)], names[len(names)-len(h.class.methods):]
	}
	return fields, methods
}

// Items returns the list that ipairs would walk in a series or a selection, or nil.
func Items(value lua.LValue) *lua.LTable {
	if h := handleOf(value); h != nil && h.class.kind == table.None && h.class.items != nil {
		return h.class.items(h)
	}
	return nil
}

// MarkOf returns the mark that a value is, if it is one.
func MarkOf(value lua.LValue) (table.Mark, bool) {
	if h := handleOf(value); h != nil && h.class == &markClass {
		return table.Mark(h.id), true
	}
	return 0, false
}

// Speller writes Lua expressions, in the names of [Rules.Scope], for values of a visit.
type Speller struct {
	rules *Rules
	paths map[lua.LValue]string
	// ByName spells a card by its name, for Lua that will run when it lies elsewhere.
	ByName bool
}

const deepestSpelling = 8

// Speller returns a speller, which can be used only inside [Rules.Visit].
func (r *Rules) Speller() *Speller {
	s := &Speller{rules: r, paths: map[lua.LValue]string{}}
	scope := r.Scope()
	s.paths[scope] = ""
	for level := []*lua.LTable{scope}; len(level) > 0; level = level[1:] {
		for key, value := range pairs(level[0]) {
			step, spelled := s.spell(key, 0)
			if _, isPlain := plainSpelling(value); isPlain || !spelled || s.paths[value] != "" {
				continue
			}
			if step = "[" + step + "]"; key.Type() == lua.LTString && isName(key.String()) {
				step = "." + key.String()
			}
			s.paths[value] = strings.TrimPrefix(s.paths[level[0]]+step, ".")
			if inner, isTable := value.(*lua.LTable); isTable {
				level = append(level, inner)
			}
		}
	}
	return s
}

// Spell returns an expression for a value, if there is one.
func (s *Speller) Spell(value lua.LValue) (string, bool) { return s.spell(value, 0) }

func (s *Speller) spell(value lua.LValue, depth int) (string, bool) {
	if text, isPlain := plainSpelling(value); isPlain {
		return text, true
	}
	if h := handleOf(value); h != nil && h.class == &playerClass {
		return h.String(), true
	} else if path := s.paths[value]; path != "" {
		return path, true
	} else if h != nil {
		return s.spellHandle(h)
	}
	t, isTable := value.(*lua.LTable)
	if !isTable || depth > deepestSpelling {
		return "", false
	}
	var items []string
	for key, item := range pairs(t) {
		keyText, keyOK := s.spell(key, depth+1)
		text, itemOK := s.spell(item, depth+1)
		if !keyOK || !itemOK {
			return "", false
		}
		if key != integer(len(items)+1) {
			text = "[" + keyText + "] = " + text
		}
		items = append(items, text)
	}
	return "{ " + strings.Join(items, ", ") + " }", true
}

func (s *Speller) spellHandle(h *handle) (string, bool) {
	r, t := s.rules, s.rules.table
	within := func(outer lua.LValue, format string, args ...any) (string, bool) {
		text, spelled := s.Spell(outer)
		return text + fmt.Sprintf(format, args...), spelled
	}
	switch card := table.Card(h.id); h.class {
	case &cardClass:
		pile, inPile := t.PlaceOf(card).Pile()
		if s.ByName {
			return "game.card(" + Quote(h.String()) + ")", true
		} else if inPile {
			return within(r.pile(pile), "[%d]", t.Position(pile, card)+1)
		}
		space, _ := t.PlaceOf(card).Space()
		return within(r.space(space), ":occupant()")
	case &spaceClass:
		x, y := table.Space(h.id).XY()
		return within(r.grids[table.Space(h.id).Grid()], ":space(%d, %d)", x, y)
	case &pileClass:
		for outer := range s.paths {
			if series := handleOf(outer); series != nil && series.class == &seriesClass {
				for position, pile := range pairs(Items(outer)) {
					if pile == lua.LValue(h.data) {
						return within(outer, "[%s]", position)
					}
				}
			}
		}
	}
	return "", false
}

func plainSpelling(value lua.LValue) (string, bool) {
	switch value := value.(type) {
	case lua.LString:
		return Quote(string(value)), true
	case lua.LNumber:
		if !finite(float64(value)) {
			return strings.NewReplacer("+Inf", "1/0", "Inf", "1/0", "NaN", "0/0").Replace(fmt.Sprint(float64(value))), true
		}
		return fmt.Sprint(float64(value)), true
	case lua.LBool, *lua.LNilType:
		return value.String(), true
	}
	return "", false
}

// Quote writes text as a Lua string.
func Quote(text string) string {
	quoted := []byte{'"'}
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\':
			quoted = append(quoted, '\\', b)
		case b == '\n':
			quoted = append(quoted, `\n`...)
		case b < ' ' || b == 0x7f:
			quoted = fmt.Appendf(quoted, `\%03d`, b)
		default:
			quoted = append(quoted, b)
		}
	}
	return string(append(quoted, '"'))
}

// VariantFunctions names the functions of the variant module.
func VariantFunctions() (names []string) {
	for _, f := range variantFunctions {
		names = append(names, f.name)
	}
	return names
}

// IsAmbiguous reports whether rules of different files have different locals of one name, of which
// [Rules.Scope] can hold only the first.
func (g *Game) IsAmbiguous(name string) bool {
	first := g.first.locals().RawGetString(name)
	for _, rule := range g.RuleList() {
		for _, layer := range append([]lua.LValue{rule.function}, rule.layers...) {
			if function, isFunction := layer.(*lua.LFunction); isFunction && !function.IsG {
				index := slices.Index(function.Proto.DbgUpvalues, name)
				if index >= 0 && index < len(function.Upvalues) && !holdsSame(function.Upvalues[index].Value(), first) {
					return true
				}
			}
		}
	}
	return false
}

// holdsSame reports whether two values are one, or are tables of the very same things.
func holdsSame(a, b lua.LValue) bool {
	first, isTable := a.(*lua.LTable)
	second, isTableToo := b.(*lua.LTable)
	if a == b || !isTable || !isTableToo {
		return a == b
	}
	return maps.Equal(maps.Collect(pairs(first)), maps.Collect(pairs(second)))
}
