package learn

// budget decides how long training goes on. It counts decisions and never time.
type budget struct {
	// most is the budget that was asked for.
	most, used    int
	games, failed int
	// situations holds the distinct decisions met, until there are too many for the game to be small.
	situations map[key]struct{}
	// reached is the largest part of the budget that has seemed to be used.
	reached float32
	// hopeless reports that more games would teach nothing.
	hopeless bool
}

const (
	// A game with few situations gets visits decisions for each, and at least 1/leastPart of the budget.
	// Both are for the default budget, and grow with a larger one.
	visits, leastPart = 100, 16
	// A batch has from leastBatch to mostBatch games.
	leastBatch, mostBatch = 4, 512
)

func newBudget(decisions int) budget { return budget{most: decisions, situations: map[key]struct{}{}} }

// total returns what training will use, as far as can be told.
func (b *budget) total() int {
	each := visits * max(b.most/TrainDecisions, 1)
	return min(max(each*len(b.situations), b.most/leastPart), b.most)
}

func (b *budget) spent() bool { return b.hopeless || b.used >= b.total() }

// part returns how far training has come, from 0 to 1. It never goes back.
func (b *budget) part() float32 {
	b.reached = max(b.reached, float32(b.used)/float32(max(b.total(), 1)))
	return b.reached
}

func (b *budget) progress() (done, total int) {
	if b.spent() {
		return b.most, b.most
	}
	return b.used, b.most
}

// batchSize returns the number of games that make about a batch of decisions.
func (b *budget) batchSize() int {
	return min(max(batchDecisions*b.games/b.used, leastBatch), mostBatch)
}

// charge counts a batch. Informative says whether the results of any two games have differed.
func (b *budget) charge(episodes []*episode, informative bool) {
	for _, e := range episodes {
		b.games++
		b.used += e.cost
		if e.failed {
			b.failed++
		}
		for i := 0; i < len(e.samples) && b.total() < b.most; i++ {
			s := &e.samples[i]
			b.situations[digest(s.features[:s.stateEnd])] = struct{}{}
		}
	}
	const enoughFailures, patientPart = 16, 8
	allFail := b.failed >= enoughFailures && 20*b.failed >= 19*b.games
	b.hopeless = allFail || !informative && b.used >= b.most/patientPart
}
