package games_test

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"houserules/runtime/play/table"
)

// This file holds two games in plain Go, as yardsticks for the benchmarks. Each plays one random
// game with no allocation, and returns its decisions and seat 1's score.

func plainConnect4(random *table.Stream) (decisions, firstScore int) {
	const columns, rows = 7, 6
	var board [columns][rows]int8
	var heights [columns]int
	for player := int8(1); decisions < columns*rows; player = 3 - player {
		var buffer [columns]int
		open := buffer[:0]
		for column, height := range heights {
			if height < rows {
				open = append(open, column)
			}
		}
		column := open[random.Below(len(open))]
		row := heights[column]
		board[column][row] = player
		heights[column]++
		decisions++
		for _, step := range [4][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}} {
			line := 1
			for _, sign := range [2]int{1, -1} {
				dx, dy := sign*step[0], sign*step[1]
				for x, y := column+dx, row+dy; x >= 0 && x < columns && y >= 0 && y < rows &&
					board[x][y] == player; x, y = x+dx, y+dy {
					line++
				}
			}
			if line >= 4 {
				return decisions, int(2 - player)
			}
		}
	}
	return decisions, 0
}

type plainGuest struct{ family, rank int8 }

func (a plainGuest) links(b plainGuest) bool {
	if a.family == b.family {
		return a.rank-b.rank == 1 || b.rank-a.rank == 1
	}
	return a.rank == b.rank
}

type plainRow struct {
	guests [6]plainGuest
	length int
}

type plainEnd struct {
	row  *plainRow
	left bool
}

// appendEnds appends the ends of rows with at most so many guests, at which a guest fits.
func appendEnds(ends []plainEnd, rows []plainRow, guest plainGuest, longest int, except *plainRow) []plainEnd {
	for i := range rows {
		if row := &rows[i]; row != except && row.length > 0 && row.length <= longest {
			if guest.links(row.guests[0]) {
				ends = append(ends, plainEnd{row, true})
			}
			if guest.links(row.guests[row.length-1]) {
				ends = append(ends, plainEnd{row, false})
			}
		}
	}
	return ends
}

// turnRight makes an end the row's right one, which changes nothing in the rules.
func (e plainEnd) turnRight() {
	if e.left {
		slices.Reverse(e.row.guests[:e.row.length])
	}
}

func plainUshers(random *table.Stream) (decisions, firstScore int) {
	const players, rowsEach, full = 2, 5, 6
	var deck [48]plainGuest
	for i := range deck {
		other := random.Below(i + 1)
		deck[i], deck[other] = deck[other], plainGuest{int8(i / 8), int8(i%8 + 1)}
	}
	var rows [players * rowsEach]plainRow
	var buffer [2*len(rows) + 1]plainEnd
	for turn, guest := range deck {
		own := rows[turn%players*rowsEach:][:rowsEach]
		ends := appendEnds(buffer[:0], own, guest, full, nil)
		if empty := slices.IndexFunc(own, func(row plainRow) bool { return row.length == 0 }); empty >= 0 {
			ends = append(ends, plainEnd{row: &own[empty]})
		}
		decisions++
		pick := random.Below(len(ends) + 1)
		if pick == len(ends) {
			continue
		}
		ends[pick].turnRight()
		row := ends[pick].row
		row.guests[row.length] = guest
		row.length++

		decisions++
		ends = appendEnds(buffer[:0], rows[:], guest, full-row.length, row)
		if pick = random.Below(len(ends) + 1); pick < len(ends) {
			taken := ends[pick].row
			for ends[pick].turnRight(); taken.length > 0; row.length++ {
				taken.length--
				row.guests[row.length] = taken.guests[taken.length]
			}
		}
		if row.length == full {
			var ranks uint
			for _, seated := range row.guests {
				ranks |= 1 << seated.rank
			}
			for row.length = 0; ranks != 0 && turn%players == 0; ranks &= ranks - 1 {
				firstScore += bits.TrailingZeros(ranks)
			}
		}
	}
	return decisions, firstScore
}

func TestTheYardsticksPlayTheSameGames(t *testing.T) {
	const games = 20_000
	random := table.Stream(1)
	var moves, score float64
	for range games {
		decisions, _ := plainConnect4(&random)
		_, firstScore := plainUshers(&random)
		moves, score = moves+float64(decisions), score+float64(firstScore)
	}
	assert.InDelta(t, 21.31, moves/games, 4*7.37/math.Sqrt(games))
	assert.InDelta(t, 8.963, score/games, 4*9.47*math.Sqrt(1.0/games+1.0/referenceGames))
}
