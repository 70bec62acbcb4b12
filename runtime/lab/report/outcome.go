package report

import "houserules/runtime/lab/study"

// Of reports a study. A mistake that shows only once the games are played, such as a wrong name
// after --by, comes as an error beside a whole report.
func Of(outcome *study.Outcome) (Report, error) {
	switch analysis := outcome.Analysis.(type) {
	case *study.Comparison:
		return Compare(analysis), nil
	case *study.Swept:
		return Sweep(analysis), nil
	case *study.Tuned:
		return Tune(analysis), nil
	case *study.Valuation:
		return Impact(analysis), nil
	case *study.Ranking:
		return Skill(analysis), nil
	}
	return Sim(outcome.Results)
}
