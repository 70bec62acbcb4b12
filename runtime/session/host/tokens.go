package host

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"strconv"
	"strings"

	"houserules/runtime/play/table"
)

const tokenBytes = 20

// tokens holds a token for the designer and for every seat that a game could have. Each is made from the
// table's secret, and tells nothing of the others.
type tokens struct {
	bySeat map[int]string
	// byDigest finds a token by its hash, so that the time of a search says nothing of any real token.
	byDigest map[[sha256.Size]byte]int
}

func newTokens(secret string) tokens {
	made := tokens{bySeat: map[int]string{}, byDigest: map[[sha256.Size]byte]int{}}
	for seat := Designer; seat < table.MaxSeats; seat++ {
		mac := hmac.New(sha256.New, []byte(secret))
		mac.Write([]byte(strconv.Itoa(seat)))
		token := strings.ToLower(base32.StdEncoding.EncodeToString(mac.Sum(nil)[:tokenBytes]))
		made.bySeat[seat] = token
		made.byDigest[sha256.Sum256([]byte(token))] = seat
	}
	return made
}

func (t tokens) seatOf(token string) (seat int, known bool) {
	seat, known = t.byDigest[sha256.Sum256([]byte(token))]
	return seat, known
}
