package study

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

const (
	rangeSign      = ".."
	mostAxisValues = 10_000
)

// Axis is a param or a card's field, with the values to try.
type Axis struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// ParseAxes reads NAME=VALUES, where the values are a list such as 3,5,8, a range such as 3..8 or
// 0..1:0.25, or a mix of them. A param's bare name stands for every value that it allows. A
// param's values are checked at once, and a card's when a setting is loaded.
func ParseAxes(texts []string, params []*script.Param) ([]Axis, error) {
	var axes []Axis
	for _, text := range texts {
		axis, err := parseAxis(text, params)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(axes, func(other Axis) bool { return strings.EqualFold(other.Name, axis.Name) }) {
			return nil, fault.Usagef("%s is named twice; list all its values once, as in %s=1,2,3", axis.Name,
				axis.Name)
		}
		axes = append(axes, axis)
	}
	return axes, nil
}

func parseAxis(text string, params []*script.Param) (Axis, error) {
	name, list, listed := strings.Cut(text, "=")
	axis := Axis{Name: strings.TrimSpace(name)}
	var param *script.Param
	var names []string
	for _, declared := range params {
		names = append(names, declared.Name)
		if declared.Name == axis.Name {
			param = declared
		}
	}
	if param == nil && !strings.HasPrefix(axis.Name, "card.") {
		return axis, fault.Usagef("there is no param %q to vary. %s", axis.Name, fault.Choices(axis.Name, names))
	}
	if !listed {
		list = everyValue(param)
	}
	if strings.TrimSpace(list) == "" {
		return axis, fault.Usagef("say which values of %s to try, as in %s=1,2,5 or %s=1..5", axis.Name, axis.Name,
			axis.Name)
	}
	seen := map[string]bool{}
	for item := range strings.SplitSeq(list, ",") {
		values, err := expand(strings.TrimSpace(item))
		if err != nil {
			return axis, err
		}
		for _, value := range values {
			if param != nil {
				_, err := param.Parse(value)
				if err != nil {
					return axis, err
				}
			}
			if !seen[value] {
				axis.Values, seen[value] = append(axis.Values, value), true
			}
		}
	}
	return axis, nil
}

// everyValue lists a param's values as an axis does, or nothing if they have no end.
func everyValue(param *script.Param) string {
	switch {
	case param == nil:
	case len(param.Values) > 0:
		var values []string
		for _, value := range param.Values {
			values = append(values, script.FormatParam(value))
		}
		return strings.Join(values, ",")
	case param.Type == script.BooleanParam:
		return "false,true"
	case param.Type == script.WholeParam && !math.IsInf(param.Max-param.Min, 0):
		return script.FormatParam(param.Min) + rangeSign + script.FormatParam(param.Max)
	}
	return ""
}

// expand lists the values of a range. Anything else is one value.
func expand(item string) ([]string, error) {
	from, rest, isRange := strings.Cut(item, rangeSign)
	if !isRange {
		return []string{item}, nil
	}
	to, by, stepped := strings.Cut(rest, ":")
	if !stepped {
		by = "1"
	}
	var numbers [3]float64
	for i, text := range []string{from, to, by} {
		amount, ok := ParseAmount(text)
		numbers[i] = amount.Value
		if !ok || amount.Percent {
			numbers[i] = math.NaN()
		}
	}
	low, high, step := numbers[0], numbers[1], numbers[2]
	steps := math.Floor((high-low)/step + 1e-9)
	if !(step > 0 && steps >= 0) {
		return nil, fault.Usagef("a range is LOW..HIGH or LOW..HIGH:STEP, such as 3..8 or 0..1:0.25, not %q", item)
	}
	if steps >= mostAxisValues {
		return nil, fault.Usagef("the range %s has more than %d values; give it a longer step, as in LOW..HIGH:STEP",
			item, mostAxisValues)
	}
	values := make([]string, int(steps)+1)
	for i := range values {
		// Rounding to the step's own digits keeps -0.3 + 3 * 0.1 at 0.
		value, places := low+float64(float64(i)*step), max(9-int(math.Log10(step)), 0)
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'f', places, 64), 64)
		values[i] = strconv.FormatFloat(rounded+0, 'f', -1, 64)
	}
	return values, nil
}

// point is one setting of some axes: an index into the values of each.
type point []int

// sets spells a point as --set takes it.
func (p point) sets(axes []Axis) []string {
	sets := make([]string, len(axes))
	for i, axis := range axes {
		sets[i] = axis.Name + "=" + axis.Values[p[i]]
	}
	return sets
}

// box is part of a grid: on each axis, count values from the first.
type box []struct{ first, count int }

func wholeBox(axes []Axis) box {
	whole := make(box, len(axes))
	for i, axis := range axes {
		whole[i].count = len(axis.Values)
	}
	return whole
}

// size counts the points. It is a float, as a grid may have more than an int holds.
func (b box) size() float64 {
	size := 1.0
	for _, side := range b {
		size *= float64(side.count)
	}
	return size
}

// points lists them all, with the last axis changing fastest.
func (b box) points() []point {
	points := make([]point, int(b.size()))
	for number := range points {
		points[number] = make(point, len(b))
		rest := number
		for i, side := range slices.Backward(b) {
			points[number][i], rest = side.first+rest%side.count, rest/side.count
		}
	}
	return points
}
