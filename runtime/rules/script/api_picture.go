package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// View returns a match's table as a viewer sees it, arranged by rules.picture if the game has
// one. The question may be nil. If that rule fails, the error comes with the default view.
func (r *Rules) View(m *match.Match, viewer int, question *picture.Question) (*picture.View, error) {
	scene := picture.Scene{Table: m.Table, Viewer: viewer, Progress: &m.Progress, Style: r.Style(), Question: question}
	hook := r.hook("picture")
	if hook == nil {
		return scene.View(), nil
	}
	err := r.runAside(r.seenBy(viewer, m, drawing), func(L *lua.LState) {
		reader := pictureReader{Rules: r, frame: sandbox.FrameOf(L)}
		scene.Arrangement = reader.read(reader.frame.Call(hook, r.player(viewer)))
	})
	if err != nil {
		return scene.View(), m.Locate(err)
	}
	return scene.View(), nil
}

// Picture draws [Rules.View] as plain text.
func (r *Rules) Picture(m *match.Match, viewer int) (string, error) {
	view, err := r.View(m, viewer, nil)
	if err != nil {
		return "", err
	}
	return textview.Terminal{}.Draw(view), nil
}

// depict is game.depict.
func depict(c call) lua.LValue {
	scene := picture.Scene{Table: c.table, Viewer: c.viewer, Style: c.Style()}
	drawn := ""
	if c.Count() == 0 {
		drawn = textview.Terminal{}.Draw(scene.View())
	} else if value := c.storable(1); value.Kind != table.None {
		drawn = textview.Terminal{}.DrawDetail(scene.Detail(value))
	}
	c.Charge(10 * len(drawn))
	return lua.LString(strings.TrimRight(drawn, "\n"))
}

// The limits of what rules.picture returns.
const (
	deepestPicture = 100
	// stepsPerPlacement is charged for each entry, so that lists which share parts cannot grow unchecked.
	stepsPerPlacement = 200
)

var (
	groupKeys = []string{"title", "layout", "short", "key"}
	noteKeys  = []string{"on", "note", "symbol", "colour", "outline"}
	layouts   = []picture.Layout{picture.Down, picture.Across, picture.Tree}
)

// pictureReader turns what rules.picture returned into an arrangement.
type pictureReader struct {
	*Rules
	frame *sandbox.Frame
	notes []picture.Note
}

func (p *pictureReader) fail(hint, format string, args ...any) {
	p.frame.Check(p.blame("picture", fault.Hintf(hint, format, args...)))
}

func (p *pictureReader) read(result lua.LValue) picture.Arrangement {
	switch result := result.(type) {
	case *lua.LNilType:
	case lua.LString:
		return picture.Arrangement{Text: string(result) + "\n"}
	case *lua.LTable:
		lines, allText := textLines(result)
		if allText {
			return picture.Arrangement{Text: lines}
		}
		whole := p.group(result, 0)
		if whole.Thing.Kind != table.None || whole.Layout != picture.Down || whole.Short {
			whole.Items = []picture.Placement{whole}
		}
		return picture.Arrangement{Items: whole.Items, Notes: p.notes}
	default:
		p.fail("", "rules.picture must return text or a list, not %s", describe(result))
	}
	return picture.Arrangement{}
}

// textLines joins a list that holds only lines of text.
func textLines(list *lua.LTable) (string, bool) {
	var lines strings.Builder
	for _, item := range sandbox.Entries(list) {
		if item.Type() != lua.LTString && item.Type() != lua.LTNumber {
			return "", false
		}
		lines.WriteString(sandbox.ToString(item) + "\n")
	}
	return lines.String(), true
}

func (p *pictureReader) checkKeys(entries *lua.LTable, what string, valid []string) {
	for key := range sandbox.Entries(entries) {
		name := sandbox.ToString(key)
		if key.Type() != lua.LTNumber && !slices.Contains(valid, name) {
			p.fail(fault.Choices(name, valid), "a %s in rules.picture has no option %q", what, name)
		}
	}
}

func (p *pictureReader) group(entries *lua.LTable, depth int) picture.Placement {
	if depth > deepestPicture {
		p.fail("Does a list hold itself?", "rules.picture returned groups more than %d deep", deepestPicture)
	}
	p.checkKeys(entries, "group", groupKeys)
	group := picture.Placement{Group: true, Layout: picture.Down, Short: lua.LVAsBool(entries.RawGetString("short"))}
	group.Key = lua.LVAsBool(entries.RawGetString("key"))
	if layout := entries.RawGetString("layout"); layout != lua.LNil {
		group.Layout = picture.Layout(sandbox.ToString(layout))
	}
	if !slices.Contains(layouts, group.Layout) {
		p.fail(`Choose from "down", "across" and "tree".`, "a group in rules.picture has the layout %q", group.Layout)
	}
	if title := entries.RawGetString("title"); lua.LVAsBool(title) {
		group.Thing = p.thing(title)
	}
	for key, item := range sandbox.Entries(entries) {
		if key.Type() != lua.LTNumber || item == lua.LFalse {
			continue
		}
		p.frame.Charge(stepsPerPlacement)
		inner, isTable := item.(*lua.LTable)
		switch {
		case !isTable:
			group.Items = append(group.Items, picture.Placement{Thing: p.thing(item)})
		case inner.RawGetString("note") == lua.LNil:
			group.Items = append(group.Items, p.group(inner, depth+1))
		case inner.RawGetString("on") == lua.LNil:
			badge := p.badge(inner)
			group.Items = append(group.Items, picture.Placement{Badge: &badge})
		default:
			p.note(inner.RawGetString("on"), p.badge(inner))
		}
	}
	return group
}

// thing reads text, a card or a component.
func (p *pictureReader) thing(value lua.LValue) table.Value {
	if isA(value, &hiddenCardClass) {
		return picture.UnknownCard
	}
	if value.Type() == lua.LTNumber {
		return table.TextValue(sandbox.ToString(value))
	}
	thing, storable := FromLua(value)
	if !storable || thing.Kind == table.KindBool {
		p.fail("A picture holds text, cards, piles, boards, counters, tokens, dice, and groups of them in braces.",
			"rules.picture cannot draw %s", describe(value))
	}
	return thing
}

func (p *pictureReader) badge(entries *lua.LTable) picture.Badge {
	p.checkKeys(entries, "note", noteKeys)
	badge := picture.Badge{
		Text:    sandbox.ToString(entries.RawGetString("note")),
		Symbol:  lua.LVAsString(entries.RawGetString("symbol")),
		Outline: lua.LVAsBool(entries.RawGetString("outline")),
	}
	word := lua.LVAsString(entries.RawGetString("colour"))
	badge.Colour = p.Style().Colour(word)
	if badge.Colour == "" {
		badge.Colour, _ = picture.ParseColour(word)
	}
	return badge
}

// note puts a badge on one thing, or on each of a list.
func (p *pictureReader) note(on lua.LValue, badge picture.Badge) {
	things := []lua.LValue{on}
	if list, isList := on.(*lua.LTable); isList {
		things = nil
		for _, item := range sandbox.Entries(list) {
			things = append(things, item)
		}
	}
	for _, thing := range things {
		p.frame.Charge(stepsPerPlacement)
		p.notes = append(p.notes, picture.Note{On: p.thing(thing), Badge: badge})
	}
}
