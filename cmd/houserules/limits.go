package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

// Past these, Go's own stack could overflow, which ends the process.
const (
	deepestCalls   = 100_000
	deepestNesting = 10_000
)

// addLimitFlags sets limits to the defaults, and declares the --max-* flags that change them.
func addLimitFlags(command *cobra.Command, limits *sandbox.Limits) {
	const anySize = math.MaxInt >> 8
	*limits = sandbox.DefaultLimits()
	for _, flag := range []struct {
		name, usage string
		value       limitValue
	}{
		{"max-steps", "Lua steps in one turn", limitValue{&limits.Steps, anySize, nil}},
		{"max-turns", "turns in one game", limitValue{&limits.Turns, math.MaxInt32, nil}},
		{"max-depth", "calls inside one another", limitValue{&limits.CallDepth, deepestCalls, nil}},
		{"max-nesting", "blocks and brackets inside one another", limitValue{&limits.Nesting, deepestNesting, nil}},
		{"max-cards", "cards in a game", limitValue{&limits.Cards, math.MaxInt32, nil}},
		{"max-seats", "seats in a game", limitValue{&limits.Seats, table.MaxSeats, nil}},
		{"max-candidates", "candidates in one decision", limitValue{&limits.Candidates, math.MaxInt32, nil}},
		{"max-script-bytes", "the size of a Lua file", limitValue{&limits.ScriptBytes, anySize, byteUnits}},
		{"max-sheet-bytes", "the size of a card sheet", limitValue{&limits.SheetBytes, anySize, byteUnits}},
		{"max-string-bytes", "the size of a Lua string", limitValue{&limits.StringBytes, anySize, byteUnits}},
		{"max-memory", "the memory of all jobs together", limitValue{&limits.MemoryBytes, anySize, byteUnits}},
	} {
		command.Flags().Var(flag.value, flag.name, "limit "+flag.usage)
	}
}

// unit is a suffix of a size, as printed. Its first letter alone, or with "B", means the same.
type unit struct {
	name string
	size int
}

var byteUnits = []unit{{"GiB", 1 << 30}, {"MiB", 1 << 20}, {"KiB", 1 << 10}}

// limitValue is a flag that holds a whole number from 1 to most.
type limitValue struct {
	limit *int
	most  int
	units []unit
}

func (v limitValue) Type() string {
	if v.units != nil {
		return "SIZE"
	}
	return "N"
}

func (v limitValue) String() string {
	for _, unit := range v.units {
		if *v.limit%unit.size == 0 {
			return strconv.Itoa(*v.limit/unit.size) + unit.name
		}
	}
	return strconv.Itoa(*v.limit)
}

func (v limitValue) Set(text string) error {
	digits := strings.TrimRight(text, "KMGIBkmgib")
	number, ok := sandbox.ParseNumber(digits)
	if suffix := text[len(digits):]; suffix != "" {
		number *= float64(v.unitSize(suffix))
	}
	if !ok || number < 1 || number > float64(v.most) || number != math.Trunc(number) {
		if v.units != nil {
			return errors.New("expected a number of bytes, or a size such as 64MiB or 2GiB")
		}
		return fmt.Errorf("expected a whole number from 1 to %d", v.most)
	}
	*v.limit = int(number)
	return nil
}

// unitSize returns 0 for a suffix that is not a unit.
func (v limitValue) unitSize(suffix string) int {
	for _, unit := range v.units {
		for _, name := range []string{unit.name, unit.name[:1], unit.name[:1] + "B"} {
			if strings.EqualFold(suffix, name) {
				return unit.size
			}
		}
	}
	return 0
}
