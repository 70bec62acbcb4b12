package record

import (
	"encoding/base64"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// Is reports whether text claims to be a record, of any version.
func Is(text string) bool { return strings.HasPrefix(strings.TrimPrefix(text, "\ufeff"), magic+" ") }

// Parse reads the text of a record. Faults name the file and line.
func Parse(file, content string) (*Record, error) {
	p := &parser{used: map[*RuleSet][]string{}, copies: map[string]fileCopy{}}
	p.rules, p.events = &p.RuleSet, &p.Events
	for index, line := range strings.Split(strings.TrimPrefix(content, "\ufeff"), "\n") {
		line = strings.TrimRight(line, " \t\r")
		read := p.line
		if index == 0 {
			read = checkVersion
		}
		if err := read(strings.TrimLeft(line, " \t")); err != nil {
			place := fault.Location{File: file, Line: index + 1}
			return nil, &fault.Error{Location: place, Text: text.Line(line), Message: err.Error()}
		}
	}
	if err := p.finish(); err != nil {
		return nil, &fault.Error{Location: fault.Location{File: file}, Message: err.Error()}
	}
	return &p.Record, nil
}

func checkVersion(line string) error {
	written, found := strings.CutPrefix(line, magic+" ")
	if !found {
		return fmt.Errorf("this is not a saved game: it does not begin with %q", magic)
	}
	if version, err := strconv.Atoi(written); err != nil || version < 1 || version > Version {
		return fmt.Errorf("this record has version %q, but this Houserules reads versions 1 to %d", written, Version)
	}
	return nil
}

// section is a part of a record's text. They come in this order.
type section int

const (
	inHeader section = iota
	inEvents
	afterEnd
	inBranch
	inFiles
	afterFiles
)

type parser struct {
	Record
	section section
	seeded  bool
	// undoing is set once the line "here" has been read.
	undoing bool
	// events is the line of play that is being read: the game's own, or a branch's.
	events *[]Event
	// rules receives the lines of the rule set in progress, and is nil outside one.
	rules *RuleSet
	// block gathers the lines that begin with a bar. endBlock takes them, and is nil if none may come.
	block    []string
	endBlock func(content string) error
	// used holds the numbers of each rule set's copies, and copies the files by those numbers.
	used   map[*RuleSet][]string
	copies map[string]fileCopy
}

func (p *parser) line(line string) error {
	if line == "" || line[0] == '#' {
		if line != "" && p.section == inHeader {
			p.Notes = append(p.Notes, strings.TrimPrefix(line[1:], " "))
		}
		return nil
	}
	keyword, rest, _ := strings.Cut(line, " ")
	rest, err := unquote(rest)
	if err != nil {
		return err
	}
	if keyword == "|" {
		if p.endBlock == nil {
			return errors.New(`a line of Lua must follow "edit", "rule" or the name of a file`)
		}
		p.block = append(p.block, rest)
		return nil
	}
	if err := p.closeBlock(); err != nil {
		return err
	}
	if p.rules != nil {
		known, err := p.rulesLine(keyword, rest)
		if known {
			return err
		}
	}
	switch {
	case p.section == inHeader:
		return p.headerLine(keyword, rest)
	case p.section == inFiles:
		return p.fileLine(keyword, rest)
	case keyword == "files" && p.section != afterFiles:
		p.section, p.rules = inFiles, nil
		return nil
	case keyword == "branch" && p.section != afterFiles:
		return p.beginBranch(rest)
	case p.section == inBranch && (keyword == "here" || keyword == "end"):
		return fmt.Errorf("a branch cannot hold %q", keyword)
	case p.section == inEvents || p.section == inBranch:
		p.rules = nil
		return p.eventLine(keyword, rest)
	}
	return errors.New("nothing may follow the end of the game")
}

func (p *parser) beginBranch(count string) error {
	shared, err := strconv.Atoi(count)
	if err != nil || shared < 0 {
		return errors.New("expected the number of events that the branch shares with the game")
	}
	p.Branches = append(p.Branches, Branch{Shared: shared})
	p.section, p.rules, p.undoing = inBranch, nil, false
	p.events = &p.Branches[len(p.Branches)-1].Events
	return nil
}

// expectText hands the coming lines that begin with a bar to a function, as one text.
func (p *parser) expectText(take func(content string)) {
	p.endBlock = func(content string) error {
		take(content)
		return nil
	}
}

func (p *parser) closeBlock() (err error) {
	if p.endBlock != nil {
		err = p.endBlock(strings.Join(p.block, "\n"))
	}
	p.block, p.endBlock = nil, nil
	return err
}

// finish checks that nothing is missing, and gives each rule set its files.
func (p *parser) finish() error {
	if err := p.closeBlock(); err != nil {
		return err
	}
	if p.section == inHeader {
		return errors.New("the record is cut short: it has no setup line")
	}
	if len(p.used) > 0 && p.section != afterFiles {
		return errors.New("the record is cut short: the copies of its files are missing or incomplete")
	}
	mostShared := len(countTurns(p.Events)) - 1
	if slices.ContainsFunc(p.Branches, func(branch Branch) bool { return branch.Shared > mostShared }) {
		return errors.New("a branch shares more events than the game has")
	}
	for rules, numbers := range p.used {
		for _, number := range numbers {
			file, exists := p.copies[number]
			if !exists {
				return errors.New("the record lacks the copy of a file that it uses")
			}
			addFile(rules, file)
		}
	}
	return nil
}

func addFile(rules *RuleSet, file fileCopy) {
	if rules.Files.Files == nil {
		rules.Files.Files = map[string][]byte{}
	}
	rules.Files.Files[file.name] = file.data
}

func (p *parser) rulesLine(keyword, rest string) (known bool, err error) {
	rules := p.rules
	switch keyword {
	case "variant":
		rules.Variants = append(rules.Variants, rest)
	case "set":
		var set ruleset.Setting
		set, err = ruleset.ParseSetting(rest)
		rules.Sets = append(rules.Sets, set)
	case "rule":
		p.expectText(func(source string) { rules.Edits = append(rules.Edits, source) })
	case "id":
		rules.Files.ID = rest
	case "copies":
		p.used[rules] = strings.Fields(rest)
	case "file": // Version 1 wrote the text in place.
		p.expectText(func(content string) { addFile(rules, fileCopy{rest, []byte(content)}) })
	case "fingerprint":
		rules.Fingerprint = rest
	default:
		return false, nil
	}
	return true, err
}

func (p *parser) headerLine(keyword, rest string) (err error) {
	switch keyword {
	case "game":
		p.Game = rest
	case "as":
		p.As = rest
	case "players":
		p.Players, err = strconv.Atoi(rest)
		if err != nil || p.Players < 1 || p.Players > table.MaxSeats {
			return fmt.Errorf("expected from 1 to %d players", table.MaxSeats)
		}
	case "seed":
		p.Seed, err = strconv.ParseUint(rest, 10, 64)
		if err != nil {
			return errors.New("expected a seed, which is a whole number from 0 up")
		}
		p.seeded = true
	case "limit":
		name, value, _ := strings.Cut(rest, " ")
		if p.Limits == nil {
			p.Limits = Limits{}
		}
		p.Limits[name] = value
		return checkLimit(name, value)
	case "setup":
		if p.Game == "" || p.Players == 0 || !p.seeded {
			return errors.New("the game, players and seed must come before setup")
		}
		p.section, p.rules = inEvents, nil
	default:
		return unknownLine(keyword,
			"game", "as", "players", "seed", "limit", "variant", "set", "rule", "id", "copies", "fingerprint", "setup")
	}
	return nil
}

func (p *parser) fileLine(keyword, rest string) error {
	number, name, _ := strings.Cut(rest, " ")
	name, err := unquote(name)
	if err != nil {
		return err
	}
	switch keyword {
	case "absent":
		p.copies[number] = fileCopy{name: name}
	case "text":
		p.expectText(func(content string) { p.copies[number] = fileCopy{name, []byte(content)} })
	case "binary":
		p.endBlock = func(content string) error {
			data, err := base64.StdEncoding.DecodeString(content)
			if err != nil {
				return fmt.Errorf("the copy of %s is damaged", name)
			}
			p.copies[number] = fileCopy{name, data}
			return nil
		}
	case lastLine:
		p.section = afterFiles
	default:
		return unknownLine(keyword, "text", "binary", "absent", lastLine)
	}
	return nil
}

func (p *parser) eventLine(keyword, rest string) error {
	events := *p.events
	last := len(events) - 1
	switch keyword {
	case "turn":
		head, summary, _ := strings.Cut(rest, ", ")
		_, seat, _ := strings.Cut(head, " ")
		return p.addFor(seat, Event{Kind: Turn, Text: summary})
	case "no":
		for _, seat := range strings.Fields(strings.TrimPrefix(rest, "option:")) {
			if err := p.addFor(seat, Event{Kind: NoOption}); err != nil {
				return err
			}
		}
	case "edit":
		p.expectText(func(source string) { p.add(Event{Kind: Edit, Text: source}) })
	case "dice":
		p.add(Event{Kind: Dice, Text: rest})
	case "face":
		if last < 0 || events[last].Kind != Dice {
			return errors.New(`a face must follow "dice"`)
		}
		events[last].Faces = append(events[last].Faces, rest)
	case "rules":
		p.rules = &RuleSet{Name: ruleset.Name{Game: p.Game, As: p.As, Players: p.Players}, Limits: p.Limits}
		p.add(Event{Kind: RuleChange, Rules: p.rules})
	case "here":
		p.undoing = true
	case "end":
		p.Outcome, p.section = rest, afterEnd
	default:
		return p.choiceLine(keyword, rest)
	}
	return nil
}

func (p *parser) choiceLine(seat, rest string) error {
	count, label, found := strings.Cut(strings.TrimPrefix(rest, "of "), ": ")
	options, err := strconv.Atoi(count)
	if !found || err != nil {
		return unknownLine(seat,
			"turn", "P1 of N: LABEL", "no option:", "edit", "dice", "rules", "here", "end", "branch")
	}
	label, err = unquote(label)
	if err != nil {
		return err
	}
	return p.addFor(seat, Event{Kind: Choice, Text: label, Options: options})
}

func (p *parser) addFor(seat string, event Event) error {
	number, err := strconv.Atoi(strings.TrimPrefix(seat, "P"))
	if err != nil || number < 1 || number > p.Players {
		return fmt.Errorf("expected a seat from P1 to P%d, not %q", p.Players, seat)
	}
	event.Seat = number - 1
	p.add(event)
	return nil
}

func (p *parser) add(event Event) {
	*p.events = append(*p.events, event)
	if p.undoing {
		p.Undone++
	}
}

func unknownLine(keyword string, valid ...string) error {
	return fmt.Errorf("a line here cannot begin with %q. %s", keyword, fault.Choices(keyword, valid))
}

func unquote(text string) (string, error) {
	if !strings.HasPrefix(text, `"`) {
		return text, nil
	}
	bare, err := strconv.Unquote(text)
	if err != nil {
		return "", errors.New("the quoted text is malformed")
	}
	return bare, nil
}
