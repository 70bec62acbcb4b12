package bot

import (
	"math"
	"slices"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// exploration weighs trying an option again against its results so far.
const exploration = 0.6

// concealedNoise is the most that is added at random to the bound of a concealed choice.
const concealedNoise = 0.6

// tree learns what each seat should do after the bot's own decision. A node stands for what its
// seat has seen since then, so no seat answers a choice that was hidden from it.
type tree struct {
	match *match.Match
	nodes []node
	edges []edge
	// nodeAt and edgeAt index them by key.
	nodeAt, edgeAt map[uint64]int32
	// Edges in the bot's own step learn from blended rewards, and later ones from final rewards.
	early, late []marginScale // by seat

	// What has happened in the iteration under way.
	public, undisclosed table.Digest
	concealedIn         stepID
	private             []table.Digest
	played              []table.Card // chosen out of others' sight, and perhaps in it by now
	path                []pathStep
	// firstLate indexes the first step of the path after the bot's own step, once that has ended.
	firstLate int
	asked     uint64
	// sure means that nothing so far was hidden or left to chance, so a node's options are fixed.
	sure bool

	available []int32
}

type node struct {
	visits int32
	// first and count give the edges of a sure node, once it has them.
	first, count int32
	listed       bool
}

// edge is the options of a node that share a key.
type edge struct {
	key uint64
	// choice is the option as it was last offered.
	choice match.Choice
	// offers counts the iterations in which it was available, the latest being lastOffer.
	offers, lastOffer int32
	visits            float64
	sum               reward
}

type pathStep struct {
	edge int32
	seat int
}

func newTree(m *match.Match) tree {
	seats := m.Definition().Players
	return tree{
		match: m, nodeAt: map[uint64]int32{}, edgeAt: map[uint64]int32{},
		early: make([]marginScale, seats), late: make([]marginScale, seats), private: make([]table.Digest, seats),
	}
}

func (t *tree) reset() {
	t.nodes, t.edges = t.nodes[:0], t.edges[:0]
	clear(t.nodeAt)
	clear(t.edgeAt)
	clear(t.early)
	clear(t.late)
}

func (t *tree) begin(sure bool) {
	t.public, t.undisclosed, t.played, t.path, t.asked, t.sure = 0, 0, t.played[:0], t.path[:0], 0, sure
	t.firstLate = math.MaxInt
	clear(t.private)
}

// Roll tells a roll to the seats that see it.
func (t *tree) Roll(die table.Die, _, side int) int {
	everyone := table.AllSeats(len(t.private))
	audience := t.match.Table.RollAudience(die) & everyone
	if audience == everyone {
		t.public.Add(uint64(side))
		return side
	}
	for seat := range audience.All {
		t.private[seat].Add(uint64(side))
	}
	return side
}

func (t *tree) Pick(_ table.Pile, card table.Card) table.Card { return card }

// disclose shows every seat the simultaneous choices, once play has moved on from them.
func (t *tree) disclose(d *match.Decision) {
	if t.undisclosed != 0 && (d.Secrecy == match.Open || t.concealedIn != stepOf(t.match)) {
		t.public.Add(uint64(t.undisclosed))
		t.undisclosed = 0
	}
}

// stepID tells the steps of a game apart.
type stepID [4]int

func stepOf(m *match.Match) stepID { return stepID{m.Round, m.Phase, m.Turns, int(m.Step)} }

// follow tells each seat what it sees of a choice.
func (t *tree) follow(d *match.Decision, choice match.Choice, key uint64) {
	t.sure = t.sure && d.Secrecy == match.Open
	if t.sure {
		t.public.Add(uint64(choice))
		return
	}
	t.private[d.Seat].Add(key)
	if choice < 0 || d.Secrecy == match.Secret {
		return
	}
	onlooker := (d.Seat + 1) % len(t.private)
	seen := infoset.ChoiceKey(t.match.Table, d, choice, onlooker) + uint64(d.Seat)
	if d.Secrecy == match.Open {
		t.public.Add(seen)
	} else {
		t.undisclosed.Add(seen)
		t.concealedIn = stepOf(t.match)
	}
	for part := range match.MaxParts {
		if card := d.CardIn(choice, part); card != table.NoCard {
			t.played = append(t.played, card)
		}
	}
}

// locate returns the key and the node of a decision, adding the node if it is new.
func (t *tree) locate(d *match.Decision) (uint64, *node) {
	m := t.match
	t.disclose(d)
	t.asked++
	t.sure = t.sure && !m.Table.UsedChance()
	key := t.public
	if t.sure {
		key.Add(t.asked)
	} else {
		key.Add(uint64(t.private[d.Seat]))
		key.Add(uint64(m.Turns)<<8 | uint64(d.Seat))
		key.AddText(d.Offers[0].Name)
		for _, card := range t.played {
			if m.Table.VisibleTo(d.Seat, m.Table.PlaceOf(card)) {
				key.Add(uint64(m.Table.Layout.CardFaces[card]))
			}
		}
	}
	index, exists := t.nodeAt[uint64(key)]
	if !exists {
		index = int32(len(t.nodes))
		t.nodeAt[uint64(key)], t.nodes = index, append(t.nodes, node{})
	}
	t.nodes[index].visits++
	return uint64(key), &t.nodes[index]
}

// worthExpanding reports whether a node has been reached often enough to repay listing its options.
func (n *node) worthExpanding(d *match.Decision) bool {
	const candidatesPerVisit = 6
	return int(n.visits)*candidatesPerVisit >= d.Candidates()
}

// offer makes the edges of a node's options available. A sure node needs its options only once.
func (t *tree) offer(key uint64, n *node, d *match.Decision, options func() []match.Choice) {
	t.available = t.available[:0]
	if !t.sure {
		for _, choice := range options() {
			t.offerOne(key, n, d.Key(choice, d.Seat), choice)
		}
		return
	}
	if !n.listed {
		n.first, n.listed = int32(len(t.edges)), true
		for _, choice := range options() {
			option := d.Key(choice, d.Seat)
			if d.HasCard(choice) {
				if _, repeated := t.edgeAt[key+option]; repeated {
					continue
				}
				t.edgeAt[key+option] = int32(len(t.edges))
			}
			t.edges = append(t.edges, edge{key: option, choice: choice})
		}
		n.count = int32(len(t.edges)) - n.first
	}
	for index := n.first; index < n.first+n.count; index++ {
		t.edges[index].offers++
		t.available = append(t.available, index)
	}
}

func (t *tree) offerOne(nodeKey uint64, n *node, key uint64, choice match.Choice) {
	index, exists := t.edgeAt[nodeKey+key]
	if !exists {
		index = int32(len(t.edges))
		t.edgeAt[nodeKey+key], t.edges = index, append(t.edges, edge{key: key})
	}
	if e := &t.edges[index]; e.lastOffer != n.visits {
		e.choice, e.offers, e.lastOffer = choice, e.offers+1, n.visits
		t.available = append(t.available, index)
	}
}

// keepUntried leaves only one untried edge available, the one with a key.
func (t *tree) keepUntried(key uint64) {
	t.available = slices.DeleteFunc(t.available, func(index int32) bool {
		return t.edges[index].visits == 0 && t.edges[index].key != key
	})
}

// descend takes the most promising of the available edges: any that is untried, or else the one
// with the highest upper bound. The bound has a fourth root where UCB1 has a logarithm, since
// only roots are rounded alike on every machine.
//
// Where others cannot see the choice, the bounds get some noise. Otherwise they settle on one of
// several good choices, which the searching seat would then count on.
func (t *tree) descend(d *match.Decision, stream *table.Stream) *edge {
	seat, start := d.Seat, stream.Below(len(t.available))
	best, bestBound, scale := t.available[0], math.Inf(-1), &t.late[seat]
	if len(t.path) < t.firstLate {
		scale = &t.early[seat]
	}
	for i := range t.available {
		index := t.available[(start+i)%len(t.available)]
		e := &t.edges[index]
		if e.visits == 0 {
			best = index
			break
		}
		doubt := math.Sqrt(math.Sqrt(math.Sqrt(float64(e.offers))) / e.visits)
		bound := scale.value(e.sum, e.visits) + float64(exploration*doubt)
		if d.Secrecy != match.Open {
			bound += float64(concealedNoise * stream.Fraction())
		}
		if bound > bestBound {
			best, bestBound = index, bound
		}
	}
	t.path = append(t.path, pathStep{best, seat})
	return &t.edges[best]
}

// learn credits the path of the iteration with its rewards.
func (t *tree) learn(blended, final []reward) {
	for seat := range final {
		t.early[seat].add(blended[seat].margin)
		t.late[seat].add(final[seat].margin)
	}
	for index, taken := range t.path {
		rewards, e := final, &t.edges[taken.edge]
		if index < t.firstLate {
			rewards = blended
		}
		e.visits++
		e.sum.add(rewards[taken.seat], 1)
	}
}
