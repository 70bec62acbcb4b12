package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/fault"
	"houserules/runtime/sandbox"
	"houserules/runtime/sheet"
	"houserules/runtime/source"
	"houserules/runtime/table"
)

// variant is one entry of the stack, with the edits that the base game must see as it loads.
type variant struct {
	script source.Script
	// typed is the source of an edit made at the prompt, or nil.
	typed *Edit

	summary   string
	players   [2]int // zero if the range is left alone
	settings  []setting
	cardEdits []cardEdit
	// unsettled is set when an edit is recorded, until the load restarts.
	unsettled bool
}

type setting struct {
	name  string
	value any
}

// runningVariant counts a variant's edits on one load. Those already recorded are in force, and
// are skipped, since they might now read the cards that they changed.
type runningVariant struct {
	*variant
	introduced            bool
	settingsMet, cardsMet int
}

var variantFunctions = []function{
	{"about", declares, variantAbout},
	{"set", declares, variantSet},
	{"add_cards", declares, variantAddCards},
	{"change_card", declares, func(c call) int {
		changes := c.fieldsOfTable(c.luaTable(2))
		return c.changeCard(summariseChanges(c.text(1), changes), changes)
	}},
	{"remove_card", declares, func(c call) int {
		return c.changeCard("removes "+c.text(1), []cardField{{sheet.QuantityColumns[0], table.NumberValue(0)}})
	}},
	{"replace", declares, func(c call) int {
		c.check(c.replaceRule(c.running.variant, c.text(1), c.function(2)))
		return 0
	}},
	{"wrap", declares, func(c call) int {
		c.check(c.adoptRules(c.running.variant))
		c.check(c.wrapRule(c.running.variant, c.text(1), c.function(2)))
		return 0
	}},
	{"add_rule", declares, func(c call) int {
		if name := c.text(1); c.rulesByName[name] != nil {
			c.fail("Use variant.wrap or variant.replace to change it.", "the rule %q exists already", name)
		}
		c.defineRule(c.running.variant, c.text(1), c.function(2))
		return 0
	}},
	{"locals", declares, func(c call) int {
		return c.push(c.strict(c.locals(), "local"))
	}},
}

func (r *Rules) variantModule() *lua.LTable {
	if r.variantTable == nil {
		r.variantTable = r.module("variant", variantFunctions)
	}
	return r.variantTable
}

func variantAbout(c call) int {
	v, base := c.running, c.game.base.ID
	o := c.optionsIn(c.luaTable(1), "of", "summary", "players", "conflicts")
	if !o.has("of") {
		c.fail(`Write: variant.about { of = "`+base+`", summary = "What it changes." }`, "variant.about must say which game it is of")
	}
	if o.text("of") != base {
		c.refuseRequest(fault.Usagef("%s is a variant of %s, not of %s", v.script.Show(), o.text("of"), base))
	}
	if conflicts := o.luaTable("conflicts"); conflicts != nil {
		for _, other := range c.game.variants {
			if reason := conflicts.RawGetString(other.script.ID); reason != lua.LNil {
				c.refuseRequest(fault.Usagef("%s cannot be used with %s: %s", v.script.ID, other.script.ID, sandbox.ToString(reason)))
			}
		}
	}
	if v.introduced = true; !c.game.settled {
		v.summary = o.text("summary")
		if o.has("players") && v.players == [2]int{} {
			v.players, v.unsettled = o.playerRange(), true
		}
	}
	return 0
}

func variantSet(c call) int {
	v := c.running
	for key, item := range pairs(c.luaTable(1)) {
		if v.settingsMet++; v.settingsMet <= len(v.settings) {
			continue
		}
		name, value := sandbox.ToString(key), paramFromLua(item)
		param := c.param(name)
		if param == nil {
			c.fail(fault.Choices(name, c.paramNames()), "%s has no param %q", c.game.Name(), name)
		} else if !param.allows(value) {
			c.fail(fault.Suggest(sandbox.ToString(item), param.valueNames()), "%s", param.refusal(sandbox.ToString(item)))
		}
		for _, earlier := range c.game.variants[:slices.Index(c.game.variants, v.variant)] {
			for _, other := range earlier.settings {
				if other.name == name && v.typed == nil && FormatParam(other.value) != FormatParam(value) {
					c.refuseRequest(fault.Usagef("%s cannot be used with %s: one sets %s to %s, and the other to %s",
						v.script.ID, earlier.script.ID, name, FormatParam(value), FormatParam(other.value)))
				}
			}
		}
		v.settings, v.unsettled = append(v.settings, setting{name, value}), true
	}
	if v.unsettled {
		c.restartWithoutCardEdits()
	}
	return 0
}

// restartWithoutCardEdits forgets the cards' edits, which may have read the params just set.
func (c call) restartWithoutCardEdits() {
	for _, v := range c.game.variants {
		v.cardEdits = nil
	}
	sandbox.Unwind()
}

// newCardEdit reports whether the running variant's next edit of the cards is not yet recorded.
func (c call) newCardEdit() bool {
	c.running.cardsMet++
	return c.running.cardsMet > len(c.running.cardEdits)
}

func (c call) recordCardEdit(edit cardEdit) {
	c.running.cardEdits, c.running.unsettled = append(c.running.cardEdits, edit), true
}

func variantAddCards(c call) int {
	if !c.newCardEdit() {
		return 0
	}
	pile := c.text(1)
	if !slices.Contains(c.deckNames, pile) {
		c.fail(fault.Choices(pile, c.deckNames), "%s has no deck or bag named %q", c.game.Name(), pile)
	}
	rows, _ := c.cardRows(2, c.options(3, "columns"))
	c.recordCardEdit(cardEdit{summary: summariseAdded(pile, rows), pile: pile, added: rows})
	return 0
}

func (c call) changeCard(summary string, changes []cardField) int {
	if !c.newCardEdit() {
		return 0
	}
	name, names := c.text(1), c.cardNames()
	if !slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) }) {
		c.fail(fault.Choices(name, names), "%s has no card %q", c.game.Name(), name)
	}
	for _, change := range changes {
		_, exists := c.fields[change.name]
		if near := fault.Suggest(change.name, c.table.Layout.Fields); !exists && near != "" && !slices.Contains(sheet.QuantityColumns, change.name) {
			c.fail(near, "no card has the field %q", change.name)
		}
	}
	c.recordCardEdit(cardEdit{summary: summary, card: name, changes: changes})
	return 0
}
