package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// This file says which values each class of handle is mistaken for. The sandbox asks when a
// comparison, a lookup or a test would otherwise give the wrong answer in silence.

// mistakenFor says what to write if a handle stands for a value that it is not equal to, or returns "".
func (h *handle) mistakenFor(other lua.LValue) string {
	t := h.rules.table
	if h.class == &markClass {
		return "A mark has a value on each thing. Read one, as in " + t.Layout.Marks[h.id].Name + "[card]."
	}
	value, storable := FromLua(other)
	if !storable {
		return ""
	}
	switch h.class {
	case &counterClass:
		if value.Kind == table.KindNumber {
			return counterHint
		}
		if value.Kind == table.KindCounter && t.Count(table.Counter(h.id)) == t.Count(table.Counter(value.ID())) {
			return "To compare their numbers, write a:get() == b:get(). " + sameThingHint
		}
	case &tokenClass:
		at := t.TokenAt(table.Token(h.id))
		if value == at {
			return "A token is not what it is on. Ask for that with token:at()."
		}
		if value.Kind == table.KindToken && t.TokenAt(table.Token(value.ID())) == at {
			return "To compare what they are on, write a:at() == b:at(). " + sameThingHint
		}
	case &dieClass:
		if slices.Contains(t.Layout.Dice[h.id].Faces, value) {
			return "A die keeps no number. Use what die:roll() gives."
		}
	case &cardClass:
		return cardMistakenFor(t, table.Card(h.id), value)
	default:
		return h.placeMistakenFor(other, value)
	}
	return ""
}

const sameThingHint = "To ask whether they are one and the same, write rawequal(a, b)."

func cardMistakenFor(t *table.Table, card table.Card, value table.Value) string {
	if value.Kind != table.KindText && value.Kind != table.KindNumber {
		return ""
	}
	face := t.Layout.FaceOf(card)
	if field := slices.Index(face.Values, value); field >= 0 {
		return fmt.Sprintf("A card is not its %[1]s. Use that field, as in card.%[1]s.", t.Layout.Fields[field])
	}
	if value == table.TextValue(face.Name) {
		return "A card is not its label. Use its name, as in card.name, or tostring(card)."
	}
	return ""
}

// placeMistakenFor is mistakenFor for players, and for the classes that hold cards or spaces.
func (h *handle) placeMistakenFor(other lua.LValue, value table.Value) string {
	r := h.rules
	switch {
	case value.Kind == table.KindNumber && h.class == &playerClass && value.Number == float64(h.id+1),
		value.Kind == table.KindNumber && h.class.items != nil && value.Number == float64(h.length()):
		return h.NumberHint()
	case value.Kind == table.KindText && h.class == &playerClass && value.Text == table.SeatLabel(int(h.id)):
		return "A player is not their label. Compare with another player, as in game.players[1], or use player.seat."
	case value.Kind == table.KindText && h.class != &playerClass && other == h.meaning():
		return fmt.Sprintf("A %[1]s is not its name. Use that, as in %[1]s.name.", h.class.name)
	case h.class == &spaceClass && value.Kind != table.None && other == r.occupant(h.space()):
		return "A space is not what stands on it. Ask for that with space:occupant()."
	case h.class == &pileClass && value.Kind == table.KindCard && r.table.Len(h.pile()) == 1 && other == h.item(1):
		return "A pile is not the card in it. Use pile:top(), or pile:has(card)."
	}
	return ""
}

// meaning returns the value that a script most likely means when it uses a handle as a key, or Go's nil.
func (h *handle) meaning() lua.LValue {
	r := h.rules
	switch h.class {
	case &counterClass:
		return number(r.table.Count(table.Counter(h.id)))
	case &tokenClass:
		if at := r.table.TokenAt(table.Token(h.id)); at.Kind != table.None {
			return r.ToLua(at)
		}
	case &playerClass:
		return integer(int(h.id) + 1)
	case &pileClass:
		if name := h.fixed("name"); name != nil {
			return name
		}
		return lua.LString(r.table.Spec(h.pile()).Name)
	case &spaceClass:
		if h.name == nil {
			h.name = lua.LString(r.table.Layout.Coordinates(h.space()))
		}
		return h.name
	case &cardClass, &gridClass:
		return h.fixed("name")
	}
	return nil
}

// blank says what to write in place of testing a handle that holds nothing now, or returns "".
func (h *handle) blank() string {
	const orNil = ` To ask whether it exists, write "~= nil".`
	switch t := h.rules.table; {
	case h.class == &counterClass && t.Count(table.Counter(h.id)) == 0:
		return `To ask whether it holds anything, write "counter:get() > 0".` + orNil
	case h.class == &tokenClass && t.TokenAt(table.Token(h.id)).Kind == table.None:
		return `To ask whether it is on anything, write "token:at()".`
	case h.class.items != nil && h.length() == 0:
		return `To ask whether it holds anything, write "#` + h.class.name + ` > 0".` + orNil
	}
	return ""
}

// pick notes that the running step has offered a counter or a token, or has found one on a mark or
// under a token. For the rest of the step, == may compare it with another without an error.
func (h *handle) pick() { h.pickedAt = h.rules.stepCount }

func (h *handle) isPicked() bool { return h.pickedAt == h.rules.stepCount }

// describeMistakes tells the sandbox how a class's handles are mistaken for values.
func (class *class) describeMistakes(to *sandbox.Class) {
	to.HoldsValue = class == &counterClass || class == &tokenClass
	to.Mistaken = func(data *lua.LUserData, other lua.LValue) string { return handleIn(data).mistakenFor(other) }
	to.Meaning = func(data *lua.LUserData) lua.LValue { return handleIn(data).meaning() }
	to.Picked = func(data *lua.LUserData) bool { return handleIn(data).isPicked() }
	if to.HoldsValue || class.items != nil {
		to.Blank = func(data *lua.LUserData) string { return handleIn(data).blank() }
	}
}
