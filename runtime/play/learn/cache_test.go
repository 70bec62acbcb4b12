package learn

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPolicySurvivesAsBytesAndDamageIsNoticed(t *testing.T) {
	policy := trained(t, open(t, "trouble.lua", 2, "trouble=rare_error"), 2000)
	data, err := policy.MarshalBinary()
	require.NoError(t, err)
	read, err := Unmarshal(data)
	require.NoError(t, err)
	assert.Equal(t, policy, read)

	flipped := slices.Clone(data)
	flipped[len(data)/2] ^= 1
	body, _ := unseal(data)
	for _, damaged := range [][]byte{nil, data[:len(data)-1], flipped, seal(slices.Clone(body[:len(body)-4]))} {
		_, err = Unmarshal(damaged)
		assert.ErrorIs(t, err, ErrDamaged)
	}
	_, err = Unmarshal(seal([]byte(formatName + " 2\n")))
	assert.ErrorContains(t, err, "another version")
}

func TestACacheChangesOnlyTheWait(t *testing.T) {
	folder, game := t.TempDir(), open(t, "kuhn.lua", 2)
	train := func(cache *Cache, ruleSet string, seed uint64) (digest string, didTrain bool) {
		training := Training{Seed: seed, Decisions: 1000, Progress: func(int, int) { didTrain = true }}
		policy, err := cache.Train(context.Background(), ruleSet, game, training)
		require.NoError(t, err)
		return policy.Digest(), didTrain
	}
	want, _ := train(nil, "a", 1)
	expect := func(cache *Cache, trains bool, why string) {
		digest, didTrain := train(cache, "a", 1)
		assert.Equal(t, want, digest, why)
		assert.Equal(t, trains, didTrain, why)
	}
	cache := NewCache(folder)
	expect(cache, true, "empty")
	expect(cache, false, "filled")
	entries, _ := filepath.Glob(filepath.Join(folder, "*"))
	require.Len(t, entries, 1)
	require.NoError(t, os.Truncate(entries[0], 5000))
	expect(cache, true, "damaged")
	expect(cache, false, "mended")
	expect(NewCache(filepath.Join(entries[0], "below a file")), true, "cannot be written")

	_, didTrain := train(cache, "b", 1)
	assert.True(t, didTrain, "another rule set")
	_, didTrain = train(cache, "a", 2)
	assert.True(t, didTrain, "another seed")
}

func TestACacheDropsWhatWasLeastLatelyUsed(t *testing.T) {
	cache := NewCache(t.TempDir())
	cache.limit = 35_000
	computes := func(name int) (computed bool) {
		entries, _ := filepath.Glob(filepath.Join(cache.folder, "*"))
		for _, entry := range entries {
			info, err := os.Stat(entry)
			require.NoError(t, err)
			require.NoError(t, os.Chtimes(entry, time.Time{}, info.ModTime().Add(-time.Minute)))
		}
		_, err := cache.Remember(context.Background(), strconv.Itoa(name), func() ([]byte, error) {
			computed = true
			return make([]byte, 10_000), nil
		})
		require.NoError(t, err)
		return computed
	}
	var computed []bool
	for _, name := range []int{1, 2, 3, 1, 4, 1, 3, 2} {
		computed = append(computed, computes(name))
	}
	assert.Equal(t, []bool{true, true, true, false, true, false, false, true}, computed)
}

func TestThoseWhoShareACacheComputeOnceAndKeepNoError(t *testing.T) {
	folder := t.TempDir()
	_, err := NewCache(folder).Remember(
		context.Background(), "x", func() ([]byte, error) { return nil, errors.New("no") },
	)
	require.Error(t, err)
	var computed atomic.Int32
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			data, err := NewCache(folder).Remember(context.Background(), "x", func() ([]byte, error) {
				computed.Add(1)
				time.Sleep(20 * time.Millisecond)
				return []byte("yes"), nil
			})
			assert.NoError(t, err)
			assert.Equal(t, "yes", string(data))
		})
	}
	group.Wait()
	assert.EqualValues(t, 1, computed.Load())
}
