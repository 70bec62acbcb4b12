package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"houserules/runtime/play/picture/textview"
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
	// capturing is set while what is printed goes to [printer.capture].
	capturing bool
}

func newPrinter(out, errs io.Writer, interactive bool) printer {
	if interactive {
		errs = out
	}
	return printer{out: out, errs: errs, colour: interactive && os.Getenv("NO_COLOR") == "" && obeysCodes()}
}

func (p *printer) paint(look style, content string) string {
	content = text.Text(content)
	if !p.colour || look == normal {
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

// drawColumns lists a few cells one below another, and many side by side.
func (p *printer) drawColumns(cells []string) {
	const tallestSingleColumn = 8
	width := 0
	for _, cell := range cells {
		width = max(width, text.Width(text.Line(cell))+2)
	}
	columns := max(min(textview.Columns/width, (len(cells)-1)/tallestSingleColumn+1), 1)
	height := (len(cells) + columns - 1) / columns
	for row := range height {
		line := "  "
		for i := row; i < len(cells); i += height {
			line += text.Pad(text.Line(cells[i]), width)
		}
		p.say("%s", strings.TrimRight(line, " "))
	}
}

// capture returns what a function prints, in place of printing it.
func (p *printer) capture(job func()) string {
	var printed strings.Builder
	before := *p
	p.out, p.errs, p.capturing = &printed, &printed, true
	defer func() { *p = before }()
	job()
	return printed.String()
}

// wrap breaks each line between words to fit the screen, and keeps its indent.
func wrap(content string) string {
	var lines []string
	for line := range strings.SplitSeq(content, "\n") {
		if text.Width(line) > textview.Columns {
			indent := line[:len(line)-len(strings.TrimLeft(line, " "))]
			line = strings.TrimSuffix(text.Wrap(line, textview.Columns, indent, indent), "\n")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
