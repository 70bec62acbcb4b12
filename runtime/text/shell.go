package text

import (
	"regexp"
	"strings"
)

var bareWord = regexp.MustCompile(`^[\w@%+:,./-][\w@%+=:,./-]*$`)

// Shell joins words into a command that a POSIX shell reads back as those very words.
func Shell(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !bareWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
