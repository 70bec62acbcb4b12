package repl

import (
	"context"
	"errors"
	"strings"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// Opponent is the bot that people play against, unless they name another.
const Opponent = "mcts:200"

func playCommands() []Command {
	return []Command{
		{
			Name: "show", Args: "[PILE]", Summary: "show the position, or one pile or grid", run: (*repl).show,
			words: func(r *repl, _ []string) []string { labels, _ := r.components(); return labels },
		},
		{Name: "options", Summary: "list every option's label", run: (*repl).listOptions},
		{
			Name: "auto", Args: "[N|turn|rest|until LUA]", Summary: "let bots play", run: (*repl).auto,
			words:  fixedWords("turn", "round", "rest", "until"),
			Detail: "They play one decision, or N; `turn`, `3 turns` or `round`; the `rest`; or `until #deck < 5`, which is tested at each decision.",
		},
		{
			Name: "hint", Args: "[N]", Summary: "rank the options by chance of winning", run: (*repl).hint,
			Detail: "It plays N games (1,000) from here, using only what the deciding seat knows.",
		},
		{
			Name: "why", Args: "OPTION", Summary: "name the rule that forbids an option", run: (*repl).why, words: labelWords,
			Detail: "Give a label, or some of its parts. A number means that line of the menu.",
		},
		{
			Name: "view", Args: "[SEAT|all]", Summary: "see only what one seat knows", run: (*repl).view, words: seatWords,
			Detail: "The picture, the log and Lua all look through that seat's eyes.",
		},
		{
			Name: "seat", Args: "[SEAT,...|all]", Summary: "play these seats; bots play the others", run: (*repl).seat, words: seatWords,
		},
		{
			Name: "bots", Args: "[A,B,...]", Summary: "say which bots play", run: (*repl).setBots, words: fixedWords("random", "greedy", Opponent),
			Detail: "One for each seat, as after --bots; the last fills the other seats. They also play :sim and :compare.",
		},
		{
			Name: "new", Args: "[SEED] [-p N] [--auto]", Summary: "deal a new game, under the present rules", run: (*repl).newDeal,
			Detail: "It also takes --seed and --bots. With --auto the bots play it all, just as they do in a simulation.",
		},
		{
			Name: "before", Args: "LUA", Summary: "rearrange the table before this turn", run: (*repl).before,
			Detail: "The turn is then played again, so this is how to change a card that it has already drawn.",
		},
		{Name: "reveal", Summary: "in play: turn everything face up for good", run: (*repl).reveal},
	}
}

func (r *repl) choose(option match.Option) error {
	if err := r.session.Choose(option.Label); err != nil {
		return r.blameChange(err)
	}
	return r.presentAfter(r.letBotsPlay())
}

// playingBots names the bots that play this game.
func (r *repl) playingBots() []string {
	if len(r.Bots) == 0 && len(r.People) > 0 {
		return []string{Opponent}
	}
	return r.Bots
}

func botAt(names []string, seat int) string {
	if len(names) == 0 {
		return bot.Random.Name
	}
	return names[min(seat, len(names)-1)]
}

// kindsBySeat returns a bot for each seat of a game.
func kindsBySeat(names []string, game *script.Game) ([]bot.Kind, error) {
	players := game.Definition().Players
	if len(names) > players {
		return nil, fault.Usagef("%d bots are named, but there are only %s", len(names), counted(players, "seat"))
	}
	bySeat := make([]string, players)
	for seat := range bySeat {
		bySeat[seat] = botAt(names, seat)
	}
	return lineup.Parse(bySeat, game)
}

func (r *repl) setBots(a args) error {
	if a.text != "" {
		names := strings.FieldsFunc(a.text, func(r rune) bool { return r == ',' || r == ' ' })
		if _, err := kindsBySeat(names, r.game()); err != nil {
			return err
		}
		r.Bots = names
	}
	names := make([]string, r.players())
	for seat := range names {
		names[seat] = botAt(r.playingBots(), seat)
	}
	r.say("Bots, by seat: %s.", strings.Join(names, ", "))
	return nil
}

// letBotsPlay plays on until a person must decide.
func (r *repl) letBotsPlay() error {
	if pending := r.session.Pending(); pending == nil || r.people.Has(pending.Seat) {
		return nil
	}
	return r.autoPlay(func() (bool, error) { return true, nil })
}

// autoPlay lets bots play every seat, until stop says so at the decision of a person.
func (r *repl) autoPlay(stop func() (bool, error)) error {
	kinds, err := kindsBySeat(r.playingBots(), r.game())
	if err != nil {
		return err
	}
	guesses := countGuesses(kinds)
	defer func() {
		if count := guesses(); count > 0 && r.Hidden {
			r.warn("a bot chose at random, as it found no deal that fitted what it had seen.")
		} else if count > 0 {
			r.warn("bots made %s at random, as they found no deal that fitted what they had seen. A hand edit in the middle of a turn does that.", counted(count, "decision"))
		}
	}()
	err = r.session.Auto(r.ctx, kinds, func() (bool, error) {
		if !r.people.Has(r.session.Pending().Seat) {
			return false, nil
		}
		return stop()
	})
	if errors.Is(err, context.Canceled) {
		return err
	}
	return r.blameChange(err)
}

// countGuesses returns a function that counts the decisions which bots of these kinds could not search.
func countGuesses(kinds []bot.Kind) func() int {
	var bots []bot.Bot
	for seat, kind := range kinds {
		kinds[seat].New = func(game match.Game) (bot.Bot, error) {
			made, err := kind.New(game)
			bots = append(bots, made)
			return made, err
		}
	}
	return func() (count int) {
		for _, made := range bots {
			if guesser, counts := made.(interface{ Guesses() int }); counts {
				count += guesser.Guesses()
			}
		}
		return count
	}
}

func (r *repl) auto(a args) error {
	if r.session.Outcome() != nil {
		_, err := r.needDecision()
		return err
	}
	if r.sharesKeyboard() && a.text != "" && a.text != "rest" {
		return faultf("Use :auto for your own decision, or :auto rest.", "a bot cannot decide for another person")
	}
	if r.decision() == nil && r.Hidden && a.text == "" {
		return r.presentAfter(r.letBotsPlay())
	}
	stop, err := r.stopFor(a)
	if err != nil {
		return err
	}
	before := r.session.Len()
	if err = r.autoPlay(stop); r.session.Len() == before {
		if err == nil {
			r.say("That holds already.")
		}
		return err
	}
	if r.session.Outcome() != nil {
		r.routed = r.session.Len()
	}
	return r.presentAfter(err)
}

// stopFor reads how long :auto should go on.
func (r *repl) stopFor(a args) (func() (bool, error), error) {
	first, rest := cutWord(a.text)
	switch {
	case first == "until" && rest != "":
		return r.condition(rest)
	case rest == "" && (first == "rest" || first == "all" || first == "end" || first == "game"):
		return func() (bool, error) { return false, nil }, nil
	case first == "turn" || first == "round" || first == "decision":
		first, rest = rest, first
	}
	count, err := a.count(first, 1)
	m, asked := r.session.Match(), 0
	turn, round := m.Turns, m.Round
	stop := map[string]func() bool{
		"":      func() bool { asked++; return asked > count },
		"turn":  func() bool { return m.Turns-turn >= count },
		"round": func() bool { return m.Round-round >= count },
	}[strings.TrimPrefix(strings.TrimSuffix(rest, "s"), "decision")]
	if err != nil || stop == nil {
		return nil, a.wrong()
	}
	return func() (bool, error) { return stop(), nil }, nil
}

// playAsSimulated plays a game that has just begun. A simulation also puts the decisions with no
// option to its bots, which a session does not, so the game is played there and then copied.
func (r *repl) playAsSimulated() error {
	kinds, err := kindsBySeat(r.playingBots(), r.game())
	if err != nil {
		return err
	}
	seated, err := (&sim.Arm{Game: r.game(), Bots: kinds}).Seat()
	if err != nil {
		return err
	}
	played := &copier{}
	seated.Begin(r.session.Record().Seed, 0)
	seated.Match.Observe(match.Observer{Chose: func(_ *match.Match, _ *match.Decision, choice match.Choice) {
		played.choices = append(played.choices, choice)
	}})
	for m := seated.Match; !m.Over() && played.failure == nil; {
		if played.failure = r.ctx.Err(); played.failure == nil {
			played.failure = m.PlayStep()
		}
	}
	for seat := range kinds {
		kinds[seat] = bot.Kind{New: func(match.Game) (bot.Bot, error) { return played, nil }}
	}
	err = r.session.Auto(r.life, kinds, func() (bool, error) { return r.session.Match().Decisions >= len(played.choices), nil })
	if r.routed = r.session.Len(); err == nil {
		err = played.failure
	}
	return advised(err, "The game stands at the last decision before that. :undo steps back, and :log tells it all.")
}

// copier is a bot that repeats the choices of a game, which may have ended in a failure.
type copier struct {
	choices []match.Choice
	failure error
}

func (*copier) Sit(*match.Match, int, uint64) {}

func (c *copier) Decide(m *match.Match, _ *match.Decision) (match.Choice, error) {
	return c.choices[m.Decisions], nil
}
