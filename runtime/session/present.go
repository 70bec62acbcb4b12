package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/printer"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// A rule edit runs whenever the rules load, which is before setup, but its user is looking at the present
// table. This file makes the two agree, or refuses the edit.

// atPresent returns a rule edit that means before setup what some Lua means now. Lua that only sets
// variables is worked out, and written as their values.
func (p *Prompt) atPresent(code typed) (edit typed, notes []string, err error) {
	var plain, byName string
	if code.ComputesValues() {
		plain, byName, err = p.presentValues(code)
		if err != nil {
			return typed{}, nil, err
		}
	}
	if plain == "" {
		notes, err = p.checkAgainstPresent(code)
		if err == nil || byName == "" {
			return code, notes, err
		}
	}
	edit, err = p.compile(code.Restated(byName))
	return edit, nil, err
}

// presentValues runs Lua, and returns statements that give the globals which it assigns the same values.
// plain is empty if those hold a component or a function, and byName if they cannot be written at all.
func (p *Prompt) presentValues(code typed) (plain, byName string, err error) {
	rules := p.s.timeline.Rules()
	names := rules.State().L.NewTable()
	for name, value := range sandbox.Entries(p.globals()) {
		names.RawSet(name, value)
	}
	err = p.runQuietly(p.s.timeline.Match(), code.chunk, names, func([]lua.LValue) {
		speller := rules.Speller()
		speller.ByName = true
		plain = assignments(code.Writes, names, printer.Printer{}.Source)
		byName = cmp.Or(plain, assignments(code.Writes, names, speller.Spell))
	})
	if errors.Is(err, script.ErrOnlyLooking) {
		hint := fmt.Sprintf("Do that on a line of its own, with any result in another variable. Then set %s.",
			text.List(code.Writes))
		return "", "", fault.Hintf(hint, "one line cannot both change the table and set a variable that the rules read")
	}
	return plain, byName, err
}

// assignments returns a statement for each of some globals, or "" if the value of any cannot be written.
func assignments(globals []string, values *lua.LTable, spell func(lua.LValue) (string, bool)) string {
	var lines []string
	for _, name := range globals {
		value, spelled := spell(values.RawGetString(name))
		if !spelled {
			return ""
		}
		lines = append(lines, name+" = "+value)
	}
	return strings.Join(lines, "\n")
}

// runQuietly runs a chunk that may only look at a match, and drops what it prints.
func (p *Prompt) runQuietly(m *match.Match, chunk *sandbox.Chunk, names *lua.LTable, use func([]lua.LValue)) error {
	rules := p.s.timeline.Rules()
	p.muted = true
	defer func() { p.muted = false }()
	return rules.Visit(m, script.Inspection, func(L *lua.LState) {
		use(sandbox.FrameOf(L).CallAll(rules.State().LoadIn(chunk, names)))
	})
}

// checkAgainstPresent refuses a rule edit that would do something else before setup than it would now.
// It allows one that only changes more cards, as a loop over a deck does.
func (p *Prompt) checkAgainstPresent(code typed) (notes []string, err error) {
	globals, locals, err := p.prelude(code.Outline, true)
	if err != nil {
		return nil, err
	}
	results := strings.Join(append([]string{"rules"}, code.Writes...), ", ")
	code.statements = "do\n" + code.statements + "\nend\nreturn " + results
	chunk, err := p.compileText(p.standalone(code, append(globals, locals...)))
	if err != nil {
		return nil, err
	}
	now := p.dryRun(chunk, p.s.timeline.Match())
	loading := p.dryRun(chunk, match.New(p.s.timeline.Rules()))
	isMissed := func(cardEdit string) bool { return !slices.Contains(loading.cardEdits, cardEdit) }
	if !slices.Equal(now.effects, loading.effects) || slices.ContainsFunc(now.cardEdits, isMissed) {
		return nil, fault.Hintf("Put what it reads in a variable first, on a line of its own, as in n = #deck. "+
			"Then use that. To follow the table as it changes, read it inside the rule's function.",
			"this edit reads the table, but edits are run before setup, where it would find something else")
	}
	if len(now.cardEdits) != len(loading.cardEdits) {
		notes = append(notes, "an edit reads a deck as it was before setup, so this one also reaches cards "+
			"that have left it.")
	}
	return notes, nil
}

// dryRun is what a rule edit would do to the rules, in words that serve only to compare two runs.
type dryRun struct {
	cardEdits, effects []string
}

// dryRun runs a rule edit against a match, with stand-ins for all that works only while the rules load.
func (p *Prompt) dryRun(chunk *sandbox.Chunk, m *match.Match) *dryRun {
	rules, run := p.s.timeline.Rules(), &dryRun{}
	err := p.runQuietly(m, chunk, run.globals(rules), func(results []lua.LValue) {
		run.effects = append(run.effects, describeValues(results))
	})
	if err != nil {
		run.effects = append(run.effects, "fails") // If both runs fail, loading will say why, or get further.
	}
	return run
}

func (d *dryRun) globals(rules *script.Rules) *lua.LTable {
	L, scope := rules.State().L, rules.Scope()
	standInFor := func(name string) *lua.LTable {
		standIn, metatable := L.NewTable(), L.NewTable()
		metatable.RawSetString("__index", scope.RawGetString(name))
		sandbox.SetMetatable(standIn, metatable)
		scope.RawSetString(name, standIn)
		return standIn
	}
	functions, _ := rules.Members(scope.RawGetString("game"))
	game, variant := standInFor("game"), L.NewTable()
	game.RawSetString("rules", standInFor("rules"))
	for _, name := range functions {
		if script.Declares(name) {
			game.RawSetString(name, d.recorder(name, L.NewTable()))
		}
	}
	for _, name := range script.VariantFunctions() {
		variant.RawSetString(name, d.recorder(name, lua.LNil))
	}
	variant.RawSetString("locals", d.recorder("locals", scope))
	scope.RawSetString("variant", variant)
	scope.RawSetString("require", sandbox.NewFunction("require", func(f *sandbox.Frame) lua.LValue {
		return scope.RawGet(f.Arg(1))
	}))
	return scope
}

// recorder returns a function that only notes its arguments.
func (d *dryRun) recorder(name string, result lua.LValue) *lua.LFunction {
	return sandbox.NewFunction(name, func(f *sandbox.Frame) lua.LValue {
		call := name + " " + describeValues([]lua.LValue{f.Arg(1), f.Arg(2), f.Arg(3)})
		if name == "change_card" || name == "remove_card" {
			d.cardEdits = append(d.cardEdits, call)
		} else {
			d.effects = append(d.effects, call)
		}
		return result
	})
}

// describeValues spells out some values, with all that their tables hold and their typed functions enclose.
func describeValues(values []lua.LValue) string {
	var words strings.Builder
	seen := map[lua.LValue]bool{}
	for queue := slices.Clone(values); len(queue) > 0; queue = queue[1:] {
		var parts []lua.LValue
		switch value := queue[0].(type) {
		case *lua.LTable:
			parts = entriesOf(value)
		case *lua.LFunction:
			parts = enclosedBy(value)
		case *lua.LUserData:
			words.WriteString(sandbox.ToString(value))
			parts = entriesOf(script.Items(value))
		default:
			fmt.Fprintf(&words, "%q", value.String())
		}
		fmt.Fprintf(&words, " %s %d;", queue[0].Type(), len(parts))
		if !seen[queue[0]] {
			queue, seen[queue[0]] = append(queue, parts...), true
		}
	}
	return words.String()
}

// entriesOf lists the keys and values of a table, which may be nil.
func entriesOf(table *lua.LTable) (entries []lua.LValue) {
	if table == nil {
		return nil
	}
	for key, value := range sandbox.Entries(table) {
		entries = append(entries, key, value)
	}
	return entries
}

// enclosedBy lists the line of a typed function, and the values of the outer locals that it uses.
func enclosedBy(function *lua.LFunction) (values []lua.LValue) {
	if function.IsG || function.Proto.SourceName != promptChunk {
		return nil
	}
	values = append(values, lua.LNumber(function.Proto.LineDefined))
	for index, name := range function.Proto.DbgUpvalues {
		if syntax.IsName(name) && index < len(function.Upvalues) {
			values = append(values, function.Upvalues[index].Value())
		}
	}
	return values
}
