package testgen

import (
	"cmp"
	"errors"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// CheckPlaysAlike makes sure, by a few random games, that two rule sets are the same. It also
// returns the fault of the first of those games that fails.
func CheckPlaysAlike(a, b *script.Game) (failure, err error) {
	const games = 5
	var digests [2]table.Digest
	for i, game := range []*script.Game{a, b} {
		rules, err := game.Rules()
		if err != nil {
			return nil, err
		}
		m := match.New(rules)
		for seed := range uint64(games) {
			outcome, err := playAtRandom(m, seed, 0)
			failure = cmp.Or(failure, err)
			if err == nil {
				digests[i].AddText(record.Outcome(game.Definition(), outcome))
			}
			digests[i].Add(uint64(m.Table.Digest()))
		}
	}
	if digests[0] != digests[1] {
		return nil, errors.New("the file does not play as the session's rules do")
	}
	return failure, nil
}

// playAtRandom plays one silent game with random bots.
func playAtRandom(m *match.Match, seed uint64, watched table.Seats) (*match.Outcome, error) {
	m.Quiet = true
	m.Begin(seed, watched)
	for seat := range m.Deciders {
		player, err := bot.Random.New(nil)
		if err != nil {
			return nil, err
		}
		player.Sit(m, seat, bot.Seed(seed, seat))
		m.Deciders[seat] = player
	}
	return m.Play()
}
