package session

import (
	"fmt"
	"strings"

	"houserules/runtime/play/record"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/edits"
	"houserules/runtime/session/timeline"
)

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
	saved, game, replay, err := replaySaved(s.loading, saved)
	if err != nil {
		return Opened{}, s.redactIfHidden(err)
	}
	baseline, err := baselineOf(s.loading, saved.RuleSet)
	if err == nil {
		err = s.Seats.check(baseline)
	}
	if err != nil {
		return Opened{}, err
	}
	opened := s.adopt(game, baseline)
	opened.Notes, opened.Fault = s.replayNotes(replay), s.redactIfHidden(replay.Fault)
	s.Keyboard.Retell()
	limits := s.Game().Options().Limits
	if limits != s.loading.Limits {
		opened.Doubts = append(opened.Doubts,
			"this game plays under the limits that it was saved with: "+strings.Join(limits.Args(), " ")+".")
	}

	var updateErr error
	last, cutShort := saved.LastRules(), replay.Stopped != nil || replay.Fault != nil
	if cutShort && edits.Key(last.Name) != edits.Key(s.ruleSet()) {
		var change Change
		change, updateErr = s.RuleEditor.changeTo("the edits from later in the saved game", last.Name)
		if updateErr == nil {
			opened.Changes = append(opened.Changes, change)
		}
	}
	if !saved.SelfContained() && updateErr == nil {
		var changes []Change
		changes, updateErr = s.Files.ReloadAll()
		opened.Changes = append(opened.Changes, changes...)
	}
	if updateErr != nil {
		opened.Notes = append(opened.Notes, updateErr.Error())
	}
	opened.Outdated = s.Files.Outdated()
	return opened, nil
}

// replaySaved plays a saved game again, and also returns the record that it used. One of version 1 holds
// only some of its files, which may not fit with today's others. They are left out if the game
// then gets further.
func replaySaved(
	options script.Options, saved *record.Record,
) (*record.Record, *timeline.Timeline, timeline.Replay, error) {
	load := timeline.Loading(options)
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
func baselineOf(options script.Options, rules record.RuleSet) (*script.Game, error) {
	bare := rules.Name
	bare.Edits = nil
	options.Files, options.Limits = rules.Files, rules.Limits.Under(options.Limits)
	baseline, err := script.Open(bare, options)
	if err == nil {
		return baseline, nil
	}
	return script.Open(rules.Name, options) // A setting may need an edit.
}

func (s *Session) replayNotes(replay timeline.Replay) (notes []string) {
	const changed = "the rules have changed since this game was saved"
	first := s.describe(replay.First)
	switch {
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
