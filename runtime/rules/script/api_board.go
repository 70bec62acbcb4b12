package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/sheet"
	"houserules/runtime/text/fault"
)

const boardHint = `Write: game.board("map", { places = { "Ash", "Elm" }, links = { { "Ash", "Elm", length = 2 } } })`

// boardDraft is a board as its declaration is read.
type boardDraft struct {
	places, links []cardRow
	// ends holds the indexes of each link's places.
	ends [][2]int
}

// declareBoard is game.board.
func declareBoard(c call) lua.LValue {
	o := c.Named(2, "places", "links", "visible")
	draft := boardDraft{places: c.boardRows(o, "places", "name"), links: c.boardRows(o, "links", "from", "to")}
	c.joinPlaces(&draft, !o.Has("places"))
	if len(draft.places) == 0 {
		c.Fail(boardHint, "a board needs places, or links that name them")
	}
	if len(c.grids)+2 > table.MaxGrids {
		c.Fail("", "the game has more than the limit of %d grids", table.MaxGrids)
	}
	places := table.GridSpec{Identity: c.identity(), Visible: c.visibility(o, table.Everyone)}
	links := places
	links.Name += " links"
	places.Network, links.Network = c.networkOf(draft.places), c.networkOf(draft.links)
	places.Network.Positions = c.positionsOf(draft.places)
	c.checkSpaceNames(slices.Concat(places.Network.Names, links.Network.Names))

	grid := c.table.AddBoard(places, links, draft.ends)
	c.spaceRows[grid] = draft.places
	board := c.newGrid(grid)
	if places.Network.Links != table.NoGrid {
		c.spaceRows[places.Network.Links] = draft.links
		c.newGrid(places.Network.Links)
	}
	return c.declared(board)
}

// boardRows reads the places or the links, from a sheet or a list. In a list, the leading fields
// may be given by position, and a lone field as plain text.
func (c call) boardRows(o sandbox.Named, option string, leading ...string) []cardRow {
	var rows []cardRow
	switch given := o.Get(option).(type) {
	case *lua.LNilType:
	case lua.LString:
		for _, row := range c.editedSheet(string(given), sheet.Options{}) {
			c.checkBoardSize(len(rows)+row.copies, option)
			rows = append(rows, slices.Repeat([]cardRow{row}, row.copies)...)
		}
	case *lua.LTable:
		for key, item := range sandbox.Entries(given) {
			if key != integer(len(rows)+1) {
				c.Fail(boardHint, "the %s of a board must be a list", option)
			}
			c.checkBoardSize(len(rows)+1, option)
			rows = append(rows, c.boardRow(item, leading))
		}
	default:
		o.Wrong(option, "a list, or a sheet's file name,")
	}
	for i, row := range rows {
		for _, field := range leading {
			if row.get(field).Kind == table.None {
				c.Fail(boardHint, "number %d of the %s has no %q", i+1, option, field)
			}
		}
	}
	return rows
}

func (c call) checkBoardSize(count int, what string) {
	if count > table.MaxNetwork {
		c.Fail("", "the board has more than the limit of %d %s", table.MaxNetwork, what)
	}
}

func (c call) boardRow(item lua.LValue, leading []string) cardRow {
	fields, isTable := item.(*lua.LTable)
	if !isTable {
		fields = c.state.L.CreateTable(1, 0)
		fields.Append(item)
	}
	var row cardRow
	for key, item := range sandbox.Entries(fields) {
		name, isNamed := key.(lua.LString)
		if position, isWhole := sandbox.WholeNumber(key); isWhole && position >= 1 && position <= len(leading) {
			name, isNamed = lua.LString(leading[position-1]), true
		}
		value, _ := FromLua(item)
		if !isNamed || cellOf(value) == nil {
			c.Fail(boardHint, "a place or link cannot have the field %s = %s", sandbox.ToString(key), describe(item))
		}
		row.fields = append(row.fields, cardField{string(name), value})
	}
	return row
}

// joinPlaces finds each link's places, and names the links that have no name. If the author has
// listed no places, it adds each one that a link names.
func (c call) joinPlaces(draft *boardDraft, addPlaces bool) {
	var names []string
	for _, place := range draft.places {
		names = append(names, place.name())
	}
	between := map[[2]int]int{}
	for i := range draft.links {
		link := &draft.links[i]
		var ends [2]int
		for side, field := range []string{"from", "to"} {
			name := FormatParam(cellOf(link.get(field)))
			if addPlaces && !slices.Contains(names, name) {
				c.checkBoardSize(len(names)+1, "places")
				names = append(names, name)
				draft.places = append(draft.places, cardRow{fields: []cardField{{"name", table.TextValue(name)}}})
			}
			ends[side] = slices.Index(names, name)
			if ends[side] < 0 {
				c.Fail(fault.Choices(name, names), "a link names %q, which is not one of the places", name)
			}
		}
		if ends[0] == ends[1] {
			c.Fail("", "a link joins %s to itself", names[ends[0]])
		}
		pair := [2]int{min(ends[0], ends[1]), max(ends[0], ends[1])}
		between[pair]++
		name := names[ends[0]] + "-" + names[ends[1]]
		if between[pair] > 1 {
			name += fmt.Sprintf(" (%d)", between[pair])
		}
		if link.get("name").Kind == table.None {
			link.set("name", table.TextValue(name))
		}
		draft.ends = append(draft.ends, ends)
	}
}

// builtInSpaceFields are the fields of a place or link that are not the author's own.
var builtInSpaceFields = []string{"name", "x", "y", "from", "to"}

func (c call) networkOf(rows []cardRow) *table.Network {
	network := &table.Network{}
	for _, row := range rows {
		var notes []string
		for _, field := range row.fields {
			isMethod := func(m method) bool { return m.name == field.name }
			if field.name == "grid" || slices.ContainsFunc(spaceClass.methods, isMethod) {
				c.Fail("Give the field another name.", "%s cannot have a field %q, as every space has that already",
					row.name(), field.name)
			}
			if !slices.Contains(builtInSpaceFields, field.name) && truthy(field.value) {
				notes = append(notes, field.inWords())
			}
		}
		network.Names = append(network.Names, row.name())
		network.Notes = append(network.Notes, strings.Join(notes, ", "))
	}
	return network
}

// inWords gives text as it is, true as the field's name, and a number after that name.
func (f cardField) inWords() string {
	switch f.value.Kind {
	case table.KindText:
		return f.value.Text
	case table.KindBool:
		return f.name
	}
	return f.name + " " + FormatParam(cellOf(f.value))
}

// positionsOf returns where to draw the places, or nil if none of them says.
func (c call) positionsOf(places []cardRow) [][2]float64 {
	isPlaced := func(row cardRow) bool { return row.get("x").Kind != table.None || row.get("y").Kind != table.None }
	if !slices.ContainsFunc(places, isPlaced) {
		return nil
	}
	positions := make([][2]float64, len(places))
	for i, place := range places {
		x, y := place.get("x"), place.get("y")
		if x.Kind != table.KindNumber || y.Kind != table.KindNumber || !finite(x.Number) || !finite(y.Number) {
			c.Fail("Give every place an x and a y, or none of them.",
				"the place %s needs numbers for x and y", place.name())
		}
		positions[i] = [2]float64{x.Number, y.Number}
	}
	return positions
}

// checkSpaceNames refuses a name that would give two spaces one label.
func (c call) checkSpaceNames(names []string) {
	taken := map[string]bool{"": true}
	for _, grid := range c.table.Layout.Grids {
		if grid.Network != nil && grid.Owner == table.NoSeat && c.owner == table.NoSeat {
			for _, name := range grid.Network.Names {
				taken[name] = true
			}
		}
	}
	for _, name := range names {
		if taken[name] {
			c.Fail("Give each place and link a name of its own.", "the name %q is empty or taken", name)
		}
		taken[name] = true
	}
}

// network returns the network of a grid, or nil.
func (r *Rules) network(grid table.Grid) *table.Network { return r.table.Layout.Grids[grid].Network }

// addBoardFields gives a place or a link the fields that its author wrote, and a link its ends.
func (r *Rules) addBoardFields(fields *lua.LTable, space table.Space) {
	for _, field := range r.spaceRows[space.Grid()][space.Index()].fields {
		fields.RawSetString(field.name, r.ToLua(field.value))
	}
	network := r.network(space.Grid())
	fields.RawSetString("name", lua.LString(network.Names[space.Index()]))
	if network.IsLinks() {
		fields.RawSetString("from", r.space(network.Ends[space.Index()][0]))
		fields.RawSetString("to", r.space(network.Ends[space.Index()][1]))
	}
}

// spaceField answers for a field that a space does not hold. It is blank if others on its board have it.
func spaceField(c call, h *handle, name string) lua.LValue {
	grid := h.space().Grid()
	if c.network(grid) == nil {
		if name == "name" {
			return lua.LString(c.table.Layout.Coordinates(h.space()))
		}
		return nil
	}
	c.Charge(len(c.spaceRows[grid]))
	names := fieldNames(c.spaceRows[grid])[1:]
	if slices.Contains(names, name) {
		return lua.LNil
	}
	if near := fault.Suggest(name, names); near != "" {
		c.Fail(near, "no space of %s has a field %q", c.table.Layout.Grids[grid].Label(), name)
	}
	return nil
}

// namedSpace is grid:space for a board. It finds a place, or else a link.
func (c call) namedSpace(grid table.Grid, name string) lua.LValue {
	var names []string
	for ; grid != table.NoGrid; grid = c.network(grid).Links {
		c.Charge(len(c.network(grid).Names) / 4)
		if index := slices.Index(c.network(grid).Names, name); index >= 0 {
			return c.space(table.NetworkSpace(grid, index))
		}
		names = append(names, c.network(grid).Names...)
	}
	c.Fail(fault.Choices(name, names), "%s has no space %q", sandbox.ToString(c.Arg(1)), name)
	return nil
}

// needCoordinates fails for a method that means nothing on a board.
func (c call) needCoordinates(grid table.Grid) {
	if c.network(grid) != nil {
		c.Fail(`Find a place by its name, as in map:space("Ash"), and move by its neighbours.`,
			"%s needs rows and columns, which a board does not have", c.Name())
	}
}

// linksAt returns the links that end at a place.
func (c call) linksAt(h *handle) []table.Space {
	network := c.network(h.space().Grid())
	if network == nil || network.IsLinks() {
		c.Fail("", "%s needs a place of a game.board, and %s is not one", c.Name(), h)
	}
	return network.Touching[h.space().Index()]
}

var placeMethods = []method{
	{"links", reads, 0, func(c call, h *handle) lua.LValue { return listOf(c.Rules, c.linksAt(h), c.space) }},
	{"link_to", reads, 1, func(c call, h *handle) lua.LValue {
		other := c.handle(2, &spaceClass).space()
		for _, link := range c.linksAt(h) {
			if c.network(link.Grid()).Beyond(link, h.space()) == other {
				return c.space(link)
			}
		}
		return lua.LNil
	}},
}
