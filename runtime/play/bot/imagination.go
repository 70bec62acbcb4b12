package bot

import (
	"errors"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Guide is the help that a game's [match.Rules] may give to bots.
type Guide interface {
	// Guidance reports whether the game has an evaluation, and weights for its options.
	Guidance() (evaluates, weighs bool)
	// Evaluate fills in how well each seat is doing. It is called between steps.
	Evaluate(m *match.Match, values []float64) error
	// Weigh returns how readily a playout should take an option of the pending decision.
	Weigh(d *match.Decision, choice match.Choice) float64
	// NarrowDeal corrects a table that has just been dealt, through confine alone.
	NarrowDeal(m *match.Match, confine func(card table.Card, pile table.Pile, first, last int)) error
}

// world is one game that a seat cannot tell from the real one: a position, and all that happened
// between it and the seat's decision.
type world struct {
	start   match.Position
	choices []match.Choice
	rolls   []int
	picks   []table.Card
	orders  []table.Card // the piles just after each shuffle, end to end
	// guessed reports that a choice in it was one that the seat could not see.
	guessed bool
	// options holds a choice for each key of the situation.
	options []match.Choice
}

const (
	// mostDeals is how many deals are tried for one world.
	mostDeals = 200
	// patience is how many deals may fail before what they taught is doubted, and dropped.
	patience = 50
)

// imagination finds worlds, on a match of its own.
type imagination struct {
	match *match.Match
	guide Guide // or nil
	// stream is the bot's only source of chance.
	stream table.Stream

	situation *situation
	step      int
	replay    replay
	// world is the last one found, and trial the one being tried.
	world, trial *world
	// look, if set, is called at the seat's decision in each world found.
	look func(m *match.Match, d *match.Decision, options []match.Choice) error
	// deals and worlds count those tried and found.
	deals, worlds int
}

func newImagination(rules match.Rules) *imagination {
	im := &imagination{match: match.New(rules), world: &world{}, trial: &world{}}
	im.match.Quiet = true
	im.guide, _ = rules.(Guide)
	r := &im.replay
	r.note, r.fan, r.arrive, r.table = r.check, r.align, im.arrive, im.match.Table
	r.faces, r.stream = im.match.Table.Layout.CardFaces, &im.stream
	return im
}

// consider turns to a seat's situation.
func (im *imagination) consider(s *situation, seat int) {
	if r := &im.replay; s.step != im.step {
		im.step, r.seat, r.view, r.list = s.step, seat, &s.view, r.list[:0]
	}
	im.situation = s
}

// certain reports whether the last world found is the only one that there is.
func (im *imagination) certain() bool {
	w := im.world
	return im.situation.view.Complete() && !w.guessed && len(w.picks) == 0 && len(w.orders) == 0
}

// imagine looks for a new world. If it finds none, the last one stands.
func (im *imagination) imagine() (found bool, err error) {
	m, r := im.match, &im.replay
	defer func() {
		m.DropObservers()
		m.Table.Director = nil
	}()
	m.SeatAll(r)
	m.Observe(r.observer())
	m.Table.Director = r
	for failures := range mostDeals {
		if failures > 0 && failures%patience == 0 {
			r.list = r.list[:0]
		}
		if found, err = im.try(failures); err != nil {
			return false, err
		}
		if found {
			im.world, im.trial = im.trial, im.world
			im.worlds++
			break
		}
	}
	return found, nil
}

// try deals once and replays the step. A fault of the rules counts only while the replay agrees
// with what the seat saw: after that, the game is one that could not have been.
func (im *imagination) try(failures int) (bool, error) {
	r, w := &im.replay, im.trial
	im.deals++
	w.choices, w.rolls, w.picks, w.orders, w.guessed = w.choices[:0], w.rolls[:0], w.picks[:0], w.orders[:0], false
	r.world = w
	r.begin(im.situation.log, failures%4 == 3)
	if dealt, err := im.deal(failures); !dealt || err != nil {
		return false, err
	}
	im.match.Save(&w.start)
	if err := im.match.PlayStep(); err != nil && !errors.Is(err, match.ErrStopped) && !r.strayed {
		return false, err
	}
	if !r.arrived {
		r.learnFromMiss()
	}
	return r.arrived, nil
}

// deal sets out a table as it may have been when the step began.
func (im *imagination) deal(doubt int) (bool, error) {
	m, r, view := im.match, &im.replay, &im.situation.view
	view.Mix(&im.stream)
	if !r.fixDeal() {
		return false, nil
	}
	m.Progress = im.situation.progress
	view.Deal(m.Table, doubt, &im.stream)
	if im.guide != nil && !view.Complete() {
		if err := im.guide.NarrowDeal(m, im.confine); err != nil {
			return false, m.Locate(err)
		}
	}
	r.trace()
	met := true
	for pile := range table.Pile(m.Table.PileCount()) {
		if m.Table.Jumbled(r.seat, pile) {
			cards := m.Table.Cards(pile)
			shuffle(cards, &im.stream)
			met = r.arrange(inJumble-int(pile), cards) && met
		}
	}
	return met, nil
}

func shuffle[T any](items []T, stream *table.Stream) {
	for last := len(items) - 1; last > 0; last-- {
		other := stream.Below(last + 1)
		items[last], items[other] = items[other], items[last]
	}
}

func (im *imagination) confine(card table.Card, pile table.Pile, first, last int) {
	im.situation.view.Confine(im.match.Table, card, pile, first, last, &im.stream)
}

// arrive checks that the replay has come to the very decision that the seat faces. Options that
// share a key may be different unknown cards, so it takes any of them.
func (im *imagination) arrive(m *match.Match, d *match.Decision) (bool, error) {
	keys, w := im.situation.keys, im.trial
	w.options = slices.Grow(w.options[:0], len(keys))[:len(keys)]
	counts := make([]int, len(keys))
	seen := scene(m, d, func(key uint64, choice match.Choice) {
		if index, permitted := slices.BinarySearch(keys, key); permitted {
			if counts[index]++; counts[index] == 1 || im.stream.Below(counts[index]) == 0 {
				w.options[index] = choice
			}
		}
	})
	if seen != im.situation.scene {
		return false, nil
	}
	if im.look != nil {
		return true, im.look(m, d, w.options)
	}
	return true, nil
}

// rerun brings a match to the decision of a world, with no checks and no knowledge tracked.
type rerun struct {
	table *table.Table
	// What is left of the world's history.
	choices       []match.Choice
	rolls         []int
	picks, orders []table.Card
}

func (r *rerun) begin(m *match.Match, w *world) {
	m.Restore(&w.start)
	m.Table.Watch(0)
	*r = rerun{m.Table, w.choices, w.rolls, w.picks, w.orders}
	m.Table.Director, m.Table.Listener = r, nil
	if len(w.orders) > 0 {
		m.Table.Listener = r.reorder
	}
}

// next returns the next choice of the history. Once there is none, the table is left to chance.
func (r *rerun) next() (choice match.Choice, found bool) {
	if len(r.choices) == 0 {
		r.table.Director, r.table.Listener = nil, nil
		return match.NoOption, false
	}
	choice, r.choices = r.choices[0], r.choices[1:]
	return choice, true
}

func (r *rerun) Roll(table.Die, int, int) (side int) {
	side, r.rolls = r.rolls[0], r.rolls[1:]
	return side
}

func (r *rerun) Pick(table.Pile, table.Card) (card table.Card) {
	card, r.picks = r.picks[0], r.picks[1:]
	return card
}

func (r *rerun) reorder(change table.Event) {
	if change.Kind == table.Shuffled {
		r.orders = r.orders[copy(r.table.Cards(table.Pile(change.Subject.ID())), r.orders):]
	}
}
