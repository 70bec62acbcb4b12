package host

import (
	"crypto/sha256"
	"fmt"
	"os"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/session"
)

// Opening is a request to host a game.
type Opening struct {
	// Rules names the rule set. Its Game may also be a saved game.
	Rules ruleset.Name
	Seed  uint64
	// AnySeed reports that nobody asked for this very seed.
	AnySeed bool
}

// Open opens the game in a session, for a host with some options. If the same request was left unfinished, that
// game is opened instead, unless the options ask for a fresh one. It returns what the designer should know.
func (o Opening) Open(s *session.Session, options *Options) (notes []string, err error) {
	options.request = o.key()
	isSaved, path := savefile.Is(o.Rules.Game), o.Rules.Game
	unfinished := ""
	if !options.Fresh {
		unfinished = findUnfinished(options.request)
	}

	var opened session.Opened
	switch {
	case unfinished != "":
		options.unfinished = unfinished
		opened, err = s.Load(unfinished)
		if err != nil {
			return nil, fmt.Errorf("%w\nThat is the game which this command left unfinished. To deal another, add --new", err)
		}
	case isSaved:
		opened, err = s.Load(path)
	default:
		opened, err = s.Open(o.Rules, o.Seed)
		options.Fresh = true
	}
	if err != nil {
		return nil, err
	}

	notes = append(opened.Doubts, opened.Notes...)
	if opened.Fault != nil {
		notes = append(notes, opened.Fault.Error())
	}
	if len(opened.Outdated) > 0 && isSaved {
		notes = append(notes, "this game plays on under the files that it was saved with. "+
			"The designer's page can move it to today's.")
	} else if len(opened.Outdated) > 0 {
		remark, err := describeAll(s.Files.ReloadAll())
		if err != nil {
			remark = err.Error()
		}
		notes = append(notes, remark)
	}
	return notes, nil
}

// key is the same for two requests for the same game from the same folder.
func (o Opening) key() string {
	folder, _ := os.Getwd()
	var saved []byte
	if savefile.Is(o.Rules.Game) {
		saved, _ = os.ReadFile(o.Rules.Game) // Loading it says why it cannot be read.
	}
	if o.AnySeed {
		o.Seed = 0
	}
	request := fmt.Appendf(saved, "%q %q %d %t", folder, o.Rules.Key(), o.Seed, o.AnySeed)
	return fmt.Sprintf("%.12x", sha256.Sum256(request))
}
