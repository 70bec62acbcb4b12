package repl

import (
	"cmp"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"houserules/runtime/play/record"
	"houserules/runtime/publish/catalogue"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text/fault"
)

// FreshSeed returns a seed that is short enough to type again.
func FreshSeed() uint64 { return 1 + rand.Uint64N(999_999) }

// begin opens what the options name.
func (r *repl) begin() error {
	request := r.Request
	if request.Game == "" && isFile(files.GameFile) {
		request.Game = "."
	}
	switch {
	case request.Game == "":
		r.block(normal, catalogue.Games())
		r.say("Type a game's name to open it, or :help.")
		return nil
	case IsSaved(request.Game):
		return r.load(request.Game, "")
	}
	return r.openGame(request, r.Seed, r.Auto)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsSaved reports whether a name is that of a saved game, rather than of a game.
func IsSaved(name string) bool {
	return strings.HasSuffix(name, record.Extension) || isFile(name) && (!strings.HasSuffix(name, ".lua") || beginsAsRecord(name))
}

func beginsAsRecord(path string) bool {
	text, _ := os.ReadFile(path) // Whoever reads it next says why it cannot be read.
	return record.Is(string(text))
}

func (r *repl) openGameCommand(a args) error {
	if a.text == "" {
		r.block(normal, catalogue.Games())
		return nil
	}
	return r.openGame(script.Request{Game: pathIn(a.text), Limits: r.Request.Limits, Print: r.Request.Print}, r.Seed, false)
}

func (r *repl) openGame(request script.Request, seed uint64, auto bool) error {
	game, err := script.Load(request)
	if err != nil {
		return err
	}
	started, err := r.start(game, seed)
	if err != nil {
		return err
	}
	r.adopt(started, game, true)
	return r.firstLook(auto)
}

func (r *repl) start(game *script.Game, seed uint64) (*timeline.Timeline, error) {
	if err := r.checkSeating(game); err != nil {
		return nil, err
	}
	return timeline.Start(timeline.Loading(game.Pinned()), timeline.HeaderOf(game, seed))
}

// adopt makes a session of other rules the present one, and may offer what earlier ones left.
func (r *repl) adopt(opened *timeline.Timeline, baseline *script.Game, offer bool) {
	r.shelve()
	r.dropDrafts()
	r.baseline, r.versions, r.keeping = baseline, nil, newKeeping(baseline)
	r.sitDown(opened)
	r.watchFiles()
	for _, note := range r.game().Notes() {
		r.aside("note: %s", note)
	}
	if offer {
		r.offerRecovery()
	}
}

// sitDown turns to another deal, and says which.
func (r *repl) sitDown(opened *timeline.Timeline) {
	r.session, r.picked, r.scope = opened, nil, scope{}
	r.takeSeats()
	game := r.game()
	r.block(bold, wrap(titleOf(cmp.Or(game.About().Title, game.Name()), game)+": "+
		counted(game.Definition().Players, "player")+", seed "+strconv.FormatUint(opened.Record().Seed, 10)))
	r.describeSeats()
	if r.console.interactive() {
		r.note("Type an option's number, or Lua, or :help.")
	}
}

func (r *repl) firstLook(auto bool) error {
	if auto {
		return r.presentAfter(r.playAsSimulated())
	}
	return r.presentAfter(r.letBotsPlay())
}

// titleOf names a rule set by all that is laid over its game.
func titleOf(name string, game *script.Game) string {
	request := game.Request()
	var changes []string
	for _, variant := range game.Variants()[:len(request.Variants)] {
		changes = append(changes, variant.ID)
	}
	if changes = append(changes, request.Sets...); len(request.Edits) > 0 {
		changes = append(changes, counted(len(request.Edits), "edit"))
	}
	if len(changes) == 0 {
		return name
	}
	return name + " with " + strings.Join(changes, ", ")
}

// flags reads a command's flags, and returns its other words.
func (a args) flags(declare func(flags *pflag.FlagSet)) ([]string, error) {
	flags := pflag.NewFlagSet(a.command.Name, pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	declare(flags)
	words := strings.Fields(a.text)
	for i, word := range words {
		words[i] = strings.Trim(word, `'"`)
	}
	if err := flags.Parse(words); err != nil {
		return nil, faultf("Type: "+a.command.Usage(), "%v", err)
	}
	return flags.Args(), nil
}

func (r *repl) newDeal(a args) error {
	request, seed, bots, auto := r.game().Pinned(), FreshSeed(), r.Bots, false
	words, err := a.flags(func(flags *pflag.FlagSet) {
		flags.Uint64Var(&seed, "seed", seed, "")
		flags.IntVarP(&request.Players, "players", "p", request.Players, "")
		flags.StringSliceVar(&bots, "bots", bots, "")
		flags.BoolVar(&auto, "auto", false, "")
	})
	if err == nil && len(words) > 0 {
		if seed, err = strconv.ParseUint(words[0], 10, 64); err != nil || len(words) > 1 {
			return a.wrong()
		}
	}
	if err != nil {
		return err
	}
	game, err := script.Load(request)
	if err != nil {
		return err
	}
	if _, err := kindsBySeat(bots, game); err != nil {
		return err
	}
	started, err := r.start(game, seed)
	if err != nil {
		return r.blameChange(err)
	}
	if r.Bots = slices.Clone(bots); r.hasUnsavedHandEdits() {
		r.shelve()
	}
	r.sitDown(started)
	return r.firstLook(auto)
}

// takeGameName opens a game whose name is typed while none is open.
func (r *repl) takeGameName(text string) (handled bool, err error) {
	if _, err := files.FindGame(text); err == nil {
		return true, r.openGameCommand(args{text: text})
	}
	if isName(text) {
		return true, faultf(fault.Choices(text, files.Games()), "there is no game %q", text)
	}
	return false, nil
}
