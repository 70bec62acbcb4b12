package sandbox

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text"
)

const (
	widestField = 99
	// directiveSteps prices formatting one value.
	directiveSteps = 30
)

// directive is one "%..." of a format. A precision of -1 is absent.
type directive struct {
	flags            string
	width, precision int
	verb             byte
}

func stringFormat(a arguments) lua.LValue {
	out, format := &stringBuilder{frame: a.Frame}, a.text(1)
	for position := 2; ; {
		plain, rest, found := strings.Cut(format, "%")
		out.write(plain)
		if !found {
			return lua.LString(out.text.String())
		}
		if after, isPercent := strings.CutPrefix(rest, "%"); isPercent {
			out.write("%")
			format = after
			continue
		}
		var d directive
		d, format = readDirective(a.Frame, rest)
		if position > a.Count() {
			a.Fail(percentHint, "string.format has no value for %q", "%"+rest[:len(rest)-len(format)])
		}
		a.Charge(directiveSteps)
		out.write(d.apply(a, position))
		position++
	}
}

// readDirective reads what follows a "%".
func readDirective(f *Frame, text string) (d directive, rest string) {
	const mostFlags = 5
	rest = strings.TrimLeft(text, "-+ #0")
	d.flags, d.precision = text[:len(text)-len(rest)], -1
	d.width, rest = readSize(f, rest)
	if after, found := strings.CutPrefix(rest, "."); found {
		d.precision, rest = readSize(f, after)
	}
	if rest == "" || len(d.flags) > mostFlags || !strings.Contains("cdiouxXeEfgGqs", rest[:1]) {
		shown := "%" + text[:min(len(text)-len(rest)+1, len(text))]
		f.Fail("Use %d for a whole number, %.2f for a fraction and %s for text. "+percentHint,
			"string.format does not know %q", syntax.Shorten(shown, longestShownValue))
	}
	d.verb = rest[0]
	return d, rest[1:]
}

func readSize(f *Frame, text string) (size int, rest string) {
	rest = strings.TrimLeft(text, "0123456789")
	digits := text[:len(text)-len(rest)]
	if len(digits) > 2 {
		f.Fail("", "a width or precision in string.format is past the limit of %d", widestField)
	}
	size, _ = strconv.Atoi("0" + digits)
	return size, rest
}

func (d directive) has(flag string) bool { return strings.Contains(d.flags, flag) }

func (d directive) apply(a arguments, position int) string {
	switch d.verb {
	case 's':
		text := a.text(position)
		if d.precision >= 0 {
			text = text[:min(d.precision, len(text))]
		}
		return d.pad("", text, false)
	case 'q':
		text := a.text(position)
		a.Charge(len(text) / scannedBytesPerStep)
		return `"` + quoting.Replace(text) + `"`
	case 'c':
		return d.pad("", string([]byte{byte(a.integer(position))}), false)
	case 'e', 'E', 'f', 'g', 'G':
		return d.fraction(a, a.number(position))
	}
	number := a.number(position)
	if !(math.Abs(number) < math.MaxInt64) {
		a.fail(position, "a whole number of at most 18 digits")
	}
	return d.whole(int64(number))
}

var quoting = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has("+"):
		return "+"
	case d.has(" "):
		return " "
	}
	return ""
}

func (d directive) whole(number int64) string {
	var prefix, digits string
	switch d.verb {
	case 'd', 'i':
		prefix, digits = d.sign(number < 0), strconv.FormatInt(max(number, -number), 10)
	case 'u':
		digits = strconv.FormatUint(uint64(number), 10)
	default:
		digits = fmt.Sprintf("%"+string(d.verb), uint64(number))
	}
	if number == 0 && d.precision == 0 {
		digits = ""
	}
	digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	if d.has("#") && d.verb == 'o' && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	} else if d.has("#") && number != 0 && (d.verb == 'x' || d.verb == 'X') {
		prefix = "0" + string(d.verb)
	}
	return d.pad(prefix, digits, d.precision < 0)
}

func (d directive) fraction(a arguments, number float64) string {
	const usualPrecision = 6
	sign, size := d.sign(number < 0), math.Abs(number)
	if math.IsInf(size, 0) || math.IsNaN(size) {
		word := text.Number(size)
		if d.verb == 'E' || d.verb == 'G' {
			word = strings.ToUpper(word)
		}
		return d.pad(sign, word, false)
	}
	if d.precision < 0 {
		d.precision = usualPrecision
	}
	digits := strconv.FormatFloat(size, d.verb, d.precision, 64)
	if d.has("#") {
		digits = d.withPoint(size, digits)
	}
	a.Charge(4 * len(digits)) // Long fractions take arithmetic on big numbers.
	return d.pad(sign, digits, true)
}

// withPoint applies the "#" flag, which keeps the point and the zeros after it.
func (d directive) withPoint(size float64, digits string) string {
	mantissa, exponent := digits, ""
	if at := strings.IndexAny(digits, "eE"); at >= 0 {
		mantissa, exponent = digits[:at], digits[at:]
	}
	if !strings.Contains(mantissa, ".") {
		mantissa += "."
	}
	if d.verb == 'g' || d.verb == 'G' {
		significant := len(strings.TrimLeft(strings.Replace(mantissa, ".", "", 1), "0"))
		if size == 0 {
			significant = 1
		}
		mantissa += strings.Repeat("0", max(d.precision-significant, 0))
	}
	return mantissa + exponent
}

func (d directive) pad(prefix, body string, allowZeros bool) string {
	missing := max(d.width-len(prefix)-len(body), 0)
	switch {
	case d.has("-"):
		return prefix + body + strings.Repeat(" ", missing)
	case d.has("0") && allowZeros:
		return prefix + strings.Repeat("0", missing) + body
	}
	return strings.Repeat(" ", missing) + prefix + body
}
