package limit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/text"
)

const (
	anySize = math.MaxInt >> 8
	// mostSeats is how many seats a table can hold.
	mostSeats = 64
	// Past these, Go's own stack could overflow, which ends the process.
	deepestCalls   = 100_000
	deepestNesting = 10_000
)

// Flag is the command-line flag that changes one limit, to a whole number from 1 up.
type Flag struct {
	Name, Usage string

	limit *int
	most  int
	units []unit
}

// unit is a suffix of a size, as printed. Its first letter alone, or with "B", means the same.
type unit struct {
	name string
	size int
}

var byteUnits = []unit{{"GiB", 1 << 30}, {"MiB", 1 << 20}, {"KiB", 1 << 10}}

// Flags returns the flags that change these limits, in alphabetical order.
func (s *Set) Flags() []Flag {
	return []Flag{
		{"max-candidates", "candidates in one decision", &s.Candidates, math.MaxInt32, nil},
		{"max-cards", "cards in a game", &s.Cards, math.MaxInt32, nil},
		{"max-depth", "calls inside one another", &s.CallDepth, deepestCalls, nil},
		{"max-memory", "the memory of all jobs together", &s.MemoryBytes, anySize, byteUnits},
		{"max-nesting", "blocks and brackets inside one another", &s.Nesting, deepestNesting, nil},
		{"max-script-bytes", "the size of a Lua file", &s.ScriptBytes, anySize, byteUnits},
		{"max-seats", "seats in a game", &s.Seats, mostSeats, nil},
		{"max-sheet-bytes", "the size of a card sheet", &s.SheetBytes, anySize, byteUnits},
		{"max-steps", "Lua steps in one turn", &s.Steps, anySize, nil},
		{"max-string-bytes", "the size of a Lua string", &s.StringBytes, anySize, byteUnits},
		{"max-turns", "turns in one game", &s.Turns, math.MaxInt32, nil},
	}
}

// Args returns the flags that turn the default limits into these.
func (s Set) Args() []string {
	defaults := Defaults()
	usual := defaults.Flags()
	var args []string
	for index, flag := range s.Flags() {
		if !slices.Contains([]int{0, *usual[index].limit}, *flag.limit) {
			args = append(args, "--"+flag.Name, flag.String())
		}
	}
	return args
}

// Type names the flag's value in help.
func (f Flag) Type() string {
	if f.units != nil {
		return "SIZE"
	}
	return "N"
}

func (f Flag) String() string {
	for _, unit := range f.units {
		if *f.limit%unit.size == 0 {
			return strconv.Itoa(*f.limit/unit.size) + unit.name
		}
	}
	return strconv.Itoa(*f.limit)
}

// Set changes the limit.
func (f Flag) Set(value string) error {
	digits := strings.TrimRight(value, "KMGIBkmgib")
	number, ok := text.ParseNumber(digits)
	if suffix := value[len(digits):]; suffix != "" {
		number *= float64(f.unitSize(suffix))
	}
	if !ok || number < 1 || number > float64(f.most) || number != math.Trunc(number) {
		if f.units != nil {
			return errors.New("expected a number of bytes, or a size such as 64MiB or 2GiB")
		}
		return fmt.Errorf("expected a whole number from 1 to %d", f.most)
	}
	*f.limit = int(number)
	return nil
}

// unitSize returns 0 for a suffix that is not a unit.
func (f Flag) unitSize(suffix string) int {
	for _, unit := range f.units {
		for _, name := range []string{unit.name, unit.name[:1], unit.name[:1] + "B"} {
			if strings.EqualFold(suffix, name) {
				return unit.size
			}
		}
	}
	return 0
}
