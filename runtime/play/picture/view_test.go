package picture_test

import (
	"encoding/json"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/table"
)

// viewAt returns the second seat's view as it chooses among some cards.
func viewAt(t *testing.T, viewer int, arrange func(p *parlour, live *table.Table) []table.Card) *picture.View {
	var view *picture.View
	p := newParlour()
	m := match.New(scene{p, func(m *match.Match) {
		cards := arrange(p, m.Table)
		m.SeatAll(match.DeciderFunc(func(m *match.Match, decision *match.Decision) (match.Choice, error) {
			view = picture.Scene{Table: m.Table, Viewer: viewer,
				Question: picture.NewQuestion(decision, decision.Labelled())}.View()
			return match.Pass, nil
		}))
		decision := m.Prepare(1, match.May, cardSource(cards))
		decision.Offers = append(decision.Offers,
			match.Offer{Name: "take", Parts: 1, Sizes: [match.MaxParts]int{len(cards)}})
		_, _ = m.Ask()
	}})
	m.Begin(1, table.AllSeats(2))
	require.NoError(t, m.PlayStep())
	return view
}

func TestOptionsPointAtCardsAndReachOnlyTheirSeat(t *testing.T) {
	deal := func(p *parlour, live *table.Table) []table.Card {
		live.Draw(p.deck, p.hands[1], table.Top)
		live.Draw(p.deck, p.hands[1], table.Top)
		live.Draw(p.deck, p.row, table.Top)
		return []table.Card{11, 10, 9}
	}
	view := viewAt(t, 1, deal)
	names := map[picture.ID]string{}
	for _, item := range append(view.Shared[1:], view.Seats[1].Items...) {
		for _, card := range item.Cards {
			names[card.ID] = view.Faces[card.Face].Name
		}
	}
	require.Len(t, view.Options, 4)
	for _, option := range view.Options[:3] {
		assert.Equal(t, option.Parts[0].Text, names[option.Parts[0].ID])
	}
	assert.Empty(t, viewAt(t, 0, deal).Options)
	assert.Len(t, viewAt(t, table.Omniscient, deal).Options, 4)
}

func TestABlindPickDoesNotPointAtAKnownCard(t *testing.T) {
	bytesWith := func(knownAt int) string {
		view := viewAt(t, 1, func(p *parlour, live *table.Table) []table.Card {
			live.Move(11, p.row, table.Top)
			live.Shuffle(p.deck)
			live.Draw(p.deck, p.hands[0], table.Top)
			live.Draw(p.deck, p.hands[0], table.Top)
			live.Move(11, p.hands[0], knownAt)
			return live.Cards(p.hands[0])
		})
		assert.Equal(t, view.Seats[0].Items[0].ID, view.Options[knownAt].Parts[0].ID)
		data, err := json.Marshal(view)
		require.NoError(t, err)
		return string(data)
	}
	assert.Contains(t, bytesWith(0), "card 12")
	assert.Equal(t, bytesWith(0), bytesWith(2))
}

func TestSecretMarksAndDiceAreSeenOnlyByTheirOwner(t *testing.T) {
	viewWith := func(viewer int, face float64) *picture.View {
		p := newParlour()
		cup := p.AddMark(table.MarkSpec{Identity: table.Identity{Name: "cup", Owner: 0}, Visible: table.Owner})
		p.Watch(table.AllSeats(2))
		p.SetMark(cup, table.NumberValue(face), table.NumberValue(2))
		p.SetMark(cup, table.NumberValue(1), table.NumberValue(1))
		return picture.Scene{Table: p.Table, Viewer: viewer,
			Style: picture.NewStyle(p.Layout, picture.Display{Dice: []string{"cup"}})}.View()
	}
	assert.Contains(t, textview.Terminal{}.Draw(viewWith(0, 5)), "P1 (you)\n  empty: hand\n  cup: 1, 5, 5\n")
	assert.Equal(t, viewWith(1, 5), viewWith(1, 6))
}

func TestALinkedBoardShowsItsPlacesAndLinks(t *testing.T) {
	p := newParlour()
	places := &table.Network{
		Names: []string{"Ash", "Birch", "Cedar"}, Notes: []string{"toll 2", "", ""},
		Positions: [][2]float64{{0, 0}, {10, 0}, {10, 20}},
	}
	links := &table.Network{Names: []string{"a", "b", "c"}, Notes: []string{"red", "", ""}}
	board := p.AddBoard(table.GridSpec{Identity: shared("map"), Network: places},
		table.GridSpec{Identity: shared("links"), Network: links}, [][2]int{{0, 1}, {1, 2}, {2, 1}})
	p.Occupy(table.NetworkSpace(places.Links, 0), 1)
	p.Lay(11, table.NetworkSpace(board, 2))

	view := picture.Scene{Table: p.Table, Viewer: 0}.View()
	assert.Contains(t, textview.Terminal{}.Draw(view), `map:
  Ash (toll 2) -> Birch [red, P2]
  Birch -> Ash [red, P2], Cedar, Cedar
  Cedar: card 12 -> Birch, Birch
deck:`)
	item := view.Shared[0]
	assert.Equal(t, []float64{0, 2, 1, 0},
		[]float64{item.Spaces[0].X, item.Spaces[0].Y, item.Spaces[2].X, item.Spaces[2].Y})
	assert.Equal(t, []int{0, 0, 1}, []int{item.Links[0].Lane, item.Links[1].Lane, item.Links[2].Lane})
}

func TestColourAddsNothingToTheWords(t *testing.T) {
	p := newParlour()
	family := p.Layout.FieldIndex("family")
	for name, suit := range map[string]string{"red 1": "red", "Poet": "blue"} {
		values := make([]table.Value, family+1)
		values[family] = table.TextValue(suit)
		p.AddCard(p.Layout.AddFace(table.Face{Name: name, Values: values}), p.row)
	}
	codes := regexp.MustCompile("\x1b\\[[0-9;]*m")

	view := picture.Scene{Table: p.Table, Viewer: 0}.View()
	inColour := textview.Terminal{Colour: true}.Draw(view)
	assert.Equal(t, textview.Terminal{}.Draw(view), codes.ReplaceAllString(inColour, ""))
	assert.Contains(t, inColour, "mred 1\x1b[39m")
	assert.NotContains(t, inColour, "mPoet")

	style := picture.NewStyle(p.Layout, picture.Display{ColourFields: []string{"family"}})
	assert.Contains(t, textview.Terminal{Colour: true}.Draw(picture.Scene{Table: p.Table, Viewer: 0,
		Style: style}.View()),
		"mPoet (blue)")
}
