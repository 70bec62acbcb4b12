package table

import (
	"fmt"
	"slices"
)

// Carry makes an unplayed table hold a position of another layout, as nearly as it can. Components
// are matched by name. cards gives the new handle for each of the position's cards, or NoCard.
//
// A new component starts as it was declared, and a new card lies at the bottom of its deck. What
// no longer exists is dropped. It fails if that would leave a card or a piece with no place.
// Saved games depend on exactly where it puts each card.
func (t *Table) Carry(position *Table, cards []Card) error {
	if t.Layout.Seats != position.Layout.Seats {
		return fmt.Errorf("the number of players is no longer %d", position.Layout.Seats)
	}
	c := &carrier{from: position, to: t, cards: cards}
	c.matchPiles()
	c.findAdded()
	if err := c.carryPiles(); err != nil {
		return err
	}
	if err := c.carryGrids(); err != nil {
		return err
	}
	c.carryPieces()
	c.carryChance()
	c.carryKnowledge()
	return nil
}

// carrier moves one position from one layout to another.
type carrier struct {
	from, to *Table
	// piles and cards give the new handle for each old one, or NoPile or NoCard.
	piles []Pile
	cards []Card
	// added lists the new cards that stand for no old one.
	added []Card
}

// matchPiles also creates the piles that were created during play.
func (c *carrier) matchPiles() {
	type specName struct {
		Identity
		number int
	}
	specs := map[specName]int{}
	for index, spec := range c.to.Layout.PileSpecs {
		specs[specName{spec.Identity, spec.Number}] = index
	}
	existing := map[[2]int32]Pile{}
	for pile, state := range c.to.piles {
		existing[[2]int32{state.spec, state.number}] = Pile(pile)
	}
	for old := range Pile(c.from.PileCount()) {
		spec, declared := specs[specName{c.from.Spec(old).Identity, c.from.Spec(old).Number}]
		pile, exists := existing[[2]int32{int32(spec), c.from.piles[old].number}]
		switch {
		case declared && exists:
			c.to.piles[pile].owner = c.from.piles[old].owner
		case declared && c.to.Layout.PileSpecs[spec].Series:
			pile = c.to.CreatePile(spec, c.from.OwnerOf(old))
		default:
			pile = NoPile
		}
		c.piles = append(c.piles, pile)
	}
}

func (c *carrier) findAdded() {
	taken := make([]bool, len(c.to.places))
	for _, card := range c.cards {
		if card != NoCard {
			taken[card] = true
		}
	}
	for card, isTaken := range taken {
		if !isTaken {
			c.added = append(c.added, Card(card))
		}
	}
}

func (c *carrier) carryPiles() error {
	for pile := range c.to.piles {
		c.to.piles[pile].length = 0
	}
	put := func(card Card, pile Pile) { c.to.insert(pile, card, c.to.Len(pile)) }
	for _, card := range c.added {
		put(card, Pile(c.to.places[card]))
	}
	for old, pile := range c.piles {
		for _, card := range c.from.Cards(Pile(old)) {
			if c.cards[card] == NoCard {
				continue
			}
			if pile == NoPile {
				return fmt.Errorf("%s holds cards, and is no longer in the game", c.from.PileLabel(Pile(old)))
			}
			put(c.cards[card], pile)
		}
	}
	return nil
}

func (c *carrier) carryGrids() error {
	for grid := range Grid(len(c.from.Layout.Grids)) {
		for _, old := range c.from.Select(nil, grid, OccupiedSpaces) {
			space, exists := c.space(old)
			if !exists {
				return fmt.Errorf("%s is occupied, and is no longer in the game", c.from.Layout.SpaceLabel(old))
			}
			card, isCard := c.from.At(old).Card()
			if !isCard {
				c.to.setCell(space, c.from.At(old))
			} else if c.cards[card] != NoCard {
				c.to.setCell(space, CardOccupant(c.cards[card]))
				c.to.places[c.cards[card]] = OnSpace(space)
			}
		}
	}
	return nil
}

func (c *carrier) space(old Space) (Space, bool) {
	grid := indexByLabel(c.to.Layout.Grids, c.from.Layout.Grids[old.Grid()])
	x, y := old.XY()
	return SpaceAt(Grid(grid), x, y), grid >= 0 && c.to.Layout.Grids[grid].Contains(x, y)
}

func indexByLabel[Spec interface{ Label() string }](specs []Spec, wanted Spec) int {
	label := wanted.Label()
	return slices.IndexFunc(specs, func(spec Spec) bool { return spec.Label() == label })
}

// value returns what stands for an old value, or the zero Value if it is gone.
func (c *carrier) value(old Value) Value {
	from, to, id := c.from.Layout, c.to.Layout, old.ID()
	switch old.Kind {
	case KindCard:
		id = int(c.cards[id])
	case KindPile:
		id = int(c.piles[id])
	case KindSpace:
		space, exists := c.space(Space(id))
		if !exists {
			return Value{}
		}
		id = int(space)
	case KindGrid:
		id = indexByLabel(to.Grids, from.Grids[id])
	case KindCounter:
		id = indexByLabel(to.Counters, from.Counters[id])
	case KindToken:
		id = indexByLabel(to.Tokens, from.Tokens[id])
	case KindDie:
		id = indexByLabel(to.Dice, from.Dice[id])
	default:
		return old
	}
	if id < 0 {
		return Value{}
	}
	return HandleValue(old.Kind, id)
}

// carryPieces carries the points, counters, tokens, marks and metrics.
func (c *carrier) carryPieces() {
	copy(c.to.points, c.from.points)
	for old := range Counter(len(c.from.Layout.Counters)) {
		if counter := c.value(HandleValue(KindCounter, old)); counter.Kind != None {
			c.to.SetCount(Counter(counter.ID()), c.from.Count(old))
		}
	}
	for old := range Token(len(c.from.Layout.Tokens)) {
		if token := c.value(HandleValue(KindToken, old)); token.Kind != None {
			c.to.PutToken(Token(token.ID()), c.value(c.from.TokenAt(old)))
		}
	}
	for marking := range c.from.Markings {
		mark := indexByLabel(c.to.Layout.Marks, c.from.Layout.Marks[marking.Mark])
		if on := c.value(marking.On); mark >= 0 && on.Kind != None {
			c.to.SetMark(Mark(mark), on, c.value(marking.Value))
		}
	}
	for _, metric := range c.from.Metrics() {
		c.to.Track(metric.Name, metric.Seat, metric.Value)
	}
}

func (c *carrier) carryChance() {
	c.to.Reseed(c.from.seed)
	streams := map[uint64]Stream{}
	for index, key := range c.from.Layout.streamKeys {
		streams[key] = c.from.streams[index]
	}
	for index, key := range c.to.Layout.streamKeys {
		c.to.streams[index] = streams[key]
	}
}

// carryKnowledge lets a new card pass for any of its deck that a seat does not know.
func (c *carrier) carryKnowledge() {
	old := &c.from.knowledge
	c.to.Watch(old.watched)
	c.to.knowledge.lastClass, c.to.knowledge.stepClass = old.lastClass, old.stepClass
	c.carrySecrets()
	for seat := range old.watched.All {
		classes := c.to.classesOf(seat)
		for card, class := range c.from.classesOf(seat) {
			if c.cards[card] != NoCard {
				classes[c.cards[card]] = class
			}
		}
		decks := map[Place]int32{}
		for _, card := range c.added {
			deck := c.to.places[card]
			if _, merged := decks[deck]; !merged {
				decks[deck] = c.to.mergeUnknown(seat, c.to.cards(Pile(deck)))
			}
			classes[card] = decks[deck]
		}
	}
	for pile := range Pile(c.to.PileCount()) {
		c.to.seeIfVisible(pile)
	}
}

// carrySecrets keeps hidden what was done in secret.
func (c *carrier) carrySecrets() {
	from, to := &c.from.knowledge.secrets, &c.to.knowledge.secrets
	to.everSecret, to.uncountedGrids = from.everSecret, from.uncountedGrids
	to.uncountedPiles = make([]Seats, c.to.PileCount())
	for old, seats := range from.uncountedPiles {
		if c.piles[old] != NoPile {
			to.uncountedPiles[c.piles[old]] = seats
		}
	}
	for old, seats := range from.unseenPiles {
		for seat := range seats.All {
			if c.piles[old] != NoPile {
				c.to.markUnseen(seat, c.piles[old])
			}
		}
	}
	for _, old := range from.oldValues {
		carried := oldValue{noMark, c.value(old.on), c.value(old.value), old.seats}
		if old.mark != noMark {
			carried.mark = Mark(indexByLabel(c.to.Layout.Marks, c.from.Layout.Marks[old.mark]))
		}
		if carried.on.Kind != None && (carried.mark == noMark) == (old.mark == noMark) {
			to.oldValues = append(to.oldValues, carried)
		}
	}
}

// Bytes estimates the memory that a copy of the table takes.
func (t *Table) Bytes() int {
	const bytesPerHandle, bytesPerPile, bytesPerMarking = 4, 32, 80
	handles := len(t.places) + len(t.slots) + len(t.cells) + len(t.knowledge.classes)
	return bytesPerHandle*handles + bytesPerPile*len(t.piles) + bytesPerMarking*t.MarkedCount()
}
