package infoset

import (
	"math"
	"math/bits"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// step is one replay of one step of an imagined history.
type step struct {
	// logged indexes the step of the log that this one must look like, or is dealStep.
	logged int
	start  match.Position
	// mixedBags holds, as bits, the bags that lay in random order as the step began.
	mixedBags uint64
	forks     []fork
	reads     []read
	// surprise is how unlikely the others' open choices were, if they choose at random.
	surprise surprise
	// readHand reports that the rules looked through a hand that the seat cannot see.
	readHand bool
	// looseHands means that the hidden hands may lie in any order as the step begins.
	looseHands bool
	// handSeed, unless it is 0, seeds a shuffle of each hidden hand that a card comes to or leaves.
	handSeed table.Stream

	// complete reports that the replay gave just the logged observations. Otherwise, matched counts
	// those that came before the first difference, and the failure says what is known of the cause.
	complete bool
	matched  int
	// unmatched counts the logged observations from the first difference on.
	unmatched int
	failure
	effort
	// options holds the seat's options, by key, if the step stopped at its pending decision.
	options []Option
	// offersPositions reports that one of them has values but no card, so could stand for a position.
	offersPositions bool

	// cards backs the forks' cards.
	cards []table.Card
}

// dealStep marks the step that deals the unknown cards of a view, where a history starts from one.
const dealStep = -1

func (s *step) reset(logged int) {
	*s = step{
		logged: logged, start: s.start, forks: s.forks[:0], reads: s.reads[:0], options: s.options[:0],
		cards: s.cards[:0], failure: failure{wants: s.wants[:0], suspects: s.suspects[:0]},
	}
}

// effort is what the repair in progress has spent on a step.
type effort struct {
	// tries counts the proposals made for the step, and stuck those since it got as far as best.
	tries, stuck, best int
}

// penalty is what a repair tries to lower. It grows as proposals for a step fail, so that in the end it
// pays to mend that step by breaking another.
func (s *step) penalty() int {
	const firstWeight, widestGap = 256, 8
	if s.complete {
		return 0
	}
	distance := 1 + s.unmatched
	if gap := math.Abs(s.got.Number - s.expected.Number); s.got.Kind == table.KindNumber && gap > 0 {
		distance += int(min(gap, widestGap))
	}
	return distance * (firstWeight + s.tries)
}

// follow gives a broken step the forks and reads of another.
func (s *step) follow(course *step) {
	s.forks, s.cards, s.reads = s.forks[:0], s.cards[:0], append(s.reads[:0], course.reads...)
	for _, f := range course.forks {
		s.add(f)
	}
}

// add appends a fork, with a copy of its cards.
func (s *step) add(f fork) {
	first := len(s.cards)
	s.cards = append(s.cards, f.cards...)
	f.cards = s.cards[first:len(s.cards):len(s.cards)]
	s.forks = append(s.forks, f)
}

// fork is a point at which a history could have gone another way.
type fork struct {
	kind forkKind
	// id tells which pile, die, counter or decision the fork is about.
	id uint64
	// cards holds a pile in its order, or the cards of a pick or a choice.
	cards []table.Card
	// value is a side, an index or a choice, out of a count of values.
	value, values int
	// key summarises the parts of a choice that are no cards, or the occasion of a jumble.
	key uint64
	// hidden means that the seat did not see the value. A doubtful value is probably right, and is
	// changed only by a repair.
	hidden, doubtful bool
	surprise         surprise
	// change says how a replay should depart from this fork.
	change change
}

type forkKind uint8

// The kinds of fork. Those up to arrangementFork give an order of cards.
const (
	// shuffleFork is a shuffle by the rules.
	shuffleFork forkKind = iota
	// dealFork gives out one class of a view.
	dealFork
	// bagFork mixes a bag as a step begins, so that each draw from it can take the top card. It also
	// orders a loose hand.
	bagFork
	// departureFork is a hand as the rules take a card of their own choosing from it. A replay cannot
	// choose for them, but with other faces in the hand they may take an identical card instead.
	departureFork
	// jumbleFork is the order in which the rules list a bag, on the occasion that is its key. Filters list
	// bags too, and not every replay runs them, so this fork is found by its key and not by its turn.
	jumbleFork
	// arrangementFork orders a hand or a bag just before a card is picked or chosen from it.
	arrangementFork
	pickFork
	rollFork
	choiceFork
	// listingFork says how many things a mark lists after a newly marked card, or is -1 to leave that be.
	listingFork
	// counterFork guesses a hidden counter of a view.
	counterFork
)

func (k forkKind) ordersCards() bool { return k <= arrangementFork }

// change is how to depart from a fork's value.
type change struct {
	// redraw takes a random value, or the one that gives wanted if there is one.
	redraw bool
	wanted table.Value
	// shift is added to the value.
	shift int
}

// read is a hidden card that mattered to a step, after a count of its forks.
type read struct {
	card  table.Card
	forks int32
	depth readDepth
}

type readDepth uint8

const (
	// mentioned: a mark or a token leads to the card, but nothing showed where it lies.
	mentioned readDepth = iota + 1
	// readByRules: the rules got hold of the card.
	readByRules
	// sighted: the seat saw its face.
	sighted
)

// failure is what a replay that went wrong has learnt about the cause.
type failure struct {
	// wants holds the cards that showed the wrong face, and guessed one that may lack a face soon seen.
	wants   []want
	guessed want
	// suspects holds the hidden cards that the rules read, the latest first.
	suspects []read
	// got and expected are the first value that differed, if any did.
	got, expected table.Value
}

// want says that a card, as it was after a count of forks, should have had a face.
type want struct {
	card  table.Card
	forks int32
	face  int32
}

// surprise is minus the binary logarithm of a probability, in 256ths. It is a whole number so that
// every machine makes the same choices.
type surprise int

// surpriseOf returns the surprise of one outcome in a count.
func surpriseOf(count uint64) surprise {
	if count == 0 {
		return 0
	}
	whole := bits.Len64(count) - 1
	mantissa := count << (63 - whole) >> 32 // from 1 to 2, with 31 bits after the point
	result := whole
	for range 8 {
		mantissa = mantissa * mantissa >> 31
		carry := mantissa >> 32
		result, mantissa = result<<1|int(carry), mantissa>>carry
	}
	return surprise(result)
}
