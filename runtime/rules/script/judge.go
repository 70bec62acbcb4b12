package script

import (
	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/text/fault"
)

// FillStandings asks the rules score, team and tie_break about each seat. Call it between steps.
func (r *Rules) FillStandings(m *match.Match, standings []match.Standing) error {
	if r.hooks.score == nil && r.hooks.team == nil && r.hooks.tieBreak == nil {
		return nil
	}
	r.context = contextOf(m, judging)
	r.standings = standings
	r.state.ResetSteps()
	return r.state.Enter(r.standSeats)
}

func (r *Rules) fillStandings(f *sandbox.Frame) {
	for seat := range r.standings {
		standing, player := &r.standings[seat], r.players[seat]
		if r.hooks.score != nil {
			standing.Score = r.numberFrom(f, "score", f.Call(r.hooks.score, player))
		}
		if r.hooks.team != nil {
			standing.Team = r.teamFrom(f, f.Call(r.hooks.team, player))
		}
		if r.hooks.tieBreak != nil {
			for _, result := range f.CallAll(r.hooks.tieBreak, player) {
				standing.TieBreaks = append(standing.TieBreaks, r.numberFrom(f, "tie_break", result))
			}
		}
	}
}

func (r *Rules) teamFrom(f *sandbox.Frame, result lua.LValue) int {
	team, isWhole := sandbox.WholeNumber(result)
	if !isWhole {
		f.Check(r.blame("team", fault.Hintf("Number the teams, as in: return player.seat % 2",
			"rules.team must return a whole number, not %s", describe(result))))
	}
	return team
}

// numberFrom checks that a rule returned a finite number.
func (r *Rules) numberFrom(f *sandbox.Frame, rule string, result lua.LValue) float64 {
	number, isNumber := result.(lua.LNumber)
	if !isNumber || !finite(float64(number)) {
		f.Check(r.blame(rule, fault.Hintf("", "rules.%s must return a number, not %s", rule, describe(result))))
	}
	return float64(number)
}
