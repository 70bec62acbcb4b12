package match

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// Mode says what a seat may do beside taking an option.
type Mode uint8

// The modes of a decision.
const (
	// Must takes an option. Having none is a fault of the rules.
	Must Mode = iota
	// May takes an option or passes.
	May
	// IfAble takes an option if there is one.
	IfAble
)

// Choice is the index of a candidate in a [Decision], or Pass or NoOption.
type Choice int

// The choices that are no candidate.
const (
	// Pass declines a May decision.
	Pass Choice = -1
	// NoOption answers any other decision that has no legal option.
	NoOption Choice = -2
)

// MaxParts is the number of domains that an offer can have.
const MaxParts = 6

// Offer is one kind of option: a name, and one value from each of its domains. Every
// combination is a candidate, and those that the rules allow are options.
type Offer struct {
	Name string
	// Parts counts the domains, whose sizes are the first Parts of Sizes.
	Parts int
	Sizes [MaxParts]int
	// Filtered is false if every candidate is an option.
	Filtered bool

	first, count int
}

// Choices returns the offer's first candidate, and the one after its last. The last part's pick
// changes fastest among them.
func (o *Offer) Choices() (first, end Choice) { return Choice(o.first), Choice(o.first + o.count) }

// Candidate is one combination of an offer's domains.
type Candidate struct {
	Offer int
	Picks [MaxParts]int
}

// Source is the rules' side of a decision. A fault in either method leaves the step at once.
type Source interface {
	Allows(candidate *Candidate) bool
	Value(offer, part, index int) table.Value
}

// Decider makes a seat's decisions. It returns one of [Decision.Options], or NoOption if there
// are none. Any error abandons the step.
type Decider interface {
	Decide(m *Match, decision *Decision) (Choice, error)
}

// DeciderFunc makes a function a [Decider].
type DeciderFunc func(m *Match, decision *Decision) (Choice, error)

// Decide calls the function.
func (f DeciderFunc) Decide(m *Match, decision *Decision) (Choice, error) { return f(m, decision) }

// Decision is one question to one seat. It is good only until its choice takes effect.
type Decision struct {
	Seat    int
	Mode    Mode
	Secrecy Secrecy
	// Together is the number, from 1 in each step, of the simultaneous block that asks, or else 0.
	Together int
	Offers   []Offer
	Source   Source

	match      *Match
	candidates int
	candidate  Candidate
	options    []Choice
	listed     bool
	undrawn    []int32
}

// ErrNoOption is the cause of the fault when a seat must choose and cannot.
var ErrNoOption = errors.New("no legal option")

// Prepare returns the match's decision with no offers, for the rules to fill in and [Match.Ask].
func (m *Match) Prepare(seat int, mode Mode, source Source) *Decision {
	d := &m.decision
	d.Seat, d.Mode, d.Secrecy, d.Source = seat, mode, m.secrecy, source
	d.Together, d.Offers, d.listed = m.together, d.Offers[:0], false
	return d
}

// Ask puts the prepared decision to its seat. On any error the rules must leave the step.
func (m *Match) Ask() (Choice, error) {
	d := &m.decision
	if err := d.countCandidates(m.definition.MaxCandidates); err != nil {
		return NoOption, err
	}
	if m.Table.Watched() {
		m.trackQuestion(d)
	}
	for i := range m.observers {
		if asked := m.observers[i].Asked; asked != nil {
			asked(m, d)
		}
	}
	choice, err := m.Deciders[d.Seat].Decide(m, d)
	if err != nil {
		m.abandoned = err
		return NoOption, err
	}
	if choice == NoOption && d.Mode == Must {
		return NoOption, &fault.Error{
			Message: fmt.Sprintf("seat %d must choose (%s), but has no legal option", d.Seat+1, d.Name()),
			Hint:    "Use choose_if_able to skip a decision that has no option, or may to allow a pass.",
			Cause:   ErrNoOption,
		}
	}
	m.Decisions++
	if m.Table.Watched() {
		m.trackChoice(d, choice)
	}
	for i := range m.observers {
		if chose := m.observers[i].Chose; chose != nil {
			chose(m, d, choice)
		}
	}
	return choice, nil
}

// Abandoned reports whether a decider has abandoned the running step.
func (m *Match) Abandoned() bool { return m.abandoned != nil }

// Recount takes in changes to the offers' sizes or to the table, made while a decider holds the
// decision. Earlier choices and options are then void.
func (d *Decision) Recount() error {
	d.Unlist()
	return d.countCandidates(d.match.definition.MaxCandidates)
}

// Unlist drops the list of options, which is void once a pile on offer has been reordered.
func (d *Decision) Unlist() { d.listed = false }

func (d *Decision) countCandidates(limit int) error {
	d.candidates = 0
	for i := range d.Offers {
		offer := &d.Offers[i]
		offer.first, offer.count = d.candidates, 1
		for _, size := range offer.Sizes[:offer.Parts] {
			offer.count = min(offer.count*size, limit+1)
		}
		d.candidates += offer.count
		if d.candidates > limit {
			return &fault.Error{
				Message: fmt.Sprintf("the decision (%s) has more than the limit of %d candidates", d.Name(), limit),
				Hint:    "Split it into several decisions, or raise the limit with --max-candidates.",
			}
		}
	}
	return nil
}

// Name lists the names of the offers.
func (d *Decision) Name() string {
	if len(d.Offers) == 0 {
		return "nothing on offer"
	}
	var names []string
	for _, offer := range d.Offers {
		if !slices.Contains(names, offer.Name) {
			names = append(names, offer.Name)
		}
	}
	return strings.Join(names, ", ")
}

// Candidates returns the number of candidates, legal or not. They are the choices from 0 up.
func (d *Decision) Candidates() int { return d.candidates }

// Candidate spells out a choice, in a buffer that is good until the next call on the decision.
func (d *Decision) Candidate(choice Choice) *Candidate {
	index := 0
	for int(choice) >= d.Offers[index].first+d.Offers[index].count {
		index++
	}
	offer := &d.Offers[index]
	d.candidate.Offer = index
	rest := uint32(int(choice) - offer.first)
	for part := offer.Parts - 1; part > 0; part-- {
		size := uint32(offer.Sizes[part])
		d.candidate.Picks[part], rest = int(rest%size), rest/size
	}
	d.candidate.Picks[0] = int(rest)
	return &d.candidate
}

// Allows reports whether a choice is legal.
func (d *Decision) Allows(choice Choice) bool {
	if choice < 0 || int(choice) >= d.candidates {
		return choice == Pass && d.Mode == May
	}
	candidate := d.Candidate(choice)
	return !d.Offers[candidate.Offer].Filtered || d.Source.Allows(candidate)
}

// Options lists the legal choices, with any Pass last, in the decision's own slice.
func (d *Decision) Options() []Choice {
	if !d.listed {
		d.options = d.options[:0]
		for offer := range d.Offers {
			d.listOffer(offer)
		}
		if d.Mode == May {
			d.options = append(d.options, Pass)
		}
		d.listed = true
	}
	return d.options
}

// listOffer appends the options of one offer to the list.
func (d *Decision) listOffer(number int) {
	offer, candidate := &d.Offers[number], &d.candidate
	*candidate = Candidate{Offer: number}
	for choice := offer.first; choice < offer.first+offer.count; choice++ {
		if !offer.Filtered || d.Source.Allows(candidate) {
			d.options = append(d.options, Choice(choice))
		}
		for part := offer.Parts - 1; part >= 0; part-- {
			candidate.Picks[part]++
			if candidate.Picks[part] < offer.Sizes[part] {
				break
			}
			candidate.Picks[part] = 0
		}
	}
}

// Empty reports whether the decision offers nothing but a pass, so that nobody notices it.
func (d *Decision) Empty() bool {
	options := d.Options()
	return len(options) == 0 || options[0] == Pass
}

// CardIn returns one part of a choice, or NoCard if that is no card.
func (d *Decision) CardIn(choice Choice, part int) table.Card {
	if choice < 0 {
		return table.NoCard
	}
	candidate := d.Candidate(choice)
	if part >= d.Offers[candidate.Offer].Parts {
		return table.NoCard
	}
	value := d.Source.Value(candidate.Offer, part, candidate.Picks[part])
	if value.Kind != table.KindCard {
		return table.NoCard
	}
	return table.Card(value.ID())
}

// HasCard reports whether any part of a choice is a card.
func (d *Decision) HasCard(choice Choice) bool {
	for part := range MaxParts {
		if d.CardIn(choice, part) != table.NoCard {
			return true
		}
	}
	return false
}

// Draw returns a uniformly random option without listing them: it tries the candidates in random
// order, a pass among them, and takes the first that is legal.
func (d *Decision) Draw(stream *table.Stream) Choice {
	left := d.candidates
	if d.Mode == May {
		left++
	}
	for shuffled := false; left > 0; left-- {
		index := stream.Below(left)
		choice := Choice(index)
		if shuffled {
			choice = Choice(d.undrawn[index])
		}
		if int(choice) == d.candidates {
			return Pass
		}
		if d.Allows(choice) {
			return choice
		}
		if !shuffled {
			d.undrawn, shuffled = slices.Grow(d.undrawn[:0], left)[:left], true
			for i := range d.undrawn {
				d.undrawn[i] = int32(i)
			}
		}
		d.undrawn[index] = d.undrawn[left-1]
	}
	return NoOption
}

// Values returns the name of a candidate's offer, and appends its parts to a slice.
func (d *Decision) Values(into []table.Value, choice Choice) (string, []table.Value) {
	candidate := *d.Candidate(choice)
	offer := &d.Offers[candidate.Offer]
	for part, index := range candidate.Picks[:offer.Parts] {
		into = append(into, d.Source.Value(candidate.Offer, part, index))
	}
	return offer.Name, into
}
