package timeline

import (
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
)

// Pending is the decision at which a timeline waits. It has an option other than a pass, unless
// its seat is one of [Timeline.AlwaysAsked].
type Pending struct {
	Seat    int
	Name    string
	Mode    match.Mode
	Secrecy match.Secrecy
	// Together is as in [match.Decision].
	Together int
	Options  []match.Option
	// Question ties the options to the things on the table. It is nil until play has stopped.
	Question *picture.Question

	// seatKeys and trueKeys tell the options apart as the seat sees them, and as they are.
	seatKeys, trueKeys []uint64
}

func newPending(decision *match.Decision, options []match.Option) *Pending {
	return &Pending{
		Seat: decision.Seat, Name: decision.Name(), Mode: decision.Mode, Secrecy: decision.Secrecy,
		Together: decision.Together, Options: options,
	}
}

// complete adds what is needed only where play stops.
func (p *Pending) complete(decision *match.Decision) {
	if p.Question != nil {
		return
	}
	p.Question = picture.NewQuestion(decision, p.Options)
	for _, option := range p.Options {
		p.seatKeys = append(p.seatKeys, decision.Key(option.Choice, p.Seat))
		p.trueKeys = append(p.trueKeys, decision.Key(option.Choice, table.Omniscient))
	}
}

// Alike groups the options that a viewer cannot tell apart, such as identical cards in one hand.
// The viewer is the deciding seat, or table.Omniscient.
func (p *Pending) Alike(viewer int) (groups [][]match.Option) {
	type look struct {
		key   uint64
		parts string
	}
	keys, indexes := p.seatKeys, map[look]int{}
	if viewer == table.Omniscient {
		keys = p.trueKeys
	}
	for i, option := range p.Options {
		seen := look{keys[i], strings.Join(option.Parts, "\x00")}
		index, known := indexes[seen]
		if !known {
			index = len(groups)
			indexes[seen] = index
			groups = append(groups, nil)
		}
		groups[index] = append(groups[index], option)
	}
	return groups
}
