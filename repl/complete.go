package repl

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"houserules/runtime/rules/files"
	"houserules/runtime/text"
)

// complete splits the text before the cursor into what stays, and the words that could replace the rest.
func complete(r *repl, before string) (head string, words []string) {
	_, handingOver := r.session.Keyboard.Next()
	switch {
	case handingOver:
		return before, nil
	case !r.lua.isUnfinished() && strings.HasPrefix(before, ":"):
		return completeCommand(r, before)
	case !r.session.IsOpen():
		return "", startingWith(before, files.Games())
	}
	head, words = completeLua(r, before)
	labels := startingWith(before, labelWords(r, nil))
	if len(labels) > 0 && !r.lua.isUnfinished() {
		if head == "" && before != "" {
			labels = append(labels, words...)
		}
		return "", labels
	}
	return head, words
}

func startingWith(prefix string, words []string) (matches []string) {
	for _, word := range words {
		begins := strings.HasPrefix(strings.ToLower(word), strings.ToLower(prefix))
		if begins && word == text.Line(word) && !slices.Contains(matches, word) {
			matches = append(matches, word)
		}
	}
	return matches
}

func completeCommand(r *repl, before string) (string, []string) {
	if !strings.Contains(before, " ") {
		words := startingWith(before, commandNames())
		if len(words) == 1 {
			if command, _, _ := findCommand(words[0]); command.Args != "" {
				words[0] += " "
			}
		}
		return "", words
	}
	command, _, name := findCommand(before)
	if command == nil || command.words == nil && !command.takesLua || !r.session.IsOpen() && !command.anyTime {
		return before, nil
	}
	typed := strings.TrimLeft(before[len(name):], " ")
	if command.takesLua || command.Name == "auto" && strings.HasPrefix(typed, "until ") {
		return completeLua(r, before)
	}
	arguments := strings.Split(typed, " ")
	if !command.takesPhrase {
		typed = arguments[len(arguments)-1]
	}
	return strings.TrimSuffix(before, typed), startingWith(typed, command.words(r, arguments))
}

// luaTail finds a name being typed, after any chain of fields and indexes that has no call in it.
var luaTail = regexp.MustCompile(`(?:([A-Za-z_]\w*(?:\.\w+|\[[\w."]+\])*)([.:]))?([A-Za-z_]\w*)?$`)

// endsInMember reports whether a field or a method is being typed.
func endsInMember(before string) bool { return luaTail.FindStringSubmatch(before)[1] != "" }

var keywords = strings.Fields("do false for function if local nil not repeat require return true variant while")

func completeLua(r *repl, before string) (string, []string) {
	found := luaTail.FindStringSubmatch(before)
	owner, separator, typed := found[1], found[2], found[3]
	head := strings.TrimSuffix(before, typed)
	switch {
	case owner != "":
	case strings.HasSuffix(head, ").") || strings.HasSuffix(head, "):"):
		return before, nil
	case typed == "":
		return before, []string{" "} // A pasted tab still parts two words.
	default:
		return head, startingWith(typed, slices.Concat(r.session.Prompt.Names(), keywords))
	}
	fields, methods := r.session.Prompt.Members(owner)
	if separator == ":" {
		fields = methods
	}
	return head, startingWith(typed, fields)
}

func fixedWords(words ...string) func(*repl, []string) []string {
	return func(*repl, []string) []string { return words }
}

func labelWords(r *repl, _ []string) []string {
	if r.decision() == nil {
		return nil
	}
	if len(r.picked) > 0 {
		return r.picked
	}
	return r.decision().Labels()
}

func gameWords(r *repl, arguments []string) []string {
	return append(files.Games(), pathWords(r, arguments)...)
}

func paramWords(r *repl, arguments []string) (words []string) {
	for _, param := range r.session.Reference.Params() {
		if len(arguments) < 2 {
			words = append(words, param.Name)
		} else if param.Name == arguments[0] {
			return append(param.Values, param.Value)
		}
	}
	return words
}

func variantWords(r *repl, arguments []string) []string {
	inForce, others := r.session.RuleEditor.Variants()
	switch {
	case len(arguments) < 2:
		return []string{"add ", "drop ", "save "}
	case arguments[0] == "add":
		return append(others, pathWords(r, arguments)...)
	case arguments[0] == "drop":
		var ids []string
		for _, variant := range inForce {
			ids = append(ids, variant.ID)
		}
		return ids
	}
	return pathWords(r, arguments)
}

func testWords(r *repl, arguments []string) []string {
	if len(arguments) < 2 {
		return []string{"save "}
	}
	return pathWords(r, arguments)
}

// pathWords lists the folder in which the last argument lies.
func pathWords(_ *repl, arguments []string) (paths []string) {
	folder, typed := filepath.Split(arguments[len(arguments)-1])
	entries, _ := os.ReadDir(filepath.Clean(pathIn(folder)))
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, ".") && typed == "" {
			continue
		} else if entry.IsDir() {
			paths = append(paths, folder+name+"/")
		} else {
			paths = append(paths, folder+name)
		}
	}
	return paths
}
