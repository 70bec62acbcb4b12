// Package found saves the games that a simulation's search picked out, so that a designer can open them.
package found

import (
	"fmt"
	"os"
	"path/filepath"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
)

// Check refuses a folder that could not be made or written in. It leaves nothing behind.
func Check(folder string) error {
	probe := folder
	if _, err := os.Stat(folder); err == nil {
		probe = filepath.Join(folder, "game"+record.Extension)
	}
	return atomicfile.Check(filepath.Clean(probe))
}

// Save plays the games that a result names as found again, and writes each into a folder.
func Save(folder string, experiment *sim.Experiment, result *sim.Result) error {
	examples := result.Tallies[0].Found
	if len(examples) == 0 {
		return nil
	}
	seated, err := experiment.Arms[0].Seat()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	game := experiment.Arms[0].Game.(*script.Game)
	prefix := game.Name()
	if name := game.RuleSet(); len(name.Variants)+len(name.Sets)+len(name.Edits) > 0 {
		prefix += fmt.Sprintf("-%.6s", game.Fingerprint())
	}
	for _, example := range examples {
		played := recordGame(game, seated, example)
		played.Notes = []string{text.Line(fmt.Sprintf("After turn %.0f: %s", example.Value, experiment.Find.Text))}
		name := fmt.Sprintf("%s-%dp-%d-%d", prefix, played.Players, example.Seed, example.Rotation+1)
		if err := savefile.Write(filepath.Join(folder, name+record.Extension), played); err != nil {
			return err
		}
	}
	return nil
}

// recordGame returns the record of a game, up to its fault if it fails.
func recordGame(game *script.Game, seated *sim.Seated, example sim.Example) *record.Record {
	m, recorder := seated.Match, record.NewRecorder(game.Header(example.Seed))
	seated.Begin(example.Seed, example.Rotation)
	m.Table.Watch(table.AllSeats(recorder.Players))
	m.Observe(recorder.Observer())
	outcome, failure := m.Play()
	if failure == nil {
		recorder.Finish(m, outcome)
	}
	return &recorder.Record
}
