package bot

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
)

// history is a game up to one decision of one seat, with enough of its chance to play it again.
type history struct {
	seat, steps int
	choices     []made
	rolls       []int
	picks       []table.Card
	orders      []table.Card
	// unseen holds the cards that the seat has never seen, and concealed those in others' hands.
	unseen, concealed []table.Card
	// heard is all that the seat has been told, and trace the search that its bot then made.
	heard, trace string
	secrets      secrets
}

type made struct {
	seat, step int
	name       string
	values     []table.Value
}

// secrets summarises each kind of thing that the seat must not know.
type secrets struct{ faces, streams, handOrder, choices, responses table.Digest }

func (h *history) observer(m *match.Match, seen map[table.Card]bool) match.Observer {
	return match.Observer{
		StepBegan: func(*match.Match) { h.steps++ },
		Chose: func(_ *match.Match, d *match.Decision, choice match.Choice) {
			if choice < 0 {
				h.choices = append(h.choices, made{seat: d.Seat, step: h.steps})
				h.secrets.responses.Add(uint64(len(d.Options())))
				return
			}
			name, values := d.Values(nil, choice)
			h.choices = append(h.choices, made{d.Seat, h.steps, name, values})
			if d.Secrecy != match.Open {
				h.secrets.choices.Add(uint64(choice))
			}
		},
		Changed: func(_ *match.Match, event table.Event) {
			switch id := event.Subject.ID(); event.Kind {
			case table.Shuffled:
				h.orders = append(h.orders, m.Table.Cards(table.Pile(id))...)
			case table.Rolled:
				h.rolls = append(h.rolls, event.Value.ID())
			case table.Picked:
				h.picks = append(h.picks, table.Card(id))
			case table.Learned:
				seen[table.Card(id)] = seen[table.Card(id)] || event.Seat == h.seat
			case table.Moved:
				seen[table.Card(id)] = seen[table.Card(id)] || m.Table.VisibleTo(h.seat, event.To) || m.Table.VisibleTo(h.seat, event.From)
			default:
			}
		},
	}
}

// bench plays games, and their twins, up to a decision at which a probe searches.
type bench struct {
	t     *testing.T
	m     *match.Match
	probe *probe
}

// play plays a match that has begun up to a seat's count-th real choice. It returns nil if the
// game does not get there, or does not sound as it should; "" accepts any.
func (b *bench) play(seat, count int, heard string) *history {
	m, h, seen := b.m, &history{seat: seat}, map[table.Card]bool{}
	m.Observe(h.observer(m, seen))
	told := listen(m, seat)
	b.probe.Sit(m, seat, 0)
	atDecisions(m, seat, func(d *match.Decision) error {
		if h.heard = told(d); count > 0 {
			count--
			return nil
		}
		if heard == "" || h.heard == heard {
			h.inspect(m.Table, seen)
			h.trace = b.probe.trace(b.t, m, d)
		}
		return match.ErrStopped
	})
	if _, err := m.Play(); heard == "" && err != nil {
		require.ErrorIs(b.t, err, match.ErrStopped)
	}
	if h.trace == "" {
		return nil
	}
	return h
}

func (h *history) inspect(t *table.Table, seen map[table.Card]bool) {
	h.secrets.streams.Add(t.Seed())
	for pile := range table.Pile(t.PileCount()) {
		for _, card := range t.Cards(pile) {
			face := table.Digest(pile)
			face.Add(uint64(t.Layout.CardFaces[card]))
			h.secrets.faces += face
			if t.Jumbled(h.seat, pile) {
				h.secrets.handOrder.Add(uint64(face))
			}
			if seen[card] || t.Knows(h.seat, card) {
				continue
			}
			if h.unseen = append(h.unseen, card); t.OwnerOf(pile) != table.NoSeat {
				h.concealed = append(h.concealed, card)
			}
		}
	}
}

// forger plays a history again from the start, under another seed, with some cards that the seat
// has never seen exchanged. Others' hands are reordered before every step, and their choices that
// are still secret are made afresh.
type forger struct {
	history
	table    *table.Table
	exchange map[table.Card]table.Card
	stream   table.Stream
	step     int
}

func (f *forger) exchanged(card table.Card) table.Card {
	if other, found := f.exchange[card]; found {
		return other
	}
	return card
}

func (f *forger) Roll(_ table.Die, sides, side int) int {
	if len(f.rolls) > 0 {
		side, f.rolls = f.rolls[0]%sides, f.rolls[1:]
	}
	return side
}

func (f *forger) Pick(from table.Pile, card table.Card) table.Card {
	if len(f.picks) == 0 {
		return card
	}
	wanted, faces := f.exchanged(f.picks[0]), f.table.Layout.CardFaces
	f.picks = f.picks[1:]
	for _, other := range f.table.Cards(from) {
		if other == wanted || faces[other] == faces[wanted] && card != wanted {
			card = other
		}
	}
	return card
}

func (f *forger) observer() match.Observer {
	return match.Observer{
		StepBegan: func(*match.Match) {
			f.step++
			for pile := range table.Pile(f.table.PileCount()) {
				if f.table.Jumbled(f.seat, pile) {
					shuffle(f.table.Cards(pile), &f.stream)
				}
			}
		},
		Changed: func(_ *match.Match, event table.Event) {
			if event.Kind == table.Shuffled {
				f.reorder(f.table.Cards(table.Pile(event.Subject.ID())))
			}
		},
	}
}

func (f *forger) reorder(cards []table.Card) {
	faces := f.table.Layout.CardFaces
	for i := range min(len(cards), len(f.orders)) {
		wanted := f.exchanged(f.orders[i])
		j := slices.Index(cards[i:], wanted)
		if j < 0 {
			j = max(slices.IndexFunc(cards[i:], func(card table.Card) bool { return faces[card] == faces[wanted] }), 0)
		}
		cards[i], cards[i+j] = cards[i+j], cards[i]
	}
	f.orders = f.orders[min(len(cards), len(f.orders)):]
}

func (f *forger) Decide(_ *match.Match, d *match.Decision) (match.Choice, error) {
	if len(f.choices) == 0 || f.choices[0].seat != d.Seat {
		return match.NoOption, match.ErrStopped
	}
	actual := f.choices[0]
	f.choices = f.choices[1:]
	secret := d.Seat != f.seat && d.Secrecy != match.Open && f.step == f.steps
	if secret || actual.name == "" && d.Mode != match.May {
		return d.Draw(&f.stream), nil
	}
	for _, exactly := range []bool{true, false} {
		for _, choice := range d.Options() {
			if f.repeats(d, choice, actual, exactly) {
				return choice, nil
			}
		}
	}
	return match.NoOption, match.ErrStopped
}

func (f *forger) repeats(d *match.Decision, choice match.Choice, actual made, exactly bool) bool {
	if choice == match.Pass {
		return actual.name == ""
	}
	name, values := d.Values(nil, choice)
	return name == actual.name && slices.EqualFunc(values, actual.values, func(value, was table.Value) bool {
		if value.Kind != table.KindCard || was.Kind != table.KindCard {
			return value == was
		}
		card, wanted, faces := table.Card(value.ID()), f.exchanged(table.Card(was.ID())), f.table.Layout.CardFaces
		return card == wanted || !exactly && faces[card] == faces[wanted]
	})
}

// twin returns a game that sounds to the seat just as a history does, or nil.
func (b *bench) twin(actual *history, count int, seed uint64, exchanges int) *history {
	m, f := b.m, &forger{history: *actual, table: b.m.Table, exchange: map[table.Card]table.Card{}, stream: table.Stream(seed)}
	unplayed := m.Rules.Unplayed()
	for i := 0; i < exchanges && len(actual.unseen) > 0; i++ {
		from := actual.unseen
		if len(actual.concealed) > 0 && i%2 == 0 {
			from = actual.concealed
		}
		one, other := from[f.stream.Below(len(from))], actual.unseen[f.stream.Below(len(actual.unseen))]
		if unplayed.PlaceOf(one) == unplayed.PlaceOf(other) && f.exchanged(one) == one && f.exchanged(other) == other {
			f.exchange[one], f.exchange[other] = other, one
		}
	}
	begin(m, seed)
	m.SeatAll(f)
	m.Observe(f.observer())
	m.Table.Director = f
	return b.play(actual.seat, count, actual.heard)
}

// pairs calls check on pairs of games that look the same from one seat.
func (b *bench) pairs(games int, check func(actual, twin *history)) {
	for seed := range uint64(games) {
		seat, count := int(seed)%len(b.m.Deciders), int(seed*5%14)
		begin(b.m, seed)
		actual := b.play(seat, count, "")
		for exchanges := 12; actual != nil && exchanges >= 0; exchanges -= 2 {
			if twin := b.twin(actual, count, 1000+seed*16+uint64(exchanges), exchanges); twin != nil {
				check(actual, twin)
				break
			}
		}
	}
}

func newBench(t *testing.T, name string, sets ...string) *bench {
	game := load(t, name, sets...)
	return &bench{t, newMatch(t, game), newProbe(t, game, 6)}
}

func hasSecrets(game match.Game) bool {
	rules, _ := game.NewRules()
	return len(rules.Unplayed().Layout.CardFaces) > 0
}

func TestGamesThatLookAlikeGetTheSameSearch(t *testing.T) {
	games, varied := scaled(24), map[string]int{}
	for _, id := range files.BuiltInGames() {
		if !hasSecrets(load(t, id)) {
			continue
		}
		pairs, differing := 0, 0
		newBench(t, id).pairs(games, func(actual, twin *history) {
			require.Equal(t, actual.trace, twin.trace, "%s, after:\n%s", id, actual.heard)
			pairs++
			a, b := actual.secrets, twin.secrets
			for secret, differs := range map[string]bool{
				"faces": a.faces != b.faces, "streams": a.streams != b.streams, "choices": a.choices != b.choices,
				"responses": a.responses != b.responses, "hand order": a.faces == b.faces && a.handOrder != b.handOrder,
			} {
				if differs {
					varied[secret]++
				}
			}
			if !slices.Equal(actual.orders, twin.orders) || !slices.Equal(actual.picks, twin.picks) || a.choices != b.choices {
				differing++
			}
		})
		t.Logf("%s: %d pairs, %d with another shuffle or secret choice", id, pairs, differing)
		assert.GreaterOrEqual(t, pairs, games/2, id)
		assert.Positive(t, differing, id)
	}
	t.Log(varied)
	assert.Len(t, varied, 5, "every kind of secret must have varied: %v", varied)
}

// peek lets a probe see every card.
func peek(p *probe, m *match.Match, _ *match.Decision) {
	everyone := table.AllSeats(len(m.Deciders))
	p.witness.began.Table.Watch(everyone)
	m.Table.Watch(everyone)
}

func TestABotThatCheatsIsCaught(t *testing.T) {
	leak := func(secret func(m *match.Match, seat int) uint64) func(*probe, *match.Match, *match.Decision) {
		return func(p *probe, m *match.Match, d *match.Decision) { p.stream ^= table.Stream(secret(m, d.Seat)) }
	}
	cheats := []struct {
		name, game string
		cheat      func(*probe, *match.Match, *match.Decision)
	}{
		{"looks at the cards", "belle", peek},
		{"knows the chance to come", "wedding", leak(func(m *match.Match, _ int) uint64 { return m.Table.Seed() })},
		{"notes where in a hand a card lies", "court", leak(func(m *match.Match, seat int) (order uint64) {
			for pile := range table.Pile(m.Table.PileCount()) {
				if cards := m.Table.Cards(pile); m.Table.Jumbled(seat, pile) && len(cards) > 0 {
					order += uint64(slices.Index(cards, slices.Min(cards)))
				}
			}
			return order
		})},
	}
	for _, c := range cheats {
		b, caught := newBench(t, c.game), false
		b.probe.cheat = c.cheat
		b.pairs(4, func(actual, twin *history) { caught = caught || actual.trace != twin.trace })
		assert.True(t, caught, c.name)
	}
}

// searchesBySound plays many games of a small one, and groups seat 2's searches by what it has heard.
func searchesBySound(b *bench) (searches map[string]map[string]bool, decisions int) {
	searches = map[string]map[string]bool{}
	for seed := range uint64(scaled(150)) {
		begin(b.m, seed)
		told := listen(b.m, 1)
		b.probe.Sit(b.m, 1, 0)
		b.m.Deciders[1] = &random{}
		atDecisions(b.m, 1, func(d *match.Decision) error {
			heard := told(d)
			if decisions++; searches[heard] == nil {
				searches[heard] = map[string]bool{}
			}
			searches[heard][b.probe.trace(b.t, b.m, d)] = true
			return nil
		})
		_, err := b.m.Play()
		require.NoError(b.t, err)
	}
	return searches, decisions
}

func TestASearchDependsOnlyOnWhatTheSeatHasHeard(t *testing.T) {
	benches := map[string]*bench{"a hidden card in a local": newBench(t, "guess.lua")}
	for _, secret := range []string{"response", "twin", "slip", "bid", "vow", "purse", "stain", "blind"} {
		benches[secret] = newBench(t, "parlour.lua", "secret="+secret)
	}
	for name, b := range benches {
		searches, decisions := searchesBySound(b)
		assert.Less(t, len(searches), decisions/2, "%s: too few games sounded alike", name)
		for heard, traces := range searches {
			assert.Len(t, traces, 1, "%s, after:\n%s", name, heard)
		}
	}
}

func TestABotThatCountsSilentResponsesIsCaught(t *testing.T) {
	b := newBench(t, "parlour.lua", "secret=response")
	b.probe.cheat = func(p *probe, m *match.Match, _ *match.Decision) { p.stream += table.Stream(m.Decisions) }
	searches, _ := searchesBySound(b)
	most := 0
	for _, traces := range searches {
		most = max(most, len(traces))
	}
	assert.Greater(t, most, 1)
}
