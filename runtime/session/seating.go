package session

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/progress"
)

// Opponent is the bot that people play against, unless they name another or one has been trained.
const Opponent = "mcts:200"

// quickOpponent takes its place at a large table in the browser, where dozens of bots may answer each move.
const quickOpponent = "mcts:20"

// Seating says which seats people play, which bots play the others, and whether secrets are kept.
type Seating struct {
	s *Session
	// named lists the people's seats as they were asked for, and people is the set in this game.
	named  []int
	people table.Seats
	bots   []string
	hidden bool
	// host is nil unless the game is being hosted.
	host Host
	// alwaysAsked is as for a timeline.
	alwaysAsked table.Seats
}

// Host is a table at which guests share the session. While there is one, it says who is a person, and it
// moves the bots: [Play.UntilPerson] and [Play.UntilChoice] do nothing.
type Host interface {
	// People returns the seats that no bot is playing now.
	People() table.Seats
	// SetPeople keeps some seats for people, and hands the others to bots.
	SetPeople(seats table.Seats)
}

// ParseSeats reads a list such as "1,3" or "P2" as seats from 0.
func ParseSeats(list string) (seats []int, err error) {
	for _, word := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		seat, err := strconv.Atoi(strings.TrimLeft(word, "Pp"))
		if err != nil || seat < 1 || seat > table.MaxSeats {
			return nil, fault.Usagef("a seat is a number from 1, or a name such as P2, not %q", word)
		}
		seats = append(seats, seat-1)
	}
	return seats, nil
}

// check reports whether the people and bots can play a game.
func (g *Seating) check(game *script.Game) error {
	players := game.Definition().Players
	for _, seat := range g.named {
		if seat < 0 || seat >= players {
			return fault.Usagef("there is no seat %d in a game of %s; ask for more with -p",
				seat+1, text.Counted(players, "player"))
		}
	}
	return checkBots(g.bots, game)
}

func (g *Seating) checkSeat(seat int) error {
	if players := g.s.players(); seat < 0 || seat >= players {
		return fault.Hintf("", "there are only %s", text.Counted(players, "seat"))
	}
	return nil
}

// reseat applies the seating to the open game.
func (g *Seating) reseat() {
	g.people = 0
	for _, seat := range g.named {
		g.people |= table.Only(seat)
	}
	if g.people == 0 {
		g.people = table.AllSeats(g.s.players())
	}
	g.s.timeline.AlwaysAsked = g.alwaysAsked
	hasOpponent := len(g.bots) == 0 && g.people != table.AllSeats(g.s.players())
	if hasOpponent || g.s.learner.game != nil {
		g.s.learner.start(g.s.RuleEditor.baseline, g.s.players())
	}
}

// People returns the seats that are played at the keyboard.
func (g *Seating) People() table.Seats { return g.people }

// isPerson reports whether a person plays a seat, at the keyboard or as a guest.
func (g *Seating) isPerson(seat int) bool {
	if g.host != nil {
		return g.host.People().Has(seat)
	}
	return g.people.Has(seat)
}

// SetPeople gives some seats to people, and the others to bots. No seats means all of them.
func (g *Seating) SetPeople(seats []int) error {
	if g.hidden {
		return refuseHidden("changing seats")
	}
	for _, seat := range seats {
		if err := g.checkSeat(seat); err != nil {
			return err
		}
	}
	g.named = slices.Clone(seats)
	g.reseat()
	if g.host != nil {
		g.host.SetPeople(g.people)
	}
	g.s.noteChange()
	return nil
}

// AskAlways makes play stop at every later decision of some seats, even one that they can only
// pass, so that nobody can tell from the wait who has a response.
func (g *Seating) AskAlways(seats table.Seats) {
	g.alwaysAsked = seats
	if g.s.IsOpen() {
		g.reseat()
	}
}

// SetHost hands the seating to a host, or takes it back if that is nil.
func (g *Seating) SetHost(host Host) { g.host = host }

// Hidden reports whether people see only what their seats know.
func (g *Seating) Hidden() bool { return g.hidden }

// Reveal ends the secrecy for the rest of the session.
func (g *Seating) Reveal() {
	g.hidden = false
	g.s.Keyboard.reset()
	g.s.noteRewrite()
}

// mayLook refuses a viewer whose view may not be shown.
func (g *Seating) mayLook(viewer int) error {
	if viewer != table.Omniscient {
		if err := g.checkSeat(viewer); err != nil {
			return err
		}
	}
	if g.hidden && (viewer == table.Omniscient || !g.people.Has(viewer)) {
		return refuseHidden("another view")
	}
	return nil
}

// IsLearning reports whether a learner is still being trained in the background.
func (g *Seating) IsLearning() bool { return g.s.learner.ready() == nil && g.s.learner.trained != nil }

// SetBots names the bots, as after --bots.
func (g *Seating) SetBots(names []string) error {
	if err := checkBots(names, g.s.Game()); err != nil {
		return err
	}
	g.bots = slices.Clone(names)
	g.s.noteChange()
	return nil
}

// BotAt names the bot that plays a seat, when a bot does.
func (g *Seating) BotAt(seat int) string {
	names := g.playing()
	return names[min(seat, len(names)-1)]
}

// playing names the bots that play the open game.
func (g *Seating) playing() []string {
	switch {
	case len(g.bots) > 0:
		return g.bots
	case len(g.named) == 0 && g.host == nil:
		return []string{bot.Random.Name}
	case g.host != nil && g.s.players() > timeline.LargeTableSeats:
		return []string{quickOpponent}
	case g.s.learner.ready() != nil:
		return []string{g.s.learner.ready().Name}
	}
	return []string{Opponent}
}

// kinds returns a bot for each seat, by the names that [Seating.playing] gave. It trains any that must learn.
func (g *Seating) kinds(ctx context.Context, names []string) ([]bot.Kind, error) {
	game, trained := g.s.Game(), g.s.learner.ready()
	if len(g.bots) == 0 && trained != nil && names[0] == trained.Name {
		return slices.Repeat([]bot.Kind{trained.Kind}, g.s.players()), nil
	}
	reader := lineup.Reader{Game: game, Trained: func(name lineup.Learned) (bot.Kind, error) {
		trainer := &lineup.Trainer{Seed: lineup.DefaultSeed, Cache: learn.UserCache(), Progress: &progress.Bar{}}
		erase := g.s.showProgress(trainer.Progress)
		defer erase()
		kind := trainer.OnFirstUse(ctx, game, name)
		_, err := kind.New(game)
		return kind, err
	}}
	kinds, err := reader.Parse(names)
	for err == nil && len(kinds) < g.s.players() {
		kinds = append(kinds, kinds[len(kinds)-1])
	}
	return kinds, err
}

// checkBots refuses names that are no bots of a game. It trains none.
func checkBots(names []string, game *script.Game) error {
	players := game.Definition().Players
	if len(names) > players {
		return fault.Usagef("%d bots are named, but there are only %s", len(names), text.Counted(players, "seat"))
	}
	_, err := lineup.Parse(names, game)
	return err
}
