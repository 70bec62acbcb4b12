package spec

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/sandbox"
)

// ruleSetOptions are the options of scenario and simulate that name a rule set.
var ruleSetOptions = []string{"game", "players", "variants", "set"}

// readOptions reads the first argument, which may hold those options and some others.
func readOptions(c *sandbox.Frame, others ...string) sandbox.Named {
	return c.Named(1, slices.Concat(others, ruleSetOptions)...)
}

// readHeader reads the rule set and seed that some options name. What they leave out is as in fallback.
func readHeader(c *sandbox.Frame, given sandbox.Named, fallback record.Header) record.Header {
	header := record.Header{Seed: uint64(wholeOption(given, "seed", 0, int(fallback.Seed)))}
	header.Game = cmp.Or(given.Text("game"), fallback.Game)
	header.Players = wholeOption(given, "players", 1, fallback.Players)
	if header.Game == "" {
		c.Fail(`Name one: game = "path/or/id"`, "no game lies beside this test")
	}
	if header.Game == fallback.Game {
		header.Variants, header.Sets = fallback.Variants, fallback.Sets
	}
	if given.Has("variants") {
		header.Variants = textsOption(given, "variants")
	}
	if given.Has("set") {
		header.Sets = settingsOption(c, given, "set")
	}
	return header
}

// wholeOption reads a whole number, which may be as large as a seed.
func wholeOption(given sandbox.Named, name string, least, fallback int) int {
	number := given.Number(name, float64(fallback))
	if given.Has(name) && (number != math.Trunc(number) || number < float64(least) || number > 1<<53) {
		given.Wrong(name, fmt.Sprintf("a whole number, %d or more,", least))
	}
	return int(number)
}

// textsOption reads a list of strings, which is empty if the option is absent.
func textsOption(given sandbox.Named, name string) []string {
	items, isList := asList(given.Get(name))
	isOther := func(item lua.LValue) bool { return item.Type() != lua.LTString }
	if given.Has(name) && (!isList || slices.ContainsFunc(items, isOther)) {
		given.Wrong(name, "a list of names in quotes")
	}
	return labels(items)
}

// settingsOption reads { PARAM = VALUE } as --set would give it.
func settingsOption(c *sandbox.Frame, given sandbox.Named, name string) []ruleset.Setting {
	var sets []ruleset.Setting
	values := given.Table(name)
	for _, key := range keys(values) {
		if key.Type() != lua.LTString {
			given.Wrong(name, "a table such as { rows = 3 }")
		}
		parts, isList := asList(values.RawGet(key))
		if !isList {
			parts = []lua.LValue{values.RawGet(key)}
		}
		set, err := ruleset.ParseSetting(key.String() + "=" + strings.Join(labels(parts), ","))
		c.Check(err)
		sets = append(sets, set)
	}
	return sets
}
