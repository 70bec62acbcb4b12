package summary

import (
	"math"

	"houserules/runtime/lab/stats"
)

// minGamesForSpread is how many games must agree before their agreement means that a figure hardly varies.
const minGamesForSpread = 20

// sample gathers one observation from each game: an amount x, over a weight w such as its seats or chances.
type sample struct {
	games            int
	x, w, xx, xw, ww stats.Sum
	least, most      float64
}

func (s *sample) add(x float64, weight int) {
	if weight == 0 {
		return
	}
	w := float64(weight)
	if s.games == 0 {
		s.least, s.most = x/w, x/w
	}
	s.games++
	s.least, s.most = min(s.least, x/w), max(s.most, x/w)
	s.x.Add(x)
	s.w.Add(w)
	s.xx.AddProduct(x, x)
	s.xw.AddProduct(x, w)
	s.ww.AddProduct(w, w)
}

func (s *sample) figure(scale stats.Scale) Figure {
	ratio := stats.Ratio{Scale: scale, X: &s.x, W: &s.w, XX: &s.xx, XW: &s.xw, WW: &s.ww, Least: s.least, Most: s.most}
	estimate := ratio.Figure().Estimate()
	if s.games == 1 || s.games > 1 && s.games < minGamesForSpread && estimate.Low == estimate.High {
		estimate.Low, estimate.High = math.Inf(-1), math.Inf(1)
	}
	return Figure{Games: s.games, People: estimate}
}

// within cuts a figure's interval, if it has one, to the values that are possible.
func (f Figure) within(least, most float64) Figure {
	if !math.IsInf(f.People.High-f.People.Low, 0) {
		f.People.Low, f.People.High = max(f.People.Low, least), min(f.People.High, most)
	}
	return f
}
