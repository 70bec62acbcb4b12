package infoset

import (
	"cmp"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Option is one of a seat's options. Those that the seat cannot tell apart share a key.
type Option struct {
	Key    uint64
	Choice match.Choice
}

// SortOptions appends some choices of a decision in the order of their keys. Their order in the
// decision could betray that of a hidden hand.
func SortOptions(into []Option, d *match.Decision, choices []match.Choice) []Option {
	for _, choice := range choices {
		into = append(into, Option{d.Key(choice, d.Seat), choice})
	}
	slices.SortFunc(into, func(a, b Option) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), cmp.Compare(a.Choice, b.Choice))
	})
	return into
}

// AnyWithKey returns a random one of the sorted options that have a key. There must be one.
func AnyWithKey(options []Option, key uint64, stream *table.Stream) match.Choice {
	first, _ := slices.BinarySearchFunc(options, key, func(o Option, key uint64) int { return cmp.Compare(o.Key, key) })
	count := 1
	for first+count < len(options) && options[first+count].Key == key {
		count++
	}
	return options[first+stream.Below(count)].Choice
}

// noChoice is what a search for a choice returns when it finds none.
const noChoice match.Choice = -3

// mostCounted is the most candidates that are filtered just to learn how surprising a choice was.
const mostCounted = 16

// Decide makes a choice that looks as the real one did, or stops at the seat's pending decision.
func (r *replayer) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	defer m.Table.NoteReads(m.Table.NoteReads(false))
	if r.failed {
		return match.NoOption, match.ErrStopped
	}
	if d.Seat == r.seat && r.pending && r.next == len(r.log) && !d.Empty() {
		r.step.complete = m.Table.Look(r.seat) == r.look
		r.step.options = SortOptions(r.step.options, d, d.Options())
		r.step.offersPositions = slices.ContainsFunc(d.Options(), func(choice match.Choice) bool {
			return choice >= 0 && d.Offers[d.Candidate(choice).Offer].Parts > 0 && !d.HasCard(choice)
		})
		return match.NoOption, match.ErrStopped
	}
	id := uint64(d.Seat)<<8 | uint64(d.Mode)<<4 | uint64(d.Secrecy)
	made := fork{kind: choiceFork, id: id, values: d.Candidates()}
	planned, arrangements := r.plan.take(choiceFork, made.id)
	if len(arrangements) > 0 {
		r.arrange(arrangements)
		d.Unlist()
	}
	var choice match.Choice
	if d.Seat != r.seat && (d.Secrecy == match.Secret || d.Secrecy == match.Simultaneous && r.next > r.lastDisclosure) {
		choice = r.guessChoice(d, &made, planned)
	} else {
		choice = r.repeatChoice(d, &made, planned, len(arrangements) > 0)
	}
	if choice == noChoice || choice == match.NoOption && d.Mode == match.Must {
		r.diverge()
		return match.NoOption, match.ErrStopped
	}
	r.addChoice(d, made, choice)
	return choice, nil
}

func (r *replayer) addChoice(d *match.Decision, made fork, choice match.Choice) {
	made.value, made.key = int(choice), r.split(d, choice)
	made.cards = r.chosen
	for _, card := range r.chosen {
		if pile := r.jumbledPileOf(card); pile != table.NoPile && !r.arranged(pile) && d.OffersSeveralFrom(pile) {
			r.addOrder(arrangementFork, pile)
		}
	}
	r.step.add(made)
	for _, card := range r.chosen {
		if !r.table.VisibleTo(r.seat, r.table.PlaceOf(card)) {
			r.noteRead(card, readByRules)
			r.singleOut(card)
		}
	}
}

func (r *replayer) jumbledPileOf(card table.Card) table.Pile {
	if pile, inPile := r.table.PlaceOf(card).Pile(); inPile && r.table.HidesOrder(r.seat, pile) {
		return pile
	}
	return table.NoPile
}

// split puts a choice's cards in r.chosen, and returns a key for the rest of it.
func (r *replayer) split(d *match.Decision, choice match.Choice) uint64 {
	r.chosen = r.chosen[:0]
	if choice < 0 {
		return uint64(-choice)
	}
	var buffer [match.MaxParts]table.Value
	name, values := d.Values(buffer[:0], choice)
	var key table.Digest
	key.AddText(name)
	for _, value := range values {
		if value.Kind == table.KindCard {
			r.chosen = append(r.chosen, table.Card(value.ID()))
		} else {
			key.AddValue(value)
		}
	}
	return uint64(key)
}

// allows and countOptions run the rules' filters, whose reads must be noted.
func (r *replayer) allows(d *match.Decision, choice match.Choice) bool {
	defer r.table.NoteReads(r.table.NoteReads(true))
	return d.Allows(choice)
}

func (r *replayer) countOptions(d *match.Decision) int {
	defer r.table.NoteReads(r.table.NoteReads(true))
	return len(d.Options())
}

// surpriseIn returns the surprise of any one option of a decision, or 0 if that is dear to find.
func (r *replayer) surpriseIn(d *match.Decision) surprise {
	if d.Candidates() > mostCounted {
		return 0
	}
	return surpriseOf(uint64(r.countOptions(d)))
}

// guessChoice makes a choice that the seat has not been told of.
func (r *replayer) guessChoice(d *match.Decision, made, planned *fork) match.Choice {
	made.hidden, made.surprise = d.Candidates() > 1 || d.Mode == match.May, r.surpriseIn(d)
	choice := noChoice
	switch {
	case planned == nil:
	case planned.change.redraw:
		choice = r.findWithValue(d, planned.change.wanted)
	case planned.change.shift != 0:
		if shifted := match.Choice(planned.value + planned.change.shift); r.allows(d, shifted) {
			choice = shifted
		}
	default:
		choice = r.findPlanned(d, planned, func(match.Choice) bool { return true })
		if choice == noChoice && !r.repairing {
			return noChoice
		}
		r.extraSurprise += made.surprise - planned.surprise
	}
	if choice == noChoice && r.repairing && r.stream.Below(4) > 0 {
		choice = r.findAnnounced(d)
	}
	if choice != noChoice {
		return choice
	}
	defer r.table.NoteReads(r.table.NoteReads(true))
	return d.Draw(r.stream)
}

// findAnnounced supposes that a secret choice is soon told of, just after its seat is named.
func (r *replayer) findAnnounced(d *match.Decision) match.Choice {
	const farthest, mostTried = 256, 4
	coming, tried := r.log[r.next:min(r.next+farthest, len(r.log))], 0
	for i := 1; i < len(coming) && tried < mostTried; i++ {
		if coming[i-1].value != table.HandleValue(table.KindSeat, d.Seat) {
			continue
		}
		choice := r.findWithValue(d, coming[i].value)
		if choice != noChoice {
			return choice
		}
		tried++
	}
	return noChoice
}

// findWithValue returns a random option that has a value among its parts, or as its name.
func (r *replayer) findWithValue(d *match.Decision, wanted table.Value) match.Choice {
	if wanted.Kind == table.None {
		return noChoice
	}
	r.matching = r.matching[:0]
	for choice := range match.Choice(d.Candidates()) {
		var buffer [match.MaxParts]table.Value
		name, values := d.Values(buffer[:0], choice)
		if slices.Contains(values, wanted) || table.TextValue(name) == wanted {
			r.matching = append(r.matching, choice)
		}
	}
	return r.anyAllowed(d, noFace)
}

// findPlanned returns the planned choice, or one with identical cards, if it is legal and fits.
func (r *replayer) findPlanned(d *match.Decision, planned *fork, fits func(match.Choice) bool) match.Choice {
	if choice := match.Choice(planned.value); choice < 0 {
		if choice == match.Pass || r.countOptions(d) == 0 {
			return choice
		}
		return noChoice
	}
	faces, twin := r.table.Layout.CardFaces, noChoice
	identical := func(a, b table.Card) bool { return faces[a] == faces[b] }
	for offset := range d.Candidates() {
		choice := match.Choice((planned.value + offset) % d.Candidates())
		if r.split(d, choice) != planned.key || !slices.EqualFunc(r.chosen, planned.cards, identical) {
			continue
		}
		exact := slices.Equal(r.chosen, planned.cards)
		if !exact && twin != noChoice || !fits(choice) || !r.allows(d, choice) {
			continue
		}
		if exact {
			return choice
		}
		twin = choice
	}
	return twin
}

// repeatChoice makes the choice that the seat saw, or else declines as quietly as a real pass is.
func (r *replayer) repeatChoice(d *match.Decision, made, planned *fork, blind bool) match.Choice {
	own := d.Seat == r.seat
	actual, isChoice := r.expected(sawChoice)
	if isChoice && actual.number == d.Seat && (!own || !d.Empty()) && !r.passesFirst(d, made, planned) {
		choice := r.findSeen(d, made, planned, actual.key)
		if choice == noChoice && !r.repairing && planned != nil && planned.value >= 0 {
			return noChoice
		}
		if choice != noChoice && !r.repairing && blind && !r.followsPlan(d, choice, planned) {
			return noChoice
		}
		if choice != noChoice {
			r.next++
			if !own {
				r.step.surprise += r.surpriseIn(d)
			}
			return choice
		}
	}
	switch {
	case d.Mode == match.May && (!own || d.Empty()):
		return match.Pass
	case d.Mode == match.IfAble && r.countOptions(d) == 0:
		return match.NoOption
	}
	return noChoice
}

// passesFirst reports whether another seat passes here, and makes the choice that was seen later.
func (r *replayer) passesFirst(d *match.Decision, made, planned *fork) bool {
	if d.Seat == r.seat || d.Mode != match.May {
		return false
	}
	made.doubtful = true
	passes := planned != nil && planned.hidden && planned.value < 0
	if planned != nil && planned.change.redraw && r.repairing {
		passes = r.stream.Below(2) == 0
	}
	made.hidden = passes
	return passes
}

func (r *replayer) followsPlan(d *match.Decision, choice match.Choice, planned *fork) bool {
	faces := r.table.Layout.CardFaces
	r.split(d, choice)
	return slices.EqualFunc(r.chosen, planned.cards, func(a, b table.Card) bool { return faces[a] == faces[b] })
}

// findSeen returns a legal choice that the seat would see with a key.
func (r *replayer) findSeen(d *match.Decision, made, planned *fork, key uint64) match.Choice {
	fits := func(choice match.Choice) bool { return ChoiceKey(r.table, d, choice, r.seat) == key }
	if d.Seat == r.seat && d.Mode == match.May && fits(match.Pass) {
		return match.Pass
	}
	if planned != nil && planned.value >= 0 && !planned.change.redraw {
		choice := r.findPlanned(d, planned, fits)
		if choice != noChoice {
			r.claimFor(d, choice)
			made.hidden = planned.hidden && r.choseInStack()
			return choice
		}
	}
	r.matching = r.matching[:0]
	for choice := range match.Choice(d.Candidates()) {
		if fits(choice) {
			r.matching = append(r.matching, choice)
		}
	}
	if len(r.matching) == 0 {
		return noChoice
	}
	face := r.claimFor(d, r.matching[0])
	made.hidden = len(r.matching) > 1 && r.choseInStack()
	return r.anyAllowed(d, face)
}

// choseInStack reports whether the choice that was last split has a card of a stack. The seat may
// see such a choice without seeing which card it was.
func (r *replayer) choseInStack() bool {
	return slices.ContainsFunc(r.chosen, func(card table.Card) bool { return inStack(r.table, r.table.PlaceOf(card)) })
}

// claimFor returns the face that the first hidden card of a choice is likely to have, or noFace.
func (r *replayer) claimFor(d *match.Decision, choice match.Choice) int32 {
	r.split(d, choice)
	for _, card := range r.chosen {
		place := r.table.PlaceOf(card)
		if pile, inPile := place.Pile(); inPile && !r.table.VisibleTo(r.seat, place) {
			seen, steers := r.claim(pile)
			if steers {
				return seen.face
			}
			break
		}
	}
	return noFace
}

// anyAllowed returns a random legal one of the matching choices, with a card of a face if it can.
func (r *replayer) anyAllowed(d *match.Decision, face int32) match.Choice {
	table.Shuffle(r.matching, r.stream)
	hasFace := func(card table.Card) bool { return r.table.Layout.CardFaces[card] == face }
	for _, choice := range r.matching {
		r.split(d, choice)
		if slices.ContainsFunc(r.chosen, hasFace) && r.allows(d, choice) {
			return choice
		}
	}
	for _, choice := range r.matching {
		if r.allows(d, choice) {
			return choice
		}
	}
	return noChoice
}
