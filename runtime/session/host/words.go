package host

import (
	"errors"
	"slices"
	"strconv"
	"sync"

	"houserules/runtime/play/match"
	"houserules/runtime/publish/rulebook"
	"houserules/runtime/rules/script"
	"houserules/runtime/session/explain"
)

// words holds what is said of one rule set. Each part is worked out when it is first needed.
type words struct {
	game  *script.Game
	title string
	// edition changes whenever the rulebook does.
	edition string
	inForce []string

	helps    map[string]string
	variants []Variant
	rulebook func() (string, error)
}

func (h *Host) words() *words {
	game := h.session.Game()
	if h.knownWords != nil && h.knownWords.game == game {
		return h.knownWords
	}
	fresh := &words{
		game: game, title: h.session.Info().Title, helps: map[string]string{},
		edition: game.Fingerprint() + " " + strconv.Itoa(h.players()),
	}
	variants, _ := h.session.Rules.Variants()
	for _, variant := range variants {
		fresh.inForce = append(fresh.inForce, variant.ID)
	}
	fresh.rulebook = sync.OnceValues(func() (string, error) {
		book, err := rulebook.Of(game)
		if err != nil {
			return "", err
		}
		return book.HTML(), nil
	})
	h.knownWords = fresh
	return fresh
}

// help says what a kind of option does.
func (w *words) help(offer string) string {
	help, known := w.helps[offer]
	if !known && offer != match.PassLabel {
		help = explain.OfferHelp(w.game, offer)
		w.helps[offer] = help
	}
	return help
}

// allVariants describes the variants in force, and the others that can be added.
func (w *words) allVariants() []Variant {
	if w.variants != nil {
		return w.variants
	}
	w.variants = []Variant{}
	ids := slices.Concat(w.game.AvailableVariants(), w.inForce)
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		w.variants = append(w.variants, Variant{Name: id, Summary: w.summaryOf(id), On: slices.Contains(w.inForce, id)})
	}
	return w.variants
}

func (w *words) summaryOf(id string) string {
	game := w.game
	if !slices.Contains(w.inForce, id) {
		name := game.RuleSet()
		name.Variants, name.Edits, name.Sets, name.Players = []string{id}, nil, nil, 0
		varied, err := game.With(name)
		if err != nil {
			return ""
		}
		game = varied
	}
	for _, variant := range game.Variants() {
		if variant.ID == id {
			return variant.Summary
		}
	}
	return ""
}

// Rulebook returns the rules in force as HTML, with no script, link or image in it.
func (h *Host) Rulebook() (string, error) {
	var write func() (string, error)
	err := h.withLock(func() error {
		write = h.words().rulebook
		return nil
	})
	if err != nil {
		return "", err
	}
	html, err := write()
	if err != nil {
		return "", errors.New("the rulebook cannot be written; houserules rulebook tells the designer why")
	}
	return html, nil
}
