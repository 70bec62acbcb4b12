package script_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
)

const variantTop = `local variant = require("variant") variant.about { of = "g" } `

func snapshotProject(t *testing.T) *script.Game {
	files := oneTurn(`require("helper") require("sets") game.deck("extra", "./cards.csv")`+"\n", "")
	files["g/helper.lua"] = ""
	files["g/cards.csv"] = "name\nQueen\n"
	files["g/bots/first.lua"] = `return require("pick")`
	files["g/bots/pick.lua"] = `return function(_, options) return options[1] end`
	files["g/variants/more.lua"] = variantTop + `variant.add_cards("extra", "more.csv")`
	files["g/variants/more.csv"] = "name\nJack\n"
	files["a/big.lua"] = variantTop + `variant.set { size = 5 } variant.set { size = 6 }`
	files["b/big.lua"] = variantTop + `variant.set { size = 7 }`
	files["mine/last.lua"] = `return function(_, options) return options[#options] end`
	newProject(t, files)
	game, err := script.Open(ruleset.Name{Game: "g", Variants: []string{"more", "a/big.lua"}}, script.Options{})
	require.NoError(t, err)
	return game
}

func TestASnapshotOpensWhereItsFilesNeverWere(t *testing.T) {
	game := snapshotProject(t)
	snapshot, bots := game.Snapshot(), []string{"first", "mine/last.lua"}
	for _, name := range bots {
		bot, err := game.LoadBot(name)
		require.NoError(t, err)
		snapshot = snapshot.Merge(bot.Snapshot())
	}
	newProject(t, map[string]string{"g/sets.lua": "error('a module that came later')"})

	again, err := script.Open(game.RuleSet(), script.Options{Files: snapshot})
	require.NoError(t, err)
	assert.Equal(t, game.Fingerprint(), again.Fingerprint())
	assert.Equal(t, game.Snapshot(), again.Snapshot())
	assert.Len(t, again.ChangedFiles(), len(again.Files())-1, "all but stdlib's")
	for _, name := range bots {
		bot, err := again.LoadBot(name)
		require.NoError(t, err)
		assert.NotNil(t, bot, name)
	}
}

func TestASnapshotOverrulesABuiltInGame(t *testing.T) {
	name := ruleset.Name{Game: "pig"}
	game, err := script.Open(name, script.Options{})
	require.NoError(t, err)
	snapshot := game.Snapshot()
	snapshot.Files["game.lua"] = []byte(oneTurn("", "")["g/game.lua"])
	old, err := script.Open(name, script.Options{Files: snapshot})
	require.NoError(t, err)
	assert.Equal(t, "Test", old.About().Title)
	assert.Len(t, old.ChangedFiles(), 1)
}

func TestWithKeepsSharedFilesAndRereadTakesNewOnes(t *testing.T) {
	game := snapshotProject(t)
	assert.Equal(t, 6.0, game.Params()[0].Value)
	require.NoError(t, os.WriteFile("g/cards.csv", []byte("name\nKnave\n"), 0o600))
	extraCard := func(game *script.Game) any { return game.Decks()[1].Cards[0].Face.Name }

	other, err := game.With(ruleset.Name{Game: "g", Variants: []string{"b/big.lua"}})
	require.NoError(t, err)
	assert.Equal(t, []any{7.0, "Queen"}, []any{other.Params()[0].Value, extraCard(other)})

	today, err := other.Reread(other.ChangedFiles()...)
	require.NoError(t, err)
	assert.Equal(t, "Knave", extraCard(today))
	assert.Empty(t, today.ChangedFiles())
}

func TestRequireFollowsLua(t *testing.T) {
	files := oneTurn(`print(require("named"), require("sub.named"), require("./named"), require("silent"), require("kit"))
		print(require("no"), require("no"), require("string") == string)`+"\n", "")
	files["g/named.lua"] = "return ..."
	files["g/sub/named.lua"] = "return ..."
	files["g/silent.lua"] = ""
	files["g/kit/init.lua"] = "return 'kit'"
	files["g/no.lua"] = "print('ran') return false"
	project := newProject(t, files)
	_, err := project.load(asked{})
	require.NoError(t, err)
	assert.Equal(t, "named\tsub.named\tnamed\ttrue\tkit\nran\nran\nfalse\tfalse\ttrue", project.output())

	for module, want := range map[string]string{"loop": "requires itself", "../g/loop": "outside the folder"} {
		files := oneTurn(`require("`+module+`")`+"\n", "")
		files["g/loop.lua"] = `require("loop")`
		_, err := newProject(t, files).load(asked{})
		assert.ErrorContains(t, err, want)
	}
}
