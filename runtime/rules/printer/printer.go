// Package printer writes Lua values as text: for the prompt, for a test's failure, and as Lua
// that gives the value again.
package printer

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
)

const (
	deepest = 8
	// mostItems is how many items of tables one value shows, all told.
	mostItems = 400
	// indentCost is the width that each level of nesting gives up.
	indentCost = 8
)

// Printer writes values in Lua's own notation. The zero value writes each on one line.
type Printer struct {
	// Width, if not 0, is the width past which a table is spread over several lines.
	Width int
	// Compact writes each table on one line, with no spaces inside its braces.
	Compact bool
	// Name, if not nil, is asked first about each table, function and handle, with the number of
	// tables that enclose it. It returns the text for the value, or "" to leave it to the printer.
	Name func(value lua.LValue, depth int) string
}

// Show writes a value for people to read. It cuts short one that is very large or deep.
func (p Printer) Show(value lua.LValue) string { return p.ShowAt(value, 0) }

// ShowAt is [Printer.Show] for a value inside some tables, for the use of Name.
func (p Printer) ShowAt(value lua.LValue, depth int) string {
	w := writer{Printer: p, itemsLeft: mostItems}
	return w.value(value, depth)
}

// Source writes Lua that gives the value again. It fails if Name has no text for a function or a
// handle in it, or if it holds itself or is too large or deep.
func (p Printer) Source(value lua.LValue) (source string, ok bool) {
	const mostSourceItems = 100_000
	w := writer{Printer: p, exact: true, itemsLeft: mostSourceItems}
	source = w.value(value, 0)
	return source, !w.lossy
}

// writer writes one value.
type writer struct {
	Printer
	// exact asks for Lua, and lossy reports that what was written is not.
	exact, lossy bool
	itemsLeft    int
	open         []*lua.LTable
}

func (w *writer) value(value lua.LValue, depth int) string {
	switch value := value.(type) {
	case lua.LString:
		return syntax.Quote(string(value))
	case lua.LNumber:
		if w.exact {
			return exactNumber(float64(value))
		}
		return sandbox.ToString(value)
	case lua.LBool, *lua.LNilType:
		return value.String()
	}
	if w.Name != nil {
		if name := w.Name(value, depth); name != "" {
			return name
		}
	}
	if table, isTable := value.(*lua.LTable); isTable {
		return w.table(table, depth)
	}
	w.lossy = true
	function, isFunction := value.(*lua.LFunction)
	switch {
	case !isFunction:
		return sandbox.ToString(value)
	case function.IsG:
		return "function"
	}
	return fmt.Sprintf("function (%s:%d)", function.Proto.SourceName, function.Proto.LineDefined)
}

func exactNumber(number float64) string {
	switch {
	case math.IsNaN(number):
		return "0/0"
	case math.IsInf(number, 1):
		return "1/0"
	case math.IsInf(number, -1):
		return "-1/0"
	}
	return fmt.Sprint(number)
}

func (w *writer) table(table *lua.LTable, depth int) string {
	if depth >= deepest || slices.Contains(w.open, table) {
		w.lossy = true
		return "{...}"
	}
	w.open = append(w.open, table)
	var items []string
	position := lua.LNumber(1)
	for key, item := table.Next(lua.LNil); key != lua.LNil; key, item = table.Next(key) {
		if w.itemsLeft == 0 {
			w.lossy = true
			items = append(items, "...")
			break
		}
		w.itemsLeft--
		if key == position {
			position++
			items = append(items, w.value(item, depth+1))
		} else {
			items = append(items, w.field(key, item, depth+1))
		}
	}
	w.open = w.open[:len(w.open)-1]
	return w.Braced(items, depth)
}

func (w *writer) field(key, item lua.LValue, depth int) string {
	value := w.value(item, depth)
	if name, isText := key.(lua.LString); isText {
		return syntax.Key(string(name)) + " = " + value
	}
	label := w.value(key, depth)
	if !w.exact && key.Type() == lua.LTUserData && strings.HasPrefix(value, label+".") {
		return value // A player's own pile says whose it is.
	}
	return "[" + label + "] = " + value
}

// Braced writes the items of a table that is inside depth others: on one line if they fit.
// Otherwise short items fill lines, and long ones get a line each.
func (p Printer) Braced(items []string, depth int) string {
	const shortItem = 16
	if len(items) == 0 || p.Compact {
		return "{" + strings.Join(items, ", ") + "}"
	}
	width, line := p.Width-indentCost*depth, "{ "+strings.Join(items, ", ")+" }"
	if p.Width == 0 || text.Width(line) <= width && !strings.Contains(line, "\n") {
		return line
	}
	areShort := len(line)-len("{  }") <= shortItem*len(items)
	var lines []string
	for _, item := range items {
		last := len(lines) - 1
		if areShort && last >= 0 && text.Width(lines[last]+item)+len("  ,") < width {
			lines[last] += " " + item + ","
		} else {
			lines = append(lines, item+",")
		}
	}
	return "{\n  " + strings.ReplaceAll(strings.Join(lines, "\n"), "\n", "\n  ") + "\n}"
}
