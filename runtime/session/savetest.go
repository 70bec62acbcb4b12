package session

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"houserules/runtime/play/record"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/session/testgen"
	"houserules/runtime/text"
)

// SavedTest says what keeping a game as a test did.
type SavedTest struct {
	Path string
	// Run holds the arguments of the command that runs it.
	Run []string
	// Seed is that of the random game that was kept because the open one never met the change, or 0.
	Seed uint64
	// Guards says where the game goes differently without the change, if there is one.
	Guards string
	Notes  []string
}

// Test keeps a game as a regression test, which fails without the session's change. That is its
// edits and settings, or else the variant in force that the path is named after, or else the last.
// A path that ends in .record gets a playthrough, and any other a Lua test.
func (v *Saves) Test(ctx context.Context, path string, overwrite Overwrite) (SavedTest, error) {
	path = v.testPath(path)
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	search := testgen.Search{Played: v.s.timeline, VariantFiles: v.variantFiles, Describe: v.s.describe}
	best, err := search.Find(ctx, strings.TrimSuffix(stem, "_test"))
	if err != nil {
		return SavedTest{}, v.s.redactIfHidden(err)
	}
	content := savefile.Text(path, best.Record)
	if filepath.Ext(path) == ".lua" {
		content = best.AsLua(content)
	}
	if err := write(path, content, overwrite); err != nil {
		return SavedTest{}, err
	}
	run := append([]string{"test", path}, v.s.Game().Options().Limits.Args()...)
	saved := SavedTest{Path: path, Run: run, Seed: best.Seed, Guards: best.Guards}
	if best.Seed == 0 {
		v.s.Recovery.markSaved()
	}
	if len(best.Unmet) > 0 {
		saved.Notes = append(saved.Notes,
			"the test would still pass without the change to "+text.ListOr(best.Unmet)+".")
	}
	if len(best.Record.LastRules().Edits) > 0 {
		saved.Notes = append(saved.Notes,
			"the test holds its own copy of your edits. Save them as a variant first, and it guards that file.")
	}
	if !strings.HasSuffix(stem, "_test") {
		saved.Notes = append(saved.Notes,
			fmt.Sprintf("houserules test finds by itself only names that end in _test%s.", filepath.Ext(path)))
	}
	return saved, nil
}

// testPath returns the file for a test's name. The id of one of the user's variants puts it beside that.
func (v *Saves) testPath(name string) string {
	extension := filepath.Ext(name)
	if extension == ".lua" || extension == record.Extension {
		return name
	}
	name = strings.TrimSuffix(name, "_test")
	variant, err := variantPath(v.s.Game(), name)
	if err == nil && exists(variant) {
		name = strings.TrimSuffix(variant, ".lua")
	}
	return name + "_test.lua"
}
