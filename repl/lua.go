package repl

import (
	"slices"
	"strings"

	"houserules/runtime/session"
)

// luaInput is Lua that is being typed.
type luaInput struct {
	lines []string
	// run is what will run it. It is nil for plain Lua.
	run func(source string) (session.Result, error)
	// comment holds the lines of comment that came just before it, and belong to it.
	comment []string
}

func (l luaInput) isUnfinished() bool { return len(l.lines) > 0 }

// startLua begins Lua that follows a command, and may go on over more lines.
func startLua(r *repl, a args, run func(source string) (session.Result, error)) error {
	if a.text == "" {
		return a.wrong()
	}
	r.lua.run = run
	return continueLua(r, a.text)
}

// continueLua adds a line to the Lua being typed, and runs it if it is complete.
func continueLua(r *repl, line string) error {
	r.lua.lines = append(r.lua.lines, line)
	if r.session.Prompt.IsUnfinished(strings.Join(r.lua.lines, "\n")) {
		return nil
	}
	if r.lua.run == nil && r.session.Prompt.IsComment(strings.Join(r.lua.lines, "\n")) {
		r.lua = luaInput{comment: slices.Concat(r.lua.comment, r.lua.lines)}
		return nil
	}
	if r.lua.run == nil && !r.session.Keyboard.IsShared() {
		for _, entry := range historyEntries(r.lua.lines) {
			r.console.remember(entry)
		}
	}
	return finishLua(r)
}

// historyEntries makes Lua one line, unless a comment would swallow the rest of it.
func historyEntries(lines []string) []string {
	trimmed := make([]string, len(lines))
	for i, line := range lines {
		trimmed[i] = strings.TrimSpace(line)
	}
	if line := strings.Join(trimmed, " "); !strings.Contains(line, "--") {
		return []string{line}
	}
	return trimmed
}

// finishLua runs whatever Lua has been typed, complete or not.
func finishLua(r *repl) error {
	input := r.lua
	if !input.isUnfinished() {
		return nil
	}
	r.lua, r.onScreen = luaInput{}, ""
	if input.run == nil {
		input.run = r.session.Prompt.Run
	}
	before := currentScreen(r)
	result, err := input.run(strings.Join(slices.Concat(input.comment, input.lines), "\n"))
	return showResult(r, before, result, err)
}

func showResult(r *repl, before screenState, result session.Result, err error) error {
	for _, note := range result.Notes {
		r.warn("%s", note)
	}
	for _, value := range result.Values {
		r.block(normal, value)
	}
	switch {
	case err != nil:
		return err
	case result.Change != nil:
		return showChanges(r, before, "Changed", *result.Change)
	case result.Stopped != "":
		r.warn("the replay stops %s.", result.Stopped)
	case !result.Edited:
		return nil
	}
	return r.playOn(false)
}
