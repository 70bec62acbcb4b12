package slurm

import (
	"errors"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/text/fault"
)

// option is an option of sbatch, by its long and its short name.
type option struct{ long, short string }

var (
	arrayOption    = option{"--array", "-a"}
	clustersOption = option{"--clusters", "-M"}
	timeOption     = option{"--time", "-t"}

	// shardOptions size a shard's task. The merge needs one core for a few minutes, and would
	// wait long in the queue for more.
	shardOptions = []option{
		arrayOption, timeOption, {"--time-min", ""}, {"--exclusive", ""}, {"--cpus-per-task", "-c"}, {"--mincpus", ""},
		{"--nodes", "-N"}, {"--ntasks-per-node", ""}, {"--gres", ""}, {"--gpus", "-G"}, {"--gpus-per-node", ""},
		{"--gpus-per-task", ""}, {"--cpus-per-gpu", ""}, {"--mem-per-gpu", ""},
	}
	// shardVariables set the same options through the environment.
	shardVariables = []string{"SBATCH_ARRAY_INX", "SBATCH_EXCLUSIVE", "SBATCH_GRES", "SBATCH_GPUS",
		"SBATCH_CPUS_PER_GPU"}

	throttled = regexp.MustCompile(`^[\d,:-]*(%[1-9]\d*)$`)
)

// valueIn returns the option's value if an argument gives it. Sbatch accepts the start of a long name.
func (o option) valueIn(argument string) (value string, given bool) {
	const shortestName = len("--arr")
	name, value, _ := strings.Cut(argument, "=")
	if len(name) >= shortestName && strings.HasPrefix(o.long, name) {
		return value, true
	}
	value, given = strings.CutPrefix(argument, o.short)
	return strings.TrimSpace(value), given && o.short != ""
}

// last returns the value of the last argument that gives the option.
func (o option) last(arguments []string) (value string, given bool) {
	for _, argument := range slices.Backward(arguments) {
		value, given = o.valueIn(argument)
		if given {
			return value, true
		}
	}
	return "", false
}

func without(arguments []string, options ...option) []string {
	return slices.DeleteFunc(slices.Clone(arguments), func(argument string) bool {
		return slices.ContainsFunc(options, func(o option) bool {
			_, given := o.valueIn(argument)
			return given
		})
	})
}

// arrayArguments returns the user's options for an array of some tasks, with their throttle if any.
func arrayArguments(options []string, tasks string) []string {
	array, _ := arrayOption.last(options)
	if parts := throttled.FindStringSubmatch(array); parts != nil {
		tasks += parts[1]
	}
	return append(without(options, arrayOption), "--array="+tasks, "--output=logs/shard-%a.log")
}

// mergeArguments returns those of the user's options that suit the merge of so many shards.
func mergeArguments(options []string, shards int) []string {
	const leastMinutes, shardsPerMinute = 10, 1000
	arguments := append(without(options, shardOptions...), "--output=logs/merge.log", "--ntasks=1")
	if _, given := timeOption.last(options); given { // some clusters refuse a job without a time
		arguments = append(arguments, "--time="+strconv.Itoa(leastMinutes+shards/shardsPerMinute))
	}
	return arguments
}

// Check refuses a machine that has no Slurm, and an option that sbatch would misread.
func Check(options []string) error {
	for _, argument := range options {
		if !strings.HasPrefix(argument, "-") {
			return fault.Usagef("--sbatch takes one option of sbatch, as in --sbatch=--time=2:00:00; not %q", argument)
		}
		if array, given := arrayOption.valueIn(argument); given && !throttled.MatchString(array) {
			return fault.Usagef("--shards sets the tasks of the array. "+
				"To run at most 10 at once, write --sbatch=--array=%%10; not %q", argument)
		}
	}
	if _, err := exec.LookPath("sbatch"); err != nil {
		return errors.New("sbatch was not found: run this on a machine that can submit to your Slurm cluster")
	}
	return nil
}
