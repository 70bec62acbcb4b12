package host

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/session"
	"houserules/runtime/session/timeline"
	"houserules/runtime/text"
)

const (
	// maxAdvice bounds the options that a hint ranks.
	maxAdvice = 8
	// largeTableHintGames keeps a hint short where games are long, since guests cannot move meanwhile.
	largeTableHintGames = 200
)

// Controls is what only the designer may do. A method that returns a string gives a remark to show, or "".
type Controls struct{ h *Host }

// Controls returns the designer's controls.
func (h *Host) Controls() Controls { return Controls{h} }

// act is [Host.act] for the designer, any of whose actions stops the bots from playing the game out.
func (c Controls) act(change func(s *session.Session) (string, error)) (remark string, err error) {
	err = c.h.act(func() (err error) {
		c.h.playingOut = false
		remark, err = change(c.h.session)
		return err
	})
	return remark, err
}

func (c Controls) do(change func(s *session.Session) error) error {
	_, err := c.act(func(s *session.Session) (string, error) { return "", change(s) })
	return err
}

// Undo takes back a move. While bots are playing it goes back to the last that a person made, since they
// would only make their own again.
func (c Controls) Undo() (string, error) {
	return c.travel(func(t *session.Travel) (session.TravelResult, error) { return t.Undo(Designer, 1) })
}

// Redo plays again the first move that was taken back.
func (c Controls) Redo() (string, error) {
	return c.travel(func(t *session.Travel) (session.TravelResult, error) { return t.Redo(Designer, 1) })
}

// Jump takes the game to where it stood after some moves. The later ones can be played again until it goes
// another way.
func (c Controls) Jump(move int) (string, error) {
	return c.travel(func(t *session.Travel) (session.TravelResult, error) {
		events, err := eventsAfter(t.Moves(), move)
		if err != nil {
			return session.TravelResult{}, err
		}
		return t.JumpToEvent(events)
	})
}

func (c Controls) travel(move func(t *session.Travel) (session.TravelResult, error)) (string, error) {
	return c.act(func(s *session.Session) (string, error) {
		result, err := move(&s.Travel)
		c.h.keepLaterMoves()
		return asNote(result.Warning()), err
	})
}

// eventsAfter returns the number of events at the decision that follows some moves.
func eventsAfter(moves []session.Move, count int) (int, error) {
	switch {
	case count < 0 || count > len(moves) || len(moves) == 0:
		return 0, fmt.Errorf("the game has %s", text.Counted(len(moves), "move"))
	case count == len(moves):
		return moves[count-1].Event + 1, nil
	}
	return moves[count].Event, nil
}

// PageAt returns a viewer's page as it stood after some moves. The game does not move, and no guest can tell.
func (c Controls) PageAt(viewer, move int) (update *Update, err error) {
	err = c.h.withLock(func() error {
		moves := c.h.session.Travel.Moves()
		events, err := eventsAfter(moves, move)
		if err != nil {
			return err
		}
		view, err := c.h.session.ViewAt(viewer, events)
		if view.Table == nil {
			return err
		}
		update = &Update{Page: c.h.frame(Designer)}
		update.Page.show(view)
		update.Page.Table.Options = nil
		if move > 0 && moves[move-1].Seat >= 0 {
			last := moves[move-1]
			update.Lines = []picture.Line{{Text: table.SeatLabel(last.Seat) + ": " + last.Label}}
		}
		return nil
	})
	return update, err
}

// SetBotsPlaying starts or pauses the bots in the empty seats.
func (c Controls) SetBotsPlaying(playing bool) error {
	return c.do(func(*session.Session) error {
		c.h.state.Bots = BotsPaused
		if playing {
			c.h.state.Bots = BotsPlaying
		}
		return nil
	})
}

// BotMove has a bot make the pending decision, whoever's it is.
func (c Controls) BotMove(ctx context.Context) error {
	return c.do(func(s *session.Session) error {
		asked := 0
		return s.Play.Bots(ctx, func() (bool, error) {
			asked++
			return asked > 1, nil
		})
	})
}

// PlayOut has bots play every seat, until the game ends or the designer does anything else.
func (c Controls) PlayOut() error {
	return c.do(func(s *session.Session) error {
		c.h.playingOut = s.PendingInfo() != nil
		return nil
	})
}

// Advice is an option, with its seat's chance of winning.
type Advice struct {
	Label string `json:"label"`
	Wins  string `json:"wins"`
}

// Hint ranks the best options of the pending decision, from what its seat knows.
func (c Controls) Hint(ctx context.Context) (advice []Advice, err error) {
	err = c.h.withLock(func() error {
		games := 0
		if c.h.players() > timeline.LargeTableSeats {
			games = largeTableHintGames
		}
		hints, err := c.h.session.Hint(ctx, Designer, games)
		for _, row := range hints.Rows[:min(len(hints.Rows), maxAdvice)] {
			wins := fmt.Sprintf("%.0f%% (%.0f to %.0f)", 100*row.Win, 100*row.Low, 100*row.High)
			advice = append(advice, Advice{Label: row.Label, Wins: wins})
		}
		return err
	})
	return advice, err
}

// SetPerson keeps a seat for a person, or hands it to its bot.
func (c Controls) SetPerson(seat int, person bool) error {
	return c.do(func(*session.Session) error {
		if seat < 0 || seat >= c.h.players() {
			return fmt.Errorf("there are only %s", text.Counted(c.h.players(), "seat"))
		}
		c.h.state.Seats[seat].Person = person
		return nil
	})
}

// SetVariant adds or drops one of the variants that the [Dashboard] lists.
func (c Controls) SetVariant(id string, on bool) (string, error) {
	return c.act(func(s *session.Session) (string, error) {
		if !slices.ContainsFunc(c.h.texts().allVariants(), func(variant Variant) bool { return variant.Name == id }) {
			return "", fmt.Errorf("there is no variant %q", id)
		}
		if on {
			return describe(s.RuleEditor.AddVariant(id))
		}
		return describe(s.RuleEditor.DropVariant(id))
	})
}

// SetParam changes a param.
func (c Controls) SetParam(name, value string) (string, error) {
	return c.act(func(s *session.Session) (string, error) { return describe(s.RuleEditor.Set(name, value)) })
}

// Reload moves the game to the files as they are now.
func (c Controls) Reload() (string, error) {
	return c.act(func(s *session.Session) (string, error) {
		c.h.reloadFault = nil
		return describeAll(s.Files.ReloadAll())
	})
}

func asNote(warning string) string {
	if warning == "" {
		return ""
	}
	return "Note: " + warning
}

func describeAll(changes []session.Change, err error) (string, error) {
	var remarks []string
	for _, change := range changes {
		remark, _ := describe(change, nil)
		remarks = append(remarks, remark)
	}
	return strings.Join(remarks, "\n"), err
}

func describe(change session.Change, err error) (string, error) {
	if err != nil {
		return "", err
	}
	lines := []string{"Changed: " + change.Headline()}
	for _, remark := range change.Remarks {
		if remark.Kind.IsWarning() {
			remark.Text = asNote(remark.Text)
		}
		lines = append(lines, remark.Text)
	}
	return strings.Join(lines, "\n"), nil
}

// Deal begins another game under the rules in force. An empty seed means a new one.
func (c Controls) Deal(seed string, players int) error {
	number := session.FreshSeed()
	if strings.TrimSpace(seed) != "" {
		given, err := strconv.ParseUint(strings.TrimSpace(seed), 10, 64)
		if err != nil {
			return errors.New("a seed is a whole number")
		}
		number = given
	}
	return c.do(func(s *session.Session) error {
		_, err := s.Deal(number, players)
		return err
	})
}

// Open opens the text of a saved game. The bots wait, so that it can be looked at.
func (c Controls) Open(saved string) (string, error) {
	return c.act(func(s *session.Session) (string, error) {
		opened, err := s.LoadText("the saved game", saved)
		if err != nil {
			return "", err
		}
		c.h.state.Bots = BotsWaiting
		if opened.Fault != nil {
			c.h.fail(opened.Fault)
		}
		return strings.Join(opened.Notes, "\n"), nil
	})
}
