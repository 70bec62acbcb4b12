// Package source reads the scripts and sheets of a rule set.
//
// A [Cache] reads and compiles each file once, from a snapshot or else from its folder, and can
// make a snapshot of all that it has read. [Modules] is the "require" of games, bots and tests.
package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"

	"houserules/runtime/play/limit"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/sheet"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// File is a script or sheet as it was read.
type File struct {
	Folder files.Folder
	// Name is relative to Folder, with slashes.
	Name string
	Data []byte
	// Chunk is nil for a sheet.
	Chunk *sandbox.Chunk

	// isMain marks a script that the user named, which may be a link to another folder.
	isMain bool
	// sheets holds a sheet as it was read with each set of options.
	sheets map[string]*sheet.Sheet
}

// Show names the file for messages.
func (f *File) Show() string { return f.Folder.Show(f.Name) }

// Path returns where a file that is not built in lies on disk.
func (f *File) Path() string { return filepath.Join(f.Folder.Dir, f.Name) }

// Line returns a line of a script, counted from 1, or "".
func (f *File) Line(number int) string {
	if f.Chunk == nil {
		return ""
	}
	return f.Chunk.Tree().Line(number)
}

// Sheets returns each reading of a card sheet, in no fixed order.
func (f *File) Sheets() map[string]*sheet.Sheet { return f.sheets }

// Outdated reports whether the file is gone from its folder, or has changed there.
func (f *File) Outdated() bool {
	now, err := f.readFolder(len(f.Data))
	return err != nil || !bytes.Equal(now, f.Data)
}

func (f *File) readFolder(maxBytes int) ([]byte, error) {
	if f.isMain {
		return f.Folder.ReadMain(f.Name, maxBytes)
	}
	return f.Folder.Read(f.Name, maxBytes)
}

// key identifies a file, however the path to its folder was spelt.
type key struct{ folder, name string }

func keyOf(folder files.Folder, name string) key { return key{folder.Key(), path.Clean(name)} }

func (f *File) key() key { return keyOf(f.Folder, f.Name) }

// Cache reads and compiles each file once. Loading a rule set again asks for the same files, so
// after the first load it is only read, and goroutines can share it.
type Cache struct {
	limits limit.Set
	cover  bool
	homes  []Home
	// held is what a snapshot supplies. Its value is nil for a file that the snapshot says is absent.
	held map[key][]byte
	// compiled holds files of another cache, whose compiled form serves if their data is the same.
	compiled map[key]*File

	// files holds nil for a file that was not found.
	files map[key]*File
	order []*File
	edits map[string]*sandbox.Chunk
	trees []*syntax.Tree
}

// NewCache returns an empty cache. With cover, it compiles scripts to report each line that runs.
func NewCache(limits limit.Set, cover bool) *Cache {
	return &Cache{
		limits: limits,
		cover:  cover,
		held:   map[key][]byte{},
		files:  map[key]*File{},
		edits:  map[string]*sandbox.Chunk{},
	}
}

// Reuse saves compiling again the files that another cache has, if it compiles them alike.
func (c *Cache) Reuse(other *Cache) {
	if c.limits == other.limits && c.cover == other.cover {
		c.compiled = other.files
	}
}

// Files lists every script and sheet that was read, in the order first read.
func (c *Cache) Files() []*File { return c.order }

// Trees lists the syntax tree of each script and rule edit, in the order first read.
func (c *Cache) Trees() []*syntax.Tree { return c.trees }

// Tree returns the syntax tree of a script or rule edit, named as in a [fault.Location], or nil.
func (c *Cache) Tree(name string) *syntax.Tree {
	for _, tree := range c.trees {
		if tree.Name == name {
			return tree
		}
	}
	return nil
}

// Line returns the text at a place in a script or rule edit, or "".
func (c *Cache) Line(place fault.Location) string {
	if tree := c.Tree(place.File); tree != nil {
		return tree.Line(place.Line)
	}
	return ""
}

// ErrorAt returns an error at a place that no running Lua points to.
func (c *Cache) ErrorAt(place fault.Location, hint, format string, args ...any) error {
	return &fault.Error{Location: place, Text: c.Line(place), Message: fmt.Sprintf(format, args...), Hint: hint}
}

// read fills in a file's data. It returns nil, and no error, for a missing file.
func (c *Cache) read(file *File, maxBytes int, limitFlag string) (*File, error) {
	file.Name = path.Clean(file.Name)
	if known, isKnown := c.files[file.key()]; isKnown {
		return known, nil
	}
	data, err := c.fetch(file, maxBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.files[file.key()] = nil
		return nil, nil
	case errors.Is(err, files.ErrTooLarge):
		return nil, &fault.Error{
			Location: fault.Location{File: file.Show()},
			Message:  fmt.Sprintf("the file is larger than the limit of %d bytes", maxBytes),
			Hint:     "Raise the limit with " + limitFlag + ".",
		}
	case errors.Is(err, files.ErrOutside):
		return nil, fault.Hintf("A script can read only the files inside its own folder.",
			"cannot read %s: %v", file.Name, err)
	case err != nil:
		return nil, fault.Hintf("", "cannot read %s: %v", file.Show(), err)
	}
	file.Data, file.sheets = data, map[string]*sheet.Sheet{}
	old := c.compiled[file.key()]
	if old != nil && old.Show() == file.Show() && bytes.Equal(old.Data, data) {
		file.Chunk, file.sheets = old.Chunk, maps.Clone(old.sheets)
	}
	if file.Chunk != nil {
		c.trees = append(c.trees, file.Chunk.Tree())
	}
	c.files[file.key()] = file
	c.order = append(c.order, file)
	return file, nil
}

func (c *Cache) fetch(file *File, maxBytes int) ([]byte, error) {
	data, isHeld := c.held[file.key()]
	switch {
	case !isHeld:
		return file.readFolder(maxBytes)
	case data == nil:
		return nil, fs.ErrNotExist
	case len(data) > maxBytes:
		return nil, files.ErrTooLarge
	}
	return data, nil
}

// script returns nil, and no error, for a missing file.
func (c *Cache) script(wanted *File) (*File, error) {
	file, err := c.read(wanted, c.limits.ScriptBytes, "--max-script-bytes")
	if file == nil || file.Chunk != nil {
		return file, err
	}
	inStdlib := file.Folder.IsStdlib()
	options := sandbox.CompileOptions{Limits: c.limits, Cover: c.cover && !inStdlib, Engine: inStdlib}
	file.Chunk, err = sandbox.Compile(file.Show(), file.Data, options)
	if err != nil {
		return nil, err
	}
	c.trees = append(c.trees, file.Chunk.Tree())
	return file, nil
}

// Main compiles the main file of a game, a variant, a bot or a test.
func (c *Cache) Main(script files.Script) (*sandbox.Chunk, error) {
	file, err := c.script(&File{Folder: script.Folder, Name: script.File, isMain: true})
	if err != nil {
		return nil, err
	}
	if file == nil {
		return nil, fault.Usagef("there is no file %s", script.Show())
	}
	return file.Chunk, nil
}

// Edit compiles a rule edit. No two edits may have one name.
func (c *Cache) Edit(name, source string) (*sandbox.Chunk, error) {
	if chunk := c.edits[name]; chunk != nil {
		return chunk, nil
	}
	chunk, err := sandbox.Compile(name, []byte(source), sandbox.CompileOptions{Limits: c.limits, Cover: c.cover})
	if err != nil {
		return nil, err
	}
	c.edits[name] = chunk
	c.trees = append(c.trees, chunk.Tree())
	return chunk, nil
}

// Sheet reads a card sheet, as a script asks for it. The cache supplies the limits.
func (c *Cache) Sheet(folder files.Folder, name string, options sheet.Options) (*sheet.Sheet, error) {
	file, err := c.read(&File{Folder: folder, Name: name}, c.limits.SheetBytes, "--max-sheet-bytes")
	if err != nil {
		return nil, err
	}
	if file == nil {
		hint := fault.Suggest(name, folder.Glob("*"))
		return nil, fault.Hintf(hint, "there is no card sheet %q in %s", name, folder.Name)
	}
	options.MaxBytes, options.MaxCards = c.limits.SheetBytes, c.limits.Cards
	reading := fmt.Sprintf("%#v", options)
	if file.sheets[reading] == nil {
		cards, err := sheet.Read(file.Show(), file.Data, options)
		if err != nil {
			return nil, err
		}
		file.sheets[reading] = cards
	}
	return file.sheets[reading], nil
}
