package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/text"
)

// style is a terminal's code for a look. The words alone must always be enough.
type style string

const (
	normal style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	yellow style = "33"
	cyan   style = "36"
)

// printer writes all that a session says, as text that a terminal will not obey.
type printer struct {
	out, errs io.Writer
	colour    bool
}

func newPrinter(out, errs io.Writer, interactive bool) printer {
	if interactive {
		errs = out
	}
	return printer{out, errs, interactive && os.Getenv("NO_COLOR") == "" && obeysCodes()}
}

func (p *printer) paint(look style, content string) string {
	if content = text.Text(content); !p.colour || look == normal {
		return content
	}
	return "\x1b[" + string(look) + "m" + content + "\x1b[0m"
}

// block writes text that is already laid out.
func (p *printer) block(look style, text string) {
	fmt.Fprintln(p.out, p.paint(look, strings.TrimRight(text, "\n")))
}

func (p *printer) say(format string, args ...any) {
	p.block(normal, wrap(fmt.Sprintf(format, args...)))
}

func (p *printer) note(format string, args ...any) {
	p.block(faint, wrap(fmt.Sprintf(format, args...)))
}

func (p *printer) warn(format string, args ...any) {
	p.block(yellow, wrap("note: "+fmt.Sprintf(format, args...)))
}

// aside says something that depends on more than the session's input, so not among its results.
func (p *printer) aside(format string, args ...any) {
	fmt.Fprintln(p.errs, p.paint(yellow, wrap(fmt.Sprintf(format, args...))))
}

func (p *printer) complain(err error) {
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(p.errs, p.paint(yellow, "Stopped."))
		return
	}
	fmt.Fprintln(p.errs, p.paint(red, "error:"), p.paint(normal, err.Error()))
}

// wrap breaks each line between words to fit the screen, and keeps its indent.
func wrap(content string) string {
	var lines []string
	for line := range strings.SplitSeq(content, "\n") {
		words := strings.Split(strings.TrimLeft(line, " "), " ")
		indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
		current := indent + words[0]
		for _, word := range words[1:] {
			if text.Width(current)+1+text.Width(word) > picture.Columns {
				lines, current = append(lines, current), indent+word
			} else {
				current += " " + word
			}
		}
		lines = append(lines, current)
	}
	return strings.Join(lines, "\n")
}

// clip shortens text to one line of at most so many characters.
func clip(content string, most int) string {
	if runes := []rune(text.Line(content)); len(runes) > most {
		return string(runes[:most-3]) + "..."
	}
	return text.Line(content)
}
