package session

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/printer"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
)

// showAll puts the results of typed Lua into words: on one line, unless one needs several.
func (p *Prompt) showAll(results []lua.LValue) []string {
	values := &valuePrinter{s: p.s, viewer: p.s.Keyboard.viewer}
	values.Printer = printer.Printer{Width: textview.Columns, Name: values.name}
	texts := make([]string, len(results))
	for i, result := range results {
		if text, isText := result.(lua.LString); isText {
			texts[i] = string(text)
		} else {
			texts[i] = values.Show(result)
		}
	}
	if line := strings.Join(texts, "\t"); len(texts) > 1 && !strings.Contains(line, "\n") {
		return []string{line}
	}
	return texts
}

// valuePrinter shows the components among Lua values as a viewer sees them, during a visit.
type valuePrinter struct {
	printer.Printer
	s      *Session
	viewer int
}

func (v *valuePrinter) name(value lua.LValue, depth int) string {
	if _, isHandle := value.(*lua.LUserData); !isHandle {
		return ""
	}
	if items := script.Items(value); items != nil {
		return v.ShowAt(items, depth)
	}
	if mark, isMark := script.MarkOf(value); isMark && depth == 0 {
		return sandbox.ToString(value) + " " + v.markings(mark)
	}
	if stored, storable := script.FromLua(value); storable {
		return v.component(stored, depth)
	}
	return ""
}

// component returns "" for one that is best shown by its name alone.
func (v *valuePrinter) component(value table.Value, depth int) string {
	t := v.s.timeline.Match().Table
	byName := []table.Kind{table.KindGrid, table.KindCard, table.KindSeat, table.KindSpace}
	if depth > 0 && slices.Contains(byName, value.Kind) {
		return ""
	}
	if value.Kind == table.KindCard {
		return v.card(table.Card(value.ID()))
	}
	drawn := strings.TrimRight(textview.Terminal{}.DrawDetail(v.s.scene(v.viewer).Detail(value)), "\n")
	if depth == 0 && value.Kind == table.KindDie {
		var faces []string
		for _, face := range t.Layout.Dice[value.ID()].Faces {
			faces = append(faces, t.Label(face, v.viewer))
		}
		return drawn + ", with the faces " + v.Braced(faces, 2)
	}
	return drawn
}

func (v *valuePrinter) card(card table.Card) string {
	t := v.s.timeline.Match().Table
	if !t.Knows(v.viewer, card) {
		return ""
	}
	var fields []string
	for index, name := range t.Layout.Fields {
		if value := t.Field(card, index); value.Kind != table.None && name != "name" {
			fields = append(fields, name+" = "+v.ShowAt(v.s.timeline.Rules().ToLua(value), 1))
		}
	}
	return fmt.Sprintf("%s (in %s) %s", t.Layout.FaceOf(card).Name, t.PlaceLabel(t.PlaceOf(card)), v.Braced(fields, 0))
}

// markings lists what bears a mark.
func (v *valuePrinter) markings(mark table.Mark) string {
	t := v.s.timeline.Match().Table
	var items []string
	for marking := range t.SeenMarkings(v.viewer) {
		if marking.Mark == mark {
			items = append(items,
				fmt.Sprintf("[%s] = %s", t.Label(marking.On, v.viewer), t.Label(marking.Value, v.viewer)))
		}
	}
	slices.Sort(items)
	return v.Braced(items, 2)
}
