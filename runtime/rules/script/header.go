package script

import "houserules/runtime/play/record"

// Header returns how a record of a game begins, with copies of the rule set's files.
func (g *Game) Header(seed uint64) record.Header {
	rules := record.RuleSet{
		Name: g.RuleSet(), Files: g.Snapshot(), Fingerprint: g.Fingerprint(),
		Limits: record.LimitsOf(g.Options().Limits),
	}
	return record.Header{Seed: seed, RuleSet: rules}
}
