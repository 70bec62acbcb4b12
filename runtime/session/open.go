package session

import (
	"cmp"
	"fmt"

	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/savefile"
	"houserules/runtime/session/timeline"
)

// Opened says what a person should know of a game that has just been opened.
type Opened struct {
	// Left says what became of unsaved work in the game that was open before.
	Left Leftovers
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
func (s *Session) Deal(seed uint64, players int) (Leftovers, error) {
	return s.DealWith(seed, players, nil)
}

// DealWith is [Session.Deal] with other bots, if any are named.
func (s *Session) DealWith(seed uint64, players int, bots []string) (Leftovers, error) {
	name := s.ruleSet()
	name.Players = cmp.Or(players, name.Players)
	game, err := s.Game().With(name)
	if err != nil {
		return Leftovers{}, err
	}
	before := s.Seats.bots
	if len(bots) > 0 {
		s.Seats.bots = bots
	}
	started, err := s.start(game, seed)
	if err != nil {
		s.Seats.bots = before
		return Leftovers{}, err
	}
	var left Leftovers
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
	started, err := timeline.Start(timeline.Loaded(game), timeline.HeaderOf(game, seed))
	return started, s.safe(err)
}

// adopt makes a game of another rule set the open one. baseline is that rule set without its edits.
func (s *Session) adopt(opened *timeline.Timeline, baseline *script.Game) Opened {
	left := s.Close(true)
	s.Rules = Rules{s: s, baseline: baseline}
	s.Saves = Saves{s: s}
	s.Recovery.forget(baseline)
	s.switchTo(opened)
	s.Files.followAfresh()
	return Opened{Left: left, Doubts: append(s.Game().Notes(), StaleCopies(s.Game())...)}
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

// Leftovers says where unsaved work has been kept.
type Leftovers struct {
	// Recoverable is the id of a game for which [Recovery] holds unsaved edits, or "".
	Recoverable string
	// WorkingCopies lists those whose last save never worked.
	WorkingCopies []WorkingCopy
}

// Close lets go of the open game. Unless that is done in good order, the game in progress stays
// recoverable even without unsaved edits.
func (s *Session) Close(inGoodOrder bool) (left Leftovers) {
	left.WorkingCopies = s.Files.dropWorkingCopies()
	if inGoodOrder {
		left.Recoverable = s.Recovery.release()
	}
	return left
}

// Load opens a saved game.
func (s *Session) Load(path string) (Opened, error) {
	saved, err := savefile.Read(path)
	if err != nil {
		return Opened{}, err
	}
	return s.loadSaved(saved)
}

// LoadText opens the text of a saved game, as if it were in a file at some path.
func (s *Session) LoadText(path, text string) (Opened, error) {
	saved, err := savefile.Parse(path, text)
	if err != nil {
		return Opened{}, err
	}
	return s.loadSaved(saved)
}

func (s *Session) loadSaved(saved *record.Record) (Opened, error) {
	opened, err := s.load(saved)
	if err == nil {
		s.Recovery.markSaved()
	}
	return opened, err
}

func (s *Session) load(saved *record.Record) (Opened, error) {
	saved, game, replay, err := s.replay(saved)
	if err != nil {
		return Opened{}, s.safe(err)
	}
	baseline, err := s.baselineOf(saved.Rules)
	if err == nil {
		err = s.Seats.check(baseline)
	}
	if err != nil {
		return Opened{}, err
	}
	opened := s.adopt(game, baseline)
	opened.Notes, opened.Fault = s.replayNotes(replay), s.safe(replay.Fault)
	s.Keyboard.Retell()

	var catchingUp error
	last, cutShort := saved.LastRules(), replay.Stopped != nil || replay.Fault != nil
	if cutShort && keyOf(last.Name) != keyOf(s.ruleSet()) {
		var change Change
		change, catchingUp = s.Rules.changeTo("the edits from later in the saved game", last.Name)
		if catchingUp == nil {
			opened.Changes = append(opened.Changes, change)
		}
	}
	if !saved.SelfContained() && catchingUp == nil {
		var changes []Change
		changes, catchingUp = s.Files.ReloadAll()
		opened.Changes = append(opened.Changes, changes...)
	}
	if catchingUp != nil {
		opened.Notes = append(opened.Notes, catchingUp.Error())
	}
	opened.Outdated = s.Files.Outdated()
	return opened, nil
}

// replay plays a saved game again, and also returns the record that it used. One of version 1 holds
// only some of its files, which may not fit with today's others. They are left out if the game
// then gets further.
func (s *Session) replay(saved *record.Record) (*record.Record, *timeline.Timeline, timeline.Replay, error) {
	load := timeline.Loading(s.loading)
	game, replay, err := timeline.Open(load, saved)
	if saved.SelfContained() || err == nil && replay.Fault == nil && replay.Stopped == nil {
		return saved, game, replay, err
	}
	today := saved.WithoutFiles()
	other, otherReplay, otherErr := timeline.Open(load, today)
	if other != nil && (game == nil || other.Len() > game.Len()) {
		return today, other, otherReplay, otherErr
	}
	return saved, game, replay, err
}

// baselineOf loads the rule set with which a saved game began, without its edits if it can do without.
func (s *Session) baselineOf(rules record.Rules) (*script.Game, error) {
	options, bare := s.loading, rules.Name
	options.Files, bare.Edits = rules.Files, nil
	if baseline, err := script.Open(bare, options); err == nil {
		return baseline, nil
	}
	return script.Open(rules.Name, options) // A setting may need an edit.
}

func (s *Session) replayNotes(replay timeline.Replay) (notes []string) {
	const changed = "the rules have changed since this game was saved"
	switch first := s.describe(replay.First); {
	case first != "" && replay.RulesChanged:
		notes = append(notes, fmt.Sprintf("%s. It first diverges %s.", changed, first))
	case first != "":
		notes = append(notes, fmt.Sprintf("the game diverges from its record %s.", first))
	case replay.RulesChanged && replay.Fault == nil:
		notes = append(notes, changed+", but it plays the same so far.")
	}
	if replay.Stopped != nil && *replay.Stopped != *replay.First {
		notes = append(notes, fmt.Sprintf("the replay stops %s.", s.describe(replay.Stopped)))
	}
	return notes
}

// keyOf identifies what is laid over a game, for any number of players.
func keyOf(name ruleset.Name) string {
	return ruleset.Name{Variants: name.Variants, Edits: name.Edits, Sets: name.Sets}.Key()
}
