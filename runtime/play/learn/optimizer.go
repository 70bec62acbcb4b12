package learn

// optimizer collects the gradient of one layer, and climbs it by RMSprop. It keeps one mean square
// for each row, and visits only the rows that a minibatch has used.
type optimizer struct {
	rowOf    *index
	gradient []vector
	used     []usage
	moments  []moment

	// total and count sum the gradients of the layer's units, for [optimizer.stepCentred].
	total vector
	count float32
}

// moment is a decaying sum of a row's squared gradients, and of their weights.
type moment struct{ squares, weight float32 }

// fit makes room for a layer's count of rows, and takes its index.
func (o *optimizer) fit(rows int, rowOf *index) {
	o.rowOf = rowOf
	more := rows - len(o.gradient)
	o.gradient = append(o.gradient, make([]vector, more)...)
	o.used = append(o.used, make([]usage, more)...)
	o.moments = append(o.moments, make([]moment, more)...)
}

// add takes the gradient of the units that some features fed.
func (o *optimizer) add(units *vector, features []feature) {
	scatter(units, o.gradient, o.used, o.rowOf, features)
}

// addCentred is add for a layer that is stepped by stepCentred.
func (o *optimizer) addCentred(units *vector, features []feature) {
	o.add(units, features)
	addScaled(&o.total, units, 1)
	o.count++
}

// stepSize returns what to multiply a row's gradient by.
func (o *optimizer) stepSize(row int, rate float32) float32 {
	const decay = 0.99
	m := &o.moments[row]
	m.squares = float32(decay*m.squares) + float32(dot(&o.gradient[row], &o.gradient[row])/width)
	m.weight = float32(decay*m.weight) + 1
	return rate / (sqrt(m.squares/m.weight) + epsilon)
}

func (o *optimizer) step(rows []vector, rate float32) {
	for row := range o.used {
		if o.used[row].touched != 0 {
			addScaled(&rows[row], &o.gradient[row], o.stepSize(row, rate))
			o.gradient[row], o.used[row] = vector{}, usage{}
		}
	}
}

// stepCentred steps as if each input had its mean in the minibatch taken away, and lets the bias
// make up the difference. Otherwise the many features that are nearly always on would all act as
// one huge bias.
func (o *optimizer) stepCentred(rows []vector, bias int, rate float32) {
	var drift vector
	o.used[bias].sum = 0
	for row := range o.used {
		if o.used[row].touched == 0 {
			continue
		}
		gradient, mean := &o.gradient[row], o.used[row].sum/o.count
		addScaled(gradient, &o.total, -mean)
		size := o.stepSize(row, rate)
		addScaled(&rows[row], gradient, size)
		addScaled(&drift, gradient, size*mean)
		*gradient, o.used[row] = vector{}, usage{}
	}
	addScaled(&rows[bias], &drift, -1)
	o.total, o.count = vector{}, 0
}
