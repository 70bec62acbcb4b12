package repl

import (
	"io/fs"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"houserules/games"
	"houserules/runtime/lab/sim"
	"houserules/runtime/rules/script"
)

// playouts returns a function that plays so many bare random games, and says how long they took.
func playouts(b *testing.B, game *script.Game) func(count int) time.Duration {
	seated, err := (&sim.Arm{Game: game}).Seat()
	require.NoError(b, err)
	return func(count int) time.Duration {
		began := time.Now()
		for deal := range count {
			seated.Begin(sim.DealSeed(1, deal), 0)
			_, err := seated.Match.Play()
			require.NoError(b, err)
		}
		return time.Since(began)
	}
}

// BenchmarkLateReload prices a saved script, just before the end of a game, in random games.
// A new component makes it play the whole game again.
func BenchmarkLateReload(b *testing.B) {
	for _, change := range [][2]string{{"rule", "-- saved\n"}, {"component", "game.pile(\"spare\")\n"}} {
		b.Run(change[0], func(b *testing.B) {
			inWorkshop(b)
			files, _ := fs.Sub(games.Files, "noblemen")
			require.NoError(b, os.CopyFS("noblemen", files))
			d := open(b, "noblemen")
			d.do(":auto rest", ":undo")
			play, texts := playouts(b, d.game()), [2]string{read(b, "noblemen/game.lua") + change[1],
				read(b, "noblemen/game.lua")}
			var reloading, playing time.Duration
			for i := 0; b.Loop(); i++ {
				require.NoError(b, os.WriteFile("noblemen/game.lua", []byte(texts[i%2]), 0o600))
				began := time.Now()
				require.Contains(b, d.do(""), "Changed: reloaded")
				reloading, playing = reloading+time.Since(began), playing+play(50)
			}
			b.ReportMetric(50*float64(reloading)/float64(playing), "games/reload")
		})
	}
}

// BenchmarkCompare prices :compare over 2,000 deals against 2,000 bare games. Run it with -cpu 1.
func BenchmarkCompare(b *testing.B) {
	d := workshop(b, "ushers")
	play := playouts(b, d.game())
	d.do("function rules.row_score(row) return 1 end")
	var comparing, playing time.Duration
	for b.Loop() {
		began := time.Now()
		d.do(":compare 2000 --bots random")
		comparing, playing = comparing+time.Since(began), playing+play(2000)
	}
	b.ReportMetric(float64(comparing)/float64(playing), "x-playouts")
}
