package repl

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/rules/script"
)

// draft is the working copy of a rule: a variant's file, whose text is one of the session's edits.
type draft struct {
	rule, path string
	// text is the file as it was last taken in, or first written. edit is what that made of it.
	text, edit string
}

const draftNotice = "-- A working copy. Each save takes effect at once; :variant save keeps it."

func (r *repl) edit(a args) error {
	path, line, err := r.placeToEdit(a.text)
	if err != nil {
		return err
	}
	editor, err := editorCommand(path, line)
	if err != nil {
		return advised(err, "Or open this file yourself, and save it: "+path)
	}
	editor.Stdout, editor.Stderr = r.Out, r.Err
	if err := r.console.lend(editor); err != nil {
		return faultf("Set EDITOR, or open this file yourself and save it: "+path, "the editor %s failed: %v", editor.Args[0], err)
	}
	if !r.watcher.changed() {
		r.say("No change yet. Saving %s takes effect at once.", path)
		return nil
	}
	return r.reload(false)
}

// placeToEdit returns a file of the user's that holds a rule, or else makes a working copy.
func (r *repl) placeToEdit(name string) (path string, line int, err error) {
	if main := r.game().Script(); name == "" && main.Folder.BuiltIn() {
		return "", 0, faultf("The rules are: "+strings.Join(ruleWords(r, nil), ", ")+".", "%s is built in, so name a rule to work on", main.ID)
	} else if name == "" {
		return filepath.Join(main.Folder.Dir, main.File), 1, nil
	}
	rule, err := r.findRule(name)
	if err != nil {
		return "", 0, err
	}
	for _, file := range r.game().Files() {
		if file.Show() == rule.Latest().File && !file.Folder.BuiltIn() {
			return file.Path(), rule.Latest().Line, nil
		}
	}
	d, err := r.draftOf(rule)
	if err != nil {
		return "", 0, err
	}
	header, _, _ := strings.Cut(d.text, "function")
	return d.path, strings.Count(header, "\n") + 1, nil
}

// draftOf returns a rule's working copy. It is written afresh unless it is the version in force,
// or holds a change that has not worked yet.
func (r *repl) draftOf(rule *script.Rule) (*draft, error) {
	index := slices.IndexFunc(r.drafts, func(d *draft) bool { return d.rule == rule.Name })
	if index < 0 {
		name := fmt.Sprintf("%s-%s-%d.lua", fileSafe(r.game().Name()), fileSafe(rule.Name), os.Getpid())
		index, r.drafts = len(r.drafts), append(r.drafts, &draft{rule: rule.Name, path: stateDir("drafts", name)})
	}
	d := r.drafts[index]
	if _, pending := d.newText(); pending || d.edit != "" && d.edit == r.editNamed(rule.Latest().Variant) {
		return d, nil
	}
	body := r.workingCopy(rule)
	d.text, d.edit = draftNotice+"\n"+r.variantHeader("A working copy.", outlineOf(body).reads)+"\n"+body+"\n", ""
	if rule.Latest().How == "wraps" && r.editNamed(rule.Latest().Variant) == body {
		d.edit = body
	}
	err := writeState(d.path, d.text)
	r.watchFiles()
	return d, err
}

// editNamed returns the source of an edit, or "".
func (r *repl) editNamed(name string) string {
	for _, edit := range r.game().Request().Edits {
		if edit.Name == name {
			return edit.Source
		}
	}
	return ""
}

// workingCopy returns Lua that, run as one more edit, leaves a rule as it is.
func (r *repl) workingCopy(rule *script.Rule) string {
	latest := rule.Latest()
	text, typed := sourceOf(r.game(), latest), r.editNamed(latest.Variant)
	if o := outlineOf(typed); o.onlyChangesRules() && len(o.rules) == 1 {
		text = strings.TrimSpace(typed)
	}
	if latest.How == "wraps" && text == typed {
		return text
	}
	if text = strings.Replace(text, "variant.add_rule(", "variant.replace(", 1); latest.How != "wraps" && slices.Equal(outlineOf(text).rules, []string{rule.Name}) {
		return text
	}
	comment := "-- base is the rule as it stands:\n"
	for _, change := range inForce(rule) {
		comment += "--   " + strings.ReplaceAll(sourceOf(r.game(), change), "\n", "\n--   ") + "\n"
	}
	return fmt.Sprintf("%svariant.wrap(%s, function(base, ...)\n  return base(...)\nend)", comment, script.Quote(rule.Name))
}

func (d *draft) newText() (text string, changed bool) {
	data, err := os.ReadFile(d.path)
	return string(data), err == nil && string(data) != d.text
}

// asEdit blanks the lines that only a file needs, so that the others keep their numbers.
func (r *repl) asEdit(text string) string {
	lines := strings.Split(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"), "\n")
	for i, line := range lines {
		name, value, _ := strings.Cut(strings.TrimPrefix(line, "local "), " = ")
		imports := strings.HasPrefix(line, "local ") && value != "" && value == r.session.Rules().Import(name)
		if imports || line == draftNotice || strings.HasPrefix(line, "variant.about {") && strings.HasSuffix(line, "}") {
			lines[i] = ""
		}
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// dropDrafts removes the working copies, but for one whose last save never worked.
func (r *repl) dropDrafts() {
	for _, d := range r.drafts {
		if _, pending := d.newText(); pending {
			r.aside("Your unfinished change to rules.%s is still in %s", d.rule, d.path)
		} else {
			os.Remove(d.path)
		}
	}
	r.drafts = nil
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
	if isFile(setting) {
		words = []string{setting}
	}
	if len(words) == 0 {
		return nil, faultf("Set EDITOR to the command of your editor.", "there is no editor to open")
	}
	at := strconv.Itoa(line)
	switch strings.TrimSuffix(filepath.Base(words[0]), ".exe") {
	case "vi", "vim", "nvim", "gvim", "nano", "pico", "emacs", "emacsclient", "micro", "kak", "joe", "gedit", "mg", "ne", "editor":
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
