package summary

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/savefile"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/playtest"
	"houserules/runtime/session/timeline"
)

// timedShare is how much of their seats' choices people must have made for a game's length to count.
const timedShare = 0.9

// Playtest is one game that people played.
type Playtest struct {
	File  string    `json:"file"`
	Began time.Time `json:"began"`
	// People lists the seats, from 1, in which people made most of the choices.
	People []int `json:"people"`
	// ByDesigner reports that some choices were made where everything can be seen.
	ByDesigner bool `json:"by_designer"`
	Finished   bool `json:"finished"`
	Turns      int  `json:"turns"`
	// Minutes is nil unless people played the game from start to end.
	Minutes *float64  `json:"minutes"`
	Scores  []float64 `json:"scores"`
	Ratings []int     `json:"ratings"`
	Notes   []Note    `json:"notes"`

	rules *script.Game
	// changed reports that the rules or the table were edited after people had begun.
	changed bool
	shares  []float64
	takes   map[sim.Measure]take
}

// Note is what somebody wrote during a game.
type Note struct {
	Author string `json:"author"`
	Turn   int    `json:"turn"`
	Text   string `json:"text"`
}

// take counts the decisions that offered a kind of option, and those in which it was taken.
type take struct{ offered, taken int }

// readGame plays a playtest again under its own rules. It returns nil if nobody did anything in it.
func readGame(path string, options script.Options) (*Playtest, error) {
	journal, err := playtest.Open(path)
	if err != nil || len(journal.Entries) == 0 {
		return nil, err
	}
	saved, err := savefile.Read(journal.SavedGame())
	if err != nil {
		return nil, err
	}
	played, replay, err := timeline.Open(timeline.Loading(options), saved)
	if replay.Stopped != nil {
		err = errors.New(replay.Stopped.String())
	}
	err = cmp.Or(err, replay.Fault)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be played again: %w", journal.SavedGame(), err)
	}

	choices := journal.Choices(saved)
	game := &Playtest{
		File: journal.SavedGame(), Began: journal.Entries[0].At, Turns: played.Match().Turns,
		rules: played.Game(), changed: changedDuringPlay(saved, choices),
	}
	game.readOpinions(journal)
	share := game.findPeople(played, choices)
	outcome := played.Outcome()
	if outcome != nil && outcome.Finished() {
		game.Finished, game.Scores, game.shares = true, slices.Clone(outcome.Scores), slices.Clone(outcome.Shares)
	}
	if game.Finished && share >= timedShare {
		game.Minutes = new(journal.Length().Minutes())
	}
	return game, game.countTakes(played, choices)
}

func (g *Playtest) readOpinions(journal *playtest.Journal) {
	g.Ratings, g.Notes = append([]int{}, slices.Sorted(maps.Values(journal.Ratings()))...), []Note{}
	for _, entry := range journal.Notes() {
		author := "the designer"
		if entry.Seat != playtest.Designer {
			author = table.SeatLabel(entry.Seat - 1)
		}
		if entry.Name != "" {
			author = fmt.Sprintf("%s (%s)", entry.Name, author)
		}
		g.Notes = append(g.Notes, Note{Author: author, Turn: entry.Turn, Text: entry.Text})
	}
}

// changedDuringPlay reports whether a game has a hand edit, or was not all played under its last rules.
func changedDuringPlay(saved *record.Record, choices map[int]playtest.Entry) bool {
	rules, last := saved.Fingerprint, saved.LastRules().Fingerprint
	for _, event := range saved.Played() {
		switch event.Kind {
		case record.RuleChange:
			rules = event.Rules.Fingerprint
		case record.Edit, record.Dice:
			return true
		case record.Choice:
			if rules != last {
				return true
			}
		}
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(choices)), func(entry playtest.Entry) bool {
		return entry.Rules != last
	})
}

// findPeople fills in who played, and returns the share of their seats' choices that they made themselves.
func (g *Playtest) findPeople(played *timeline.Timeline, choices map[int]playtest.Entry) float64 {
	players := played.Match().Definition().Players
	all, own := make([]int, players), make([]int, players)
	for index, event := range played.Events(0) {
		if event.Kind != record.Choice || event.Options < 2 {
			continue
		}
		all[event.Seat]++
		entry, byPerson := choices[index]
		if byPerson {
			own[event.Seat]++
			g.ByDesigner = g.ByDesigner || entry.ByDesigner
		}
	}
	g.People = []int{}
	made, total := 0, 0
	for seat := range players {
		if 2*own[seat] > all[seat] {
			g.People = append(g.People, seat+1)
			made, total = made+own[seat], total+all[seat]
		}
	}
	return float64(made) / float64(max(total, 1))
}

// countTakes counts people's choices just as a simulation counts the bots'.
func (g *Playtest) countTakes(played *timeline.Timeline, choices map[int]playtest.Entry) error {
	g.takes = map[sim.Measure]take{}
	chose := func(m *match.Match, decision *match.Decision, choice match.Choice) {
		_, byPerson := choices[played.Len()-1]
		if !byPerson {
			return
		}
		for measure, taken := range sim.Takes(m, decision, choice) {
			count := g.takes[measure]
			count.offered++
			if taken {
				count.taken++
			}
			g.takes[measure] = count
		}
	}
	return played.Retell(timeline.Beginning, match.Observer{Chose: chose}, func() {})
}
