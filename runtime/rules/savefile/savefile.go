// Package savefile reads and writes records as files.
//
// It holds the one rule for paths in them: a path to a game or a variant starts from the record's
// own folder, so that the record opens from anywhere and can move with its game.
package savefile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/play/limit"
	"houserules/runtime/play/record"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// Is reports whether a name is that of a saved game or of a test that holds one, rather than of a game.
func Is(name string) bool {
	if strings.HasSuffix(name, record.Extension) {
		return true
	}
	if !strings.HasSuffix(name, ".lua") {
		return isFile(name)
	}
	text, _ := os.ReadFile(name) // Whoever reads it next says why it cannot be read.
	return record.Is(recordIn(name, text))
}

// Text returns a record as the text of a file at some path.
func Text(path string, saved *record.Record) string {
	folder, _ := filepath.Abs(filepath.Dir(path))
	return renameScripts(saved, func(name string) string {
		if !isScript(name) {
			return name
		}
		if isFile(name + ".lua") {
			name += ".lua"
		}
		absolute, _ := filepath.Abs(name)
		relative, err := filepath.Rel(folder, absolute)
		if err != nil {
			return absolute
		}
		return filepath.ToSlash(relative)
	}).String()
}

// Write writes a record's file, whole or not at all. Its folder must exist.
func Write(path string, saved *record.Record) error {
	return atomicfile.Write(path, []byte(Text(path, saved)))
}

// Read opens a record's file.
func Read(path string) (*record.Record, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, &fault.Error{Message: err.Error(), Cause: err}
	}
	return Parse(path, recordIn(path, data))
}

// recordIn returns a file's text or, for a Lua test, that of the first record that it holds.
func recordIn(path string, data []byte) string {
	if !strings.HasSuffix(path, "_test.lua") || len(data) > limit.Defaults().ScriptBytes {
		return string(data)
	}
	tree, err := syntax.Parse(path, data, limit.Defaults().Nesting)
	if err != nil {
		return string(data)
	}
	for _, literal := range tree.Texts() {
		held := strings.TrimSpace(literal.Value)
		if record.Is(held) {
			return held
		}
	}
	return string(data)
}

// Parse reads the text of a file at some path. The paths in the result start from the current
// folder. A name that leads to no script from the file's folder is left as it is, since it may be an id.
func Parse(path, text string) (*record.Record, error) {
	saved, err := record.Parse(path, text)
	if err != nil {
		return nil, err
	}
	return renameScripts(saved, func(name string) string {
		beside := filepath.Join(filepath.Dir(path), name)
		if filepath.IsAbs(name) || !isScript(beside) {
			return name
		}
		return shortened(beside)
	}), nil
}

func renameScripts(saved *record.Record, rename func(name string) string) *record.Record {
	return saved.MapRules(func(rules record.RuleSet) record.RuleSet {
		rules.Game = rename(rules.Game)
		rules.Variants = slices.Clone(rules.Variants)
		for i, name := range rules.Variants {
			rules.Variants[i] = rename(name)
		}
		return rules
	})
}

func isScript(path string) bool {
	return isFile(filepath.Join(path, files.GameFile)) || isFile(strings.TrimSuffix(path, ".lua")+".lua")
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// shortened starts a path from the current folder, if that makes it shorter.
func shortened(path string) string {
	here, _ := os.Getwd()
	relative, err := filepath.Rel(here, path)
	if err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}
