package learn

import (
	"math"

	"houserules/runtime/play/table"
)

// rewarder turns the results of games into advantages. A seat's reward is its share of the win, plus
// its lead on a scale of about 1. The lead is paid as it changes, which tells each choice's part sooner.
type rewarder struct {
	// The moments are of a seat's final lead and share, and of the gain and the excessReturn from a decision.
	lead, share, leadSquare, shareSquare, product, gainSquare, excessSquare average
}

// average is a mean in which earlier batches count less and less.
type average struct{ sum, weight float64 }

func (a *average) add(value float64) {
	a.sum += value
	a.weight++
}

func (a *average) addSquare(value float32) { a.add(float64(float64(value) * float64(value))) }

func (a *average) fade() {
	const kept = 0.98
	a.sum, a.weight = float64(a.sum*kept), float64(a.weight*kept)
}

func (a *average) mean() float64 { return a.sum / max(a.weight, 1e-9) }

// measure takes in the sizes of a batch's results.
func (r *rewarder) measure(episodes []*episode) {
	for _, a := range []*average{
		&r.lead, &r.share, &r.leadSquare, &r.shareSquare, &r.product, &r.gainSquare, &r.excessSquare,
	} {
		a.fade()
	}
	for _, e := range episodes {
		if e.failed || e.trial != table.NoSeat {
			continue
		}
		var par float32
		for seat := 0; e.rivalry && seat < len(e.leads); seat++ {
			par += e.leads[seat] / float32(len(e.leads))
		}
		for seat := range e.leads {
			lead, share := float64(e.leads[seat]-par), float64(e.shares[seat])
			r.lead.add(lead)
			r.share.add(share)
			r.leadSquare.add(float64(lead * lead))
			r.shareSquare.add(float64(share * share))
			r.product.add(float64(lead * share))
		}
		for i := range e.samples {
			r.gainSquare.addSquare(e.samples[i].gain)
		}
	}
}

func covariance(product, a, b *average) float64 { return product.mean() - float64(a.mean()*b.mean()) }

// informative reports whether any two results have differed.
func (r *rewarder) informative() bool {
	const least = 1e-12
	return covariance(&r.leadSquare, &r.lead, &r.lead) > least || covariance(&r.shareSquare, &r.share, &r.share) > least
}

// leadWorth returns the reward for each point of lead. It is negative if the rules name winners who
// tend to have the lower scores, and small if scores say little about who wins.
func (r *rewarder) leadWorth() float32 {
	leadVariance := max(covariance(&r.leadSquare, &r.lead, &r.lead), r.leadSquare.mean()/25)
	if leadVariance <= 0 {
		return 0
	}
	worth := leadWeight / math.Sqrt(leadVariance)
	const leastVariance, fullAgreement = 0.01, 0.2
	shareVariance := covariance(&r.shareSquare, &r.share, &r.share)
	if shareVariance > leastVariance {
		correlation := covariance(&r.product, &r.lead, &r.share) / math.Sqrt(leadVariance*shareVariance)
		worth *= min(max(correlation/fullAgreement, -1), 1)
	}
	return float32(worth)
}

// credit fills in what the samples of a batch teach, and appends them to an empty list.
func (r *rewarder) credit(samples []*sample, episodes []*episode, imitate bool) []*sample {
	r.measure(episodes)
	worth := r.leadWorth()
	var advantage, square average
	for _, e := range episodes {
		creditEpisode(e, worth)
		for i := range e.samples {
			s := &e.samples[i]
			advantage.add(float64(s.advantage))
			square.addSquare(s.advantage)
			if s.preferences == nil {
				r.excessSquare.addSquare(s.excessReturn)
			}
			samples = append(samples, s)
		}
	}
	deviation := float32(math.Sqrt(max(covariance(&square, &advantage, &advantage), 0))) + leastDeviation
	usualGain := float32(math.Sqrt(max(r.gainSquare.mean(), 1e-18)))
	usualExcess := float32(math.Sqrt(r.excessSquare.mean())) + leastDeviation
	for _, s := range samples {
		const mostExcess = 5
		s.advantage, s.gain = (s.advantage-float32(advantage.mean()))/deviation, s.gain/usualGain
		excess := min(s.excessReturn/usualExcess-imitateAbove, mostExcess)
		s.excessReturn = 0
		if excess > 0 && imitate {
			// The policy must come to make these choices without the preferences that led to them.
			s.excessReturn, s.preferences = excess*imitateWeight, nil
		}
	}
	return samples
}

// creditEpisode works out advantages and targets by generalised advantage estimation, seat by seat.
func creditEpisode(e *episode, worth float32) {
	const largest = 50
	// after is what follows a seat's decision: the reward so far, the critic's value, and the sums of
	// its TD errors from there on, which fade at three rates.
	type after struct{ paid, value, advantage, miss, excessReturn float32 }
	var seats [table.MaxSeats]after
	for seat, lead := range e.leads {
		seats[seat].paid = float32(lead*worth) + e.shares[seat] - 1/float32(len(e.leads))
	}
	for i := len(e.samples) - 1; i >= 0; i-- {
		s := &e.samples[i]
		next := &seats[s.seat]
		paid := float32(s.lead * worth)
		tdError := min(max(next.paid-paid, -largest), largest) + next.value - s.value
		*next = after{
			paid: paid, value: s.value, advantage: tdError + float32(actorLambda*next.advantage),
			miss: tdError + float32(criticLambda*next.miss), excessReturn: tdError + next.excessReturn,
		}
		s.advantage, s.target, s.excessReturn = next.advantage, s.value+next.miss, next.excessReturn
	}
}
