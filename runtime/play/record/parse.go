package record

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

// Is reports whether text claims to be a record, of any version.
func Is(text string) bool { return strings.HasPrefix(strings.TrimPrefix(text, "\ufeff"), magic+" ") }

// Read opens a record's file.
func Read(path string) (*Record, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, &fault.Error{Message: err.Error(), Cause: err}
	}
	return Parse(path, string(data))
}

// Parse reads the text of a record. Faults name the file and line.
func Parse(file, content string) (*Record, error) {
	p := &parser{}
	p.rules = &p.Rules
	for number, line := range strings.Split(strings.TrimPrefix(content, "\ufeff"), "\n") {
		line = strings.TrimRight(line, " \t\r")
		read := p.line
		if number == 0 {
			read = checkVersion
		}
		if err := read(strings.TrimLeft(line, " \t")); err != nil {
			return nil, &fault.Error{Place: fault.Place{File: file, Line: number + 1}, Text: text.Line(line), Message: err.Error()}
		}
	}
	if !p.playing {
		return nil, &fault.Error{Place: fault.Place{File: file}, Message: "the record is cut short: it has no setup line"}
	}
	return &p.Record, nil
}

func checkVersion(line string) error {
	switch version, found := strings.CutPrefix(line, magic+" "); {
	case !found:
		return fmt.Errorf("this is not a saved game: it does not begin with %q", magic)
	case version != strconv.Itoa(Version):
		return fmt.Errorf("this record has version %q, but this Houserules reads version %d", version, Version)
	}
	return nil
}

type parser struct {
	Record
	seeded, playing bool
	// rules and source receive the lines of the block in progress, and are nil outside one.
	rules       *Rules
	source      *string
	sourceLines int
	sourceText  strings.Builder
}

func (p *parser) line(line string) error {
	keyword, rest, _ := strings.Cut(line, " ")
	switch {
	case line == "":
		return nil
	case line[0] == '#':
		if !p.playing {
			p.Notes = append(p.Notes, strings.TrimPrefix(line[1:], " "))
		}
		return nil
	case p.Outcome != "":
		return errors.New("nothing may follow the end of the game")
	}
	rest, err := unquote(rest)
	if err != nil {
		return err
	}
	if keyword == "|" {
		return p.sourceLine(rest)
	}
	p.source, p.sourceLines = nil, 0
	p.sourceText.Reset()
	switch {
	case p.rules != nil && p.rulesLine(keyword, rest):
		return nil
	case !p.playing:
		return p.headerLine(keyword, rest)
	}
	p.rules = nil
	return p.eventLine(keyword, rest)
}

func (p *parser) sourceLine(line string) error {
	if p.source == nil {
		return errors.New(`a line of Lua must follow "edit", "rule" or "file"`)
	}
	if p.sourceLines++; p.sourceLines > 1 {
		p.sourceText.WriteByte('\n')
	}
	p.sourceText.WriteString(line)
	*p.source = p.sourceText.String()
	return nil
}

func (p *parser) rulesLine(keyword, rest string) bool {
	switch keyword {
	case "variant":
		p.rules.Variants = append(p.rules.Variants, rest)
	case "set":
		p.rules.Sets = append(p.rules.Sets, rest)
	case "fingerprint":
		p.rules.Fingerprint = rest
	case "rule":
		p.rules.Edits = append(p.rules.Edits, "")
		p.source = &p.rules.Edits[len(p.rules.Edits)-1]
	case "file":
		p.rules.Files = append(p.rules.Files, File{Name: rest})
		p.source = &p.rules.Files[len(p.rules.Files)-1].Text
	default:
		return false
	}
	return true
}

func (p *parser) headerLine(keyword, rest string) (err error) {
	switch keyword {
	case "game":
		p.Game = rest
	case "players":
		if p.Players, err = strconv.Atoi(rest); err != nil || p.Players < 1 || p.Players > table.MaxSeats {
			return fmt.Errorf("expected from 1 to %d players", table.MaxSeats)
		}
	case "seed":
		if p.Seed, err = strconv.ParseUint(rest, 10, 64); err != nil {
			return errors.New("expected a seed, which is a whole number from 0 up")
		}
		p.seeded = true
	case "setup":
		if p.Game == "" || p.Players == 0 || !p.seeded {
			return errors.New("the game, players and seed must come before setup")
		}
		p.playing, p.rules = true, nil
	default:
		return unknownLine(keyword, "game", "players", "seed", "variant", "set", "rule", "file", "fingerprint", "setup")
	}
	return nil
}

func (p *parser) eventLine(keyword, rest string) error {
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
		p.source = &p.add(Event{Kind: Edit}).Text
	case "dice":
		p.add(Event{Kind: Dice, Text: rest})
	case "face":
		if len(p.Events) == 0 || p.Events[len(p.Events)-1].Kind != Dice {
			return errors.New(`a face must follow "dice"`)
		}
		dice := &p.Events[len(p.Events)-1]
		dice.Faces = append(dice.Faces, rest)
	case "rules":
		p.rules = &p.add(Event{Kind: RuleChange}).Rules
	case "end":
		p.Outcome = rest
	default:
		return p.choiceLine(keyword, rest)
	}
	return nil
}

func (p *parser) choiceLine(seat, rest string) error {
	count, label, found := strings.Cut(strings.TrimPrefix(rest, "of "), ": ")
	options, err := strconv.Atoi(count)
	if !found || err != nil {
		return unknownLine(seat, "turn", "P1 of N: LABEL", "no option:", "edit", "dice", "rules", "end")
	}
	if label, err = unquote(label); err != nil {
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

func (p *parser) add(event Event) *Event {
	p.Events = append(p.Events, event)
	return &p.Events[len(p.Events)-1]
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
