package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
)

// HookNames lists the rules that the engine calls. Any other is called only by the game itself.
var HookNames = []string{
	"setup", "start_round", "start_phase", "turn", "end_phase", "end_round", // in the order of match.Step
	"ending", "score", "team", "tie_break", "picture", "evaluate", "weight", "narrow_deal",
}

type hooks struct {
	steps                         [match.StepCount]*lua.LFunction
	ending, score, team, tieBreak *lua.LFunction
}

// hook returns a rule, or nil if no script defines it.
func (r *Rules) hook(name string) *lua.LFunction {
	if rule := r.rulesByName[name]; rule != nil {
		return rule.function
	}
	return nil
}

func (r *Rules) findHooks() {
	r.hooks = hooks{ending: r.hook("ending"), score: r.hook("score"), team: r.hook("team"), tieBreak: r.hook("tie_break")}
	r.findGuidance()
	for step := range match.StepCount {
		r.hooks.steps[step] = r.hook(HookNames[step])
		r.definition.Steps[step] = r.hooks.steps[step] != nil
	}
	// The ending is asked again as a phase starts, unless nothing that it can read has changed.
	readsRounds := r.mentions(".round") > 0 || r.mentions(".phase") > 0 || len(r.game.request.Edits) > 0
	if r.hooks.ending != nil && (readsRounds || r.definition.Steps[match.RoundStart]) {
		r.definition.Steps[match.PhaseStart] = true
	}
}

// hookAliases holds other names that authors give to hooks, squeezed.
var hookAliases = map[string]string{
	"init": "setup", "startgame": "setup", "roundstart": "start_round", "beginround": "start_round", "roundend": "end_round",
	"phasestart": "start_phase", "beginphase": "start_phase", "phaseend": "end_phase", "endturn": "turn", "startturn": "turn",
	"gameover": "ending", "endgame": "ending", "gameend": "ending", "scoring": "score", "finalscore": "score", "tiebreaker": "tie_break",
}

// checkHookSpelling refuses a rule that the engine would silently never call, or call wrongly.
func (r *Rules) checkHookSpelling(name string) error {
	if slices.Contains(HookNames, name) && r.mentions("function rules:"+name+"(") > 0 {
		return faultf("Write a dot: function rules."+name+"(...)", "rules.%s cannot be defined with a colon, which shifts its arguments", name)
	}
	squeeze := func(text string) string {
		return strings.TrimSuffix(strings.ReplaceAll(strings.TrimPrefix(strings.ToLower(text), "on_"), "_", ""), "s")
	}
	for _, hook := range HookNames {
		meant := squeeze(name) == squeeze(hook) && r.ruleTable.RawGetString(hook) == lua.LNil || hookAliases[squeeze(name)] == hook
		if meant && !slices.Contains(HookNames, name) && r.mentions("rules."+name) <= 1 && r.mentions(`"`+name+`"`) == 0 {
			return faultf(fmt.Sprintf("Did you mean %q? The engine calls: %s.", hook, strings.Join(HookNames, ", ")), "nothing calls rules.%s", name)
		}
	}
	return nil
}

// checkStrayHooks refuses a hook that was written as a global function, which nothing calls.
func (r *Rules) checkStrayHooks() error {
	for _, hook := range HookNames {
		function, isFunction := r.state.L.G.Global.RawGetString(hook).(*lua.LFunction)
		if isFunction && r.rulesByName[hook] == nil && r.mentions("function "+hook+"(") == r.mentions(" "+hook+"(") {
			return r.place(faultf("Write: function rules."+hook+"(...)", "nothing calls the function %s, as it is not a rule", hook), changeBy(nil, "", function).Place)
		}
	}
	return nil
}

// mentions counts some text in the files that have been read.
func (r *Rules) mentions(text string) (count int) {
	for _, file := range r.game.library.order {
		count += strings.Count(string(file.Data), text)
	}
	return count
}
