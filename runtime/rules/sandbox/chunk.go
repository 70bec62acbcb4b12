package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/play/limit"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// CompileOptions say how to compile a script.
type CompileOptions struct {
	Limits limit.Set
	// Cover makes each statement report to [Options].Cover.
	Cover bool
	// Engine hides the script's frames in errors, which then point at the user's calling line.
	Engine bool
}

// Chunk is a script that is ready to run. It can be shared between states and goroutines.
type Chunk struct {
	tree    *syntax.Tree
	options CompileOptions
	lines   []int
	// sites holds the source of the bytecode, which carries indexes of it in place of line numbers.
	sites []Site
	// prices holds the steps for entering each function, and for each pass of each loop.
	prices    map[syntax.Node]int
	tailCalls map[*ast.FuncCallExpr]bool
	proto     *lua.FunctionProto
}

// Name returns the file name given to [Compile].
func (c *Chunk) Name() string { return c.tree.Name }

// Source returns the text given to [Compile].
func (c *Chunk) Source() string { return c.tree.Source }

// Tree returns the script's resolved syntax tree.
func (c *Chunk) Tree() *syntax.Tree { return c.tree }

// Lines returns, in order, the lines on which a statement starts. The caller must not change it.
func (c *Chunk) Lines() []int { return c.lines }

// Covered reports whether each statement must call [Cover].
func (c *Chunk) Covered() bool { return c.options.Cover }

// Price returns the steps that are charged on entering a function, or on each pass of a loop.
func (c *Chunk) Price(functionOrLoop syntax.Node) int { return c.prices[functionOrLoop] }

// IsTailCall reports whether a call takes its caller's place, and so does not count as nested.
func (c *Chunk) IsTailCall(call *ast.FuncCallExpr) bool { return c.tailCalls[call] }

// Compile compiles a script. Its error is a *fault.Error, which matches [syntax.ErrIncomplete]
// if more lines could complete the script.
func Compile(name string, source []byte, o CompileOptions) (*Chunk, error) {
	o.Limits = o.Limits.WithDefaults()
	if len(source) > o.Limits.ScriptBytes {
		return nil, &fault.Error{
			Location: fault.Location{File: name},
			Message:  fmt.Sprintf("the script is larger than the limit of %d bytes", o.Limits.ScriptBytes),
			Hint:     limit.RaisedBy("--max-script-bytes"),
		}
	}
	tree, err := syntax.Parse(name, source, o.Limits.Nesting)
	if err != nil {
		return nil, err
	}
	chunk := &Chunk{
		tree: tree, options: o, sites: []Site{{Node: tree.Main.Expr}},
		prices: map[syntax.Node]int{}, tailCalls: map[*ast.FuncCallExpr]bool{},
	}
	chunk.sites[0].Chunk = chunk
	if err := chunk.generate(); err != nil {
		return nil, err
	}
	return chunk, nil
}

const splitHint = "Split it into smaller functions, or keep related values in one table."

func (c *Chunk) generate() (err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case *fault.Error:
			err = problem
		default:
			err = c.tree.ErrorAt(0, splitHint, "the script could not be compiled: %v", problem)
		}
	}()
	r := &rewriter{Chunk: c, lines: map[int]bool{}, callable: map[*syntax.Variable]bool{}}
	wrapper, err := lua.Compile(r.script(), c.Name())
	var problem *lua.CompileError
	if errors.As(err, &problem) {
		line := c.site(problem.Line).Node.Line()
		return c.tree.ErrorAt(line, splitHint, "this function is too large: %s", problem.Message)
	}
	c.lines = slices.Sorted(maps.Keys(r.lines))
	c.proto = wrapper.FunctionPrototypes[0]
	c.label(c.proto)
	return nil
}

// site returns the site whose index the bytecode gives as a line number.
func (c *Chunk) site(line int) *Site {
	if line < 0 || line >= len(c.sites) {
		line = 0
	}
	return &c.sites[line]
}

// origin ties bytecode to its source. It is the last of a function's constants.
type origin struct {
	hidden
	*Site
}

// originOf returns the site of a function's definition, or nil if it was not made by [Compile].
func originOf(function *lua.LFunction) *Site {
	if function.IsG || len(function.Proto.Constants) == 0 {
		return nil
	}
	found, _ := function.Proto.Constants[len(function.Proto.Constants)-1].(origin)
	return found.Site
}

// label gives each function its origin and its true lines.
func (c *Chunk) label(proto *lua.FunctionProto) {
	const mostUpvalues = 255
	site := c.site(proto.LineDefined)
	proto.LineDefined, proto.LastLineDefined = site.Node.Line(), site.Node.LastLine()
	if len(proto.DbgUpvalues) > mostUpvalues {
		panic(c.tree.ErrorAt(proto.LineDefined, splitHint, "this function uses too many different values"))
	}
	proto.IsVarArg &^= lua.VarArgNeedsArg
	for i, constant := range proto.Constants {
		if constant == lua.LNumber(0) {
			proto.Constants[i] = lua.LNumber(0) // A folded -0 would stand for every 0 in the function.
		}
	}
	proto.Constants = append(proto.Constants, origin{Site: site})
	// The compiler leaves kilobytes of spare room in each of these.
	proto.Code, proto.DbgSourcePositions = slices.Clone(proto.Code), slices.Clone(proto.DbgSourcePositions)
	proto.DbgCalls, proto.DbgLocals = nil, nil
	for _, inner := range proto.FunctionPrototypes {
		c.label(inner)
	}
}
