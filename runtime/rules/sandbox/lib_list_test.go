package sandbox

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/limit"
)

func playWithLists(body string, compiled bool) (string, error) {
	w := newWorld(Options{Limits: limit.Set{Steps: 100_000}})
	w.L.SetGlobal("list", w.Lists())
	err := w.play(`local function odd(n) return n % 2 == 1 and n end
		local function show(items, ...) print(table.concat(items, " "), #items, ...) end
		return function() local digits = { 3, 4, 9, 1, 9, 6 } `+body+" end", compiled)
	return w.output.String(), err
}

func TestListsAnswerQuestions(t *testing.T) {
	for body, want := range map[string]string{
		`print(list.sum(digits), list.sum(digits, odd), list.sum {})`:                   "32\t22\t0",
		`print(list.count(digits, odd), list.count({}, odd))`:                           "4\t0",
		`print(list.find({ 2, 5, 7 }, odd), list.find({ 2 }, odd))`:                     "5\tnil",
		`print(list.has(digits, 6), list.has(digits, "6"), list.has({ false }, false))`: "true\tfalse\ttrue",
		`print(list.has(digits, nil), list.count({ 1, nil, 1 }, odd))`:                  "false\t1",
		`show(list.filter(digits, odd))`:                                                "3 9 1 9\t4",
		`show(list.map(digits, function(n) return n < 5 and -n or n end))`:              "-3 -4 9 -1 9 6\t6",
		`show(list.map({ 1, 2 }, function(n) return odd(n) or nil end))`:                "1\t1",
		`show(list.best(digits, odd))`:                                                  "9 9\t2\t9",
		`show(list.best(digits, function(n) return -n end))`:                            "1\t1\t-1",
		`show(list.best({ 2, 4 }, odd))`:                                                "\t0\tnil",
	} {
		for _, compiled := range []bool{false, true} {
			output, err := playWithLists(body, compiled)
			require.NoError(t, err, body)
			assert.Equal(t, want+"\n", output, body)
		}
	}
}

func TestListsRefuseWhatTheyCannotAnswer(t *testing.T) {
	for body, want := range map[string]string{
		`list.sum { 1, {} }`:       "list.sum needs numbers, but item 2 gives a table",
		`list.best(digits, type)`:  "list.best needs numbers, but item 1 gives a string",
		`list.count(digits)`:       "list.count needs a function as argument 2, but got nothing",
		`list.find(digits.x, odd)`: `list.find needs a table as argument 1, but got "digits.x", which is nil`,
		`list.count(digits, function(n) digits[#digits + 1] = n end)`:                   "limit of 100000 steps",
		`local function f(n) return n > 0 and list.find({ n - 1, n - 1 }, f) end f(90)`: "limit of 100000 steps",
	} {
		for _, compiled := range []bool{false, true} {
			_, err := playWithLists(body, compiled)
			assert.ErrorContains(t, err, want, body)
		}
	}
}
