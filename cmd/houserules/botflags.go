package main

import (
	"houserules/runtime/bot"
	"houserules/runtime/fault"
	"houserules/runtime/script"
)

// parseBots turns the names after --bots into kinds of bot. No names means random play.
func parseBots(names []string, _ *script.Game) ([]bot.Kind, error) {
	kinds := make([]bot.Kind, max(len(names), 1))
	for i := range kinds {
		if len(names) > 0 && names[i] != bot.Random.Name {
			return nil, fault.Usagef("there is no bot %q. %s", names[i], fault.Choices(names[i], []string{bot.Random.Name}))
		}
		kinds[i] = bot.Random
	}
	return kinds, nil
}
