package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"houserules/runtime/lab/cluster"
	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/rules/script"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

const (
	mostGames = 1 << 40
	mostJobs  = 4096
)

// runFlags are the flags of every command that plays many games.
type runFlags struct {
	outputFlags
	games, jobs int
	seed        uint64
	bots        []string

	csv, shard, shardFile, checkpoint string
	// beside, if set, writes a command's own files once its games are played.
	beside func(results []*sim.Result) error

	command *cobra.Command
}

// deliveryFlags say how a result is made and where it goes, and cannot change it.
var deliveryFlags = []string{"jobs", "json", "csv", "html", "shard", "shard-file", "checkpoint", "save"}

// register declares the flags.
func (f *runFlags) register(command *cobra.Command, defaultGames int) {
	f.command = command
	f.outputFlags.register(command)
	flags := command.Flags()
	flags.IntVarP(&f.games, "games", "n", defaultGames, "the number of games of each rule set")
	flags.Uint64Var(&f.seed, "seed", 1, "the seed from which every deal derives")
	flags.StringArrayVar(&f.bots, "bots", nil, "who plays, as `A,B,...`: random (the default), greedy, mcts:ITERATIONS or a Lua file; the last fills the other seats")
	flags.IntVarP(&f.jobs, "jobs", "j", 0, "how many games to play at once (default: all cores)")
	flags.StringVar(&f.csv, "csv", "", "write one row for each game to `FILE`")
	flags.StringVar(&f.shard, "shard", "", "play only part `I/N`, and print a partial result for merge")
	flags.StringVar(&f.shardFile, "shard-file", "", "write the partial result to `FILE`, whole or not at all")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "keep progress in `DIR`, and go on from it if run again")
}

// check refuses wrong flags, and returns the shard to play.
func (f *runFlags) check() (cluster.Shard, error) {
	for _, name := range []string{"csv", "html", "shard", "shard-file", "checkpoint"} {
		if flag := f.command.Flag(name); flag != nil && flag.Changed && flag.Value.String() == "" {
			return cluster.Whole, fault.Usagef("--%s needs a value", name)
		}
	}
	switch {
	case f.games < 1 || f.games > mostGames:
		return cluster.Whole, fault.Usagef("--games must be from 1 to %s, not %d", text.Count(mostGames), f.games)
	case f.jobs < 0 || f.jobs > mostJobs:
		return cluster.Whole, fault.Usagef("--jobs must be from 1 to %d, or 0 for all cores, not %d", mostJobs, f.jobs)
	case f.shard == "" && f.shardFile != "":
		return cluster.Whole, fault.Usagef("--shard-file needs --shard")
	case f.shard == "":
		return cluster.Whole, nil
	case f.html != "":
		return cluster.Whole, fault.Usagef("a shard has no report of its own: give --html to merge")
	}
	return cluster.Parse(f.shard)
}

// botNames returns the names after --bots.
func (f *runFlags) botNames() []string {
	if len(f.bots) == 0 {
		return nil
	}
	return strings.Split(strings.Join(f.bots, ","), ",")
}

// arm returns a rule set with the bots of --bots. An empty name stands for the rule set's title.
func (f *runFlags) arm(name string, game *script.Game) (sim.Arm, error) {
	bots, err := lineup.Parse(f.botNames(), game)
	if err != nil {
		return sim.Arm{}, err
	}
	if players := game.Definition().Players; len(bots) > players {
		return sim.Arm{}, fault.Usagef("--bots names %d bots, but there are only %s; ask for more with -p", len(bots), text.Counted(players, "seat"))
	}
	arm := sim.Arm{Game: game, Rules: f.describe(game), Bots: bots, Files: map[string][]byte{}}
	arm.Name = cmp.Or(name, arm.Rules.Title)
	for _, file := range game.Files() {
		if !file.Folder.BuiltIn() {
			arm.Files[filepath.Join(file.Folder.Dir, file.Name)] = file.Data
		}
	}
	return arm, nil
}

func (f *runFlags) describe(game *script.Game) sim.Rules {
	request := game.Request()
	rules := sim.Rules{Title: game.Name(), Fingerprint: game.Fingerprint(), Args: []string{request.Game}}
	if request.As != "" {
		rules.Args = append(rules.Args, "--as", request.As)
	}
	var changes []string
	for index, variant := range request.Variants {
		rules.Args, changes = append(rules.Args, "-v", variant), append(changes, game.Variants()[index].ID)
	}
	for _, set := range request.Sets {
		rules.Args, changes = append(rules.Args, "--set", set), append(changes, set)
	}
	if len(changes) > 0 {
		rules.Title += " with " + text.List(changes)
	}
	limits := givenFlags(f.command, func(name string) bool { return strings.HasPrefix(name, "max-") && name != "max-games" })
	rules.Args = slices.Concat(rules.Args, []string{"-p", strconv.Itoa(request.Players)}, limits)
	rules.Limits = strings.Join(limits, " ")
	return rules
}

// studyArgs returns the command as it was given, less what cannot change its result.
func studyArgs(command *cobra.Command) []string {
	name, operands := []string{command.Name()}, command.Flags().Args()
	flags := givenFlags(command, func(name string) bool { return !slices.Contains(deliveryFlags, name) })
	if slices.ContainsFunc(operands, func(operand string) bool { return strings.HasPrefix(operand, "-") }) {
		return slices.Concat(name, flags, []string{"--"}, operands)
	}
	return slices.Concat(name, operands, flags)
}

// givenFlags spells out some of the flags that the user gave, in alphabetical order.
func givenFlags(command *cobra.Command, wanted func(name string) bool) []string {
	var words []string
	command.Flags().Visit(func(flag *pflag.Flag) {
		values := []string{flag.Value.String()}
		if repeated, isList := flag.Value.(pflag.SliceValue); isList {
			values = repeated.GetSlice()
		}
		for _, value := range values {
			switch name := "--" + flag.Name; {
			case !wanted(flag.Name):
			case flag.NoOptDefVal == "":
				words = append(words, name, value)
			case flag.NoOptDefVal == value:
				words = append(words, name)
			default:
				words = append(words, name+"="+value)
			}
		}
	})
	return words
}
