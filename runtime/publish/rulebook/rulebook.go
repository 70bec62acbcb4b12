// Package rulebook writes the rules of a rule set for people: what is different from the base
// game, how it plays, the components, the params and the rules' own comments.
//
// A [Book] is Markdown, from which its page and the first pages of a PDF are made.
package rulebook

import (
	"cmp"
	"fmt"
	"strings"

	"houserules/runtime/publish/kit"
	"houserules/runtime/rules/script"
	"houserules/runtime/rules/wording"
)

// Book is the rulebook of one rule set.
type Book struct{ title, markdown string }

// New writes the rulebook for the rule set of a kit.
func New(box *kit.Kit) (*Book, error) {
	game := box.Game
	readme, err := readmeSections(game)
	if err != nil {
		return nil, err
	}
	var w writer
	w.opening(box)
	w.list("## What is different", each(wording.Differences(game), prose))
	if readme != "" && !wording.IsBase(game) {
		w.block("Where the account of the base game below disagrees with this list, follow the list.")
	}
	w.block(readme)
	w.components(box)
	w.list("## The rules in detail", ruleItems(game))
	w.list("## How the game ends", endingItems(game))
	w.params(game)
	w.cardTexts(box)
	w.cutTexts(box)
	return &Book{title: box.Title(), markdown: strings.TrimSpace(w.String()) + "\n"}, nil
}

// Of is [New] for a game's own number of players.
func Of(game *script.Game) (*Book, error) { return New(kit.New(game, false)) }

// Markdown returns the rulebook's text.
func (b *Book) Markdown() string { return b.markdown }

// Instructions says in Markdown how an update turns an earlier printing into its rule set.
func Instructions(update kit.Update) string {
	var w writer
	w.block("# Changes to " + literal(update.From))
	var out []string
	for _, entry := range update.TakeOut {
		out = append(out, literal(entry.String()))
	}
	var in []string
	for _, entry := range update.Print.Manifest().Entries {
		in = append(in, literal(entry.String()))
	}
	w.list("## Take out", out)
	w.list("## Cut out and put in", in)
	if len(out)+len(in) == 0 {
		w.block("No card, token or board changes.")
	}
	return w.String()
}

func (w *writer) opening(box *kit.Kit) {
	about := box.Game.About()
	w.block("# " + literal(cmp.Or(about.Title, box.Game.Name())))
	credit := "For " + about.Players() + "."
	if about.Designer != "" {
		credit += " Designer: " + literal(about.Designer) + "."
	}
	if !wording.IsBase(box.Game) {
		credit += " These are the rules of " + literal(box.Title()) + "."
	}
	w.block(credit)
	w.block(literal(about.Summary))
}

func ruleItems(game *script.Game) []string {
	var items []string
	for _, rule := range wording.Rules(game) {
		items = append(items, fmt.Sprintf("**%s:** %s", literal(spaced(rule.Name)), prose(rule.Text)))
	}
	return items
}

func endingItems(game *script.Game) []string {
	var items []string
	for _, ending := range game.Definition().Endings {
		items = append(items, prose(cmp.Or(ending.Doc, spaced(ending.Name))))
	}
	return items
}

// spaced writes a name such as row_score as words.
func spaced(name string) string { return strings.TrimSpace(strings.ReplaceAll(name, "_", " ")) }

func (w *writer) params(game *script.Game) {
	var rows [][]string
	for _, param := range game.Params() {
		value := literal(script.FormatParam(param.Value))
		if fallback := literal(script.FormatParam(param.Default)); fallback != value {
			value = fmt.Sprintf("**%s** (was %s)", value, fallback)
		}
		rows = append(rows, []string{literal(param.Name), value, prose(param.Doc)})
	}
	w.table("## Numbers and options", []string{"param", "value", "meaning"}, rows)
}
