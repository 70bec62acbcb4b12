// Package sandbox is a correct, deterministic and bounded Lua 5.1 on gopher-lua.
//
// [Compile] parses a script, rewrites its syntax tree and hands it to gopher-lua's
// compiler. The rewrite steers around that compiler's faults, counts steps, and sends
// table writes, ".." and "%" through the Go functions in operators.go. The resulting
// [Chunk] is immutable and can be shared between goroutines.
//
// A [State] runs chunks with this package's own libraries, and belongs to one goroutine.
// [State.Protect] and [State.Aside] are the only ways in. Go functions called from Lua
// leave through [Fail], [Raise] or [Unwind], and pay for their work with [Charge].
//
// When loading is over, [State.Freeze] makes all that was loaded read-only, and
// [State.Specialise] uses that fact to make it faster.
//
// Every instruction remembers the piece of source it came from, so an error can name the
// variable at fault at no cost to code that runs well.
package sandbox
