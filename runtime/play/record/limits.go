package record

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/limit"
)

// Limits holds the limits that are not at their defaults, as the value of each one's flag by its name.
type Limits map[string]string

// LimitsOf returns the limits that a record stores. It leaves out the limit on memory, which
// protects the computer that opens the record.
func LimitsOf(set limit.Set) (limits Limits) {
	set.MemoryBytes = 0
	for flag := range slices.Chunk(set.Args(), 2) {
		if limits == nil {
			limits = Limits{}
		}
		limits[strings.TrimPrefix(flag[0], "--")] = flag[1]
	}
	return limits
}

// Under returns some limits, with the stored one in place of each that is at its default.
func (l Limits) Under(set limit.Set) limit.Set {
	set = set.WithDefaults()
	given := LimitsOf(set)
	for _, flag := range set.Flags() {
		if l[flag.Name] != "" && given[flag.Name] == "" {
			_ = flag.Set(l[flag.Name]) // It was checked as it was read.
		}
	}
	return set
}

// checkLimit refuses a limit that a record cannot store.
func checkLimit(name, value string) error {
	var set limit.Set
	for _, flag := range set.Flags() {
		if flag.Name != name {
			continue
		}
		err := flag.Set(value)
		if set.MemoryBytes == 0 {
			return err
		}
	}
	return fmt.Errorf("a record cannot set the limit %q", name)
}
