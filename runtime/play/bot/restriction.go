package bot

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Restriction holds a bot back.
type Restriction struct {
	Pattern Pattern
	// AtRandom makes the bot play at random any decision in which an option matches. Otherwise
	// the bot never takes a matching option while there is another.
	AtRandom bool
}

// The words that join a restriction to the name of a bot.
const (
	NeverMarker    = "+never:"
	AtRandomMarker = "+random:"
)

// String returns the restriction as it follows the name of a bot.
func (r Restriction) String() string {
	if r.AtRandom {
		return AtRandomMarker + r.Pattern.String()
	}
	return NeverMarker + r.Pattern.String()
}

// restrictable is a bot that applies restrictions itself, so that it can plan with them in mind.
type restrictable interface{ restrict(Restriction) }

// Selective is a bot that can choose among only some options, so that under a restriction it takes
// its next best.
type Selective interface {
	DecideAmong(m *match.Match, d *match.Decision, choices []match.Choice) (match.Choice, error)
}

// Restricted returns the kind under one more restriction.
func (k Kind) Restricted(restriction Restriction) Kind {
	unrestricted := k.New
	k.Name += restriction.String()
	k.Learners = slices.Clone(k.Learners)
	for i, learner := range k.Learners {
		k.Learners[i] = learner.Restricted(restriction)
	}
	k.New = func(game match.Game) (Bot, error) {
		player, err := unrestricted(game)
		if err != nil {
			return nil, err
		}
		if _, plans := player.(restrictable); !plans {
			player = &restrictedBot{Bot: player}
		}
		player.(restrictable).restrict(restriction)
		return player, nil
	}
	return k
}

// restrictions applies the restrictions of one bot.
type restrictions struct {
	rules   []Restriction
	allowed []match.Choice
}

func (r *restrictions) restrict(restriction Restriction) { r.rules = append(r.rules, restriction) }

func (r *restrictions) forbids(t *table.Table, d *match.Decision, choice match.Choice) bool {
	for i := range r.rules {
		if rule := &r.rules[i]; !rule.AtRandom && rule.Pattern.Matches(t, d, choice) {
			return true
		}
	}
	return false
}

// permitted returns the options that are not forbidden, or all of them if none would be left.
// The slice is good until the next call.
func (r *restrictions) permitted(t *table.Table, d *match.Decision) []match.Choice {
	if len(r.rules) == 0 {
		return d.Options()
	}
	forbidden := func(choice match.Choice) bool { return r.forbids(t, d, choice) }
	r.allowed = slices.DeleteFunc(append(r.allowed[:0], d.Options()...), forbidden)
	if len(r.allowed) == 0 {
		return d.Options()
	}
	return r.allowed
}

// atRandom reports whether a decision must be played at random.
func (r *restrictions) atRandom(t *table.Table, d *match.Decision) bool {
	return slices.ContainsFunc(r.rules, func(rule Restriction) bool {
		return rule.AtRandom && rule.Pattern.Offered(t, d)
	})
}

// drawPermitted returns a uniformly random one of the permitted options.
func (r *restrictions) drawPermitted(t *table.Table, d *match.Decision, stream *table.Stream) match.Choice {
	choice := d.Draw(stream)
	if r.forbids(t, d, choice) {
		options := r.permitted(t, d)
		choice = options[stream.Below(len(options))]
	}
	return choice
}

// restrictedBot restricts a bot that makes no plans. Unless that bot is [Selective], a forbidden
// choice gives way to a random one.
type restrictedBot struct {
	Bot
	restrictions
	stream table.Stream
}

func (b *restrictedBot) Sit(m *match.Match, seat int, seed uint64) {
	b.Bot.Sit(m, seat, seed)
	b.stream = table.Stream(table.Derive(seed, botKey))
}

func (b *restrictedBot) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	if b.atRandom(m.Table, d) {
		return b.drawPermitted(m.Table, d, &b.stream), nil
	}
	if selective, selects := b.Bot.(Selective); selects {
		return selective.DecideAmong(m, d, b.permitted(m.Table, d))
	}
	choice, err := b.Bot.Decide(m, d)
	if err != nil || !b.forbids(m.Table, d, choice) {
		return choice, err
	}
	return b.drawPermitted(m.Table, d, &b.stream), nil
}
