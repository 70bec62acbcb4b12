package script

import (
	"container/heap"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserules/runtime/play/table"
	"houserules/runtime/rules/sandbox"
)

var pathMethods = []method{
	{"path_to", reads, 2, pathTo},
	{"reachable", reads, 2, reachable},
}

// pathTo is space:path_to.
func pathTo(c call, h *handle) lua.LValue {
	goal := c.handle(2, &spaceClass).space()
	if goal.Grid() != h.space().Grid() {
		c.Fail("", "%s and %s are not on one grid or board", h, handleOf(c.Arg(2)))
	}
	search := c.newPathSearch(h.space(), 3)
	for space := range search.nearestFirst {
		if space != goal {
			continue
		}
		var path []table.Space
		for ; space != h.space(); space = search.routes[space].previous {
			path = append(path, space)
		}
		slices.Reverse(path)
		return c.Results(listOf(c.Rules, path, c.space), number(search.routes[goal].cost))
	}
	return lua.LNil
}

// reachable is space:reachable.
func reachable(c call, h *handle) lua.LValue {
	search := c.newPathSearch(h.space(), 2)
	if c.Given(3) {
		search.budget = c.Number(3)
	}
	var spaces []table.Space
	for space := range search.nearestFirst {
		spaces = append(spaces, space)
	}
	return listOf(c.Rules, spaces, c.space)
}

// pathSearch is Dijkstra's search from one space.
type pathSearch struct {
	call
	// cost is the script's function that allows and prices each step, or nil.
	cost   *lua.LFunction
	budget float64
	routes map[table.Space]route
	queue  routeQueue
}

// route is the cheapest known way to a space.
type route struct {
	space, previous table.Space
	cost            float64
}

func (c call) newPathSearch(start table.Space, costArgument int) *pathSearch {
	first := route{space: start}
	s := &pathSearch{call: c, budget: math.Inf(1), queue: routeQueue{first}}
	s.routes = map[table.Space]route{start: first}
	if c.Given(costArgument) {
		s.cost = c.Function(costArgument)
	}
	return s
}

// nearestFirst yields each space that can be reached within the budget, beginning with the start.
func (s *pathSearch) nearestFirst(yield func(table.Space) bool) {
	for len(s.queue) > 0 {
		from := heap.Pop(&s.queue).(route)
		if from != s.routes[from.space] {
			continue // A cheaper way was found after this one was queued.
		}
		if !yield(from.space) {
			return
		}
		network := s.network(from.space.Grid())
		if network == nil || network.IsLinks() {
			for _, next := range s.table.Neighbours(nil, from.space, false) {
				s.tryStep(from, next, lua.LNil)
			}
			continue
		}
		for _, link := range network.Touching[from.space.Index()] {
			s.tryStep(from, s.network(link.Grid()).Beyond(link, from.space), s.space(link))
		}
	}
}

func (s *pathSearch) tryStep(from route, next table.Space, link lua.LValue) {
	const stepsPerTry = 20
	s.Charge(stepsPerTry)
	known, isKnown := s.routes[next]
	if isKnown && known.cost <= from.cost {
		return
	}
	step, allowed := s.stepCost(next, link)
	found := route{space: next, previous: from.space, cost: from.cost + step}
	if allowed && found.cost <= s.budget && (!isKnown || found.cost < known.cost) {
		s.routes[next] = found
		heap.Push(&s.queue, found)
	}
}

func (s *pathSearch) stepCost(next table.Space, link lua.LValue) (cost float64, allowed bool) {
	if s.cost == nil {
		return 1, true
	}
	answer := s.callQuerying(s.cost, s.space(next), link)
	price, isNumber := answer.(lua.LNumber)
	if h := handleOf(answer); h != nil && h.class == &counterClass {
		s.Fail(counterHint, "a step's cost must be a number, not the counter %s", h)
	}
	if !isNumber {
		return 1, sandbox.Answer(s.Frame, s.cost, answer)
	}
	if price < 0 || math.IsNaN(float64(price)) {
		s.Fail("", "a step cannot cost %s", describe(price))
	}
	return float64(price), finite(float64(price))
}

// callQuerying calls a function that may only look at the table.
func (c call) callQuerying(function *lua.LFunction, args ...lua.LValue) lua.LValue {
	outer := c.access
	if outer.allowed&(changes|asks) != 0 {
		c.access = querying
	}
	result := c.Call(function, args...)
	c.access = outer
	return result
}

// routeQueue is a heap of routes, the cheapest first. Spaces break ties, so the order is fixed.
type routeQueue []route

func (q routeQueue) Len() int      { return len(q) }
func (q routeQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }

func (q routeQueue) Less(i, j int) bool {
	return q[i].cost < q[j].cost || q[i].cost == q[j].cost && q[i].space < q[j].space
}

func (q *routeQueue) Push(item any) { *q = append(*q, item.(route)) }

func (q *routeQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
