package textview

import (
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/picture"
)

const (
	vacantText = "."
	// seeLegend ends the text of a cell that a line under the board gives in full.
	seeLegend = "*"
	// narrowestCell is how far cells shrink before a board is drawn in several bands.
	narrowestCell = 4
	// axisWidth is the room for a row's number.
	axisWidth = 5
)

// cell is one space of a board, in words.
type cell struct {
	picture.Space
	// column counts whole cells on a square board, and half cells on a hex one.
	column      int
	short, full phrase
	// annotated reports that the space has a badge which short does not show.
	annotated bool
}

// withoutEmptyEdges leaves out the outer rows and columns that have nothing on them.
func withoutEmptyEdges(spaces []picture.Space) []picture.Space {
	var columns, rows []int
	for _, space := range spaces {
		if space.Card != nil || space.Piece != nil || len(space.Badges) > 0 {
			columns, rows = append(columns, space.Column), append(rows, space.Row)
		}
	}
	if len(rows) == 0 {
		return spaces
	}
	left, right, bottom, top := slices.Min(columns), slices.Max(columns), slices.Min(rows), slices.Max(rows)
	return slices.DeleteFunc(slices.Clone(spaces), func(space picture.Space) bool {
		return space.Column < left || space.Column > right || space.Row < bottom || space.Row > top
	})
}

// occupant says in full what is on a space.
func (d drawer) occupant(space picture.Space) phrase {
	name := plain("empty")
	if space.Piece != nil {
		name = coloured(space.Piece.Text, space.Piece.Colour)
	} else if space.Card != nil {
		name = d.cardName(*space.Card, false)
	}
	return withBadges(name, space.AllBadges())
}

func (d drawer) cell(space picture.Space, board picture.Item) cell {
	c := cell{Space: space, column: space.Column, short: plain(vacantText), full: d.occupant(space)}
	if board.Layout == picture.Hex {
		c.column = 2*space.Column + space.Row
	}
	if board.Layout == picture.Hex && board.Unbounded {
		c.short = plain(strings.Trim(space.Name, "()"))
	}
	if space.Piece != nil {
		c.short = coloured(space.Piece.Text, space.Piece.Colour)
	} else if space.Card != nil {
		c.short = d.cardName(*space.Card, true)
	}
	symbols, others := splitSymbols(space.AllBadges())
	c.short = join(c.short, symbols)
	c.annotated = slices.ContainsFunc(others, func(badge picture.Badge) bool { return !badge.Outline })
	if space.Outline != "" {
		c.short = join(coloured("[", space.Outline), c.short, coloured("]", space.Outline))
	}
	return c
}

// symbolKey explains the outlines and symbols that stand for badges.
func (d drawer) symbolKey() []phrase {
	var key []phrase
	listed := map[string]bool{}
	explain := func(badges []picture.Badge) {
		for _, badge := range badges {
			entry := join(symbolOf(badge), plain(" "+badge.Text))
			if badge.Symbol == "" {
				entry = plain("[ ] " + badge.Text)
			}
			words, endsInSymbol := strings.CutSuffix(badge.Text, " "+badge.Symbol)
			if endsInSymbol && isWholeNumber(badge.Symbol) {
				entry = plain("ⁿ " + words)
			}
			if (badge.Symbol != "" || badge.Outline) && !listed[entry.String()] {
				listed[entry.String()] = true
				key = append(key, entry)
			}
		}
	}
	visit := func(item picture.Item) {
		for _, space := range item.Spaces {
			if item.Layout != picture.Linked {
				explain(space.AllBadges())
			}
		}
		for _, card := range item.Cards {
			if item.Short {
				explain(card.Badges)
			}
		}
	}
	eachItem(d.Shared, visit)
	for _, seat := range d.Seats {
		eachItem(seat.Items, visit)
	}
	return wrap(plain("key: "), ",", key, Columns)
}

// gridDrawing is a square or hex board laid out for a width.
type gridDrawing struct {
	hex, unbounded bool
	// compact leaves one space between two columns, rather than two.
	compact     bool
	cells       []cell
	left, right int
	// cellWidth is the room for a cell's text, and stride the distance between two columns.
	cellWidth, stride int
}

func (d drawer) board(board picture.Item, width int) []phrase {
	if len(board.Spaces) == 0 {
		return paragraph(join(title(board), plain(": empty")), width)
	}
	if board.Layout == picture.Linked {
		return d.linkedBoard(board, width)
	}
	g := gridDrawing{hex: board.Layout == picture.Hex, unbounded: board.Unbounded, compact: d.compact}
	if d.compact && !g.hex && g.unbounded {
		board.Spaces = withoutEmptyEdges(board.Spaces)
	}
	for _, space := range board.Spaces {
		g.cells = append(g.cells, d.cell(space, board))
	}
	room := max(width, narrowest) - axisWidth
	g.fit(room)
	legend := g.abridge()
	lines := paragraph(join(title(board), plain(":")), width)
	bandColumns := (room-g.cellWidth)/g.stride + 1
	for left := g.left; left <= g.right; left += bandColumns {
		if g.hex && left > g.left {
			lines = append(lines, nil)
		}
		lines = append(lines, g.band(left, min(g.right, left+bandColumns-1))...)
	}
	return append(lines, wrap(plain(indent+seeLegend+" "), ",", legend, width)...)
}

// linkedBoard gives each place a line: what is on it, and where its links lead.
func (d drawer) linkedBoard(board picture.Item, width int) []phrase {
	names, leads := map[picture.ID]string{}, map[picture.ID][]phrase{}
	for _, space := range board.Spaces {
		names[space.ID] = space.Name
	}
	for _, link := range board.Links {
		leads[link.From] = append(leads[link.From], withBadges(plain(names[link.To]), link.Badges))
		leads[link.To] = append(leads[link.To], withBadges(plain(names[link.From]), link.Badges))
	}
	var lines []phrase
	for _, space := range board.Spaces {
		place := plain(space.Name)
		if space.Detail != "" {
			place = plain(space.Name + " (" + space.Detail + ")")
		}
		if space.Card != nil || space.Piece != nil {
			place = join(beforeList(place), d.occupant(space))
		} else {
			place = withBadges(place, space.Badges)
		}
		if len(leads[space.ID]) == 0 {
			lines = append(lines, paragraph(place, width-len(indent))...)
		}
		lines = append(lines, wrap(join(place, plain(" -> ")), ",", leads[space.ID], width-len(indent))...)
	}
	return append(paragraph(join(title(board), plain(":")), width), prefixed(indent, indent, lines)...)
}

// fit chooses the widest cells that are of use and fit the room.
func (g *gridDrawing) fit(room int) {
	g.left, g.right = g.cells[0].column, g.cells[0].column
	wanted, least := 1, 1
	for _, c := range g.cells {
		g.left, g.right = min(g.left, c.column), max(g.right, c.column)
		least = max(least, len(g.columnName(c)))
		width := c.short.width()
		if c.annotated {
			width += len(seeLegend)
		}
		wanted = max(wanted, least, width)
	}
	fits := func() bool { return (g.right-g.left)*g.stride+g.cellWidth <= room }
	for g.cellWidth = min(wanted, room); ; g.cellWidth-- {
		g.stride = g.cellWidth + 2
		if g.hex {
			g.stride /= 2
		} else if g.compact || !fits() {
			g.stride--
		}
		if fits() || g.cellWidth <= max(least, narrowestCell) {
			return
		}
	}
}

// abridge cuts the cells' texts to fit, and returns a legend of what they leave out.
func (g *gridDrawing) abridge() []phrase {
	var legend []phrase
	for i := range g.cells {
		c := &g.cells[i]
		if c.annotated || c.short.width() > g.cellWidth {
			c.short = join(c.short.clip(g.cellWidth-len(seeLegend)), plain(seeLegend))
			legend = append(legend, join(plain(c.Name+" "), c.full))
		}
	}
	return legend
}

// columnName is written under each cell of a bounded hex board, and under each column of a square one.
func (g *gridDrawing) columnName(c cell) string {
	switch {
	case g.hex:
		return strings.Trim(c.Name, "()")
	case c.Name[0] != '(':
		return c.Name[:1]
	}
	return strconv.Itoa(c.column)
}

// band draws the columns from left to right.
func (g *gridDrawing) band(left, right int) []phrase {
	var lines []phrase
	write := func(line phrase, column int, content phrase) phrase {
		return join(line.pad(axisWidth+(column-left)*g.stride), content.centre(g.cellWidth))
	}
	names := make([]string, right-left+1)
	for start, end := 0, 0; start < len(g.cells); start = end {
		var line, under phrase
		row := g.cells[start].Row
		if !g.hex {
			number := strconv.Itoa(row)
			line = join(spaces(axisWidth-1-len(number)), plain(number))
		}
		for ; end < len(g.cells) && g.cells[end].Row == row; end++ {
			c := g.cells[end]
			if c.column >= left && c.column <= right {
				line = write(line, c.column, c.short)
				under = write(under, c.column, plain(g.columnName(c)))
				names[c.column-left] = g.columnName(c)
			}
		}
		if line != nil {
			lines = append(lines, line)
		}
		// The empty spaces of an unbounded board show their names, and lie all round the others.
		if line != nil && g.hex && !g.unbounded {
			lines = append(lines, under)
		}
	}
	if g.hex {
		return lines
	}
	var axis phrase
	for i, name := range names {
		axis = write(axis, left+i, plain(name))
	}
	return append(lines, axis)
}
