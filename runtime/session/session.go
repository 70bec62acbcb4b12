// Package session is the designer's workbench: one live game, and all that can be done with it.
//
// A [Session] is shared by the front ends, which only read input, call it and draw. They never see
// the table. All that they learn of a game comes from [Session.View], [Session.Log] and the like,
// as plain data that holds nothing that the viewer may not know. A viewer is a seat, from 0, or
// table.Omniscient. No message names a front end's commands: a front end adds that advice by an
// error's cause, such as [ErrHidden].
//
// The session's parts have one job each:
//
//   - [Seating] says who is a person and who a bot, and [Play] lets the bots move.
//   - [Travel] takes moves back and plays them again.
//   - [RuleEditor] changes the rules, and takes changes back. [Files] follows them on disk.
//   - [Prompt] runs typed Lua, and [Keyboard] passes one screen from seat to seat.
//   - [Reference] describes the rules, and [Studies] measures them.
//   - [Saves] writes games, variants and tests, and [Recovery] keeps what is not yet saved.
//
// A caller must hold the session's lock while it uses the session or any of its parts.
package session

import (
	"cmp"
	"math/rand/v2"
	"sync"

	"houserules/runtime/play/limit"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/progress"
)

// Options say how a session is set up.
type Options struct {
	// Limits is the zero value for the defaults.
	Limits limit.Set
	// Print receives what Lua prints. It may be nil.
	Print func(line string)
	// ShowProgress, which may be nil, draws the bar of a study or of training until it is erased.
	ShowProgress func(bar *progress.Bar) (erase func())
	// Bots are named as after --bots.
	Bots []string
	// People are the seats, from 0, that people play. None means every seat.
	People []int
	// Hidden lets people see only what their seats know.
	Hidden bool
	// Learn trains a bot in the background, which then guides hints and replaces the [Opponent].
	// Their choices then depend on when it is ready.
	Learn bool
}

// Session is one designer's live game. It lasts while other games are opened in it.
type Session struct {
	sync.Mutex
	Seats      Seating
	Play       Play
	Travel     Travel
	RuleEditor RuleEditor
	Files      Files
	Prompt     Prompt
	Keyboard   Keyboard
	Saves      Saves
	Recovery   Recovery
	Reference  Reference
	Studies    Studies
	// OnChoice, if set, is called after each [Session.Choose], with the index of the choice's event.
	OnChoice func(seat, event int, label string)

	// timeline is nil until a game is open.
	timeline     *timeline.Timeline
	loading      script.Options
	scores       scoreCache
	showProgress func(bar *progress.Bar) (erase func())
	blind        blindPicks
	learner      backgroundLearner

	version, historyVersion, deals int
	changed                        chan struct{}
}

// New returns a session in which no game is open.
func New(options Options) *Session {
	s := &Session{changed: make(chan struct{}), learner: backgroundLearner{enabled: options.Learn}}
	s.showProgress = options.ShowProgress
	if s.showProgress == nil {
		s.showProgress = func(*progress.Bar) func() { return func() {} }
	}
	s.Seats = Seating{s: s, bots: options.Bots, named: options.People, hidden: options.Hidden}
	s.Prompt = Prompt{s: s, print: options.Print}
	s.Play.s, s.Travel.s, s.RuleEditor.s, s.Files.s, s.Keyboard.s, s.Saves.s, s.Recovery.s = s, s, s, s, s, s, s
	s.Reference.s, s.Studies.s = s, s
	s.loading = script.Options{Limits: options.Limits.WithDefaults(), Print: s.Prompt.printed}
	return s
}

// FreshSeed returns one of too many seeds for a player to find the deal by trying them all.
func FreshSeed() uint64 { return 1e13 + rand.Uint64N(9e13) }

// IsOpen reports whether a game is open. Most methods need one.
func (s *Session) IsOpen() bool { return s.timeline != nil }

// Game returns the rule set in force, for the packages under this one. Front ends ask the
// [Reference], and a test holds them to that.
func (s *Session) Game() *script.Game { return s.timeline.Game() }

func (s *Session) ruleSet() ruleset.Name { return s.Game().RuleSet() }

func (s *Session) players() int { return s.Game().Definition().Players }

// Info says which game is open.
type Info struct {
	// Game is the game's id, and Title its name for people.
	Game, Title string
	// RuleSet is the id, with all that is laid over the game: "ushers with own-rows".
	RuleSet     string
	Fingerprint string
	Players     int
	// Seed gives away the whole deal. While secrets are kept and the game goes on, it is 0 and
	// SeedHidden is set.
	Seed       uint64
	SeedHidden bool
}

// Info describes the open game.
func (s *Session) Info() Info {
	game := s.Game()
	info := Info{
		Game: game.Name(), Title: cmp.Or(game.About().Title, game.Name()), RuleSet: wording.Title(game),
		Fingerprint: game.Fingerprint(), Players: s.players(),
		SeedHidden: s.Seats.hidden && s.timeline.Outcome() == nil,
	}
	if !info.SeedHidden {
		info.Seed = s.timeline.Seed()
	}
	return info
}

// Version rises whenever anything that a front end shows may have changed.
func (s *Session) Version() int { return s.version }

// HistoryVersion rises whenever the past is no longer what it was, so that a log must be read afresh.
func (s *Session) HistoryVersion() int { return s.historyVersion }

// Deals rises whenever another game begins or is opened.
func (s *Session) Deals() int { return s.deals }

// Changed returns a channel that is closed when [Session.Version] next rises. Wait on it without the lock.
func (s *Session) Changed() <-chan struct{} { return s.changed }

func (s *Session) noteChange() {
	s.version++
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Session) noteRewrite() {
	s.historyVersion++
	s.noteChange()
}
