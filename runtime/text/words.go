package text

import (
	"strconv"
	"strings"
)

// Count writes a whole number with thousands separators.
func Count(count int) string {
	digits := strconv.Itoa(count)
	for at := len(digits) - 3; at > 0 && digits[at-1] != '-'; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// Counted writes a count with a noun whose plural ends in s, as in "1,000 games".
func Counted(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return Count(count) + " " + noun + "s"
}

// List joins words as a sentence does: "a, b and c".
func List(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}
