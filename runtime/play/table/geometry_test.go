package table

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func named(t *Table, spaces []Space) string {
	names := make([]string, len(spaces))
	for i, space := range spaces {
		names[i] = t.Layout.Coordinates(space)
	}
	return strings.Join(names, " ")
}

// drawnGrid builds a grid from rows of X, O and dots, the top row first.
func drawnGrid(rows ...string) (*Table, Grid) {
	table := New(2)
	grid := table.AddGrid(GridSpec{Width: len(rows[0]), Height: len(rows)})
	for i, row := range rows {
		for column, piece := range row {
			if seat := strings.IndexRune("XO", piece); seat >= 0 {
				table.Occupy(SpaceAt(grid, column+1, len(rows)-i), seat)
			}
		}
	}
	return table, grid
}

func TestSelectionsGroupsAndLines(t *testing.T) {
	table, grid := drawnGrid(
		"..X.",
		"OXO.",
		"XXO.",
	)
	assert.Equal(t, "a3 b3 d1", named(table, table.Select(nil, grid, Landings)))
	assert.Equal(t, "d1 d2 a3 b3 d3", named(table, table.Select(nil, grid, Frontier)))
	assert.Len(t, table.Select(nil, grid, OccupiedSpaces), 7)
	for selection := range Landings + 1 {
		assert.Len(t, table.Select(nil, grid, selection), table.Size(grid, selection))
	}
	assert.Equal(t, "b1 a2", named(table, table.Neighbours(nil, SpaceAt(grid, 1, 1), false)))
	assert.Equal(t, "a1 b1 b2", named(table, table.Group(nil, SpaceAt(grid, 1, 1), AnyField, false)))
	assert.Equal(t, "a1 b1 b2 c3", named(table, table.Group(nil, SpaceAt(grid, 1, 1), AnyField, true)))
	assert.Equal(t, 3, table.Line(SpaceAt(grid, 2, 2), AnyField))
	assert.Equal(t, 2, table.Line(SpaceAt(grid, 3, 1), AnyField))
	assert.Equal(t, 0, table.Line(SpaceAt(grid, 4, 1), AnyField))
}

func TestLinesDoNotWrapRoundAnEdge(t *testing.T) {
	table, grid := drawnGrid("X..", "X.X", "..X")
	assert.Equal(t, 2, table.Line(SpaceAt(grid, 3, 2), AnyField))
}

func TestCardsGroupByAField(t *testing.T) {
	table := New(1)
	declarePile(table, "deck", Stack, 4)
	grid := table.AddGrid(GridSpec{Width: 4, Height: 1})
	for x, card := range []Card{0, 2, 1, 3} {
		table.Lay(card, SpaceAt(grid, x+1, 1))
	}
	assert.Equal(t, "a1 b1", named(table, table.Group(nil, SpaceAt(grid, 2, 1), 0, false)))
	assert.Equal(t, 2, table.Line(SpaceAt(grid, 4, 1), 0))
	assert.Equal(t, 1, table.Line(SpaceAt(grid, 4, 1), AnyField))
}

func TestHexGrids(t *testing.T) {
	table := New(1)
	grid := table.AddGrid(GridSpec{Hex: true, Radius: 2})
	assert.Len(t, table.Select(nil, grid, VacantSpaces), 19)
	assert.Len(t, table.Neighbours(nil, SpaceAt(grid, 0, 0), true), 6)
	assert.Len(t, table.Neighbours(nil, SpaceAt(grid, 2, 0), false), 3)
	for _, x := range []int{-1, 0, 1} {
		table.Occupy(SpaceAt(grid, x, -x), 0)
	}
	table.Occupy(SpaceAt(grid, 1, 1), 0)
	assert.Equal(t, 3, table.Line(SpaceAt(grid, 0, 0), AnyField))
	assert.Equal(t, "(1,1)", named(table, table.Group(nil, SpaceAt(grid, 1, 1), AnyField, true)))
}

func TestAnUnboundedGridKeepsItsPiecesAsItGrows(t *testing.T) {
	table := New(1)
	grid := table.AddGrid(GridSpec{})
	for step := range 40 {
		table.Occupy(SpaceAt(grid, step, -step), 0)
		table.Occupy(SpaceAt(grid, -step, step), 0)
		assert.Len(t, table.Select(nil, grid, Frontier), 2*(2*step+1)+2)
	}
	table.Occupy(SpaceAt(grid, 5, 5), 0)
	table.Occupy(SpaceAt(grid, 5, 5), NoSeat)
	assert.Equal(t, 79, table.Size(grid, OccupiedSpaces))
	assert.Equal(t, 79, table.Line(SpaceAt(grid, 0, 0), AnyField))
	assert.Equal(t, Vacant, table.At(SpaceAt(grid, 400, 400)))
}

func TestAnUnboundedGridWorksOutToItsReach(t *testing.T) {
	table := New(1)
	grid := table.AddGrid(GridSpec{})
	for _, corner := range []int{Reach, -Reach} {
		table.Occupy(SpaceAt(grid, corner, corner), 0)
	}
	assert.Equal(t, "(-500,-500) (500,500)", named(table, table.Select(nil, grid, OccupiedSpaces)))
	assert.Equal(t, "(-499,-500) (-500,-499) (500,499) (499,500)", named(table, table.Select(nil, grid, Frontier)))
}

func TestSmallGridsFindTheSameLinesAsLargeOnes(t *testing.T) {
	random := Stream(1)
	for round := range 100 {
		table, hex := New(3), round%2 == 0
		width, height := 1+random.Below(bitboardSide), 1+random.Below(bitboardSide)
		small := table.AddGrid(GridSpec{Hex: hex, Width: width, Height: height})
		large := table.AddGrid(GridSpec{Hex: hex, Width: bitboardSide + 1, Height: height})
		for range 150 {
			x, y := 1+random.Below(width), 1+random.Below(height)
			seat := []int{0, 0, 0, 1, 1, 2, NoSeat}[random.Below(7)]
			table.Occupy(SpaceAt(small, x, y), seat)
			table.Occupy(SpaceAt(large, x, y), seat)
			assert.Equal(t, table.Line(SpaceAt(large, x, y), AnyField), table.Line(SpaceAt(small, x, y), AnyField))
		}
	}
}

func TestGroupsAmongCardsAreTheGroupsOfEach(t *testing.T) {
	random := Stream(1)
	for round := range 200 {
		table, diagonals := New(1), round%2 == 0
		declarePile(table, "deck", Stack, 20)
		grid := table.AddGrid(GridSpec{Hex: round%3 == 0, Width: 1 + random.Below(8), Height: 1 + random.Below(8)})
		spaces, wanted := table.Select(nil, grid, AllSpaces), make([]uint8, 20)
		Shuffle(spaces, &random)
		for card, space := range spaces[:min(len(spaces), 20)] {
			table.Lay(Card(card), space)
			if table.Field(Card(card), 0) == table.Field(0, 0) {
				wanted[card] = 1
			}
		}
		groups, fits := table.GroupsAmong(grid, wanted, diagonals)
		assert.True(t, fits)
		grouped := 0
		for group := groups.Next(nil); len(group) > 0; group = groups.Next(nil) {
			assert.Equal(t, table.Group(nil, group[0], 0, diagonals), group)
			grouped += len(group)
		}
		assert.Equal(t, bytes.Count(wanted, []byte{1}), grouped)
	}
}

func TestTheFrontierIsTheVacantNeighboursOnGridsOfAnyWidth(t *testing.T) {
	random := Stream(1)
	for _, width := range []int{9, 61, 62, 63, 64, 130} {
		for _, hex := range []bool{false, true} {
			table := New(1)
			grid := table.AddGrid(GridSpec{Width: width, Height: 9, Hex: hex})
			for range 2 * width {
				table.Occupy(SpaceAt(grid, 1+random.Below(width), 1+random.Below(9)), 0)
			}
			var wanted []Space
			for _, space := range table.Select(nil, grid, VacantSpaces) {
				isOccupied := func(near Space) bool { return table.At(near) != Vacant }
				if slices.ContainsFunc(table.Neighbours(nil, space, false), isOccupied) {
					wanted = append(wanted, space)
				}
			}
			assert.Equal(t, wanted, table.Select(nil, grid, Frontier), "width %d, hex %t", width, hex)
		}
	}
}
