package learn

import (
	"math"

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
	// lists holds each option's blocks, as features whose slots count blocks from 1. Slot 0 is the state's.
	// Spans gives each distinct option's run of them.
	lists []feature
	spans []span

	// numbers gives each choice's index in distinct.
	numbers []int32

	blocksMet, optionsMet, partsMet numbering
	// parts holds those that partsMet has numbered, and then spare ones.
	parts     []*part
	pileFaces []int32
	pileSums  []float32
	stem      stem
}

// block is what an option needs of one of its blocks: its entry in a list, and the digest of its features.
type block struct {
	entry feature
	key   key
}

// stateEntry begins each option's list.
var stateEntry = inSlot(0, 1)

type option struct {
	choice match.Choice
	// key summarises the features. Habit and subject name the offer, and the offer with its first value.
	key, habit, subject key
	// twins counts the options with these features, of which choice is a random one.
	twins int32
}

// stem is a run of candidates that differ only in their last part.
type stem struct {
	// The run is from first up to end.
	first, end match.Choice
	parts      []*part
	// list and summary cover the state, the offer and all the parts but the last.
	list    []feature
	summary key

	offer      int
	offerName  key
	offerBlock block
	// pairNames has a name for each two parts, in the order in which they are written.
	pairNames []key
	// known holds, for each value of each of the offer's domains, its part once that is written.
	known [match.MaxParts][]*part
}

// writeOffers adds the offers that have an option to the state, and returns a key for the first.
func (o *options) writeOffers(d *match.Decision, choices []match.Choice) (firstName key) {
	var first, end match.Choice
	for _, choice := range choices {
		if choice < 0 || choice >= first && choice < end {
			continue
		}
		offer := &d.Offers[d.Candidate(choice).Offer]
		name := o.encoder.word(offer.Name).key
		o.encoder.put(offeredKey+name, 1)
		if end == 0 {
			firstName = name
		}
		first, end = offer.Choices()
	}
	return firstName
}

// write encodes some options. The encoder must have written the state.
func (o *options) write(d *match.Decision, choices []match.Choice, firstOffer key, stream *table.Stream) {
	o.reset(len(choices))
	for i, choice := range choices {
		from := int32(len(o.lists))
		var summary, habit, subject key
		if choice == match.Pass {
			habit = passKey + firstOffer
			block := o.blockOf(habit)
			o.lists, summary = append(o.lists, stateEntry, block.entry), block.key
		} else {
			summary, subject = o.writeOption(d, choice)
			habit = o.stem.offerName
		}
		number, met := o.optionsMet.find(summary)
		o.numbers[i] = int32(number)
		into := &o.distinct[number]
		if !met {
			into.choice, into.key, into.habit, into.subject, into.twins = choice, summary, habit, subject, 1
			o.spans = append(o.spans, span{from, int32(len(o.lists))})
			continue
		}
		o.lists = o.lists[:from]
		into.twins++
		if stream.Below(int(into.twins)) == 0 {
			into.choice = choice
		}
	}
	o.distinct = o.distinct[:len(o.spans)]
}

// reset makes room for a count of options.
func (o *options) reset(count int) {
	o.distinct, o.numbers = resized(o.distinct, count), resized(o.numbers, count)
	o.blocks, o.lists, o.spans = o.blocks[:0], o.lists[:0], o.spans[:0]
	o.pileFaces, o.pileSums = o.pileFaces[:0], o.pileSums[:0]
	o.stem.end, o.stem.offer = 0, -1
	o.blocksMet.reset(count * (match.MaxParts + 2))
	o.partsMet.reset(count * match.MaxParts)
	o.optionsMet.reset(count * 2)
}

// writeOption lists an option's blocks, and returns its key and its subject.
func (o *options) writeOption(d *match.Decision, choice match.Choice) (summary, subject key) {
	s := &o.stem
	if choice < s.first || choice >= s.end {
		o.beginStem(d, choice)
	}
	o.lists = append(o.lists, s.list...)
	if len(s.parts) == 0 {
		return s.summary, 0
	}
	last := o.part(d, len(s.parts)-1, int(choice-s.first))
	s.parts[len(s.parts)-1] = last
	o.lists, summary = append(o.lists, last.entry), s.summary+last.key
	if len(s.parts) > 1 {
		pairs := o.pairsBlock()
		if pairs.entry != 0 {
			o.lists, summary = append(o.lists, pairs.entry), summary+pairs.key
		}
	}
	return summary, s.offerName + s.parts[0].id
}

// pairsBlock returns a block for how the stem's parts go together, or the zero block if there is nothing to say.
// A card is described alike on every space of a grid that has none of its kin around it.
func (o *options) pairsBlock() block {
	parts := o.stem.parts
	card, space := parts[0], parts[1]
	if card.face == noFace {
		card, space = space, card
	}
	if len(parts) > 2 || card.face == noFace || space.value.Kind != table.KindSpace ||
		o.encoder.faces[card.face].kin&space.around.faces != 0 {
		return o.writePairs()
	}
	grid := table.Space(space.value.ID()).Grid()
	if card.alone.entry == 0 || card.aloneOn != grid {
		card.alone, card.aloneOn = o.writePairs(), grid
	}
	return card.alone
}

func (o *options) writePairs() block {
	from, parts, names := o.encoder.end(), o.stem.parts, o.stem.pairNames
	for second := 1; second < len(parts); second++ {
		for _, first := range parts[:second] {
			o.writePair(names[0], first, parts[second])
			names = names[1:]
		}
	}
	if o.encoder.end() == from {
		return block{}
	}
	return o.endBlock(from)
}

// beginStem turns to the stem of a choice.
func (o *options) beginStem(d *match.Decision, choice match.Choice) {
	s, candidate := &o.stem, d.Candidate(choice)
	offer := &d.Offers[candidate.Offer]
	if candidate.Offer != s.offer {
		o.beginOffer(candidate.Offer, offer)
	}
	s.first, s.end = choice, choice+1
	s.list, s.summary = append(s.list[:0], stateEntry, s.offerBlock.entry), s.offerBlock.key
	last := offer.Parts - 1
	if last < 0 {
		return
	}
	s.first -= match.Choice(candidate.Picks[last])
	s.end = s.first + match.Choice(offer.Sizes[last])
	for i := range last {
		p := o.part(d, i, candidate.Picks[i])
		s.parts[i], s.list, s.summary = p, append(s.list, p.entry), s.summary+p.key
	}
}

func (o *options) beginOffer(number int, offer *match.Offer) {
	s := &o.stem
	s.offer, s.offerName = number, o.encoder.word(offer.Name).key
	s.offerBlock = o.blockOf(s.offerName)
	s.parts, s.pairNames = resized(s.parts, offer.Parts), s.pairNames[:0]
	for second, size := range offer.Sizes[:offer.Parts] {
		s.known[second] = resized(s.known[second], size)
		clear(s.known[second])
		for first := range second {
			s.pairNames = append(s.pairNames, (s.offerName + pairKey).with(key(first*match.MaxParts+second)))
		}
	}
}

// part returns a value of one of the offer's domains.
func (o *options) part(d *match.Decision, domain, pick int) *part {
	p := o.stem.known[domain][pick]
	if p == nil {
		p = o.findPart(d, domain, pick)
	}
	return p
}

// findPart writes a value, unless an offer of the same name has.
func (o *options) findPart(d *match.Decision, domain, pick int) *part {
	name, value := o.stem.offerName.with(key(domain)), d.Source.Value(o.stem.offer, domain, pick)
	exact := key(value.Kind).with(key(math.Float64bits(value.Number)))
	if value.Kind == table.KindText {
		exact = o.encoder.word(value.Text).key
	}
	number, met := o.partsMet.find(name.with(exact))
	if number == len(o.parts) {
		o.parts = append(o.parts, new(part))
	}
	p := o.parts[number]
	if !met {
		from := o.encoder.end()
		o.writePart(name, value, p)
		p.block, p.alone = o.endBlock(from), block{}
	}
	o.stem.known[domain][pick] = p
	return p
}

// blockOf returns the block of one feature.
func (o *options) blockOf(name key) block {
	from := o.encoder.end()
	o.encoder.put(name, 1)
	return o.endBlock(from)
}

// endBlock makes a block of the features from an index on, unless an equal one exists, and returns it.
func (o *options) endBlock(from int32) block {
	e := o.encoder
	summary := digest(e.features[from:])
	number, met := o.blocksMet.find(summary)
	if met {
		e.features = e.features[:from]
	} else {
		o.blocks = append(o.blocks, span{from, e.end()})
	}
	return block{inSlot(uint16(number+1), 1), summary}
}

const sorts = 1 << 12

// sort returns a number for the option's offer and first value. A few sorts share one.
func (o *option) sort() int { return int((o.habit.with(o.subject) * golden >> 52) % sorts) }
