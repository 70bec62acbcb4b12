package repl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

var (
	firstName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*`)
	keywords  = strings.Fields("do false for function if local nil not repeat require return true variant while")
)

// looksLikeLua tells Lua with a mistake in it from the label of no option.
func (r *repl) looksLikeLua(text string) bool {
	first := firstName.FindString(text)
	if first == "" || strings.ContainsAny(text, `="{[`) || slices.Contains(keywords, first) {
		return true
	}
	if strings.ContainsAny(text[len(first):min(len(first)+1, len(text))], ".:(") {
		return true
	}
	pending := r.decision()
	isOffer := pending != nil && slices.Contains(strings.Split(pending.Name, ", "), first)
	return r.isDefined(first) && (!isOffer || text == first)
}

// continueLua adds a line to the Lua being typed, and runs it if it is complete.
func (r *repl) continueLua(line string) error {
	lines := append(r.unfinished, line)
	source := strings.Join(lines, "\n")
	if _, _, err := r.compile(source); errors.Is(err, sandbox.ErrIncomplete) {
		r.unfinished = lines
		return nil
	}
	r.unfinished, r.onScreen = nil, ""
	r.rememberLua(lines)
	return r.runLua(source)
}

// rememberLua puts Lua in the history as one line, unless a comment would swallow the rest of it.
func (r *repl) rememberLua(lines []string) {
	joined := make([]string, len(lines))
	for i, line := range lines {
		joined[i] = strings.TrimSpace(line)
	}
	if line := strings.Join(joined, " "); !strings.Contains(line, "--") {
		joined = []string{line}
	}
	for _, line := range joined {
		if !r.sharesKeyboard() {
			r.console.remember(line)
		}
	}
}

// compile reads Lua as an expression if it can, and gives the statements that do the same.
func (r *repl) compile(source string) (chunk *sandbox.Chunk, statements string, err error) {
	compile := func(text string) (*sandbox.Chunk, error) {
		return sandbox.Compile("prompt", []byte(text), sandbox.CompileOptions{Limits: r.Request.Limits})
	}
	asStatements, statementErr := compile(source)
	asExpression, expressionErr := compile("return " + source)
	switch {
	case expressionErr == nil && statementErr == nil:
		return asExpression, source, nil
	case expressionErr == nil:
		return asExpression, "return " + source, nil
	case statementErr != nil && errors.Is(expressionErr, sandbox.ErrIncomplete):
		return nil, "", expressionErr
	}
	return asStatements, source, statementErr
}

// runLua takes Lua as a change of rules, or else as a look at the table or a hand edit of it.
func (r *repl) runLua(source string) error {
	if _, _, err := r.compile(source); err != nil {
		return err
	}
	source = withoutLocal(strings.TrimSpace(source))
	chunk, statements, err := r.compile(source)
	if err != nil {
		return err
	}
	if r.session == nil {
		return r.runWithoutGame(chunk)
	}
	o := outlineOf(statements)
	name, isFunction := o.sole()
	definesHelper := isFunction && isName(name) || slices.ContainsFunc(o.writes, r.editsDefine)
	switch {
	case field("params", name) != "":
		return r.assignParam(field("params", name), source[strings.Index(source, "=")+1:])
	case r.Hidden && (len(o.rules) > 0 || o.declares):
		return advised(refuseInPlay("a rule typed here"), "Or change it with :set, :variant or :edit.")
	case len(o.rules) > 0 || o.declares || definesHelper && !r.Hidden:
		return r.editRules(source, o)
	}
	return r.visit(chunk, statements, o)
}

// visit runs Lua on the table, which it then puts back. If the Lua changed anything, the session
// runs it again as an edit, so that a replay gives just what is seen now.
func (r *repl) visit(chunk *sandbox.Chunk, statements string, o outline) error {
	m, touched := r.session.Match(), false
	prelude, preludeErr := r.prelude(o, false)
	var before match.Position
	m.Save(&before)
	m.Observe(match.Observer{Changed: func(*match.Match, table.Event) { touched = true }})
	var shown []string
	err := r.evaluate(chunk, r.viewer == table.Omniscient, func(results []lua.LValue) {
		shown = r.depictAll(results)
	})
	progress, digest := m.Progress, m.Table.Digest()
	m.DropObservers()
	m.Restore(&before)
	r.keepVariables(o.writes)
	if err != nil {
		return r.explainRefusal(err)
	}
	for _, text := range shown {
		r.block(normal, text)
	}
	if !touched && progress == m.Progress && digest == m.Table.Digest() {
		return nil
	} else if preludeErr != nil {
		return preludeErr
	}
	return r.handEdit(strings.Join(append(prelude, statements), "\n"), progress, digest)
}

// explainRefusal says why Lua that looks through a seat's eyes cannot change the table.
func (r *repl) explainRefusal(err error) error {
	var refusal *fault.Error
	if errors.As(err, &refusal) && r.viewer != table.Omniscient && strings.HasSuffix(refusal.Message, "cannot be used here") {
		if refusal.Hint = "To rearrange the table, first type :view all."; r.Hidden {
			refusal.Hint = "To rearrange the table, first turn it face up with :reveal."
		}
	}
	return err
}

// evaluate runs a chunk through the viewer's eyes, and hands on its results while they can be read.
func (r *repl) evaluate(chunk *sandbox.Chunk, edits bool, use func(results []lua.LValue)) error {
	rules, globals := r.session.Rules(), r.globals()
	r.evaluating = true
	defer func() { r.evaluating = false }()
	return rules.Visit(r.session.Match(), script.Visit{Viewer: r.viewer, Edits: edits}, func(L *lua.LState) {
		use(callForAll(L, rules.State().LoadIn(chunk, globals)))
	})
}

func callForAll(L *lua.LState, function *lua.LFunction) (results []lua.LValue) {
	top := L.GetTop()
	L.Push(function)
	L.Call(0, lua.MultRet)
	for index := top + 1; index <= L.GetTop(); index++ {
		results = append(results, L.Get(index))
	}
	return results
}

// expression compiles Lua that must be one, and returns a function that gives its value.
func (r *repl) expression(source string) (func() (lua.LValue, error), error) {
	chunk, err := sandbox.Compile("prompt", []byte("return "+source), sandbox.CompileOptions{Limits: r.Request.Limits})
	return func() (value lua.LValue, err error) {
		value = lua.LNil
		err = r.evaluate(chunk, false, func(results []lua.LValue) { value = append(results, lua.LNil)[0] })
		return value, err
	}, err
}

func (r *repl) condition(source string) (func() (bool, error), error) {
	valueOf, err := r.expression(source)
	return func() (bool, error) {
		value, err := valueOf()
		return lua.LVAsBool(value), err
	}, err
}

// assignParam takes params.NAME = VALUE as :set.
func (r *repl) assignParam(name, source string) error {
	valueOf, err := r.expression(source)
	if err != nil {
		return err
	}
	value, err := valueOf()
	if err != nil {
		return err
	}
	words := []string{sandbox.ToString(value)}
	if list, isList := value.(*lua.LTable); isList {
		words = nil
		for index := range list.Len() {
			words = append(words, sandbox.ToString(list.RawGetInt(index+1)))
		}
	}
	return r.setParam(name, strings.Join(words, "/"))
}

func (r *repl) runWithoutGame(chunk *sandbox.Chunk) error {
	if r.bareState == nil {
		r.bareState = sandbox.NewState(sandbox.Options{Limits: r.Request.Limits, Print: func(line string) { r.block(normal, line) }})
	}
	return r.bareState.Aside(func(L *lua.LState) {
		for _, text := range r.depictAll(callForAll(L, r.bareState.Load(chunk))) {
			r.block(normal, text)
		}
	})
}

// scriptPrinted shows what Lua prints. What the rules print is no business of a seat's.
func (r *repl) scriptPrinted(line string) {
	if !r.muted && (r.evaluating || !r.Hidden) {
		fmt.Fprintln(r.out, r.paint(normal, line))
	}
}
