package script

import (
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
	r.hooks = hooks{
		ending: r.hook("ending"), score: r.hook("score"), team: r.hook("team"), tieBreak: r.hook("tie_break"),
	}
	r.findGuidance()
	for step := range match.StepCount {
		r.hooks.steps[step] = r.hook(HookNames[step])
		r.definition.Steps[step] = r.hooks.steps[step] != nil
	}
	// The ending is asked again as each phase starts, since it may read the round or the phase.
	if r.hooks.ending != nil {
		r.definition.Steps[match.PhaseStart] = true
	}
}
