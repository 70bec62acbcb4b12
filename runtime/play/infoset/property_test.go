package infoset_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

var worlds = flag.Int("worlds", 2000, "the number of worlds to set against an exact distribution")

var randomGames = flag.Int("games", 80, "the number of random games to enumerate")

// The games here print all that P1 may see, so that what looks alike owes nothing to the code under
// test. Each ends with a guess by P1.
const gameFrame = `
local game = require("game")
game.about { players = %d }
game.endings { done = "The guess was made." }
local deck = game.deck("deck", %s)
local discard, hand = game.pile("discard"), game.each_player(game.hand, "hand")
local box = game.rows("box", 2, { visible = "nobody" })
local plain, hidden = game.mark("plain", { default = 0 }), game.mark("hidden", { default = 0, visible = "owner" })
local die, own_die = game.die("die", 2), game.each_player(game.die, "own_die", 2, { visible = "owner" })
local traps = game.series("trap")
local purse = game.counter("purse", { visible = "nobody" })
local P1 = game.players[1]
local function all_see(...) print(...) end
local function sees(p, ...) if p == P1 then print(...) end end
local function take(p, filter)
  local card = p:choose_if_able("take", hand[p], filter or function() return true end)
  if card then all_see("taken") sees(p, "took", hand[p]:position(card)) end
  return card
end
local moves = {}
function moves.draw(p)
  local card = hand[p]:draw(deck)
  if card then all_see("drawn") sees(p, "drew", card.name) end
end
function moves.pass(p, q)
  local card = take(p)
  if card then hand[q]:add(card) sees(q, "got", card.name) end
end
function moves.steal(p, q)
  local card = p:choose_if_able("steal", hand[q])
  if card then all_see("stolen") end
  if card then sees(p, "stole", card.name) sees(q, "lost", hand[q]:position(card)) hand[p]:add(card) end
end
function moves.follow(p)
  local must = hand[p]:find("suit", "red")
  local card = take(p, function(card) return not must or card.suit == "red" end)
  if card then discard:add(card) all_see("played", card.name) end
end
function moves.peek(p)
  if #deck > 0 then all_see("peek") deck:top():show_to(p) sees(p, "top", deck:top().name) end
end
function moves.reveal(p)
  local card = hand[p]:random()
  if card then card:reveal() all_see("shown", card.name) end
end
function moves.shuffle() deck:shuffle() end
function moves.reshuffle() discard:move_all(deck) deck:shuffle() end
function moves.insert(p)
  local card = take(p)
  if not card then return end
  local where = p:choose("at", { "top", "bottom" })
  deck:add(card, where) all_see(where)
end
function moves.insert_in_secret(p)
  local card = take(p)
  if not card then return end
  local where = game.secretly(function() return p:choose("at", { "top", "bottom" }) end)
  deck:add(card, where) sees(p, where)
end
function moves.cut_in_secret(p)
  game.secretly(function()
    local cuts = #deck > 1 and p:may("cut")
    if cuts then deck:add(deck:top(), "bottom") end
    sees(p, "cuts", cuts)
  end)
end
function moves.hide_in_secret(p)
  local card = take(p)
  if not card then return end
  game.secretly(function()
    local number = p:choose("hide in", { 1, 2 })
    box[number]:add(card) sees(p, "box", number)
  end)
end
function moves.bury_in_secret(p)
  if #hand[p] == 0 then return end
  game.secretly(function()
    local card = p:choose("bury", hand[p])
    sees(p, "buried", hand[p]:position(card)) deck:add(card, "bottom")
  end)
end
function moves.give_in_secret(p)
  if #hand[p] == 0 then return end
  game.secretly(function()
    local card = p:choose("give", hand[p])
    sees(p, "gave", hand[p]:position(card)) box[card.suit == "red" and 1 or 2]:add(card)
  end)
end
function moves.hide_open_card(p)
  if #deck == 0 then return end
  local card = discard:draw(deck)
  local number = game.secretly(function() return p:choose("hide in", { 1, 2 }) end)
  box[number]:add(card) all_see("hid", card.name) sees(p, "box", number)
end
function moves.draw_in_secret(p)
  game.secretly(function()
    local draws = p:may("draw")
    local card = draws and box[1]:draw(deck)
    sees(p, "draws", draws, card and "a card")
  end)
end
function moves.make_in_secret(p)
  game.secretly(function()
    local makes = p:may("make")
    if makes then traps:create(p) end
    sees(p, "makes", makes)
  end)
end
function moves.make(p) plain[traps:create(p)] = 1 end
function moves.gain_in_secret(p)
  game.secretly(function()
    local points = p:choose("gain", { 0, 1 })
    p:gain(points) game.announce("It was %%s.", points) sees(p, "gained", points)
  end)
end
function moves.mark(p)
  plain[p] = hand[p]:count("suit", "red") all_see("marked", plain[p])
end
function moves.mark_in_secret(p)
  game.secretly(function() plain[p] = p:choose("write", { 1, 2 }) sees(p, "wrote", plain[p]) end)
end
function moves.roll() plain.roll = die:roll() all_see("rolled", plain.roll) end
function moves.roll_own(p) hidden[p] = own_die[p]:roll() sees(p, "rolled", hidden[p]) end
function moves.roll_in_secret() game.secretly(function() plain.roll = die:roll() end) end
function moves.random() purse:add(math.random(2)) end
function moves.tell(p)
  local odd = (purse:get() + hidden[p] + plain[p] + plain.roll + #traps + box[1]:count("suit", "red")) %% 2 == 1
  game.announce("It is %%s.", odd and "odd" or "even") all_see("odd", odd)
end
local turns = { %s }
function game.rules.turn()
  local turn = turns[game.turn()]
  for _, move in ipairs(turn) do moves[move[1]](game.players[move[2]], game.players[move[3]]) end
  if game.turn() < #turns then return end
  local red = P1:choose("guess", { "red", "black" }) == "red"
  local found = hand[game.players[2]]:find("suit", "red") or #deck > 0 and deck:top().suit == "red"
  game.finish("done", red == (found and purse:get() + hidden[game.players[2]] ~= 1 or false) and P1 or {})
end
`

const fourCards = `{ { name = "A", suit = "red", qty = 2 }, { name = "B", suit = "black" },
	{ name = "C", suit = "red" } }`

var moveNames = strings.Fields(`draw draw pass steal follow peek reveal shuffle reshuffle insert insert_in_secret
	cut_in_secret hide_in_secret hide_open_card gain_in_secret mark mark_in_secret roll roll_own roll_in_secret
	random tell tell draw_in_secret make_in_secret make bury_in_secret give_in_secret`)

// randomGame writes a game of two draws and four other moves, in a few turns.
func randomGame(stream *table.Stream) string {
	players := 2 + stream.Below(4)
	actors := []int{1, 2, players}
	turns, shuffles := "{ ", 0
	for i := range 6 {
		name, p := moveNames[stream.Below(len(moveNames))], actors[stream.Below(len(actors))]
		if strings.HasSuffix(name, "shuffle") {
			shuffles++
		}
		if i < 2 || strings.HasSuffix(name, "shuffle") && shuffles > 1 {
			name = "draw"
		}
		turns += fmt.Sprintf("{ %q, %d, %d }, ", name, p, 1+(p+stream.Below(2)*(players-2))%players)
		if stream.Below(2) == 0 {
			turns += "}, { "
		}
	}
	return fmt.Sprintf(gameFrame, players, fourCards, turns+"}")
}

// enumerator plays every history of a small game, up to the guess.
type enumerator struct {
	t    *testing.T
	game *script.Game
	m    *match.Match
	// path holds the branch taken at each fork, and widths how many there were.
	path, widths []int
	seen         string
}

func newEnumerator(t *testing.T, source string) *enumerator {
	e := &enumerator{t: t}
	e.game = loadSource(t, source, func(line string) { e.seen += line + "\n" })
	e.m = newMatch(t, e.game)
	return e
}

func (e *enumerator) branch(width int) int {
	if len(e.path) == len(e.widths) {
		e.path = append(e.path, 0)
	}
	e.widths = append(e.widths, width)
	return e.path[len(e.widths)-1]
}

func (e *enumerator) Roll(_ table.Die, sides, _ int) int { return e.branch(sides) }

func (e *enumerator) Pick(from table.Pile, _ table.Card) table.Card {
	return e.m.Table.CardAt(from, e.branch(e.m.Table.Len(from)))
}

func (e *enumerator) shuffle(m *match.Match, event table.Event) {
	if event.Kind != table.Shuffled {
		return
	}
	cards := m.Table.Cards(table.Pile(event.Subject.ID()))
	slices.Sort(cards)
	for i := range cards {
		other := i + e.branch(len(cards)-i)
		cards[i], cards[other] = cards[other], cards[i]
	}
}

// play plays one history. prepare is called before setup, and returns what to do at the guess.
func (e *enumerator) play(path []int, prepare func(m *match.Match) func(d *match.Decision)) {
	m := e.m
	e.path, e.widths, e.seen = slices.Clone(path), e.widths[:0], ""
	m.DropObservers()
	m.Begin(1, table.AllSeats(len(m.Deciders)))
	m.Table.ChanceOverride = e
	m.Observe(match.Observer{Changed: e.shuffle})
	atGuess := prepare(m)
	m.SeatAll(match.DeciderFunc(func(_ *match.Match, d *match.Decision) (match.Choice, error) {
		switch options := d.Options(); {
		case len(options) == 0:
			return match.NoOption, nil
		case d.Name() != "guess":
			return options[e.branch(len(options))], nil
		}
		atGuess(d)
		return match.NoOption, match.ErrStopped
	}))
	_, err := m.Play()
	require.ErrorIs(e.t, err, match.ErrStopped)
}

// informationSet is the histories that look alike to P1.
type informationSet struct {
	paths [][]int
	// chances gives the chance of each state, if every seat chooses at random.
	chances map[string]float64
}

func (e *enumerator) informationSets() []*informationSet {
	sets := map[string]*informationSet{}
	for path := []int{}; path != nil; path = e.nextPath() {
		e.play(path, func(m *match.Match) func(*match.Decision) {
			return func(*match.Decision) {
				if sets[e.seen] == nil {
					sets[e.seen] = &informationSet{chances: map[string]float64{}}
				}
				chance := 1.0
				for _, width := range e.widths {
					chance /= float64(width)
				}
				sets[e.seen].paths = append(sets[e.seen].paths, e.path)
				sets[e.seen].chances[stateOf(m.Table)] += chance
			}
		})
	}
	var sorted []*informationSet
	for _, seen := range slices.Sorted(maps.Keys(sets)) {
		sorted = append(sorted, sets[seen])
	}
	return sorted
}

func (e *enumerator) nextPath() []int {
	for last := len(e.widths) - 1; last >= 0; last-- {
		if e.path[last]+1 < e.widths[last] {
			return append(slices.Clone(e.path[:last]), e.path[last]+1)
		}
	}
	return nil
}

// planted is a fault put in on purpose.
type planted struct {
	// leak shows P1 the table as P2 sees it, and lapse makes P1 deaf to what the rules announce.
	leak, lapse bool
}

// findLeak compares P1's log, picture, view and search in some histories of an information set.
func (e *enumerator) findLeak(set *informationSet, ranker *bot.Ranker, stream *table.Stream, fault planted) error {
	first := ""
	for range min(len(set.paths), 4) {
		var result string
		e.play(set.paths[stream.Below(len(set.paths))], func(m *match.Match) func(*match.Decision) {
			narrator := picture.NewNarrator(0)
			m.Observe(narrator.Observer())
			ranker.Sit(m, 0, 1)
			return func(d *match.Decision) {
				viewer := 0
				if fault.leak {
					viewer = 1
				}
				drawn, err := m.Rules.(*script.Rules).Picture(m, viewer)
				require.NoError(e.t, err)
				ranking, err := ranker.Rank(context.Background(), m, d)
				require.NoError(e.t, err)
				var view table.Redactor
				seen := view.SeeRenumbered(m.Table, 0)
				result = fmt.Sprintln(strings.Join(narrator.Take(), "\n"), drawn, seen.Digest(), ranking)
			}
		})
		if first != "" && result != first {
			return fmt.Errorf("P1 saw\n%s\nand was given both\n%s\nand\n%s", e.seen, first, result)
		}
		first = result
	}
	return nil
}

// imagine counts the states that P1 imagines in one history.
func (e *enumerator) imagine(path []int, im *imaginer, worlds int, fault planted) map[string]float64 {
	states := map[string]float64{}
	e.play(path, func(m *match.Match) func(*match.Decision) {
		var filter infoset.Filter
		if fault.lapse {
			filter.Text = func(string) string { return "" }
		}
		im.log.Follow(m, 0, filter)
		return func(*match.Decision) {
			require.NoError(e.t, im.catchUp(m), e.seen)
			require.True(e.t, im.Exact(), e.seen)
			for range worlds {
				states[stateOf(im.sample(e.t, 12))] += 1 / float64(worlds)
			}
		}
	})
	return states
}

var errImpossible = errors.New("an impossible world")

// checkRandomGame returns the first leak or impossible world in some information sets of a game.
func checkRandomGame(t *testing.T, seed uint64, fault planted) error {
	stream := table.Stream(seed)
	source := randomGame(&stream)
	e := newEnumerator(t, source)
	im := newImaginer(t, e.game)
	ranker, err := bot.NewRanker(e.game, 12)
	require.NoError(t, err)
	sets := e.informationSets()
	table.Shuffle(sets, &stream)
	turns := source[strings.Index(source, "local turns"):strings.Index(source, "function game.rules.turn")]
	for _, set := range sets[:min(len(sets), 4)] {
		if err := e.findLeak(set, ranker, &stream, fault); err != nil {
			return fmt.Errorf("with %s%w", turns, err)
		}
		for state := range e.imagine(set.paths[stream.Below(len(set.paths))], im, 20, fault) {
			if set.chances[state] == 0 {
				return fmt.Errorf("with %sP1 saw\n%s\nand imagined %w: %s", turns, e.seen, errImpossible, state)
			}
		}
	}
	return nil
}

func TestRandomGamesLeakNothingAndEveryWorldIsPossible(t *testing.T) {
	for seed := range uint64(scaled(*randomGames)) {
		require.NoError(t, checkRandomGame(t, seed, planted{}), "game %d", seed)
	}
}

func TestAPlantedLeakAndAPlantedLapseAreCaught(t *testing.T) {
	firstFailure := func(fault planted) (err error) {
		for seed := uint64(0); seed < 60 && err == nil; seed++ {
			err = checkRandomGame(t, seed, fault)
		}
		return err
	}
	assert.ErrorContains(t, firstFailure(planted{leak: true}), "was given both")
	assert.ErrorIs(t, firstFailure(planted{lapse: true}), errImpossible)
}

func distance(exact, imagined map[string]float64) (distance float64) {
	total := 0.0
	for _, chance := range exact {
		total += chance
	}
	for state, chance := range exact {
		distance += math.Max(chance/total-imagined[state], 0)
	}
	return distance
}

func TestWorldsComeUpAsOftenAsTheyShould(t *testing.T) {
	const fiveCards = `{ { name = "A", suit = "red" }, { name = "B", suit = "red" }, { name = "C", suit = "red" },
		{ name = "D", suit = "black", qty = 2 } }`
	for name, turns := range map[string]string{
		"following suit": `{ { "draw", 2 }, { "draw", 2 }, { "draw", 2 }, { "draw", 3 } }, { { "follow", 2 } }, { }`,
		"passing": `{ { "draw", 1 }, { "draw", 2 }, { "draw", 3 } },
			{ { "pass", 1, 2 } }, { { "pass", 2, 3 } }, { { "follow", 3 } }`,
		"secret sums": `{ { "draw", 1 }, { "draw", 1 }, { "draw", 1 }, { "random", 2 }, { "random", 2 } },
			{ { "roll_own", 2 }, { "tell", 2 } }`,
	} {
		e := newEnumerator(t, fmt.Sprintf(gameFrame, 3, fiveCards, turns))
		im, farthest := newImaginer(t, e.game), 0.0
		sets := e.informationSets()
		for _, set := range sets[:min(len(sets), scaled(4))] {
			farthest = max(farthest, distance(set.chances, e.imagine(set.paths[0], im, *worlds, planted{})))
		}
		t.Logf("%s: at most %.3f from the exact distribution, in total variation", name, farthest)
		assert.Less(t, farthest, 0.1, name)
	}
}
