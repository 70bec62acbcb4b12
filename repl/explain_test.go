package repl

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
)

func TestHelpExplainsCardsOptionsAndRules(t *testing.T) {
	d := workshop(t, "masque")
	d.do(
		`variant.add_cards("deck", { { name = "Great Yak", rank = 9, power = "stamp", text = "Worth {rank}." } })`,
		"function rules.stamp() end", ":set card.Great Yak.rank 8")
	rewrite(t, "masque/game.lua", "function rules.playable",
		"--- Any mask that is not banned.\nfunction rules.playable")
	rewrite(t, "masque/game.lua", "function rules.ending",
		"--- Stamp twice.\nfunction rules.stamp() end\nfunction rules.ending")
	d.do(":revert stamp")
	const yak = "Great Yak (card) Worth 8. rank 8, power stamp 1 copy, from deck. rules.stamp: Stamp twice."
	assert.Equal(t, yak, d.says(":card great yak"))
	assert.Equal(t, yak, d.says(":help yak"))
	assert.Regexp(t, `^play \(option\) rules.playable: Any mask that is not banned. \w+ \(card\) rank \d`,
		d.says(":help 1"))
	assert.Contains(t, d.says(":help worth"), "A mask is worth its rank. bonus is 0.")
	assert.Contains(t, d.says(":help worth"), "It is rules.worth(card).")
	assert.Contains(t, d.says(":help undo"), ":undo [N]")
	assert.Contains(t, d.fails(":card Crwo"), `Did you mean "Crow"?`)
	assert.Contains(t, open(t, "belle").says(":card Sally Swansea"), "flirt")
}

func TestEveryOptionAndScoreOfTheBuiltInGamesIsExplained(t *testing.T) {
	inWorkshop(t)
	for _, game := range files.BuiltInGames() {
		d, explained := open(t, game), map[string]bool{}
		require.NoError(t, d.session.Play.Bots(t.Context(), func() (bool, error) {
			for _, option := range d.timeline().Pending().Options {
				explained[option.Name] = true
			}
			return false, nil
		}))
		for offer := range explained {
			said := d.says(":card " + offer)
			assert.Contains(t, said, offer+" (option)", game)
			assert.NotContains(t, said, "no comment", game)
		}
		view, err := d.session.View(table.Omniscient)
		require.NoError(t, err)
		for _, score := range view.Outcome.Scores {
			sum := 0.0
			for _, part := range score.Parts {
				sum += part.Points
			}
			assert.True(t, match.Level(sum, score.Total) || view.Outcome.Scoring != "" && sum == 0, game)
		}
	}
}

func TestTheEndShowsHowEachScoreWasMadeUp(t *testing.T) {
	d := workshop(t, "masque")
	d.do(
		`function rules.turn(player)
		   player:choose("end", { "now", "later" })
		   player:gain(rules.worth(game.card("Crow")))
		   player:gain(params.hand_size)
		   game.finish("hands_empty")
		 end`,
		`function rules.score(player)
		   local debts = 2
		   if player == P2 then return 5 end
		   return player:points() + hand[player]:sum(function() return 1 + 1 end) - debts
		 end`,
		`variant.wrap("score", function(base, player) return base(player) + 10 * params.bonus end)`,
		":set bonus 1", "P1:gain(20)")
	said := d.says("end now")
	assert.Contains(t, said, "P1 41 = bonus 10 + hand edits 20 + worth 4 + hand size 3 + hand 6 - debts 2")
	assert.NotContains(t, said, "P2 15 =", "parts that do not add up are not shown")
}

func TestIdenticalOptionsAreListedOnce(t *testing.T) {
	d := workshop(t, "masque")
	held := d.value("hand[P1][1].name")
	d.do(":set card."+held+".qty 2", ":bring "+held)
	assert.Equal(t, "4", d.value("#hand[P1]"))
	assert.Len(t, d.menu(), 3)
	assert.NotContains(t, d.do(":options", ":hint 20"), "#2")
	assert.Contains(t, d.do("play "+held+" #2"), "P1 chooses: play "+held)
}

func TestABlindPickIsLeftToChance(t *testing.T) {
	inWorkshop(t)
	rewrite(t, "masque/game.lua", `print("debug", deck:top())`,
		`local taken = player:may("take", hand[player:next()])
		 if taken then player:gain(taken == hand[player:next()][1] and 1 or 2) hand[player]:add(taken) end`)
	seen := map[string]bool{}
	for seed := range uint64(8) {
		o := playing("masque", 0)
		o.Seed = seed
		d := drive(t, o, &screen{})
		require.Len(t, d.menu(), 2)
		d.do("1")
		seen[d.value("P1:points()")] = true
	}
	assert.Len(t, seen, 2, "it is not always the first card")
}

func TestAPositionInAHiddenHandIsLeftToChance(t *testing.T) {
	inWorkshop(t)
	writeFile(t, "pick.lua", `local game = require("game")
		game.about { players = 2 }
		game.endings { done = "A card is taken." }
		local deck = game.deck("deck", { { name = "A" }, { name = "B" }, { name = "C" } }, { visible = "everyone" })
		local hand = game.each_player(game.hand, "hand")
		local rival = game.players[2]
		function game.rules.setup() for _, name in ipairs { "B", "A", "C" } do hand[rival]:add(game.card(name)) end end
		function game.rules.turn(player)
		  game.finish("done", hand[rival][player:choose("take", game.range(1, 3))].name == "A" and player or rival)
		end`)
	winners := map[table.Seats]bool{}
	for seed := range uint64(12) {
		o := playing("pick.lua", 0)
		o.Seed = seed
		d := drive(t, o, &screen{})
		d.do("take 2")
		winners[d.timeline().Outcome().Winners] = true
	}
	assert.Len(t, winners, 2, "the order of arrival gives no edge")
	assert.Contains(t, open(t, "pick.lua").says("take 2"), "P1 wins", "the designer gets the card that they name")
}

func TestAPersonIsNotStoppedForAForcedMove(t *testing.T) {
	d := workshop(t, "masque")
	d.do(`function rules.turn(player) player:choose("go", { 1, 2 }) player:choose("bow") end`)
	before := d.position()
	assert.Regexp(t, `P1 chooses: bow.*Turn 2: P2 to choose`, d.says("go 1"))
	assert.Empty(t, d.do("bow"), "a script may still spell the move out")
	assert.Contains(t, d.says(":undo"), "Took back P1's choice: go 1")
	assert.Equal(t, before, d.position())
}

func TestAScriptMaySpellOutAForcedMove(t *testing.T) {
	d := workshop(t, "masque")
	d.do(`function rules.turn(player)
	  player:choose("go", { 1, 2 }) player:choose("bow") player:choose("wave to", { "Ann" })
	end`)
	d.do("go 1", "bow", "wave to Ann", "go 2", "ann", "go 1", "BOW")
	assert.Equal(t, "4", d.value("game.turn()"))
	assert.Contains(t, d.fails("bow"), "not an option", "it has been spelt out already")
	assert.Contains(t, d.says("1"), `"wave to Ann" was the only option`)
	assert.Equal(t, "5", d.value("game.turn()"))

	d.do(`function rules.turn(player) player:may("draw") player:choose("draw") end`, ":new 1", "draw")
	assert.Contains(t, d.says("draw"), "is read as the forced move")
	assert.Equal(t, "2", d.value("game.turn()"))
	d.do("draw", ":undo", "draw")
	assert.Equal(t, "3", d.value("game.turn()"), "a forced move that was taken back is forgotten")
}

func TestAFaultInPlayShowsASeatOnlyItsPlace(t *testing.T) {
	inWorkshop(t)
	rewrite(t, "masque/game.lua", "discard:add(card)", "error(deck:top().name)")
	d := drive(t, playing("masque", 0), &screen{})
	said := d.fails("1")
	assertKeptFrom(d, 0, said)
	assert.Contains(t, said, "masque/game.lua:25: the rules failed here")
	assert.Contains(t, d.fails(":reveal!", "1"), "game.lua:25: "+d.value("deck:top().name"))
}

func TestPicturesAndTheLogFitTheDecision(t *testing.T) {
	belle := workshop(t, "belle")
	assert.Contains(t, belle.do(":auto 8 turns"), "key: [ ] honored")
	assert.Regexp(t, `The \w+ token moves to [a-e]\d\.`, belle.do(":log"))

	hubert := open(t, "hubert")
	assert.Contains(t, hubert.do(":auto rest", ":log")+belle.do(":auto rest", ":log"), "is seated at")
	assert.NotContains(t, hubert.do(":log")+belle.do(":log"), "is now nothing")
	var shown strings.Builder
	for hubert.do(":jump start"); hubert.session.Travel.CanRedo(); {
		shown.WriteString(hubert.do(":redo"))
	}
	assert.Contains(t, shown.String(), "The royal to be seated: ")
}
