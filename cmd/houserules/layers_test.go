package main

import (
	"go/build"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImportsPointDownTheArchitecturesTable(t *testing.T) {
	var layers []string
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z/]+)` \\|").FindAllStringSubmatch(readPage(t, "docs/architecture.md"), -1) {
		layers = append(layers, row[1])
	}
	folders, err := filepath.Glob("../../runtime/*")
	require.NoError(t, err)
	for _, folder := range folders {
		assert.Contains(t, layers, "runtime/"+filepath.Base(folder))
	}
	for index, layer := range layers {
		found, err := build.ImportDir(filepath.Join("../..", layer), 0)
		require.NoError(t, err)
		for _, imported := range found.Imports {
			if own, isOwn := strings.CutPrefix(imported, "houserules/"); isOwn {
				assert.Contains(t, layers[index+1:], own, "%s imports %s", layer, own)
			}
			if index >= slices.Index(layers, "runtime/lab/sim") {
				assert.NotContains(t, imported, "gopher-lua", layer)
			}
		}
	}
}
