package text

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Number writes a number as Lua 5.1 does, except that zero and NaN have no sign.
func Number(number float64) string {
	switch {
	case math.Abs(number) < 1e14 && number == math.Trunc(number):
		return strconv.FormatInt(int64(number), 10)
	case math.IsNaN(number):
		return "nan"
	case math.IsInf(number, 1):
		return "inf"
	case math.IsInf(number, -1):
		return "-inf"
	}
	return strconv.FormatFloat(number, 'g', 14, 64)
}

// ParseNumber reads a decimal or hexadecimal number as Lua 5.1's tonumber does, except
// that the words "inf" and "nan" are not numbers.
func ParseNumber(s string) (float64, bool) {
	s = strings.Trim(s, " \t\n\v\f\r")
	if strings.Trim(s, "+-.0123456789abcdefpxABCDEFPX") != "" {
		return 0, false
	}
	if strings.ContainsAny(s, "xX") && !strings.ContainsAny(s, "pP") {
		s += "p0"
	}
	number, err := strconv.ParseFloat(s, 64)
	return number, err == nil || errors.Is(err, strconv.ErrRange)
}
