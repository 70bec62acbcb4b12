package main

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// layers lists the parts of the program from the top. Each imports only itself and those below.
var layers = []string{
	"cmd", "repl", "runtime/scaffold", "runtime/spec", "runtime/session", "runtime/publish",
	"runtime/lab", "runtime/rules", "runtime/play", "runtime/text", "stdlib", "games", "variants",
}

func layerOf(path string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return strings.HasPrefix(path+"/", layer+"/") })
}

// projectPackages returns the imports of each package, by its path in the project.
func projectPackages(t *testing.T) map[string][]string {
	packages := map[string][]string{}
	err := fs.WalkDir(os.DirFS("../.."), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == "." {
			return err
		}
		if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata" {
			return fs.SkipDir
		}
		found, _ := build.ImportDir(filepath.Join("../..", path), 0)
		if len(found.GoFiles) > 0 {
			packages[path] = found.Imports
		}
		return nil
	})
	require.NoError(t, err)
	require.Contains(t, packages, "runtime/play/table")
	return packages
}

func TestImportsPointDownTheLayers(t *testing.T) {
	for path, imports := range projectPackages(t) {
		layer := layerOf(path)
		require.GreaterOrEqual(t, layer, 0, "%s is in no layer", path)
		for _, imported := range imports {
			own, isOwn := strings.CutPrefix(imported, "houserules/")
			if isOwn {
				assert.GreaterOrEqual(t, layerOf(own), layer, "%s imports %s", path, own)
			}
		}
	}
}

func TestPlayAndSimulationKnowNothingOfLua(t *testing.T) {
	for path, imports := range projectPackages(t) {
		if layerOf(path) >= layerOf("runtime/play") || path == "runtime/lab/sim" {
			for _, imported := range imports {
				assert.NotContains(t, imported, "gopher-lua", path)
				assert.NotContains(t, imported, "runtime/rules", path)
			}
		}
	}
}

func TestFrontEndsCannotReachTheGameBehindTheSession(t *testing.T) {
	for path, imports := range projectPackages(t) {
		if layerOf(path) == layerOf("repl") {
			assert.NotContains(t, imports, "houserules/runtime/session/timeline", path)
		}
	}
}
