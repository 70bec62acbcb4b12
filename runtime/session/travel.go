package session

import (
	"slices"

	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

// Travel takes moves back, and plays them again. The rules in force stay as they are.
type Travel struct{ s *Session }

// TravelResult says how going back or forward went.
type TravelResult struct {
	// TookBack is the first move that an undo took back. Its Label is empty unless the viewer may see it.
	TookBack *Move
	// Seen counts what the viewer had seen, that is now hidden again.
	Seen timeline.Seen
	// Differs and Stopped say where moves that were played again went differently, or could not be
	// played. Those that could not are kept.
	Differs, Stopped string
	// AsPlayed reports that the moves were played under the rules that they had at first, since the
	// rules in force do not allow them.
	AsPlayed bool
}

// Warning says how the moves that were played again differ from what they were, or is empty.
func (r TravelResult) Warning() string {
	switch {
	case r.Stopped != "":
		return "the replay stops " + r.Stopped + "."
	case r.Differs != "":
		return "the moves were played again under the present rules, and went differently " + r.Differs + "."
	case r.AsPlayed:
		return "the present rules do not allow those moves, so they were played under the rules that they had at first."
	}
	return ""
}

// Move is a choice or a hand edit in the line of play.
type Move struct {
	// Event is the number of events before it.
	Event int `json:"event"`
	Turn  int `json:"turn"`
	// Seat is table.NoSeat for a hand edit.
	Seat   int    `json:"seat"`
	Label  string `json:"label"`
	Undone bool   `json:"undone,omitempty"`
}

func moveOf(index int, event timeline.Event) Move {
	if event.Kind != record.Choice {
		return Move{Event: index, Seat: table.NoSeat}
	}
	return Move{Event: index, Seat: event.Seat, Label: event.Text}
}

// Moves lists every move, those taken back too. They hold secrets, so a hidden session lists none.
func (t *Travel) Moves() (moves []Move) {
	if t.s.Seats.hidden {
		return nil
	}
	turn, here := 0, t.s.timeline.Here()
	for index, event := range t.s.timeline.Line() {
		if event.Kind == record.Turn {
			turn++
		} else if event.IsMove() {
			move := moveOf(index, event)
			move.Turn, move.Undone = turn, index >= here
			moves = append(moves, move)
		}
	}
	return moves
}

// CanRedo reports whether any move has been taken back.
func (t *Travel) CanRedo() bool { return t.s.timeline.CanRedo() }

// byPerson reports whether an event is a move that a person chose to make.
func (t *Travel) byPerson(event timeline.Event) bool {
	return event.IsMove() && !event.Forced && (event.Kind != record.Choice || t.s.Seats.isPerson(event.Seat))
}

// lastOwnMove returns the index of the last move, among count events, that a viewer may take back; or -1.
func (t *Travel) lastOwnMove(viewer, count int) int {
	return t.s.timeline.Last(count, func(event timeline.Event) bool {
		return t.byPerson(event) && (!t.s.Seats.hidden || event.Kind != record.Choice || event.Seat == viewer)
	})
}

// Undo takes back some moves of people, and all that came after them.
func (t *Travel) Undo(viewer, moves int) (TravelResult, error) {
	count := t.lastOwnMove(viewer, t.s.timeline.Len())
	if count < 0 {
		return TravelResult{}, fault.Causef(ErrNothingToUndo, "there is nothing to undo")
	}
	for ; moves > 1 && t.lastOwnMove(viewer, count) >= 0; moves-- {
		count = t.lastOwnMove(viewer, count)
	}
	move := moveOf(count, t.s.timeline.Events(count)[0])
	if viewer != table.Omniscient && viewer != move.Seat {
		move.Label = ""
	}
	result, err := t.goTo(viewer, count)
	result.TookBack = &move
	return result, err
}

// Redo plays again some moves of people, with those of the bots between and after them.
func (t *Travel) Redo(viewer, moves int) (TravelResult, error) {
	undone := t.s.timeline.Undone()
	if len(undone) == 0 {
		return TravelResult{}, fault.Hintf("", "there is nothing to redo")
	}
	count := slices.IndexFunc(undone, timeline.Event.IsMove) + 1
	for ; count < len(undone); count++ {
		if t.byPerson(undone[count]) {
			moves--
		}
		if moves == 0 {
			break
		}
	}
	return t.goTo(viewer, t.s.timeline.Here()+count)
}

// Jump goes to a person's first decision in or after a turn. Turn 0 is setup.
func (t *Travel) Jump(viewer, turn int) (TravelResult, error) {
	line, turns, count := t.s.timeline.Line(), 0, 0
	for ; turns < turn && count < len(line); count++ {
		if line[count].Kind == record.Turn {
			turns++
		}
	}
	if turns < turn {
		return TravelResult{}, fault.Hintf("", "there is no turn %d: this game has reached turn %d", turn, turns)
	}
	for index := count; index < len(line); index++ {
		if event := line[index]; event.Kind == record.Choice && !t.s.Seats.isPerson(event.Seat) {
			count = index + 1
		} else if event.IsMove() {
			break
		}
	}
	return t.goTo(viewer, count)
}

// JumpToEvent goes to the first decision after count events, as numbered by [Travel.Moves].
func (t *Travel) JumpToEvent(count int) (TravelResult, error) {
	return t.goTo(table.Omniscient, max(count, 0))
}

func (t *Travel) goTo(viewer, count int) (TravelResult, error) {
	game := t.s.timeline
	if err := t.s.Seats.mayLook(viewer); err != nil {
		return TravelResult{}, err
	}
	before, here := game.Bookmark(), game.Here()
	replay, err := game.GoTo(count)
	if err != nil {
		return TravelResult{}, t.s.redactIfHidden(err)
	}
	if pending := game.Pending(); replay.Stopped != nil && pending != nil && !t.s.Seats.isPerson(pending.Seat) {
		// A bot would choose at once, and leave the later moves behind.
		if own := t.lastOwnMove(viewer, game.Len()); own >= 0 {
			_, err = game.Rewind(own)
		}
	}
	result := t.replayOf(replay)
	if count > here && replay.First == nil {
		t.s.noteChange()
		return result, t.s.redactIfHidden(err)
	}
	t.s.noteRewrite()
	if viewer != table.Omniscient && err == nil {
		seats := table.Only(viewer)
		if t.s.Seats.hidden {
			seats = t.s.Seats.people
		}
		result.Seen, err = game.SeenBeyond(before, seats)
	}
	return result, t.s.redactIfHidden(err)
}

func (t *Travel) replayOf(replay timeline.Replay) TravelResult {
	return TravelResult{Differs: t.s.describe(replay.First), Stopped: t.s.describe(replay.Stopped),
		AsPlayed: replay.AsPlayed}
}

// Branch is a line of play that was left for another.
type Branch struct {
	// From is the turn in which it parts from the present line, and To the turn that it reached.
	From, To int
}

// Branches lists the lines of play that were left, oldest first.
func (t *Travel) Branches() (branches []Branch) {
	present := t.s.timeline.Line()
	for _, line := range t.s.timeline.Branches() {
		var branch Branch
		shared := true
		for index, event := range line {
			shared = shared && index < len(present) && event.Seat == present[index].Seat &&
				event.Text == present[index].Text
			if event.Kind == record.Turn {
				branch.To++
			}
			if shared {
				branch.From = branch.To
			}
		}
		branches = append(branches, branch)
	}
	return branches
}

// SwitchTo goes to the end of one of [Travel.Branches], whose place the present line takes.
func (t *Travel) SwitchTo(branch int) (TravelResult, error) {
	replay, err := t.s.timeline.SwitchTo(branch)
	if err != nil {
		return TravelResult{}, t.s.redactIfHidden(err)
	}
	t.s.noteRewrite()
	return t.replayOf(replay), nil
}
