package script

import (
	lua "github.com/yuin/gopher-lua"
)

// word caches a short text's Lua value, the field that it names, and the checks of its spelling.
type word struct {
	text string
	// value is the text as Lua has it, which would cost an allocation to make each time.
	value lua.LValue
	// field is the index of the cards' field that it names, plus 1, once that has been asked.
	field int
	// soundIn has the bit of each field for which it has passed checkText.
	soundIn uint64
}

const (
	wordSlots   = 1024
	longestWord = 48
)

// words is a cache of the texts in use. Its hash reads only three bytes, which makes it several
// times as fast as a map.
type words struct {
	slots [wordSlots]*word
	count int
}

func (w *words) of(text string) *word {
	const mostProbes = 8
	if text == "" || len(text) > longestWord {
		return &word{text: text, value: lua.LString(text)}
	}
	last := len(text) - 1
	home := uint(last)*151 + uint(text[0])*37 + uint(text[last/2])*11 + uint(text[last])*3
	for probe := range uint(mostProbes) {
		found := w.slots[(home+probe)%wordSlots]
		if found == nil {
			return w.put(home+probe, text)
		}
		if found.text == text {
			return found
		}
	}
	return w.put(home+uint(w.count)%mostProbes, text)
}

func (w *words) put(slot uint, text string) *word {
	made := &word{text: text, value: lua.LString(text)}
	w.slots[slot%wordSlots] = made
	w.count++
	return made
}
