package repl

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/record"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/stale"
	"houserules/runtime/session/timeline"
)

func adding(amount string) string {
	return `variant.wrap("worth", function(base, card) return base(card) + ` + amount + ` end)`
}

func withVariant(t *testing.T, game, variant string) *driver {
	o := options(game)
	o.Rules.Variants = []string{variant}
	return drive(t, o, &screen{})
}

func writeFile(t *testing.T, path, text string) {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
}

func TestAWrapThatIsTypedAgainReplacesTheLast(t *testing.T) {
	d := workshop(t, "masque")
	assert.NotContains(t, d.says(adding("nil")), "replaces")
	assert.Contains(t, d.says(adding("10")), "It replaces your earlier wrap of rules.worth")
	assert.Equal(t, "13", d.value(worthOfCrow), "the broken wrap is gone")

	d.do(`:also variant.wrap("worth", function(base, card)`, "return base(card) + 100", "end)")
	assert.Equal(t, "113", d.value(worthOfCrow))
	d.do(adding("200") + ` variant.wrap("banned", function() return false end)`)
	assert.Equal(t, "213", d.value(worthOfCrow), "only the last is replaced")
	d.do(adding("300"))
	assert.Equal(t, "313", d.value(worthOfCrow))
	assert.Contains(t, d.do(":source banned"), "wraps it", "the rest of an edit stays")
	d.do(":revert")
	assert.Equal(t, "213", d.value(worthOfCrow))

	assert.NotContains(t, d.says("function rules.worth() return 1 end", adding("1")), "replaces")
	assert.Equal(t, "2", d.value(worthOfCrow))
}

func TestADeclarationThatIsTypedAgainReplacesTheLast(t *testing.T) {
	d := workshop(t, "masque")
	declare := func(n int) {
		d.do(
			fmt.Sprintf(`variant.add_cards("deck", { { name = "Yak", rank = %d } })`, n),
			fmt.Sprintf(`variant.add_rule("luck", function() return %d end)`, n),
			fmt.Sprintf(`game.params { ante = %d }`, n),
			fmt.Sprintf(`pot = game.counter("pot", { max = %d })`, n))
	}
	declare(1)
	d.do(`variant.wrap("luck", function(base) return 10 * base() end)`)
	declare(2)
	assert.Equal(t, "2\t20\t2\t11", d.value(`game.card("Yak").rank, rules.luck(), params.ante, #deck`))
}

func TestTextAndCommentsDoNotMakeLuaARuleEdit(t *testing.T) {
	d := workshop(t, "masque")
	assert.Equal(t, "see game.deck(x)\n", d.do(`print("see game.deck(x)")`))
	d.do(`P1:gain(5) -- like game.counter("x")`)
	assert.Equal(t, "5", d.value("P1:points()"))
	assert.Empty(t, d.game().RuleSet().Edits)
	assert.Contains(t, d.says(`game["rules"]["worth"] = function() return 1 end`), "Changed: rules.worth")
}

func TestACommentStaysWithTheLuaThatFollowsIt(t *testing.T) {
	d := workshop(t, "masque")
	d.do("-- Forgotten.", ":show", "-- The prize.", "prize = 1", "--- Every mask is worth", "--- the prize.")
	d.do("function rules.worth()", "return prize", "end", "prize = 2", ":variant save flat")
	assert.Contains(t, d.says(":help worth"), "Every mask is worth the prize.")
	saved := read(t, "masque/variants/flat.lua")
	assert.Contains(t, saved, "--- Every mask is worth\n--- the prize.\nfunction rules.worth()")
	assert.NotContains(t, saved, "Forgotten")
}

func TestATunedNumberIsAParamTomorrow(t *testing.T) {
	d := workshop(t, "masque")
	d.do("extra = 2", "bonus = 1000", adding("extra + bonus"), "extra = extra + 1", ":set extra 4")
	assert.Contains(t, d.says(":variant save knob"), "2 params, which :set and sweep can change: extra and knob_bonus")

	d = withVariant(t, "masque", "knob")
	assert.Equal(t, "1007", d.value(worthOfCrow))
	d.do("extra = 9", ":set knob_bonus 0")
	assert.Equal(t, "12", d.value(worthOfCrow))
	assert.Contains(t, d.fails(":variant save knob"), ":variant save! knob")
	assert.Contains(t, d.says(":variant save! knob"), "Updated masque/variants/knob.lua")
	assert.Equal(t, "12", d.value(worthOfCrow), "the edits do not apply twice")
	assert.False(t, d.session.Recovery.HasUnsavedEdits())
	assert.Contains(t, read(t, "masque/variants/knob.lua"), "game.params { extra = { default = 9, decimal = true } }")
	assert.Equal(t, "12", withVariant(t, "masque", "knob").value(worthOfCrow))
}

func TestUpdatingAVariantKeepsWhatItsAuthorWrote(t *testing.T) {
	inWorkshop(t)
	const path = "masque/variants/mine.lua"
	original := `-- Mine.
local game, variant = require("game"), require("variant")
variant.about { of = "masque", summary = "Old." }
local params = game.params { tip = { default = 1, doc = "A tip." } } -- tuned
variant.set { hand_size = 2 }

-- Nothing is banned.
variant.replace("banned", function() return false end)
variant.wrap("worth", function(base, card) return base(card) + params.tip end)
`
	writeFile(t, path, original)
	d := withVariant(t, "masque", "mine")
	d.do(":set tip 5", ":set hand_size 4", ":set bonus 2", "function rules.banned() return #discard > 99 end")
	d.do(":variant save! mine New.")
	assert.Equal(t, `-- Mine.
local game, variant = require("game"), require("variant")
variant.about { of = "masque", summary = "New." }
local params = game.params { tip = { default = 5, doc = "A tip." } } -- tuned
variant.set { hand_size = 4 }

variant.wrap("worth", function(base, card) return base(card) + params.tip end)

local rules = game.rules
local discard = game.components.discard

variant.copied { banned = "`+d.game().DigestOf(d.game().RuleList()[3].Changes[0])+`" }
function rules.banned() return #discard > 99 end

variant.set { bonus = 2 }
`, read(t, path))

	writeFile(t, path, original+"return\n")
	d = withVariant(t, "masque", "mine")
	assert.Contains(t, d.fails(":set bonus 1", adding("1"), ":variant save! mine"), "was left as it is")
	assert.Equal(t, original+"return\n", read(t, path))

	d = withVariant(t, "ushers", "own-rows")
	assert.Contains(t, d.fails(":set rows 3", ":variant save own-rows"), "built in")
}

func TestAVariantIsNeverWrittenWhereAnotherHidesIt(t *testing.T) {
	d := workshop(t, "masque")
	writeFile(t, "variants/masque/dbl.lua", `require("variant").about { of = "masque" }`)
	d.do("function rules.worth() return 100 end")
	assert.Contains(t, d.fails(":variant save dbl"), "variants/masque/dbl.lua exists")
	assert.Contains(t, d.fails(":variant save masque/variants/dbl.lua"), "would be hidden by")
	d.do(":variant save! dbl")
	assert.NoDirExists(t, "masque/variants")
	assert.Equal(t, "100", withVariant(t, "masque", "dbl").value(worthOfCrow))
}

func TestChangingTheCardsKeepsThePosition(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 4 turns")
	const state = "game.turn(), hand, discard, P1:points(), P2:points(), purse, deck:top()"
	before, held, undealt := d.value(state), d.value("hand[P1][1].name"), d.value("deck[2].name")
	said := d.says(`variant.add_cards("deck", { { name = "Yak", rank = 9 } })`)
	assert.Contains(t, said, "The position is kept. New, at the bottom: Yak in deck")
	d.do(fmt.Sprintf("variant.remove_card(%q)", undealt), ":set card."+held+".qty 3")
	assert.Equal(t, before, d.value(state))
	assert.NotContains(t, d.value("deck:cards()"), undealt)
	d.do(":set card." + held + ".qty 1")
	assert.Equal(t, before, d.value(state), "the undealt copies go first")

	assert.Contains(t, d.says(":bring yak"), "Brought yak to P1.hand.")
	assert.Contains(t, d.do("play Yak"), "P1 chooses: play Yak")
	d.do(":bring Yak to P2.hand", ":save game.record")
	assert.Equal(t, d.position(), open(t, "game.record").position())
	assert.Contains(t, d.fails(":bring Yakk"), `Did you mean "Yak"?`)
	assert.Contains(t, d.fails(":bring Yak to nowhere"), "no pile")

	end := d.position()
	d.do(":jump start", ":jump end")
	assert.Equal(t, end, d.position())
}

func TestARenamedCardStaysWhereItIs(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 2 turns")
	held := d.value("hand[P1][1].name")
	rewrite(t, "masque/masks.csv", held, "Zebra")
	assert.Contains(t, d.says(""), "The position is kept")
	assert.Equal(t, "Zebra\t3", d.value("hand[P1][1].name, game.turn()"))
}

func TestATileThatWasDrawnStaysDrawnWhenTheBagGrows(t *testing.T) {
	inWorkshop(t)
	rewrite(t, "masque/game.lua", `game.deck("deck"`, `game.bag("deck"`)
	rewrite(t, "masque/game.lua", `print("debug", deck:top())`, "hand[player]:draw(deck, 2)")
	for seed := range 5 {
		d := open(t, "masque")
		d.do(fmt.Sprint(":new ", seed), ":auto turn")
		before := d.value("hand")
		assert.Contains(t, d.says(`variant.add_cards("deck", { { name = "Yak", rank = 9, qty = 9 } })`),
			"The position is kept")
		assert.Equal(t, before, d.value("hand"))
		d.do(":save! game.record")
		assert.Equal(t, d.position(), open(t, "game.record").position())
	}
}

// The three inventions that the product exists for, each made in mid-game, and tuned and tested the next day.
func TestInventionsInMidGame(t *testing.T) {
	for game, c := range map[string]struct {
		lines []string
		tuned string
	}{
		"divorce": {tuned: "taken", lines: []string{
			"taken = 2",
			`variant.add_cards("assets", { { name = "Love Letters", worth = 2, power = "blackmail" } })`,
			`variant.add_rule("blackmail", function(player) hand[player]:draw(hand[player:next()], taken) end)`,
			":bring Love Letters",
		}},
		"belle": {tuned: "tip", lines: []string{
			"tip = 1",
			`variant.add_cards("belles.csv", { { id = "dora", name = "Dora", power = "tip_dancers" } })`,
			`variant.add_rule("tip_dancers", function(player, guest) if guest.dance then player:gain(tip) end end)`,
			":set belle dora",
		}},
		"ushers": {tuned: "toll", lines: []string{
			"toll = 1",
			`variant.wrap("take", function(base, player, ...) player:gain(-toll) base(player, ...) end)`,
		}},
	} {
		t.Run(game, func(t *testing.T) {
			d := workshop(t, game)
			d.do(":auto 12 turns")
			turn := d.value("game.turn()")
			said := d.says(c.lines...)
			assert.Equal(t, strings.Count(said, "no such rule yet"), strings.Count(said, "note:"), said)
			assert.Equal(t, turn, d.value("game.turn()"))
			d.do(":auto rest", ":variant save mine")

			d = withVariant(t, game, "mine")
			d.do(c.tuned+" = 3", ":variant save! mine", ":test save mine_test.record")
			assert.Nil(t, divergence(t, "mine_test.record"))
			writeFile(t, "variants/"+game+"/mine.lua", `require("variant").about { of = "`+game+`" }`)
			assert.NotNil(t, divergence(t, "mine_test.record"))
		})
	}
}

// divergence says where today's rules first leave a playthrough.
func divergence(t *testing.T, path string) *timeline.Divergence {
	saved, err := savefile.Read(path)
	require.NoError(t, err)
	require.False(t, saved.SelfContained())
	_, replay, err := timeline.Open(timeline.Loading(script.Options{}), saved)
	require.NoError(t, err)
	return replay.First
}

func TestASavedTestFailsWithoutEachPartOfTheChange(t *testing.T) {
	d := workshop(t, "masque")
	const ban = `variant.wrap("banned", function(base, card) return game.turn() == 3 and card.name == "Crow" end)`
	d.do(":auto turn", ban, adding("1"), ":variant save mine")
	assert.Contains(t, d.says(":test save mine_test.record"), "the test holds a random game")
	assert.Nil(t, divergence(t, "mine_test.record"))
	whole := read(t, "masque/variants/mine.lua")
	for _, part := range []string{ban, adding("1")} {
		writeFile(t, "masque/variants/mine.lua", strings.Replace(whole, part, "", 1))
		assert.NotNil(t, divergence(t, "mine_test.record"), part)
	}
	writeFile(t, "masque/variants/mine.lua", whole)

	tomorrow := withVariant(t, "masque", "mine")
	tomorrow.do(":auto turn", ":test save! mine_test.record")
	writeFile(t, "masque/variants/mine.lua", strings.Replace(whole, ban, "", 1))
	assert.NotNil(t, divergence(t, "mine_test.record"), "a variant's file is taken apart too")

	d.do(":auto rest")
	assert.NotContains(t, d.says(":revert banned", ":test save! mine_test.record"), "random game")
}

func TestASavedTestHoldsAGameInWhichANewPowerActs(t *testing.T) {
	d := workshop(t, "divorce")
	const power = "if game.turn() % 7 == 0 then hand[player]:draw(hand[player:next()], 3) end"
	d.do(`variant.add_cards("assets", { { name = "Diary", worth = 2, power = "snoop" } })`,
		"function rules.snoop(player) "+power+" end", ":variant save diary")
	whole := read(t, "variants/divorce/diary.lua")
	for _, d := range []*driver{d, withVariant(t, "divorce", "diary")} {
		assert.NotContains(t, d.says(":test save! diary_test.record"), "would still pass")
		writeFile(t, "variants/divorce/diary.lua", strings.Replace(whole, power, "", 1))
		assert.NotNil(t, divergence(t, "diary_test.record"))
		writeFile(t, "variants/divorce/diary.lua", whole)
	}
}

func TestASavedTestOpensAsItsGameAndCanBeSavedAgain(t *testing.T) {
	const path = "masque/variants/mine_test.lua"
	d := workshop(t, "masque")
	d.do("extra = 1", adding("extra"), ":new 7", ":auto 3 turns", ":variant save mine")
	assert.Contains(t, d.says(":test save mine"), "Without your edits it fails at decision")
	assert.Contains(t, withVariant(t, "masque", "mine").says(":set extra 2", ":variant save! mine"),
		"its tests may expect")
	assert.NotNil(t, divergence(t, path))

	assert.NotContains(t, open(t, path).says(":test save! "+path), "random game")
	assert.Nil(t, divergence(t, path))
	assert.Contains(t, read(t, path), "seed 7")
}

func TestNoTestIsSavedForAChangeThatNoGameMeets(t *testing.T) {
	d := workshop(t, "masque")
	d.do(`function rules.turn(player) player:may("wave") game.finish("hands_empty") end`, ":variant save short")
	d = withVariant(t, "masque", "short")
	d.do(`variant.wrap("turn", function(base, player) base(player) end)`)
	assert.Contains(t, d.fails(":test save idle"), "1,000 random ones all play the same without your edits")
	assert.NoFileExists(t, "idle_test.lua")
}

func TestACopyOfARuleThatHasChangedIsPointedOut(t *testing.T) {
	d := workshop(t, "masque")
	d.do("function rules.worth(card) return 2 * card.rank end", ":variant save saved")
	writeFile(t, "masque/variants/written.lua", `local variant = require("variant")
		variant.about { of = "masque" }
		variant.replace("worth", function(card) return 3 * card.rank end)`)
	notes := func(variant string) string {
		game, err := script.Open(ruleset.Name{Game: "masque", Variants: []string{variant}}, script.Options{})
		require.NoError(t, err)
		return strings.Join(stale.Notes(game), "\n")
	}
	assert.Empty(t, notes("saved")+notes("written"))
	rewrite(t, "masque/game.lua", "return card.rank + params.bonus", "return  card.rank+params.bonus -- as ever")
	assert.Empty(t, notes("saved")+notes("written"))

	rewrite(t, "masque/game.lua", "card.rank+params.bonus", "card.rank")
	for _, variant := range []string{"saved", "written", "written"} {
		assert.Contains(t, notes(variant),
			variant+" replaces rules.worth, which has changed in the game (masque/game.lua:41)")
	}
	_, acceptance, _ := strings.Cut(notes("written"), "add to it: ")
	rewrite(t, "masque/variants/written.lua", "variant.replace", acceptance+" variant.replace")
	assert.Empty(t, notes("written"))
}

func TestASavedGameOpensWhateverHasBeenEditedOrDeleted(t *testing.T) {
	d := workshop(t, "masque")
	d.do(adding("7"), ":variant save lucky")
	d = withVariant(t, "masque", "lucky")
	d.do(":auto 6 turns", ":save game.record")

	rewrite(t, "masque/masks.csv", "Crow,3", "Yak,1\nCrow,4")
	opened := open(t, "game.record")
	assert.Contains(t, opened.says(":load game.record"),
		"Today's differ in masque/masks.csv. To move to them, type :reload.")
	assert.Equal(t, d.position(), opened.position())
	assert.Equal(t, "10", opened.value(worthOfCrow))
	opened.do(":reload")
	assert.Equal(t, "11\t7", opened.value(worthOfCrow+", game.turn()"))

	require.NoError(t, os.RemoveAll("masque"))
	opened = open(t, "game.record")
	assert.Equal(t, d.position(), opened.position())
	assert.Contains(t, opened.do(":auto rest"), "Game over")
}

func TestASavedGameKeepsItsCopyOfABuiltInGame(t *testing.T) {
	d := workshop(t, "ushers")
	d.do(":auto 5 turns")
	earlier := d.session.Saves.Record().MapRules(func(rules record.RuleSet) record.RuleSet {
		rules.Files.Files["game.lua"] = append(rules.Files.Files["game.lua"],
			"function rules.row_score() return 77 end"...)
		rules.Fingerprint = ""
		return rules
	})
	require.NoError(t, savefile.Write("old.record", earlier))
	d = open(t, "ushers")
	assert.Contains(t, d.says(":load old.record"), "Today's differ in games/ushers/game.lua")
	useEditor(t, "any", `echo "-- seen" >> "$1"`)
	assert.NotContains(t, d.says(":edit links"), "reloaded")
	assert.Equal(t, "77", d.value("rules.row_score(discard)"))
	d.do(":reload")
	assert.NotEqual(t, "77", d.value("rules.row_score(discard)"))
}

func TestAddingTheVariantThatTheEditsWereSavedAsDoesNotApplyThemTwice(t *testing.T) {
	d := workshop(t, "masque")
	d.do("extra = 10", adding("extra"), ":variant save dbl A summary.", ":save game.record")
	for _, d := range []*driver{d, open(t, "game.record")} {
		assert.Contains(t, d.says(":variant add dbl"), "in place of the edits that it holds")
		assert.Equal(t, "13", d.value(worthOfCrow))
		assert.Contains(t, d.fails(":variant save! dbl"), "no edits")
		d.do(":revert", "extra = 20")
		assert.Contains(t, d.fails(":variant add dbl"), "dbl holds your edit of rules.worth")
		assert.Equal(t, "23", d.value(worthOfCrow))
	}
	d.do(adding("2 * extra"))
	assert.Contains(t, d.fails(":variant add dbl"), "would then apply twice")
	d.do(":variant save! dbl", ":variant add dbl")
	assert.Equal(t, "43", d.value(worthOfCrow))

	d = open(t, "masque")
	assert.Contains(t, d.says(adding("100"), ":variant add dbl"), "goes on top of the one in dbl")
	assert.Equal(t, "143", d.value(worthOfCrow))
}

func TestAWrapOverABuiltInVariantsWrapStacksAndSaysSo(t *testing.T) {
	inWorkshop(t)
	d := withVariant(t, "ushers", "own-rows")
	assert.Contains(t, d.says(`variant.wrap("may_take", function(base, ...) return base(...) end)`),
		"Your wrap of rules.may_take goes on top of the one in own-rows, so both apply.")
	assert.NotContains(t, d.says(":set rows 5"), "on top of")
}

func TestAWorkingCopyNeverStacksOnItself(t *testing.T) {
	d := workshop(t, "masque")
	useEditor(t, "any", `echo "$1"`)
	d.do(adding("1000"), ":also "+adding("1"))
	path := regexp.MustCompile(`.*\.lua`).FindString(d.do(":edit worth"))
	save := func(old, amount string) string {
		rewrite(t, path, "+ "+old+" ", "+ "+amount+" ")
		d.do("")
		return d.value(worthOfCrow)
	}
	assert.Equal(t, "1013", save("1", "10"))
	d.do(":revert")
	assert.Equal(t, "1103", save("10", "100"))
	d.do(adding("5"))
	assert.Equal(t, "1203", save("100", "200"), "it replaces a wrap that was typed in its place")
	d.do(":revert", ":revert", ":revert", ":revert")
	assert.Equal(t, "1303", save("200", "300"), "the wrap under it stays")
}

func TestAHelperThatIsTypedAgainReachesTheEditsThatWereHandedIt(t *testing.T) {
	plus := func(amount string) string { return "function plus(base, card) return base(card) + " + amount + " end" }
	d := workshop(t, "masque")
	d.do(plus("1"), `variant.wrap("worth", plus)`, plus("100"))
	assert.Equal(t, "103", d.value(worthOfCrow))
	d.do(plus("200") + " function other() end")
	assert.Equal(t, "203", d.value(worthOfCrow))
	d.do("extra = 7", plus("extra"))
	assert.Equal(t, "10", d.value(worthOfCrow))

	d = open(t, "masque")
	d.do(`more = { { name = "Yak", rank = 1 } }`, `variant.add_cards("deck", more)`)
	d.do(`more = { { name = "Yak", rank = 2 } }`)
	assert.Equal(t, "2", d.value(`game.card("Yak").rank`))
	d.do(plus("1"), `variant.wrap("worth", plus)`, plus("100"), ":variant save mine")
	d = withVariant(t, "masque", "mine")
	assert.Equal(t, "103", d.value(worthOfCrow))
	assert.Contains(t, d.says(plus("5")), "masque/variants/mine.lua keeps its own plus")
}

func TestAHelperThatIsTypedAgainInABlockReachesEarlierEdits(t *testing.T) {
	const (
		plus    = "function plus(base, card) return base(card) + 1 end"
		plusN   = "function plus(base, card) return base(card) + n end"
		byName  = `variant.wrap("worth", plus)`
		another = " function rules.banned() return false end"
	)
	calling := adding("bonus()")
	for name, lines := range map[string][]string{
		"beside a local":   {plus, byName, "local n = 7 " + plusN + another},
		"after its wrap":   {plus, byName + " local n = 7 " + plusN},
		"first in a block": {"do local n = 7 " + plusN + " end", byName},
		"in a do block":    {plus, byName, "do", "local n = 7", plusN, "end"},
		"twice":            {plus, byName, "local n = 2 " + plusN + another, "local n = 7 " + plusN + another},
		"a shared local":   {plus, byName, "local n = 7 " + plusN + " function rules.banned() return n > 7 end"},
		"a filled local":   {plus, byName, "local t = {} for i = 1, 7 do t[i] = i end local n = #t " + plusN + another},
		"on the old one":   {plus, byName, "local old = plus function plus(...) return old(...) + 6 end" + another},
		"as a local":       {"function bonus() return 1 end", calling, "local function bonus() return 7 end" + another},
		"it was a local":   {"local function bonus() return 1 end " + calling, "function bonus() return 7 end"},
		"a later global": {
			"function bonus() return 1 end", calling, "k = 7 function rules.idle() return k end",
			"local n = k function bonus() return n end",
		},
		"a computed list": {"k = 7", "t = { 1 }", "local n = t[1] " + plusN + " " + byName, "t = { k }"},
		"a wrap in a do block": {
			"do local n = 100 " + adding("n") + " end", "do local n = 7 " + adding("n") + " end",
		},
		"two blocks' own locals": {
			"local function bonus() return 7 end " + calling, "local function bonus() return 1 end" + another,
		},
		"a local that hides a global": {
			"n = 7 function rules.idle() return n end", "do local n = 1 function rules.banned() return n > 1 end end",
			adding("n"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := workshop(t, "masque")
			assert.NotContains(t, d.says(lines...), "keep their own")
			assert.Equal(t, "10", d.value(worthOfCrow))
			d.do(":variant save mine")
			assert.Equal(t, "10", withVariant(t, "masque", "mine").value(worthOfCrow))
		})
	}
}

func TestANumberIsTunedAndSavedHoweverItWasTyped(t *testing.T) {
	for name, lines := range map[string][]string{
		"after its rule":   {adding("extra"), "extra = 1"},
		"beside its rule":  {"extra = 1 " + adding("extra")},
		"a block's local":  {"do", "local extra = 1", adding("extra"), "end"},
		"through a helper": {adding("more()"), "function more() return extra end", "extra = 1"},
	} {
		t.Run(name, func(t *testing.T) {
			d := workshop(t, "masque")
			d.do(lines...)
			assert.Equal(t, "4", d.value(worthOfCrow))
			assert.NotContains(t, d.says("extra = 2"), "note:")
			assert.Equal(t, "5", d.value(worthOfCrow))
			d.do(":variant save mine")
			d = withVariant(t, "masque", "mine")
			d.do(":set extra 7")
			assert.Equal(t, "10", d.value(worthOfCrow))
		})
	}
}

func TestAWorkingCopySeesThePromptsVariables(t *testing.T) {
	d := workshop(t, "masque")
	d.do("extra = 7", adding("1"))
	place, err := d.session.Files.PlaceToEdit("worth")
	require.NoError(t, err)
	rewrite(t, place.File, "+ 1", "+ extra")
	d.do(":reload")
	assert.Equal(t, "10", d.value(worthOfCrow))
}

func TestUndoAfterANewCardReportsNoDifference(t *testing.T) {
	d := workshop(t, "masque")
	d.do(":auto 3 turns", `variant.add_cards("deck", { { name = "Yak", rank = 1 } })`)
	assert.NotContains(t, d.says(":undo", ":undo", ":undo"), "differently")
}

func TestACardIsBroughtToHandWhenItsDeckDealsByWayOfOtherPiles(t *testing.T) {
	inWorkshop(t)
	rewrite(t, "masque/game.lua", "hand[player]:draw(deck, params.hand_size)",
		"discard:draw(deck, params.hand_size) discard:move_all(hand[player])")
	assert.Contains(t, open(t, "masque").says(":bring Crow"), "Brought Crow to P1.hand")
}

func TestANewCardJoinsBothADeckAndTheSheetOfTheSameFile(t *testing.T) {
	inWorkshop(t)
	rewrite(t, "masque/game.lua", "function rules.setup()",
		`local rows = game.sheet("masks.csv") function rules.last() return rows[#rows].name end function rules.setup()`)
	for _, target := range []string{"deck", "masks.csv"} {
		d := open(t, "masque")
		d.do(`variant.add_cards("` + target + `", { { name = "Yak", rank = 1 } })`)
		assert.Equal(t, "Yak\t1", d.value(`rules.last(), deck:count("name", "Yak")`), target)
	}
}

func TestTheLatestWordOnAThingIsTheOneThatCounts(t *testing.T) {
	oldIdiom := func(amount string) string {
		return "do local old = rules.worth function rules.worth(card) return old(card) + " + amount + " end end"
	}
	add := func(rows string) string { return `variant.add_cards("deck", { ` + rows + ` })` }
	const yak, gnu, betterYak = `{ name = "Yak", rank = 1 }`, `{ name = "Gnu", rank = 3 }`, `{ name = "Yak", rank = 7 }`
	newRanks := adding(`deck:sum(function(c) return (c.name == "Yak" or c.name == "Gnu") and c.rank or 0 end) - 3`)
	for name, lines := range map[string][]string{
		"a param":            {":set bonus 3", "variant.set { bonus = 7 }"},
		"a new param":        {"game.params { k = 1 }", adding("params.k"), ":set k 3", "game.params { k = 7 }"},
		"a card's field":     {":set card.crow.rank 9", `variant.change_card("Crow", { rank = 10 })`},
		"a wrap by a local":  {oldIdiom("1"), oldIdiom("7")},
		"one card of a list": {newRanks, add(yak + ", " + gnu), add(betterYak)},
		"the last of a list": {newRanks, add(gnu + ", " + yak), add(betterYak)},
		"a longer list":      {newRanks, add(yak), add(betterYak + ", " + gnu)},
	} {
		t.Run(name, func(t *testing.T) {
			d := workshop(t, "masque")
			assert.Contains(t, d.says(lines...), "It replaces your earlier")
			assert.Equal(t, "10", d.value(worthOfCrow))
			d.do(":variant save mine")
		})
	}
}

func TestACardOfYourOwnVariantIsNotAddedTwiceByMistake(t *testing.T) {
	const yak = `variant.add_cards("deck", { { name = "Yak", rank = 1 } })`
	workshop(t, "masque").do(yak, ":variant save mine")
	d := withVariant(t, "masque", "mine")
	assert.Contains(t, d.fails(yak), "mine.lua adds Yak already")
	d.do("before = #deck", ":also "+yak)
	assert.Equal(t, "1", d.value("#deck - before"))
}

func TestAWrapThatCannotBeReplacedIsSaidToStack(t *testing.T) {
	d := workshop(t, "masque")
	inLoop := "for _ = 1, 1 do " + adding("1") + " end"
	assert.NotContains(t, d.says(inLoop), "on top")
	assert.Contains(t, d.says(inLoop), "goes on top of your earlier one")
}

func TestASavedNumberCanBeTunedToAFraction(t *testing.T) {
	d := workshop(t, "masque")
	d.do("extra = 2", "game.params { tip = 0.5, fee = { default = 0.5 } }", adding("extra + params.tip + params.fee"))
	d.do(":variant save mine")
	withVariant(t, "masque", "mine").do("extra = 0.25", ":set tip 1", ":set fee 1", ":variant save! mine")
	withVariant(t, "masque", "mine").do("extra = 1", ":variant save! mine")
	d = withVariant(t, "masque", "mine")
	d.do("extra = 1.5", ":set tip 1.5", ":set fee 1.5")
	assert.Equal(t, "7.5", d.value(worthOfCrow))
}

func TestACardThatNamesNoRuleIsPointedOut(t *testing.T) {
	d := workshop(t, "divorce")
	d.do("function rules.snoop() end")
	assert.Contains(t, d.says(`variant.add_cards("assets", { { name = "Diary", worth = 2, power = "snop" } })`),
		`Diary has power = "snop", but there is no such rule yet. Did you mean "snoop"?`)
	assert.NotContains(t, d.says("function other() end"), "note:")
	assert.NotContains(t, d.says(`variant.add_cards("assets", { { name = "Diary", worth = 2, power = "snoop" } })`),
		"note:")
}

func TestATypedWrapCorrectsTheOneInYourOwnVariant(t *testing.T) {
	const path = "masque/variants/mine.lua"
	d := workshop(t, "masque")
	d.do("extra = 1", adding("extra"), ":variant save mine")

	d = withVariant(t, "masque", "mine")
	assert.Contains(t, d.says(adding("10 * extra")), "It replaces your earlier wrap of rules.worth in mine.")
	assert.Equal(t, "13", d.value(worthOfCrow))
	d.do(adding("20 * extra"), "extra = 2", ":save game.record")
	assert.Equal(t, "43", d.value(worthOfCrow))
	assert.Equal(t, "43", open(t, "game.record").value(worthOfCrow))
	d.do(":revert worth")
	assert.Equal(t, "5", d.value(worthOfCrow))
	d.do(":revert", ":variant save over", ":test save over", ":variant save! mine")
	assert.Equal(t, 1, strings.Count(read(t, path), "variant.wrap"))
	assert.NotContains(t, read(t, path), "replacing")
	assert.Equal(t, "43", withVariant(t, "masque", "mine").value(worthOfCrow))

	assert.Contains(t, d.says(":also "+adding("100")), "goes on top of the one in mine")
	d.do(adding("200"), ":variant save! mine")
	assert.Equal(t, "243", d.value(worthOfCrow), "a second wrap stays a second one")

	d = withVariant(t, "masque", "mine")
	d.do(":variant add over", adding("1000"), ":variant save! over")
	assert.Equal(t, "1043", d.value(worthOfCrow), "over goes on correcting mine")

	writeFile(t, "masque/variants/other.lua", `require("variant").about { of = "masque" }`)
	d = withVariant(t, "masque", "mine")
	assert.Contains(t, d.says(":variant add other", adding("1000")), "goes on top of the one in mine")
	assert.Equal(t, "1243", d.value(worthOfCrow))
}
