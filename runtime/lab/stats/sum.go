package stats

import (
	"encoding/json"
	"math"
	"math/big"
)

// Largest is the greatest magnitude that an observation may have, so that sums of its products
// cannot overflow.
const Largest = 1e100

// Sum adds numbers with no rounding, so its value does not depend on their order or grouping.
// The zero Sum is 0. It allocates only while it grows to the range of its terms.
type Sum struct {
	head float64
	// tail holds what rounding took from head, as Shewchuk's non-overlapping partial sums.
	tail []float64
}

// Add adds a finite number.
func (s *Sum) Add(x float64) {
	var lost float64
	s.head, lost = twoSum(s.head, x)
	if lost != 0 {
		s.keep(lost)
	}
}

// AddProduct adds x times y.
func (s *Sum) AddProduct(x, y float64) {
	product := float64(x * y) // the conversion forbids fusing it with the addition
	s.Add(product)
	lost := math.FMA(x, y, -product)
	if lost != 0 {
		s.keep(lost)
	}
}

func twoSum(a, b float64) (sum, lost float64) {
	sum = a + b
	fromB := sum - a
	return sum, (a - (sum - fromB)) + (b - fromB)
}

func (s *Sum) keep(x float64) {
	kept := s.tail[:0]
	for _, part := range s.tail {
		var lost float64
		x, lost = twoSum(x, part)
		if lost != 0 {
			kept = append(kept, lost)
		}
	}
	if x != 0 {
		kept = append(kept, x)
	}
	s.tail = kept
}

// Merge adds another sum.
func (s *Sum) Merge(other *Sum) {
	s.Add(other.head)
	for _, part := range other.tail {
		s.Add(part)
	}
}

// Float returns the float nearest to the sum.
func (s *Sum) Float() float64 {
	if len(s.tail) == 0 {
		return s.head
	}
	return nearest(s.exact())
}

func (s *Sum) exact() *big.Rat {
	total := new(big.Rat).SetFloat64(s.head)
	for _, part := range s.tail {
		total.Add(total, new(big.Rat).SetFloat64(part))
	}
	return total
}

// IsZero reports whether the sum is 0.
func (s Sum) IsZero() bool { return s.Float() == 0 }

// MarshalJSON writes numbers that add up to the sum, and are the same for any equal sum.
func (s Sum) MarshalJSON() ([]byte, error) {
	parts := []float64{}
	for rest := s.exact(); rest.Sign() != 0; {
		part := nearest(rest)
		parts = append(parts, part)
		rest.Sub(rest, new(big.Rat).SetFloat64(part))
	}
	return json.Marshal(parts)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (s *Sum) UnmarshalJSON(data []byte) error {
	var parts []float64
	err := json.Unmarshal(data, &parts)
	*s = Sum{}
	for _, part := range parts {
		s.Add(part)
	}
	return err
}

func nearest(x *big.Rat) float64 {
	float, _ := x.Float64()
	return float
}

func times(factors ...*big.Rat) *big.Rat {
	product := big.NewRat(1, 1)
	for _, factor := range factors {
		product.Mul(product, factor)
	}
	return product
}

func plus(a, b *big.Rat) *big.Rat  { return new(big.Rat).Add(a, b) }
func minus(a, b *big.Rat) *big.Rat { return new(big.Rat).Sub(a, b) }
func over(a, b *big.Rat) *big.Rat  { return new(big.Rat).Quo(a, b) }
