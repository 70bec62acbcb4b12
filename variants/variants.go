// Package variants embeds the built-in variants, one folder for each game.
package variants

import "embed"

// Files holds ID/NAME.lua and the files beside it.
//
//go:embed */*
var Files embed.FS
