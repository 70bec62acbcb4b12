package learn

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

var offeredKey, passKey, pairKey = named("offered"), named("pass"), named("pair")

// options encodes the options of a decision. An option is a list of blocks, and a block is the
// features of an offer, of one of its values, or of how its values go together. A block is written
// and evaluated once, however many options share it. Options with the same features count as one.
type options struct {
	encoder *encoder

	// distinct holds the options that differ, and blocks the blocks' features.
	distinct []option
	blocks   []span
	// lists holds each option's blocks, as features whose rows count blocks from 1. Row 0 is the state's.
	lists []feature

	// numbers gives each choice's index in distinct.
	numbers []int32

	blockKeys  []key
	blocksMet  numbering
	optionsMet numbering
	parts      []part
	partOf     []int32 // by value of the current offer's domains: an index in parts, plus 1
	pileFaces  []int32
	pileSums   []float32
	offer      int
	offerName  key
	offerBlock int32
}

type option struct {
	choice match.Choice
	// key summarises the features. Habit and subject name the offer, and the offer with its first value.
	key, habit, subject key
	list                span
	// twins counts the options with these features, of which choice is a random one.
	twins int32
}

// writeOffers adds the offers that have an option to the state, and returns a key for the first.
func (o *options) writeOffers(d *match.Decision, choices []match.Choice) (first key) {
	last := -1
	for _, choice := range choices {
		if choice < 0 {
			continue
		}
		offer := d.Candidate(choice).Offer
		if offer == last {
			continue
		}
		name := o.encoder.word(d.Offers[offer].Name).key
		o.encoder.put(offeredKey+name, 1)
		if last < 0 {
			first = name
		}
		last = offer
	}
	return first
}

// write encodes some options. The encoder must have written the state.
func (o *options) write(d *match.Decision, choices []match.Choice, firstOffer key, stream *table.Stream) {
	o.distinct, o.blocks, o.lists, o.blockKeys = o.distinct[:0], o.blocks[:0], o.lists[:0], o.blockKeys[:0]
	o.offer, o.numbers = -1, o.numbers[:0]
	o.blocksMet.reset(len(choices) * (match.MaxParts + 2))
	o.optionsMet.reset(len(choices))
	for _, choice := range choices {
		next := option{choice: choice, twins: 1, list: span{from: int32(len(o.lists))}}
		o.lists = append(o.lists, feature{value: 1})
		if choice == match.Pass {
			from := o.encoder.end()
			next.habit = passKey + firstOffer
			o.encoder.put(next.habit, 1)
			o.include(&next, o.endBlock(from))
		} else {
			o.writeOption(d, &next)
		}
		next.list.to = int32(len(o.lists))
		number, met := o.optionsMet.find(next.key, int32(len(o.distinct)))
		o.numbers = append(o.numbers, number)
		if !met {
			o.distinct = append(o.distinct, next)
			continue
		}
		twin := &o.distinct[number]
		o.lists = o.lists[:next.list.from]
		twin.twins++
		if stream.Below(int(twin.twins)) == 0 {
			twin.choice = choice
		}
	}
}

func (o *options) writeOption(d *match.Decision, into *option) {
	candidate := *d.Candidate(into.choice)
	offer := &d.Offers[candidate.Offer]
	if candidate.Offer != o.offer {
		o.beginOffer(candidate.Offer, offer)
	}
	into.habit = o.offerName
	o.include(into, o.offerBlock)
	var parts [match.MaxParts]int32
	first := 0
	for i, pick := range candidate.Picks[:offer.Parts] {
		number := &o.partOf[first+pick]
		if *number == 0 {
			o.parts = append(o.parts, part{})
			*number = int32(len(o.parts))
			from, p := o.encoder.end(), &o.parts[*number-1]
			o.writePart(o.offerName.with(key(i)), d.Source.Value(candidate.Offer, i, pick), p)
			p.block = o.endBlock(from)
		}
		parts[i] = *number - 1
		o.include(into, o.parts[parts[i]].block)
		first += offer.Sizes[i]
	}
	if offer.Parts > 0 {
		into.subject = o.offerName + o.parts[parts[0]].id
	}
	from := o.encoder.end()
	for second := 1; second < offer.Parts; second++ {
		for first := range second {
			name := (o.offerName + pairKey).with(key(first*match.MaxParts + second))
			o.writePair(name, &o.parts[parts[first]], &o.parts[parts[second]])
		}
	}
	if o.encoder.end() > from {
		o.include(into, o.endBlock(from))
	}
}

func (o *options) beginOffer(number int, offer *match.Offer) {
	values := 0
	for _, size := range offer.Sizes[:offer.Parts] {
		values += size
	}
	o.partOf = slices.Grow(o.partOf[:0], values)[:values]
	clear(o.partOf)
	o.parts, o.pileFaces, o.pileSums = o.parts[:0], o.pileFaces[:0], o.pileSums[:0]
	o.offer, o.offerName = number, o.encoder.word(offer.Name).key
	from := o.encoder.end()
	o.encoder.put(o.offerName, 1)
	o.offerBlock = o.endBlock(from)
}

// endBlock makes a block of the features from an index on, unless an equal one exists, and returns it.
func (o *options) endBlock(from int32) int32 {
	e := o.encoder
	summary := digest(e.features[from:])
	number, met := o.blocksMet.find(summary, int32(len(o.blocks)))
	if met {
		e.features = e.features[:from]
	} else {
		o.blocks, o.blockKeys = append(o.blocks, span{from, e.end()}), append(o.blockKeys, summary)
	}
	return number
}

func (o *options) include(into *option, block int32) {
	into.key += o.blockKeys[block]
	o.lists = append(o.lists, feature{row: uint16(block + 1), value: 1})
}

const sorts = 1 << 12

// sort returns a number for the option's offer and first value. A few sorts share one.
func (o *option) sort() int { return int((o.habit.with(o.subject) * golden >> 52) % sorts) }
