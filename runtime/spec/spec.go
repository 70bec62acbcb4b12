// Package spec runs a designer's tests: Lua files of scenarios and balance tests, and recorded
// playthroughs.
//
// [Find] and [BuiltIn] make a [Suite]. [Suite.Run] runs its files in parallel, each in a Lua
// state of its own, and returns a [Report], which writes itself as text, JUnit XML or coverage.
// [Watch] does so whenever a file changes.
//
// A test file sees the globals describe, it, expect, scenario and simulate, which
// stdlib/types/test.lua documents. A scenario is a staged [timeline.Timeline].
package spec

import (
	"context"
	"regexp"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"houserules/runtime/play/limit"
)

// Options say how to run a suite. The zero Options runs it all, on every core.
type Options struct {
	// Run picks out the tests whose file and name, joined by a space, it matches.
	Run *regexp.Regexp
	// Variants are added to those of every scenario, balance test and playthrough.
	Variants []string
	// Update rewrites the playthroughs that differ, and writes those that are missing.
	Update bool
	// Cover counts the lines that scenarios and playthroughs reach.
	Cover bool
	// ScenariosOnly leaves out playthroughs and balance tests.
	ScenariosOnly bool
	// Interpret runs the rules on the interpreter, in place of compiling them.
	Interpret bool
	Jobs      int
	Limits    limit.Set
}

// Result is how one test went.
type Result struct {
	Name string
	// Failure is nil if the test passed.
	Failure error
	// Table is the picture of the scenario in which it failed, if there was one.
	Table string
	// Output is what the test and the rules printed.
	Output []string
	Time   time.Duration
}

// FileResult is how the tests of one file went.
type FileResult struct {
	File    string
	Results []Result
	// Note says that the file was written, or why it was skipped.
	Note string
}

// Report is how a suite went.
type Report struct {
	Files []FileResult
	// Coverage is in order of file name, and is empty unless it was asked for.
	Coverage []FileCoverage
}

// Run runs the suite. If ctx ends first, the report holds the tests that had finished.
func (s *Suite) Run(ctx context.Context, options Options) *Report {
	options.Limits = options.Limits.WithDefaults()
	if options.Jobs <= 0 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	files := s.files(options)
	report, covered := &Report{Files: make([]FileResult, len(files))}, make([]coverage, len(files))
	var group errgroup.Group
	group.SetLimit(options.Jobs)
	for index, file := range files {
		group.Go(func() error {
			run := newFileRun(ctx, file, options)
			run.run()
			report.Files[index], covered[index] = run.FileResult, run.covered
			return nil
		})
	}
	_ = group.Wait() // Failures are in the report.
	if options.Cover {
		report.Coverage = s.sumCoverage(covered, options.Limits)
	}
	return report
}

// Count returns how many tests ran, and how many of those failed.
func (r *Report) Count() (tests, failed int) {
	for _, file := range r.Files {
		tests += len(file.Results)
		failed += file.failures()
	}
	return tests, failed
}

func (f *FileResult) failures() (failed int) {
	for _, result := range f.Results {
		if result.Failure != nil {
			failed++
		}
	}
	return failed
}

// Passed reports whether there were tests, and all of them passed.
func (r *Report) Passed() bool {
	tests, failed := r.Count()
	return tests > 0 && failed == 0
}
