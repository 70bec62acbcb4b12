package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

const (
	studyFormat    Format = "checkpoint"
	progressFormat Format = "checkpoint's progress"

	studyFile = "study.json"

	// A run saves after a twentieth of its time so far, within these bounds.
	soonestSave = time.Second / 2
	latestSave  = time.Minute
)

// Checkpoint is a folder that holds how far a study has come. Each file in it is replaced
// atomically, so a run may be killed at any moment. The shards of a study may share one folder,
// but only one run at a time can have each shard open.
type Checkpoint struct {
	folder string
	shard  Shard
	lock   *flock.Flock
	began  time.Time

	// manifest is the stored one, which may be that of another build.
	manifest *Manifest
	// outdated is set if another build began the checkpoint, and this one cannot add to it.
	outdated bool
}

// storedStudy is the file that says whose checkpoint a folder is.
type storedStudy struct {
	Manifest Manifest `json:"study"`
	Shards   int      `json:"shards"`
	Rows     bool     `json:"rows"`
}

// storedProgress is the file for one shard of one experiment.
type storedProgress struct {
	Experiment
	Played  int          `json:"played"`
	Tallies []*sim.Tally `json:"tallies"`
	// RowBytes is how much of the shard's spool belongs to the deals played so far.
	RowBytes int64 `json:"row_bytes"`
}

// OpenCheckpoint takes one shard of a checkpoint's folder for this run, until it is closed.
func OpenCheckpoint(folder string, shard Shard) (*Checkpoint, error) {
	err := os.MkdirAll(folder, 0o777)
	if err != nil {
		return nil, fault.Usagef("cannot keep a checkpoint in %s: %v", folder, errors.Unwrap(err))
	}
	c := &Checkpoint{folder: folder, shard: shard, began: time.Now()}
	c.lock = flock.New(c.path("lock"), flock.SetPermissions(0o666))
	// An error means that the file system has no locks, or is read-only. Neither is a reason to stop.
	locked, err := c.lock.TryLock()
	if err == nil && !locked {
		return nil, fault.Usagef("another run is using the checkpoint in %s. Wait for it, or name another folder",
			folder)
	}
	return c, nil
}

// LearnersIn returns where a checkpoint keeps its trained bots, so that its shards and later runs
// need not train them again.
func LearnersIn(folder string) string { return filepath.Join(folder, "learners") }

// Close lets other runs use the checkpoint.
func (c *Checkpoint) Close() error { return c.lock.Unlock() }

// Adopt makes a new checkpoint that of a study, and refuses one that another study left.
func (c *Checkpoint) Adopt(manifest *Manifest, rows bool) error {
	// Shards that start together must not each write a study of their own.
	lock := flock.New(filepath.Join(c.folder, "study.lock"), flock.SetPermissions(0o666))
	_ = lock.Lock() // see OpenCheckpoint
	defer func() { _ = lock.Unlock() }()

	path, wanted := filepath.Join(c.folder, studyFile), storedStudy{*manifest, c.shard.Count, rows}
	var stored storedStudy
	err := studyFormat.Read(path, &stored)
	if errors.Is(err, fs.ErrNotExist) {
		c.manifest = manifest
		return studyFormat.Write(path, wanted)
	}
	switch {
	case err != nil:
		return err
	case stored.Shards != wanted.Shards:
		return c.refuse(change("the number of shards", stored.Shards, wanted.Shards))
	case stored.Rows != wanted.Rows:
		return c.refuse("only one of them has --csv")
	}
	reason := stored.Manifest.Differs(manifest)
	if reason != "" && !onlyBuildDiffers(&stored.Manifest, manifest) {
		return c.refuse(reason)
	}
	c.manifest, c.outdated = manifest, reason != ""
	if c.outdated {
		c.manifest = &stored.Manifest
	}
	return nil
}

// onlyBuildDiffers reports whether two studies were asked for alike, of the same files.
func onlyBuildDiffers(stored, wanted *Manifest) bool {
	if stored.Line == wanted.Line {
		return sameFiles(stored.Experiments, wanted.Experiments)
	}
	if judgedOtherwise(stored, wanted) {
		return true
	}
	// The same study may be spelled in several ways.
	unprobed := *stored
	unprobed.Experiments = slices.Clone(stored.Experiments)
	for i := range min(len(stored.Experiments), len(wanted.Experiments)) {
		unprobed.Experiments[i].Probe = wanted.Experiments[i].Probe
	}
	return unprobed.Differs(wanted) == ""
}

// judgedOtherwise reports whether two studies differ only because this build has the seats play
// together unasked, which version 1 never did.
func judgedOtherwise(stored, wanted *Manifest) bool {
	var before, now study.SkillSettings // The settings of impact are these, without the names.
	err := errors.Join(json.Unmarshal(stored.Settings, &before), json.Unmarshal(wanted.Settings, &now))
	unasked := now.Together && !before.Together && !slices.Contains(strings.Fields(wanted.Line), "--together")
	if err != nil || !unasked || stored.Kind != wanted.Kind || len(stored.Experiments) == 0 {
		return false
	}
	before.Together = true
	a, b := &stored.Experiments[0].Plan, &wanted.Experiments[0].Plan
	sameName := func(a, b sim.ArmPlan) bool { return a.Name == b.Name }
	sameSubjects := stored.Kind == study.KindSkill || slices.EqualFunc(a.Arms, b.Arms, sameName)
	first, rotations := b.Arms[0], a.Arms[len(a.Arms)-1].Rotations()
	if stored.Kind == study.KindSkill { // The settings name its bots.
		first.Bots, first.BotScripts = a.Arms[0].Bots, a.Arms[0].BotScripts
		first.LineUp = a.Arms[0].LineUp
	}
	return reflect.DeepEqual(before, now) && sameSubjects && a.Arms[0].Players() == b.Arms[0].Players() &&
		armDiffers(&a.Arms[0], &first) == "" && a.Seed == b.Seed && a.Deals == (b.Deals+rotations-1)/rotations
}

// sameFiles reports whether the arms that two studies have in common were read from the same files.
func sameFiles(a, b []Experiment) bool {
	for i := range min(len(a), len(b)) {
		first, second := a[i].Plan.Arms, b[i].Plan.Arms
		for arm := range min(len(first), len(second)) {
			if !sameRules(&first[arm].Rules, &second[arm].Rules) || first[arm].BotScripts != second[arm].BotScripts {
				return false
			}
		}
	}
	return true
}

// refuseIfRandom refuses a checkpoint of random play alone, before any bot is trained for it.
func (c *Checkpoint) refuseIfRandom() error {
	var stored storedStudy
	_ = studyFormat.Read(filepath.Join(c.folder, studyFile), &stored) // Adopt reports a damaged file.
	experiments := stored.Manifest.Experiments
	first, _ := c.read(1)
	if len(experiments) == 0 && first != nil {
		experiments = []Experiment{first.Experiment}
	}
	for _, experiment := range experiments {
		if !playsAtRandom(&experiment.Plan.Arms[0]) {
			return nil
		}
	}
	if len(experiments) == 0 || stored.Manifest.Kind == study.KindSkill {
		return nil
	}
	return fault.Usagef("the checkpoint in %s was played by random bots. To go on with it, add --bots random", c.folder)
}

func (c *Checkpoint) refuse(reason string) error {
	return fault.Usagef("the checkpoint in %s and this run are not of one study: %s. Undo the change, or name another "+
		"folder.\nTo see the games that it holds, run: %s",
		c.folder, reason, text.Shell("houserules", "merge", c.folder))
}

func (c *Checkpoint) path(name string) string {
	if c.shard != Whole {
		name = fmt.Sprintf("shard-%d-%s", c.shard.Index, name)
	}
	return filepath.Join(c.folder, name)
}

func (c *Checkpoint) progressPath(number int) string {
	return c.path(fmt.Sprintf("progress-%d.json", number))
}

// read returns what is stored of the experiment with this number, from 1, or nil if nothing is.
func (c *Checkpoint) read(number int) (*storedProgress, error) {
	stored, path := &storedProgress{}, c.progressPath(number)
	err := progressFormat.Read(path, stored)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !fitsPlan(stored.Tallies, &stored.Plan):
		return nil, fmt.Errorf("%s is damaged: its tallies do not fit its study", path)
	}
	return stored, nil
}

// resume puts what is stored of an experiment into an empty result, and returns what saves more.
func (c *Checkpoint) resume(number int, described Experiment, result *sim.Result, rows *spool) (*saver, error) {
	s := &saver{
		path: c.progressPath(number), described: described, result: result, rows: rows,
		began: c.began, savedAt: time.Now(),
	}
	stored, err := c.read(number)
	if stored == nil {
		return s, err
	}
	switch reason := stored.differs(&described); reason {
	case "":
	case otherBuild:
		c.outdated, result.Plan = true, stored.Plan
	default:
		return nil, c.refuse(reason)
	}
	err = rows.resume(stored.RowBytes)
	if err != nil {
		return nil, err
	}
	s.savedDeals = stored.Played
	return s, result.Merge(&sim.Result{Played: stored.Played, Tallies: stored.Tallies})
}

// IsCheckpoint reports whether a path is the folder of a checkpoint.
func IsCheckpoint(path string) bool {
	var stored storedStudy
	return studyFormat.Read(filepath.Join(path, studyFile), &stored) == nil
}

// ReadCheckpoint returns the games that a checkpoint holds so far, in all its shards.
func ReadCheckpoint(folder string) (*Merged, error) {
	var stored storedStudy
	err := studyFormat.Read(filepath.Join(folder, studyFile), &stored)
	if err != nil {
		return nil, err
	}
	if len(stored.Manifest.Experiments) == 0 {
		return nil, fault.Usagef("%s holds a search, which only its own command can report: %s --checkpoint %s",
			folder, stored.Manifest.Line, text.Shell(folder))
	}
	merged := &Merged{Manifest: stored.Manifest}
	for i, described := range stored.Manifest.Experiments {
		result := sim.NewResult(described.Plan)
		for index := 1; index <= stored.Shards; index++ {
			shard := Checkpoint{folder: folder, shard: Shard{index, stored.Shards}}
			_, err := shard.resume(i+1, described, result, nil)
			if err != nil {
				return nil, err
			}
		}
		merged.Results = append(merged.Results, result)
	}
	return merged, nil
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
		err := s.rows.file.Sync()
		if err != nil {
			return err
		}
		stored.RowBytes = s.rows.size
	}
	err := progressFormat.Write(s.path, stored)
	s.savedAt, s.savedDeals = time.Now(), stored.Played
	return err
}
