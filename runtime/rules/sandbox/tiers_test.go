package sandbox_test

import (
	"houserules/runtime/rules/compile"
	"houserules/runtime/rules/sandbox"
)

// The package's own tests run on both tiers, but cannot import the compiler, which imports the package.
func init() { sandbox.AttachCompiler = compile.Attach }
