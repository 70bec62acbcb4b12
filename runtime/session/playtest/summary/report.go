package summary

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/report"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

const (
	// fewGames is the number of finished games below which the report warns of a small sample.
	fewGames = 30
	// maxNarrowTakes bounds the rows for options with one card or word. JSON has them all.
	maxNarrowTakes = 12
	missing        = "-"
)

// Report words the summary.
func (s *Summary) Report() report.Report {
	doc := &document.Document{Title: "Playtests of " + s.Game, Warnings: slices.Clone(s.Problems)}
	games := 0
	for _, set := range s.RuleSets {
		games += len(set.Games)
		name := s.nameOf(set)
		doc.Findings = append(doc.Findings, name+": "+set.describe())
		doc.Sections = append(doc.Sections, set.figures(name))
		doc.Sections = append(doc.Sections, set.takes()...)
		doc.Sections = append(doc.Sections, set.listGames())
		doc.Sections = append(doc.Sections, set.notes()...)
	}
	doc.Subtitle = fmt.Sprintf("%s, kept in %s", text.Counted(games, "game"), s.Folder)
	if games == 0 {
		doc.Findings = []string{
			"Nobody has played it yet. Games are kept here when you host them with houserules serve.",
		}
	}
	if slices.ContainsFunc(s.RuleSets, func(set *Group) bool { return set.Turns.Games < fewGames }) {
		doc.Warnings = append(doc.Warnings, fmt.Sprintf(
			"Fewer than %d finished games are a small sample. They tell you what happened, but a difference "+
				"from the bots or between rule sets may be luck, or the people who played.", fewGames))
	}
	return report.Report{Data: s, Document: doc}
}

// nameOf tells a rule set from the others. Rule sets whose files differ can have one title.
func (s *Summary) nameOf(set *Group) string {
	name := fmt.Sprintf("%s, %s", set.Title, text.Counted(set.Players, "player"))
	if slices.ContainsFunc(s.RuleSets, func(other *Group) bool {
		return other.Title == set.Title && other.Players == set.Players && other.Fingerprint != set.Fingerprint
	}) {
		name += ", rules " + set.Fingerprint[:6]
	}
	if set.Changed {
		name += ", changed during play"
	}
	return name
}

func (r *Group) describe() string {
	finished, ratings := 0, 0
	for _, game := range r.Games {
		ratings += len(game.Ratings)
		if game.Finished {
			finished++
		}
	}
	said := []string{fmt.Sprintf("%s, %d finished", text.Counted(len(r.Games), "game"), finished)}
	if r.Minutes.Games > 0 {
		said = append(said, formatMinutes(r.Minutes.People.Mean)+" minutes a game")
	}
	if ratings > 0 {
		said = append(said, fmt.Sprintf("%.1f out of 5 from %s", r.Rating.People.Mean, text.Counted(ratings, "rating")))
	}
	return strings.Join(said, "; ") + "."
}

func formatMinutes(minutes float64) string { return strconv.FormatFloat(minutes, 'f', 1, 64) }

func (r *Group) heads(labels string, counts ...string) []document.Column {
	columns := document.Heads(labels, "people")
	if r.BotGames > 0 {
		columns = document.Heads(labels, "people", "bots")
	}
	for i, title := range counts {
		columns = slices.Insert(columns, 1+i, document.Numeric(title))
	}
	return columns
}

func (r *Group) cells(scale stats.Scale, figure Figure) []string {
	cells := document.Cells(scale, figure.People)
	switch {
	case figure.Bots != nil:
		return append(cells, document.Cells(scale, *figure.Bots)...)
	case r.BotGames > 0:
		return append(cells, missing, missing)
	}
	return cells
}

func (r *Group) figures(name string) document.Section {
	section := document.Section{Title: name, Table: &document.Table{Columns: r.heads("", "games")}}
	add := func(label string, scale stats.Scale, figure Figure) {
		if figure.Games > 0 || figure.Bots != nil {
			section.Table.Add(label, []string{text.Count(figure.Games)}, r.cells(scale, figure))
		}
	}
	add("minutes", stats.Mean, r.Minutes)
	add("turns", stats.Mean, r.Turns)
	add("score", stats.Mean, r.Score)
	add("wins per seat", stats.Share, r.WinShare)
	add("rating, 1 to 5", stats.Mean, r.Rating)
	if len(section.Table.Rows) == 0 {
		section.Table = nil
	}
	if r.WinShare.Games > 0 {
		section.Notes = append(section.Notes, fmt.Sprintf(
			"Wins are from games that also had bots. An even share is %.1f%%.", 100/float64(r.Players)))
	}
	if r.BotGames > 0 {
		section.Notes = append(section.Notes, fmt.Sprintf("The bots' figures are from %s played by %s.",
			text.Counted(r.BotGames, "game"), text.List(r.Bots)))
	}
	if r.Changed {
		section.Notes = append(section.Notes, "These games ended under this rule set, but their rules or "+
			"their table were changed on the way, so they are no fair test of it.")
	}
	return section
}

func (r *Group) takes() []document.Section {
	narrow := slices.DeleteFunc(slices.Clone(r.Taken), func(take Take) bool { return take.With == "" })
	slices.SortStableFunc(narrow, func(a, b Take) int { return cmp.Compare(b.Taken, a.Taken) })
	shown := narrow[:min(len(narrow), maxNarrowTakes)]

	section := document.Section{Title: "What was taken, when on offer",
		Table: &document.Table{Columns: r.heads("", "times")}}
	for _, take := range r.Taken {
		if take.With == "" || slices.Contains(shown, take) {
			times := fmt.Sprintf("%s of %s", text.Count(take.Taken), text.Count(take.Offered))
			label := strings.TrimSpace(take.Option + " " + take.With)
			section.Table.Add(label, []string{times}, r.cells(stats.Share, take.Figure))
		}
	}
	if len(shown) < len(narrow) {
		section.Notes = []string{fmt.Sprintf(
			"Of %d options with one card or word, these are the most taken; --json has all.", len(narrow))}
	}
	if len(r.Taken) == 0 {
		return nil
	}
	return []document.Section{section}
}

func (r *Group) listGames() document.Section {
	section := document.Section{Title: "Games", Table: &document.Table{Columns: []document.Column{
		{Title: "saved game"}, {Title: "people"}, document.Numeric("minutes"), document.Numeric("turns"),
		{Title: "scores"}, {Title: "ratings"},
	}}}
	for _, game := range r.Games {
		people := cmp.Or(join(game.People, func(seat int) string { return table.SeatLabel(seat - 1) }), missing)
		if game.ByDesigner {
			people += " *"
			section.Notes = []string{
				"* Some choices were made on the designer's page or at the prompt, which can show everything.",
			}
		}
		minutes := missing
		if game.Minutes != nil {
			minutes = formatMinutes(*game.Minutes)
		}
		section.Table.Add(filepath.Base(game.File), []string{
			people, minutes, text.Count(game.Turns),
			cmp.Or(join(game.Scores, document.Number), "unfinished"), cmp.Or(join(game.Ratings, strconv.Itoa), missing),
		})
	}
	return section
}

func (r *Group) notes() []document.Section {
	section := document.Section{Title: "Notes"}
	for _, game := range r.Games {
		for _, note := range game.Notes {
			oneLine := strings.Join(strings.Fields(note.Text), " ")
			section.Text = append(section.Text,
				fmt.Sprintf("%s, turn %d, %s: %s", filepath.Base(game.File), note.Turn, note.Author, oneLine))
		}
	}
	if len(section.Text) == 0 {
		return nil
	}
	return []document.Section{section}
}

func join[T any](values []T, format func(T) string) string {
	words := make([]string, len(values))
	for i, value := range values {
		words[i] = format(value)
	}
	return strings.Join(words, " ")
}
