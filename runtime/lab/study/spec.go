package study

import (
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/play/limit"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// Kind is the question that a study asks. It is also the name of the command that asks it.
type Kind string

// The kinds of study.
const (
	KindSim     Kind = "sim"
	KindCompare Kind = "compare"
	KindSweep   Kind = "sweep"
	KindTune    Kind = "tune"
	KindImpact  Kind = "impact"
	KindSkill   Kind = "skill"
)

// Adaptive reports whether the study chooses its games as it goes, and so cannot be split.
func (k Kind) Adaptive() bool { return k == KindTune }

// DefaultGames returns the number of games of a [Spec] that gives none, if its bots are quick.
func (k Kind) DefaultGames() int {
	switch k {
	case KindSweep, KindImpact:
		return 4000
	case KindSkill:
		return 200
	}
	return 10_000
}

// The defaults and limits of a [Spec].
const (
	DefaultSeed         = lineup.DefaultSeed
	DefaultKeep         = 20
	DefaultConfirmGames = 1000
	DefaultBudgets      = "8,16,32,64"
	// MostGames bounds the games of one rule set, and MostEffort bounds [Spec.Effort].
	MostGames  = 1 << 40
	MostEffort = 100

	mostKept = 10_000
)

// Spec is a study as plain data: all that decides its result, and nothing of where it runs or
// how it is shown. Its fields are named after the flags that set them, and hold what users type.
type Spec struct {
	Kind Kind `json:"kind"`
	// Rules names the base. Its files come from Files if they are there, and otherwise from disk.
	Rules  ruleset.Name     `json:"rules"`
	Files  ruleset.Snapshot `json:"files,omitzero"`
	Limits limit.Set        `json:"limits,omitzero"`
	// Bots names a bot for each seat, and the last fills the rest. None means auto. For skill it
	// names the bots to rank, and none means a ladder of searches.
	Bots []string `json:"bots,omitempty"`
	Seed uint64   `json:"seed"`
	// Games is the number for each rule set, or 0 for the default.
	Games int `json:"games,omitempty"`
	// DefaultGames, unless it is 0, replaces [Kind.DefaultGames].
	DefaultGames int `json:"default_games,omitempty"`
	// Effort multiplies the number of learners, and the default number of games. 0 counts as 1.
	Effort int `json:"effort,omitempty"`

	// MostPlayers, for sim, plays every count from that of Rules up to this one.
	MostPlayers int    `json:"most_players,omitempty"`
	By          string `json:"by,omitempty"`
	// Find is a Lua condition, and Keep is how many of the games in which it holds to name.
	Find string `json:"find,omitempty"`
	Keep int    `json:"keep,omitempty"`
	// Origin, if set, is the rule set on which learners first train, before they adapt to Rules.
	Origin *CandidateSpec `json:"origin,omitempty"`
	// Detail is the number of deals to study in detail, or nil for the default.
	Detail *int `json:"detail,omitempty"`

	// Candidates and the fields up to ConfirmGames are for compare.
	Candidates   []CandidateSpec `json:"candidates,omitempty"`
	Rulings      bool            `json:"rulings,omitempty"`
	Leads        bool            `json:"leads,omitempty"`
	Confirm      string          `json:"confirm,omitempty"`
	ConfirmGames int             `json:"confirm_games,omitempty"`
	// Metrics and Margins are for compare and sweep.
	Metrics []string `json:"metrics,omitempty"`
	Margins []string `json:"margins,omitempty"`

	// Axes are for sweep and tune, and Targets for tune.
	Axes    []string `json:"axes,omitempty"`
	Targets []string `json:"targets,omitempty"`

	// Subjects and Cards are for impact, Budgets is for skill, and the rest are for both.
	Subjects []string `json:"subjects,omitempty"`
	Cards    bool     `json:"cards,omitempty"`
	Budgets  string   `json:"budgets,omitempty"`
	Metric   string   `json:"metric,omitempty"`
	Margin   string   `json:"margin,omitempty"`
	Together bool     `json:"together,omitempty"`
	// Apart keeps a game from being judged Together unasked.
	Apart bool `json:"apart,omitempty"`
}

// CandidateSpec is a rule set to compare with the base.
type CandidateSpec struct {
	// Name is what reports call it. Unless Rules is set, it is read as [CandidateName] reads it.
	Name  string           `json:"name"`
	Rules *ruleset.Name    `json:"rules,omitempty"`
	Files ruleset.Snapshot `json:"files,omitzero"`
}

// check refuses what is wrong whatever the game.
func (s *Spec) check() error {
	switch {
	case s.Games < 0 || s.Games > MostGames:
		return fault.Usagef("--games must be from 1 to %s, not %d", text.Count(MostGames), s.Games)
	case s.Effort < 0 || s.Effort > MostEffort:
		return fault.Usagef("--effort must be from 1 to %d, not %d", MostEffort, s.Effort)
	case s.Detail != nil && *s.Detail < 0:
		return fault.Usagef("--detail must be 0 or more, not %d", *s.Detail)
	case s.Keep < 0 || s.Keep > mostKept:
		return fault.Usagef("--keep must be from 0 to %d, not %d", mostKept, s.Keep)
	case s.Confirm != "" && (s.ConfirmGames < 1 || s.ConfirmGames > MostGames):
		return fault.Usagef("--confirm-games must be from 1 to %s, not %d", text.Count(MostGames), s.ConfirmGames)
	case s.Kind == KindImpact && len(s.Bots) > 1:
		return fault.Usagef("impact sets one bot against its own twins, so give --bots just one")
	case s.Cards && len(s.Subjects) > 0:
		return fault.Usagef("give either --cards or the options and cards to try")
	case len(s.Bots) > 0 && s.Budgets != "":
		return fault.Usagef("give either --bots or --budgets")
	case s.Kind == KindTune && len(s.Targets) == 0:
		return fault.Usagef("say what to aim for, as in --target turns=30 --target seats=even")
	}
	return nil
}

func (s *Spec) effort() int { return max(s.Effort, 1) }

// Command returns the command line that runs the study.
func (s *Spec) Command() string {
	rules := s.Rules
	if s.MostPlayers > 0 {
		rules.Players = 0
	}
	named := rules.Args()
	operands := slices.Concat(named[:1], s.Axes, s.Subjects)
	for _, candidate := range s.Candidates {
		operands = append(operands, candidate.Name)
	}
	command, flags := []string{"houserules", string(s.Kind)}, slices.Concat(named[1:], s.flags(), s.Limits.Args())
	if slices.ContainsFunc(operands, func(operand string) bool { return strings.HasPrefix(operand, "-") }) {
		return text.Shell(slices.Concat(command, flags, []string{"--"}, operands)...)
	}
	return text.Shell(slices.Concat(command, operands, flags)...)
}

// flags spells the fields that are not at their defaults, other than those of the rule set.
func (s *Spec) flags() []string {
	var words []string
	add := func(wanted bool, flag ...string) {
		if wanted {
			words = append(words, flag...)
		}
	}
	addEach := func(flag string, values ...string) {
		for _, value := range values {
			add(value != "", flag, value)
		}
	}
	add(s.MostPlayers > 0, "-p", strconv.Itoa(s.Rules.Players)+"-"+strconv.Itoa(s.MostPlayers))
	addEach("--bots", strings.Join(s.Bots, ","))
	add(s.Games > 0, "-n", strconv.Itoa(s.Games))
	add(s.Effort > 1, "--effort", strconv.Itoa(s.Effort))
	add(s.Seed != DefaultSeed, "--seed", strconv.FormatUint(s.Seed, 10))
	addEach("--by", s.By)
	addEach("--find", s.Find)
	add(s.Find != "" && s.Keep != DefaultKeep, "--keep", strconv.Itoa(s.Keep))
	if s.Detail != nil {
		addEach("--detail", strconv.Itoa(*s.Detail))
	}
	add(s.Rulings, "--rulings")
	add(s.Leads, "--leads")
	addEach("--confirm", s.Confirm)
	add(s.Confirm != "" && s.ConfirmGames != DefaultConfirmGames, "--confirm-games", strconv.Itoa(s.ConfirmGames))
	addEach("--metric", slices.Concat(s.Metrics, []string{s.Metric})...)
	addEach("--margin", slices.Concat(s.Margins, []string{s.Margin})...)
	addEach("--target", s.Targets...)
	add(s.Cards, "--cards")
	add(s.Together, "--together")
	add(s.Apart, "--together=false")
	addEach("--budgets", s.Budgets)
	return words
}
