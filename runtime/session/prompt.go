package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session/edits"
	"houserules/runtime/text/fault"
)

// promptChunk names typed Lua in a fault's place.
const promptChunk = "prompt"

// Prompt runs typed Lua, through the eyes of whoever is at the [Keyboard]. What the Lua does
// decides what it is: a look at the table, a hand edit, or a rule edit.
type Prompt struct {
	s     *Session
	print func(line string)
	scope scope
	// evaluating is set while typed Lua runs, and muted while it runs for a second time.
	evaluating, muted bool
	// bare runs Lua while no game is open.
	bare *sandbox.State
}

// Result says what typed Lua did. Only one of Change and Edited is set.
type Result struct {
	// Values puts what it returned into words, a block of lines each.
	Values []string
	Notes  []string
	Change *Change
	// Edited reports a hand edit. Stopped says where the turn could not be played again after it.
	Edited  bool
	Stopped string
}

// printed passes on what Lua prints. What the rules print is no business of a seat's.
func (p *Prompt) printed(line string) {
	if p.print != nil && !p.muted && (p.evaluating || !p.s.Seats.hidden) {
		p.print(line)
	}
}

func (p *Prompt) forget() { p.scope = scope{} }

// typed is Lua that has been compiled.
type typed struct {
	edits.Outline
	chunk *sandbox.Chunk
	// statements does what the Lua does. It begins with "return" if the Lua is no statement.
	statements string
}

func (p *Prompt) compileText(source string) (*sandbox.Chunk, error) {
	return sandbox.Compile(promptChunk, []byte(source), sandbox.CompileOptions{Limits: p.s.loading.Limits})
}

// compile reads Lua as an expression if it can, and otherwise as statements.
func (p *Prompt) compile(source string) (typed, error) {
	asStatements, statementErr := p.compileText(source)
	asExpression, expressionErr := p.compileText("return " + source)
	switch {
	case expressionErr == nil && statementErr == nil:
		return typed{edits.OfTree(asStatements.Tree()), asExpression, source}, nil
	case expressionErr == nil:
		return typed{edits.OfTree(asExpression.Tree()), asExpression, "return " + source}, nil
	case statementErr == nil:
		return typed{edits.OfTree(asStatements.Tree()), asStatements, source}, nil
	case errors.Is(expressionErr, syntax.ErrIncomplete):
		return typed{}, expressionErr
	}
	return typed{}, statementErr
}

// IsUnfinished reports whether Lua needs more lines.
func (p *Prompt) IsUnfinished(source string) bool {
	_, err := p.compile(source)
	return errors.Is(err, syntax.ErrIncomplete)
}

// IsLua tells Lua, even with a mistake in it, from words that were meant to name an option.
func (p *Prompt) IsLua(line string) bool {
	first := syntax.LeadingWord(line)
	if first == "" || first == "variant" {
		return true
	}
	pending, err := p.s.pendingFor(p.s.Keyboard.viewer)
	isOffer := err == nil && slices.ContainsFunc(pending.Options, func(o match.Option) bool { return o.Name == first })
	return slices.Contains(p.Names(), first) && (!isOffer || line == first)
}

// IsComment reports whether Lua holds nothing but comments.
func (p *Prompt) IsComment(source string) bool {
	chunk, err := p.compileText(source)
	return err == nil && len(chunk.Tree().Statements()) == 0
}

// Run runs Lua. A rule edit takes the place of any earlier one that it restates.
func (p *Prompt) Run(source string) (Result, error) { return p.run(source, false) }

// RunAlso is [Prompt.Run], but a rule edit leaves all the earlier ones in force.
func (p *Prompt) RunAlso(source string) (Result, error) { return p.run(source, true) }

func (p *Prompt) run(source string, also bool) (Result, error) {
	code, err := p.compile(strings.TrimSpace(source))
	if err == nil && code.AsTyped() != code.statements {
		code, err = p.compile(code.AsTyped())
	}
	if err != nil {
		return Result{}, err
	}
	if !p.s.IsOpen() {
		return p.runWithoutGame(code)
	}
	params := p.paramsAssignedBy(code)
	if params != nil {
		return p.assignParams(params, code.ValueText())
	}
	if code.OneAtATime() != code.statements {
		return p.run(code.OneAtATime(), also)
	}
	changesRules := len(code.Rules) > 0 || code.Declares
	changesHelper := code.OnlyDefinesHelpers() || slices.ContainsFunc(code.Writes, p.editsUse) ||
		slices.ContainsFunc(code.Aliases(), p.namesFunction)
	switch {
	case changesRules && p.s.Seats.hidden:
		return Result{}, refuseHidden("a rule typed here")
	case changesRules || changesHelper && !p.s.Seats.hidden:
		return p.editRules(code, also)
	}
	return p.runOnTable(code)
}

func (p *Prompt) runWithoutGame(code typed) (result Result, err error) {
	if p.bare == nil {
		p.bare = sandbox.NewState(sandbox.Options{Limits: p.s.loading.Limits, Print: p.print})
	}
	err = p.bare.OnSpareThread(func(L *lua.LState) {
		result.Values = p.showAll(sandbox.FrameOf(L).CallAll(p.bare.Load(code.chunk)))
	})
	return result, err
}

// paramsAssignedBy returns the params that Lua sets, if that is all that it does.
func (p *Prompt) paramsAssignedBy(code typed) (params []string) {
	for _, path := range code.Targets() {
		params = append(params, p.paramAt(path))
	}
	if slices.Contains(params, "") {
		return nil
	}
	return params
}

// paramAt returns the param that a path stands for, or "". That is params.NAME, or a local of the scripts
// that holds the param of its own name.
func (p *Prompt) paramAt(path string) string {
	if name, isField := strings.CutPrefix(strings.TrimPrefix(path, "game."), "params."); isField {
		return name
	}
	held := p.s.timeline.Rules().Scope().RawGetString(path)
	param := p.s.Game().ParamNamed(path)
	if param != nil && !p.editsDefine(path) && sandbox.ToString(held) == script.FormatParam(param.Value) {
		return path
	}
	return ""
}

func (p *Prompt) assignParams(names []string, source string) (Result, error) {
	chunk, err := p.compileText("return " + source)
	if err != nil {
		return Result{}, err
	}
	var sets []ruleset.Setting
	err = p.evaluate(chunk, false, func(values []lua.LValue) {
		values = append(values, slices.Repeat([]lua.LValue{lua.LNil}, len(names))...)
		for i, name := range names {
			sets = append(sets, ruleset.Setting{Name: name, Value: settingText(values[i])})
		}
	})
	if err != nil {
		return Result{}, err
	}
	change, err := p.s.RuleEditor.setAll(sets...)
	if err != nil {
		return Result{}, err
	}
	return Result{Change: &change}, nil
}

// settingText writes a value as it is given to :set.
func settingText(value lua.LValue) string {
	list, isList := value.(*lua.LTable)
	if !isList {
		return sandbox.ToString(value)
	}
	var words []string
	for index := range list.Len() {
		words = append(words, sandbox.ToString(list.RawGetInt(index+1)))
	}
	return strings.Join(words, "/")
}

// namesFunction reports whether an alias stands for a function. Only an edit can keep one when the rules change.
func (p *Prompt) namesFunction(alias edits.Alias) bool {
	value, _ := p.valueOf(alias.Path) // Running the Lua reports any fault.
	return value.Type() == lua.LTFunction
}

// editRules adds typed Lua to the rules.
func (p *Prompt) editRules(code typed, also bool) (Result, error) {
	edit, notes, err := p.atPresent(code)
	if err != nil {
		return Result{}, err
	}
	globals, locals, err := p.prelude(edit.Outline, true)
	if err != nil {
		return Result{}, err
	}
	old, name := p.s.Game(), p.s.ruleSet()
	notes = append(notes, p.shadowNotes(code.Writes)...)
	source, kept := edits.WithHelpersCopied(name.Edits, strings.Join(append(locals, edit.statements), "\n"))
	for _, alias := range kept {
		notes = append(notes, fmt.Sprintf("%s calls %s, so %[2]s still stands for the version before it. "+
			"To build on the present one, use another name.", alias.Path, alias.Name))
	}
	if p.IsComment(source) {
		return Result{Notes: notes}, nil
	}
	name.Edits, source, err = edits.WithOldRules(name.Edits, source)
	if err != nil {
		return Result{}, err
	}
	var replaced []string
	if also {
		name.Edits = slices.Concat(name.Edits, globals, []string{source})
	} else {
		err = code.CheckNewCards(old)
		if err != nil {
			return Result{}, err
		}
		name.Edits, source = edits.FreeConstants(name.Edits, source, p.isName)
		marked, corrected := edits.Correcting(old, source)
		var overridden []string
		name.Edits, replaced = edits.Add(name.Edits, marked, globals...)
		name.Sets, overridden = code.Overriding(name.Sets)
		replaced = slices.Concat(replaced, corrected, overridden)
	}
	change, err := p.s.RuleEditor.changeTo(code.Summary(), name)
	if err != nil {
		return Result{}, err
	}
	notes = slices.Concat(notes, ownLocalNotes(name.Edits, code.Writes), p.likelyMistakes(old, edit.Outline))
	change.remarkOnEdit(replaced, notes)
	return Result{Change: &change}, nil
}

// likelyMistakes points out what in a rule edit would otherwise fail, or do nothing, only later.
func (p *Prompt) likelyMistakes(old *script.Game, edit edits.Outline) (notes []string) {
	names := p.Names()
	for _, name := range edit.Reads {
		if name != "variant" && !slices.Contains(names, name) {
			notes = append(notes,
				strings.TrimSpace(fmt.Sprintf("nothing is named %s yet. %s", name, fault.Suggest(name, names))))
		} else if old.IsAmbiguous(name) {
			notes = append(notes, fmt.Sprintf("the game's scripts have more than one local named %s, "+
				"and this may not be the one you mean. Type %[1]s to see it.", name))
		}
	}
	for _, slip := range edits.NewMissingRules(old, p.s.Game()) {
		question := fault.Suggest(slip.Rule, p.s.Game().RuleNames())
		note := fmt.Sprintf("%s has %s = %q, but there is no such rule yet.", slip.Card, slip.Field, slip.Rule)
		notes = append(notes, strings.TrimSpace(note+" "+question))
	}
	for _, rule := range edit.Rules {
		if !old.HasRule(rule) && !slices.Contains(script.HookNames, rule) && !edits.IsMentioned(p.s.Game(), rule) {
			notes = append(notes, fmt.Sprintf("rules.%s is a new rule, so nothing calls it yet.", rule))
		}
	}
	return notes
}

// runOnTable runs Lua on the table, which it then puts back. If the Lua changed anything, the timeline
// runs it again as an edit, so that a replay gives just what is seen now.
func (p *Prompt) runOnTable(code typed) (result Result, err error) {
	_, locals, preludeErr := p.prelude(code.Outline, false)
	m, touched := p.s.timeline.Match(), false
	var before, after match.Position
	m.Save(&before)
	m.Observe(match.Observer{Changed: func(*match.Match, table.Event) { touched = true }})
	err = p.evaluate(code.chunk, p.s.Keyboard.viewer == table.Omniscient, func(values []lua.LValue) {
		result.Values = p.showAll(values)
	})
	m.Save(&after)
	m.DropObservers()
	m.Restore(&before)
	result.Notes = append(p.keepVariables(code.Writes), ownLocalNotes(p.s.ruleSet().Edits, code.Writes)...)
	if err != nil || !touched && after.Progress == before.Progress && after.Table.Digest() == before.Table.Digest() {
		return result, err
	}
	if preludeErr != nil {
		return result, preludeErr
	}
	p.muted = true
	defer func() { p.muted = false }()
	early, err := p.s.timeline.EditEarly(p.standalone(code, locals), &after)
	if err != nil {
		return result, err
	}
	if early {
		p.s.noteRewrite()
	} else {
		p.s.noteChange()
	}
	result.Edited = true
	return result, nil
}

// standalone returns a hand edit that needs none of the prompt's variables, nor the helpers that
// rule edits define, since those may be gone when it is played again.
func (p *Prompt) standalone(code typed, locals []string) string {
	helpers := edits.Helpers(p.s.ruleSet().Edits, code.Reads)
	return strings.Join(slices.Concat(helpers, locals, []string{code.statements}), "\n")
}

// RunBefore makes a hand edit before the current turn, which is then played again.
func (p *Prompt) RunBefore(source string) (Result, error) {
	if p.s.Seats.hidden {
		return Result{}, refuseHidden("a hand edit")
	}
	code, err := p.compile(source)
	if err != nil {
		return Result{}, err
	}
	globals, locals, err := p.prelude(code.Outline, true)
	if err != nil {
		return Result{}, err
	}
	replay, err := p.s.timeline.EditBefore(p.standalone(code, append(globals, locals...)))
	if err != nil {
		return Result{}, err
	}
	p.s.noteRewrite()
	return Result{Edited: true, Stopped: p.s.describe(replay.Stopped)}, nil
}

// evaluate runs a chunk through the viewer's eyes, and hands on its results while they can be read.
func (p *Prompt) evaluate(chunk *sandbox.Chunk, mayEdit bool, use func(results []lua.LValue)) error {
	rules, globals := p.s.timeline.Rules(), p.globals()
	p.evaluating = true
	defer func() { p.evaluating = false }()
	visit := script.Visit{Viewer: p.s.Keyboard.viewer, Edits: mayEdit}
	return rules.Visit(p.s.timeline.Match(), visit, func(L *lua.LState) {
		use(sandbox.FrameOf(L).CallAll(rules.State().LoadIn(chunk, globals)))
	})
}

// expression compiles Lua that must be one, and returns a function that gives its value.
func (p *Prompt) expression(source string) (func() (lua.LValue, error), error) {
	chunk, err := p.compileText("return " + source)
	return func() (value lua.LValue, err error) {
		value = lua.LNil
		err = p.evaluate(chunk, false, func(results []lua.LValue) { value = append(results, lua.LNil)[0] })
		return value, err
	}, err
}

func (p *Prompt) valueOf(source string) (lua.LValue, error) {
	valueOf, err := p.expression(source)
	if err != nil {
		return lua.LNil, err
	}
	return valueOf()
}

// Members lists what can follow an expression after a dot, and after a colon.
func (p *Prompt) Members(expression string) (fields, methods []string) {
	value, _ := p.valueOf(expression) // What has no value has no members.
	if expression == "variant" && value == lua.LNil {
		return script.VariantFunctions(), nil
	}
	return p.s.timeline.Rules().Members(value)
}
