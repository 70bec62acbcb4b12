package table

import (
	"hash/fnv"
	"math/bits"
	"slices"
)

// Stream is a SplitMix64 generator. Saved games depend on its exact output.
type Stream uint64

// NameKey turns a name into a key for [Derive].
func NameKey(name string) uint64 {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name))
	return hash.Sum64()
}

// Derive returns a seed that is unrelated to that of any other seed or key.
func Derive(seed, key uint64) uint64 {
	stream := Stream(seed)
	stream = Stream(stream.Next() ^ key)
	return stream.Next()
}

// Next returns 64 random bits.
func (s *Stream) Next() uint64 {
	*s += 0x9e3779b97f4a7c15
	mixed := uint64(*s)
	mixed = (mixed ^ mixed>>30) * 0xbf58476d1ce4e5b9
	mixed = (mixed ^ mixed>>27) * 0x94d049bb133111eb
	return mixed ^ mixed>>31
}

// Below returns a number from 0 to bound-1, each exactly as likely.
func (s *Stream) Below(bound int) int {
	limit := uint64(bound)
	for {
		high, low := bits.Mul64(s.Next(), limit)
		if low >= limit || low >= -limit%limit {
			return int(high)
		}
	}
}

// Fraction returns a number from 0 up to, but not including, 1.
func (s *Stream) Fraction() float64 { return float64(s.Next()>>11) / (1 << 53) }

// Shuffle puts items in random order.
func Shuffle[T any](items []T, stream *Stream) {
	for last := len(items) - 1; last > 0; last-- {
		other := stream.Below(last + 1)
		items[last], items[other] = items[other], items[last]
	}
}

// ChanceOverride overrules chance, as a test does to fix the dice and a bot to repeat what it saw.
type ChanceOverride interface {
	// Roll returns the outcome to use, from 0 to sides-1, in place of the one rolled.
	Roll(die Die, sides, rolled int) int
	// Pick returns the card of the pile to take in place of the one that chance gave.
	Pick(from Pile, picked Card) Card
}

// NoDie is the die of a random number that the rules ask for directly.
const NoDie Die = -1

// DieSpec describes a die.
type DieSpec struct {
	Identity
	Faces []Value
	// Visible says who sees the die's rolls.
	Visible Visibility

	stream int
}

// Seed returns the seed from which the streams derive.
func (t *Table) Seed() uint64 { return t.seed }

// Reseed restarts every stream from a seed.
func (t *Table) Reseed(seed uint64) {
	t.seed = seed
	clear(t.streams)
}

// UsedChance reports whether any stream has been drawn from since [Table.Reseed].
func (t *Table) UsedChance() bool {
	return slices.ContainsFunc(t.streams, func(stream Stream) bool { return stream != 0 })
}

func (t *Table) addStream(name string) int {
	t.Layout.streamKeys = append(t.Layout.streamKeys, NameKey(name))
	t.streams = append(t.streams, 0)
	return len(t.streams) - 1
}

// stream derives a stream on its first use, as most components never draw.
func (t *Table) stream(index int) *Stream {
	stream := &t.streams[index]
	if *stream == 0 {
		*stream = Stream(Derive(t.seed, t.Layout.streamKeys[index]))
	}
	return stream
}

// AddDie declares a die.
func (t *Table) AddDie(identity Identity, faces []Value) Die {
	stream := t.addStream("die " + identity.Label())
	t.Layout.Dice = append(t.Layout.Dice, DieSpec{Identity: identity, Faces: faces, stream: stream})
	return Die(len(t.Layout.Dice) - 1)
}

// Roll rolls a die, and returns the index of its face.
func (t *Table) Roll(die Die) int {
	spec := &t.Layout.Dice[die]
	return t.roll(die, spec.stream, len(spec.Faces))
}

// Random returns a number from 0 to bound-1, which no seat sees.
func (t *Table) Random(bound int) int { return t.roll(NoDie, 0, bound) }

func (t *Table) roll(die Die, stream, sides int) int {
	rolled := t.stream(stream).Below(sides)
	if t.ChanceOverride != nil {
		rolled = t.ChanceOverride.Roll(die, sides, rolled)
	}
	if t.observed() || t.RollListener != nil {
		t.tellRoll(die, rolled)
	}
	return rolled
}

// RollAudience returns the seats that would see a die rolled now. In a secret block, an ordinary
// die is seen by its owner alone.
func (t *Table) RollAudience(die Die) Seats {
	if die == NoDie {
		return 0
	}
	spec := &t.Layout.Dice[die]
	if spec.Visible == Everyone && t.knowledge.depth > 0 {
		return Owner.Audience(spec.Owner)
	}
	return spec.Visible.Audience(spec.Owner)
}

func (t *Table) tellRoll(die Die, rolled int) {
	audience := t.RollAudience(die)
	if t.Watched() && audience != everySeat {
		t.mixArrivals()
		scope := Destinations
		if t.knowledge.depth > 0 {
			scope = Moves
		}
		t.KeepSecret(audience, scope)
	}
	event := Event{Kind: Rolled, Subject: HandleValue(KindDie, die), Value: NumberValue(float64(rolled))}
	event.hidden = ^audience
	if t.Listener != nil {
		t.emit(event)
	}
	if t.RollListener != nil {
		t.RollListener(event)
	}
}

// RandomCard returns any card of a pile without moving it, or NoCard.
func (t *Table) RandomCard(pile Pile) Card {
	cards := t.cards(pile)
	if len(cards) == 0 {
		return NoCard
	}
	card := cards[t.stream(t.Spec(pile).stream).Below(len(cards))]
	if t.ChanceOverride != nil {
		was := t.NoteReads(false)
		card = t.ChanceOverride.Pick(pile, card)
		t.NoteReads(was)
	}
	if t.Watched() {
		t.mixArrivalsIn(pile)
		t.noteCardRead(card)
		if t.Spec(pile).Shape == Stack {
			t.KeepSecret(t.seers(InPile(pile)), Positions)
		}
	}
	if t.Listener != nil {
		t.emit(Event{Kind: Picked, Subject: HandleValue(KindCard, card), From: InPile(pile)})
	}
	return card
}

// Jumbler is a [ChanceOverride] that also overrules [Table.Jumble].
type Jumbler interface {
	// Jumble returns all of a pile's cards in the order to use on an occasion, or nil to leave it to chance.
	Jumble(pile Pile, occasion uint64) []Card
}

// Jumble returns a copy of some of a pile's cards in a random order, which depends on the pile's size and
// on some numbers that tell the time. It is worked out from the seed, and not drawn, so it changes nothing.
func (t *Table) Jumble(pile Pile, cards []Card, round, turn, decision int) []Card {
	seed, occasion := t.seed, Digest(len(cards))
	for _, key := range [...]int{int(pile), t.Len(pile), round, turn, decision} {
		seed = Derive(seed, uint64(key))
		occasion.Add(uint64(key))
	}
	cards = slices.Clone(cards)
	if jumbler, overrules := t.ChanceOverride.(Jumbler); overrules {
		was := t.NoteReads(false)
		order := slices.Clone(jumbler.Jumble(pile, uint64(occasion)))
		t.NoteReads(was)
		if order != nil {
			slices.Sort(cards)
			return slices.DeleteFunc(order, func(card Card) bool {
				_, listed := slices.BinarySearch(cards, card)
				return !listed
			})
		}
	}
	stream := Stream(seed)
	Shuffle(cards, &stream)
	return cards
}

// Shuffle puts a pile in random order.
func (t *Table) Shuffle(pile Pile) {
	Shuffle(t.cards(pile), t.stream(t.Spec(pile).stream))
	if t.Watched() {
		t.trackShuffle(pile)
	}
	if t.Listener != nil {
		t.emit(Event{Kind: Shuffled, Subject: HandleValue(KindPile, pile), hidden: t.movesHiddenAt(InPile(pile))})
	}
	t.seeIfVisible(pile)
}
