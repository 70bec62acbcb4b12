package repl

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/session"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

func playCommands() []Command {
	return []Command{
		{
			Name: "show", Args: "[PILE]", Summary: "show the position, or one pile or grid", run: showCommand,
			words: func(r *repl, _ []string) []string { return r.session.Components() }, takesPhrase: true,
		},
		{Name: "options", Summary: "list every option's label", run: optionsCommand},
		{
			Name: "auto", Args: "[N|turn|rest|until LUA]", Summary: "let bots play", run: autoCommand,
			words: fixedWords("turn", "round", "rest", "until"),
			Detail: "`:auto` plays one decision, and `:auto 5` plays five. `:auto turn`, `:auto 3 turns`, " +
				"`:auto round` and `:auto rest` play further. `:auto until #deck < 5` tests its Lua at each decision.",
		},
		{
			Name: "view", Args: "[SEAT|all]", Summary: "see only what one seat knows", run: viewCommand,
			words:  seatWords,
			Detail: "The picture, the log and Lua all look through that seat's eyes.",
		},
		{
			Name: "seat", Args: "[SEAT,...|all]", Summary: "play these seats; bots play the others", run: seatCommand,
			words: seatWords,
		},
		{
			Name: "bots", Args: "[A,B,...]", Summary: "say which bots play", run: botsCommand,
			words: fixedWords("random", "greedy", session.Opponent),
			Detail: "Name one bot for each seat. The last also fills any seats that are left. They play :sim and " +
				":compare too.",
		},
		{
			Name: "new", Args: "[SEED] [-p N] [--auto]", Summary: "deal a new game, under the present rules",
			run: newCommand,
			Detail: "It also takes --seed and --bots. With --auto the bots play it all, just as they do in a " +
				"simulation.",
		},
		{
			Name: "bring", Args: "CARD [to PLACE]", Summary: "bring a card to hand, or into play", run: bringCommand,
			words: cardWords, takesPhrase: true,
			Detail: "PLACE is a pile or an empty space. Without one, the card goes where such cards are dealt. " +
				"If there is no such place, it goes on top of its deck, and the turn starts again. It is a hand edit.",
		},
		{
			Name: "before", Args: "LUA", Summary: "rearrange the table before this turn", takesLua: true,
			run:    func(r *repl, a args) error { return startLua(r, a, r.session.Prompt.RunBefore) },
			Detail: "The turn is then played again, so this is how to change a card that it has already drawn.",
		},
		{Name: "reveal", Summary: "in play: turn everything face up for good", run: revealCommand},
	}
}

func showCommand(r *repl, a args) error {
	if a.text == "" {
		r.session.Keyboard.Retell()
		return r.draw()
	}
	drawn, err := r.session.DrawComponent(r.viewer(), a.text, r.terminal())
	if err == nil {
		fmt.Fprintln(r.out, strings.TrimRight(drawn, "\n"))
	}
	return err
}

func optionsCommand(r *repl, _ args) error {
	decision, err := r.session.Decision(r.viewer())
	if err == nil {
		r.drawColumns(decision.Labels())
	}
	return err
}

func autoCommand(r *repl, a args) error {
	hidden := r.session.Seats.Hidden()
	_, err := r.session.Decision(r.viewer())
	if hidden && a.text == "" && errors.Is(err, session.ErrNotYours) {
		return r.playOn(true)
	}
	span, err := spanOf(a)
	if err != nil {
		return err
	}
	moved, err := r.session.Play.Auto(r.ctx, span)
	switch {
	case moved && hidden && err == nil:
		return r.playOn(true)
	case moved:
		return r.presentAfter(err)
	case err == nil:
		r.say("That holds already.")
	}
	return withWayBack(err, r.session)
}

// spanOf reads how long :auto should go on.
func spanOf(a args) (session.Span, error) {
	number, unit := cutWord(a.text)
	switch {
	case number == "until" && unit != "":
		return session.Span{Until: unit}, nil
	case unit == "" && slices.Contains([]string{"rest", "all", "end", "game"}, number):
		return session.Span{}, nil
	case slices.Contains([]string{"turn", "round", "decision"}, number):
		number, unit = unit, number
	}
	count, err := a.count(number, 1)
	span, known := map[string]session.Span{
		"": {Decisions: count}, "decision": {Decisions: count}, "turn": {Turns: count}, "round": {Rounds: count},
	}[strings.TrimSuffix(unit, "s")]
	if err != nil || !known {
		return session.Span{}, a.wrong()
	}
	return span, nil
}

func viewCommand(r *repl, a args) error {
	seats, err := session.ParseSeats(strings.TrimPrefix(a.text, "all"))
	if err != nil {
		return err
	}
	if len(seats) > 1 {
		return a.wrong()
	}
	if err := r.session.Keyboard.SetViewer(append(seats, table.Omniscient)[0]); err != nil {
		return err
	}
	return r.present()
}

func seatCommand(r *repl, a args) error {
	if a.text == "" {
		var seats []string
		for seat := range r.session.Seats.People().All {
			seats = append(seats, table.SeatLabel(seat))
		}
		r.say("Played at the keyboard: %s.", text.List(seats))
		return nil
	}
	seats, err := session.ParseSeats(strings.TrimPrefix(a.text, "all"))
	if err != nil {
		return err
	}
	if err := r.session.Seats.SetPeople(seats); err != nil {
		return err
	}
	r.describeSeats()
	r.session.Keyboard.Retell()
	return r.playOn(false)
}

func seatWords(r *repl, _ []string) []string {
	words := []string{"all"}
	for seat := range r.session.Info().Players {
		words = append(words, table.SeatLabel(seat))
	}
	return words
}

func botsCommand(r *repl, a args) error {
	if a.text != "" {
		names := strings.FieldsFunc(a.text, func(r rune) bool { return r == ',' || r == ' ' })
		if err := r.session.Seats.SetBots(names); err != nil {
			return err
		}
	}
	names := make([]string, r.session.Info().Players)
	for seat := range names {
		names[seat] = r.session.Seats.BotAt(seat)
	}
	r.say("Bots, by seat: %s.", strings.Join(names, ", "))
	return nil
}

func cardWords(r *repl, _ []string) []string { return r.session.Reference.CardNames() }

func bringCommand(r *repl, a args) error {
	card, place := a.text, ""
	isWholeName := slices.ContainsFunc(cardWords(r, nil), func(name string) bool {
		return strings.EqualFold(name, card)
	})
	if at := strings.LastIndex(card, " to "); at >= 0 && !isWholeName {
		card, place = strings.TrimSpace(card[:at]), strings.TrimSpace(card[at+len(" to "):])
	}
	if card == "" {
		return a.wrong()
	}
	result, to, err := r.session.Prompt.Bring(strings.Trim(card, `"`), place)
	if err == nil {
		r.say("Brought %s to %s.", card, to)
	}
	return showResult(r, screenState{}, result, err)
}

func revealCommand(r *repl, a args) error {
	if !r.session.Seats.Hidden() {
		return fault.Hintf("", "everything is face up already; :view all shows it")
	}
	if !a.forced && !r.confirm("Turn every card face up, for the rest of the session?") {
		return fault.Hintf("To do so without being asked, type :reveal!", "nothing was revealed")
	}
	r.session.Seats.Reveal()
	r.tellSeed()
	return r.present()
}
