package sim

import (
	"os"
	"runtime/debug"
)

// ConfigureGC makes the process collect garbage less often, unless GOGC is set. The live heap of
// a run is a few megabytes, so by default the workers would be stopped dozens of times a second.
func ConfigureGC() {
	const percent = 400
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
