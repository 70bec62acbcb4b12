package learn

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// A stored policy is a header line, a line of JSON with the sizes and the history, the two indexes
// and the layers as little-endian numbers, and a SHA-256 sum of all that.
const (
	formatName    = "houserules policy"
	formatVersion = 1
)

var header = fmt.Sprintf("%s %d\n", formatName, formatVersion)

// ErrDamaged is the cause of the error for bytes that are not a whole policy.
var ErrDamaged = errors.New("the learnt weights are damaged")

type preamble struct {
	Rows    [layerCount]int
	History history
}

// MarshalBinary returns the policy as bytes, which are the same for equal policies.
func (p *Policy) MarshalBinary() ([]byte, error) {
	front := preamble{History: p.history}
	for layer, rows := range p.network.layers {
		front.Rows[layer] = len(rows)
	}
	line, err := json.Marshal(front)
	if err != nil {
		return nil, err
	}
	return seal(p.network.appendTo(slices.Concat([]byte(header), line, []byte("\n")))), nil
}

func (n *network) appendTo(data []byte) []byte {
	for _, rows := range []*index{n.stateIndex, n.optionIndex} {
		for _, row := range rows {
			data = binary.LittleEndian.AppendUint16(data, row)
		}
	}
	for _, rows := range n.layers {
		for i := range rows {
			for _, weight := range &rows[i] {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(weight))
			}
		}
	}
	return data
}

// Digest returns a summary in hexadecimal, which is equal for equal weights.
func (p *Policy) Digest() string {
	sum := sha256.Sum256(p.network.appendTo(nil))
	return hex.EncodeToString(sum[:])
}

// seal appends a checksum.
func seal(data []byte) []byte {
	sum := sha256.Sum256(data)
	return append(data, sum[:]...)
}

// unseal returns what was sealed, and whether it is whole.
func unseal(data []byte) ([]byte, bool) {
	end := max(len(data)-sha256.Size, 0)
	sum := sha256.Sum256(data[:end])
	return data[:end], bytes.Equal(sum[:], data[end:])
}

// Unmarshal reads what [Policy.MarshalBinary] wrote.
func Unmarshal(data []byte) (*Policy, error) {
	data, whole := unseal(data)
	if !whole || !bytes.HasPrefix(data, []byte(formatName)) {
		return nil, ErrDamaged
	}
	data, current := bytes.CutPrefix(data, []byte(header))
	if !current {
		return nil, errors.New("the learnt weights are from another version of Houserules")
	}
	line, data, _ := bytes.Cut(data, []byte("\n"))
	var front preamble
	err := json.Unmarshal(line, &front)
	if err != nil || !front.fits(len(data)) {
		return nil, ErrDamaged
	}
	n := network{stateIndex: new(index), optionIndex: new(index)}
	for _, rows := range []*index{n.stateIndex, n.optionIndex} {
		for slot := range rows {
			rows[slot], data = binary.LittleEndian.Uint16(data), data[2:]
		}
	}
	for layer, count := range front.Rows {
		n.layers[layer] = make([]vector, count)
		for i := range count * width {
			n.layers[layer][i/width][i%width], data = math.Float32frombits(binary.LittleEndian.Uint32(data)), data[4:]
		}
	}
	if int(slices.Max(n.stateIndex[:])) >= front.Rows[stateLayer] ||
		int(slices.Max(n.optionIndex[:])) >= front.Rows[optionLayer] {
		return nil, ErrDamaged
	}
	return &Policy{n, front.History}, nil
}

// fits reports whether the layers have a network's shape, and take up a count of bytes with the indexes.
func (p *preamble) fits(size int) bool {
	states, options := p.Rows[stateLayer], p.Rows[optionLayer]
	shape := [layerCount]int{
		stateLayer: states, optionLayer: options, criticLayer: states, valueLayer: 1,
		gateLayer: width + 1, shiftLayer: width + 1, gainLayer: width + 1,
	}
	rows := 0
	for _, count := range shape {
		rows += count
	}
	return p.Rows == shape && states > biasRow && options > 0 && max(states, options) <= slots &&
		size == 2*slots*2+rows*width*4
}
