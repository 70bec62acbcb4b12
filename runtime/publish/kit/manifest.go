package kit

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	"houserules/runtime/play/picture"
)

// manifestVersion is the version of the manifests that this release writes.
const manifestVersion = 1

// Manifest records what is in a box once a kit has been printed. It is stored in the PDF, so the
// digests must not change from one release to the next.
type Manifest struct {
	Version int     `json:"version"`
	Title   string  `json:"title"`
	Entries []Entry `json:"entries"`
}

// Entry is some identical components.
type Entry struct {
	// Group is the name of a deck, or "tokens" or "boards".
	Group string `json:"group"`
	Name  string `json:"name"`
	// Digest stands for all that is printed on the component, but for its mark.
	Digest string `json:"digest"`
	Copies int    `json:"copies"`
	// Players lists the numbers of players that a card is marked for, if it has a mark.
	Players []int `json:"players,omitempty"`
}

// String names the components, as in "deck: 2 x Leak".
func (e Entry) String() string {
	name := e.Name
	if len(e.Players) > 0 {
		name += ", marked for " + playersText(e.Players)
	}
	if e.Copies == 1 {
		return e.Group + ": " + name
	}
	return fmt.Sprintf("%s: %d x %s", e.Group, e.Copies, name)
}

// ParseManifest reads a manifest from JSON.
func ParseManifest(data []byte) (Manifest, error) {
	var manifest Manifest
	err := json.Unmarshal(data, &manifest)
	if err != nil {
		return Manifest{}, fmt.Errorf("its list of components is damaged: %w", err)
	}
	if manifest.Version != manifestVersion {
		return Manifest{}, fmt.Errorf("its list of components has version %d, and this release reads only version %d",
			manifest.Version, manifestVersion)
	}
	return manifest, nil
}

func digest(parts ...any) string {
	hash := sha256.New()
	for _, part := range parts {
		_, _ = fmt.Fprintf(hash, "%q", fmt.Sprint(part))
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}

func cardDigest(shape Outline, card Card) string {
	face := card.Printed()
	parts := []any{shape, face.Name, face.Corner + face.CornerName, face.Colour, face.Suit, face.Symbol, face.Text}
	for _, field := range face.Fields {
		parts = append(parts, badgeDigest(field))
	}
	return digest(parts...)
}

func cardEntry(deck *Deck, card Card, batch Batch) Entry {
	return Entry{deck.Name, card.Face.Name, cardDigest(deck.Shape, card), batch.Copies, batch.Players}
}

func badgeDigest(badge picture.Badge) string { return digest(badge.Text, badge.Symbol, badge.Colour) }

func tokenEntry(token Token) Entry {
	return Entry{"tokens", token.Text, badgeDigest(token.Badge), token.Copies, nil}
}

func boardEntry(board Board) Entry {
	return Entry{"boards", board.Label, digest(boardKey(board.Item), board.Holds), 1, nil}
}

// Manifest lists the kit's cards, tokens and boards.
func (k *Kit) Manifest() Manifest {
	manifest := Manifest{Version: manifestVersion, Title: k.Title()}
	for i := range k.Decks {
		for _, card := range k.Decks[i].Cards {
			for _, batch := range card.Batches {
				manifest.Entries = append(manifest.Entries, cardEntry(&k.Decks[i], card, batch))
			}
		}
	}
	for _, token := range k.Tokens {
		manifest.Entries = append(manifest.Entries, tokenEntry(token))
	}
	for _, board := range k.Boards {
		manifest.Entries = append(manifest.Entries, boardEntry(board))
	}
	return manifest
}

// Update is what turns an earlier printing into a kit.
type Update struct {
	// From is the title of the earlier printing.
	From string
	// Print holds only the components that the earlier printing lacks.
	Print *Kit
	// TakeOut lists those of the earlier printing that are no longer used.
	TakeOut []Entry
}

// Since compares the kit with an earlier printing.
func (k *Kit) Since(earlier Manifest) Update {
	spare := map[entryKey]int{}
	for _, entry := range earlier.Entries {
		spare[k.keyOf(entry)] += entry.Copies
	}
	// take uses up the earlier printing's copies of an entry, and returns how many it had.
	take := func(entry Entry) int {
		key := k.keyOf(entry)
		taken := min(entry.Copies, spare[key])
		spare[key] -= taken
		return taken
	}
	lacking := &Kit{Game: k.Game, Players: k.Players, games: k.games}
	for i, deck := range k.Decks {
		deck.Cards = nil
		for _, card := range k.Decks[i].Cards {
			batches := card.Batches
			card.Batches, card.Copies = nil, 0
			for _, batch := range batches {
				batch.Copies -= take(cardEntry(&deck, card, batch))
				if batch.Copies > 0 {
					card.Batches = append(card.Batches, batch)
					card.Copies += batch.Copies
				}
			}
			if card.Copies > 0 {
				deck.Cards = append(deck.Cards, card)
			}
		}
		if len(deck.Cards) > 0 {
			lacking.Decks = append(lacking.Decks, deck)
		}
	}
	for _, token := range k.Tokens {
		lacking.addToken(token.Badge, token.Copies-take(tokenEntry(token)))
	}
	for _, board := range k.Boards {
		if take(boardEntry(board)) == 0 {
			lacking.Boards = append(lacking.Boards, board)
		}
	}
	update := Update{From: earlier.Title, Print: lacking}
	for _, entry := range earlier.Entries {
		entry.Copies = take(entry)
		if entry.Copies > 0 {
			update.TakeOut = append(update.TakeOut, entry)
		}
	}
	return update
}

// entryKey is the same for components that can stand in for each other.
type entryKey struct{ group, digest, players string }

// keyOf reads a mark only for the kit's numbers of players, so a card marked for 3 to 4 serves a kit for 4.
func (k *Kit) keyOf(entry Entry) entryKey {
	players := slices.DeleteFunc(slices.Clone(k.Players), func(count int) bool {
		return len(entry.Players) > 0 && !slices.Contains(entry.Players, count)
	})
	return entryKey{entry.Group, entry.Digest, playersText(players)}
}
