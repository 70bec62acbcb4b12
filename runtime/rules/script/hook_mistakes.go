package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/rules/syntax"
	"houserules/runtime/text/fault"
)

// hookAliases maps other names that authors give to hooks, as [looseName] spells them, to the hooks.
var hookAliases = map[string]string{
	"init": "setup", "startgame": "setup",
	"roundstart": "start_round", "beginround": "start_round", "roundend": "end_round",
	"phasestart": "start_phase", "beginphase": "start_phase", "phaseend": "end_phase",
	"endturn": "turn", "startturn": "turn",
	"gameover": "ending", "endgame": "ending", "gameend": "ending",
	"scoring": "score", "finalscore": "score", "tiebreaker": "tie_break",
}

// looseName drops what varies between spellings of one name: case, "on_", "_" and a final "s".
func looseName(name string) string {
	name = strings.TrimPrefix(strings.ToLower(name), "on_")
	return strings.TrimSuffix(strings.ReplaceAll(name, "_", ""), "s")
}

// checkHookSpelling refuses a rule that the engine would silently never call, or call wrongly.
func (r *Rules) checkHookSpelling(name string, function *lua.LFunction) error {
	if slices.Contains(HookNames, name) {
		if r.definedWithColon(name, function) {
			return fault.Hintf("Write a dot: function rules."+name+"(...)",
				"rules.%s cannot be defined with a colon, which shifts its arguments", name)
		}
		return nil
	}
	reads := func(tree *syntax.Tree) bool { return syntax.Reads(tree.Main.Expr, name) }
	for _, hook := range HookNames {
		similar := looseName(name) == looseName(hook) && r.ruleTable.RawGetString(hook) == lua.LNil
		if (similar || hookAliases[looseName(name)] == hook) && !slices.ContainsFunc(r.game.sources.Trees(), reads) {
			hint := fmt.Sprintf("Did you mean %q? The engine calls: %s.", hook, strings.Join(HookNames, ", "))
			return fault.Hintf(hint, "nothing calls rules.%s", name)
		}
	}
	return nil
}

func (r *Rules) definedWithColon(name string, function *lua.LFunction) bool {
	if function.IsG {
		return false
	}
	tree := r.game.Tree(function.Proto.SourceName)
	return tree != nil && slices.ContainsFunc(tree.Assignments(tree.Main.Expr), func(a syntax.Assignment) bool {
		return a.IsMethod && syntax.RuleName(a.Path) == name
	})
}

// checkStrayHooks refuses a hook that was written as a global function, which nothing calls.
func (r *Rules) checkStrayHooks() error {
	for _, hook := range HookNames {
		function, isFunction := r.state.L.G.Global.RawGetString(hook).(*lua.LFunction)
		reads := func(tree *syntax.Tree) bool { return slices.Contains(tree.GlobalReads, hook) }
		if isFunction && r.rulesByName[hook] == nil && !slices.ContainsFunc(r.game.sources.Trees(), reads) {
			err := fault.Hintf("Write: function rules."+hook+"(...)",
				"nothing calls the function %s, as it is not a rule", hook)
			return r.place(err, changeBy(nil, "", function).Location)
		}
	}
	return nil
}
