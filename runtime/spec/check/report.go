package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
)

// Kind says what a [Finding] is.
type Kind string

// The kinds that are errors. State kept in Lua is a ScriptError, as the sandbox refuses it.
const (
	ScriptError   Kind = "script-error"
	NoOption      Kind = "no-option"
	NeverEnds     Kind = "never-ends"
	Invariant     Kind = "invariant"
	ReplayDiffers Kind = "replay-differs"
)

// The kinds that are warnings.
const (
	Limit        Kind = "limit"
	Doubt        Kind = "doubt"
	DeadCard     Kind = "dead-card"
	DeadDecision Kind = "dead-decision"
	DeadRule     Kind = "dead-rule"
	DeadEnding   Kind = "dead-ending"
)

// Warning reports whether a game with this kind of finding still works.
func (k Kind) Warning() bool {
	return k == Limit || k == Doubt || strings.HasPrefix(string(k), "dead-")
}

// Finding is one fault.
type Finding struct {
	Kind    Kind   `json:"kind"`
	Warning bool   `json:"warning"`
	Message string `json:"message"`
	// Games counts those that had it, and RuleSets gives the flags under which they did.
	Games    int      `json:"games,omitempty"`
	RuleSets []string `json:"rule_sets,omitempty"`
	// Evidence is the shortest game found that shows it, if a game can. Turns is its length, and
	// Saved its file once [Report.Save] has written it.
	Evidence *record.Record `json:"-"`
	Turns    int            `json:"turns,omitempty"`
	Saved    string         `json:"saved,omitempty"`
}

// Report is what a check found, errors first.
type Report struct {
	Game     string    `json:"game"`
	Variants []string  `json:"variants,omitempty"`
	Seed     uint64    `json:"seed"`
	Games    int       `json:"games"`
	RuleSets int       `json:"rule_sets"`
	Bots     []string  `json:"bots"`
	Findings []Finding `json:"findings"`
	// Broken reports that games failed, so that dead content was not judged.
	Broken bool `json:"broken"`
	// Unplayed lists the readings of rulings that were not played.
	Unplayed []string `json:"unplayed_rulings,omitempty"`
}

func newReport(base *script.Game, sets []*ruleSet, options Options, all *tally) (*Report, error) {
	r := &Report{Game: base.Name(), Variants: base.Request().Variants, Seed: options.Seed, Games: all.games, RuleSets: len(sets), Findings: []Finding{}}
	for _, set := range sets[:min(len(sets), 1)] {
		for _, kind := range set.bots {
			r.Bots = append(r.Bots, kind.Name)
		}
	}
	if !options.Rulings {
		r.Unplayed = OtherReadings(base)
	}
	var warnings []Finding
	for _, doubt := range base.Doubts() {
		warnings = append(warnings, Finding{Kind: Doubt, Message: doubt})
	}
	for _, s := range all.sightings {
		finding, err := s.finding()
		if err != nil {
			return nil, err
		}
		if s.kind.Warning() {
			warnings = append(warnings, finding)
		} else {
			r.Findings = append(r.Findings, finding)
		}
	}
	if r.Broken = len(r.Findings) > 0; !r.Broken {
		warnings = append(warnings, all.deadContent(sets)...)
	}
	for _, finding := range warnings {
		finding.Warning = true
		r.Findings = append(r.Findings, finding)
	}
	return r, nil
}

func (s *sighting) finding() (Finding, error) {
	finding := Finding{Kind: s.kind, Message: s.message, Games: s.games, RuleSets: s.sets}
	if s.shortest == nil {
		return finding, nil
	}
	rules, err := s.set.game.Rules()
	if err != nil {
		return finding, err
	}
	m, recorder := match.New(rules), record.NewRecorder(timeline.HeaderOf(s.set.game, s.shortest.seed))
	m.Observe(recorder.Observer())
	s.shortest.begin(m)
	steps := len(s.shortest.steps)
	if s.kind != Invariant {
		steps++ // the one that failed, if any did
	}
	for ; steps > 0 && err == nil && !m.Over(); steps-- {
		err = m.PlayStep()
	}
	if err == nil && m.Over() {
		if outcome, err := m.Outcome(); err == nil {
			recorder.Finish(m, outcome)
		}
	}
	recorder.Notes = []string{s.message}
	finding.Evidence, finding.Turns = &recorder.Record, s.shortest.turns
	return finding, nil
}

// Save writes each finding's evidence into a folder, which it makes if there is any.
func (r *Report) Save(folder string) error {
	for index := range r.Findings {
		finding := &r.Findings[index]
		if finding.Evidence == nil {
			continue
		}
		if err := os.MkdirAll(folder, 0o750); err != nil {
			return err
		}
		// A name that depends on the contents never overwrites another game.
		text := finding.Evidence.String()
		name := fmt.Sprintf("%s-%s-%06x%s", r.Game, finding.Kind, table.Derive(table.NameKey(text), 0)>>40, record.Extension)
		if err := atomicfile.Write(filepath.Join(folder, name), []byte(text)); err != nil {
			return err
		}
		finding.Saved = filepath.Join(folder, name)
	}
	return nil
}

// Count returns the number of errors and of warnings.
func (r *Report) Count() (errors, warnings int) {
	for _, finding := range r.Findings {
		if finding.Warning {
			warnings++
		}
	}
	return len(r.Findings) - warnings, warnings
}

// Text returns the report for a terminal.
func (r *Report) Text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s in %s, seed %d, bots %s\n", strings.Join(slices.Concat([]string{r.Game}, r.Variants), " + "),
		text.Counted(r.Games, "game"), text.Counted(r.RuleSets, "rule set"), r.Seed, strings.Join(r.Bots, ","))
	for _, finding := range r.Findings {
		r.write(&out, finding)
	}
	errors, warnings := r.Count()
	fmt.Fprintf(&out, "\n%s, %s.\n", text.Counted(errors, "error"), text.Counted(warnings, "warning"))
	if r.Broken {
		out.WriteString("Dead content is judged only once there are no errors.\n")
	} else {
		out.WriteString("These bots may never reach what good play would. More games (-n) or other --bots look further.\n")
	}
	if len(r.Unplayed) > 0 {
		fmt.Fprintf(&out, "Add --rulings to play %s too.\n", text.List(r.Unplayed))
	}
	return text.Text(out.String())
}

func (r *Report) write(out *strings.Builder, finding Finding) {
	const mostNamed = 6
	severity := "error"
	if finding.Warning {
		severity = "warning"
	}
	fmt.Fprintf(out, "\n%s: %s\n", severity, finding.Message)
	sets := "with " + strings.Join(finding.RuleSets[:min(len(finding.RuleSets), mostNamed)], "; ")
	if extra := len(finding.RuleSets) - mostNamed; extra > 0 {
		sets += fmt.Sprintf("; and %d more", extra)
	}
	if finding.Games > 0 {
		fmt.Fprintf(out, "  seen in %s of %s, %s\n", text.Count(finding.Games), text.Counted(r.Games, "game"), sets)
	} else if len(finding.RuleSets) > 0 {
		fmt.Fprintf(out, "  the game does not load %s\n", sets)
	}
	if finding.Saved != "" {
		fmt.Fprintf(out, "  the shortest has %s: %s\n", text.Counted(finding.Turns, "turn"), text.Shell("houserules", "repl", finding.Saved))
	}
}
