package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/savefile"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// showDeal plays each rotation of one deal, with the scripts' print let through.
func showDeal(c *studyCommand, args []string, seed uint64) error {
	ofManyGames := append([]string{"games", "by", "find", "keep", "detail"}, deliveryFlags...)
	if given := firstGiven(c.Command, ofManyGames...); given != "" {
		return fault.Usagef("--deal plays one game, so it does not go with %s", given)
	}
	spec, err := c.readSpec(args)
	if err != nil {
		return err
	}
	spec.Games = 1
	_, planned, err := planStudy(c.Command, spec, studyHost(c.Command, 0))
	if err != nil {
		return err
	}
	command, experiments := c.Command, planned.Experiments
	var failures []error
	for _, experiment := range experiments {
		seated, err := experiment.Arms[0].Seat()
		if err != nil {
			return err
		}
		seated.Match.Quiet = false
		plan := experiment.Plan().Arms[0]
		for _, rotation := range plan.RotationsOf(seed) {
			seated.Begin(seed, rotation)
			ending := "failed"
			if outcome, err := seated.Match.Play(); err != nil {
				failures = append(failures, err)
			} else {
				ending = record.Outcome(seated.Match.Definition(), outcome)
			}
			summary := fmt.Sprintf("%s, seed %d, bots %s: %s", plan.Name, seed, strings.Join(plan.SeatedBots(rotation), ","), ending)
			fmt.Fprintf(command.OutOrStdout(), "%s\n  %s\n", text.Line(summary), text.Line(report.Replay(&plan, sim.Example{Seed: seed, Rotation: rotation})))
		}
	}
	return errors.Join(failures...)
}

// checkFolder refuses a folder that could not be made or written in, and leaves nothing behind.
func checkFolder(folder string) error {
	probe := folder
	if _, err := os.Stat(folder); err == nil {
		probe = filepath.Join(folder, "game"+record.Extension)
	}
	if err := atomicfile.Check(filepath.Clean(probe)); err != nil {
		return fault.Usagef("--save: %v", err)
	}
	return nil
}

// saveFound plays the games that --find picked out again, and writes a record of each.
func saveFound(command *cobra.Command, folder string, experiments []*sim.Experiment, results []*sim.Result) error {
	saved, found := 0, 0
	for index, experiment := range experiments {
		if experiment.Find == nil {
			continue
		}
		result := results[index]
		found += result.Count(0, sim.Found)
		seated, err := experiment.Arms[0].Seat()
		if err != nil {
			return err
		}
		for _, example := range result.Tallies[0].Found {
			if err := saveGame(folder, experiment, seated, example); err != nil {
				return err
			}
			saved++
		}
	}
	if saved > 0 {
		command.PrintErrf("Saved %s of the %s found in %s; houserules repl opens them.\n", text.Count(saved), text.Counted(found, "game"), text.Line(folder))
	}
	return nil
}

func saveGame(folder string, experiment *sim.Experiment, seated *sim.Seated, example sim.Example) error {
	game := experiment.Arms[0].Game.(*script.Game)
	m, recorder := seated.Match, record.NewRecorder(timeline.HeaderOf(game, example.Seed))
	recorder.Notes = []string{text.Line(fmt.Sprintf("After turn %.0f: %s", example.Value, experiment.Find.Text))}
	seated.Begin(example.Seed, example.Rotation)
	m.Table.Watch(table.AllSeats(recorder.Players))
	m.Observe(recorder.Observer())
	if outcome, failure := m.Play(); failure == nil { // a failed game is saved up to its fault
		recorder.Finish(m, outcome)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%dp-%d-%d%s", game.Name(), recorder.Players, example.Seed, example.Rotation+1, record.Extension)
	return savefile.Write(filepath.Join(folder, name), &recorder.Record)
}
