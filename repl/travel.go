package repl

import (
	"math"
	"strconv"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/session"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func travelCommands() []Command {
	return []Command{
		{
			Name: "undo", Args: "[N]", Summary: "take back a choice or a hand edit", run: undoCommand,
			Detail: "Chance goes back too, so the same choice brings the same cards. Against bots, it takes back " +
				"your own last choice. The rules stay as they are: see :revert.",
		},
		{Name: "redo", Args: "[N]", Summary: "play again what was taken back", run: redoCommand},
		{
			Name: "jump", Args: "TURN|start|end", Summary: "go to a turn, back or forward", run: jumpCommand,
			words:  fixedWords("start", "end"),
			Detail: "If you then choose differently, the later moves are kept as a branch.",
		},
		{
			Name: "branch", Args: "[N]", Summary: "list the lines of play that you left", run: branchCommand,
			Detail: "With N, it goes to the end of that one, and the present line takes its place in the list.",
		},
		{Name: "log", Args: "[N]", Summary: "tell the whole game, or its last N turns", run: logCommand},
	}
}

func undoCommand(r *repl, a args) error {
	moves, err := a.count(a.text, 1)
	if err != nil {
		return err
	}
	result, err := r.session.Travel.Undo(r.viewer(), moves)
	if err != nil {
		return withWayBack(err, r.session)
	}
	describeReplay(r, result)
	if move := result.TookBack; move.Seat == table.NoSeat {
		r.say("Took back a hand edit.")
	} else if move.Label != "" {
		r.say("Took back %s's choice: %s.", table.SeatLabel(move.Seat), move.Label)
	}
	return r.present()
}

func redoCommand(r *repl, a args) error {
	moves, err := a.count(a.text, 1)
	if err != nil {
		return err
	}
	result, err := r.session.Travel.Redo(r.viewer(), moves)
	return showReplay(r, result, err)
}

func jumpCommand(r *repl, a args) error {
	if a.text == "end" && !r.session.Travel.CanRedo() {
		return fault.Hintf("", "this is as far as the game has come")
	} else if a.text == "end" {
		result, err := r.session.Travel.Redo(r.viewer(), math.MaxInt)
		return showReplay(r, result, err)
	}
	turn, err := strconv.Atoi(strings.Replace(strings.TrimPrefix(a.text, "turn "), "start", "0", 1))
	if err != nil || turn < 0 {
		return a.wrong()
	}
	result, err := r.session.Travel.Jump(r.viewer(), turn)
	if err == nil {
		r.session.Keyboard.Retell()
	}
	return showReplay(r, result, err)
}

func branchCommand(r *repl, a args) error {
	branches := r.session.Travel.Branches()
	if len(branches) == 0 {
		return fault.Hintf("A branch is kept when you go back and then choose differently.",
			"this game has no branches")
	}
	if a.text == "" {
		for i, branch := range branches {
			r.say("%3d  parts from this game in turn %d, and reaches turn %d", i+1, branch.From, branch.To)
		}
		return nil
	}
	number, err := a.count(a.text, 1)
	if err != nil || number > len(branches) {
		return fault.Hintf(":branch lists them.", "there is no branch %s", a.text)
	}
	result, err := r.session.Travel.SwitchTo(number - 1)
	return showReplay(r, result, err)
}

// showReplay shows where going back or forward has led. Bots do not play over moves that are kept.
func showReplay(r *repl, result session.TravelResult, err error) error {
	if err != nil {
		return withWayBack(err, r.session)
	}
	describeReplay(r, result)
	if r.session.Travel.CanRedo() {
		return r.present()
	}
	return r.playOn(false)
}

func describeReplay(r *repl, result session.TravelResult) {
	if result.Warning() != "" {
		r.warn("%s", result.Warning())
	}
	if result.Stopped != "" {
		r.note("The later moves are kept. They can be played again once the rules allow them.")
	}
	var seen []string
	if result.Seen.Cards > 0 {
		seen = append(seen, text.Counted(result.Seen.Cards, "revealed card"))
	}
	if result.Seen.Rolls > 0 {
		seen = append(seen, text.Counted(result.Seen.Rolls, "roll"))
	}
	if len(seen) > 0 {
		r.warn("this goes back past %s. You now know more than %s does, since chance will fall the same way.",
			text.List(seen), table.SeatLabel(r.viewer()))
	}
}

func logCommand(r *repl, a args) error {
	turns, err := a.count(a.text, math.MaxInt)
	if err != nil {
		return err
	}
	lines, err := r.session.LogOfTurns(r.viewer(), turns)
	r.drawLog(lines)
	if len(lines) == 0 {
		r.say("Nothing has happened yet.")
	}
	return err
}
