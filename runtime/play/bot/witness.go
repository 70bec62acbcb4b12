package bot

import (
	"cmp"
	"errors"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// witness follows the real match for one seat. It is the only part of a bot that touches that
// match, and it hands on nothing but a [situation].
type witness struct {
	eyes
	began    match.Position
	hasBegun bool
	// withheld holds others' simultaneous choices until they are disclosed.
	withheld []withheld
	// options holds the pending decision's options, in the order of their keys.
	options []keyed
	situation
}

type withheld struct {
	event
	at int
}

type keyed struct {
	key    uint64
	choice match.Choice
}

// situation is all that a seat knows at a decision.
type situation struct {
	// step counts the steps that have begun, so that what was learned in one can be dropped.
	step     int
	viewed   bool
	view     table.View
	progress match.Progress
	log      []sighting
	// scene summarises how the table and the decision look.
	scene table.Digest
	// keys holds the distinct keys of the options that the bot may take, in order.
	keys []uint64
	// quiet reports that the real match silences print.
	quiet bool
}

func (w *witness) sit(m *match.Match, seat int) {
	w.eyes = eyes{seat: seat, note: w.record, fan: sortByFace}
	w.hasBegun = false
	m.Observe(match.Observer{
		StepBegan: w.stepBegan, Chose: w.chose, Disclosed: w.disclosed, Changed: w.changed, Announced: w.announced,
	})
}

func (w *witness) record(seen sighting, _ table.Card) { w.log = append(w.log, seen) }

func sortByFace(t *table.Table, cards []table.Card) []table.Card {
	faces := t.Layout.CardFaces
	return slices.SortedFunc(slices.Values(cards), func(a, b table.Card) int { return cmp.Compare(faces[a], faces[b]) })
}

func (w *witness) stepBegan(m *match.Match) {
	m.Save(&w.began)
	w.step++
	w.hasBegun, w.viewed, w.log, w.withheld = true, false, w.log[:0], w.withheld[:0]
}

func (w *witness) chose(m *match.Match, d *match.Decision, choice match.Choice) {
	switch {
	case d.Seat == w.seat:
		if choice >= 0 || !empty(d) {
			w.see(w.choice(m.Table, d, choice))
		}
	case choice < 0 || d.Secrecy == match.Secret:
	case d.Secrecy == match.Simultaneous:
		w.withheld = append(w.withheld, withheld{w.choice(m.Table, d, choice), len(w.log)})
	default:
		w.see(w.choice(m.Table, d, choice))
	}
}

func (w *witness) disclosed(*match.Match) {
	for _, choice := range slices.Backward(w.withheld) {
		w.log = slices.Insert(w.log, choice.at, sighting{choice.event, noFace, table.NoPile})
	}
	w.withheld = w.withheld[:0]
	w.see(event{kind: disclosed})
}

// list keys the options that the bot may take. Their order in the decision could betray the
// order of a hidden hand, so they are sorted.
func (w *witness) list(d *match.Decision, permitted []match.Choice) {
	w.options, w.keys = w.options[:0], w.keys[:0]
	for _, choice := range permitted {
		w.options = append(w.options, keyed{d.Key(choice, w.seat), choice})
	}
	slices.SortFunc(w.options, func(a, b keyed) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(a.choice, b.choice)) })
	for _, option := range w.options {
		w.keys = append(w.keys, option.key)
	}
	w.keys = slices.Compact(w.keys)
}

// take returns a random one of the options that have a key.
func (w *witness) take(key uint64, stream *table.Stream) match.Choice {
	first := slices.IndexFunc(w.options, func(option keyed) bool { return option.key == key })
	count := 1
	for first+count < len(w.options) && w.options[first+count].key == key {
		count++
	}
	return w.options[first+stream.Below(count)].choice
}

var errUnseated = errors.New("internal error: a bot was asked to decide in a step that it did not watch from the start")

// testify completes the situation for the decision whose options have been listed.
func (w *witness) testify(m *match.Match, d *match.Decision) (*situation, error) {
	if !w.hasBegun || !w.began.Table.Watches(w.seat) {
		return nil, errUnseated
	}
	if !w.viewed {
		w.view.See(w.began.Table, w.seat)
		w.progress, w.viewed = public(w.began.Progress), true
	}
	w.scene, w.quiet = scene(m, d, nil), m.Quiet
	return &w.situation, nil
}

// public drops the count of decisions, which includes those that others declined.
func public(progress match.Progress) match.Progress {
	progress.Decisions = 0
	return progress
}

// scene summarises how the table and a decision look to the deciding seat. It tells each, if
// that is not nil, the key of every option.
func scene(m *match.Match, d *match.Decision, each func(key uint64, choice match.Choice)) table.Digest {
	look := m.Table.Look(d.Seat)
	look.Add(uint64(m.Out))
	look.Add(uint64(d.Secrecy))
	for _, choice := range d.Options() {
		key := d.Key(choice, d.Seat)
		if look += table.Digest(key); each != nil {
			each(key, choice)
		}
	}
	return look
}
