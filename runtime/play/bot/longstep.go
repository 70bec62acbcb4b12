package bot

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// searchedInFull is how many of a seat's decisions in one step are always searched.
const searchedInFull = 32

// longStep keeps the cost of a very long step linear. A search must replay the step so far, so
// searching all its decisions takes quadratic time. After the first few, a bot that meets the same
// options again repeats its choice, and searches them afresh each time the step has grown by half.
type longStep struct {
	step      stepID
	decisions int
	choices   map[table.Digest]repeatedChoice
}

type repeatedChoice struct {
	// index is that of a key, and until the count of decisions after which it is stale.
	index, until int
}

func digestOf(keys []uint64) (digest table.Digest) {
	for _, key := range keys {
		digest.Add(key)
	}
	return digest
}

// recall counts a decision, and returns the index of the key to repeat, if there is one.
func (l *longStep) recall(m *match.Match, keys []uint64) (index int, found bool) {
	if l.step != stepOf(m) {
		*l = longStep{step: stepOf(m)}
	}
	l.decisions++
	if l.decisions <= searchedInFull {
		return 0, false
	}
	choice := l.choices[digestOf(keys)]
	return choice.index, l.decisions <= choice.until
}

func (l *longStep) remember(keys []uint64, index int) {
	if l.decisions < searchedInFull {
		return
	}
	if l.choices == nil {
		l.choices = map[table.Digest]repeatedChoice{}
	}
	l.choices[digestOf(keys)] = repeatedChoice{index, l.decisions + l.decisions/2}
}
