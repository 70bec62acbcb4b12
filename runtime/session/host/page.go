package host

import (
	"cmp"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/session"
	"houserules/runtime/session/playtest"
)

// maxExplained is the most options for whose words help is sought.
const maxExplained = 20

// Page is all that one person is shown, but for the log. A guest's holds nothing that their seat may not know.
type Page struct {
	Title    string   `json:"title"`
	Variants []string `json:"variants,omitempty"`
	// Rules changes whenever the rulebook does.
	Rules string `json:"rules"`
	// Deal changes when another game begins.
	Deal int `json:"deal"`
	// Seat is whose page it is: a seat from 0, or the [Designer].
	Seat int `json:"seat"`
	// Table is nil for a seat that this game does not have. It has options only if there is a Question.
	Table    *picture.View `json:"table"`
	When     string        `json:"when"`
	Players  []Player      `json:"players"`
	Question *Question     `json:"question,omitempty"`
	// Held lists the viewer's answers in a simultaneous choice that others have yet to make.
	Held []string `json:"held,omitempty"`
	// Deciding is the seat that play waits for, if the viewer may know.
	Deciding *int      `json:"deciding,omitempty"`
	Bots     BotsState `json:"bots"`
	// Stopped reports that the rules have failed.
	Stopped bool             `json:"stopped,omitempty"`
	Outcome *session.Outcome `json:"outcome,omitempty"`
	// Notes and Rating are the person's own. The designer has everyone's notes.
	Notes  []Note `json:"notes,omitempty"`
	Rating int    `json:"rating,omitempty"`
	// Dashboard is for the designer alone.
	Dashboard *Dashboard `json:"dashboard,omitempty"`
}

// Player is who sits in a seat.
type Player struct {
	Name   string `json:"name,omitempty"`
	Person bool   `json:"person,omitempty"`
}

// Question is a decision that the page can answer.
type Question struct {
	// ID must come back with the answer.
	ID   string `json:"id"`
	Seat int    `json:"seat"`
	// Secret reports that the others will not see the choice as it is made.
	Secret bool `json:"secret,omitempty"`
	// Empty reports that the seat can only pass, and is asked so that the others cannot tell.
	Empty bool `json:"empty,omitempty"`
	// Help says what each kind of option does, by its name, and what an option's one word means.
	Help map[string]string `json:"help,omitempty"`
}

// Note is a remark on a moment of the game.
type Note struct {
	Seat int    `json:"seat"`
	Turn int    `json:"turn"`
	Text string `json:"text"`
}

// snapshot makes what an audience is shown now. all holds every audience that follows the game.
func (h *Host) snapshot(to audience, all map[audience]bool) *snapshot {
	page := h.frame(to.seat)
	if to.viewer >= h.players() && to.seat != Designer {
		return &snapshot{page: page}
	}
	viewer := to.viewer
	if viewer >= h.players() {
		viewer = Designer
	}
	viewErr := h.addView(page, viewer)
	log, logErr := h.logs.of(h.session, viewer)
	h.addFeedback(page)
	if to.seat == Designer {
		page.Dashboard = h.dashboard(all, cmp.Or(viewErr, logErr))
	}
	return &snapshot{page: page, log: log}
}

// frame returns a page with all that does not depend on the position.
func (h *Host) frame(seat int) *Page {
	texts := h.texts()
	page := &Page{
		Title: texts.title, Variants: texts.inForce, Rules: texts.version, Deal: h.session.Deals(), Seat: seat,
		Bots: h.state.Bots, Stopped: h.isStopped(),
	}
	for _, state := range h.state.Seats[:h.players()] {
		page.Players = append(page.Players, Player{Name: state.Name, Person: state.Person})
	}
	return page
}

// addView adds the table and any question. It returns a fault in the game's own picture.
func (h *Host) addView(page *Page, viewer int) error {
	asked, now := viewer, h.session.PendingInfo()
	if viewer == Designer {
		asked = h.session.Deciding()
	} else {
		page.Held = h.heldLabels(viewer)
	}
	err := h.atQuestion(asked, func(pending *session.PendingInfo) error {
		if h.isAutomatic(pending) {
			return nil
		}
		view, err := h.session.View(viewer)
		page.show(view)
		page.Question = h.question(pending, view.Table)
		return err
	})
	if page.Question != nil {
		page.Held = nil
		return err
	}

	view, err := h.session.View(viewer)
	page.show(view)
	page.Table.Options = nil
	if now != nil && (viewer == Designer || !h.isPrivate(now)) {
		page.Deciding = &now.Seat
	}
	return err
}

func (p *Page) show(view session.View) {
	p.Table, p.When, p.Outcome = view.Table, view.When, view.Outcome
}

func (h *Host) question(pending *session.PendingInfo, table *picture.View) *Question {
	if pending.Empty {
		table.Options = []picture.Option{{Label: match.PassLabel, Name: match.PassLabel}}
	}
	question := &Question{
		ID: h.questionID(pending), Seat: pending.Seat, Secret: pending.Secrecy != match.Open, Empty: pending.Empty,
		Help: map[string]string{},
	}
	for _, option := range table.Options {
		words := []string{option.Name}
		if len(option.Parts) == 1 && option.Parts[0].ID == "" && len(table.Options) <= maxExplained {
			words = append(words, option.Parts[0].Text)
		}
		for _, word := range words {
			help := h.texts().help(word)
			if help != "" {
				question.Help[word] = help
			}
		}
	}
	return question
}

func (h *Host) addFeedback(page *Page) {
	own := journalSeat(page.Seat)
	page.Rating = h.recorder.journal.Ratings()[own]
	for _, entry := range slices.Backward(h.recorder.journal.Notes()) {
		if entry.Seat == own || own == playtest.Designer {
			page.Notes = append(page.Notes, Note{Seat: entry.Seat - 1, Turn: entry.Turn, Text: entry.Text})
		}
	}
}
