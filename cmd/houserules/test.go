package main

import (
	"context"
	"fmt"
	"regexp"

	"github.com/spf13/cobra"

	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/spec"
	"houserules/runtime/text/fault"
)

// testFlags are the flags of the test command.
type testFlags struct {
	spec.Options
	pattern, junit       string
	builtIn, watch, list bool
}

func newTestCommand() *cobra.Command {
	f := &testFlags{}
	command := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run the Lua tests and recorded playthroughs under a folder",
		Example: "  houserules test\n  houserules test games/ushers -v no-merge\n" +
			"  houserules test --builtin ushers --cover --scenarios",
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringArrayVarP(&f.Variants, "variant", "v", nil,
		"run the base game's tests under a `VARIANT`, to see what it changes; repeatable")
	flags.StringVar(&f.pattern, "run", "", "run only the tests whose file and name match a `PATTERN`")
	flags.BoolVar(&f.builtIn, "builtin", false, "run the shipped tests of the built-in games named, or of all")
	flags.BoolVar(&f.watch, "watch", false, "run again whenever a file is saved")
	flags.BoolVar(&f.Update, "update", false, "rewrite the playthroughs that diverge, and write the missing ones")
	flags.BoolVar(&f.Cover, "cover", false, "list the lines of the games and variants that no test reached")
	flags.BoolVar(&f.ScenariosOnly, "scenarios", false, "leave out playthroughs and balance tests")
	flags.BoolVar(&f.list, "list", false, "name the tests that pass too")
	flags.StringVar(&f.junit, "junit", "", "also write JUnit XML to a `FILE`")
	flags.IntVarP(&f.Jobs, "jobs", "j", 0, "the number of files to run at once (default: all cores)")
	addLimitFlags(command, &f.Limits)
	return command
}

func (f *testFlags) validate() (err error) {
	switch {
	case f.builtIn && (f.Update || f.watch):
		return fault.Usagef("the built-in tests cannot change, so --builtin goes with neither --update nor --watch")
	case f.Update && len(f.Variants) > 0:
		return fault.Usagef("--update would record the variant in the base game's playthroughs, " +
			"so it cannot go with --variant")
	case f.Update && f.ScenariosOnly:
		return fault.Usagef("--scenarios leaves out the playthroughs that --update would write")
	case f.Jobs < 0:
		return fault.Usagef("--jobs must be 1 or more, not %d", f.Jobs)
	}
	f.Run, err = regexp.Compile(f.pattern)
	if err != nil {
		return fault.Usagef("--run needs a regular expression: %v", err)
	}
	if f.junit != "" {
		return atomicfile.Check(f.junit)
	}
	return nil
}

func (f *testFlags) run(command *cobra.Command, paths []string) error {
	if err := f.validate(); err != nil {
		return err
	}
	if len(paths) == 0 && !f.builtIn {
		paths = []string{"."}
	}
	ctx, stop := interruptible(command)
	defer stop()
	if !f.watch {
		return f.runOnce(ctx, command, paths)
	}
	if _, err := spec.Find(paths...); err != nil {
		return err
	}
	return spec.Watch(ctx, paths, func() {
		reportError(command.ErrOrStderr(), f.runOnce(ctx, command, paths))
		command.PrintErrln("Watching for changes. Press Ctrl-C to stop.")
	})
}

func (f *testFlags) runOnce(ctx context.Context, command *cobra.Command, paths []string) error {
	find := spec.Find
	if f.builtIn {
		find = spec.BuiltIn
	}
	suite, err := find(paths...)
	if err != nil {
		return err
	}
	report := suite.Run(ctx, f.Options)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if f.junit != "" {
		text, err := report.JUnit()
		if err == nil {
			err = atomicfile.Write(f.junit, text)
		}
		if err != nil {
			return err
		}
	}
	_, err = fmt.Fprint(command.OutOrStdout(), report.Text(f.list))
	if ignoreClosedPipe(err) != nil {
		return err
	}
	if !report.Passed() {
		return exitCode(exitFailed)
	}
	return nil
}
