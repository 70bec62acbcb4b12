// Package textview draws a [picture.View] as text, for a terminal. It knows only what the view holds.
package textview

import (
	"slices"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// Columns is the width that a terminal's picture fits, and Rows the height that an arranged one aims for.
const (
	Columns = 80
	Rows    = 24
)

// Draw returns a view as lines. Users' text in them is safe to print.
func (t Terminal) Draw(v *picture.View) string {
	if v.Text != "" {
		return strings.TrimRight(text.Text(v.Text), "\n") + "\n"
	}
	lines := drawer{View: v}.table()
	if v.Arranged && len(lines) > Rows {
		lines = shortest(lines, drawer{View: v, compact: true}.table())
	}
	if v.Arranged && len(lines) > Rows {
		lines = shortest(lines, drawer{View: v, compact: true, runOn: true}.table())
	}
	return t.write(lines)
}

// shortest returns the first of the layouts that have the fewest lines.
func shortest(layouts ...[]phrase) []phrase {
	return slices.MinFunc(layouts, func(a, b []phrase) int { return len(a) - len(b) })
}

// DrawDetail draws one pile or board in full, or says how any other thing stands.
func (t Terminal) DrawDetail(detail picture.Detail) string {
	d, item := drawer{View: detail.View}, detail.Item
	var lines []phrase
	switch detail.Kind {
	case table.KindSeat:
		lines = paragraph(d.seatHeading(detail.Seat), Columns)
	case table.KindCard:
		lines = []phrase{d.card(detail.Card, false)}
	case table.KindSpace:
		lines = []phrase{join(plain(detail.Label+": "), d.occupant(detail.Space))}
	case table.KindPile:
		lines = d.pile(item, item.Count, Columns)
	case table.KindCounter:
		lines = []phrase{plain(item.Label + ": " + item.Value)}
	default:
		lines = d.item(item, Columns)
	}
	return t.write(lines)
}

// Table draws every component, with no hints and no colour.
func Table(t *table.Table, viewer int) string {
	return Terminal{}.Draw(picture.Scene{Table: t, Viewer: viewer}.View())
}

// maxAcross is the most equal columns that a page is divided into.
const maxAcross = 3

// drawer lays out a view as lines.
type drawer struct {
	*picture.View
	// compact saves lines: small items share them, seats lie side by side, and boards lose their empty edges.
	compact bool
	// runOn saves more: columns and trees become running text, cards' texts share lines, and
	// a stack lists only its top.
	runOn bool
}

func (d drawer) table() []phrase {
	return slices.Concat(d.items(d.Shared, Columns), d.seats(), d.symbolKey(), d.cardTexts())
}

func (d drawer) seats() []phrase {
	lines := d.seatColumns(1)
	if !d.compact {
		return lines
	}
	if slices.ContainsFunc(d.Seats, func(seat picture.Seat) bool { return hasBoard(seat.Items) }) {
		return d.seatsAboveBoards() // A narrow column would cut a board into bands.
	}
	for across := 2; across <= min(maxAcross, len(d.Seats)); across++ {
		lines = shortest(lines, d.seatColumns(across))
	}
	return lines
}

// seatColumns draws the seats in some equal columns.
func (d drawer) seatColumns(across int) []phrase {
	width := (Columns - blockGap*(across-1)) / across
	var lines []phrase
	for first := 0; first < len(d.Seats); first += across {
		var blocks [][]phrase
		for seat := first; seat < min(first+across, len(d.Seats)); seat++ {
			blocks = append(blocks, d.seat(seat, d.Seats[seat].Items, width))
		}
		lines = append(lines, inColumns(blocks, width)...)
	}
	return lines
}

// seatsAboveBoards draws the seats without their boards, and then the boards side by side.
func (d drawer) seatsAboveBoards() []phrase {
	var lines []phrase
	var boards [][]phrase
	for index, seat := range d.Seats {
		var others []picture.Item
		for _, item := range seat.Items {
			if item.Kind != picture.BoardItem {
				others = append(others, item)
				continue
			}
			item.Label = seat.Name + " " + item.Label
			boards = append(boards, d.board(item, Columns))
		}
		lines = append(lines, d.seat(index, others, Columns)...)
	}
	return append(lines, sideBySide(boards, Columns)...)
}

// seat draws a seat's items under its heading. In an arranged view it keeps them to one line if it can.
func (d drawer) seat(seat int, items []picture.Item, width int) []phrase {
	heading, lines := d.seatHeading(seat), d.items(items, width-len(indent))
	oneLine := join(heading, spaces(2), joinWith("; ", lines))
	if d.Arranged && oneLine.width() <= width && !slices.ContainsFunc(lines, isIndented) {
		return []phrase{oneLine}
	}
	below := append(paragraph(heading, width), prefixed(indent, indent, lines)...)
	if d.runOn && !hasBoard(items) {
		return shortest(below, wrap(nil, "", appendAfter([]phrase{heading}, ";", d.runTogether(items, ";")...), width))
	}
	if !d.compact || slices.ContainsFunc(lines, isIndented) {
		return below
	}
	// The items may also follow the heading as one list, if each has a line to itself in the roomy layout.
	parts := append([]phrase{heading}, drawer{View: d.View}.items(items, width-len(hangingIndent))...)
	if slices.ContainsFunc(parts, isIndented) {
		return below
	}
	return shortest(below, wrap(nil, ";", parts, width))
}

func isIndented(line phrase) bool { return strings.HasPrefix(line.String(), " ") }

func (d drawer) seatHeading(index int) phrase {
	seat := d.Seats[index]
	heading := coloured(seat.Name, seat.Colour)
	if index == d.Viewer {
		heading = join(heading, plain(" (you)"))
	}
	if seat.Out {
		heading = join(heading, plain(" (out)"))
	}
	heading = withBadges(heading, seat.Badges)
	if slices.ContainsFunc(d.Seats, func(seat picture.Seat) bool { return seat.Points != 0 }) {
		heading = join(heading, plain(": "+picture.Points(seat.Points)))
	}
	return heading
}

// items draws items one below another. Counters that follow one another share a line, as do
// tokens, and the empty piles among neighbouring piles.
func (d drawer) items(items []picture.Item, width int) []phrase {
	var blocks [][]phrase
	for len(items) > 0 {
		kind := items[0].Kind
		length := 1
		for length < len(items) && items[length].Kind == kind {
			length++
		}
		run := items[:length]
		items = items[length:]
		switch kind {
		case picture.PileItem:
			blocks = append(blocks, d.piles(run, width)...)
		case picture.CounterItem, picture.TokenItem:
			blocks = append(blocks, valueLines(run, width))
		default:
			for _, item := range run {
				blocks = append(blocks, d.item(item, width))
			}
		}
	}
	if d.compact {
		return packed(blocks, width)
	}
	return slices.Concat(blocks...)
}

func valueLines(items []picture.Item, width int) []phrase {
	var values []phrase
	for _, item := range items {
		values = append(values, withBadges(plain(item.Label+" "+item.Value), item.Badges))
	}
	return wrap(nil, ",", values, width)
}

func (d drawer) item(item picture.Item, width int) []phrase {
	switch item.Kind {
	case picture.GroupItem:
		return d.group(item, width)
	case picture.PileItem:
		return d.pile(item, d.maxListed(item), width)
	case picture.CardsItem:
		return d.cardLines(nil, item, width)
	case picture.BoardItem:
		return d.board(item, width)
	case picture.CounterItem, picture.TokenItem:
		return valueLines([]picture.Item{item}, width)
	case picture.MarkItem:
		return wrap(beforeList(plain(item.Label)), ",", badgeTexts(item.Badges), width)
	case picture.DiceItem:
		return wrap(beforeList(title(item)), ",", badgeTexts(item.Dice), width)
	}
	var lines []phrase
	for line := range strings.SplitSeq(item.Label, "\n") {
		lines = append(lines, paragraph(withBadges(plain(line), item.Badges), width)...)
	}
	return lines
}

func (d drawer) group(group picture.Item, width int) []phrase {
	if d.runOn && (group.Layout == picture.Across || group.Layout == picture.Tree) && !hasBoard(group.Items) {
		return wrap(nil, "", d.runningText(group), width)
	}
	if group.Label == "" {
		return d.contents(group, width)
	}
	heading := title(group)
	if len(group.Items) == 1 && group.Items[0].Kind == picture.CardsItem {
		return d.cardLines(beforeList(heading), group.Items[0], width)
	}
	if len(group.Items) == 1 && group.Items[0].Kind == picture.MarkItem {
		return wrap(beforeList(heading), ",", badgeTexts(group.Items[0].Badges), width)
	}
	contents := d.contents(group, width-len(indent))
	if d.compact && len(contents) == 1 && beforeList(heading).width()+contents[0].width() <= width {
		return []phrase{join(beforeList(heading), contents[0])}
	}
	return append(paragraph(heading, width), prefixed(indent, indent, contents)...)
}

func (d drawer) contents(group picture.Item, width int) []phrase {
	isNoPile := func(item picture.Item) bool { return item.Kind != picture.PileItem }
	switch {
	case group.Layout == picture.Across && d.compact && !slices.ContainsFunc(group.Items, isNoPile):
		return shortest(d.items(group.Items, width), d.across(group.Items, width))
	case group.Layout == picture.Across:
		return d.across(group.Items, width)
	case group.Layout == picture.Tree && len(group.Items) > 0:
		return d.tree(group.Items, width)
	}
	return d.items(group.Items, width)
}

// across draws a few items in equal columns, so that groups line up, and more as they fit.
func (d drawer) across(items []picture.Item, width int) []phrase {
	column := (width+blockGap)/max(len(items), 1) - blockGap
	equal := len(items) <= maxAcross && !hasBoard(items) && column >= 2*narrowest
	if !equal {
		column = width
	}
	var blocks [][]phrase
	for _, item := range items {
		blocks = append(blocks, d.item(item, column))
	}
	if equal {
		return inColumns(blocks, column)
	}
	return sideBySide(blocks, width)
}

// tree draws a root and its branches. Where room runs out, deeper branches are no longer indented.
func (d drawer) tree(items []picture.Item, width int) []phrase {
	const minRoom = 2 * narrowest
	lines := d.item(items[0], width)
	for i, branch := range items[1:] {
		first, rest := "├ ", "│ "
		if i == len(items)-2 {
			first, rest = "└ ", indent
		}
		if width < minRoom {
			first, rest = "", ""
		}
		lines = append(lines, prefixed(first, rest, d.item(branch, width-text.Width(first)))...)
	}
	return lines
}

// beforeList ends a heading, if there is one, with a colon.
func beforeList(heading phrase) phrase {
	if heading.width() == 0 {
		return nil
	}
	return join(heading, plain(": "))
}

func title(item picture.Item) phrase { return withBadges(plain(item.Label), item.Badges) }

func withBadges(p phrase, badges []picture.Badge) phrase {
	if len(badges) == 0 {
		return p
	}
	return join(p, plain(" ["), joinWith(", ", badgeTexts(badges)), plain("]"))
}

func badgeTexts(badges []picture.Badge) []phrase {
	texts := make([]phrase, len(badges))
	for i, badge := range badges {
		texts[i] = coloured(badge.Text, badge.Colour)
	}
	return texts
}

// eachItem visits items and all that is in their groups.
func eachItem(items []picture.Item, visit func(item picture.Item)) {
	for _, item := range items {
		visit(item)
		eachItem(item.Items, visit)
	}
}

func hasBoard(items []picture.Item) bool {
	return slices.ContainsFunc(items, func(item picture.Item) bool {
		return item.Kind == picture.BoardItem || hasBoard(item.Items)
	})
}
