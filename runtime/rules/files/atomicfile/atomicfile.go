// Package atomicfile writes a file whole or not at all.
//
// [Write] saves bytes, [Create] streams them, and [Check] refuses a path before a long run
// is spent on it. The new content goes to a temporary file in the same folder, which then
// takes the old file's name and permissions. A symbolic link is followed, not replaced.
// What cannot be replaced, such as /dev/stdout, a pipe or NUL, is written to directly.
//
// Windows does not promise that a rename is atomic, so there a power cut during one can lose the file.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// File is a file being written. Nothing shows at its path until Commit.
type File struct {
	out      *os.File
	path     string // as the user gave it
	replaces string // the path that out is renamed to; empty when out is written directly
	borrowed bool   // out is a standard stream, and stays open
	failed   error  // the first failed write
	finished bool
}

// Write replaces the file at path with data.
func Write(path string, data []byte) error {
	file, err := Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Commit()
}

// Check reports why path could not be written, and leaves what is there untouched.
func Check(path string) error {
	if info, err := os.Stat(path); err == nil && isStream(info) {
		return nil // opening a pipe would block, and closing it would end its reader's input
	}
	file, err := Create(path)
	if err == nil {
		file.Discard()
	}
	return err
}

// Create starts a file at path. The caller should defer Discard, and end with Commit.
func Create(path string) (*File, error) {
	file := &File{path: path}
	if err := file.open(); err != nil {
		return nil, file.describe(err)
	}
	return file, nil
}

func (f *File) open() error {
	info, err := os.Stat(f.path)
	switch {
	case f.path == "":
		return errors.New("the file name is empty")
	case errors.Is(err, fs.ErrNotExist):
		return f.openTemporary()
	case err != nil:
		return err
	case info.IsDir():
		return errors.New("it is a folder")
	}
	f.out = standardStream(info)
	if f.out != nil {
		f.borrowed = true
		return nil
	}
	// A rename would replace even a read-only file, so ask for it as a plain write does.
	f.out, err = os.OpenFile(f.path, os.O_WRONLY, 0)
	if err != nil || isStream(info) {
		return err
	}
	_ = f.out.Close()
	if err := f.openTemporary(); err != nil {
		return err
	}
	_ = f.out.Chmod(info.Mode().Perm()) // some file systems have no permissions
	return nil
}

func (f *File) openTemporary() (err error) {
	f.replaces = followLinks(f.path)
	folder, _ := filepath.Split(f.replaces)
	f.out, err = os.OpenFile(folder+"."+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no folder %s", filepath.Clean(folder))
	}
	return err
}

// followLinks returns the file that path names, which need not exist yet.
func followLinks(path string) string {
	const mostLinks = 64
	for range mostLinks {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			folder, _ := filepath.Split(path)
			target = folder + target
		}
		path = target
	}
	return path
}

func isStream(info fs.FileInfo) bool { return !info.Mode().IsRegular() && !info.IsDir() }

// standardStream returns the process's own output if that is the file described. Replacing
// or reopening it would lose what else is printed there.
func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if own, err := stream.Stat(); err == nil && info.Mode()&os.ModeDevice == 0 && os.SameFile(info, own) {
			return stream
		}
	}
	return nil
}

// Write adds data to the file. After a failed write, Commit fails too.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.out.Write(data)
	if err != nil && f.failed == nil {
		f.failed = f.describe(err)
	}
	return n, f.failed
}

// Commit puts the file in place. If it fails, the old file is as it was.
func (f *File) Commit() error {
	defer f.Discard()
	if f.failed != nil || f.replaces == "" {
		return f.failed
	}
	if err := f.out.Sync(); err != nil {
		return f.describe(err)
	}
	if err := f.out.Close(); err != nil { // Windows cannot rename an open file
		return f.describe(err)
	}
	// On Windows a rename fails while another program reads the file, so robustio tries again.
	if err := robustio.Rename(f.out.Name(), f.replaces); err != nil {
		return f.describe(err)
	}
	f.finished = true
	syncFolder(filepath.Dir(f.replaces))
	return nil
}

// syncFolder makes a rename survive a power cut, on the systems that can sync a folder.
func syncFolder(path string) {
	folder, err := os.Open(path)
	if err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// Discard abandons the file. After Commit it does nothing.
func (f *File) Discard() {
	if f.finished || f.borrowed {
		return
	}
	f.finished = true
	_ = f.out.Close()
	if f.replaces != "" {
		_ = os.Remove(f.out.Name())
	}
}

// describe names the user's path in place of the temporary one.
func (f *File) describe(err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}
