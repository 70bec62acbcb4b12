package check

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/rules/script"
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
	Leak          Kind = "leak"
)

// The kinds that are warnings.
const (
	Limit        Kind = "limit"
	Doubt        Kind = "doubt"
	PossibleLeak Kind = "possible-leak"
	DeadCard     Kind = "dead-card"
	DeadDecision Kind = "dead-decision"
	DeadRule     Kind = "dead-rule"
	DeadEnding   Kind = "dead-ending"
)

// Warning reports whether a game with this kind of finding still works.
func (k Kind) Warning() bool {
	return k == Limit || k == Doubt || k == PossibleLeak || strings.HasPrefix(string(k), "dead-")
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
	// Learned reports that a bot which taught itself played some of the games, after Bots.
	Learned bool `json:"learned,omitempty"`
	// Broken reports that games failed, so that dead content was not judged.
	Broken bool `json:"broken"`
	// Unplayed lists the readings of rulings that were not played.
	Unplayed []string `json:"unplayed_rulings,omitempty"`
}

func newReport(base *script.Game, sets []*ruleSet, options Options, all *tally) (*Report, error) {
	r := &Report{
		Game: base.Name(), Variants: base.RuleSet().Variants, Seed: options.Seed, Games: all.games,
		RuleSets: len(sets), Findings: []Finding{}, Learned: options.Learn,
	}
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
	for _, s := range all.occurrences {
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
	r.Broken = len(r.Findings) > 0
	if !r.Broken {
		warnings = append(warnings, all.deadContent(sets)...)
	}
	for _, finding := range warnings {
		finding.Warning = true
		r.Findings = append(r.Findings, finding)
	}
	return r, nil
}

func (s *occurrence) finding() (Finding, error) {
	finding := Finding{Kind: s.kind, Message: s.message, Games: s.games, RuleSets: s.sets}
	if s.shortest == nil {
		return finding, nil
	}
	rules, err := s.set.game.Rules()
	if err != nil {
		return finding, err
	}
	m, recorder := match.New(rules), record.NewRecorder(s.set.game.Header(s.shortest.seed))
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
		key := table.NameKey(finding.Evidence.String())
		name := fmt.Sprintf("%s-%s-%06x%s", r.Game, finding.Kind, table.Derive(key, 0)>>40, record.Extension)
		if err := savefile.Write(filepath.Join(folder, name), finding.Evidence); err != nil {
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
func (r *Report) Text() string { return r.Document().String() }

// Document returns the report as people read it: a section for each finding, and then a total.
func (r *Report) Document() *document.Document {
	rules := strings.Join(slices.Concat([]string{r.Game}, r.Variants), " + ")
	doc := &document.Document{Title: fmt.Sprintf("%s: %s in %s, seed %d, bots %s",
		rules, text.Counted(r.Games, "game"), text.Counted(r.RuleSets, "rule set"), r.Seed, strings.Join(r.Bots, ","))}
	if r.Learned {
		doc.Title += ", then learned"
	}
	for _, finding := range r.Findings {
		doc.Sections = append(doc.Sections, r.section(finding))
	}
	errors, warnings := r.Count()
	total := document.Section{
		Title:   text.Counted(errors, "error") + ", " + text.Counted(warnings, "warning") + ".",
		Details: "These bots may never reach what good play would. More games (-n) or other --bots look further.",
	}
	if r.Broken {
		total.Details = "Dead content is judged only once there are no errors."
	}
	if len(r.Unplayed) > 0 {
		total.Details += "\nAdd --rulings to play " + text.List(r.Unplayed) + " too."
	}
	doc.Sections = append(doc.Sections, total)
	return doc
}

func (r *Report) section(finding Finding) document.Section {
	const mostNamed = 6
	severity := "error: "
	if finding.Warning {
		severity = "warning: "
	}
	headline, details, _ := strings.Cut(finding.Message, "\n")
	section := document.Section{Title: severity + headline, Details: details}
	sets := "with " + strings.Join(finding.RuleSets[:min(len(finding.RuleSets), mostNamed)], "; ")
	if extra := len(finding.RuleSets) - mostNamed; extra > 0 {
		sets += fmt.Sprintf("; and %d more", extra)
	}
	switch {
	case finding.Games > 0:
		section.Text = []string{fmt.Sprintf("seen in %s of %s, %s", text.Count(finding.Games),
			text.Counted(r.Games, "game"), sets)}
	case len(finding.RuleSets) > 0:
		section.Text = []string{"the game does not load " + sets}
	}
	if finding.Saved != "" {
		command := text.Shell("houserules", "repl", finding.Saved)
		section.Text = append(section.Text, "the shortest has "+text.Counted(finding.Turns, "turn")+": "+command)
	}
	return section
}
