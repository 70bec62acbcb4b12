package repl

import (
	"fmt"
	"os"
	"strings"

	"github.com/peterh/liner"

	"houserules/runtime/session/statedir"
	"houserules/runtime/text"
)

const (
	historyHeader = "houserules history 1"
	longestEntry  = 4000
)

// history is the lines typed in all sessions. It is only a convenience, so failing to keep it is no error.
type history struct {
	entries []string
	// path is empty if the file is of a format that must be left alone.
	path string
}

func openHistory() *history {
	h := &history{path: statedir.Path("history")}
	data, _ := os.ReadFile(h.path)
	lines := strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) > 0 && lines[0] != historyHeader {
		return &history{}
	}
	for _, line := range lines[min(max(len(lines)-liner.HistoryLimit, 1), len(lines)):] {
		h.entries = append(h.entries, text.Line(line))
	}
	if len(lines) == 0 || len(lines) > 2*liner.HistoryLimit {
		_ = statedir.Write(h.path, strings.Join(append([]string{historyHeader}, h.entries...), "\n")+"\n")
	}
	return h
}

// add appends a line to the file at once, so that sessions can share it and a kill loses nothing.
// It returns the entry, or "" if the line is not fit to be one.
func (h *history) add(line string) string {
	entry := text.Line(line)
	if entry == "" || len(entry) > longestEntry {
		return ""
	}
	file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		fmt.Fprintln(file, entry)
		file.Close()
	}
	return entry
}
