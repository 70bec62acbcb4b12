package script

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
)

// selectionNames is indexed by table.Selection.
var selectionNames = []string{"spaces", "vacant", "occupied", "frontier", "landings"}

func init() {
	gridClass.name, gridClass.kind = "grid", table.KindGrid
	gridClass.fields = slices.Concat([]string{"name", "owner", "width", "height", "links"}, selectionNames)
	gridClass.methods = slices.Concat(gridMethods, queryMethods)
	gridClass.field = func(c call, h *handle, name string) lua.LValue {
		if network := c.network(table.Grid(h.id)); name == "links" && network != nil && network.Links != table.NoGrid {
			return c.grids[network.Links]
		}
		if slices.Contains(selectionNames, name) {
			c.Fail("Use its frontier, or its occupied spaces.",
				"%s has no %s, as it is not a bounded grid of the right shape", h, name)
		}
		if slices.Contains(gridClass.fields, name) {
			return lua.LNil
		}
		return nil
	}

	selectionClass.name = "selection"
	selectionClass.items = func(h *handle) *lua.LTable { return listOf(h.rules, h.selected(), h.rules.space) }
	selectionClass.length = func(data *lua.LUserData) int {
		h := handleIn(data)
		h.rules.state.Charge(h.rules.table.Extent(table.Grid(h.id)))
		return h.rules.table.Size(table.Grid(h.id), h.selection)
	}

	spaceClass.name, spaceClass.kind = "space", table.KindSpace
	spaceClass.fields, spaceClass.field = []string{"name", "x", "y", "grid", "from", "to"}, spaceField
	spaceClass.methods = slices.Concat(spaceMethods, placeMethods, pathMethods)
	spaceClass.getters = map[string]getter{"occupant": occupantOf}
}

func (h *handle) space() table.Space { return table.Space(h.id) }

// selected returns a selection's spaces, good until the next use of the buffer.
func (h *handle) selected() []table.Space {
	r := h.rules
	r.spaceBuffer = r.table.Select(r.spaceBuffer[:0], table.Grid(h.id), h.selection)
	r.state.Charge(r.table.Extent(table.Grid(h.id)))
	return r.spaceBuffer
}

func (r *Rules) newGrid(grid table.Grid) *lua.LUserData {
	spec, fields := &r.table.Layout.Grids[grid], r.state.L.CreateTable(0, 12)
	fields.RawSetString("name", lua.LString(spec.Name))
	fields.RawSetString("owner", r.player(spec.Owner))
	isRectangle := spec.Width > 0 && spec.Network == nil
	if isRectangle {
		fields.RawSetString("width", integer(spec.Width))
		fields.RawSetString("height", integer(spec.Height))
	}
	for selection, name := range selectionNames {
		selection := table.Selection(selection)
		if selection <= table.VacantSpaces && !spec.Bounded() || selection == table.Landings && !isRectangle {
			continue
		}
		data := r.newHandle(&selectionClass, int(grid), nil)
		handleOf(data).selection = selection
		fields.RawSetString(name, data)
	}
	r.grids = append(r.grids, r.newHandle(&gridClass, int(grid), fields))
	r.nearSpaces = append(r.nearSpaces, nil)
	return r.grids[grid]
}

// nearReach bounds the coordinates whose handles are found without hashing.
const nearReach = 32

func (r *Rules) space(space table.Space) lua.LValue {
	x, y := space.XY()
	column, row := uint(x+nearReach), uint(y+nearReach)
	if column >= 2*nearReach || row >= 2*nearReach {
		if r.farSpaces[space] == nil {
			r.farSpaces[space] = r.newSpace(space)
		}
		return r.farSpaces[space]
	}
	near := &r.nearSpaces[space.Grid()]
	if *near == nil {
		*near = make([]*lua.LUserData, 4*nearReach*nearReach)
	}
	slot := &(*near)[row*2*nearReach+column]
	if *slot == nil {
		*slot = r.newSpace(space)
	}
	return *slot
}

func (r *Rules) newSpace(space table.Space) *lua.LUserData {
	x, y := space.XY()
	fields := r.state.L.CreateTable(0, 8)
	fields.RawSetString("x", integer(x))
	fields.RawSetString("y", integer(y))
	fields.RawSetString("grid", r.grids[space.Grid()])
	if r.network(space.Grid()) != nil {
		r.addBoardFields(fields, space)
	}
	return r.newHandle(&spaceClass, int(space), fields)
}

func (r *Rules) spaceAt(grid table.Grid, x, y int) lua.LValue {
	if !r.table.Layout.Grids[grid].Contains(x, y) {
		return lua.LNil
	}
	return r.space(table.SpaceAt(grid, x, y))
}

func (r *Rules) occupant(space table.Space) lua.LValue {
	occupant := r.table.At(space)
	if card, isCard := occupant.Card(); isCard {
		return r.card(card)
	}
	seat, _ := occupant.Seat()
	return r.player(seat)
}

func occupantOf(data *lua.LUserData) lua.LValue {
	h := handleIn(data)
	return h.rules.occupant(h.space())
}

var gridMethods = []method{
	{"space", reads, 2, func(c call, h *handle) lua.LValue {
		name, isName := c.Arg(2).(lua.LString)
		if !isName {
			c.needCoordinates(table.Grid(h.id))
			return c.spaceAt(table.Grid(h.id), c.Integer(2), c.Integer(3))
		}
		if c.network(table.Grid(h.id)) != nil {
			return c.namedSpace(table.Grid(h.id), string(name))
		}
		var column rune
		var row int
		_, _ = fmt.Sscanf(string(name), "%c%d", &column, &row) // A malformed name gives no space.
		space := c.spaceAt(table.Grid(h.id), int(column-'a')+1, row)
		if space == lua.LNil || c.table.Layout.Coordinates(handleOf(space).space()) != string(name) {
			c.Fail(`Name a column by its letter and a row by its number, as in "c4"; or give x and y.`,
				"%s has no space %q", h, string(name))
		}
		return space
	}},
	{"row", reads, 1, func(c call, h *handle) lua.LValue { return c.spacesAlong(h, 1) }},
	{"column", reads, 1, func(c call, h *handle) lua.LValue { return c.spacesAlong(h, 0) }},
	{"groups", reads, 3, listGroups},
}

// listGroups is grid:groups.
func listGroups(c call, h *handle) lua.LValue {
	k, wanted, diagonals := key{field: c.field(2)}, c.storable(3), c.diagonals(4)
	c.Charge(c.table.Size(table.Grid(h.id), table.OccupiedSpaces))
	var buffers [2][64]table.Space
	if small, fits := c.smallGroups(h, k, wanted, diagonals); fits {
		groups := c.state.NewList(4)
		for group := small.Next(buffers[0][:0]); len(group) > 0; group = small.Next(group[:0]) {
			groups.Append(listOf(c.Rules, group, c.space))
		}
		return groups
	}
	occupied := c.table.Select(buffers[0][:0], table.Grid(h.id), table.OccupiedSpaces)
	groups, grouped := c.state.NewList(4), buffers[1][:0]
	for _, space := range occupied {
		card, isCard := c.table.At(space).Card()
		if !isCard {
			continue
		}
		value := k.stored(c.table, card)
		if !c.isStored(&k) {
			seen := c.valueOf(card, &k)
			value = &seen
		}
		if value.Kind == table.None || wanted.Kind != table.None && !value.Is(&wanted) {
			continue
		}
		c.Charge(len(grouped) / len(buffers[1]) * 4)
		if !slices.Contains(grouped, space) {
			first := len(grouped)
			grouped = c.visible(space).Group(grouped, space, k.field, diagonals)
			groups.Append(listOf(c.Rules, grouped[first:], c.space))
		}
	}
	return groups
}

// smallGroups is a quicker way to the groups that have one value, which serves most grids in play.
func (c call) smallGroups(h *handle, k key, wanted table.Value, diagonals bool) (table.Groups, bool) {
	if wanted.Kind == table.None || !c.isStored(&k) || c.access == loading {
		return table.Groups{}, false
	}
	t := test{key: k, compares: true, wanted: wanted}
	passing := c.groupTests.find(&t)
	if passing == nil {
		c.groupTests.add(c, &t)
		passing = c.groupTests.find(&t)
	}
	if passing == nil {
		return table.Groups{}, false
	}
	return c.table.GroupsAmong(table.Grid(h.id), passing, diagonals)
}

// spacesAlong lists the spaces of a bounded grid that have one coordinate in common.
func (c call) spacesAlong(h *handle, axis int) lua.LValue {
	grid, wanted := table.Grid(h.id), c.Integer(2)
	c.needCoordinates(grid)
	if !c.table.Layout.Grids[grid].Bounded() {
		c.Fail("", "%s needs a grid with edges", c.Name())
	}
	c.Charge(c.table.Extent(grid))
	c.spaceBuffer = c.table.Along(c.spaceBuffer[:0], grid, axis, wanted)
	return listOf(c.Rules, c.spaceBuffer, c.space)
}

// diagonals reads how many neighbours a square has: 4, the default, or 8.
func (c call) diagonals(index int) bool {
	count := c.Natural(index, 4)
	if count != 4 && count != 6 && count != 8 {
		c.Wrong(index, "4, or 8 to count diagonals,")
	}
	return count == 8
}

// matchField reads the optional field by which cards are alike.
func (c call) matchField(index int) int {
	if !c.Given(index) {
		return table.AnyField
	}
	return c.field(index)
}

// visible returns the table for a query that compares a grid's cards, which a viewer must see.
func (c call) visible(space table.Space) *table.Table {
	if c.viewer != table.Omniscient && !c.table.VisibleTo(c.viewer, table.OnSpace(space)) {
		c.Fail("", "%s would read cards that this seat has not seen", c.Name())
	}
	return c.table
}

var spaceMethods = []method{
	{"put", changes, 1, func(c call, h *handle) lua.LValue {
		piece := handleOf(c.Arg(2))
		if c.table.At(h.space()) != table.Vacant {
			c.Fail("Move its card elsewhere first, or clear a player's piece.", "the space %s is occupied", h)
		}
		switch {
		case piece != nil && piece.class == &playerClass:
			c.checkPieceFits(h.space())
			c.table.Occupy(h.space(), int(piece.id))
		case piece != nil && piece.class == &cardClass:
			c.table.Lay(table.Card(piece.id), h.space())
		default:
			c.Wrong(2, "a card or a player")
		}
		return nil
	}},
	{"swap", changes, 1, func(c call, h *handle) lua.LValue {
		a, b := h.space(), c.handle(2, &spaceClass).space()
		if _, isPiece := c.table.At(a).Seat(); isPiece {
			c.checkPieceFits(b)
		}
		if _, isPiece := c.table.At(b).Seat(); isPiece {
			c.checkPieceFits(a)
		}
		c.table.Swap(a, b)
		return nil
	}},
	{"clear", changes, 0, func(c call, h *handle) lua.LValue {
		if _, isCard := c.table.At(h.space()).Card(); isCard {
			c.Fail("Move it to a pile instead: discard:add(space:occupant())",
				"a card cannot be cleared from %s, as it must lie somewhere", h)
		}
		c.table.Occupy(h.space(), table.NoSeat)
		return nil
	}},
	{"occupant", reads, 0, func(_ call, h *handle) lua.LValue { return occupantOf(h.data) }},
	{"offset", reads, 2, func(c call, h *handle) lua.LValue {
		c.needCoordinates(h.space().Grid())
		x, y := h.space().XY()
		return c.spaceAt(h.space().Grid(), x+c.Integer(2), y+c.Integer(3))
	}},
	{"neighbours", reads, 1, func(c call, h *handle) lua.LValue {
		list, diagonals := &h.lists[0], c.diagonals(2)
		if diagonals {
			list = &h.lists[1]
		}
		if *list == nil {
			*list = c.shared(listOf(c.Rules, c.table.Neighbours(nil, h.space(), diagonals), c.space))
		}
		return *list
	}},
	{"vacant_neighbours", reads, 1, func(c call, h *handle) lua.LValue {
		return listOf(c.Rules, c.around(h, true), c.space)
	}},
	{"occupants_around", reads, 1, func(c call, h *handle) lua.LValue {
		return listOf(c.Rules, c.around(h, false), c.occupant)
	}},
	{"group", reads, 2, func(c call, h *handle) lua.LValue {
		c.spaceBuffer = c.visible(h.space()).Group(c.spaceBuffer[:0], h.space(), c.matchField(2), c.diagonals(3))
		c.Charge(4 * len(c.spaceBuffer))
		return listOf(c.Rules, c.spaceBuffer, c.space)
	}},
	{"line", reads, 1, func(c call, h *handle) lua.LValue {
		c.needCoordinates(h.space().Grid())
		return integer(c.visible(h.space()).Line(h.space(), c.matchField(2)))
	}},
}

// checkPieceFits fails unless a player's piece may go on a space.
func (c call) checkPieceFits(space table.Space) {
	const hint = "Everyone sees which spaces are occupied. " +
		`To hide a position, use a mark with visible = "owner", or lay a card on every space, with blanks as decoys.`
	if grid := &c.table.Layout.Grids[space.Grid()]; grid.Visible != table.Everyone {
		c.Fail(hint, "a player's piece is always in plain sight, so it cannot go on the hidden grid %s", grid.Label())
	}
}

// around returns a space's vacant neighbours, or its occupied ones.
func (c call) around(h *handle, vacant bool) []table.Space {
	c.spaceBuffer = c.table.Neighbours(c.spaceBuffer[:0], h.space(), c.diagonals(2))
	kept := 0
	for _, space := range c.spaceBuffer {
		c.spaceBuffer[kept] = space
		if (c.table.At(space) == table.Vacant) == vacant {
			kept++
		}
	}
	return c.spaceBuffer[:kept]
}
