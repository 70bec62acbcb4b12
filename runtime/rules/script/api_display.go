package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// mostPieces is the limit on the loose pieces of one name.
const mostPieces = 1000

// display gathers what the scripts say through game.display.
type display struct {
	hints picture.Display
	// cardText gives a card's text, or is nil.
	cardText *lua.LFunction
	// style is made once the scripts have all run, in a game's first rules only.
	style *picture.Style
}

// describing is the access of the function that gives a card's text.
var describing = &access{reads, "in the text of a card", "A card's text is fixed before the game begins."}

// Style returns the game's hints, applied to its cards.
func (g *Game) Style() *picture.Style { return g.first.display.style }

// Style returns the game's hints, applied to its cards. It is nil while the game first loads.
func (r *Rules) Style() *picture.Style {
	if r.game.first == nil {
		return nil
	}
	return r.game.Style()
}

// declareDisplay is game.display. Each call adds to those before it.
func declareDisplay(c call) lua.LValue {
	o := c.NamedIn(c.Name(), c.luaTable(1),
		"colour_by", "corner", "colours", "symbols", "names", "hide", "hide_fields", "text", "log",
		"dice", "pieces", "shapes")
	hints := &c.display.hints
	if o.Has("colour_by") {
		hints.ColourFields = namesIn(o, "colour_by")
	}
	if o.Has("corner") {
		hints.CornerFields = namesIn(o, "corner")
	}
	hints.Hidden = append(hints.Hidden, namesIn(o, "hide")...)
	hints.HiddenFields = append(hints.HiddenFields, namesIn(o, "hide_fields")...)
	hints.Dice = append(hints.Dice, namesIn(o, "dice")...)
	c.display.cardText = cmp.Or(o.Function("text"), c.display.cardText)
	addEntries(c, &hints.Symbols, o, "symbols", "text in quotes", textEntry)
	addEntries(c, &hints.Names, o, "names", "text in quotes", textEntry)
	addEntries(c, &hints.Colours, o, "colours", colourWanted, colourEntry)
	addEntries(c, &hints.Log, o, "log", logWanted, logEntry)
	addEntries(c, &hints.Pieces, o, "pieces", fmt.Sprintf("a whole number from 0 to %d", mostPieces), piecesEntry)
	addEntries(c, &hints.Shapes, o, "shapes", `"card", "square" or "hex"`, shapeEntry)
	return nil
}

// namesIn reads an option that is one name or a list of names.
func namesIn(o sandbox.Named, option string) []string {
	const wanted = "a name in quotes, or a list of names,"
	names := []string{}
	switch value := o.Get(option).(type) {
	case *lua.LNilType:
	case lua.LString:
		names = append(names, string(value))
	case *lua.LTable:
		for _, item := range sandbox.Entries(value) {
			name, isText := textEntry(item)
			if !isText {
				o.Wrong(option, wanted)
			}
			names = append(names, name)
		}
	default:
		o.Wrong(option, wanted)
	}
	return names
}

// addEntries adds an option that maps words to values, each of which read must accept.
func addEntries[T any](
	c call, to *map[string]T, o sandbox.Named, option, wanted string, read func(lua.LValue) (T, bool),
) {
	entries := o.Table(option)
	if entries == nil {
		return
	}
	if *to == nil {
		*to = map[string]T{}
	}
	for key, item := range sandbox.Entries(entries) {
		word := sandbox.ToString(key)
		value, accepted := read(item)
		if !accepted {
			c.Fail("", "%s needs %s for %s[%q], not %s", c.Name(), wanted, option, word, describe(item))
		}
		(*to)[word] = value
	}
}

var (
	colourWanted = `a colour ("#rrggbb", ` + strings.Join(picture.ColourNames(), ", ") + ")"
	logWanted    = "false, or a sentence that quotes only {" + strings.Join(picture.LogWords, "}, {") + "},"
)

func textEntry(value lua.LValue) (string, bool) {
	text, isText := value.(lua.LString)
	return string(text), isText
}

func colourEntry(value lua.LValue) (picture.Colour, bool) {
	name, _ := textEntry(value)
	return picture.ParseColour(name)
}

func logEntry(value lua.LValue) (string, bool) {
	sentence, valid := textEntry(value)
	for _, word := range picture.Quotes(sentence) {
		valid = valid && slices.Contains(picture.LogWords, word)
	}
	return sentence, valid || value == lua.LFalse
}

func piecesEntry(value lua.LValue) (int, bool) {
	count, isWhole := sandbox.WholeNumber(value)
	return count, isWhole && count >= 0 && count <= mostPieces
}

func shapeEntry(value lua.LValue) (string, bool) {
	shape, _ := textEntry(value)
	return shape, slices.Contains(picture.Shapes, shape)
}

// finishDisplay makes the style, once every script has run.
func (r *Rules) finishDisplay() error {
	hints := r.display.hints
	r.doubtHints(hints)
	hints.HiddenFields = slices.Concat(hints.HiddenFields, r.fieldsThatNameRules())
	hints.Params = map[string]string{}
	for _, param := range r.params {
		hints.Params[param.Name] = FormatParam(param.Value)
	}
	var err error
	hints.Texts, err = r.cardTexts()
	r.display.style = picture.NewStyle(r.unplayed.Layout, hints)
	r.doubtQuotes(hints)
	return err
}

// cardTexts asks the game for the text of each face.
func (r *Rules) cardTexts() (map[int]string, error) {
	if r.display.cardText == nil {
		return nil, nil
	}
	texts := map[int]string{}
	within := context{table: r.unplayed, access: describing, viewer: table.Omniscient}
	for card, face := range r.unplayed.Layout.CardFaces {
		if _, asked := texts[int(face)]; asked {
			continue
		}
		err := r.runAside(within, func(L *lua.LState) {
			frame := sandbox.FrameOf(L)
			result := frame.Call(r.display.cardText, r.cards[card])
			text, isText := textEntry(result)
			if !isText && lua.LVAsBool(result) {
				frame.Fail("", "the text function of game.display must return text or nil, not %s", describe(result))
			}
			texts[int(face)] = text
		})
		if err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// fieldsThatNameRules finds the fields, such as power, that mean nothing to a player.
func (r *Rules) fieldsThatNameRules() []string {
	var names []string
	layout := r.unplayed.Layout
	for field, name := range layout.Fields {
		namesNoRule := func(face table.Face) bool {
			return truthy(face.Field(field)) && r.rulesByName[face.Field(field).Text] == nil
		}
		if !slices.ContainsFunc(layout.Faces, namesNoRule) {
			names = append(names, name)
		}
	}
	return names
}

// doubtHints notes each name in the hints that looks misspelt. One that is simply absent is no
// fault, since a variant or a player count may leave out a component or a field.
func (r *Rules) doubtHints(hints picture.Display) {
	doubt := func(kind string, names, valid []string) {
		for _, name := range names {
			if !slices.Contains(valid, name) && fault.Nearest(name, valid) != "" {
				r.doubts = append(r.doubts, fmt.Sprintf("game.display names the %s %q, and there is none. %s",
					kind, name, fault.Suggest(name, valid)))
			}
		}
	}
	doubt("field", slices.Concat(hints.ColourFields, hints.CornerFields, hints.HiddenFields), r.unplayed.Layout.Fields)
	components := slices.Concat(hints.Hidden, slices.Sorted(maps.Keys(hints.Log)))
	doubt("component", components, keysOf(r.componentTable))
}

// doubtQuotes notes each {word} of card text that looks like a misspelt field or param.
func (r *Rules) doubtQuotes(hints picture.Display) {
	layout := r.unplayed.Layout
	valid := slices.Concat(layout.Fields, slices.Sorted(maps.Keys(hints.Params)))
	for index := range layout.Faces {
		face := r.display.style.Face(index)
		for _, word := range picture.Quotes(face.Text) {
			if slices.Contains(valid, word) {
				r.doubts = append(r.doubts, fmt.Sprintf("the text of %s quotes {%s}, which is blank on it",
					face.Name, word))
			} else if fault.Nearest(word, valid) != "" {
				r.doubts = append(r.doubts, fmt.Sprintf("the text of %s quotes {%s}, which is no field or param. %s",
					face.Name, word, fault.Suggest(word, valid)))
			}
		}
	}
}
