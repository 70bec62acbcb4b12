package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/lab/report"
	"houserules/runtime/lab/sim"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/text/fault"
)

// outputFlags choose the formats of a report.
type outputFlags struct {
	json bool
	html string
}

func (f *outputFlags) register(command *cobra.Command) {
	command.Flags().BoolVar(&f.json, "json", false, "print the result as JSON")
	command.Flags().StringVar(&f.html, "html", "", "also write the report to `FILE`, as one page with charts")
}

// show prints a report, and writes its page.
func (f *outputFlags) show(command *cobra.Command, study *cluster.Study, shown report.Report) error {
	shown.Document.Command = study.Line
	write := shown.Document.WriteText
	if f.json {
		write = shown.WriteJSON
	}
	return errors.Join(write(command.OutOrStdout()), writeFile(f.html, shown.Document.WriteHTML))
}

// reporters holds, by command, what makes a report from stored settings and results.
var reporters = map[string]func(settings json.RawMessage, results []*sim.Result) (report.Report, error){}

// registerReporter lets a command use [runFlags.measure], and merge report its shards.
// Call it as: var _ = registerReporter("sim", reportSim).
func registerReporter[S any](command string, reporter func(settings S, results []*sim.Result) (report.Report, error)) bool {
	reporters[command] = func(stored json.RawMessage, results []*sim.Result) (report.Report, error) {
		var settings S
		if err := json.Unmarshal(stored, &settings); err != nil {
			return report.Report{}, fmt.Errorf("cannot read the settings of %s: %w", command, err)
		}
		return reporter(settings, results)
	}
	return true
}

// showStudy reports the results of a study that was planned in advance.
func (f *outputFlags) showStudy(command *cobra.Command, study *cluster.Study, results []*sim.Result) error {
	reporter, known := reporters[study.Command]
	if !known {
		return fmt.Errorf("this build has no report for the command %q", study.Command)
	}
	shown, err := reporter(study.Settings, results)
	if shown.Document == nil {
		return err
	}
	return errors.Join(f.show(command, study, shown), err)
}

// firstFault returns the error of a failed game, which makes a command exit with 1.
func firstFault(results []*sim.Result) error {
	for _, result := range results {
		if err := result.Fault(); err != nil {
			return err
		}
	}
	return nil
}

// checkOutputs refuses a path that cannot be written, is named twice, or is one of the inputs.
// An empty path is one that was not asked for.
func checkOutputs(inputs []string, outputs ...string) error {
	named := map[string]bool{}
	for _, path := range outputs {
		if path == "" {
			continue
		}
		if err := atomicfile.Check(path); err != nil {
			return fault.Usagef("%v", err)
		}
		absolute, _ := filepath.Abs(path)
		if named[absolute] {
			return fault.Usagef("%s is named for two outputs", path)
		}
		named[absolute] = true
		existing, _ := os.Stat(path)
		for _, input := range inputs {
			if read, err := os.Stat(input); err == nil && os.SameFile(existing, read) {
				return fault.Usagef("%s is read by this command, so it will not be overwritten", path)
			}
		}
	}
	return nil
}

// writeFile writes a file atomically, unless its path is empty.
func writeFile(path string, write func(out io.Writer) error) error {
	if path == "" {
		return nil
	}
	file, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := write(file); err != nil {
		return err
	}
	return file.Commit()
}
