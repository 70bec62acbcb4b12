package spec

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/source"
	"houserules/runtime/text/fault"
)

// fileRun is the running of one file.
type fileRun struct {
	FileResult
	ctx     context.Context
	file    file
	options Options
	games   map[string]*script.Game
	covered coverage

	state   *sandbox.State
	chance  table.Stream
	modules *source.Modules
	// headings are the names of the enclosing describe blocks.
	headings []string
	test     *test
}

// test is the running of one it block.
type test struct {
	Result
	expectations int
	// unfinished is the place of an expect that has not been told what to expect.
	unfinished *fault.Location
	// scenario is the one last used.
	scenario *scenario
}

// errLeftOut ends a balance test in a run of scenarios alone.
var errLeftOut = errors.New("balance tests are left out")

const (
	mostOutputLines = 200
	outsideTests    = "(outside any test)"
)

func newFileRun(ctx context.Context, f file, options Options) *fileRun {
	return &fileRun{
		FileResult: FileResult{File: f.show()}, ctx: ctx, file: f, options: options,
		games: map[string]*script.Game{}, covered: coverage{},
	}
}

// run turns a panic into a failure, since nothing above a worker can catch it.
func (f *fileRun) run() {
	defer func() {
		if cause := recover(); cause != nil {
			f.Results = append(f.Results,
				Result{Name: outsideTests, Failure: fmt.Errorf("a fault in Houserules itself: %v", cause)})
		}
	}()
	if f.ctx.Err() != nil {
		return
	}
	f.Note = f.reasonToSkip()
	if f.Note != "" {
		return
	}
	if strings.HasSuffix(f.file.name, playthroughSuffix) {
		f.runPlaythrough()
	} else if err := f.runLua(); err != nil {
		f.Results = append(f.Results, Result{Name: outsideTests, Failure: err})
	}
}

// reasonToSkip leaves out, in a run under added variants, the tests that are not a base game's
// and the games that have no such variant.
func (f *fileRun) reasonToSkip() string {
	if len(f.options.Variants) == 0 || f.file.game == "" {
		return ""
	}
	if f.file.variantID != "" {
		return "skipped: it tests a variant, not the base game"
	}
	var usage *fault.Usage
	_, err := f.load(record.RuleSet{Name: ruleset.Name{Game: f.file.game}})
	if errors.As(err, &usage) {
		return "skipped: " + usage.Message
	}
	return ""
}

func (f *fileRun) runLua() error {
	f.state = sandbox.NewState(sandbox.Options{
		Limits: f.options.Limits, Print: f.print, Require: f.require, Cover: f.covered.reach,
		Random: func(_ *lua.LState, bound int) int { return f.chance.Below(bound) },
	})
	for name, function := range map[string]func(c *sandbox.Frame) lua.LValue{
		"describe": f.describe, "it": f.it, "expect": f.expect, "scenario": f.newScenario, "simulate": f.simulate,
	} {
		f.state.L.SetGlobal(name, sandbox.NewFunction(name, function))
	}
	main := files.Script{Folder: f.file.folder, File: f.file.name}
	f.modules = &source.Modules{
		State: f.state, Cache: source.NewCache(f.options.Limits, false), Game: f.file.gameFolder(),
	}
	f.modules.Enter(main)
	chunk, err := f.modules.Cache.Main(main)
	if err != nil {
		return err
	}
	return f.state.Enter(func(frame *sandbox.Frame) { frame.Call(f.state.Load(chunk)) })
}

func (f *fileRun) require(thread *lua.LState, name string) lua.LValue {
	if name == "game" {
		sandbox.FailHint(thread, "Each scenario has its own: t.game, t.rules and t.params.",
			`a test cannot require "game"`)
	}
	return f.modules.Require(thread, name)
}

func (f *fileRun) print(line string) {
	if f.test != nil && len(f.test.Output) < mostOutputLines {
		f.test.Output = append(f.test.Output, line)
	}
}

func (f *fileRun) block(c *sandbox.Frame, keyword string) (string, *lua.LFunction) {
	name, isText := c.Arg(1).(lua.LString)
	body, isFunction := c.Arg(2).(*lua.LFunction)
	if !isText || !isFunction {
		c.Fail(fmt.Sprintf(`Write: %s("what it does", function() ... end)`, keyword),
			"%s needs a name and a function", keyword)
	}
	if f.test != nil {
		c.Fail("", "%s cannot be used inside a test", keyword)
	}
	return string(name), body
}

func (f *fileRun) describe(c *sandbox.Frame) lua.LValue {
	name, body := f.block(c, "describe")
	f.headings = append(f.headings, name)
	c.Call(body)
	f.headings = f.headings[:len(f.headings)-1]
	return nil
}

func (f *fileRun) it(c *sandbox.Frame) lua.LValue {
	name, body := f.block(c, "it")
	f.runTest(strings.Join(append(slices.Clone(f.headings), name), " "), func() error {
		_, err := f.callAside(body)
		switch {
		case errors.Is(err, sandbox.ErrUnwound):
			return &fault.Error{
				Location: sandbox.Caller(c.Thread()),
				Message:  "this test called a rule that finishes the game",
				Hint:     "Reach that rule by playing: t:choose(...)",
			}
		case err != nil:
			return err
		case f.test.unfinished != nil:
			return unfinishedExpect(*f.test.unfinished)
		case f.test.expectations == 0:
			return &fault.Error{
				Location: sandbox.Caller(c.Thread()),
				Message:  "this test expects nothing",
				Hint:     `Add an expectation, such as expect(t):score("P1", 8).`,
			}
		}
		return nil
	})
	return nil
}

// callAside calls a function on a thread of its own, so that its error ends nothing else.
func (f *fileRun) callAside(function lua.LValue) (result lua.LValue, err error) {
	err = f.state.OnSpareThread(func(thread *lua.LState) { result = sandbox.FrameOf(thread).Call(function) })
	return result, err
}

func (f *fileRun) runTest(name string, body func() error) {
	if f.ctx.Err() != nil || f.options.Run != nil && !f.options.Run.MatchString(f.File+" "+name) {
		return
	}
	began, running := time.Now(), &test{Result: Result{Name: name}}
	f.test, f.chance = running, table.Stream(table.NameKey(name))
	running.Failure = body()
	f.test, running.Time = nil, time.Since(began)
	if running.Failure != nil && running.scenario != nil {
		running.Table = running.scenario.picture()
	}
	if f.ctx.Err() == nil && !errors.Is(running.Failure, errLeftOut) {
		f.Results = append(f.Results, running.Result)
	}
}

// running returns the test in progress.
func (f *fileRun) running(c *sandbox.Frame, name string) *test {
	if f.test == nil {
		c.Fail("Move it into an it block, or into a function that one calls.",
			"%s can be used only inside a test", name)
	}
	return f.test
}

// locate finds the files that a test means by a rule set, and adds the variants of the run.
func (f *fileRun) locate(name ruleset.Name) ruleset.Name {
	if name.Game == f.file.gameID {
		name.Game = f.file.game
	} else {
		name.Game = f.file.beside(name.Game, name.Game+"/"+files.GameFile)
	}
	variants := name.Variants
	name.Variants = nil
	for _, variant := range variants {
		if slices.Contains(f.options.Variants, variant) {
			continue
		}
		script := variant
		if _, isVariant := variantOf(f.file.folder, variant+".lua"); isVariant {
			script += ".lua"
		}
		name.Variants = append(name.Variants, f.file.beside(variant, script))
	}
	return name.WithVariants(f.options.Variants...)
}

// load opens a rule set under today's files, whatever copies of them a saved game holds. A record
// of version 1 holds only texts that were replaced during its game, and those are used.
func (f *fileRun) load(rules record.RuleSet) (*script.Game, error) {
	name := f.locate(rules.Name)
	options := script.Options{
		Interpret: f.options.Interpret,
		Limits:    f.options.Limits, BuiltIn: f.file.folder.BuiltIn(), Cover: f.options.Cover, Print: f.print,
	}
	if !rules.SelfContained() {
		options.Files = rules.Files
	}
	key := fmt.Sprint(name.Key(), options.Files)
	if game := f.games[key]; game != nil {
		return game, nil
	}
	game, err := script.Open(name, options)
	if err == nil && options.Cover {
		err = f.covered.add(game)
	}
	if err != nil {
		return nil, err
	}
	f.games[key] = game
	return game, nil
}

// loadRules is a timeline's way of loading a game beside this file.
func (f *fileRun) loadRules(spec record.RuleSet) (*script.Rules, error) {
	loaded, err := f.load(spec)
	if err != nil {
		return nil, err
	}
	rules, err := loaded.Rules()
	if err == nil {
		rules.OnLine = f.covered.reach
	}
	return rules, err
}
