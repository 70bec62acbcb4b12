package script

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/sheet"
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

	sheets map[string]*sheet.Sheet // by the declared column types
}

// Show names the file for messages.
func (f *File) Show() string { return f.Folder.Show(f.Name) }

// Path returns where a file that is not built in lies on disk.
func (f *File) Path() string { return filepath.Join(f.Folder.Dir, f.Name) }

// Line returns a line of the file, counted from 1, or "".
func (f *File) Line(number int) string {
	for line := range strings.Lines(string(f.Data)) {
		if number--; number == 0 {
			return strings.TrimRight(line, "\r\n")
		}
	}
	return ""
}

// library reads and compiles each file once. Loading is deterministic, so once the game has
// settled it is only read, and needs no lock.
type library struct {
	limits sandbox.Limits
	cover  bool
	kept   []*File
	files  map[fileKey]*File // nil for a file known to be missing
	order  []*File
	typed  map[*Edit]*sandbox.Chunk
}

type fileKey struct{ folder, dir, name string }

func newLibrary(request Request) *library {
	return &library{
		limits: request.Limits, cover: request.Cover, kept: request.Kept,
		files: map[fileKey]*File{}, typed: map[*Edit]*sandbox.Chunk{},
	}
}

// read returns nil, and no error, for a missing file.
func (l *library) read(folder files.Folder, name string, maxBytes int, flag string) (*File, error) {
	key := fileKey{folder.Name, folder.Dir, name}
	if file, read := l.files[key]; read {
		return file, nil
	}
	if file := l.keptCopy(key); file != nil {
		l.files[key], l.order = file, append(l.order, file)
		return file, nil
	}
	data, err := folder.Read(name, maxBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		l.files[key] = nil
		return nil, nil
	case errors.Is(err, files.ErrTooLarge):
		return nil, &fault.Error{
			Place:   fault.Place{File: folder.Show(name)},
			Message: fmt.Sprintf("the file is larger than the limit of %d bytes", maxBytes),
			Hint:    "Raise the limit with " + flag + ".",
		}
	case err != nil:
		return nil, &fault.Error{
			Message: fmt.Sprintf("cannot read %s: %v", name, err),
			Hint:    "A script can read only the files inside its own folder.",
		}
	}
	file := &File{Folder: folder, Name: name, Data: data, sheets: map[string]*sheet.Sheet{}}
	l.files[key], l.order = file, append(l.order, file)
	return file, nil
}

// script returns nil, and no error, for a missing file.
func (l *library) script(folder files.Folder, name string) (*File, error) {
	file, err := l.read(folder, name, l.limits.ScriptBytes, "--max-script-bytes")
	if file == nil || file.Chunk != nil {
		return file, err
	}
	engine := folder.BuiltIn() && folder.Name == files.Stdlib.Name
	file.Chunk, err = sandbox.Compile(file.Show(), file.Data,
		sandbox.CompileOptions{Limits: l.limits, Cover: l.cover && !engine, Engine: engine})
	return file, err
}

func (l *library) main(script files.Script) (*sandbox.Chunk, error) {
	file, err := l.script(script.Folder, script.File)
	if err != nil {
		return nil, err
	}
	if file == nil {
		return nil, fault.Usagef("there is no file %s", script.Show())
	}
	return file.Chunk, nil
}

func (l *library) edit(edit *Edit) (chunk *sandbox.Chunk, err error) {
	if chunk = l.typed[edit]; chunk == nil {
		chunk, err = sandbox.Compile(edit.Name, []byte(edit.Source), sandbox.CompileOptions{Limits: l.limits, Cover: l.cover})
		l.typed[edit] = chunk
	}
	return chunk, err
}

func (l *library) sheet(folder files.Folder, name string, types map[string]sheet.Type) (*sheet.Sheet, error) {
	file, err := l.read(folder, name, l.limits.SheetBytes, "--max-sheet-bytes")
	if err != nil {
		return nil, err
	}
	if file == nil {
		return nil, &fault.Error{
			Message: fmt.Sprintf("there is no card sheet %q in %s", name, folder.Name),
			Hint:    fault.Suggest(name, folder.Glob("*")),
		}
	}
	key := fmt.Sprint(types)
	if file.sheets[key] == nil {
		cards, err := sheet.Read(file.Show(), file.Data, sheet.Options{Types: types, MaxBytes: l.limits.SheetBytes, MaxCards: l.limits.Cards})
		if err != nil {
			return nil, err
		}
		file.sheets[key] = cards
	}
	return file.sheets[key], nil
}

// line returns the text at a place, or "".
func (l *library) line(place fault.Place) string {
	for _, file := range l.order {
		if file.Show() == place.File {
			return file.Line(place.Line)
		}
	}
	for edit := range l.typed {
		if edit.Name == place.File {
			return (&File{Data: []byte(edit.Source)}).Line(place.Line)
		}
	}
	return ""
}

// faultAt returns an error at a place that no running Lua points to.
func (l *library) faultAt(place fault.Place, hint, format string, args ...any) error {
	return &fault.Error{Place: place, Text: l.line(place), Message: fmt.Sprintf(format, args...), Hint: hint}
}
