package table

// CounterSpec describes a counter.
type CounterSpec struct {
	Identity
	Start, Min, Max float64
	Visible         Visibility
	// OpenChanges means that every change is made in the open, so an attentive seat can work
	// out the value even where it cannot see it.
	OpenChanges bool
}

// AddCounter declares a counter.
func (t *Table) AddCounter(spec CounterSpec) Counter {
	t.Layout.Counters = append(t.Layout.Counters, spec)
	t.counters = append(t.counters, spec.Start)
	return Counter(len(t.counters) - 1)
}

// Count returns a counter's value.
func (t *Table) Count(counter Counter) float64 { return t.counters[counter] }

// SetCount sets a counter's value.
func (t *Table) SetCount(counter Counter, value float64) {
	before := t.counters[counter]
	t.counters[counter] = value
	if t.observed() {
		spec := &t.Layout.Counters[counter]
		change := changed(HandleValue(KindCounter, counter), NumberValue(before), NumberValue(value))
		t.wrote(change, entitledBy(spec.Visible, spec.Owner))
	}
}

// Points returns the points that a seat has gained.
func (t *Table) Points(seat int) float64 { return t.points[seat] }

// SetPoints sets a seat's points.
func (t *Table) SetPoints(seat int, value float64) {
	before := t.points[seat]
	t.points[seat] = value
	if t.observed() {
		t.wrote(changed(HandleValue(KindSeat, seat), NumberValue(before), NumberValue(value)), Only(seat))
	}
}

func changed(subject, before, value Value) Event {
	return Event{Kind: Changed, Mark: noMark, Subject: subject, Before: before, Value: value}
}

// AddToken declares a token, which starts nowhere.
func (t *Table) AddToken(identity Identity) Token {
	t.Layout.Tokens = append(t.Layout.Tokens, identity)
	t.tokens = append(t.tokens, Value{})
	return Token(len(t.tokens) - 1)
}

// TokenAt returns what a token stands on.
func (t *Table) TokenAt(token Token) Value { return t.tokens[token] }

// PutToken moves a token.
func (t *Table) PutToken(token Token, on Value) {
	before := t.tokens[token]
	t.tokens[token] = on
	if t.observed() {
		t.wrote(changed(HandleValue(KindToken, token), before, on), 0)
	}
}

// Metric is a figure that the rules tracked during one game, for reports. No rule reads it.
type Metric struct {
	Name string
	// Seat is NoSeat for a metric of the whole game.
	Seat int
	// Value is a number or text.
	Value Value
}

// Track adds a number to a metric, or sets it to text.
func (t *Table) Track(name string, seat int, value Value) {
	for i := range t.metrics {
		if metric := &t.metrics[i]; metric.Seat == seat && metric.Name == name {
			if value.Kind == KindNumber {
				value.Number += metric.Value.Number
			}
			metric.Value = value
			return
		}
	}
	t.metrics = append(t.metrics, Metric{name, seat, value})
}

// Metrics returns the metrics tracked so far, in the table's own slice.
func (t *Table) Metrics() []Metric { return t.metrics }
