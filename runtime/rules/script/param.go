package script

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// ParamType is the type of a param's values.
type ParamType string

// The types of param, and the Go types of their values.
const (
	WholeParam   ParamType = "whole number"    // float64
	DecimalParam ParamType = "number"          // float64
	BooleanParam ParamType = "true or false"   // bool
	TextParam    ParamType = "text"            // string
	ListParam    ParamType = "list of numbers" // []float64
)

// Param is a value that a designer can change without editing the game.
type Param struct {
	Name, Doc      string
	Type           ParamType
	Default, Value any
	// Min and Max bound a number, or each number of a list. They are infinite if not declared.
	Min, Max float64
	// Values, if not empty, lists the only values allowed.
	Values []any
	// Ruling marks a param whose values are readings of an unclear rule.
	Ruling bool
}

// FormatParam writes a param's value as --set takes it.
func FormatParam(value any) string {
	switch value := value.(type) {
	case float64:
		return text.Number(value)
	case []float64:
		words := make([]string, len(value))
		for i, number := range value {
			words[i] = text.Number(number)
		}
		return strings.Join(words, "/")
	}
	return fmt.Sprint(value)
}

// Allowed says in words which values the param takes.
func (p *Param) Allowed() string {
	if len(p.Values) > 0 {
		return "one of " + strings.Join(p.valueNames(), ", ")
	}
	allowed := map[ParamType]string{
		WholeParam: "a whole number", DecimalParam: "a number", BooleanParam: "true or false",
		TextParam: "text", ListParam: "numbers joined by /",
	}[p.Type]
	switch low, high := finite(p.Min), finite(p.Max); {
	case low && high:
		return fmt.Sprintf("%s from %s to %s", allowed, FormatParam(p.Min), FormatParam(p.Max))
	case low:
		return fmt.Sprintf("%s from %s up", allowed, FormatParam(p.Min))
	case high:
		return fmt.Sprintf("%s up to %s", allowed, FormatParam(p.Max))
	}
	return allowed
}

func (p *Param) valueNames() []string {
	names := make([]string, len(p.Values))
	for i, value := range p.Values {
		names[i] = FormatParam(value)
	}
	return names
}

// Parse reads a value as --set gives it. A wrong one is a [fault.Usage].
func (p *Param) Parse(typed string) (any, error) {
	var value any = typed
	switch p.Type {
	case WholeParam, DecimalParam:
		if number, ok := text.ParseNumber(typed); ok {
			value = number
		}
	case BooleanParam:
		word := strings.NewReplacer("yes", "true", "no", "false").Replace(strings.ToLower(typed))
		if truth, err := strconv.ParseBool(word); err == nil {
			value = truth
		}
	case ListParam:
		var numbers []float64
		for word := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == '/' || r == ',' }) {
			number, ok := text.ParseNumber(word)
			if !ok {
				number = math.NaN()
			}
			numbers = append(numbers, number)
		}
		value = numbers
	}
	if !p.allows(value) {
		hint := fault.Suggest(typed, p.valueNames())
		if number, _ := value.(float64); p.Type == WholeParam && len(p.Values) == 0 && number != math.Trunc(number) {
			hint = "To allow fractions, declare it with decimal = true."
		}
		return nil, fault.Usagef("%s", strings.TrimSpace(p.refusal(typed)+". "+hint))
	}
	return value, nil
}

func (p *Param) refusal(value string) string {
	return fmt.Sprintf("the param %s must be %s, not %q", p.Name, p.Allowed(), value)
}

func (p *Param) allows(value any) bool {
	inRange := func(number float64) bool { return finite(number) && number >= p.Min && number <= p.Max }
	var typed bool
	switch value := value.(type) {
	case float64:
		typed = inRange(value) && (p.Type == DecimalParam || p.Type == WholeParam && value == math.Trunc(value))
	case []float64:
		outOfRange := func(number float64) bool { return !inRange(number) }
		typed = p.Type == ListParam && len(value) > 0 && !slices.ContainsFunc(value, outOfRange)
	case bool:
		typed = p.Type == BooleanParam
	case string:
		typed = p.Type == TextParam
	}
	return typed && (len(p.Values) == 0 || slices.Contains(p.valueNames(), FormatParam(value)))
}
