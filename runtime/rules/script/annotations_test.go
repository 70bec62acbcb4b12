package script

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/rules/syntax"
	"houserules/stdlib"
)

var update = flag.Bool("update", false, "rewrite docs/api.md from the annotations")

// annotated is one documented class, module or function.
type annotated struct {
	// heading is a class's name, or a function's as it is called.
	heading, parameters string
	isFunction          bool
	doc                 []string
	fields, returns     []string
	params              map[string]string
}

var (
	functionLine = regexp.MustCompile(`^function ([\w.:]+)\((.*?)\)`)
	moduleLine   = regexp.MustCompile(`^local (\w+) = \{\}`)
	tagLine      = regexp.MustCompile(`^---@(\w+) *(.*)`)
)

// readAnnotations parses the comment blocks of a file of stdlib. A module's opening comment
// documents its first empty table.
func readAnnotations(t *testing.T, file string) (blocks []annotated) {
	text, err := stdlib.Files.ReadFile(file)
	require.NoError(t, err)
	block := annotated{params: map[string]string{}}
	for line := range strings.SplitSeq(string(text)+"\n", "\n") {
		if tag := tagLine.FindStringSubmatch(line); tag != nil {
			name, rest, _ := strings.Cut(tag[2], " ")
			switch tag[1] {
			case "class":
				block.heading = strings.TrimSuffix(name, ":")
			case "field":
				block.fields = append(block.fields, tag[2])
			case "param":
				block.params[strings.TrimSuffix(name, "?")] = name + " " + rest
			case "return":
				block.returns = append(block.returns, tag[2])
			}
			continue
		}
		if doc, isDoc := strings.CutPrefix(line, "---"); isDoc {
			block.doc = append(block.doc, strings.TrimPrefix(doc, " "))
			continue
		}
		if function := functionLine.FindStringSubmatch(line); function != nil {
			block.heading, block.parameters, block.isFunction = function[1], function[2], true
		} else if module := moduleLine.FindStringSubmatch(line); module != nil && block.heading == "" &&
			len(blocks) == 0 {
			block.heading = module[1]
		}
		if block.heading != "" {
			blocks = append(blocks, block)
		}
		if block.heading != "" || len(blocks) > 0 || strings.HasPrefix(file, "types/") {
			block = annotated{params: map[string]string{}}
		}
	}
	return blocks
}

func annotationFiles(t *testing.T) []string {
	files := []string{"types/game.lua", "types/player.lua", "types/cards.lua", "types/grid.lua", "types/pieces.lua",
		"types/variant.lua"}
	for _, pattern := range []string{"types/*.lua", "*.lua"} {
		found, err := fs.Glob(stdlib.Files, pattern)
		require.NoError(t, err)
		files = append(files, slices.DeleteFunc(found, func(file string) bool {
			return slices.Contains(files, file) || strings.HasSuffix(file, "_test.lua")
		})...)
	}
	return files
}

func TestTheAnnotationsNameJustWhatIsBound(t *testing.T) {
	documented := map[string][]string{}
	for _, file := range annotationFiles(t) {
		for _, block := range readAnnotations(t, file) {
			owner, name, _ := strings.Cut(strings.Replace(block.heading, ":", ".", 1), ".")
			owner = strings.ToLower(owner)
			if block.isFunction {
				documented[owner] = append(documented[owner], name)
				assert.NotEmpty(t, block.doc, "%s has no description", block.heading)
			}
			for _, field := range block.fields {
				if name := strings.TrimSuffix(strings.Fields(field)[0], "?"); syntax.IsWord(name) {
					documented[owner] = append(documented[owner], name)
				}
			}
		}
	}

	r := newRules(&Game{})
	for module, table := range map[string][]string{"game": append(keysOf(r.gameTable), "players"),
		"variant": keysOf(r.variantModule()), "list": keysOf(r.state.Lists())} {
		assert.ElementsMatch(t, table, documented[module], module)
	}
	assert.ElementsMatch(t, HookNames, documented["rules"])
	for _, class := range classes {
		bound, names := slices.Clone(class.fields), documented[class.name]
		for _, method := range class.methods {
			bound = append(bound, method.name)
		}
		switch class {
		case &pileClass, &gridClass:
			names = slices.Concat(names, documented["cards"])
		case &cardClass:
			bound = append(bound, "name")
		}
		assert.ElementsMatch(t, bound, names, class.name)
	}
}

func TestEachFunctionRefusesMoreArgumentsThanItsAnnotationHas(t *testing.T) {
	bound := map[string]int{}
	for module, functions := range map[string][]function{"game": slices.Concat(structureFunctions, componentFunctions,
		playFunctions), "variant": variantFunctions} {
		for _, f := range functions {
			bound[module+"."+f.name] = f.arguments
		}
	}
	for _, class := range classes {
		for _, method := range class.methods {
			bound[class.name+":"+method.name] = method.arguments
		}
	}
	bound["game.random"] = 1 // It refuses more by itself, with a hint of its own.
	for _, file := range annotationFiles(t) {
		for _, block := range readAnnotations(t, file) {
			arguments, isBound := bound[strings.Replace(strings.ToLower(block.heading), "cards:", "pile:", 1)]
			want := len(strings.Fields(block.parameters))
			if strings.Contains(block.parameters, "...") {
				want = many
			}
			assert.True(t, !isBound || arguments == want, "%s takes %d", block.heading, arguments)
		}
	}
}

// splitDeclaration cuts "name type Description." after the type, which may hold spaces inside
// brackets, and after a colon or comma.
func splitDeclaration(declaration string) (name, luaType, doc string) {
	name, rest, _ := strings.Cut(declaration, " ")
	depth := 0
	for i, r := range rest {
		switch {
		case strings.ContainsRune("({<[", r):
			depth++
		case strings.ContainsRune(")}>]", r):
			depth--
		case r == ' ' && depth == 0 && !strings.ContainsRune(":,", rune(rest[i-1])):
			return name, rest[:i], rest[i+1:]
		}
	}
	return name, rest, ""
}

func writeDeclarations(text *strings.Builder, declarations []string) {
	for _, declaration := range declarations {
		name, luaType, doc := splitDeclaration(declaration)
		fmt.Fprintln(text, strings.TrimSpace(fmt.Sprintf("- `%s`: `%s`. %s", name, luaType, doc)))
	}
}

var aliasLines = regexp.MustCompile(`(?m)^(?:--- (.*)\n)?---@alias (\w+) (.*)$`)

func writeAliases(t *testing.T, text *strings.Builder) {
	text.WriteString("\n## Kinds of value\n\n")
	for _, file := range annotationFiles(t) {
		source, err := stdlib.Files.ReadFile(file)
		require.NoError(t, err)
		for _, alias := range aliasLines.FindAllStringSubmatch(string(source), -1) {
			assert.NotEmpty(t, alias[1], "%s has no description", alias[2])
			fmt.Fprintf(text, "- `%s`: `%s`. %s\n", alias[2], alias[3], alias[1])
		}
	}
}

func TestTheAPIReferenceIsGeneratedFromTheAnnotations(t *testing.T) {
	var text strings.Builder
	text.WriteString("# The Lua API\n\n<!-- Generated from the annotations in stdlib. See architecture.md. -->\n\n" +
		"This page lists every function. A `?` marks what may be left out, or may be nil.\n")
	writeAliases(t, &text)
	for _, file := range annotationFiles(t) {
		blocks := readAnnotations(t, file)
		for index, block := range blocks {
			declarations := block.fields
			if block.isFunction && index == 0 {
				fmt.Fprintf(&text, "\n## The globals of a %s\n", strings.TrimSuffix(path.Base(file), ".lua"))
			}
			if block.isFunction {
				fmt.Fprintf(&text, "\n### `%s(%s)`\n", block.heading, block.parameters)
				for name := range strings.SplitSeq(block.parameters, ", ") {
					if declaration, typed := block.params[name]; typed {
						declarations = append(declarations, declaration)
					}
				}
			} else {
				hasMethods := slices.ContainsFunc(blocks, func(other annotated) bool {
					return strings.HasPrefix(other.heading, block.heading+":")
				})
				level := map[bool]string{true: "##", false: "###"}[index == 0 || hasMethods]
				fmt.Fprintf(&text, "\n%s %s\n", level, block.heading)
			}
			if len(block.doc) > 0 {
				text.WriteString("\n" + strings.Join(block.doc, "\n") + "\n")
			}
			if len(declarations)+len(block.returns) > 0 {
				text.WriteString("\n")
			}
			writeDeclarations(&text, declarations)
			for _, result := range block.returns {
				_, luaType, doc := splitDeclaration("returns " + result)
				fmt.Fprintln(&text, strings.TrimSpace(fmt.Sprintf("- Returns `%s` %s", luaType, doc)))
			}
		}
	}
	const page = "../../../docs/api.md"
	if *update {
		require.NoError(t, os.WriteFile(page, []byte(text.String()), 0o600))
	}
	kept, err := os.ReadFile(page)
	require.NoError(t, err)
	assert.Equal(t, text.String(), string(kept), "run: go test ./runtime/rules/script -run Reference -update")
}
