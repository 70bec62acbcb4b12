package script

import (
	"errors"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

func (r *Rules) param(name string) *Param {
	if index := slices.IndexFunc(r.params, func(p *Param) bool { return p.Name == name }); index >= 0 {
		return r.params[index]
	}
	return nil
}

func (r *Rules) paramNames() []string {
	names := make([]string, len(r.params))
	for i, param := range r.params {
		names[i] = param.Name
	}
	return names
}

// declareParams is game.params.
func declareParams(c call) lua.LValue {
	if !c.Given(1) {
		return c.paramTable
	}
	c.permit(c.Frame, declares, c.Name())
	for key, declaration := range sandbox.Entries(c.luaTable(1)) {
		name := sandbox.ToString(key)
		if !syntax.IsWord(name) || c.param(name) != nil {
			c.Fail("A variant changes a param with variant.set.",
				"%q cannot name a new param: it is taken, or is not a plain name", name)
		}
		param := c.readParam(name, declaration)
		c.settleParam(param)
		c.params = append(c.params, param)
		c.paramTable.RawSetString(name, c.paramToLua(param.Value))
	}
	return c.paramTable
}

func (c call) readParam(name string, declaration lua.LValue) *Param {
	described, isTable := declaration.(*lua.LTable)
	if !isTable || described.Len() > 0 && described.RawGetString("doc") == lua.LNil {
		described = c.state.L.NewTable()
		described.RawSetString("default", declaration)
	}
	o := c.NamedIn("the param "+name, described, "default", "doc", "min", "max", "values", "ruling", "decimal")
	param := &Param{
		Name: name, Doc: o.Text("doc"), Default: paramFromLua(o.Get("default")), Ruling: o.Flag("ruling", false),
		Min: o.Number("min", math.Inf(-1)), Max: o.Number("max", math.Inf(1)),
	}
	if values := o.Table("values"); values != nil {
		for _, value := range sandbox.Entries(values) {
			param.Values = append(param.Values, paramFromLua(value))
		}
	}
	if !o.Has("default") && len(param.Values) > 0 {
		param.Default = param.Values[0]
	}
	switch value := param.Default.(type) {
	case float64:
		param.Type = WholeParam
		if o.Flag("decimal", false) || value != math.Trunc(value) {
			param.Type = DecimalParam
		}
	case bool:
		param.Type, param.Values = BooleanParam, []any{value, !value}
	case string:
		param.Type = TextParam
	case []float64:
		param.Type = ListParam
	default:
		o.Wrong("default", "a number, text, true, false or a list of numbers")
	}
	for _, value := range append([]any{param.Default}, param.Values...) {
		if !param.allows(value) {
			c.Fail("", "%s", param.refusal(FormatParam(value)))
		}
	}
	if param.Ruling && len(param.Values) < 2 {
		c.Fail(`List the readings, the default first: values = { "one", "other" }`,
			"the ruling %s needs at least two values", name)
	}
	return param
}

// settleParam gives a param its value: the last --set, or else the last variant's, or the default.
// It passes over a value that is not allowed, since a variant may yet add it to the param's values.
func (c call) settleParam(param *Param) {
	param.Value = param.Default
	var misfit error
	for _, v := range c.game.variants {
		for _, setting := range v.settings {
			if setting.name != param.Name {
				continue
			}
			if param.allows(setting.value) {
				param.Value, misfit = setting.value, nil
			} else {
				misfit = fault.Usagef("%s: %s", v.script.ID, param.refusal(FormatParam(setting.value)))
			}
		}
	}
	for _, set := range c.game.name.Sets {
		if set.Name != param.Name {
			continue
		}
		value, err := param.Parse(set.Value)
		c.noteFit(set.String(), err)
		if err == nil {
			param.Value, misfit = value, nil
		}
	}
	c.noteFit(param.Name, misfit)
}

// noteFit records whether a setting was valid for at least one param or card of its name.
func (r *Rules) noteFit(setting string, misfit error) {
	if earlier, noted := r.misfits[setting]; !noted || earlier != nil {
		r.misfits[setting] = misfit
	}
}

// firstMisfit returns why some setting has fitted nothing, or nil.
func (r *Rules) firstMisfit() error {
	for _, setting := range slices.Sorted(maps.Keys(r.misfits)) {
		if err := r.misfits[setting]; err != nil {
			return err
		}
	}
	return nil
}

// refuseRequest stops the load for a fault that is the command's, not the script's.
func (c call) refuseRequest(err error) {
	var usage *fault.Usage
	if errors.As(err, &usage) {
		c.refused = usage
		sandbox.Unwind()
	}
}

// paramFromLua returns nil for a value that no param can have.
func paramFromLua(value lua.LValue) any {
	switch value := value.(type) {
	case lua.LNumber:
		return float64(value)
	case lua.LBool:
		return bool(value)
	case lua.LString:
		return string(value)
	case *lua.LTable:
		var numbers []float64
		for key, item := range sandbox.Entries(value) {
			number, isNumber := item.(lua.LNumber)
			if !isNumber || key != integer(len(numbers)+1) {
				return nil
			}
			numbers = append(numbers, float64(number))
		}
		return numbers
	}
	return nil
}

func (r *Rules) paramToLua(value any) lua.LValue {
	if numbers, isList := value.([]float64); isList {
		return r.shared(listOf(r, numbers, number))
	}
	return r.ToLua(valueOfCell(value))
}
