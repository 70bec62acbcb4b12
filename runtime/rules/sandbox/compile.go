package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// CompileOptions say how to compile a script.
type CompileOptions struct {
	Limits Limits
	// Cover makes each statement report to [Options].Cover.
	Cover bool
	// Engine hides the script's frames in errors, which then point at the user's calling line.
	Engine bool
}

// Chunk is a compiled script. It can be shared between states and goroutines.
type Chunk struct {
	name   string
	tree   *syntax.Tree
	engine bool
	lines  []int
	proto  *lua.FunctionProto
}

// Name returns the file name given to [Compile].
func (c *Chunk) Name() string { return c.name }

// Source returns the text given to [Compile].
func (c *Chunk) Source() string { return c.tree.Source }

// Tree returns the script's resolved syntax tree.
func (c *Chunk) Tree() *syntax.Tree { return c.tree }

// Lines returns, in order, the lines on which a statement starts. The caller must not change it.
func (c *Chunk) Lines() []int { return c.lines }

// ErrIncomplete is the Cause of a syntax error that more lines could mend.
var ErrIncomplete = syntax.ErrIncomplete

func shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "..."
}

func (c *Chunk) errorAt(line int, hint, format string, args ...any) *fault.Error {
	return c.tree.ErrorAt(line, hint, format, args...)
}

// Compile compiles a script. Its error is a *fault.Error, which matches [ErrIncomplete]
// if more lines could complete the script.
func Compile(name string, source []byte, o CompileOptions) (*Chunk, error) {
	o.Limits = o.Limits.withDefaults()
	if len(source) > o.Limits.ScriptBytes {
		return nil, &fault.Error{
			Place:   fault.Place{File: name},
			Message: fmt.Sprintf("the script is larger than the limit of %d bytes", o.Limits.ScriptBytes),
			Hint:    raiseWith("--max-script-bytes"),
		}
	}
	tree, err := syntax.Parse(name, source, o.Limits.Nesting)
	if err != nil {
		return nil, err
	}
	chunk := &Chunk{name: name, tree: tree, engine: o.Engine}
	if err := chunk.generate(tree.Statements(), o); err != nil {
		return nil, err
	}
	return chunk, nil
}

func (c *Chunk) generate(statements []ast.Stmt, o CompileOptions) (err error) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case *fault.Error:
			err = problem
		default:
			err = c.errorAt(0, splitHint, "the script could not be compiled: %v", problem)
		}
	}()
	r := newRewriter(c, o)
	main := r.function(&ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: statements})
	c.lines = slices.Sorted(maps.Keys(r.lines))
	c.proto, err = lua.Compile(main.Stmts, c.name)
	if problem := (*lua.CompileError)(nil); errors.As(err, &problem) {
		return c.errorAt(r.siteOf(problem.Line).line, splitHint, "this function is too large: %s", problem.Message)
	}
	r.link(c.proto)
	return nil
}

const splitHint = "Split it into smaller functions, or keep related values in one table."

// origin ties a compiled function to its source. It is kept among the function's constants.
type origin struct {
	hidden
	chunk *Chunk
	// sites has an entry for each instruction.
	sites []*site
	// folded marks the result of [specialiser.fold], which must not be folded again.
	folded bool
}

func originOf(proto *lua.FunctionProto) *origin {
	for _, constant := range slices.Backward(proto.Constants) {
		if found, ok := constant.(*origin); ok {
			return found
		}
	}
	return nil
}

// link finishes what gopher-lua's compiler made of the rewritten tree: it turns site
// numbers back into lines, and placeholders into constants.
func (r *rewriter) link(proto *lua.FunctionProto) {
	proto.LineDefined = r.siteOf(proto.LineDefined).line
	proto.LastLineDefined = r.siteOf(proto.LastLineDefined).line
	proto.IsVarArg &^= lua.VarArgNeedsArg
	// The compiler leaves kilobytes of spare room in each of these.
	proto.Code, proto.DbgSourcePositions = slices.Clone(proto.Code), slices.Clone(proto.DbgSourcePositions)
	proto.DbgCalls, proto.DbgLocals = nil, nil

	for i, constant := range proto.Constants {
		if constant == lua.LNumber(0) {
			proto.Constants[i] = lua.LNumber(0) // A folded -0 would stand for every 0 in the function.
		}
	}
	pool := constantPool{proto: proto}
	sites := make([]*site, len(proto.Code))
	for pc, word := range proto.Code {
		at := r.siteOf(proto.DbgSourcePositions[pc])
		sites[pc], proto.DbgSourcePositions[pc] = at, at.line
		switch code := instruction(word); {
		case code.op() == lua.OP_GETGLOBAL && at.constant != nil:
			proto.Code[pc] = uint32(encodeBx(lua.OP_LOADK, code.a(), pool.index(at.constant)))
		case code.op() == lua.OP_TAILCALL && !at.tailCall:
			proto.Code[pc] = uint32(encode(lua.OP_CALL, code.a(), code.b(), 0))
		}
	}
	if len(proto.Constants) > largestBx || len(proto.DbgUpvalues) > largestA {
		panic(r.chunk.errorAt(proto.LineDefined, splitHint, "this function uses too many different values"))
	}
	proto.Constants = append(proto.Constants, &origin{chunk: r.chunk, sites: sites})
	for _, inner := range proto.FunctionPrototypes {
		r.link(inner)
	}
}
