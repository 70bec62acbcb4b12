package sandbox

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	anySize = math.MaxInt >> 8
	// mostSeats is how many seats a table can hold.
	mostSeats = 64
	// Past these, Go's own stack could overflow, which ends the process.
	deepestCalls   = 100_000
	deepestNesting = 10_000
)

// LimitFlag is the command-line flag that changes one limit, to a whole number from 1 up.
type LimitFlag struct {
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
func (l *Limits) Flags() []LimitFlag {
	return []LimitFlag{
		{"max-candidates", "candidates in one decision", &l.Candidates, math.MaxInt32, nil},
		{"max-cards", "cards in a game", &l.Cards, math.MaxInt32, nil},
		{"max-depth", "calls inside one another", &l.CallDepth, deepestCalls, nil},
		{"max-memory", "the memory of all jobs together", &l.MemoryBytes, anySize, byteUnits},
		{"max-nesting", "blocks and brackets inside one another", &l.Nesting, deepestNesting, nil},
		{"max-script-bytes", "the size of a Lua file", &l.ScriptBytes, anySize, byteUnits},
		{"max-seats", "seats in a game", &l.Seats, mostSeats, nil},
		{"max-sheet-bytes", "the size of a card sheet", &l.SheetBytes, anySize, byteUnits},
		{"max-steps", "Lua steps in one turn", &l.Steps, anySize, nil},
		{"max-string-bytes", "the size of a Lua string", &l.StringBytes, anySize, byteUnits},
		{"max-turns", "turns in one game", &l.Turns, math.MaxInt32, nil},
	}
}

// Args returns the flags that turn the default limits into these.
func (l Limits) Args() []string {
	defaults := DefaultLimits()
	usual := defaults.Flags()
	var args []string
	for index, flag := range l.Flags() {
		if !slices.Contains([]int{0, *usual[index].limit}, *flag.limit) {
			args = append(args, "--"+flag.Name, flag.String())
		}
	}
	return args
}

// Type names the flag's value in help.
func (f LimitFlag) Type() string {
	if f.units != nil {
		return "SIZE"
	}
	return "N"
}

func (f LimitFlag) String() string {
	for _, unit := range f.units {
		if *f.limit%unit.size == 0 {
			return strconv.Itoa(*f.limit/unit.size) + unit.name
		}
	}
	return strconv.Itoa(*f.limit)
}

// Set changes the limit.
func (f LimitFlag) Set(text string) error {
	digits := strings.TrimRight(text, "KMGIBkmgib")
	number, ok := ParseNumber(digits)
	if suffix := text[len(digits):]; suffix != "" {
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
func (f LimitFlag) unitSize(suffix string) int {
	for _, unit := range f.units {
		for _, name := range []string{unit.name, unit.name[:1], unit.name[:1] + "B"} {
			if strings.EqualFold(suffix, name) {
				return unit.size
			}
		}
	}
	return 0
}
