package script

import (
	"errors"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/sandbox"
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
func declareParams(c call) int {
	if !c.given(1) {
		return c.push(c.paramTable)
	}
	c.permit(c.L, declares, c.name)
	for key, declaration := range pairs(c.luaTable(1)) {
		name := sandbox.ToString(key)
		if !isName(name) || c.param(name) != nil {
			c.fail("A variant changes a param with variant.set.", "%q cannot name a new param: it is taken, or is not a plain name", name)
		}
		param := call{c.Rules, c.L, "the param " + name}.readParam(name, declaration)
		c.settleParam(param)
		c.params = append(c.params, param)
		c.paramTable.RawSetString(name, c.paramToLua(param.Value))
	}
	return c.push(c.paramTable)
}

func (c call) readParam(name string, declaration lua.LValue) *Param {
	described, isTable := declaration.(*lua.LTable)
	if !isTable || described.Len() > 0 && described.RawGetString("doc") == lua.LNil {
		described = c.L.NewTable()
		described.RawSetString("default", declaration)
	}
	o := c.optionsIn(described, "default", "doc", "min", "max", "values", "ruling", "decimal")
	param := &Param{
		Name: name, Doc: o.text("doc"), Default: paramFromLua(o.get("default")), Ruling: o.flag("ruling", false),
		Min: o.number("min", math.Inf(-1)), Max: o.number("max", math.Inf(1)),
	}
	if values := o.luaTable("values"); values != nil {
		for _, value := range pairs(values) {
			param.Values = append(param.Values, paramFromLua(value))
		}
	}
	if !o.has("default") && len(param.Values) > 0 {
		param.Default = param.Values[0]
	}
	switch value := param.Default.(type) {
	case float64:
		if param.Type = WholeParam; o.flag("decimal", false) || value != math.Trunc(value) {
			param.Type = DecimalParam
		}
	case bool:
		param.Type, param.Values = BooleanParam, []any{value, !value}
	case string:
		param.Type = TextParam
	case []float64:
		param.Type = ListParam
	default:
		o.wrong("default", "a number, text, true, false or a list of numbers")
	}
	for _, value := range append([]any{param.Default}, param.Values...) {
		if !param.allows(value) {
			c.fail("", "%s", param.refusal(FormatParam(value)))
		}
	}
	if param.Ruling && len(param.Values) < 2 {
		c.fail(`List the readings, the default first: values = { "one", "other" }`, "the ruling %s needs at least two values", name)
	}
	return param
}

// settleParam gives a param its value: the last --set, or else the last variant's, or the default.
func (c call) settleParam(param *Param) {
	param.Value = param.Default
	for _, v := range c.game.variants {
		for _, setting := range v.settings {
			if setting.name == param.Name {
				param.Value = setting.value
			}
		}
	}
	for _, set := range c.game.request.Sets {
		if name, text := splitSet(set); name == param.Name {
			value, err := param.Parse(text)
			c.refuseRequest(err)
			param.Value = value
		}
	}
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
		for key, item := range pairs(value) {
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
