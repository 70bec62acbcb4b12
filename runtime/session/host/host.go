// Package host shares a session among the people at a table: the designer, and a guest in each seat.
//
// A [Host] gives each of them a token (state.go) and a [Feed] of [Page] values, which hold only what
// their seat may know. It takes their choices, in turn or at the same time (choices.go), moves the bots
// (bots.go), and keeps the game as a playtest while it is played (recorder.go). [Controls] has what only
// the designer may do. The package knows nothing of HTTP.
//
// A Host is safe for concurrent use. It takes the session's lock itself, unless a method says otherwise.
// Whatever another front end does to the session shows in every feed.
package host

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"houserules/runtime/play/table"
	"houserules/runtime/session"
	"houserules/runtime/session/playtest"
	"houserules/runtime/text/fault"
)

// Designer stands for the designer in place of a seat.
const Designer = table.Omniscient

// DefaultPace is the time that a bot's turn takes, at the least.
const DefaultPace = 400 * time.Millisecond

// Options say how a table is hosted.
type Options struct {
	// Fresh makes new links and a new playtest, even if this very game has been hosted before.
	Fresh bool
	// People lists the seats, from 0, that are kept for people.
	People []int
	// Pace is the time that a bot's turn takes, at the least.
	Pace time.Duration
	// FollowFiles makes the host reload the game's files when they are saved, as a prompt would.
	FollowFiles bool
	// Report receives news for the designer, such as a fault in the rules. It may be nil.
	Report func(news string)

	// request is the key of the [Opening], if there was one, and unfinished the saved game that it carried on.
	request, unfinished string
}

// Host is one table. The session's lock guards its fields.
type Host struct {
	session  *session.Session
	options  Options
	state    *state
	recorder recorder
	logs     logs
	feeds    broadcast
	tokens   tokens
	// cachedTexts is for [Host.texts].
	cachedTexts *ruleTexts

	// playingOut reports that bots are playing every seat.
	playingOut bool
	// fault is what went wrong in the rules when the session had the version faultVersion.
	fault        error
	faultVersion int
	// reloadFault is why the game's files did not load when they were last saved.
	reloadFault error
	// published is the version of the session that the feeds have, or -1 if something else has changed.
	published int
	// historyVersion is that of the session when [Host.followRewind] last looked.
	historyVersion int
	closed         bool

	// waiting counts those who want the session's lock, to whom the bots give way.
	waiting atomic.Int32
	wake    chan struct{}
	stop    context.CancelFunc
	stopped chan struct{}
}

// Open hosts a session's open game. If that game was hosted before, its links, seats and playtest carry on.
// listen is given the port on which it was then served, or 0, and returns the one that it has opened.
// The caller must hold the session's lock.
func Open(s *session.Session, options Options, listen func(lastPort int) (int, error)) (*Host, error) {
	if s.Seats.Hidden() {
		return nil, &fault.Error{
			Message: "the designer's page would show what your seat does not know", Cause: session.ErrHidden,
		}
	}
	file, err := openState(s, options)
	if err != nil {
		return nil, err
	}
	h := &Host{
		session: s, options: options, state: file, tokens: newTokens(file.Secret),
		recorder: recorder{session: s, state: file}, feeds: broadcast{channels: map[audience]*channel{}},
		published: -1, wake: make(chan struct{}, 1), stopped: make(chan struct{}),
	}
	for _, seat := range options.People {
		file.Seats[seat].Person = true
	}
	file.Port, err = listen(file.Port)
	if err == nil {
		err = h.returnToPlace()
	}
	if err == nil {
		err = h.recorder.start()
	}
	if err != nil {
		s.Seats.AskAlways(0)
		file.claim.Release()
		return nil, err
	}

	s.Seats.SetHost(seating{h})
	s.OnChoice, h.historyVersion = h.noteChoiceAtPrompt, s.HistoryVersion()
	h.update()
	ctx, stop := context.WithCancel(context.Background())
	h.stop = stop
	go h.run(ctx)
	return h, nil
}

// returnToPlace goes back over the decisions that opening the game has passed because they had no option. The
// table may have been waiting at one.
func (h *Host) returnToPlace() error {
	h.session.Seats.AskAlways(h.watchedSeats())
	if !h.state.resumed || h.session.Events() <= h.state.events {
		return nil
	}
	_, err := h.session.Travel.JumpToEvent(h.state.events)
	return err
}

// Resumed reports whether the table carries on from an earlier time.
func (h *Host) Resumed() bool { return h.state.resumed }

// SavedGame returns the path at which the game is kept. The caller must hold the session's lock.
func (h *Host) SavedGame() string { return h.state.SavedGame }

// Close stops the bots, saves the game, and gives the session back.
func (h *Host) Close() {
	h.stop()
	<-h.stopped
	_ = h.withLock(func() error {
		h.save()
		h.closed = true
		h.session.OnChoice = nil
		h.session.Seats.SetHost(nil)
		h.session.Seats.AskAlways(0)
		h.state.claim.Release()
		return nil
	})
}

// Token returns the secret part of the link of a seat, or of the [Designer].
func (h *Host) Token(seat int) string { return h.tokens.bySeat[seat] }

// SeatOf returns the seat, or the [Designer], whose token this is.
func (h *Host) SeatOf(token string) (seat int, known bool) { return h.tokens.seatOf(token) }

// Follow returns a feed for a page that came by a seat's link, and gives the seat to a person. Only the
// designer can have a viewer other than their own seat.
func (h *Host) Follow(seat, viewer int) *Feed {
	if seat != Designer || viewer < 0 || viewer >= table.MaxSeats {
		viewer = seat
	}
	refresh := func() { _ = h.act(func() error { return nil }) }
	feed := h.feeds.join(audience{seat, viewer}, func() { go refresh() })
	go func() {
		_ = h.act(func() error {
			if seat != Designer {
				h.state.Seats[seat].Person = true
			}
			return nil
		})
	}()
	return feed
}

var errClosed = errors.New("the table is closed")

// withLock runs a function with the session's lock, ahead of the bots.
func (h *Host) withLock(use func() error) (err error) {
	h.waiting.Add(1)
	h.session.Lock()
	h.waiting.Add(-1)
	defer h.session.Unlock()
	if h.closed {
		return errClosed
	}
	defer func() {
		cause := recover()
		if cause != nil {
			h.fail(fmt.Errorf("a fault in Houserules itself, not in your files: %v", cause))
			err = errStopped
		}
	}()
	return use()
}

// act makes a change, and then saves and shows it. It shows nothing of a change that was refused.
func (h *Host) act(change func() error) error {
	defer signal(h.wake)
	return h.withLock(func() error {
		// Another front end may have begun another game, and a bot may have come to a held answer.
		h.recorder.follow()
		h.settle()
		err := change()
		if err == nil {
			h.published = -1
		}
		if h.published < 0 {
			h.update()
		}
		return err
	})
}

// update makes the choices that need no wait, saves the game, and then shows it.
func (h *Host) update() {
	if h.published == h.session.Version() {
		return
	}
	h.recorder.follow()
	h.session.Seats.AskAlways(h.watchedSeats())
	h.settle()
	h.save()
	h.published = h.session.Version()
	audiences := h.feeds.audiences()
	for each := range audiences {
		h.feeds.publish(each, h.snapshot(each, audiences))
	}
}

func (h *Host) save() {
	worked := h.recorder.failure == nil
	h.recorder.save()
	if worked && h.recorder.failure != nil {
		h.report(h.recorder.failure.Error())
	}
}

// fail notes a fault in the rules. Bots do not move again until something has changed.
func (h *Host) fail(err error) {
	h.fault, h.faultVersion, h.playingOut, h.published = err, h.session.Version(), false, -1
	h.report(err.Error())
}

func (h *Host) isStopped() bool { return h.fault != nil && h.faultVersion == h.session.Version() }

func (h *Host) report(news string) {
	if h.options.Report != nil {
		h.options.Report(news)
	}
}

func (h *Host) players() int { return h.session.Game().Definition().Players }

// journalSeat numbers a seat, or the designer, as a journal does.
func journalSeat(seat int) int {
	if seat == Designer {
		return playtest.Designer
	}
	return seat + 1
}
