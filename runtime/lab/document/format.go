package document

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"houserules/runtime/lab/stats"
)

// Unknown stands for a figure that too few games cannot give.
const Unknown = "-"

// Percent writes a share, and never rounds a rare event to 0% or a near-certain one to 100%.
func Percent(share float64) string { return Scaled(stats.Share, share, ShareDecimals(share)) }

// RoughPercent is [Percent] for a sentence. It drops the decimal where the interval makes it noise.
func RoughPercent(share stats.Estimate) string {
	const wideInterval, clearOfEnds = 0.1, 0.02
	if share.High-share.Low > wideInterval && min(share.Mean, 1-share.Mean) > clearOfEnds {
		return Scaled(stats.Share, share.Mean, 0)
	}
	return Percent(share.Mean)
}

// ShareDecimals returns the decimal places that a share needs as a percentage.
func ShareDecimals(share float64) int {
	if gap := 100 * min(share, 1-share); gap > 1e-9 && gap < 0.1 {
		return int(math.Ceil(-math.Log10(gap) - 1e-6))
	}
	return 1
}

// Number writes a number to three significant digits, or to the unit if it is larger.
func Number(number float64) string { return Significant(number, 3) }

// Significant writes a number to some significant digits.
func Significant(number float64, digits int) string {
	text := Scaled(stats.Mean, number, DecimalsFor(number, digits))
	if strings.Contains(text, ".") && !strings.Contains(text, "e") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// DecimalsFor returns the decimal places that show some significant digits of a number.
func DecimalsFor(number float64, digits int) int {
	if number == 0 || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0
	}
	return min(max(digits-1-int(math.Floor(math.Log10(math.Abs(number)))), 0), 12)
}

// Value writes an estimate's mean, to as many places as its interval warrants.
func Value(scale stats.Scale, estimate stats.Estimate) string {
	if scale == stats.Mean && estimate.Low == estimate.High {
		return Significant(estimate.Mean, 4)
	}
	if scale == stats.Share && (estimate.Mean == 0 || estimate.Mean == 1) {
		return Percent(estimate.Mean)
	}
	return Scaled(scale, estimate.Mean, Decimals(scale, estimate))
}

// Interval writes an estimate's bounds, as in "48.1% to 50.2%".
func Interval(scale stats.Scale, estimate stats.Estimate) string {
	switch {
	case !estimate.Known() || math.IsInf(estimate.Low, 0) && math.IsInf(estimate.High, 0):
		return Unknown
	case math.IsInf(estimate.High, 0):
		return Number(estimate.Low) + " or more"
	case math.IsInf(estimate.Low, 0):
		return Number(estimate.High) + " or less"
	case estimate.Low == estimate.High:
		return "never varied"
	}
	places := Decimals(scale, estimate)
	return Scaled(scale, estimate.Low, places) + " to " + Scaled(scale, estimate.High, places)
}

// Cells returns [Value] and [Interval], for the columns that [Heads] names.
func Cells(scale stats.Scale, estimate stats.Estimate) []string {
	return []string{Value(scale, estimate), Interval(scale, estimate)}
}

// Heads returns a table's columns: one of labels, and then two for each estimate.
func Heads(labels string, estimates ...string) []Column {
	columns := []Column{{Title: labels}}
	for _, title := range estimates {
		columns = append(columns, Column{title, true}, Column{"95% interval", true})
	}
	return columns
}

// Decimals returns the decimal places that an estimate's interval warrants.
func Decimals(scale stats.Scale, estimate stats.Estimate) int {
	width := estimate.High - estimate.Low
	switch {
	case scale == stats.Share:
		return max(ShareDecimals(estimate.Mean), DecimalsFor(100*width, 1))
	case scale == stats.Edge:
		return max(1, DecimalsFor(100*width, 1))
	case width == 0 || math.IsInf(width, 0):
		return DecimalsFor(estimate.Mean, 3)
	}
	return min(DecimalsFor(width, 2), DecimalsFor(max(math.Abs(estimate.Mean), width), 7))
}

// Scaled writes a value as a number, a percentage or percentage points.
func Scaled(scale stats.Scale, value float64, places int) string {
	switch {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return Unknown
	case scale == stats.Share:
		return fmt.Sprintf("%.*f%%", places, 100*value)
	case scale == stats.Edge:
		return fmt.Sprintf("%+.*f", places, 100*value)
	case math.Abs(value) >= 1e15:
		return strconv.FormatFloat(value, 'g', 6, 64)
	}
	digits := strconv.FormatFloat(value, 'f', places, 64)
	if strings.Trim(digits, "-0.") == "" {
		return strings.TrimPrefix(digits, "-")
	}
	return digits
}
