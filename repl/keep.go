package repl

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/files/atomicfile"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
)

func keepCommands() []Command {
	return []Command{
		{
			Name: "save", Args: "FILE", Summary: "save the game, with its edits", run: (*repl).save, words: pathWords,
			Detail: "It asks before overwriting a file; `:save! FILE` does not. The same goes for `:variant save!` and `:test save!`.",
		},
		{
			Name: "load", Args: "FILE", Summary: "open a saved game", words: pathWords, anyTime: true,
			Detail: "If the rules have changed since, it says where the game first goes differently.",
			run: func(r *repl, a args) error {
				if a.text == "" {
					return a.wrong()
				}
				return r.load(pathIn(a.text), "")
			},
		},
		{
			Name: "test", Args: "save FILE", Summary: "keep this game as a regression test", run: (*repl).saveTest, words: testWords,
			Detail: "A name that ends in .record gets a playthrough; any other gets a Lua test, to which you can add expectations.",
		},
		{
			Name: "recover", Args: "[N|list|discard]", Summary: "bring back an earlier session's work", run: (*repl).recoverWork, words: fixedWords("list", "discard"),
			Detail: "Unsaved edits are put by after every line, so they survive :quit, a closed terminal or a kill.",
		},
	}
}

// pathIn reads a path as a shell would, for those who quote it or begin it with a tilde.
func pathIn(text string) string {
	if words := quotedWords(text); len(words) == 1 {
		text = words[0]
	}
	if rest, found := strings.CutPrefix(text, "~/"); found {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return text
}

// write writes a file of the user's, but over one that exists only by their leave.
func (r *repl) write(a args, path, text string) error {
	if _, err := os.Lstat(path); err == nil && !a.forced && !r.confirm(clip(filepath.Base(path), 40)+" exists. Overwrite it?") {
		command := ":save!"
		if a.command.Name != "save" {
			command = ":" + a.command.Name + " save!"
		}
		return faultf(fmt.Sprintf("To overwrite it, type: %s %s", command, a.text), "%s exists, and was left as it is", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(text))
}

func renameScripts(saved *record.Record, rename func(name string) string) {
	saved.Game = rename(saved.Game)
	saved.EachRules(func(rules *record.Rules) {
		rules.Variants = slices.Clone(rules.Variants)
		for i, name := range rules.Variants {
			rules.Variants[i] = rename(name)
		}
	})
}

func isScript(path string) bool {
	return isFile(filepath.Join(path, files.GameFile)) || strings.HasSuffix(path, ".lua") && isFile(path) || isFile(path+".lua")
}

// textFor returns a record as the text of a file. Paths in it start from that file's folder, so
// that it opens from anywhere and can move with its game.
func textFor(file string, saved record.Record) string {
	saved.Events = slices.Clone(saved.Events)
	folder, _ := filepath.Abs(filepath.Dir(file))
	renameScripts(&saved, func(name string) string {
		if !isScript(name) {
			return name
		} else if isFile(name + ".lua") {
			name += ".lua"
		}
		absolute, _ := filepath.Abs(name)
		if relative, err := filepath.Rel(folder, absolute); err == nil {
			return filepath.ToSlash(relative)
		}
		return absolute
	})
	return saved.String()
}

func (r *repl) save(a args) error {
	path := pathIn(a.text)
	if path == "" {
		return a.wrong()
	}
	if err := r.write(a, path, textFor(path, *r.session.Keepsake())); err != nil {
		return err
	}
	r.markSaved(r.rulesKey(), r.handKey())
	r.say("Saved the game in %s.", path)
	if r.Hidden {
		r.note("The file holds every seat's choices, so reading it gives the game away.")
	}
	return nil
}

// load opens a saved game, under the game that it names unless another is given.
func (r *repl) load(path, game string) error {
	saved, err := record.Read(path)
	if err != nil {
		return err
	}
	renameScripts(saved, func(name string) string {
		if beside := filepath.Join(filepath.Dir(path), name); !filepath.IsAbs(name) && isScript(beside) {
			return nearby(beside)
		}
		return name
	})
	saved.Game = cmp.Or(game, saved.Game)
	request := script.Request{Game: saved.Game, Players: saved.Players, Limits: r.Request.Limits, Print: r.Request.Print}
	baseline, err := script.Load(timeline.Under(request, record.Rules{Variants: saved.Rules.Variants, Sets: saved.Rules.Sets}))
	if err != nil {
		baseline, err = script.Load(timeline.Under(request, saved.Rules)) // A setting may need an edit.
	}
	if err == nil {
		err = r.checkSeating(baseline)
	}
	if err != nil {
		return err
	}
	opened, replay, err := timeline.Open(timeline.Loading(request), saved)
	if err != nil {
		return err
	}
	r.adopt(opened, baseline, game == "")
	if game == "" {
		r.markSaved(r.rulesKey(), r.handKey())
	}
	r.reportReplay(replay)
	editsErr := r.restoreLastRules(saved, replay)
	r.tellFromThisTurn()
	err = r.presentAfter(cmp.Or(r.blameChange(replay.Fault), editsErr, r.letBotsPlay()))
	if len(r.staleFiles()) > 0 { // The game was saved under an earlier text, and the present one takes over.
		if reloadErr := r.reload(false); reloadErr != nil {
			r.complain(reloadErr)
		}
	}
	return err
}

// nearby shortens a path by starting it from the current folder.
func nearby(path string) string {
	here, _ := os.Getwd()
	if relative, err := filepath.Rel(here, path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}

func (r *repl) reportReplay(replay timeline.Replay) {
	switch {
	case replay.First != nil && replay.RulesChanged:
		r.warn("the rules have changed since this game was saved. It first diverges %s.", r.divergence(replay.First))
	case replay.First != nil:
		r.warn("the game diverges from its record %s.", r.divergence(replay.First))
	case replay.RulesChanged && replay.Fault == nil:
		r.warn("the rules have changed since this game was saved, but it plays the same so far.")
	}
	if replay.Stopped != nil && replay.First != nil && *replay.Stopped != *replay.First {
		r.reportStop(replay)
	}
}

// restoreLastRules keeps the edits that were made after the point at which a replay had to stop.
func (r *repl) restoreLastRules(saved *record.Record, replay timeline.Replay) error {
	var last record.Rules
	saved.EachRules(func(rules *record.Rules) { last = *rules })
	if replay.Stopped == nil && replay.Fault == nil || keyOf(last) == r.rulesKey() {
		return nil
	}
	return r.changeTo("the edits from later in the saved game", last)
}

func (r *repl) saveTest(a args) error {
	if a.verb() != "save" || a.text == "" {
		return a.wrong()
	}
	path := pathIn(a.text)
	if extension := filepath.Ext(path); extension != ".lua" && extension != record.Extension {
		path = strings.TrimSuffix(path, "_test") + "_test.lua"
	}
	saved, err := r.replayable(r.variantFiles)
	if err != nil {
		saved, err = r.replayable(nil) // The variant's file may have changed since.
	}
	if err != nil {
		return err
	}
	text := textFor(path, *saved)
	if filepath.Ext(path) == ".lua" {
		text = r.luaTest(text)
	}
	if err := r.write(a, path, text); err != nil {
		return err
	}
	r.markSaved(r.rulesKey(), r.handKey())
	r.say("Wrote %s. To run it: %s", path, shell("test", path))
	if !strings.HasSuffix(strings.TrimSuffix(path, filepath.Ext(path)), "_test") {
		r.warn("houserules test finds by itself only names that end in _test%s.", filepath.Ext(path))
	}
	return nil
}

// replayable returns the game as a test would hold it: under the variant's file where its edits have
// been saved as one. It fails if the test would.
func (r *repl) replayable(variantFiles map[string]string) (*record.Record, error) {
	saved := r.session.Record()
	saved.EachRules(func(rules *record.Rules) {
		if file := variantFiles[keyOf(*rules)]; file != "" {
			*rules = record.Rules{Variants: slices.Concat(rules.Variants, []string{file})}
		}
		rules.Fingerprint = ""
	})
	request := r.game().Request()
	request.Kept, request.Print = nil, nil
	_, replay, err := timeline.Open(timeline.Loading(request), saved)
	if err = cmp.Or(err, replay.Fault); err != nil {
		return nil, advised(err, "The test would fail, so it was not written.")
	} else if replay.First != nil {
		return nil, faultf("A file has changed during this game. Play one under the present files, with :new, and keep that.",
			"the test would fail, as the files on disk diverge %s", r.divergence(replay.First))
	}
	return saved, nil
}

// luaTest wraps a record in a scenario, which expects how the game now stands.
func (r *repl) luaTest(text string) string {
	equals := ""
	for strings.Contains(text, "]"+equals+"]") {
		equals += "="
	}
	var expectations []string
	if outcome := r.session.Outcome(); outcome == nil {
		expectations = append(expectations, fmt.Sprintf("ending(nil):asks(%q)", table.SeatLabel(r.session.Pending().Seat)))
	} else if outcome.Finished() {
		expectations = append(expectations, fmt.Sprintf("ending(%q)", r.game().Definition().Endings[outcome.Ending].Name))
	}
	if standings, err := r.session.Match().Standings(); err == nil {
		for seat, standing := range standings {
			expectations = append(expectations, fmt.Sprintf("score(%q, %s)", table.SeatLabel(seat), sandbox.FormatNumber(standing.Score)))
		}
	}
	return fmt.Sprintf("local played = [%[1]s[\n%s]%[1]s]\n\nit(\"plays as it was recorded\", function()\n  local t = scenario { record = played }\n  expect(t):%[3]s\nend)\n",
		equals, text, strings.Join(expectations, "\n  expect(t):"))
}
