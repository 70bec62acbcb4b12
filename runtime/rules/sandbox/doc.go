// Package sandbox is a correct, deterministic and bounded Lua 5.1 on gopher-lua.
//
// [Compile] parses a script, rewrites its syntax tree and hands it to gopher-lua's compiler. The
// rewrite steers around that compiler's faults, counts steps, and turns each operator into a call
// of the Go function that defines it, such as [Index] or [Equal]. The resulting [Chunk] is
// immutable and can be shared between goroutines.
//
// A [State] runs chunks with this package's own libraries, and belongs to one goroutine.
// [State.Enter], [State.Protect] and [State.OnSpareThread] are the only ways in. A function written in Go
// is a [Code]: it reads its arguments from a [Frame], pays for its work with [Frame.Charge], and
// calls Lua with [Frame.Call].
//
// When loading is over, [State.Freeze] makes all that was loaded read-only. A [Compiler] may then
// turn the frozen functions into Code too. It uses the same values, operators, prices and errors
// as the interpreter, so the two tiers give the same results.
//
// Every operation knows its [Site], so an error can name the variable at fault.
package sandbox
