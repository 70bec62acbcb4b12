package infoset

import (
	"errors"
	"math"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// ErrNoWorld means that no imagined game fits what the seat has seen in this step.
var ErrNoWorld = errors.New("no imagined game fits what the seat has seen this turn, " +
	"as happens when the table is edited in the middle of one")

// The replays that one repair may spend for each step of the history. Each one that fails halves it for
// the rest of the game.
const (
	mostRepairWork  = 2048
	leastRepairWork = 32
)

// Determinizer imagines games that agree with a log. It belongs to one goroutine.
type Determinizer struct {
	log    *Log
	rules  match.Rules
	stream *table.Stream
	// game is the log's count of games when the history was begun.
	game       int
	history    history
	routes     routes
	repairWork int
	// failures counts this game's failed repairs, and gaveUp reports that one led to a new history.
	failures int
	gaveUp   bool
	// broken indexes the step that a repair is making a proposal for.
	broken int
	mixing

	world World

	// Scratch space.
	view        table.Redactor
	proposal    proposal
	slots, pool []int32
	forks       []at
}

// NewDeterminizer returns a determinizer that plays on rules which no real match is using. All its
// chance comes from the stream.
func NewDeterminizer(log *Log, rules match.Rules, stream *table.Stream) *Determinizer {
	d := &Determinizer{log: log, rules: rules, stream: stream}
	d.history.log, d.history.replayer = log, newReplayer(rules, stream)
	d.history.labels = table.IdentityLabels(nil, len(rules.Unplayed().Layout.CardFaces))
	return d
}

// Exact reports whether the worlds agree with all that the seat has seen since the game began.
func (d *Determinizer) Exact() bool { return d.history.root == nil && d.history.complete() }

// Forgets reports whether the worlds leave out something that the seat saw, because no history that fits
// it has been found.
func (d *Determinizer) Forgets() bool { return d.gaveUp || !d.history.complete() }

// Work counts the steps that have been replayed. A long step counts as several.
func (d *Determinizer) Work() int { return d.history.work }

// CatchUp brings the history to the decision that the log faces. It may return [ErrNoWorld].
func (d *Determinizer) CatchUp() error {
	h, steps := &d.history, d.log.steps
	current := len(steps) - 1
	d.credit = min(d.credit, 0)
	if steps[current].editedInside {
		return ErrNoWorld
	}
	err := d.resume()
	for err == nil {
		logged := h.last().logged
		switch {
		case h.last().complete && logged == current:
			return nil
		case h.last().complete && !steps[logged+1].afterEdit:
			h.extend(logged + 1)
		case h.last().complete || steps[logged].editedInside:
			err = d.restart(logged + 1)
		case !d.repair():
			err = d.fallBack(logged)
		}
	}
	return err
}

// resume replays the last step, whose log has grown, or begins the history of a new game.
func (d *Determinizer) resume() error {
	h := &d.history
	if d.game == d.log.games && len(h.steps) > 0 {
		h.replayLast()
		return nil
	}
	d.game, d.repairWork, d.mixing = d.log.games, mostRepairWork, mixing{reach: math.MaxInt32}
	d.failures, d.gaveUp = 0, false
	h.clear()
	h.root, h.replayer.everHid = nil, false
	h.replayer.sit(h.replayer.table, d.log.seat, d.log.filter)
	if d.log.steps[0].afterEdit {
		return d.restart(0)
	}
	h.replayer.match.Begin(0, table.Only(d.log.seat))
	h.replayer.mixedBags = 0
	h.extend(0)
	return nil
}

// fallBack follows a repair that failed. The first time in a game, it imagines the whole history afresh.
// After that it leaves earlier steps broken, for later repairs to mend. If even that fails, it starts again
// after the step that is broken, or at it if it is the pending one.
func (d *Determinizer) fallBack(logged int) error {
	d.failures++
	if d.failures == 1 {
		d.history.rewind()
		return nil
	}
	d.repairWork = max(d.repairWork/2, leastRepairWork)
	if d.repairLast() {
		return nil
	}
	d.gaveUp = true
	if logged < len(d.log.steps)-1 {
		return d.restart(logged + 1)
	}
	if d.history.root != nil && d.history.root.logged == logged {
		return ErrNoWorld
	}
	return d.restart(logged)
}

// restart begins a history from the seat's view at a step, or at the first later one that was kept.
func (d *Determinizer) restart(logged int) error {
	h, r := &d.history, d.history.replayer
	for d.log.steps[logged].start == nil {
		logged++
	}
	from := &root{logged: logged, informed: len(h.steps) > 0}
	switch {
	case !from.informed:
		from.guess = d.imagineSetup()
	case h.last().complete:
		from.guess = r.table.Clone()
	default:
		from.guess = h.last().start.Table.Clone()
	}
	h.clear()
	actual := d.log.steps[logged].start
	start := match.Position{Progress: actual.Progress, Table: d.view.SeeRenumbered(actual.Table, d.log.seat)}
	start.Decisions = 0 // It counts the decisions that others declined unseen.
	var err error
	from.redealer, err = NewRedealer(d.rules, &start, start.Table.Classes())
	if err != nil {
		return err
	}
	h.root, r.mixedBags = from, 0
	r.match.Restore(&start)
	h.extend(dealStep)
	h.extend(logged)
	return nil
}

// imagineSetup returns a table as some setup leaves it, as a guess for want of a better.
func (d *Determinizer) imagineSetup() *table.Table {
	m := match.New(d.rules)
	m.Quiet = true
	m.Begin(d.stream.Next(), 0)
	m.SeatAll(match.DeciderFunc(func(_ *match.Match, decision *match.Decision) (match.Choice, error) {
		return decision.Draw(d.stream), nil
	}))
	_ = m.PlayStep() // A setup that fails leaves a poorer guess, and the real game reports its own faults.
	return m.Table
}

// Certain reports whether the seat knows all that matters from here on, so that one world is enough.
func (d *Determinizer) Certain() bool {
	last := d.history.last()
	unsure := func(f fork) bool { return f.hidden || f.kind == shuffleFork || f.kind == pickFork }
	t := last.start.Table
	return !t.HidesAnything(d.log.seat) && !t.EverSecret() && !slices.ContainsFunc(last.forks, unsure)
}

// Sample returns a world, after [Determinizer.CatchUp] has succeeded. It may spend about a count
// of replays on making the world differ from the last. The world is good until the next call.
func (d *Determinizer) Sample(work int) *World {
	h := &d.history
	if !d.Certain() {
		d.mix(float64(work))
	}
	d.world.history, d.world.seat = h, d.log.seat
	d.shuffleUnread()
	d.reorderHands()
	d.world.KeepOrders(false)
	return &d.world
}

// AllowSweep lets the next sample make a sweep, although the earlier ones have overspent. It waives
// only so much, or a game's cost would grow with the square of its length.
func (d *Determinizer) AllowSweep() {
	const mostWaived = 64
	d.credit += min(max(-d.credit, 0), mostWaived)
}

// shuffleUnread makes the world shuffle the cards that nothing has read since they were last
// shuffled. That needs no replay.
func (d *Determinizer) shuffleUnread() {
	g, w := &d.routes, &d.world
	w.labels = w.labels[:0]
	if d.Certain() {
		return
	}
	g.update(&d.history)
	w.labels = table.IdentityLabels(w.labels, len(g.latest))
	for _, n := range g.nodes {
		if n.kind != shuffleFork && n.kind != dealFork {
			continue
		}
		unread := d.pool[:0]
		for _, s := range g.segments[n.first : n.first+n.count] {
			if s.next == none && !s.read && !s.pinned {
				unread = append(unread, int32(s.card))
				other := unread[d.stream.Below(len(unread))]
				w.labels[s.card], w.labels[other] = w.labels[other], w.labels[s.card]
			}
		}
		d.pool = unread
	}
}

// reorderHands gives the world other orders of the hidden hands, if the rules have listed one in
// this step. An option may then stand for a position in that list, and such a pick is blind.
func (d *Determinizer) reorderHands() {
	h, w := &d.history, &d.world
	if w.reordered != nil {
		h.spare, w.reordered = append(h.spare, w.reordered), nil
	}
	if !h.last().readHand || !h.last().offersPositions {
		return
	}
	h.load(h.last())
	shuffleHands(h.replayer.table, d.log.seat, d.stream)
	planned := h.planFor(len(h.steps)-1, proposal{})
	planned.handSeed = table.Stream(d.stream.Next() | 1)
	w.reordered = h.replay(h.last().logged, planned, false)
}
