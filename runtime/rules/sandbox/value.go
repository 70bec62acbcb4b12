package sandbox

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/text"
)

// Handle is implemented by the Value of a userdata that scripts may print and join.
type Handle interface {
	String() string
	// TypeName is a noun without an article, such as "card".
	TypeName() string
}

// NumberHinter is implemented by a [Handle] that authors mistake for a number.
type NumberHinter interface {
	// NumberHint says how to get the number, or is "" if there is none.
	NumberHint() string
}

// numberHint says how to get a number from a value that was used as one, or returns "".
func numberHint(value lua.LValue) string {
	if data, isData := value.(*lua.LUserData); isData {
		if hinter, hints := data.Value.(NumberHinter); hints {
			return hinter.NumberHint()
		}
	}
	if binding := BindingOf(value); binding != nil && binding.Hint != nil {
		return "To get its result, call it: " + binding.Name + "()"
	}
	return ""
}

func is[Kind any](value any) bool {
	_, fits := value.(Kind)
	return fits
}

// ToString is Lua 5.1's tostring, without metamethods or addresses.
func ToString(v lua.LValue) string {
	if text, ok := joinable(v); ok {
		return text
	}
	if is[lua.LBool](v) {
		return v.String()
	}
	return v.Type().String()
}

// TypeName names a value's type for a message: "nil", "a number", "a pile".
func TypeName(v lua.LValue) string {
	if v == lua.LNil {
		return "nil"
	}
	name := v.Type().String()
	if data, ok := v.(*lua.LUserData); ok {
		if handle, ok := data.Value.(Handle); ok {
			name = handle.TypeName()
		}
	}
	if strings.IndexAny(name, "aeio") == 0 {
		return "an " + name
	}
	return "a " + name
}

const spaces = " \t\n\v\f\r"

// toNumber converts a number, or a string that holds one.
func toNumber(f *Frame, value lua.LValue) (float64, bool) {
	switch value := value.(type) {
	case lua.LNumber:
		return float64(value), true
	case lua.LString:
		f.Charge(callSteps + len(value))
		return text.ParseNumber(string(value))
	}
	return 0, false
}

// smallNumbers holds the whole numbers from -smallOffset up as Lua values, to spare allocating them.
var smallNumbers = func() (numbers [2048]lua.LValue) {
	for i := range numbers {
		numbers[i] = lua.LNumber(i - smallOffset)
	}
	return numbers
}()

const smallOffset = 512

// Number returns a number as a Lua value, and drops the sign of a zero. It seldom allocates.
func Number(number float64) lua.LValue {
	whole := int32(number)
	if index := uint32(whole + smallOffset); float64(whole) == number && index < uint32(len(smallNumbers)) {
		return smallNumbers[index]
	}
	return lua.LNumber(number)
}

// Integer is [Number] for an int.
func Integer(number int) lua.LValue {
	if index := uint(number + smallOffset); index < uint(len(smallNumbers)) {
		return smallNumbers[index]
	}
	return lua.LNumber(number)
}

// WholeNumber returns a value as an int, if it is a whole number of at most 32 bits.
func WholeNumber(value lua.LValue) (int, bool) {
	number, isNumber := value.(lua.LNumber)
	whole := int(int32(number))
	return whole, isNumber && lua.LNumber(whole) == number
}

// IsNil reports whether a value is Lua's nil. It is faster than comparing with lua.LNil.
func IsNil(value lua.LValue) bool {
	_, isNil := value.(*lua.LNilType)
	return isNil
}

// Describe names a value for a message: `the text "ace"`, "3", "a pile".
func Describe(value lua.LValue) string {
	switch value.(type) {
	case lua.LString:
		return "the text " + strconv.Quote(ToString(value))
	case lua.LNumber, lua.LBool:
		return ToString(value)
	}
	return TypeName(value)
}
