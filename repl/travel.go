package repl

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/session/timeline"
)

func travelCommands() []Command {
	return []Command{
		{
			Name: "undo", Args: "[N]", Summary: "take back a choice or a hand edit", run: (*repl).undo,
			Detail: "Chance goes back too, so the same choice brings the same cards. Against bots, it takes back your own last choice. The rules stay as they are: see :revert.",
		},
		{Name: "redo", Args: "[N]", Summary: "play again what was taken back", run: (*repl).redo},
		{
			Name: "jump", Args: "TURN|start|end", Summary: "go to a turn, back or forward", run: (*repl).jump, words: fixedWords("start", "end"),
			Detail: "You can come forward again until you choose differently.",
		},
		{Name: "log", Args: "[N]", Summary: "tell the whole game, or its last N turns", run: (*repl).log},
	}
}

// lastOwnMove returns the index of the last move, among count events, that the person at the
// keyboard made; or -1.
func (r *repl) lastOwnMove(count int) int {
	events := r.session.Events(0)
	for count = r.session.LastMove(count); count >= 0; count = r.session.LastMove(count) {
		if event := events[count]; event.Kind != record.Choice || r.people.Has(event.Seat) && (!r.Hidden || event.Seat == r.viewer) {
			break
		}
	}
	return count
}

func (r *repl) undo(a args) error {
	steps, err := a.count(a.text, 1)
	if err != nil {
		return err
	}
	events := r.session.Events(0)
	count := len(events)
	for ; steps > 0 && r.lastOwnMove(count) >= 0; steps-- {
		count = r.lastOwnMove(count)
	}
	if count == len(events) {
		return faultf("To take back a change of rules, type :revert.", "there is nothing to undo")
	}
	if err := r.travel(func() error { return r.session.Rewind(count) }); err != nil {
		return err
	}
	if event := events[count]; event.Kind != record.Choice {
		r.say("Took back a hand edit.")
	} else if r.viewer == table.Omniscient || r.viewer == event.Seat {
		r.say("Took back %s's choice: %s.", table.SeatLabel(event.Seat), event.Text)
	}
	return r.presentAfresh()
}

// travel moves through time, and says if that hides again what has been seen.
func (r *repl) travel(move func() error) error {
	if r.viewer == table.Omniscient {
		return r.blameChange(move())
	}
	seats := table.Only(r.viewer)
	if r.Hidden {
		seats = r.people
	}
	seen, err := r.session.Sightings(seats)
	if err == nil {
		err = move()
	}
	if err != nil {
		return r.blameChange(err)
	}
	left, err := r.session.Sightings(seats)
	seen.Cards, seen.Rolls = seen.Cards-left.Cards, seen.Rolls-left.Rolls
	var things []string
	if seen.Cards > 0 {
		things = append(things, counted(seen.Cards, "revealed card"))
	}
	if seen.Rolls > 0 {
		things = append(things, counted(seen.Rolls, "roll"))
	}
	if len(things) > 0 {
		r.warn("this goes back past %s. You now know more than %s does, since chance will fall the same way.", strings.Join(things, " and "), table.SeatLabel(r.viewer))
	}
	return err
}

func (r *repl) redo(a args) error {
	steps, err := a.count(a.text, 1)
	if err != nil {
		return err
	}
	return r.redoSteps(steps)
}

// redoSteps plays again some moves of people, with those of the bots between and after them.
func (r *repl) redoSteps(steps int) error {
	replay, err := r.session.Redo()
	if err != nil {
		return err
	}
	for steps--; replay.Stopped == nil && r.session.CanRedo() && err == nil; {
		if pending := r.session.Pending(); pending != nil && r.people.Has(pending.Seat) {
			if steps--; steps < 0 {
				break
			}
		}
		err = r.session.RedoMore(&replay)
	}
	err = cmp.Or(err, r.settleRedo(replay))
	return r.presentAfter(cmp.Or(r.blameChange(err), r.letBotsPlay()))
}

// settleRedo says if moves that were played again, perhaps under other rules, did not go as before.
// If the replay stopped, it leaves the game where the later moves are safe.
func (r *repl) settleRedo(replay timeline.Replay) error {
	if replay.Stopped == nil {
		if replay.First != nil {
			r.warn("the moves were played again under the present rules, and went differently %s.", r.divergence(replay.First))
		}
		return nil
	}
	r.reportStop(replay)
	if pending := r.session.Pending(); pending != nil && !r.people.Has(pending.Seat) {
		// A bot would choose at once, and the later moves would be gone.
		own := r.lastOwnMove(r.session.Len())
		if own < 0 {
			return nil
		} else if err := r.session.Rewind(own); err != nil {
			return err
		}
	}
	r.note("The later moves are kept until you choose differently.")
	return nil
}

func (r *repl) reportStop(replay timeline.Replay) {
	if replay.Stopped != nil {
		r.warn("the replay stops %s.", r.divergence(replay.Stopped))
	}
}

// divergence says where a replay went another way, but to a seat not how: that could be a secret.
func (r *repl) divergence(d *timeline.Divergence) string {
	if r.Hidden {
		return "here: " + d.When
	}
	return d.String()
}

func (r *repl) jump(a args) error {
	if a.text == "end" {
		if !r.session.CanRedo() {
			return faultf("", "this is as far as the game has come")
		}
		return r.redoSteps(math.MaxInt)
	}
	turn, err := strconv.Atoi(strings.Replace(strings.TrimPrefix(a.text, "turn "), "start", "0", 1))
	if err != nil || turn < 0 {
		return a.wrong()
	}
	err = r.travel(func() error {
		replay, err := r.travelTo(turn)
		return cmp.Or(err, r.settleRedo(replay))
	})
	if err != nil {
		return err
	}
	r.tellFromThisTurn()
	return r.presentAfter(r.letBotsPlay())
}

// travelTo goes to a turn and then, as it was played, to the next decision of a person.
func (r *repl) travelTo(turn int) (timeline.Replay, error) {
	replay, err := r.session.Jump(turn)
	for err == nil && replay.Stopped == nil && r.session.CanRedo() && r.session.Pending() != nil && !r.people.Has(r.session.Pending().Seat) {
		err = r.session.RedoMore(&replay)
	}
	return replay, err
}

func (r *repl) log(a args) error {
	turns, err := a.count(a.text, r.session.Match().Turns+1)
	if err != nil {
		return err
	}
	from := timeline.Beginning
	for index, event := range slices.Backward(r.session.Events(0)) {
		if event.Kind == record.Turn {
			if turns--; turns == 0 {
				from = index
			}
		}
	}
	story, err := r.session.Narrate(r.viewer, from)
	if r.tell(story); len(story) == 0 {
		r.say("Nothing has happened yet.")
	}
	return err
}
