package cluster

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// spool holds the rows of a run's games on disk. What lies past its size is from a killed run,
// and is written again. A nil spool holds nothing.
type spool struct {
	file        *os.File
	size        int64
	removeLater bool
}

// openSpool opens the spool of a checkpoint or, without one, a temporary file.
func openSpool(checkpoint *Checkpoint) (*spool, error) {
	if checkpoint != nil {
		file, err := os.OpenFile(checkpoint.path("rows.csv"), os.O_RDWR|os.O_CREATE, 0o666)
		return &spool{file: file}, err
	}
	file, err := os.CreateTemp("", "houserules-rows-")
	if err != nil {
		return nil, err
	}
	// Where the system lets an open file be removed, even a killed run leaves nothing behind.
	removal := os.Remove(file.Name())
	return &spool{file: file, removeLater: removal != nil}, nil
}

// resume keeps the first bytes of the file.
func (s *spool) resume(size int64) error {
	if s == nil {
		return nil
	}
	info, err := s.file.Stat()
	if err != nil {
		return err
	}
	if info.Size() < size {
		return fmt.Errorf("%s is truncated", s.file.Name())
	}
	s.size = size
	return nil
}

func (s *spool) Write(data []byte) (int, error) {
	written, err := s.file.WriteAt(data, s.size)
	s.size += int64(written)
	return written, err
}

func (s *spool) reader() io.Reader { return io.NewSectionReader(s.file, 0, s.size) }

func (s *spool) close() error {
	if s == nil {
		return nil
	}
	err := s.file.Close()
	if s.removeLater {
		err = errors.Join(err, os.Remove(s.file.Name()))
	}
	return err
}
