package host

import (
	"context"
	"time"

	"houserules/runtime/session"
)

// BotsState says whether bots play the empty seats.
type BotsState string

// The states of the bots. They wait until a person has chosen or is ready, so that friends have time to sit down.
const (
	BotsWaiting BotsState = "waiting"
	BotsPlaying BotsState = "playing"
	BotsPaused  BotsState = "paused"
)

// maxBotRun is how long bots may play before the pages are shown what they have done.
const maxBotRun = 300 * time.Millisecond

// Ready lets bots that were waiting play the empty seats. It does not undo the designer's pause.
func (h *Host) Ready() error {
	return h.act(func() error {
		if h.state.Bots == BotsWaiting {
			h.state.Bots = BotsPlaying
		}
		return nil
	})
}

// beginWith ends the bots' wait, when somebody has chosen for a seat at a table with people. An empty seat
// whose first turn the designer plays becomes theirs. A designer who is alone goes on playing every seat.
func (h *Host) beginWith(seat int) {
	if h.state.Bots != BotsWaiting || h.people() == 0 {
		return
	}
	h.state.Bots = BotsPlaying
	if h.session.Turn() <= h.players() {
		h.state.Seats[seat].Person = true
	}
}

// followRewind notices when any front end has changed the past.
func (h *Host) followRewind() {
	if h.historyVersion != h.session.HistoryVersion() {
		h.historyVersion = h.session.HistoryVersion()
		h.keepLaterMoves()
	}
}

// keepLaterMoves stops the bots and the held answers from playing over moves that were taken back.
func (h *Host) keepLaterMoves() {
	if !h.session.Travel.CanRedo() {
		return
	}
	h.state.dropHeld()
	h.playingOut = false
	if h.state.Bots == BotsPlaying {
		h.state.Bots = BotsWaiting
	}
}

// botPlays reports whether a bot is to make a seat's decisions.
func (h *Host) botPlays(seat int) bool {
	return h.playingOut || h.state.Bots == BotsPlaying && !h.state.Seats[seat].Person
}

// isAutomatic reports whether a decision is made with no click: by a bot, or for a lone person with no other move.
func (h *Host) isAutomatic(pending *session.PendingInfo) bool {
	if pending == nil || h.isStopped() {
		return false
	}
	alone := h.state.Seats[pending.Seat].Person && !h.watchedSeats().Has(pending.Seat)
	return h.botPlays(pending.Seat) || h.state.Bots == BotsPlaying && alone && pending.Forced && !pending.Together
}

// AwaitsDesigner reports whether the game is at a decision that no bot or guest is going to make. The caller
// must hold the session's lock.
func (h *Host) AwaitsDesigner() bool {
	pending := h.session.PendingInfo()
	return pending != nil && !h.isAutomatic(pending) && !h.feeds.audiences()[audience{pending.Seat, pending.Seat}]
}

// run follows the session and the game's files, and makes the automatic moves, until the context ends.
func (h *Host) run(ctx context.Context) {
	defer close(h.stopped)
	var saves <-chan struct{}
	if h.options.FollowFiles {
		saves = h.session.Files.Changes(ctx)
	}
	for ctx.Err() == nil {
		var changed <-chan struct{}
		var busy bool
		_ = h.withLock(func() error {
			h.update()
			changed, busy = h.session.Changed(), h.isAutomatic(h.session.PendingInfo())
			return nil
		})
		if busy {
			h.playAutomaticTurn(ctx)
			signal(h.wake)
		}
		select {
		case <-ctx.Done():
		case <-changed:
		case <-h.wake:
		case <-saves:
			_ = h.act(h.followFiles)
		}
	}
}

// playAutomaticTurn makes up to a turn's worth of automatic moves, and then waits until a whole number of paces
// have passed. The wait lets people follow the game. It also hides whether a bot had anything to think about.
func (h *Host) playAutomaticTurn(ctx context.Context) {
	began, pace := time.Now(), h.options.Pace
	_ = h.withLock(func() error {
		if h.playingOut {
			pace = 0
		}
		h.moveAutomatically(ctx, began)
		return nil
	})
	if pace <= 0 {
		return
	}
	select {
	case <-ctx.Done():
	case <-time.After(pace - time.Since(began)%pace):
	}
}

func (h *Host) moveAutomatically(ctx context.Context, began time.Time) {
	h.followRewind()
	pending := h.session.PendingInfo()
	if !h.isAutomatic(pending) {
		return
	}
	var err error
	if h.botPlays(pending.Seat) {
		err = h.playBots(ctx, began)
	} else {
		err = h.session.Play.TakeForced(ctx)
	}
	if err != nil && ctx.Err() == nil {
		h.fail(err)
	}
	if h.session.PendingInfo() == nil {
		h.playingOut = false
	}
}

// playBots lets bots make at least one decision, and up to the end of the turn.
func (h *Host) playBots(ctx context.Context, began time.Time) error {
	s := h.session
	turn, first := s.Turn(), true
	return s.Play.Bots(ctx, func() (bool, error) {
		if first {
			first = false
			return false, nil
		}
		turnOver := s.Turn() != turn && !h.playingOut
		return turnOver || !h.botPlays(s.Deciding()) || h.waiting.Load() > 0 || time.Since(began) > maxBotRun, nil
	})
}

func (h *Host) followFiles() error {
	if !h.session.Files.Changed() {
		return nil
	}
	message, err := describeAll(h.session.Files.Reload())
	h.reloadFault = err
	if err != nil {
		message = err.Error()
	}
	if message != "" {
		h.report(message)
	}
	return nil
}
