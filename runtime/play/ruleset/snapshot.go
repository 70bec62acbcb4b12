package ruleset

import "maps"

// Snapshot holds the files of one rule set as they were read, built-in ones included. A rule set
// that is loaded from a snapshot reads from disk only what the snapshot does not mention.
type Snapshot struct {
	// ID is the game's id, which a path such as "." does not tell. It may be empty.
	ID string `json:"id,omitempty"`
	// Files names each file by its role, so that the snapshot serves in any folder:
	//
	//	PATH             in the game's folder
	//	VARIANT:PATH     in the folder of the variant with that id
	//	(stdlib):PATH    a module of the standard library
	//	(bot NAME):PATH  in the folder of a bot that was named by its path
	//
	// A nil value marks a file that was looked for and not found. Nothing may change the data.
	Files map[string][]byte `json:"files,omitempty"`
}

// Merge returns a snapshot with the files of both. Where both have a file, that of s is kept.
func (s Snapshot) Merge(other Snapshot) Snapshot {
	merged := Snapshot{ID: s.ID, Files: map[string][]byte{}}
	maps.Copy(merged.Files, other.Files)
	maps.Copy(merged.Files, s.Files)
	return merged
}
