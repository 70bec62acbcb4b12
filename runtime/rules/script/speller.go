package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/printer"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
)

// Speller writes Lua expressions, in the names of [Rules.Scope], for values of a visit.
type Speller struct {
	rules *Rules
	// paths holds an expression for each table, function and handle that those names lead to.
	paths map[lua.LValue]string
	// ByName spells a card by its name, for Lua that will run when it lies elsewhere.
	ByName bool
}

// Speller returns a speller, which can be used only inside [Rules.Visit].
func (r *Rules) Speller() *Speller {
	s := &Speller{rules: r, paths: map[lua.LValue]string{}}
	scope := r.Scope()
	for level := []*lua.LTable{scope}; len(level) > 0; level = level[1:] {
		for key, value := range sandbox.Entries(level[0]) {
			step, spelled := s.Spell(key)
			isPlain := slices.Contains([]lua.LValueType{lua.LTBool, lua.LTNumber, lua.LTString}, value.Type())
			if isPlain || !spelled || s.paths[value] != "" || value == lua.LValue(scope) {
				continue
			}
			step = "[" + step + "]"
			if key.Type() == lua.LTString && syntax.IsName(key.String()) {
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
func (s *Speller) Spell(value lua.LValue) (string, bool) {
	return printer.Printer{Name: s.name}.Source(value)
}

func (s *Speller) name(value lua.LValue, _ int) string {
	h := handleOf(value)
	if h != nil && h.class == &playerClass {
		return h.String()
	}
	if path := s.paths[value]; path != "" || h == nil {
		return path
	}
	if source, spelled := s.spellHandle(h); spelled {
		return source
	}
	return ""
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
			return "game.card(" + syntax.Quote(h.String()) + ")", true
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
				for position, pile := range sandbox.Entries(Items(outer)) {
					if pile == lua.LValue(h.data) {
						return within(outer, "[%s]", position)
					}
				}
			}
		}
	}
	return "", false
}
