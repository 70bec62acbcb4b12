package record

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// Version is that of the format which [Record.String] writes. [Parse] also reads earlier ones.
const Version = 2

const (
	magic = "houserules record"
	// lastLine follows the copies of files, so that a record that was cut short can be told.
	lastLine = "done"
	// bytesPerLine is how much of a binary file goes on one line.
	bytesPerLine = 75
)

// fileCopy is one version of a script or sheet. Its data is nil if the file was absent.
type fileCopy struct {
	name string
	data []byte
}

// writer builds the text of a record.
type writer struct {
	strings.Builder
	// copies holds each file that some rule set uses, once. They are numbered from 1.
	copies []fileCopy
	turns  int
}

// String returns the record as the text of its file.
func (r *Record) String() string {
	w := &writer{}
	w.linef("%s %d", magic, Version)
	for _, note := range r.Notes {
		for line := range strings.SplitSeq(note, "\n") {
			w.linef("%s", strings.TrimSpace("# "+text.Line(line)))
		}
	}
	w.linef("game %s", quote(r.Game))
	if r.As != "" {
		w.linef("as %s", quote(r.As))
	}
	w.linef("players %d\nseed %d", r.Players, r.Seed)
	for _, name := range slices.Sorted(maps.Keys(r.Limits)) {
		w.linef("limit %s %s", name, r.Limits[name])
	}
	w.rules("", &r.RuleSet)
	w.linef("\nsetup")
	played := r.Played()
	w.events(played)
	if r.Undone > 0 {
		w.linef("here")
		w.events(r.Events[len(played):])
	}
	if r.Outcome != "" {
		w.linef("end %s", quote(r.Outcome))
	}
	turnsBefore := countTurns(r.Events)
	for _, branch := range r.Branches {
		w.linef("\nbranch %d", branch.Shared)
		w.turns = turnsBefore[branch.Shared]
		w.events(branch.Events)
	}
	w.files()
	return w.String()
}

// countTurns returns the number of turns in each number of first events, as [Branch.Shared] counts them.
func countTurns(events []Event) []int {
	counts, turns := []int{0}, 0
	for _, event := range events {
		if event.Kind == Turn {
			turns++
		}
		if event.Kind != RuleChange {
			counts = append(counts, turns)
		}
	}
	return counts
}

func (w *writer) linef(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

func (w *writer) events(events []Event) {
	for i, event := range events {
		seat := table.SeatLabel(event.Seat)
		switch event.Kind {
		case Turn:
			w.turns++
			w.linef("turn %d %s, %s", w.turns, seat, event.Text)
		case Choice:
			w.linef("  %s of %d: %s", seat, event.Options, quote(event.Text))
		case NoOption:
			if i == 0 || events[i-1].Kind != NoOption {
				w.WriteString("  no option:")
			}
			w.WriteString(" " + seat)
			if i+1 == len(events) || events[i+1].Kind != NoOption {
				w.WriteString("\n")
			}
		case Edit:
			w.block("  ", "edit", event.Text)
		case Dice:
			w.linef("  dice %s", quote(event.Text))
			for _, face := range event.Faces {
				w.linef("    face %s", quote(face))
			}
		case RuleChange:
			w.linef("  rules")
			w.rules("    ", event.Rules)
		}
	}
}

func (w *writer) rules(indent string, rules *RuleSet) {
	for _, variant := range rules.Variants {
		w.linef("%svariant %s", indent, quote(variant))
	}
	for _, set := range rules.Sets {
		w.linef("%sset %s", indent, quote(set.String()))
	}
	for _, source := range rules.Edits {
		w.block(indent, "rule", source)
	}
	if rules.Files.ID != "" {
		w.linef("%sid %s", indent, quote(rules.Files.ID))
	}
	var numbers []string
	for _, name := range slices.Sorted(maps.Keys(rules.Files.Files)) {
		numbers = append(numbers, strconv.Itoa(w.number(fileCopy{name, rules.Files.Files[name]})))
	}
	if len(numbers) > 0 {
		w.linef("%scopies %s", indent, strings.Join(numbers, " "))
	}
	if rules.Fingerprint != "" {
		w.linef("%sfingerprint %s", indent, quote(rules.Fingerprint))
	}
}

// number returns the number of a file's copy, which it adds if it is new.
func (w *writer) number(file fileCopy) int {
	for i, other := range w.copies {
		if other.name == file.name && (other.data == nil) == (file.data == nil) && bytes.Equal(other.data, file.data) {
			return i + 1
		}
	}
	w.copies = append(w.copies, file)
	return len(w.copies)
}

func (w *writer) files() {
	if len(w.copies) == 0 {
		return
	}
	w.linef("\nfiles")
	for i, file := range w.copies {
		title := fmt.Sprintf("%d %s", i+1, quote(file.name))
		switch {
		case file.data == nil:
			w.linef("absent %s", title)
		case utf8.Valid(file.data):
			w.block("", "text "+title, string(file.data))
		default:
			w.linef("binary %s", title)
			for part := range slices.Chunk(file.data, bytesPerLine) {
				w.linef("  | %s", base64.StdEncoding.EncodeToString(part))
			}
		}
	}
	w.linef(lastLine)
}

// block writes a keyword, and then some text on lines that begin with a bar.
func (w *writer) block(indent, keyword, content string) {
	w.linef("%s%s", indent, keyword)
	for line := range strings.SplitSeq(content, "\n") {
		w.linef("%s", strings.TrimRight(indent+"  | "+quote(line), " "))
	}
}

// quote leaves text bare unless it would not survive as the end of a line.
func quote(content string) string {
	if strings.HasPrefix(content, `"`) || strings.TrimRight(content, " \t") != content ||
		strings.Contains(content, "\n") || text.Text(content) != content {
		return strconv.Quote(content)
	}
	return content
}
