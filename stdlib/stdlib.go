// Package stdlib embeds the Lua modules that any script can require, and the editor annotations
// of the modules that Go provides.
package stdlib

import "embed"

// Files holds NAME.lua for each module, and types/NAME.lua for the annotations.
//
//go:embed *.lua types/*.lua
var Files embed.FS
