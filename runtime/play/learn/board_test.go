package learn

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/table"
)

// flood removes the region of a space from some pieces, and returns its spaces.
func flood(pieces map[table.Space]content, start table.Space, steps uint8) []table.Space {
	region, kind := []table.Space{start}, pieces[start]
	delete(pieces, start)
	for next := 0; next < len(region); next++ {
		for step, offset := range offsets {
			near := region[next] + offset
			if steps>>step&1 == 1 && pieces[near] == kind {
				region = append(region, near)
				delete(pieces, near)
			}
		}
	}
	return region
}

func TestRegionsStayRightAsABoardChanges(t *testing.T) {
	const side, kinds = 14, 3
	b, pieces, stream := &board{spec: &table.GridSpec{}}, map[table.Space]content{}, table.Stream(1)
	for range 400 {
		space := table.SpaceAt(0, stream.Below(side), stream.Below(side))
		pieces[space] = firstPiece + content(stream.Below(kinds))
		if stream.Below(10) == 0 {
			delete(pieces, space)
		}
		var seen []cell
		for _, space := range slices.Sorted(maps.Keys(pieces)) {
			seen = append(seen, cell{space: space, content: pieces[space], kind: pieces[space]})
		}
		b.show(seen)
		for _, steps := range []uint8{allSteps, straightSteps} {
			found, left, wanted := b.regionsBy(steps), maps.Clone(pieces), make([]census, firstFace)
			for _, c := range seen {
				if left[c.space] != vacant {
					size := int32(len(flood(left, c.space, steps)))
					require.Equal(t, size, found.sizeAt(b.cell(c.space).number))
					wanted[c.kind].add(size)
				}
			}
			for kind := firstPiece; kind < firstPiece+kinds; kind++ {
				require.Equal(t, wanted[kind], *found.of(kind))
			}
		}
	}
}
