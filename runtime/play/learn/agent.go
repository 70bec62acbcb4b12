package learn

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// agent follows a match, encodes its decisions and runs a network on them. All the learners at a match share
// one. No result depends on what it has encoded before, so nothing passes through it from seat to seat.
type agent struct {
	layout  *table.Layout
	encoder *encoder
	tracker *tracker
	options options
	seen    observation
	pass    actorPass
	thinned []match.Choice
}

func newAgent(layout *table.Layout, s *schema) *agent {
	e := newEncoder(s)
	return &agent{layout: layout, encoder: e, tracker: newTracker(e), options: options{encoder: e}}
}

// agentOf returns the agent of a match.
func agentOf(m *match.Match) *agent {
	a, found := m.Shared.(*agent)
	if !found || a.layout != m.Table.Layout {
		a = newAgent(m.Table.Layout, newSchema(m.Table.Layout))
		m.Shared = a
	}
	return a
}

// mostOptions is about the most options that are weighed. A decision with more is sampled.
const mostOptions = 2000

// consider fills in the distinct options among two or more choices, and their logits if there are
// several. A training game passes the seat's true lead, to have the secrets written for the critic.
func (a *agent) consider(
	n *network, remembered *memory,
	m *match.Match, d *match.Decision, choices []match.Choice, stream *table.Stream, lead *float32,
) {
	defer m.Table.NoteReads(m.Table.NoteReads(false))
	if len(choices) > mostOptions {
		choices = a.thin(d, choices, stream)
	}
	e, seen := a.encoder, &a.seen
	e.features = e.features[:0]
	e.writeState(m, d.Seat, remembered)
	firstOffer := a.options.writeOffers(d, choices)
	seen.stateEnd = e.end()
	if lead != nil {
		e.writeHidden(*lead)
	}
	seen.secretsEnd = e.end()
	a.options.write(d, choices, firstOffer, stream)
	seen.features, seen.blocks, seen.lists = e.features, a.options.blocks, a.options.lists
	seen.options = a.options.spans
	if len(seen.options) > 1 {
		a.pass.forward(n, seen)
	}
}

// thin returns a random part of some choices, with the pass and every offer that has few candidates.
func (a *agent) thin(d *match.Decision, choices []match.Choice, stream *table.Stream) []match.Choice {
	const few = 8
	a.thinned = a.thinned[:0]
	for _, choice := range choices {
		candidates := 1
		if choice >= 0 {
			offer := &d.Offers[d.Candidate(choice).Offer]
			for _, size := range offer.Sizes[:offer.Parts] {
				candidates *= size
			}
		}
		rare := candidates <= few && len(d.Offers) <= mostOptions/few
		if (rare || stream.Below(len(choices)) < mostOptions) && len(a.thinned) < 3*mostOptions {
			a.thinned = append(a.thinned, choice)
		}
	}
	return a.thinned
}

const noiseBits = 10

// gumbel holds evenly spaced quantiles of the Gumbel distribution.
var gumbel = func() (quantiles [1 << noiseBits]float32) {
	for i := range quantiles {
		quantiles[i] = float32(-log(-log(float64(2*i+1) / float64(2*len(quantiles)))))
	}
	return quantiles
}()

// draw picks a distinct option by the softmax of the logits. It adds Gumbel noise
// that depends on each option's features, so the order in which the rules list them plays no part.
func (a *agent) draw(stream *table.Stream) int {
	salt, chosen := key(stream.Next()), 0
	var highest float32
	for i, logit := range a.pass.logits {
		noise := gumbel[salt.with(a.options.distinct[i].key)*golden>>(64-noiseBits)]
		score := logit + noise
		if i == 0 || score > highest {
			chosen, highest = i, score
		}
	}
	return chosen
}
