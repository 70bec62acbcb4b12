package record

import (
	"fmt"
	"strconv"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// Version is that of the format which [Record.String] writes.
const Version = 1

const magic = "houserules record"

// String returns the record as the text of its file.
func (r *Record) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s %d\n", magic, Version)
	for _, note := range r.Notes {
		for line := range strings.SplitSeq(note, "\n") {
			out.WriteString(strings.TrimSpace("# "+text.Line(line)) + "\n")
		}
	}
	fmt.Fprintf(&out, "game %s\nplayers %d\nseed %d\n", quote(r.Game), r.Players, r.Seed)
	r.Rules.write(&out, "")
	out.WriteString("\nsetup\n")
	turn := 0
	for i, event := range r.Events {
		seat := table.SeatLabel(event.Seat)
		switch event.Kind {
		case Turn:
			turn++
			fmt.Fprintf(&out, "turn %d %s, %s\n", turn, seat, event.Text)
		case Choice:
			fmt.Fprintf(&out, "  %s of %d: %s\n", seat, event.Options, quote(event.Text))
		case NoOption:
			if i == 0 || r.Events[i-1].Kind != NoOption {
				out.WriteString("  no option:")
			}
			out.WriteString(" " + seat)
			if i+1 == len(r.Events) || r.Events[i+1].Kind != NoOption {
				out.WriteString("\n")
			}
		case Edit:
			writeSource(&out, "  ", "edit", event.Text)
		case Dice:
			fmt.Fprintf(&out, "  dice %s\n", quote(event.Text))
			for _, face := range event.Faces {
				fmt.Fprintf(&out, "    face %s\n", quote(face))
			}
		case RuleChange:
			out.WriteString("  rules\n")
			event.Rules.write(&out, "    ")
		}
	}
	if r.Outcome != "" {
		fmt.Fprintf(&out, "end %s\n", quote(r.Outcome))
	}
	return out.String()
}

func (r *Rules) write(text *strings.Builder, indent string) {
	for _, variant := range r.Variants {
		fmt.Fprintf(text, "%svariant %s\n", indent, quote(variant))
	}
	for _, set := range r.Sets {
		fmt.Fprintf(text, "%sset %s\n", indent, quote(set))
	}
	for _, source := range r.Edits {
		writeSource(text, indent, "rule", source)
	}
	for _, file := range r.Files {
		writeSource(text, indent, "file "+quote(file.Name), file.Text)
	}
	if r.Fingerprint != "" {
		fmt.Fprintf(text, "%sfingerprint %s\n", indent, quote(r.Fingerprint))
	}
}

func writeSource(text *strings.Builder, indent, keyword, source string) {
	text.WriteString(indent + keyword + "\n")
	for line := range strings.SplitSeq(source, "\n") {
		text.WriteString(strings.TrimRight(indent+"  | "+quote(line), " ") + "\n")
	}
}

// quote leaves text bare unless it would not survive as the end of a line.
func quote(content string) string {
	if strings.HasPrefix(content, `"`) || strings.TrimRight(content, " \t") != content || strings.Contains(content, "\n") || text.Text(content) != content {
		return strconv.Quote(content)
	}
	return content
}
