package host

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"houserules/runtime/session/playtest"
	"houserules/runtime/text"
)

// The limits on what a person can leave. Lengths are in characters.
const (
	maxNameLength = 24
	maxNoteLength = 1000
	// maxFeedback bounds one person's notes and ratings in one game.
	maxFeedback = 200
)

// SetName gives the name by which the others see a seat's player.
func (h *Host) SetName(seat int, name string) error {
	name = strings.Join(strings.Fields(name), " ")
	if seat == Designer {
		return errors.New("only a seat has a name")
	}
	if utf8.RuneCountInString(name) > maxNameLength {
		return fmt.Errorf("a name can have at most %d characters", maxNameLength)
	}
	return h.act(func() error {
		h.state.Seats[seat].Name = text.Line(name)
		return nil
	})
}

// AddNote keeps a remark on this moment of the game. Only its author and the designer see it.
func (h *Host) AddNote(seat int, note string) error {
	note = strings.TrimSpace(note)
	if note == "" || utf8.RuneCountInString(note) > maxNoteLength {
		return fmt.Errorf("a note has from 1 to %s characters", text.Count(maxNoteLength))
	}
	return h.keepFeedback(seat, playtest.Entry{Kind: playtest.Note, Text: note})
}

// Rate keeps a person's rating of a game that is over.
func (h *Host) Rate(seat, stars int) error {
	if stars < 1 || stars > playtest.MostStars {
		return fmt.Errorf("a rating is from 1 to %d", playtest.MostStars)
	}
	return h.keepFeedback(seat, playtest.Entry{Kind: playtest.Rating, Stars: stars})
}

func (h *Host) keepFeedback(seat int, entry playtest.Entry) error {
	return h.act(func() error {
		entry.Seat, entry.Turn = journalSeat(seat), h.session.Turn()
		if seat != Designer {
			entry.Name = h.state.Seats[seat].Name
		}
		remarks := 0
		for _, earlier := range h.recorder.journal.Entries {
			if earlier.Seat == entry.Seat && earlier.Kind != playtest.Choice {
				remarks++
			}
		}
		switch {
		case seat >= h.players():
			return errors.New("your seat is not in this game")
		case entry.Kind == playtest.Rating && h.session.PendingInfo() != nil:
			return errors.New("a game can be rated once it is over")
		case remarks >= maxFeedback:
			return fmt.Errorf("one person can leave at most %d notes and ratings in a game", maxFeedback)
		}
		h.recorder.note(entry)
		return nil
	})
}
