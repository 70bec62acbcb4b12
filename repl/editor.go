package repl

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"houserules/runtime/text/fault"
)

func editCommand(r *repl, a args) error {
	place, err := r.session.Files.PlaceToEdit(a.text)
	if err != nil {
		return err
	}
	editor, err := editorCommand(place.File, place.Line)
	if err != nil {
		return advised(err, "Or open this file yourself, and save it: "+place.File)
	}
	editor.Stdout, editor.Stderr = r.options.Out, r.options.Err
	r.session.Unlock() // Other front ends go on while the editor is open.
	err = r.console.lend(editor)
	r.session.Lock()
	if err != nil {
		return fault.Hintf("Set EDITOR, or open this file yourself and save it: "+place.File,
			"the editor %s failed: %v", editor.Args[0], err)
	}
	if !r.session.Files.Changed() {
		r.say("No change yet. Saving %s takes effect at once.", place.File)
		return nil
	}
	return reload(r, false)
}

// editorCommand returns the user's editor, opening a file at a line if that editor is known to.
func editorCommand(path string, line int) (*exec.Cmd, error) {
	setting := cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR"))
	for _, fallback := range fallbackEditors {
		if _, err := exec.LookPath(fallback); err == nil {
			setting = cmp.Or(setting, fallback)
		}
	}
	words := quotedWords(setting)
	if info, err := os.Stat(setting); err == nil && !info.IsDir() {
		words = []string{setting}
	}
	if len(words) == 0 {
		return nil, fault.Hintf("Set EDITOR to the command of your editor.", "there is no editor to open")
	}
	at := strconv.Itoa(line)
	switch strings.TrimSuffix(filepath.Base(words[0]), ".exe") {
	case "vi", "vim", "nvim", "gvim", "nano", "pico", "emacs", "emacsclient", "micro", "kak",
		"joe", "gedit", "mg", "ne", "editor":
		words = append(words, "+"+at, path)
	case "code", "codium", "cursor":
		words = append(words, "--goto", path+":"+at)
	case "subl", "zed", "hx":
		words = append(words, path+":"+at)
	default:
		words = append(words, path)
	}
	return exec.Command(words[0], words[1:]...), nil
}

// quotedWords splits text at the spaces that are outside quotes. No shell ever reads it.
func quotedWords(text string) (words []string) {
	var quote rune
	inWord := false
	for _, r := range text {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == ' ' || r == '\t'):
			inWord = false
		case quote == 0 && !inWord && (r == '"' || r == '\''):
			quote, inWord, words = r, true, append(words, "")
		case inWord:
			words[len(words)-1] += string(r)
		default:
			inWord, words = true, append(words, string(r))
		}
	}
	return words
}
