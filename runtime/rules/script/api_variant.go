package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// variant is one entry of the stack, with the edits that the base game must see as it loads.
type variant struct {
	script files.Script
	// isEdit marks a rule edit made at the prompt, which has a source in place of a file.
	isEdit bool
	source string

	summary   string
	players   [2]int // zero if the range is left alone
	settings  []setting
	cardEdits []cardEdit
	copied    []copyNote
	// cardsSettled is set once the script has run to its end, and so has made all its card edits.
	cardsSettled bool
	// unsettled is set when an edit is recorded, until the load restarts.
	unsettled bool
}

type setting struct {
	name  string
	value any
	// number counts the times that the variant has set this param, up to this one.
	number int
}

// runningVariant counts a variant's edits on one load. Those already recorded are in force, and
// are skipped, since they might now read the cards that they changed.
type runningVariant struct {
	*variant
	introduced bool
	cardsMet   int
	timesSet   map[string]int
}

var variantFunctions = []function{
	{"about", declares, 1, variantAbout},
	{"copied", declares, 1, variantCopied},
	{"set", declares, 1, variantSet},
	{"add_cards", declares, 3, variantAddCards},
	{"change_card", declares, 2, func(c call) lua.LValue {
		changes := c.fieldsOfTable(c.luaTable(2), c.allQuantityLike()...)
		return c.changeCard(summariseChanges(c.Text(1), changes), changes)
	}},
	{"remove_card", declares, 1, func(c call) lua.LValue {
		return c.changeCard("removes "+c.Text(1), []cardField{{copiesField, table.NumberValue(0)}})
	}},
	{"replace", declares, 2, func(c call) lua.LValue {
		c.Check(c.replaceRule(c.running.variant, c.Text(1), c.Function(2)))
		return nil
	}},
	{"wrap", declares, 3, func(c call) lua.LValue {
		c.Check(c.adoptRules(c.running.variant))
		replacing := c.Named(3, "replacing").Text("replacing")
		c.Check(c.wrapRule(c.running.variant, c.Text(1), c.Function(2), replacing))
		return nil
	}},
	{"add_rule", declares, 2, func(c call) lua.LValue {
		if name := c.Text(1); c.rulesByName[name] != nil {
			c.Fail("Use variant.wrap or variant.replace to change it.", "the rule %q exists already", name)
		}
		c.defineRule(c.running.variant, c.Text(1), c.Function(2))
		return nil
	}},
	{"locals", declares, 0, func(c call) lua.LValue {
		return c.strict(c.namesForVariants(), "local")
	}},
}

func (r *Rules) variantModule() *lua.LTable {
	if r.variantTable == nil {
		r.variantTable = r.module("variant", variantFunctions)
	}
	return r.variantTable
}

// namesForVariants returns the game's locals, and under any other name its component or the list module.
func (r *Rules) namesForVariants() *lua.LTable {
	names := r.state.L.NewTable()
	names.RawSetString(sandbox.ListModule, r.state.Lists())
	for _, from := range []*lua.LTable{r.componentTable, r.locals()} {
		for name, value := range sandbox.Entries(from) {
			names.RawSet(name, value)
		}
	}
	r.state.FreezeTable(names, "the game's locals", "Make it a param of the game, or wrap the rules that use it.")
	return names
}

func variantAbout(c call) lua.LValue {
	v, base := c.running, c.game.base.ID
	o := c.NamedIn(c.Name(), c.luaTable(1), "of", "summary", "players", "conflicts")
	if !o.Has("of") {
		c.Fail(`Write: variant.about { of = "`+base+`", summary = "What it changes." }`,
			"variant.about must say which game it is of")
	}
	if o.Text("of") != base {
		c.refuseRequest(fault.Usagef("%s is a variant of %s, not of %s", v.script.Show(), o.Text("of"), base))
	}
	if conflicts := o.Table("conflicts"); conflicts != nil {
		c.checkConflicts(conflicts)
	}
	v.introduced = true
	if c.game.settled {
		return nil
	}
	v.summary = o.Text("summary")
	if o.Has("players") && v.players == [2]int{} {
		v.players = c.playerRange(o)
		for _, other := range c.game.variants {
			other.settings = nil // They may have counted the players.
		}
		c.restartWithoutCardEdits()
	}
	return nil
}

func (c call) checkConflicts(conflicts *lua.LTable) {
	if conflicts.Len() > 0 {
		c.Fail(`Write: conflicts = { ["other-variant"] = "why not" }`,
			"conflicts needs a reason for each variant's name")
	}
	for _, other := range c.game.variants {
		if reason := conflicts.RawGetString(other.script.ID); reason != lua.LNil {
			c.refuseRequest(fault.Usagef("%s cannot be used with %s: %s", c.running.script.ID, other.script.ID,
				sandbox.ToString(reason)))
		}
	}
}

func variantSet(c call) lua.LValue {
	v, recorded := c.running, len(c.running.settings)
	for key, item := range sandbox.Entries(c.luaTable(1)) {
		name, value := sandbox.ToString(key), paramFromLua(item)
		v.timesSet[name]++
		number := v.timesSet[name]
		if slices.ContainsFunc(v.settings, func(s setting) bool { return s.name == name && s.number == number }) {
			continue
		}
		param := c.param(name)
		if param == nil {
			c.Fail(fault.Choices(name, c.paramNames()), "%s has no param %q", c.game.Name(), name)
		} else if !param.allows(value) {
			c.Fail(fault.Suggest(sandbox.ToString(item), param.valueNames()),
				"%s", param.refusal(sandbox.ToString(item)))
		}
		for _, earlier := range c.game.variants[:slices.Index(c.game.variants, v.variant)] {
			for _, other := range earlier.settings {
				if other.name == name && !v.isEdit && FormatParam(other.value) != FormatParam(value) {
					c.refuseRequest(fault.Usagef("%s cannot be used with %s: one sets %s to %s, and the other to %s",
						v.script.ID, earlier.script.ID, name, FormatParam(value), FormatParam(other.value)))
				}
			}
		}
		v.settings = append(v.settings, setting{name, value, number})
	}
	if len(v.settings) > recorded {
		c.restartWithoutCardEdits()
	}
	return nil
}

// restartWithoutCardEdits forgets the cards' edits, which may have read what has just been set.
func (c call) restartWithoutCardEdits() {
	for _, v := range c.game.variants {
		v.cardEdits, v.cardsSettled = nil, false
	}
	c.running.unsettled = true
	sandbox.Unwind()
}

// newCardEdit reports whether the running variant's next edit of the cards is not yet recorded.
func (c call) newCardEdit() bool {
	c.running.cardsMet++
	return !c.running.cardsSettled && c.running.cardsMet > len(c.running.cardEdits)
}

func (c call) recordCardEdit(edit cardEdit) {
	c.running.cardEdits, c.running.unsettled = append(c.running.cardEdits, edit), true
}

func variantAddCards(c call) lua.LValue {
	rows, _ := c.cardRows(2, "", c.Named(3, sheetOptionNames...), c.quantityLike[c.Text(1)]...)
	if !c.newCardEdit() {
		return nil
	}
	pile := c.Text(1)
	sheetRows, isSheet := c.plainSheets[pile]
	if !isSheet && !slices.Contains(c.deckNames, pile) {
		hint := fault.Choices(pile, slices.Concat(c.deckNames, c.plainSheetNames()))
		c.Fail(hint, "%s has no deck or bag named %q, and no such sheet", c.game.Name(), pile)
	}
	for _, row := range rows {
		if isSheet {
			c.checkSheetFields(sheetRows, row.fields)
		} else {
			c.checkFields(row.fields)
		}
	}
	c.recordCardEdit(cardEdit{summary: summariseAdded(pile, rows), piles: c.withSameRows(pile), added: rows})
	return nil
}

func (c call) changeCard(summary string, changes []cardField) lua.LValue {
	if !c.newCardEdit() {
		return nil
	}
	name := c.Text(1)
	sheetRows := c.sheetRowsNamed(name)
	switch {
	case slices.ContainsFunc(c.cardNames(), func(other string) bool { return strings.EqualFold(name, other) }):
		c.checkFields(changes)
	case sheetRows != nil:
		c.checkSheetFields(sheetRows, changes)
	default:
		c.Fail(fault.Choices(name, c.editableNames()), "%s has no card %q", c.game.Name(), name)
	}
	c.recordCardEdit(cardEdit{summary: summary, card: name, changes: changes})
	return nil
}

// checkFields refuses a variant's field that seems a slip for one of the game's, or that holds
// another kind of value than the game's cards do.
func (c call) checkFields(fields []cardField) {
	layout := c.table.Layout
	for _, field := range fields {
		index, exists := c.fields[field.name]
		if !exists {
			near := fault.Suggest(field.name, layout.Fields)
			if near != "" && !meansCopies(field.name, nil) {
				c.Fail(near, "no card has the field %q", field.name)
			}
			continue
		}
		c.checkKind(index, field.value)
	}
}
