package cluster

import (
	"fmt"
	"strconv"
	"strings"

	"houserules/runtime/lab/sim"
	"houserules/runtime/text/fault"
)

// Shard is one of the equal parts of a study, counted from 1.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// Whole is the shard that is all of a study.
var Whole = Shard{1, 1}

// MostShards bounds a study's shards.
const MostShards = 100_000

// Parse reads a shard written as I/N.
func Parse(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, _ := strconv.Atoi(before)
	count, _ := strconv.Atoi(after)
	shard := Shard{index, count}
	if !shard.valid() {
		return Shard{}, fault.Usagef("--shard takes I/N, such as 2/8, with I from 1 to N and N at most %d; not %q",
			MostShards, text)
	}
	return shard, nil
}

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= MostShards }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// Span returns the shard's deals of an experiment.
func (s Shard) Span(plan *sim.Plan) sim.Span {
	edge := func(index int) int { return plan.Deals/s.Count*index + min(plan.Deals%s.Count, index) }
	return sim.Span{From: edge(s.Index - 1), To: edge(s.Index)}
}

// Ranges writes ascending numbers briefly, as in "1-3,7".
func Ranges(numbers []int) string {
	var ranges []string
	for first := 0; first < len(numbers); {
		last := first
		for last+1 < len(numbers) && numbers[last+1] == numbers[last]+1 {
			last++
		}
		text := strconv.Itoa(numbers[first])
		if last > first {
			text += "-" + strconv.Itoa(numbers[last])
		}
		ranges, first = append(ranges, text), last+1
	}
	return strings.Join(ranges, ",")
}
