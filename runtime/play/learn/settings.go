package learn

// The settings of training. They are the same for every game.
const (
	// batchDecisions is about how many decisions are played between updates, unless that would leave
	// fewer than leastUpdates.
	batchDecisions, leastUpdates = 1024, 256
	// An update takes a step for each minibatch of decisions, and at least leastMinibatches steps.
	minibatch, leastMinibatches = 128, 8
	// clip is how far an update may change the chance of a choice that was made.
	clip = 0.2
	// These are the layers' step sizes.
	stateRate, optionRate, denseRate, criticRate = 0.0015, 0.008, 0.0015, 0.0015
	// epsilon damps the steps of rows whose gradients are small.
	epsilon = 0.05
	// smallGradient is the size below which an option's gradient is rounded at random.
	smallGradient = 0.01
	// blendFrom is the part of the budget after which the weights are averaged.
	blendFrom = 0.6

	// The lambdas say how far credit passes back from each of a seat's decisions to the one before.
	actorLambda, criticLambda = 0.8, 0.9
	// leadWeight is the worth of a typical final lead, where a win is worth 1.
	leadWeight = 1
	// gainWeight is the weight of predicting an option's gain, beside that of choosing well.
	gainWeight = 0.8
	// leastDeviation keeps the advantages of a batch whose games were all alike from being blown up.
	leastDeviation = 0.01

	// trialChance is the chance that a game has one learner among random players.
	trialChance = 0.06
	// floorWeight keeps every option's chance above a floor, from which it can recover if the rules change.
	floorWeight = 0.02
	// leastPreference is the least that a seat's largest preference adds to a logit. It may be twice or four
	// times that.
	leastPreference = 4
	// curiosity is added to the logit of an option that has never been taken, and half of it after curiousTries.
	curiosity, curiousTries = 8, 20
	// Until imitateUntil of the budget is used, choices that led to an excess return of more than imitateAbove
	// deviations are imitated, with imitateWeight for each further deviation.
	imitateUntil, imitateAbove, imitateWeight = 0.6, 3, 3

	// widestTolerance is the tolerance of a game in which each seat makes one choice: see [sharpen].
	widestTolerance = 3
)

// schedule holds the settings that change in the course of training.
type schedule struct {
	// Pace scales the step sizes, entropy is the bonus for mixing the options, and preferenceChance is the
	// chance that a seat has preferences in a game. Each runs evenly from its first value to its second.
	pace, entropy, preferenceChance [2]float32
	// opponentWeight is the first weight of the other teams' scores. It reaches 1 before half way. A
	// learner that first minds its own score finds how to build before it finds how to spoil.
	opponentWeight float32
	// randomBatches counts the first batches, whose new features get random weights.
	randomBatches int
}

var (
	fromNothing = schedule{
		pace: [2]float32{1, 0.2}, entropy: [2]float32{0.08, 0.01}, preferenceChance: [2]float32{0.25, 0.02},
		opponentWeight: 0.3, randomBatches: 2,
	}
	adapting = schedule{
		pace: [2]float32{0.7, 0.2}, entropy: [2]float32{0.04, 0.01}, preferenceChance: [2]float32{0.3, 0.02},
		opponentWeight: 1,
	}
)

func between(ends [2]float32, part float32) float32 { return ends[0] + float32((ends[1]-ends[0])*part) }
