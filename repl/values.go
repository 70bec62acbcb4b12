package repl

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
)

const (
	deepestValue = 5
	// mostItems is how many items of tables one value shows, all told.
	mostItems = 400
)

// depictAll puts the results of a line into words: on one line, unless one needs several.
func (r *repl) depictAll(results []lua.LValue) []string {
	texts := make([]string, len(results))
	for i, result := range results {
		texts[i] = (&depiction{repl: r, left: mostItems}).of(result, 0)
	}
	if line := strings.Join(texts, "\t"); len(texts) > 1 && !strings.Contains(line, "\n") {
		return []string{line}
	}
	return texts
}

// depiction puts one value into words, during a visit.
type depiction struct {
	*repl
	left int
}

func (d *depiction) of(value lua.LValue, depth int) string {
	switch value := value.(type) {
	case lua.LString:
		if depth > 0 {
			return script.Quote(string(value))
		}
	case *lua.LTable:
		return d.table(value, depth)
	case *lua.LFunction:
		if !value.IsG {
			return fmt.Sprintf("function (%s:%d)", value.Proto.SourceName, value.Proto.LineDefined)
		}
		return "function"
	case *lua.LUserData:
		if items := script.Items(value); items != nil {
			return d.table(items, depth)
		}
		if mark, isMark := script.MarkOf(value); isMark && depth == 0 {
			return d.mark(mark, sandbox.ToString(value))
		}
		if stored, storable := script.FromLua(value); storable {
			return d.component(stored, depth, sandbox.ToString(value))
		}
	}
	return sandbox.ToString(value)
}

func (d *depiction) component(value table.Value, depth int, name string) string {
	t := d.session.Match().Table
	drawn := strings.TrimRight(picture.Component(t, d.viewer, value), "\n")
	switch card := table.Card(value.ID()); {
	case depth > 0 && (value.Kind == table.KindGrid || value.Kind == table.KindCard || value.Kind == table.KindSeat || value.Kind == table.KindSpace):
		return name
	case depth == 0 && value.Kind == table.KindDie:
		var faces []string
		for _, face := range t.Layout.Dice[value.ID()].Faces {
			faces = append(faces, t.Label(face, d.viewer))
		}
		return drawn + ", with the faces " + braced(faces, 2)
	case value.Kind != table.KindCard:
		return drawn
	case !t.Knows(d.viewer, card):
		return name
	default:
		var fields []string
		for index, name := range t.Layout.Fields {
			if value := t.Field(card, index); value.Kind != table.None && name != "name" {
				fields = append(fields, name+" = "+d.of(d.session.Rules().ToLua(value), 1))
			}
		}
		return fmt.Sprintf("%s (in %s) %s", drawn, t.PlaceLabel(t.PlaceOf(card)), braced(fields, 0))
	}
}

// mark lists what bears a mark.
func (d *depiction) mark(mark table.Mark, name string) string {
	t := d.session.Match().Table
	var items []string
	for marking := range t.Markings {
		if marking.Mark == mark {
			items = append(items, fmt.Sprintf("[%s] = %s", t.Label(marking.On, d.viewer), t.Label(marking.Value, d.viewer)))
		}
	}
	slices.Sort(items)
	return name + " " + braced(items, 2)
}

func (d *depiction) table(t *lua.LTable, depth int) string {
	if depth >= deepestValue {
		return "{...}"
	}
	var items []string
	for key, item := t.Next(lua.LNil); key != lua.LNil; key, item = t.Next(key) {
		if d.left--; d.left < 0 {
			items = append(items, "...")
			break
		}
		text := "{...}"
		if item != lua.LValue(t) {
			text = d.of(item, depth+1)
		}
		if name, isText := key.(lua.LString); isText && isName(string(name)) {
			text = string(name) + " = " + text
		} else if label := d.of(key, deepestValue); key != lua.LNumber(len(items)+1) && !strings.HasPrefix(text, label+".") {
			text = "[" + label + "] = " + text // A player's own pile says whose it is.
		}
		items = append(items, text)
	}
	return braced(items, depth)
}

// braced writes items on one line if they fit. Otherwise short ones fill lines, and long ones get one each.
func braced(items []string, depth int) string {
	const shortItem = 16
	width, line := picture.Columns-8*depth, strings.Join(items, ", ")
	if len(items) == 0 {
		return "{}"
	} else if text.Width(line)+len("{  }") <= width && !strings.Contains(line, "\n") {
		return "{ " + line + " }"
	}
	var lines []string
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && len(line) <= shortItem*len(items) && text.Width(lines[last]+item)+len("  ,") < width {
			lines[last] += " " + item + ","
		} else {
			lines = append(lines, item+",")
		}
	}
	return "{\n  " + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n  ") + "\n}"
}
