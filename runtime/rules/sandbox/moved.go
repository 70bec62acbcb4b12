package sandbox

import (
	"houserules/runtime/play/limit"
	"houserules/runtime/text"
)

// DefaultLimits is [limit.Defaults].
func DefaultLimits() limit.Set { return limit.Defaults() }

// Limits is [limit.Set].
type Limits = limit.Set

// FormatNumber is [text.Number].
func FormatNumber(number float64) string { return text.Number(number) }
