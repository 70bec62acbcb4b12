package script

import (
	"io/fs"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/sandbox"
	"houserules/runtime/rules/source"
	"houserules/runtime/text/fault"
)

// botFolder is where a game keeps its bots, inside its own folder.
const botFolder = "bots/"

// Bot is a script that returns a function(player, options), which returns one of the options.
// It is safe for concurrent use.
type Bot struct {
	script files.Script

	reading sync.Mutex
	sources *source.Cache
}

// BotNames lists the bots in the game's own folder.
func (g *Game) BotNames() []string {
	var names []string
	for _, file := range g.base.Folder.Glob(botFolder + "*.lua") {
		if !strings.HasSuffix(file, "_test.lua") {
			names = append(names, strings.TrimSuffix(strings.TrimPrefix(file, botFolder), ".lua"))
		}
	}
	return names
}

// LoadBot takes a name as the path of a Lua file, or as one of [Game.BotNames], and checks that
// the script loads. It returns nil, and no error, if there is no such bot.
func (g *Game) LoadBot(name string) (*Bot, error) {
	home := source.Home{Script: files.Script{ID: name, Folder: g.base.Folder, File: botFolder + name + ".lua"}}
	if strings.HasSuffix(name, ".lua") {
		home = source.Home{Prefix: "(bot " + name + "):", Script: files.AtPath(name)}
	}
	held := g.options.Files.Files
	if !fs.ValidPath(home.File) || held[home.Prefix+home.File] == nil && !home.Folder.Has(home.File) {
		return nil, nil
	}
	b := &Bot{script: home.Script, sources: source.NewCache(g.options.Limits, false)}
	b.sources.Hold([]source.Home{home, {Script: g.base}}, held)
	_, err := b.Adviser(g)
	return b, err
}

// Snapshot returns the bot's files as it read them, to be merged with the game's.
func (b *Bot) Snapshot() ruleset.Snapshot {
	b.reading.Lock()
	defer b.reading.Unlock()
	return ruleset.Snapshot{Files: b.sources.Snapshot()}
}

// Files returns what the bot has read from disk, by path.
func (b *Bot) Files() map[string][]byte {
	b.reading.Lock()
	defer b.reading.Unlock()
	files := map[string][]byte{}
	for _, file := range b.sources.Files() {
		if !file.Folder.BuiltIn() {
			files[file.Path()] = file.Data
		}
	}
	return files
}

// Adviser is a game's rules with a bot loaded beside them.
type Adviser struct {
	*Rules
	bot         *Bot
	scope       *lua.LTable
	decide      *lua.LFunction
	botModules  *source.Modules
	optionShape *sandbox.Shape
}

var loadingBot = &access{reads, "while a bot loads",
	"A bot can only look, and only inside the function that it returns."}

// Adviser loads a game's rules, and then the bot. The rules are frozen by then, so the bot cannot
// change them; and the bot is frozen in turn, so it can remember nothing from one game to the next.
func (b *Bot) Adviser(game *Game) (*Adviser, error) {
	rules, err := game.Rules()
	if err != nil {
		return nil, err
	}
	b.reading.Lock()
	defer b.reading.Unlock()
	chunk, err := b.sources.Main(b.script)
	if err != nil {
		return nil, err
	}
	a := &Adviser{Rules: rules, bot: b, scope: rules.state.L.NewTable()}
	a.optionShape = a.state.NewShape(match.MaxParts, "name", "label")
	a.botModules = &source.Modules{
		State: a.state, Cache: b.sources, Game: game.base.Folder, Globals: a.scope, Shared: rules.modules,
	}
	a.botModules.Enter(b.script)
	for name, value := range sandbox.Entries(rules.Scope()) {
		if a.state.L.G.Global.RawGet(name) == lua.LNil {
			a.scope.RawSet(name, value)
		}
	}
	a.scope.RawSetString("require", a.newFunction("require", a.requireForBot))
	a.access = loadingBot
	var result lua.LValue
	a.state.ResetSteps()
	err = a.state.Protect(func() { result = callWith(a.state.L, a.state.LoadIn(chunk, a.scope), lua.LNil) })
	if err != nil {
		return nil, err
	}
	a.decide, _ = result.(*lua.LFunction)
	if a.decide == nil {
		return nil, b.sources.ErrorAt(fault.Location{File: b.script.Show()},
			`End it with: return function(player, options) ... end, or return require("bots").priorities { ... }`,
			"this script is not a bot: it returns %s, not a function", describe(result))
	}
	a.state.Freeze(append(a.botModules.Values(), a.scope, a.decide)...)
	return a, nil
}

// requireForBot finds a module beside the bot, in the game's folder or in stdlib. One that the
// game has loaded is shared with it.
func (a *Adviser) requireForBot(c call) lua.LValue {
	name := c.Text(1)
	if name == "game" {
		return a.gameTable
	}
	if a.access != loadingBot {
		c.Fail("Move this line to the top of the file.", "require works only while the bot loads")
	}
	return a.botModules.Require(c.Thread(), name)
}
