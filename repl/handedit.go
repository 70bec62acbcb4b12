package repl

import (
	"slices"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
)

const midTurnAdvice = "Bots cannot follow a hand edit in the middle of a turn. :undo it, and use :before."

// handEdit keeps Lua that was seen to leave the game with this progress and digest. Where running
// it before the turn comes to the same, it goes there: then the turn's own locals and lists take
// it into account, and bots can follow it.
func (r *repl) handEdit(source string, progress match.Progress, digest table.Digest) error {
	r.muted = true
	defer func() { r.muted = false }()
	if mark := r.session.Bookmark(); r.session.TurnIsFresh() && r.session.Pending() != nil {
		_, err := r.session.EditBefore(source)
		if m := r.session.Match(); err == nil && m.Progress == progress && m.Table.Digest() == digest {
			r.muted = false
			return r.presentAfresh()
		} else if err := r.session.Return(mark); err != nil {
			return err
		}
	}
	if err := r.session.Edit(source); err != nil {
		return err
	}
	r.muted = false
	return r.presentAfter(r.letBotsPlay())
}

func (r *repl) before(a args) error {
	if a.text == "" {
		return a.wrong()
	} else if r.Hidden {
		return refuseInPlay("a hand edit")
	}
	_, statements, err := r.compile(a.text)
	if err != nil {
		return err
	}
	prelude, err := r.prelude(outlineOf(statements), true)
	if err != nil {
		return err
	}
	replay, err := r.session.EditBefore(strings.Join(append(prelude, statements), "\n"))
	if err != nil {
		return err
	}
	r.reportStop(replay)
	r.tellFromThisTurn()
	return r.presentAfter(r.letBotsPlay())
}

func (r *repl) editedInThisTurn() bool {
	events := r.session.Events(r.session.TurnBegan())
	began := max(slices.IndexFunc(events, func(event record.Event) bool { return event.Kind == record.Turn }), 0)
	return slices.ContainsFunc(events[began:], func(event record.Event) bool { return event.Kind == record.Edit })
}
