package repl

import (
	"errors"
	"fmt"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/picture/textview"
	"houserules/runtime/play/table"
	"houserules/runtime/session"
	"houserules/runtime/text"
	"houserules/runtime/text/progress"
)

// mostNews is how many lines of the log are shown unasked.
const mostNews = 30

// presenter draws the session for whoever is at the keyboard.
type presenter struct {
	printer
	console console
	session *session.Session
	// onScreen is the picture just above the prompt, which a choice that leaves it as it is need not repeat.
	onScreen string
	// picked holds the labels that are left of an option that is being picked part by part.
	picked []string
	// told is the version of the session whose news was last drawn, and listed that of the last menu.
	told, listed int
}

func (p *presenter) viewer() int { return p.session.Keyboard.Viewer() }

func (p *presenter) terminal() textview.Terminal { return textview.Terminal{Colour: p.colour} }

// decision returns the pending decision if the viewer may see it, or nil.
func (p *presenter) decision() *session.Decision {
	if !p.session.IsOpen() {
		return nil
	}
	decision, _ := p.session.Decision(p.viewer())
	return decision
}

// showProgress draws a bar at a terminal, unless a line is being typed there.
func (p *presenter) showProgress(bar *progress.Bar) (erase func()) {
	if p.capturing {
		return func() {}
	}
	return p.console.showProgress(bar)
}

// present shows what has happened, the table and the decision, once the right person is looking.
func (p *presenter) present() error {
	guesses := p.session.Play.TakeGuesses()
	if guesses > 0 && p.session.Seats.Hidden() {
		p.warn("a bot ignored a clue or chose at random, as it found no deal that fitted what it had seen.")
	} else if guesses > 0 {
		p.warn("bots ignored a clue or chose at random at %s, as they found no deal that fitted what they had "+
			"seen. A hand edit in the middle of a turn does that.", text.Counted(guesses, "decision"))
	}
	keyboard := &p.session.Keyboard
	keyboard.Route()
	for next, waiting := keyboard.Next(); waiting; next, waiting = keyboard.Next() {
		if p.console.interactive() {
			p.console.clear()
			return nil
		}
		if next != p.viewer() {
			p.say("The keyboard passes to %s.", table.SeatLabel(next))
		}
		keyboard.HandOver()
	}
	return p.draw()
}

// presentAfter shows where play has come to, and returns whatever stopped it.
func (p *presenter) presentAfter(err error) error {
	return errors.Join(p.present(), withWayBack(err, p.session))
}

func (p *presenter) awaitsHandover() bool {
	p.session.Lock()
	defer p.session.Unlock()
	_, waiting := p.session.Keyboard.Next()
	return waiting
}

// handOver answers the Enter that gives the keyboard to the next seat, or lets it go on again.
func (p *presenter) handOver() error {
	keyboard, before := &p.session.Keyboard, p.viewer()
	p.console.clear()
	p.onScreen = ""
	keyboard.HandOver()
	if _, waiting := keyboard.Next(); !waiting {
		return p.draw()
	}
	if p.viewer() != before {
		p.say("%s, you were asked, but had no choice to make.", table.SeatLabel(p.viewer()))
	}
	return nil
}

func (p *presenter) draw() error {
	p.picked, p.told = nil, p.session.Version()
	news, newsErr := p.session.Keyboard.News()
	if extra := len(news) - mostNews; extra > 0 {
		p.note("(%s before these: see :log)", text.Counted(extra, "line"))
		news = news[extra:]
	}
	p.drawLog(news)
	view, err := p.session.View(p.viewer())
	if view.Table == nil {
		return errors.Join(newsErr, err)
	}
	drawn := p.terminal().Draw(view.Table)
	if drawn != p.onScreen || view.Outcome != nil {
		fmt.Fprint(p.out, "\n"+drawn)
	}
	p.onScreen = drawn
	p.block(normal, "")
	if view.Outcome != nil {
		p.drawOutcome(view.Outcome)
	} else {
		p.drawDecision()
	}
	return errors.Join(newsErr, withWayBack(err, p.session))
}

func (p *presenter) drawLog(lines []picture.Line) {
	for _, line := range lines {
		if line.Turn {
			p.block(cyan, line.Text)
		} else {
			p.say("  %s", line.Text)
		}
	}
}

func (p *presenter) drawDecision() {
	decision, when := p.decision(), p.session.When()
	switch {
	case decision != nil:
		heading := fmt.Sprintf("%s: %s to choose", when, table.SeatLabel(decision.Seat))
		if decision.Secrecy != match.Open {
			heading += ", in secret"
		}
		p.block(bold, wrap(heading))
		p.drawMenu()
	case p.session.Seats.Hidden():
		p.block(bold, when+": the bots have been stopped. :auto lets them go on.")
	default:
		p.block(bold, fmt.Sprintf("%s: not %s's decision. :auto plays it; :view all shows it.", when,
			table.SeatLabel(p.viewer())))
	}
}

// menu returns the numbered lines of the pending decision, as far as it has been picked.
func (p *presenter) menu() []entry { return menuOf(onOffer(p.decision(), p.picked)) }

func (p *presenter) drawMenu() {
	p.listed = p.session.Version()
	p.drawColumns(numbered(p.menu()))
}

func (p *presenter) drawOutcome(outcome *session.Outcome) {
	if p.session.Seats.Hidden() {
		defer p.tellSeed()
	}
	turns := text.Counted(outcome.Turns, "turn")
	if outcome.Ending == "" {
		p.block(bold, fmt.Sprintf("Game over: unfinished at the limit of %s.", turns))
		return
	}
	heading := fmt.Sprintf("Game over after %s: %s. %s", turns, outcome.Ending, outcome.Doc)
	p.block(bold, wrap(strings.TrimSpace(heading)))
	var scores, winners, sums []string
	for seat, score := range outcome.Scores {
		total := table.SeatLabel(seat) + " " + text.Number(score.Total)
		scores = append(scores, total)
		if score.Won {
			winners = append(winners, table.SeatLabel(seat))
		}
		if len(score.Parts) > 0 {
			sums = append(sums, text.Wrap(total+" = "+sumOf(score), textview.Columns, "  ", "      "))
		}
	}
	verdict := text.List(winners) + " win."
	switch {
	case len(winners) == 0:
		verdict = "Nobody wins."
	case len(winners) == 1:
		verdict = winners[0] + " wins."
	case outcome.Shared:
		verdict = text.List(winners) + " share the win."
	}
	p.say("Scores: %s. %s", strings.Join(scores, ", "), verdict)
	if len(sums) > 0 {
		p.block(normal, strings.Join(sums, ""))
	} else if outcome.Scoring != "" {
		p.say("  %s", outcome.Scoring)
	}
}

// tellSeed gives the seed that was kept secret during play.
func (p *presenter) tellSeed() { p.note("The seed of this deal is %d.", p.session.Info().Seed) }

// sumOf writes a score's parts as a sum: "property 12 + bonuses 5 - debts 4".
func sumOf(score session.Score) string {
	var sum strings.Builder
	for i, part := range score.Parts {
		points := part.Points
		if i > 0 && points < 0 {
			sum.WriteString(" - ")
			points = -points
		} else if i > 0 {
			sum.WriteString(" + ")
		}
		sum.WriteString(part.Name + " " + text.Number(points))
	}
	return sum.String()
}

func (p *presenter) describeSeats() {
	seats, players := &p.session.Seats, p.session.Info().Players
	var words []string
	for seat := range players {
		player := "at the keyboard"
		if !seats.People().Has(seat) {
			player = seats.BotAt(seat)
		}
		words = append(words, table.SeatLabel(seat)+" "+player)
	}
	if seats.Hidden() || seats.People() != table.AllSeats(players) {
		p.say("Seats: %s.", strings.Join(words, ", "))
	}
	if seats.IsLearning() && seats.People() != table.AllSeats(players) {
		p.note("The bots teach themselves the game while you play, and then get stronger.")
	}
}

func (p *presenter) reportUnsavedWork(left session.UnsavedWork) {
	if left.Recoverable != "" {
		p.aside("Your unsaved edits are kept: in %s, :recover brings them back.", left.Recoverable)
	}
	for _, working := range left.WorkingCopies {
		p.aside("Your unfinished change to rules.%s is still in %s", working.Rule, working.Path)
	}
}
