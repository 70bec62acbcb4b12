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

// heeder is a bot that applies restrictions itself, so that it can plan with them in mind.
type heeder interface{ heed(Restriction) }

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
		if _, heeds := player.(heeder); !heeds {
			player = &overruled{Bot: player}
		}
		player.(heeder).heed(restriction)
		return player, nil
	}
	return k
}

// restraint applies the restrictions of one bot.
type restraint struct {
	restrictions []Restriction
	options      []match.Choice
}

func (r *restraint) forbids(t *table.Table, d *match.Decision, choice match.Choice) bool {
	for i := range r.restrictions {
		if restriction := &r.restrictions[i]; !restriction.AtRandom && restriction.Pattern.Matches(t, d, choice) {
			return true
		}
	}
	return false
}

// permitted returns the options that are not forbidden, or all of them if none would be left.
// The slice is good until the next call.
func (r *restraint) permitted(t *table.Table, d *match.Decision) []match.Choice {
	if len(r.restrictions) == 0 {
		return d.Options()
	}
	r.options = slices.DeleteFunc(append(r.options[:0], d.Options()...), func(choice match.Choice) bool { return r.forbids(t, d, choice) })
	if len(r.options) == 0 {
		return d.Options()
	}
	return r.options
}

// careless reports whether a decision must be played at random.
func (r *restraint) careless(t *table.Table, d *match.Decision) bool {
	return slices.ContainsFunc(r.restrictions, func(restriction Restriction) bool {
		return restriction.AtRandom && restriction.Pattern.Offered(t, d)
	})
}

// draw returns a uniformly random one of the permitted options.
func (r *restraint) draw(t *table.Table, d *match.Decision, stream *table.Stream) match.Choice {
	choice := d.Draw(stream)
	if r.forbids(t, d, choice) {
		options := r.permitted(t, d)
		choice = options[stream.Below(len(options))]
	}
	return choice
}

// overruled restricts a bot that makes no plans: a forbidden choice gives way to a random one.
type overruled struct {
	Bot
	restraint
	stream table.Stream
}

func (o *overruled) heed(restriction Restriction) {
	o.restrictions = append(o.restrictions, restriction)
}

func (o *overruled) Sit(m *match.Match, seat int, seed uint64) {
	o.Bot.Sit(m, seat, seed)
	o.stream = table.Stream(table.Derive(seed, botKey))
}

func (o *overruled) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	if !o.careless(m.Table, d) {
		if choice, err := o.Bot.Decide(m, d); err != nil || !o.forbids(m.Table, d, choice) {
			return choice, err
		}
	}
	return o.draw(m.Table, d, &o.stream), nil
}
