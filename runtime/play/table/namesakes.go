package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// SeparateNamesakes renames the faces that have one name but differ, as in "Mine (gold 2)" and
// "Mine (iron 2)". Call it once all the cards are declared.
func (l *Layout) SeparateNamesakes() {
	inGame := make([]bool, len(l.Faces))
	for _, face := range l.CardFaces {
		inGame[face] = true
	}
	namesakes := map[string][]*Face{}
	for index := range l.Faces {
		if face := &l.Faces[index]; inGame[index] {
			namesakes[face.Name] = append(namesakes[face.Name], face)
		}
	}
	taken := map[string]bool{}
	for name := range namesakes {
		taken[name] = true
	}
	for index := range l.Faces {
		name := l.Faces[index].Name
		if group := namesakes[name]; len(group) > 1 {
			l.separate(group, taken)
		}
		delete(namesakes, name)
	}
}

func (l *Layout) separate(group []*Face, taken map[string]bool) {
	fields := l.tellingFields(group)
	if len(fields) == 0 {
		return
	}
	names := map[string]string{}
	for _, face := range group {
		key := valuesKey(face, fields)
		if names[key] == "" {
			wanted := face.Field(l.FieldIndex("name")).Text + " (" + l.fieldWords(face, fields) + ")"
			names[key] = wanted
			for number := 2; taken[names[key]]; number++ {
				names[key] = wanted + " " + strconv.Itoa(number)
			}
			taken[names[key]] = true
		}
		face.Name = names[key]
	}
}

// tellingFields returns enough fields to tell some faces apart, with no long text if it can.
func (l *Layout) tellingFields(group []*Face) (telling []int) {
	longest := make([]int, len(l.Fields))
	fields := make([]int, len(l.Fields))
	for field := range fields {
		fields[field] = field
		for _, face := range group {
			longest[field] = max(longest[field], len(face.Field(field).Text))
		}
	}
	slices.SortStableFunc(fields, func(a, b int) int { return cmp.Compare(longest[a], longest[b]) })
	kinds := 1
	for _, field := range fields {
		keys := map[string]bool{}
		namesAnother := false
		for _, face := range group {
			keys[valuesKey(face, append(telling, field))] = true
			unnamed := !slices.ContainsFunc(telling, func(used int) bool { return face.Field(used).Kind != None })
			namesAnother = namesAnother || len(telling) > 0 && unnamed && face.Field(field).Kind != None &&
				longest[field] == 0
		}
		if len(keys) > kinds || namesAnother {
			telling, kinds = append(telling, field), len(keys)
		}
	}
	return telling
}

func valuesKey(face *Face, fields []int) (key string) {
	for _, field := range fields {
		key += fmt.Sprintf("%#v", face.Field(field))
	}
	return key
}

// fieldWords spells out those of some fields that a face has.
func (l *Layout) fieldWords(face *Face, fields []int) string {
	var words []string
	for _, field := range fields {
		switch name, value := l.Fields[field], face.Field(field); {
		case value.Kind == KindNumber:
			words = append(words, name+" "+strconv.FormatFloat(value.Number, 'g', 14, 64))
		case value.Kind == KindText:
			words = append(words, name+" "+value.Text)
		case value == BoolValue(true):
			words = append(words, name)
		case value == BoolValue(false):
			words = append(words, "not "+name)
		}
	}
	return cmp.Or(strings.Join(words, " "), "no "+l.Fields[fields[0]])
}
