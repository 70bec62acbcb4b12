package learn

// The settings of training. They are the same for every game.
var (
	// batchDecisions is about how many decisions are played between updates.
	batchDecisions = 1024
	// Each update goes through its batch epochs times, a minibatch at a time.
	epochs, minibatch = 2, 128
	// clip is how far an update may change the chance of a choice that was made.
	clip float32 = 0.2
	// The rates are the layers' step sizes, and epsilon damps the rows whose gradients are small.
	stateRate, optionRate, denseRate, criticRate, epsilon float32 = 0.001, 0.004, 0.001, 0.001, 0.05
	// These are the standard deviations of the first weights.
	initState, initOption, initDense float32 = 0.04, 0.08, 0.05
	// The lambdas say how far credit passes back from each of a seat's decisions to the one before.
	actorLambda, criticLambda float32 = 0.8, 0.9
	// leadWeight is the worth of a typical final lead, where a win is worth 1.
	leadWeight float32 = 0.7
	// gainWeight is the weight of predicting an option's gain, beside that of choosing well.
	gainWeight float32 = 0.5
	// firstTrust is how much a typical gain adds to a logit at first.
	firstTrust float32 = 0
	// floorWeight keeps every option's chance above a floor, from which it can recover if the rules change.
	floorWeight float32 = 0.02
	// discount is the worth of a reward for each decision that it is put off.
	discount                                                                              float32 = 1
	softening                                                                             float32 = 1
	curiositySize, curiosityTries, subjectPart, imitateAbove, imitateWeight, imitateUntil float32 = 8, 20, 0.5, 3, 3, 0.6
	// leastDeviation keeps the advantages of a batch whose games were all alike from being blown up.
	leastDeviation float32 = 0.01
	// trialChance is the chance that a game has one learner among random players.
	trialChance float32 = 0.1
	// whimSize is the largest taste.
	whimSize float32 = 8
	// playTemperature is the temperature at which a policy plays.
	playTemperature float32 = 0.25
)

// schedule holds the settings that change in the course of training.
type schedule struct {
	// Each of these runs evenly from its first value to its second.
	// WhimChance is the chance that a seat has tastes in a game.
	pace, entropy, whimChance [2]float32
	// rivalWeight is the first weight of the other teams' scores. It reaches 1 before half way. A
	// learner that first minds its own score finds how to build before it finds how to spoil.
	rivalWeight float32
	// noisyBatches counts the first batches, whose new features get random weights.
	noisyBatches int
}

var (
	fromNothing = schedule{pace: [2]float32{1, 0.05}, entropy: [2]float32{0.08, 0.01}, whimChance: [2]float32{0.3, 0.03}, rivalWeight: 0.3, noisyBatches: 2}
	adapting    = schedule{pace: [2]float32{0.5, 0.05}, entropy: [2]float32{0.04, 0.01}, whimChance: [2]float32{0.3, 0.03}, rivalWeight: 1}
)

func between(ends [2]float32, part float32) float32 { return ends[0] + float32((ends[1]-ends[0])*part) }
