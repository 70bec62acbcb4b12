package learn

// budget decides how long training goes on. It counts decisions and never time.
type budget struct {
	// most is the budget that was asked for, and total what the game seems to need of it.
	most, total, used        int
	games, decisions, failed int
	// reached is the largest part of the total that has seemed to be used.
	reached float32
}

// A batch has from leastBatch to mostBatch games.
const leastBatch, mostBatch = 4, 512

func newBudget(decisions int) budget { return budget{most: decisions, total: decisions} }

func (b *budget) spent() bool { return b.used >= b.total }

// part returns how far training has come, from 0 to 1. It never goes back.
func (b *budget) part() float32 {
	b.reached = min(max(b.reached, float32(b.used)/float32(max(b.total, 1))), 1)
	return b.reached
}

// batchSize returns the number of games that make about a batch of decisions. A small budget has
// smaller batches, so that it still makes enough updates.
func (b *budget) batchSize() int {
	decisions := min(max(b.total/leastUpdates, batchDecisions/8), batchDecisions)
	return min(max(decisions*b.games/max(b.decisions, 1), leastBatch), mostBatch)
}

// charge counts a batch. A long game is charged less for each decision, since what decides how well
// a game is learnt is more the number of games than of decisions.
func (b *budget) charge(episodes []*episode) {
	const usualGame, longDiscount = 100, 3
	for _, e := range episodes {
		b.games++
		b.decisions += e.cost
		b.used += min(e.cost, usualGame) + max(e.cost-usualGame, 0)/longDiscount
		if e.failed {
			b.failed++
		}
	}
}

// review sets the total, from the number of features that the game has shown and whether the results
// of any two games have differed.
func (b *budget) review(features int, informative bool) {
	const decisionsPerFeature, enoughFailures, patientPart = 1000, 16, 4
	b.total = min(b.most, features*decisionsPerFeature*max(b.most/TrainDecisions, 1))
	if b.failed >= enoughFailures && 20*b.failed >= 19*b.games || !informative && b.used >= b.total/patientPart {
		b.total = b.used // More games would teach nothing.
	}
}
