package syntax

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	namePattern = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	keywords    = strings.Fields(`and break do else elseif end false for function goto if in local nil not or
		repeat return then true until while`)
)

// IsWord reports whether text is letters, digits and underscores, with no digit first.
func IsWord(text string) bool { return namePattern.MatchString(text) }

// IsName reports whether text can be a variable's name, or follow a dot.
func IsName(text string) bool { return IsWord(text) && !slices.Contains(keywords, text) }

// Quote writes text as a Lua string.
func Quote(text string) string {
	quoted := []byte{'"'}
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\':
			quoted = append(quoted, '\\', b)
		case b == '\n':
			quoted = append(quoted, `\n`...)
		case b < ' ' || b == 0x7f:
			quoted = fmt.Appendf(quoted, `\%03d`, b)
		default:
			quoted = append(quoted, b)
		}
	}
	return string(append(quoted, '"'))
}

// Key writes text as the key of a field in a table constructor: name, or ["any text"].
func Key(text string) string {
	if IsName(text) {
		return text
	}
	return "[" + Quote(text) + "]"
}
