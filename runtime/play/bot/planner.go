package bot

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// ErrImagined is a cause of every fault that happened in a game which a bot imagined.
var ErrImagined = errors.New("a fault in an imagined game")

var errUnseated = errors.New("internal error: a bot was asked to decide in a step that it did not watch from the start")

// planner is what the bots that imagine games have in common. It reads the real match only through
// its log, and through the keys of the options.
type planner struct {
	name string
	seat int
	// stream is the bot's only source of chance.
	stream       table.Stream
	log          infoset.Log
	determinizer *infoset.Determinizer
	// imagined is the match on which worlds are played.
	imagined *match.Match
	restrictions

	// options holds the options that the bot may take, and keys their distinct keys, both sorted.
	options []infoset.Option
	keys    []uint64
	guesses int
}

func newPlanner(name string, rules match.Rules) *planner {
	p := &planner{name: name, imagined: match.New(rules)}
	p.imagined.Quiet = true
	p.determinizer = infoset.NewDeterminizer(&p.log, rules, &p.stream)
	return p
}

func (p *planner) Sit(m *match.Match, seat int, seed uint64) {
	p.log.Follow(m, seat, infoset.Filter{})
	p.seat, p.stream, p.guesses = seat, table.Stream(seed), 0
}

// Guesses counts the decisions since Sit at which no world was found that fits all that the seat has seen.
func (p *planner) Guesses() int { return p.guesses }

func (p *planner) list(d *match.Decision, choices []match.Choice) {
	p.options, p.keys = infoset.SortOptions(p.options[:0], d, choices), p.keys[:0]
	for _, option := range p.options {
		p.keys = append(p.keys, option.Key)
	}
	p.keys = slices.Compact(p.keys)
}

// decide makes a decision. It calls think, for the index of a key, unless there is nothing to think about.
func (p *planner) decide(m *match.Match, d *match.Decision, think func() (int, error)) (match.Choice, error) {
	choices := p.permitted(m.Table, d)
	switch len(choices) {
	case 0:
		return match.NoOption, nil
	case 1:
		return choices[0], nil
	}
	p.list(d, choices)
	if len(p.keys) > 1 && !p.atRandom(m.Table, d) {
		index, err := think()
		if err == nil {
			if p.determinizer.Forgets() {
				p.guesses++
			}
			return infoset.AnyWithKey(p.options, p.keys[index], &p.stream), nil
		}
		if !errors.Is(err, infoset.ErrNoWorld) {
			return match.NoOption, err
		}
		p.guesses++
	}
	return p.options[p.stream.Below(len(p.options))].Choice, nil
}

// catchUp readies the determinizer for the pending decision of the real match.
func (p *planner) catchUp(m *match.Match) error {
	if !p.log.Face(m) {
		return errUnseated
	}
	return p.determinizer.CatchUp()
}

// blame says that a fault happened in an imagined game, after some choices.
func (p *planner) blame(actual *match.Match, err error, labels []string) error {
	var located *fault.Error
	notImagined := errors.Is(err, infoset.ErrNoWorld) || errors.Is(err, errUnseated)
	if notImagined || !errors.As(p.imagined.Locate(err), &located) {
		return err
	}
	blamed := *located
	blamed.Cause = errors.Join(ErrImagined, located.Cause)
	blamed.During = fmt.Sprintf("in a game that the bot %s imagined, %s", p.name, p.imagined.When())
	if len(labels) > 0 {
		blamed.During += "\n  after the imagined choices " + strings.Join(labels, "; ")
	}
	blamed.During += fmt.Sprintf(
		"\n  as it decided for seat %d in the game with seed %d, %s; the same seed and bots repeat it",
		p.seat+1, actual.Table.Seed(), actual.When())
	return &blamed
}
