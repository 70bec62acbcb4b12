package session

import (
	"cmp"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/stale"
	"houserules/runtime/session/timeline"
)

// Opened says what a person should know of a game that has just been opened.
type Opened struct {
	// Left says what became of unsaved work in the game that was open before.
	Left UnsavedWork
	// Doubts are the rule set's own notes, and Notes say how a saved game replayed.
	Doubts, Notes []string
	// Fault is an error in the rules that a saved game met. The game stands just before it.
	Fault error
	// Outdated names the files that have changed since the game was saved. It plays on under its own
	// copies of them until [Files.ReloadAll].
	Outdated []string
	// Changes are those made to bring a saved game of the first format up to today's files.
	Changes []Change
}

// Open deals a game under a rule set. If that fails, the game that was open stays so.
func (s *Session) Open(name ruleset.Name, seed uint64) (Opened, error) {
	game, err := script.Open(name, s.loading)
	if err != nil {
		return Opened{}, err
	}
	started, err := s.start(game, seed)
	if err != nil {
		return Opened{}, err
	}
	return s.adopt(started, game), nil
}

// Deal begins another game under the rules in force. If players is 0, their number stays.
func (s *Session) Deal(seed uint64, players int) (UnsavedWork, error) {
	return s.DealWith(seed, players, nil)
}

// DealWith is [Session.Deal] with other bots, if any are named.
func (s *Session) DealWith(seed uint64, players int, bots []string) (UnsavedWork, error) {
	name := s.ruleSet()
	name.Players = cmp.Or(players, name.Players)
	game, err := s.Game().With(name)
	if err != nil {
		return UnsavedWork{}, err
	}
	before := s.Seats.bots
	if len(bots) > 0 {
		s.Seats.bots = bots
	}
	started, err := s.start(game, seed)
	if err != nil {
		s.Seats.bots = before
		return UnsavedWork{}, err
	}
	var left UnsavedWork
	if s.Recovery.hasUnsavedHandEdits() {
		left.Recoverable = s.Recovery.release()
	}
	s.switchTo(started)
	return left, nil
}

func (s *Session) start(game *script.Game, seed uint64) (*timeline.Timeline, error) {
	if err := s.Seats.check(game); err != nil {
		return nil, err
	}
	started, err := timeline.Start(timeline.Loaded(game), game.Header(seed))
	return started, s.redactIfHidden(err)
}

// adopt makes a game of another rule set the open one. baseline is that rule set without its edits.
func (s *Session) adopt(opened *timeline.Timeline, baseline *script.Game) Opened {
	left := s.Close(true)
	s.RuleEditor = RuleEditor{s: s, baseline: baseline}
	s.Saves = Saves{s: s}
	s.Recovery.forget(baseline)
	s.switchTo(opened)
	s.Files.watchFromNow()
	return Opened{Left: left, Doubts: stale.Notes(s.Game())}
}

// switchTo makes another deal the open game.
func (s *Session) switchTo(opened *timeline.Timeline) {
	s.timeline = opened
	s.deals++
	s.noteRewrite()
	s.Seats.reseat()
	s.Prompt.forget()
	s.Keyboard.reset()
}

// UnsavedWork says where unsaved work has been kept.
type UnsavedWork struct {
	// Recoverable is the id of a game for which [Recovery] holds unsaved edits, or "".
	Recoverable string
	// WorkingCopies lists those whose last save never worked.
	WorkingCopies []WorkingCopy
}

// Close lets go of the open game. Unless that is done cleanly, the game in progress stays
// recoverable even without unsaved edits.
func (s *Session) Close(cleanly bool) (left UnsavedWork) {
	s.learner.stop()
	left.WorkingCopies = s.Files.dropWorkingCopies()
	if cleanly {
		left.Recoverable = s.Recovery.release()
	}
	s.Recovery.leave()
	return left
}
