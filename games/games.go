// Package games embeds the built-in games, one folder each.
package games

import "embed"

// Files holds ID/game.lua and the files beside it.
//
//go:embed */*
var Files embed.FS
