package learning

import (
	"context"
	"slices"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// watched is what was seen of one learner.
type watched struct {
	games, unfinished, failed int
	fault                     string
	// rivalry reports that in some game the seats did not all win or lose together.
	rivalry bool
	turns   mean
	// Self is a seat's record among copies of the learner, and amongRandom its record among random
	// players, each of whom got randomRival. RandomTable is that of a table of them.
	self, amongRandom, randomRival, randomTable record
	// against holds its wins at a table of each other learner.
	against []mean
	uses    map[Option]*use
}

type record struct{ wins, score mean }

func (r *record) add(outcome *match.Outcome, seat int) {
	r.wins.add(outcome.Shares[seat])
	r.score.add(outcome.Scores[seat])
}

// Option is a kind of option: an offer, alone or with a card or word that is part of it.
type Option struct {
	Offer string `json:"offer"`
	Part  string `json:"part,omitempty"`
}

// String gives the option as its labels begin. A pass names the offer that it declines.
func (o Option) String() string {
	if o.Offer == match.PassLabel && o.Part != "" {
		return "pass on " + o.Part
	}
	return strings.TrimSpace(o.Offer + " " + o.Part)
}

// The thirds of a game, by its turns.
const (
	early = iota
	middle
	late
	thirds
)

// use counts the decisions that offered an option, as a simulation does.
type use struct {
	// taken counts those that took it, by third of the game, and chance what random play would have taken.
	taken  [thirds]mean
	chance float64
}

// offering is one option in one decision.
type offering struct {
	Option
	turn int
	// chance is the share of the decision's choices that are this option.
	chance float64
	taken  bool
}

// watcher plays games for one learner.
type watcher struct {
	*watched
	match     *match.Match
	offerings []offering
	counter   sim.TakeCounter
	takes     []sim.Take
}

// watchLearner has one of some kinds play a number of games against itself, and as many against others.
func watchLearner(
	ctx context.Context, game match.Game, kinds []bot.Kind, own int, seed uint64, games int, played func(),
) (*watched, error) {
	rules, err := game.NewRules()
	if err != nil {
		return nil, err
	}
	w := &watcher{match: match.New(rules)}
	w.watched = &watched{against: make([]mean, len(kinds)), uses: map[Option]*use{}}
	w.match.Quiet = true
	seats := game.Definition().Players
	// A few of the other learners are enough to show how the plans fare against one another.
	const mostOpponents = 6
	opponents := min(mostOpponents, len(kinds)-1)
	tables := map[int][]bot.Bot{}
	for offset := -1; offset <= opponents; offset++ {
		kind := bot.Random
		if offset >= 0 {
			kind = kinds[(own+offset)%len(kinds)]
		}
		for range seats {
			made, err := kind.New(game)
			if err != nil {
				return nil, err
			}
			tables[offset] = append(tables[offset], made)
		}
	}
	for number := 0; number < games && ctx.Err() == nil; number++ {
		deal, seat := table.Derive(seed, uint64(number)), number%seats
		w.playAlone(deal, tables[0])
		w.playRandom(deal, seat, tables[0], tables[-1])
		if seats > 1 && opponents > 0 {
			offset := 1 + number/seats%opponents
			outcome, _ := w.play(deal, withGuest(tables[offset], tables[0], seat), match.Observer{})
			if outcome != nil && outcome.Finished() {
				w.against[(own+offset)%len(kinds)].add(outcome.Shares[seat])
			}
		}
		played()
	}
	return w.watched, ctx.Err()
}

// withGuest returns the hosts, but with a guest at one seat.
func withGuest(hosts, guests []bot.Bot, seat int) []bot.Bot {
	bots := slices.Clone(hosts)
	bots[seat] = guests[seat]
	return bots
}

func (w *watcher) play(seed uint64, bots []bot.Bot, observer match.Observer) (*match.Outcome, error) {
	m := w.match
	m.DropObservers()
	m.Begin(seed, table.AllSeats(len(bots)))
	for seat, player := range bots {
		m.Deciders[seat] = player
		player.Sit(m, seat, bot.Seed(seed, seat))
	}
	m.Observe(observer)
	return m.Play()
}

func (w *watcher) playAlone(seed uint64, bots []bot.Bot) {
	w.games++
	w.offerings = w.offerings[:0]
	outcome, err := w.play(seed, bots, match.Observer{Chose: w.noteChoice})
	switch {
	case err != nil:
		w.failed++
		if w.fault == "" {
			w.fault = err.Error()
		}
		return
	case !outcome.Finished():
		w.unfinished++
		return
	}
	w.turns.add(float64(outcome.Turns))
	for seat := range bots {
		w.self.add(outcome, seat)
	}
	w.noteRivalry(outcome)
	for _, o := range w.offerings {
		counted := w.uses[o.Option]
		if counted == nil {
			counted = &use{}
			w.uses[o.Option] = counted
		}
		taken := 0.0
		if o.taken {
			taken = 1
		}
		counted.taken[thirds*max(o.turn-1, 0)/max(outcome.Turns, 1)].add(taken)
		counted.chance += o.chance
	}
}

func (w *watcher) noteRivalry(outcome *match.Outcome) {
	everyone := table.AllSeats(len(outcome.Shares))
	w.rivalry = w.rivalry || outcome.Shared || outcome.Winners != 0 && outcome.Winners != everyone
}

func (w *watcher) playRandom(seed uint64, seat int, learners, random []bot.Bot) {
	outcome, _ := w.play(seed, withGuest(random, learners, seat), match.Observer{})
	if outcome != nil && outcome.Finished() {
		w.noteRivalry(outcome)
		w.amongRandom.add(outcome, seat)
		for other := range random {
			if other != seat {
				w.randomRival.add(outcome, other)
			}
		}
	}
	if w.rivalry {
		return
	}
	outcome, _ = w.play(seed, random, match.Observer{})
	for seat := 0; outcome != nil && outcome.Finished() && seat < len(random); seat++ {
		w.randomTable.add(outcome, seat)
	}
}

// noteChoice lists the kinds of option that a decision offered.
func (w *watcher) noteChoice(m *match.Match, d *match.Decision, choice match.Choice) {
	w.takes = w.counter.Append(w.takes[:0], m, d, choice)
	for _, take := range w.takes {
		option, choices := Option{take.Measure.Name, take.Measure.Value}, d.Options()
		if take.Measure == sim.Taken(match.PassLabel) {
			option.Part = d.Offers[d.Candidate(choices[0]).Offer].Name
		}
		chance := float64(take.Options) / float64(len(choices))
		w.offerings = append(w.offerings, offering{option, m.Turns, chance, take.Taken})
	}
}
