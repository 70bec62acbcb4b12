package lineup

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"sync"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

const (
	// Auto names the strongest bot that a study can afford. Outside a study it is the learner.
	Auto = "auto"
	// ChosenPrefix may stand before a bot's name, to tell the bot that [Auto] chose from the same
	// bot in another seat.
	ChosenPrefix = Auto + "="

	// DefaultSeed is the seed of a learner that belongs to no study, and that of a study by default.
	DefaultSeed = 1
	mostBudget  = 1000
)

// Learned is the name of a bot that must be trained: "auto", "learned" or "learned:BUDGET".
//
// The commands that open a study's games add "@SEED/LEARNER" for the very learner that played,
// and "/VARIANTS/SETS/EDITS" if it first trained with only so many of the rule set's changes.
type Learned struct {
	Auto bool
	// Budget multiplies the default training.
	Budget int
	Seed   uint64
	// Learner counts from 1. It is 0 if no particular one is meant.
	Learner int
	Base    *Changes
}

// Changes counts the variants, settings and edits of a rule set.
type Changes struct{ Variants, Sets, Edits int }

// Of returns a name with only its first changes, and whether it has that many.
func (c Changes) Of(name ruleset.Name) (ruleset.Name, bool) {
	if c.Variants > len(name.Variants) || c.Sets > len(name.Sets) || c.Edits > len(name.Edits) {
		return name, false
	}
	name.Variants, name.Sets, name.Edits = name.Variants[:c.Variants], name.Sets[:c.Sets], name.Edits[:c.Edits]
	return name, true
}

var learnedName = regexp.MustCompile(
	`^` + learn.Name + `(?::(\d{1,4}))?(?:@(\d{1,20})/(\d{1,6})(?:/(\d{1,6})/(\d{1,6})/(\d{1,6}))?)?$`)

func parseLearned(text string) (Learned, error) {
	name := Learned{Auto: text == Auto, Budget: 1}
	if name.Auto {
		return name, nil
	}
	parts := learnedName.FindStringSubmatch(text)
	number := func(part int) int {
		value, _ := strconv.Atoi(parts[part])
		return value
	}
	if parts != nil && parts[1] != "" {
		name.Budget = number(1)
	}
	if parts == nil || name.Budget < 1 || name.Budget > mostBudget {
		return name, fault.Usagef("there is no bot %q. Write learned, or learned:N for N times the training, up to %d",
			text, mostBudget)
	}
	name.Seed, _ = strconv.ParseUint(parts[2], 10, 64)
	name.Learner = number(3)
	if parts[4] != "" {
		name.Base = &Changes{number(4), number(5), number(6)}
	}
	return name, nil
}

func (l Learned) String() string {
	if l.Auto {
		return Auto
	}
	text := learn.Name
	if l.Budget > 1 {
		text += ":" + strconv.Itoa(l.Budget)
	}
	if l.Learner > 0 {
		text += fmt.Sprintf("@%d/%d", l.Seed, l.Learner)
	}
	if l.Base != nil {
		text += fmt.Sprintf("/%d/%d/%d", l.Base.Variants, l.Base.Sets, l.Base.Edits)
	}
	return text
}

// base returns the rule set on which the learner trains before it adapts to a game.
func (l Learned) base(game *script.Game) (*script.Game, error) {
	if l.Base == nil {
		return game, nil
	}
	name, ok := l.Base.Of(game.RuleSet())
	if !ok {
		return nil, fault.Usagef("the bot %s belongs to a rule set with more changes than this one", l)
	}
	return game.With(name)
}

// OnFirstUse returns one learner as a kind of bot. It is trained when the first bot is made.
func (t *Trainer) OnFirstUse(ctx context.Context, game *script.Game, name Learned) bot.Kind {
	name.Auto = false
	train := sync.OnceValues(func() (*learn.Policy, error) { return t.One(ctx, game, name) })
	return bot.Kind{Name: name.String(), Watches: true, New: func(game match.Game) (bot.Bot, error) {
		policy, err := train()
		if err != nil {
			return nil, err
		}
		return policy.Bot().New(game)
	}}
}
