// Package scaffold starts a designer's own game or variant. It never overwrites a file of theirs.
package scaffold

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"houserules/runtime/play/limit"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/session/edits"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/lazy"
)

//go:embed templates
var templates embed.FS

// fileSet holds the text of files to write, by their paths with slashes.
type fileSet map[string][]byte

var validID = lazy.Regexp(`^[\pL\pN][\pL\pN_-]*$`)

func checkID(name string) error {
	if !validID().MatchString(name) || strings.HasSuffix(name, "_test") {
		return fault.Usagef("%q cannot be a name: use letters, digits, - and _, and do not end with _test", name)
	}
	return nil
}

// Game writes a small working game, with a sheet, a variant, tests and editor settings, in a new folder.
func Game(dir string) (written []string, err error) {
	name := filepath.Base(dir)
	if err := checkID(name); err != nil {
		return nil, err
	}
	made, err := render("templates/game", map[string]string{"Name": name})
	if err != nil {
		return nil, err
	}
	return made.withEditorSettings().write(dir)
}

// Variant writes a variant of a game that changes nothing yet, and a test.
func Variant(game *script.Game, name string) (written []string, err error) {
	if err := checkID(name); err != nil {
		return nil, err
	}
	if slices.Contains(game.AvailableVariants(), name) {
		return nil, fault.Usagef("%s already has a variant named %s", game.Name(), name)
	}
	fields := map[string]any{"Game": game.Name(), "Params": paramLines(game), "Rules": ruleLines(game)}
	made, err := render("templates/variant", fields)
	if err != nil {
		return nil, err
	}
	dir := files.VariantHome(game.Script())
	return fileSet{name + ".lua": made["variant.lua"], name + "_test.lua": made["variant_test.lua"]}.write(dir)
}

func paramLines(game *script.Game) (lines []string) {
	for _, param := range game.Params() {
		comment := strings.TrimSpace(param.Doc + " [" + param.Allowed() + "]")
		lines = append(lines,
			text.Line(fmt.Sprintf("%s = %s, -- %s", param.Name, edits.ParamLiteral(param.Value), comment)))
	}
	return lines
}

// ruleLines gives each rule with the names of its arguments.
func ruleLines(game *script.Game) (lines []string) {
	for _, rule := range game.RuleList() {
		lines = append(lines, text.Line(game.Signature(rule)))
	}
	return lines
}

// LeftBehind says what becomes of the user's own variants of a built-in game, which [Copy] does not
// copy to a folder. It is empty if they have none.
func LeftBehind(id, dir string) string {
	game, _ := files.BuiltInGame(id)
	folder, name := files.OnDisk(files.VariantHome(game)), filepath.Base(dir)
	variants := files.VariantsIn(folder)
	if len(variants) == 0 {
		return ""
	}
	yours := fmt.Sprintf("Your own variants in %s (%s) were not copied.", folder.Name, text.ListSome(variants, 5))
	if name == id {
		return yours + " The copy has the same id, so they apply to it as they are."
	}
	return fmt.Sprintf("%s They stay variants of the built-in %s. To try one with the copy, add --as %[2]s -v %s. "+
		"To move one over, put it in %s and change its of = %[2]q to %[5]q.",
		yours, id, variants[0], files.VariantHome(files.AtPath(filepath.Join(dir, files.GameFile))), name)
}

// Copy writes a built-in game, with its tests and variants, in a new folder under a new id.
func Copy(id, dir string) (written []string, err error) {
	name := filepath.Base(dir)
	if err := checkID(name); err != nil {
		return nil, err
	}
	game, exists := files.BuiltInGame(id)
	if !exists {
		return nil, fault.Usagef("there is no built-in game %q. %s", id, fault.Choices(id, files.BuiltInGames()))
	}
	made := fileSet{}
	for prefix, folder := range map[string]files.Folder{"": game.Folder, "variants": files.BuiltInVariants(id)} {
		for _, file := range folder.AllFiles() {
			if strings.HasSuffix(file, ".record") {
				continue // A playthrough names the game that it was played in.
			}
			data, err := folder.Read(file, 1<<30)
			if err != nil {
				return nil, err
			}
			if path.Ext(file) == ".lua" {
				data, err = renameGame(file, data, id, name)
			}
			if err != nil {
				return nil, err
			}
			made[path.Join(prefix, file)] = data
		}
	}
	return made.withEditorSettings().write(dir)
}

// renameGame gives a game's new id to the variants and tests in a script that name it by its old one.
func renameGame(file string, source []byte, oldID, newID string) ([]byte, error) {
	tree, err := syntax.Parse(file, source, limit.Defaults().Nesting)
	if err != nil {
		return nil, err
	}
	var replacements []syntax.Replacement
	for _, literal := range tree.FieldLiterals(oldID, "of", "game") {
		replacements = append(replacements, syntax.Replacement{Range: literal, Text: syntax.Quote(newID)})
	}
	return []byte(tree.Rewrite(replacements...)), nil
}

func render(dir string, data any) (fileSet, error) {
	made := fileSet{}
	err := fs.WalkDir(templates, dir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		functions := template.FuncMap{"lua": syntax.Quote}
		parsed, err := template.New(path.Base(name)).Funcs(functions).ParseFS(templates, name)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		err = parsed.Execute(&text, data)
		made[strings.TrimSuffix(strings.TrimPrefix(name, dir+"/"), ".tmpl")] = text.Bytes()
		return err
	})
	return made, err
}

// write writes all the files under a folder, or none if any of them exists.
func (f fileSet) write(dir string) (written []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if _, err := os.Lstat(file); err == nil {
			return nil, fault.Usagef("%s exists already, so nothing was written", file)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, fault.Usagef("cannot write %s: %v", file, err)
		}
	}
	return f.overwrite(dir)
}

func (f fileSet) overwrite(dir string) (written []string, err error) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		file := filepath.Join(dir, filepath.FromSlash(name))
		//nolint:gosec // A designer's files are no secret.
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return written, err
		}
		if err := atomicfile.Write(file, f[name]); err != nil {
			return written, err
		}
		written = append(written, file)
	}
	return written, nil
}
