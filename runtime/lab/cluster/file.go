package cluster

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"houserules/runtime/rules/files/atomicfile"
)

// Format is a kind of stored file.
type Format string

// version is that of every format here. Raise it when a stored field, or the meaning of a
// measure, changes. Version 1 lacks some fields, and is read as it is.
const version = 2

// envelope wraps stored content, so that a wrong, newer, cut or altered file is told from a good one.
type envelope struct {
	Format  string          `json:"format"`
	Version int             `json:"version"`
	SHA256  string          `json:"sha256"`
	Content json.RawMessage `json:"content"`
}

func (f Format) name() string { return "houserules " + string(f) }

// checksum ignores spacing, so that a file may be reformatted.
func checksum(content []byte) string {
	var compact bytes.Buffer
	_ = json.Compact(&compact, content) // bad content gives a sum that matches nothing
	return fmt.Sprintf("%x", sha256.Sum256(compact.Bytes()))
}

// Encode returns a file's bytes.
func (f Format) Encode(value any) ([]byte, error) {
	content, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(envelope{f.name(), version, checksum(content), content})
	return append(data, '\n'), err
}

// Write stores a value atomically.
func (f Format) Write(path string, value any) error {
	data, err := f.Encode(value)
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

// Read loads a stored value. The error for a missing file is [os.ErrNotExist].
func (f Format) Read(path string, value any) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var stored envelope
	decoder := json.NewDecoder(file)
	var pathError *os.PathError
	err = decoder.Decode(&stored)
	switch {
	case errors.As(err, &pathError):
		return err
	case errors.Is(err, io.EOF):
		return fmt.Errorf("%s is empty: the run that was to write it did not finish", path)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s is truncated", path)
	case err != nil || stored.Format != f.name():
		return fmt.Errorf("%s is not a %s", path, f.name())
	case stored.Version < 1 || stored.Version > version:
		return fmt.Errorf("%s is in version %d of the %s format, and this build reads up to version %d",
			path, stored.Version, f, version)
	case stored.SHA256 != checksum(stored.Content) || json.Unmarshal(stored.Content, value) != nil:
		return fmt.Errorf("%s is damaged: its checksum does not match", path)
	case decoder.More():
		return fmt.Errorf("%s goes on after the %s; keep each in a file of its own", path, f)
	}
	return nil
}
