package main

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/report"
	"houserules/runtime/lab/study"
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

// show writes a report's page, and prints the report. Line is the command that repeats the run.
func (f *outputFlags) show(command *cobra.Command, line string, shown report.Report) error {
	shown.Document.Command = line
	write := shown.Document.WriteText
	if f.json {
		write = shown.WriteJSON
	}
	return errors.Join(writeFile(f.html, shown.Document.WriteHTML), ignoreClosedPipe(write(command.OutOrStdout())))
}

// showOutcome is show for what a study found.
func (f *outputFlags) showOutcome(command *cobra.Command, line string, outcome *study.Outcome) error {
	shown, err := report.Of(outcome)
	return errors.Join(f.show(command, line, shown), err)
}

// outliveClosedPipe keeps a command that has files to write from being killed when the reader of
// its output goes away, as head does. Its writes then fail instead.
func outliveClosedPipe(command *cobra.Command, _ []string) {
	if command.Flag("save") != nil || firstGiven(command, "csv", "html", "junit", "shard-file", "checkpoint") != "" {
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	}
}

// ignoreClosedPipe drops the error of a write that nobody was reading.
func ignoreClosedPipe(err error) error {
	if errors.Is(err, syscall.EPIPE) {
		return nil
	}
	return err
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
