package main

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/lab/study"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func newMergeCommand() *cobra.Command {
	var output outputFlags
	command := &cobra.Command{
		Use:   "merge FILE...",
		Short: "Join the results of shards",
		Long: "Join the partial results that --shard made, in any order, into the very report of one whole run.\n" +
			"A folder stands for the .json files in it. The game's own files are not needed.\n" +
			"Given the folder of a checkpoint, report the games that it holds so far.",
		Example: "  houserules sim pig --shard 1/2 > 1.json\n" +
			"  houserules sim pig --shard 2/2 > 2.json\n" +
			"  houserules merge 1.json 2.json",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return merge(command, &output, args) },
	}
	output.register(command)
	return command
}

func merge(command *cobra.Command, output *outputFlags, args []string) error {
	merged, err := readResults(args, output.html)
	if err != nil {
		return err
	}
	for _, path := range merged.Repeated {
		command.PrintErrln("note: " + text.Line(path) + " repeats a shard, which is counted once")
	}
	outcome, err := study.Analyse(merged.Manifest.Kind, merged.Manifest.Settings, merged.Results)
	if err != nil {
		return err
	}
	err = output.showOutcome(command, merged.Manifest.Line, outcome)
	if err != nil {
		return err
	}
	return outcome.Fault()
}

// readResults reads shards or one checkpoint, and refuses a page that would overwrite any of them.
func readResults(args []string, page string) (*cluster.Merged, error) {
	paths, err := shardFiles(args)
	if err != nil {
		return nil, err
	}
	err = checkOutputs(paths, page)
	if err != nil {
		return nil, err
	}
	if len(args) == 1 && cluster.IsCheckpoint(args[0]) {
		return cluster.ReadCheckpoint(args[0])
	}
	return cluster.Merge(paths)
}

func shardFiles(args []string) ([]string, error) {
	var paths []string
	for _, path := range args {
		info, err := os.Stat(path)
		if err != nil {
			return nil, fault.Usagef("there is no file %s", path)
		}
		if !info.IsDir() {
			paths = append(paths, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".json" {
				paths = append(paths, filepath.Join(path, entry.Name()))
			}
		}
	}
	if len(paths) == 0 {
		return nil, fault.Usagef("there are no shards in %s", args[0])
	}
	return paths, nil
}
