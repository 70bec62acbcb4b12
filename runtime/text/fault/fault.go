// Package fault gives every error that a user reads one shape.
//
// An [Error] is a fault in a script or a card sheet, and exits with 1. A [Usage] is a
// fault in how the command was called, and exits with 2.
package fault

import (
	"fmt"
	"strings"
)

// Location is a line of a user's file.
type Location struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Location) String() string {
	if p.Line <= 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Error is a fault in a user's file. Only Message is required.
type Error struct {
	Location
	// Text is the line at Place, as the user wrote it.
	Text string
	// Message says what went wrong and what was expected.
	Message string
	// Hint says what to write instead.
	Hint string
	// Callers are the user's own calls that led to Place, innermost first.
	Callers []Location
	// During names the seed, turn and seat of a fault in play.
	During string
	// Cause lets callers test for a kind of fault with errors.Is.
	Cause error
}

// Hintf returns an [Error] with a hint and a formatted message.
func Hintf(hint, format string, args ...any) error {
	return &Error{Message: fmt.Sprintf(format, args...), Hint: hint}
}

func (e *Error) Error() string {
	var text strings.Builder
	if e.File != "" {
		text.WriteString(e.String() + ": ")
	}
	text.WriteString(e.Message)
	if line := strings.TrimSpace(e.Text); line != "" {
		fmt.Fprintf(&text, "\n  %d | %s", e.Line, line)
	}
	if e.Hint != "" {
		text.WriteString("\n  " + e.Hint)
	}
	for _, caller := range e.Callers {
		text.WriteString("\n  called from " + caller.String())
	}
	if e.During != "" {
		text.WriteString("\n  " + e.During)
	}
	return text.String()
}

func (e *Error) Unwrap() error { return e.Cause }

// Usage is a fault in the arguments or flags of a command.
type Usage struct{ Message string }

func (u *Usage) Error() string { return u.Message }

// Usagef returns a [Usage] with a formatted message.
func Usagef(format string, args ...any) error {
	return &Usage{Message: fmt.Sprintf(format, args...)}
}
