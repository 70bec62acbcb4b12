package match

// Recount takes in changes to the offers' sizes or to the table, made while a decider holds the
// decision. Earlier choices and options are then void.
func (d *Decision) Recount() error {
	d.listed = false
	return d.countCandidates(d.match.definition.MaxCandidates)
}
