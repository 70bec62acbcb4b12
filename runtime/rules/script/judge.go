package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/sandbox"
)

// Stand asks the rules score, team and tie_break about each seat. Call it between steps.
func (r *Rules) Stand(m *match.Match, standings []match.Standing) error {
	if r.hooks.score == nil && r.hooks.team == nil && r.hooks.tieBreak == nil {
		return nil
	}
	r.match, r.table, r.access, r.standings = m, m.Table, judging, standings
	r.state.ResetSteps()
	return r.state.Protect(r.standSeats)
}

func (r *Rules) fillStandings() {
	L := r.state.L
	for seat := range r.standings {
		standing := &r.standings[seat]
		if r.hooks.score != nil {
			standing.Score = r.numberFrom(L, "score", callWith(L, r.hooks.score, r.players[seat]))
		}
		if r.hooks.team != nil {
			standing.Team = r.teamFrom(L, callWith(L, r.hooks.team, r.players[seat]))
		}
		if r.hooks.tieBreak != nil {
			top := L.GetTop()
			L.Push(r.hooks.tieBreak)
			L.Push(r.players[seat])
			L.Call(1, lua.MultRet)
			for index := top + 1; index <= L.GetTop(); index++ {
				standing.TieBreaks = append(standing.TieBreaks, r.numberFrom(L, "tie_break", L.Get(index)))
			}
			L.SetTop(top)
		}
	}
}

func (r *Rules) teamFrom(L *lua.LState, result lua.LValue) int {
	team, isWhole := wholeNumber(result)
	if !isWhole {
		sandbox.Raise(L, r.blame("team", faultf("Number the teams, as in: return player.seat % 2", "rules.team must return a whole number, not %s", describe(result))))
	}
	return team
}

// numberFrom checks that a rule returned a finite number.
func (r *Rules) numberFrom(L *lua.LState, rule string, result lua.LValue) float64 {
	number, isNumber := result.(lua.LNumber)
	if !isNumber || !finite(float64(number)) {
		sandbox.Raise(L, r.blame(rule, faultf("", "rules.%s must return a number, not %s", rule, describe(result))))
	}
	return float64(number)
}
