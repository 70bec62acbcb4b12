package picture_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// parlour is a table for two, with a deck of twelve cards whose top one is "card 12".
type parlour struct {
	*table.Table
	deck, row, aside table.Pile
	hands            [2]table.Pile
	die              table.Die
}

func newParlour() *parlour {
	p := &parlour{Table: table.New(2)}
	pile := func(name string, owner int, shape table.Shape, visible table.Visibility) table.Pile {
		spec := table.PileSpec{Identity: table.Identity{Name: name, Owner: owner}, Shape: shape, Visible: visible,
			Refill: table.NoPile}
		return p.CreatePile(p.AddPileSpec(spec), owner)
	}
	p.deck = pile("deck", table.NoSeat, table.Stack, table.Nobody)
	p.row = pile("row", table.NoSeat, table.Row, table.Everyone)
	p.aside = pile("aside", table.NoSeat, table.Row, table.Nobody)
	for seat := range p.hands {
		p.hands[seat] = pile("hand", seat, table.Hand, table.Owner)
	}
	p.die = p.AddDie(shared("die"), []table.Value{table.TextValue("sun")})
	p.Layout.FieldIndex("short")
	for i := 1; i <= 12; i++ {
		short := []table.Value{table.TextValue(fmt.Sprint("c", i))}
		p.AddCard(p.Layout.AddFace(table.Face{Name: fmt.Sprint("card ", i), Values: short}), p.deck)
	}
	return p
}

func shared(name string) table.Identity { return table.Identity{Name: name, Owner: table.NoSeat} }

func TestTableShowsEachViewerTheirOwn(t *testing.T) {
	p := newParlour()
	p.AddCounter(table.CounterSpec{Identity: table.Identity{Name: "gold", Owner: 1}, Start: 4, Visible: table.Owner})
	crown := p.AddToken(shared("crown"))
	for _, pile := range []table.Pile{p.hands[0], p.hands[1], p.hands[1], p.row} {
		p.Draw(p.deck, pile, table.Top)
	}
	p.PutToken(crown, cardValue(p.Cards(p.row)[0]))
	p.SetPoints(0, 1)

	assert.Equal(t, `deck: 8 cards
row: card 9 [crown]
empty: aside
crown on card 9 (row)
P1 (you): 1 point
  hand (1): card 12
P2: 0 points
  hand: 2 cards
`, textview.Table(p.Table, 0))
	open := textview.Table(p.Table, table.Omniscient)
	assert.Contains(t, open, "deck (8, top first): card 8, card 7, card 6, card 5, card 4, and 3 more\n")
	assert.Contains(t, open, "  hand (2): card 10, card 11\n  gold 4\n")
	assert.Contains(t, drawDetail(p.Table, table.Omniscient, table.HandleValue(table.KindPile, p.deck)), "card 1\n")
}

func TestMarksAndOrderInAHiddenHandLeakNothing(t *testing.T) {
	picture := func(seed uint64) string {
		p := newParlour()
		crown, mark := p.AddToken(shared("crown")), p.AddMark(table.MarkSpec{Identity: shared("cursed")})
		p.Watch(table.AllSeats(2))
		p.PutToken(crown, cardValue(3))
		p.SetMark(mark, cardValue(4), table.BoolValue(true))
		p.Move(11, p.row, table.Top)
		p.Reseed(seed)
		p.Shuffle(p.deck)
		for range 5 {
			p.Draw(p.deck, p.hands[1], table.Top)
		}
		p.Move(11, p.hands[1], int(seed%5))
		return textview.Table(p.Table, 0)
	}
	require.Contains(t, picture(0), "hand (6): card 12, 5 hidden")
	for seed := range uint64(30) {
		assert.Equal(t, picture(0), picture(seed))
	}
}

func TestGrids(t *testing.T) {
	for name, test := range map[string]struct {
		spec table.GridSpec
		want string
	}{
		"square": {table.GridSpec{Width: 3, Height: 2}, `board:
   2  .    .    .
   1 c12  P2*   .
      a    b    c
  * b1 P2 [crown]
`},
		"unbounded": {table.GridSpec{}, `board:
   2       .    .
   1  .   c12  P2*   .
   0       .    .
      0    1    2    3
  * (2,1) P2 [crown]
`},
		"bounded hex": {table.GridSpec{Hex: true, Width: 2, Height: 2}, `board:
        .   .
       a2  b2
     c12 P2*
     a1  b1
  * b1 P2 [crown]
`},
		"hex": {table.GridSpec{Hex: true}, `board:
       0,2 1,2 2,2
     0,1 c12 P2* 3,1
       1,0 2,0 3,0
  * (2,1) P2 [crown]
`},
	} {
		p := newParlour()
		test.spec.Identity = shared("board")
		grid := p.AddGrid(test.spec)
		p.Lay(11, table.SpaceAt(grid, 1, 1))
		p.Occupy(table.SpaceAt(grid, 2, 1), 1)
		p.PutToken(p.AddToken(shared("crown")), table.HandleValue(table.KindSpace, table.SpaceAt(grid, 2, 1)))
		assert.Equal(t, test.want, drawDetail(p.Table, 0, table.HandleValue(table.KindGrid, grid)), name)
	}
}

func TestATallArrangedPictureIsDrawnCompactly(t *testing.T) {
	picture := func(tiles int) string {
		p := newParlour()
		arrangement := picture.Arrangement{Items: []picture.Placement{{Thing: table.TextValue("Round 1.")}}}
		for seat := range 2 {
			grid := p.AddGrid(table.GridSpec{Identity: table.Identity{Name: "estate", Owner: seat}})
			for y := range tiles {
				space := table.SpaceAt(grid, 0, y)
				p.Lay(p.Next(p.deck), space)
				badge := picture.Badge{Text: fmt.Sprint("rent ", y), Symbol: fmt.Sprint(y)}
				arrangement.Notes = append(arrangement.Notes,
					picture.Note{table.HandleValue(table.KindSpace, space), badge})
			}
		}
		return textview.Terminal{}.Draw(picture.Scene{Table: p.Table, Arrangement: arrangement}.View())
	}
	assert.Contains(t, picture(1), "Round 1.\ndeck: 10 cards\n")
	assert.Equal(t, `Round 1. deck: 2 cards; empty: row, aside
P1 (you)  empty: hand
P2  empty: hand
P1 estate:   P2 estate:
   4 c8⁴        4 c3⁴
   3 c9³        3 c4³
   2 c10²       2 c5²
   1 c11¹       1 c6¹
   0 c12⁰       0 c7⁰
      0            0
key: ⁿ rent
`, picture(5))
}

func TestAPlayingCardDoesNotRepeatItsName(t *testing.T) {
	fieldsOf := func(name string) (texts []string) {
		p := newParlour()
		p.Layout.Fields = []string{"suit", "value", "face", "tax"}
		values := []table.Value{
			table.TextValue("hearts"), table.NumberValue(10), table.TextValue("king"), table.NumberValue(2),
		}
		index := p.Layout.AddFace(table.Face{Name: name, Values: values})
		for _, field := range picture.NewStyle(p.Layout, picture.Display{}).Face(index).Fields {
			texts = append(texts, field.Text)
		}
		return texts
	}
	assert.Equal(t, []string{"tax 2"}, fieldsOf("king of hearts"))
	assert.Equal(t, []string{"face king", "tax 2"}, fieldsOf("Charles"))
}

func TestPicturesFitAndAreInert(t *testing.T) {
	for _, hex := range []bool{false, true} {
		p := newParlour()
		grid := p.AddGrid(table.GridSpec{Identity: table.Identity{Name: "estate", Owner: 0}, Hex: hex})
		face := p.Layout.AddFace(table.Face{Name: strings.Repeat("長い\x1b[2J", 20)})
		for range 40 {
			p.AddCard(face, p.deck)
		}
		for x := range 30 {
			p.Lay(p.Next(p.deck), table.SpaceAt(grid, x-15, x%3))
		}
		p.MoveAll(p.deck, p.row, table.Top)
		picture := textview.Table(p.Table, 0)
		assert.NotContains(t, picture, "\x1b")
		for line := range strings.Lines(picture) {
			assert.LessOrEqual(t, text.Width(line), textview.Columns, line)
		}
	}
}

// scene is rules whose every step is one function.
type scene struct {
	*parlour
	play func(m *match.Match)
}

func (s scene) Definition() *match.Definition {
	return &match.Definition{Players: 2, MaxTurns: 9, MaxCandidates: 99}
}
func (s scene) Unplayed() *table.Table                             { return s.Table }
func (s scene) Run(m *match.Match) error                           { s.play(m); return nil }
func (s scene) FillStandings(*match.Match, []match.Standing) error { return nil }

type cardSource []table.Card

func (cardSource) Allows(*match.Candidate) bool        { return true }
func (c cardSource) Value(_, _, index int) table.Value { return cardValue(c[index]) }

// ask has the second seat choose among cards.
func ask(m *match.Match, cards []table.Card, choice match.Choice) {
	m.SeatAll(match.DeciderFunc(func(*match.Match, *match.Decision) (match.Choice, error) { return choice, nil }))
	decision := m.Prepare(1, match.May, cardSource(cards))
	decision.Offers = append(decision.Offers,
		match.Offer{Name: "play", Parts: 1, Sizes: [match.MaxParts]int{len(cards)}})
	_, _ = m.Ask()
}

func narrate(t *testing.T, viewer int, play func(m *match.Match, p *parlour)) []string {
	p := newParlour()
	m := match.New(scene{p, func(m *match.Match) { play(m, p) }})
	narrator := picture.NewNarrator(viewer)
	m.Observe(narrator.Observer())
	m.Begin(1, table.AllSeats(2))
	require.NoError(t, m.PlayStep())
	return narrator.Take()
}

func TestNarratorMergesADeal(t *testing.T) {
	sentences := narrate(t, 0, func(m *match.Match, p *parlour) {
		m.Table.Shuffle(p.deck)
		for i := range 4 {
			m.Table.Draw(p.deck, p.hands[i%2], table.Top)
		}
		m.Table.SetPoints(1, 3)
		m.Announce("%s holds %s.",
			[]table.Value{table.HandleValue(table.KindSeat, 1), cardValue(m.Table.Cards(p.hands[1])[0])})
	})
	require.Len(t, sentences, 5)
	assert.Regexp(t, `^P1 draws 2 cards \(card \d+, card \d+\) from deck\.$`, sentences[1])
	assert.Equal(t, []string{"P2 draws 2 cards from deck.", "P2 gains 3 points, and has 3.", "P2 holds a card."},
		sentences[2:])
}

func TestNarratorMergesRollsOfOneDie(t *testing.T) {
	sentences := narrate(t, 0, func(m *match.Match, p *parlour) {
		m.Table.Roll(p.die)
		m.Table.Roll(p.die)
		m.Table.Draw(p.deck, p.row, table.Top)
		m.Table.Roll(p.die)
	})
	assert.Equal(t, []string{"die rolls sun, sun.", "card 12 goes from deck to row.", "die rolls sun."}, sentences)
}

func TestOthersCannotHearAPassOrASecret(t *testing.T) {
	between := func(viewer int, decide func(m *match.Match)) []string {
		return narrate(t, viewer, func(m *match.Match, p *parlour) {
			m.Table.Draw(p.deck, p.row, table.Top)
			decide(m)
			m.Table.Draw(p.deck, p.row, table.Top)
		})
	}
	pass := func(m *match.Match) { ask(m, []table.Card{11}, match.Pass) }
	empty := func(m *match.Match) { ask(m, nil, match.Pass) }
	concealed := func(secrecy match.Secrecy, disclose bool) func(*match.Match) {
		return func(m *match.Match) {
			outer := m.Conceal(secrecy)
			if ask(m, []table.Card{11}, 0); disclose {
				m.Disclose(outer)
			}
		}
	}
	unasked := between(0, func(*match.Match) {})
	secret, undisclosed := concealed(match.Secret, true), concealed(match.Simultaneous, false)
	for _, decide := range []func(*match.Match){pass, empty, secret, undisclosed} {
		assert.Equal(t, unasked, between(0, decide))
	}
	assert.Contains(t, between(1, pass), "P2 passes.")
	assert.Contains(t, between(0, concealed(match.Simultaneous, true)), "P2 chooses: play card 12.")
}

func TestAKnownCardPlayedFaceDownIsNotNamed(t *testing.T) {
	playing := func(choice match.Choice) []string {
		return narrate(t, 0, func(m *match.Match, p *parlour) {
			m.Table.Draw(p.deck, p.hands[1], table.Top)
			m.Table.Draw(p.deck, p.hands[1], table.Top)
			hand := m.Table.Cards(p.hands[1])
			ask(m, hand, choice)
			m.Table.Move(hand[choice], p.aside, table.Top)
		})
	}
	assert.Equal(t, playing(0), playing(1))
	assert.Contains(t, playing(0), "P2 chooses: play a card.")
}

func drawDetail(t *table.Table, viewer int, value table.Value) string {
	return textview.Terminal{}.DrawDetail(picture.Scene{Table: t, Viewer: viewer}.Detail(value))
}

func cardValue(card table.Card) table.Value { return table.HandleValue(table.KindCard, card) }
