package repl

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestFrontEndsNeverHoldTheScripts(t *testing.T) {
	own, _ := filepath.Glob("*.go")
	below, _ := filepath.Glob("*/*.go")
	require.NotEmpty(t, below)
	for _, path := range append(own, below...) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		require.NoError(t, err)
		for _, imported := range file.Imports {
			assert.NotRegexp(t, `rules/script|session/edits|lab/study|gopher-lua`, imported.Path.Value, path)
		}
		for node := range ast.Preorder(file) {
			if call, isCall := node.(*ast.CallExpr); isCall {
				method, isMethod := call.Fun.(*ast.SelectorExpr)
				assert.False(t, isMethod && method.Sel.Name == "Game" && len(call.Args) == 0, "%s calls Game", path)
			}
		}
	}
}
