package spec

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/play/limit"
	"houserules/runtime/play/record"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

const (
	testSuffix        = "_test.lua"
	playthroughSuffix = "_test" + record.Extension
)

// Suite is the tests in some folders, and the scripts that they are there to test.
type Suite struct {
	tests []file
	// scripts are the main files of the games and variants.
	scripts []file
}

// file is a test, a playthrough or a script.
type file struct {
	folder files.Folder
	name   string
	// game is the game that the file lies beside, as a rule set names it, and gameID its id. Both
	// are empty if there is none.
	game, gameID string
	// variantID is the variant that the file is named after, or empty.
	variantID string
}

func (f file) show() string { return f.folder.Show(f.name) }

func (f file) path() string { return filepath.Join(f.folder.Dir, f.name) }

// gameFolder returns the folder of the game that the file lies beside, or one with no files.
func (f file) gameFolder() files.Folder {
	game, _ := files.BuiltInGame(f.gameID)
	if !f.folder.BuiltIn() && f.game != "" {
		game, _ = files.FindGame(f.game)
	}
	return game.Folder
}

// beside returns the path of the script that a name, or else an alternative, gives from this
// file's folder. If neither does, it returns the name.
func (f file) beside(name, alternative string) string {
	for _, script := range []string{name, alternative} {
		joined := filepath.Join(f.folder.Name, script)
		if _, err := os.Stat(joined); err == nil && strings.HasSuffix(script, ".lua") && !f.folder.BuiltIn() {
			return joined
		}
	}
	return name
}

func stem(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), "_test")
}

func isTest(name string) bool {
	return strings.HasSuffix(name, testSuffix) || strings.HasSuffix(name, playthroughSuffix)
}

// Find gathers the tests in files and under folders. It skips hidden folders and testdata.
func Find(paths ...string) (*Suite, error) {
	s := &Suite{}
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, fault.Usagef("there is no file or folder %q", root)
		}
		if !info.IsDir() {
			s.addNamed(root)
			continue
		}
		err = walkFolders(root, func(dir string) error {
			s.addFolder(files.OnDisk(dir))
			return nil
		})
		if err != nil {
			return nil, &fault.Error{Message: err.Error(), Cause: err}
		}
	}
	return s, nil
}

func walkFolders(root string, visit func(dir string) error) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return err
		case name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "testdata"):
			return fs.SkipDir
		}
		return visit(filepath.Join(root, name))
	})
}

// addNamed adds a test file, or the tests that are named after a script.
func (s *Suite) addNamed(name string) {
	folder, base := files.OnDisk(filepath.Dir(name)), filepath.Base(name)
	s.add(folder, base)
	if isTest(base) {
		return
	}
	for _, suffix := range []string{testSuffix, playthroughSuffix} {
		if folder.Has(stem(base) + suffix) {
			s.add(folder, stem(base)+suffix)
		}
	}
}

// BuiltIn gathers the shipped tests of some built-in games and their variants, or of them all.
func BuiltIn(ids ...string) (*Suite, error) {
	if len(ids) == 0 {
		ids = files.BuiltInGames()
	}
	s := &Suite{}
	for _, id := range ids {
		game, found := files.BuiltInGame(id)
		if !found {
			return nil, fault.Usagef("there is no built-in game %q. %s", id, fault.Choices(id, files.BuiltInGames()))
		}
		s.addFolder(game.Folder)
		s.addFolder(files.BuiltInVariants(id))
	}
	return s, nil
}

func (s *Suite) addFolder(folder files.Folder) {
	for _, name := range folder.Glob("*") {
		if isTest(name) || strings.HasSuffix(name, ".lua") {
			s.add(folder, name)
		}
	}
}

func (s *Suite) add(folder files.Folder, name string) {
	found := place(folder, name)
	list := &s.tests
	if !isTest(name) {
		list = &s.scripts
		if found.game == "" || found.variantID == "" && name != files.GameFile {
			return
		}
	}
	if !slices.ContainsFunc(*list, func(other file) bool {
		return other.path() == found.path() && other.gameID == found.gameID
	}) {
		*list = append(*list, found)
	}
}

// place works out from where a file lies which game and variant it belongs to.
func place(folder files.Folder, name string) file {
	f := file{folder: folder, name: name}
	script := stem(name) + ".lua"
	of, isVariant := variantOf(folder, script)
	if isVariant {
		f.variantID = stem(name)
	}
	parent := files.OnDisk(filepath.Join(folder.Name, ".."))
	switch {
	case folder.BuiltIn():
		f.game, f.gameID = path.Base(folder.Name), path.Base(folder.Name)
	case folder.Has(files.GameFile):
		f.game, f.gameID = folder.Show(files.GameFile), filepath.Base(folder.Dir)
	case filepath.Base(parent.Dir) == "variants":
		f.game, f.gameID = filepath.Base(folder.Dir), filepath.Base(folder.Dir)
		if beside := files.OnDisk(filepath.Join(parent.Name, "..", "games", f.gameID)); beside.Has(files.GameFile) {
			f.game = beside.Show(files.GameFile)
		}
	case parent.Has(files.GameFile):
		f.game, f.gameID = parent.Show(files.GameFile), filepath.Base(parent.Dir)
	case isVariant:
		f.game, f.gameID = of, of
	}
	return f
}

// files returns what a run must go through, the playthroughs that are yet to be written included.
func (s *Suite) files(options Options) []file {
	files := slices.Clone(s.tests)
	for _, script := range s.scripts {
		missing := script
		missing.name = stem(script.name) + playthroughSuffix
		if options.Update && !script.folder.Has(missing.name) {
			files = append(files, missing)
		}
	}
	slices.SortStableFunc(files, func(a, b file) int { return strings.Compare(a.show(), b.show()) })
	return slices.DeleteFunc(files, func(f file) bool {
		return options.ScenariosOnly && strings.HasSuffix(f.name, playthroughSuffix)
	})
}

// variantOf reports whether a script introduces itself as a variant, and of which game if it spells
// that out. A script with a syntax error counts as one, so that its tests report the error.
func variantOf(folder files.Folder, name string) (game string, isVariant bool) {
	text, err := folder.ReadMain(name, limit.Defaults().ScriptBytes)
	if err != nil || name == files.GameFile {
		return "", false
	}
	tree, err := syntax.Parse(name, text, limit.Defaults().Nesting)
	if err != nil {
		return "", true
	}
	for _, call := range tree.Calls(tree.Main.Expr) {
		if call.Path == "variant.about" && len(call.Expr.Args) > 0 {
			game, _ = syntax.Literal(tree.Field(call.Expr.Args[0], "of"))
			return game, true
		}
	}
	return "", false
}
