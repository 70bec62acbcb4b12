package sandbox

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	lua "github.com/yuin/gopher-lua"
)

func BenchmarkNewState(b *testing.B) {
	for b.Loop() {
		NewState(Options{})
	}
}

func BenchmarkProtect(b *testing.B) {
	s := NewState(Options{})
	for name, body := range map[string]func(){"return": func() {}, "unwind": Unwind} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_ = s.Protect(body)
			}
		})
	}
}

const sampleRules = `
local rules, params = {}, { reach = 1, bonus = 2 }
local hand = {}
for i = 1, 8 do hand[i] = { rank = i, family = i % 3 } end

function rules.links(a, b)
  if a.family == b.family then return math.abs(a.rank - b.rank) == params.reach end
  return a.rank == b.rank
end

return function()
  local score = 0
  for _, card in ipairs(hand) do
    if not rules.links(card, hand[1]) then score = score + params.bonus end
  end
  return score
end`

// BenchmarkTurn runs the same rules on bare gopher-lua, in the sandbox, and compiled.
func BenchmarkTurn(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		L := lua.NewState()
		require.NoError(b, L.DoString(sampleRules))
		for turn := L.Get(-1); b.Loop(); {
			L.Push(turn)
			L.Call(0, 0)
		}
	})
	for _, name := range []string{"sandboxed", "compiled"} {
		b.Run(name, func(b *testing.B) {
			w := newWorld(Options{})
			turn, err := w.load(sampleRules)
			require.NoError(b, err)
			w.Freeze(turn)
			if name == "compiled" {
				AttachCompiler(w.State)
			}
			require.NoError(b, w.Protect(func() {
				for b.Loop() {
					w.ResetSteps()
					w.top.Call(turn)
				}
			}))
		})
	}
}

// BenchmarkLoad shows that the time for each byte does not grow with a script's size.
func BenchmarkLoad(b *testing.B) {
	shapes := []struct{ name, before, piece, after string }{
		{"rules", "local rules = {}\n", "function rules.r#(card)\n  if card.rank > # then return card.name .. '#' end\n  return rules.r1(card)\nend\n", "return rules"},
		{"data", "return {\n", "  { name = 'card number #', cost = #.5, text = 'Draw # cards, then discard as many.' },\n", "}"},
	}
	for _, shape := range shapes {
		for _, pieces := range []int{80, 800, 8000} {
			source := shape.before + numbered(shape.piece, pieces) + shape.after
			b.Run(fmt.Sprintf("%s/%dKB", shape.name, len(source)>>10), func(b *testing.B) {
				for b.Loop() {
					w := newWorld(Options{})
					result, err := w.load(source)
					require.NoError(b, err)
					w.Freeze(result)
					AttachCompiler(w.State)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(source)), "ns/byte")
			})
		}
	}
}

func BenchmarkFillingATable(b *testing.B) {
	for name, body := range map[string]string{"names": "t.a, t.b = 1, 2",
		"items": "for i = 1, 5 do t[#t + 1] = i end"} {
		b.Run(name, func(b *testing.B) {
			w := newWorld(Options{})
			fill, err := w.load("return function() local t = {} " + body + " end")
			require.NoError(b, err)
			for b.Loop() {
				_, _ = w.call(fill)
			}
		})
	}
}
