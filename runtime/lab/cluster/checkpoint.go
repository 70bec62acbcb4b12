package cluster

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"houserules/runtime/lab/sim"
	"houserules/runtime/text/fault"
)

const (
	studyFormat    Format = "checkpoint"
	progressFormat Format = "checkpoint's progress"

	// A run saves after a twentieth of its time so far, within these bounds.
	soonestSave = time.Second / 2
	latestSave  = time.Minute
)

// Checkpoint is a folder that holds how far a study has come. Each file in it is replaced
// atomically, so a run may be killed at any moment. The shards of a study may share one.
type Checkpoint struct {
	folder string
	shard  Shard
	study  *Study
	began  time.Time
}

// storedStudy is the file that says whose checkpoint a folder is.
type storedStudy struct {
	Study  Study `json:"study"`
	Shards int   `json:"shards"`
	Rows   bool  `json:"rows"`
}

// storedProgress is the file for one shard of one experiment.
type storedProgress struct {
	Experiment
	Played  int          `json:"played"`
	Tallies []*sim.Tally `json:"tallies"`
	// RowBytes is how much of the shard's spool belongs to the deals played so far.
	RowBytes int64 `json:"row_bytes"`
}

// OpenCheckpoint starts a checkpoint, or takes up one that the same study left.
func OpenCheckpoint(folder string, study *Study, shard Shard, rows bool) (*Checkpoint, error) {
	c := &Checkpoint{folder: folder, shard: shard, study: study, began: time.Now()}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, fault.Usagef("cannot keep a checkpoint in %s: %v", folder, errors.Unwrap(err))
	}
	path, wanted := filepath.Join(folder, "study.json"), storedStudy{*study, shard.Count, rows}
	var stored storedStudy
	err := studyFormat.Read(path, &stored)
	if errors.Is(err, os.ErrNotExist) {
		return c, studyFormat.Write(path, wanted)
	}
	if err != nil {
		return nil, err
	}
	return c, c.refuse(stored.differs(&wanted))
}

func (s *storedStudy) differs(other *storedStudy) string {
	switch reason := s.Study.Differs(&other.Study); {
	case reason != "":
		return reason
	case s.Shards != other.Shards:
		return change("the number of shards", s.Shards, other.Shards)
	case s.Rows != other.Rows:
		return "only one of them has --csv"
	}
	return ""
}

func (c *Checkpoint) refuse(reason string) error {
	if reason == "" {
		return nil
	}
	return fault.Usagef("the checkpoint in %s and this run are not of one study: %s. Undo the change, or name another folder", c.folder, reason)
}

func (c *Checkpoint) path(name string) string {
	if c.shard != Whole {
		name = fmt.Sprintf("shard-%d-%s", c.shard.Index, name)
	}
	return filepath.Join(c.folder, name)
}

// resume puts what was stored of the experiment with this number, from 1, into an empty result.
func (c *Checkpoint) resume(number int, experiment *sim.Experiment, result *sim.Result, rows *spool) (_ *saver, err error) {
	s := &saver{path: c.path(fmt.Sprintf("progress-%d.json", number)), result: result, rows: rows, began: c.began, savedAt: time.Now()}
	if number <= len(c.study.Experiments) {
		s.described = c.study.Experiments[number-1]
	} else if s.described, err = Describe(experiment); err != nil {
		return nil, err
	}
	var stored storedProgress
	if err := progressFormat.Read(s.path, &stored); errors.Is(err, os.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return nil, err
	}
	if err := c.refuse(stored.differs(&s.described)); err != nil {
		return nil, err
	}
	if !fitsPlan(stored.Tallies, &result.Plan) {
		return nil, fmt.Errorf("%s is damaged: its tallies do not fit its study", s.path)
	}
	if rows != nil {
		if info, err := rows.file.Stat(); err != nil || info.Size() < stored.RowBytes {
			return nil, errors.Join(fmt.Errorf("%s is truncated", rows.file.Name()), err)
		}
		rows.size = stored.RowBytes
	}
	s.savedDeals = stored.Played
	return s, result.Merge(&sim.Result{Played: stored.Played, Tallies: stored.Tallies})
}

// saver stores one experiment's progress. A nil saver does nothing.
type saver struct {
	path      string
	described Experiment
	result    *sim.Result
	rows      *spool

	began, savedAt time.Time
	savedDeals     int
}

func (s *saver) saveIfDue() error {
	if s == nil || time.Since(s.savedAt) < min(max(time.Since(s.began)/20, soonestSave), latestSave) {
		return nil
	}
	return s.save()
}

func (s *saver) save() error {
	if s == nil || s.result.Played == s.savedDeals {
		return nil
	}
	stored := storedProgress{Experiment: s.described, Played: s.result.Played, Tallies: s.result.Tallies}
	if s.rows != nil {
		if err := s.rows.file.Sync(); err != nil {
			return err
		}
		stored.RowBytes = s.rows.size
	}
	err := progressFormat.Write(s.path, stored)
	s.savedAt, s.savedDeals = time.Now(), stored.Played
	return err
}
