package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/record"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

const (
	// seedsTried is how many games a new playthrough is chosen from.
	seedsTried = 5
	// preferredEvents is the length that the chosen one comes nearest to.
	preferredEvents      = 200
	mostPlaythroughBytes = 64 << 20
)

func (f *fileRun) runPlaythrough() {
	f.runTest("replays as recorded", func() error {
		if !f.file.folder.Has(f.file.name) {
			return f.recordAnew()
		}
		text, err := f.file.folder.Read(f.file.name, mostPlaythroughBytes)
		if err != nil {
			return &fault.Error{Message: fmt.Sprintf("cannot read %s: %v", f.File, err)}
		}
		saved, err := record.Parse(f.File, string(text))
		if err != nil {
			return err
		}
		return f.replay(saved)
	})
}

func (f *fileRun) replay(saved *record.Record) error {
	played, replay, err := timeline.Open(f.loadRules, saved)
	switch {
	case err != nil || replay.Fault != nil:
		return cmp.Or(err, replay.Fault)
	case replay.First == nil:
		return nil
	case !f.options.Update:
		return &fault.Error{
			Location: fault.Location{File: f.File}, Message: "today's rules diverge " + replay.First.String(),
			Hint: "If that is intended, record it again with --update.",
		}
	}
	if saved.Outcome != "" {
		if err := f.playOut(played); err != nil {
			return err
		}
	}
	updated := played.Record()
	updated.Notes, f.Note = saved.Notes, "rewritten: it diverged "+replay.First.String()
	return f.write(updated)
}

func (f *fileRun) playOut(played *timeline.Timeline) error {
	return played.Auto(f.ctx, slices.Repeat([]bot.Kind{bot.Random}, played.Game().Definition().Players), nil)
}

func (f *fileRun) recordAnew() error {
	header := f.file.defaults()
	var best *record.Record
	distance := func(r *record.Record) int {
		return max(len(r.Events)-preferredEvents, preferredEvents-len(r.Events))
	}
	for header.Seed = 1; header.Seed <= seedsTried; header.Seed++ {
		played, err := timeline.Start(f.loadRules, header)
		if err == nil {
			err = f.playOut(played)
		}
		if err != nil {
			return err
		}
		candidate := played.Record()
		if best == nil || distance(candidate) < distance(best) {
			best = candidate
		}
	}
	f.Note = "written"
	return f.write(best)
}

// write leaves out the fingerprint, which would change with every comment in the rules.
func (f *fileRun) write(playthrough *record.Record) error {
	if f.file.folder.BuiltIn() {
		return errors.New("a built-in playthrough cannot be written")
	}
	playthrough.Fingerprint = ""
	return atomicfile.Write(f.file.path(), []byte(playthrough.String()))
}
