// Package lineup turns the names of bots, as users write them after --bots, into bots.
//
// A name is "auto", "learned", "random", "greedy", "mcts:ITERATIONS", a bot in the game's folder or
// the path of a Lua file, followed by any number of "+never:PATTERN" and "+random:PATTERN". A
// [Trainer] makes the bots that must learn first.
package lineup

import (
	"context"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// mostIterations keeps a search's tree within memory.
const mostIterations = 1_000_000

// Parse turns names into kinds of bot for a game. No names means random play. A learner is trained
// when it is first seated, through the user's cache.
func Parse(names []string, game *script.Game) ([]bot.Kind, error) {
	reader := Reader{Game: game, Trained: func(name Learned) (bot.Kind, error) {
		trainer := &Trainer{Seed: DefaultSeed, Cache: learn.UserCache()}
		return trainer.OnFirstUse(context.Background(), game, name), nil
	}}
	return reader.Parse(names)
}

// Reader reads the names of bots for one game.
type Reader struct {
	Game *script.Game
	// Trained supplies a bot that must be trained.
	Trained func(name Learned) (bot.Kind, error)
	// Files gathers the scripts of the Lua bots that were named.
	Files ruleset.Snapshot
}

// Parse turns names into kinds of bot. No names means random play.
func (r *Reader) Parse(names []string) ([]bot.Kind, error) {
	if len(names) == 0 {
		return []bot.Kind{bot.Random}, nil
	}
	var kinds []bot.Kind
	for _, name := range names {
		kind, err := r.parseKind(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		kinds = append(kinds, kind)
	}
	return kinds, nil
}

var marker = regexp.MustCompile(regexp.QuoteMeta(bot.NeverMarker) + "|" + regexp.QuoteMeta(bot.AtRandomMarker))

func (r *Reader) parseKind(name string) (bot.Kind, error) {
	parts := marker.Split(name, -1)
	kind, err := r.parseBase(parts[0])
	if err != nil {
		return bot.Kind{}, err
	}
	for i, word := range marker.FindAllString(name, -1) {
		pattern, err := ParsePattern(parts[i+1], r.Game)
		if err != nil {
			return bot.Kind{}, err
		}
		kind = kind.Restricted(bot.Restriction{Pattern: pattern, AtRandom: word == bot.AtRandomMarker})
	}
	return kind, nil
}

func (r *Reader) parseBase(name string) (bot.Kind, error) {
	name = strings.TrimPrefix(name, ChosenPrefix)
	word, budget, _ := strings.Cut(name, ":")
	isLearned := name == Auto || word == learn.Name || strings.HasPrefix(name, learn.Name+"@")
	switch {
	case name == bot.Random.Name:
		return bot.Random, nil
	case name == bot.Greedy.Name:
		return bot.Greedy, nil
	case strings.Contains(name, "+") && !strings.HasSuffix(name, ".lua"):
		return bot.Kind{}, fault.Usagef("there is no bot %q. A restriction is written BOT%sPATTERN or BOT%sPATTERN",
			name, bot.NeverMarker, bot.AtRandomMarker)
	case isLearned && !slices.Contains(r.Game.BotNames(), name):
		learned, err := parseLearned(name)
		if err != nil {
			return bot.Kind{}, err
		}
		return r.Trained(learned)
	case word == "mcts":
		iterations, err := strconv.Atoi(budget)
		if err != nil || iterations < 1 || iterations > mostIterations {
			return bot.Kind{}, fault.Usagef("the bot %q needs a number of iterations from 1 to %d, as in mcts:200",
				name, mostIterations)
		}
		return bot.MCTS(iterations), nil
	}
	return r.parseScript(name)
}

func (r *Reader) parseScript(name string) (bot.Kind, error) {
	scripted, err := r.Game.LoadBot(name)
	switch {
	case err != nil:
		return bot.Kind{}, err
	case scripted == nil && strings.HasSuffix(name, ".lua"):
		return bot.Kind{}, fault.Usagef("there is no bot in %q: the file does not exist", name)
	case scripted == nil && files.AtPath(name+".lua").Folder.Has(filepath.Base(name)+".lua"):
		return bot.Kind{}, fault.Usagef("there is no bot %q. Did you mean %q?", name, name+".lua")
	case scripted == nil:
		names := append([]string{Auto, learn.Name, bot.Random.Name, bot.Greedy.Name, bot.MCTS(200).Name},
			r.Game.BotNames()...)
		return bot.Kind{}, fault.Usagef("there is no bot %q. %s A path that ends in .lua names a bot of your own.",
			name, fault.Choices(name, names))
	}
	kind := bot.Advised(name, func(game match.Game) (bot.Adviser, error) {
		rules, isScript := game.(*script.Game)
		if !isScript {
			return nil, errors.New("a Lua bot can play only a scripted game")
		}
		return scripted.Adviser(rules)
	})
	kind.Files = scripted.Files()
	r.Files = r.Files.Merge(scripted.Snapshot())
	return kind, nil
}

// ParsePattern is [bot.ParsePattern], but refuses a pattern that can match nothing in a game, as
// a restriction with a slip in it would silently restrict nothing.
func ParsePattern(text string, game *script.Game) (bot.Pattern, error) {
	pattern, err := bot.ParsePattern(text)
	if err != nil {
		return bot.Pattern{}, err
	}
	var cards []string
	for _, face := range game.Unplayed().Layout.Faces {
		cards = append(cards, face.Name)
	}
	if pattern.OnlyCards() && !slices.ContainsFunc(cards, pattern.MatchesText) {
		return bot.Pattern{}, fault.Usagef("%s has no card that matches %q. %s",
			game.Name(), pattern.Glob(), fault.Choices(pattern.Glob(), cards))
	}
	var slip *fault.Error
	if errors.As(game.CheckOptionWords(pattern.Glob()), &slip) {
		return bot.Pattern{}, fault.Usagef("%s", strings.TrimSpace(slip.Message+". "+slip.Hint))
	}
	return pattern, nil
}
