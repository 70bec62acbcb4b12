package main

import (
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"houserules/runtime/lab/study"
	"houserules/runtime/publish/kit"
	"houserules/runtime/publish/paper"
	"houserules/runtime/publish/tts"
	"houserules/runtime/rules/wording"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// sinceBase is the value of --since that means the game without its variants.
const sinceBase = "base"

var anyCountHelp = fmt.Sprintf("every number up to %d", kit.MostPlayers)

// printFlags are the flags of the print command.
type printFlags struct {
	gameFlags
	pdf, tts, paper, since string
	backs                  bool
}

func newPrintCommand() *cobra.Command {
	var f printFlags
	command := &cobra.Command{
		Use:   "print GAME",
		Short: "Make a print-and-play PDF, or deck images for Tabletop Simulator",
		Example: `  houserules print belle --pdf belle.pdf
  houserules print divorce -v second-queens --since base --pdf queens.pdf
  houserules print hubert --tts hubert-images`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error { return f.run(command, args[0]) },
	}
	f.addForKit(command)
	flags := command.Flags()
	flags.StringVar(&f.pdf, "pdf", "", "write the rulebook and every component to a PDF `FILE`")
	flags.StringVar(&f.tts, "tts", "", "write deck images for Tabletop Simulator and Screentop into a `DIR`")
	flags.StringVar(&f.paper, "paper", "a4", "the `SIZE` of paper: a4 or letter")
	flags.BoolVar(&f.backs, "backs", false, "add the cards' backs to the PDF, for printing on both sides")
	flags.StringVar(&f.since, "since", "",
		"make only what differs from an earlier PDF `FILE`, or from "+sinceBase+", and list what to take out")
	command.MarkFlagsOneRequired("pdf", "tts")
	return command
}

// addForKit declares the flags of a command that serves several numbers of players at once.
func (f *gameFlags) addForKit(command *cobra.Command) {
	f.add(command)
	f.addPlayers(command)
	command.Flag("players").Usage = "the number of players (default: " + anyCountHelp + ")"
}

// loadKit lists the components of the rule set that the flags name.
func (f *gameFlags) loadKit(command *cobra.Command, name string) (*kit.Kit, error) {
	game, err := f.load(command, name)
	if err != nil {
		return nil, err
	}
	box := kit.New(game, f.players == 0)
	noteScope(command, box, f)
	return box, nil
}

// noteScope says so if the game allows more players than were assumed.
func noteScope(command *cobra.Command, box *kit.Kit, f *gameFlags) {
	if f.players != 0 || !box.IsPartial() {
		return
	}
	advice := "for more, give the number with -p"
	if len(box.Unloadable) > 0 {
		advice = fmt.Sprintf("the game does not load with -p %d", box.Unloadable[0])
	}
	printNotes(command, []string{"these components are for " + box.Scope() + "; " + advice})
}

func (f *printFlags) run(command *cobra.Command, name string) error {
	size, known := paper.Sizes[strings.ToLower(f.paper)]
	if !known {
		sizes := slices.Sorted(maps.Keys(paper.Sizes))
		return fault.Usagef("there is no paper %q. %s", f.paper, fault.Choices(f.paper, sizes))
	}
	if f.pdf == "" && f.tts == "" {
		return fault.Usagef("--pdf needs the name of a file, and --tts that of a folder")
	}
	box, err := f.loadKit(command, name)
	if err != nil {
		return err
	}
	err = checkOutputs(study.InputsOf(box.Game), f.pdf)
	if err != nil {
		return err
	}
	update, err := f.update(box)
	if err != nil {
		return err
	}
	wanted := box
	if update != nil {
		wanted = update.Print
	}
	var problems []string
	report := ""
	if f.pdf != "" {
		result, err := writePDF(f.pdf, box, paper.Options{Paper: size, Backs: f.backs, Update: update})
		if err != nil {
			return err
		}
		problems = result.Problems
		command.PrintErrln(text.Line(fmt.Sprintf("Wrote %s: %s, with the rules and %s.",
			f.pdf, text.Counted(result.Pages, "page"), wanted.Contents())))
	}
	if f.tts != "" {
		result, err := tts.Write(f.tts, wanted)
		if err != nil {
			return err
		}
		isRepeat := func(problem string) bool { return slices.Contains(problems, problem) }
		problems = append(problems, slices.DeleteFunc(result.Problems, isRepeat)...)
		report = result.Index
	}
	printNotes(command, problems)
	_, err = fmt.Fprint(command.OutOrStdout(), report+takeOutList(update))
	return err
}

// update compares a kit with the printing that --since names. It is nil without that flag.
func (f *printFlags) update(box *kit.Kit) (*kit.Update, error) {
	if f.since == "" {
		return nil, nil
	}
	earlier, err := f.earlierPrinting(box)
	if err != nil {
		return nil, err
	}
	return new(box.Since(earlier)), nil
}

func (f *printFlags) earlierPrinting(box *kit.Kit) (kit.Manifest, error) {
	if f.since == sinceBase {
		base, err := wording.Base(box.Game)
		if err != nil {
			return kit.Manifest{}, err
		}
		return kit.New(base, f.players == 0).Manifest(), nil
	}
	data, err := os.ReadFile(f.since)
	if err != nil {
		return kit.Manifest{}, fault.Usagef("--since needs %s, or a PDF that was printed earlier: %v", sinceBase, err)
	}
	manifest, err := paper.ReadManifest(data)
	if err != nil {
		return kit.Manifest{}, fault.Usagef("%s cannot be compared with: %v", f.since, err)
	}
	return manifest, nil
}

func writePDF(path string, box *kit.Kit, options paper.Options) (result paper.Result, err error) {
	err = writeFile(path, func(out io.Writer) (err error) {
		result, err = paper.Write(out, box, options)
		return err
	})
	return result, err
}

func takeOutList(update *kit.Update) string {
	if update == nil {
		return ""
	}
	if len(update.TakeOut) == 0 {
		return text.Line("Take nothing out of "+update.From+".") + "\n"
	}
	list := text.Line("Take out of "+update.From+":") + "\n"
	for _, entry := range update.TakeOut {
		list += "  " + text.Line(entry.String()) + "\n"
	}
	return list
}
