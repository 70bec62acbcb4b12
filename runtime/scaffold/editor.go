package scaffold

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"houserules/stdlib"
)

// AnnotationsDir holds a copy of stdlib for lua-language-server. Games never load it.
const AnnotationsDir = ".houserules"

const (
	settingsFile = ".luarc.json"
	settings     = `{
  "runtime.version": "Lua 5.1",
  "runtime.path": ["?.lua"],
  "workspace.library": ["` + AnnotationsDir + `"],
  "workspace.checkThirdParty": false
}
`
)

func (f fileSet) withEditorSettings() fileSet {
	f[settingsFile] = []byte(settings)
	_ = fs.WalkDir(stdlib.Files, ".", func(name string, entry fs.DirEntry, _ error) (err error) {
		if !entry.IsDir() && !isTest(name) {
			f[path.Join(AnnotationsDir, name)], err = stdlib.Files.ReadFile(name)
		}
		return err
	}) // Embedded files cannot fail to be read.
	return f
}

func isTest(name string) bool {
	matches, _ := path.Match("*_test.lua", path.Base(name))
	return matches
}

// Editor gives a folder editor settings, unless it has some, and brings its copy of the
// annotations up to date.
func Editor(dir string) (written []string, err error) {
	made := fileSet{}.withEditorSettings()
	if _, err := os.Lstat(filepath.Join(dir, settingsFile)); err == nil {
		delete(made, settingsFile)
	}
	return made.overwrite(dir)
}
