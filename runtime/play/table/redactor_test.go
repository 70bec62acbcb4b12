package table

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// smallTable has a pile of every kind, two decks and few faces, so that many games look alike.
func smallTable() *Table {
	t := New(2)
	for _, spec := range []PileSpec{
		{Identity: Identity{"deck", NoSeat}, Shape: Stack, Visible: Nobody, Shuffled: true},
		{Identity: Identity{"events", NoSeat}, Shape: Stack, Visible: Nobody, Shuffled: true},
		{Identity: Identity{"hand", 1}, Shape: Hand, Visible: Owner},
		{Identity: Identity{"hand", 0}, Shape: Hand, Visible: Owner},
		{Identity: Identity{"discard", NoSeat}, Shape: Stack},
		{Identity: Identity{"row", NoSeat}, Shape: Row, Visible: Nobody},
		{Identity: Identity{"bag", NoSeat}, Shape: Bag, Visible: Nobody},
	} {
		spec.Refill = NoPile
		t.CreatePile(t.AddPileSpec(spec), spec.Owner)
	}
	t.Layout.FieldIndex("colour")
	for _, name := range []string{"A", "B", "C"} {
		t.Layout.AddFace(Face{Name: name, Values: []Value{TextValue(name)}})
	}
	for card, face := range []int{0, 0, 0, 1, 1, 1, 2, 2} {
		t.AddCard(face, Pile(card/5))
	}
	return t
}

const theirHand = 2

// playScript makes moves that everyone sees, drawn from script, with cards that chance picks. It
// returns all that seat 0 saw, without asking the table what the seat knows.
func playScript(t *Table, script, chance Stream, moves int) (seen string) {
	face := func(card Card) string { return t.Layout.FaceOf(card).Name }
	somePile := func() Pile { return Pile([]int{0, 0, 1, 2, 2, 2, 2, 3, 4, 5, 6}[script.Below(11)]) }
	for range moves {
		t.EndStep()
		from, to, action := somePile(), somePile(), script.Below(12)
		cards := t.Cards(from)
		if len(cards) == 0 {
			continue
		}
		index := script.Below(1<<20) % len(cards)
		if t.HidesOrder(0, from) {
			index = chance.Below(len(cards))
		} else if t.Spec(from).Shape == Stack && index > 0 && index < len(cards)-1 {
			index = 1 + chance.Below(len(cards)-2)
			t.KeepSecret(0, Positions)
		}
		switch card := cards[index]; {
		case action < 6 && from != to:
			at := Top
			if action == 0 && t.Spec(to).Shape == Stack && t.Len(to) > 1 {
				at = 1 + chance.Below(t.Len(to)-1)
				t.KeepSecret(0, Positions)
			}
			t.Move(card, to, at)
		case action == 6:
			t.MoveAll(from, to, Top)
		case action == 7:
			t.Shuffle(from)
		case action == 8:
			t.ShowPile(from, Only(0))
			names := []string{}
			for _, card := range cards {
				names = append(names, face(card))
			}
			if t.HidesOrder(0, from) {
				slices.Sort(names)
			}
			seen += fmt.Sprint(names)
		default:
			t.Show(card, Only(0))
			if seen += face(card); !t.HidesOrder(0, from) {
				seen += fmt.Sprint(index)
			}
		}
		for pile := range Pile(t.PileCount()) {
			for _, card := range t.Cards(pile) {
				if t.VisibleTo(0, InPile(pile)) {
					seen += face(card)
				}
			}
			seen += "/"
		}
	}
	return seen
}

func TestTablesThatLookedAlikeAllAlongHaveOneView(t *testing.T) {
	unplayed, compared := smallTable(), 0
	table := unplayed.Clone()
	var view Redactor
	for script := range uint64(600) {
		views := map[string]string{}
		for game := range uint64(40) {
			table.CopyFrom(unplayed)
			table.Reseed(game)
			table.Watch(Only(0))
			table.ShuffleDecks()
			table.Draw(0, theirHand, Top)
			table.Draw(1, theirHand, Top)
			seen := playScript(table, Stream(Derive(script, 1)), Stream(Derive(game, 2)), 9)
			viewed := view.SeeRenumbered(table, 0)
			described := fmt.Sprint(viewed.Digest(), viewed.Classes(), table.Look(0))
			if earlier, met := views[seen]; met {
				compared++
				require.Equal(t, earlier, described, "script %d, game %d", script, game)
			}
			views[seen] = described
		}
	}
	assert.Greater(t, compared, 10_000)
}

// possibleFaces returns the faces that a pile could hold, for all that seat 0 knows.
func possibleFaces(table *Table, pile Pile) string {
	var view Redactor
	seen, faces := view.See(table, 0), []string{}
	for _, card := range seen.Cards(pile) {
		for _, other := range seen.Indistinguishable(nil, 0, card) {
			faces = append(faces, seen.Layout.FaceOf(other).Name)
		}
	}
	slices.Sort(faces)
	return fmt.Sprint(slices.Compact(faces))
}

func TestDecksStayApartUnlessTheirCardsPartUnseen(t *testing.T) {
	mixed := func(backs bool) *Table {
		table := smallTable()
		if backs {
			table.Layout.Fields[0] = BackField
		}
		table.Watch(Only(0))
		table.Move(5, 0, Top)
		table.Layout.CardFaces[7] = int32(table.Layout.AddFace(Face{Name: "D", Values: []Value{TextValue("C")}}))
		table.ShuffleDecks()
		table.Draw(0, theirHand, Top)
		table.Draw(1, theirHand, Top)
		table.EndStep()
		return table
	}
	table := mixed(false)
	table.ShowPile(theirHand, Only(0))
	assert.Equal(t, "[A B]", possibleFaces(table, 0))

	for backs, faces := range map[bool]string{false: "[A B C D]", true: "[A B]"} {
		table = mixed(backs)
		table.Draw(theirHand, 6, Top)
		assert.Equal(t, faces, possibleFaces(table, 0))
	}
}
