package yamlfile

import (
	"iter"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"sparkaudit/internal/model"
)

// Validator is a value with constraints beyond its shape. It may also normalise itself.
type Validator interface {
	Validate() error
}

// Cased is a map's key whose letter case matters. Any other is read in lower case.
type Cased string

var switches = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// Pairs yields a mapping's keys and values, and nothing for any other node.
func Pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}

// Entry returns a mapping's first key with a FieldName and its value, or nil for both.
func Entry(node *yaml.Node, name string) (key, value *yaml.Node) {
	for key, value := range Pairs(node) {
		if FieldName(key) == name {
			return key, value
		}
	}
	return nil, nil
}

// IsNull reports whether a node holds no value.
func IsNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

func mapKey(key *yaml.Node) string { return strings.ToLower(strings.TrimSpace(key.Value)) }

// FieldName is a key as a yaml tag spells it.
func FieldName(key *yaml.Node) string { return strings.ReplaceAll(mapKey(key), "-", "_") }

// Decode fills what target points to from a node, which messages call by a name and place on a line.
// Structs are filled by their yaml tags, which may end in ",required", and a field At gets the place.
// Unlike the library's decoder, it lists the known keys, and reads every scalar as it was typed: 4.0 is not 4.
func (f *File) Decode(node *yaml.Node, target any, name string, line int) error {
	return f.decode(node, reflect.ValueOf(target).Elem(), name, line)
}

// decode recurses only as deep as the target's type, so an alias cannot make it loop.
func (f *File) decode(node *yaml.Node, target reflect.Value, name string, line int) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if f.budget -= len(node.Value) + 1; f.budget < 0 {
		return f.Errorf(line, "aliases expand the file beyond the limit of %d MiB", f.limit>>20)
	}
	switch kind := target.Kind(); {
	case IsNull(node) && kind != reflect.Struct:
		return nil
	case kind == reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return f.decode(node, target.Elem(), name, line)
	case kind == reflect.Slice:
		return f.list(node, target, name)
	case (kind == reflect.Struct || kind == reflect.Map) && node.Kind != yaml.MappingNode && !IsNull(node):
		return f.Errorf(line, "%s must be entries of the form 'key: value'", name)
	case kind == reflect.Struct:
		return f.structure(node, target, name, line)
	case kind == reflect.Map:
		return f.table(node, target)
	case node.Kind != yaml.ScalarNode:
		return f.Errorf(line, "%s must be a single value", name)
	case kind == reflect.Bool:
		on, known := switches[strings.ToLower(strings.TrimSpace(node.Value))]
		if !known {
			return f.Errorf(line, "%s must be true or false", name)
		}
		target.SetBool(on)
	case kind == reflect.Int:
		number, err := strconv.ParseUint(strings.TrimSpace(node.Value), 10, 31)
		if err != nil {
			return f.Errorf(line, "%s must be a whole number, not %q", name, node.Value)
		}
		target.SetInt(int64(number))
	default:
		target.SetString(strings.TrimSpace(node.Value))
	}
	return f.validate(target, line)
}

// list takes a lone value as a list of one.
func (f *File) list(node *yaml.Node, target reflect.Value, name string) error {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		if err := f.decode(item, target.Index(i), "an entry of "+name, item.Line); err != nil {
			return err
		}
	}
	return nil
}

func (f *File) table(node *yaml.Node, target reflect.Value) error {
	target.Set(reflect.MakeMap(target.Type()))
	for key, value := range Pairs(node) {
		name, entry := reflect.ValueOf(mapKey(key)), reflect.New(target.Type().Elem()).Elem()
		if target.Type().Key() == reflect.TypeFor[Cased]() {
			name = reflect.ValueOf(Cased(strings.TrimSpace(key.Value)))
		}
		if f.budget -= len(key.Value); key.Kind != yaml.ScalarNode || name.Len() == 0 {
			return f.Errorf(key.Line, "a key must be a name")
		}
		if target.MapIndex(name).IsValid() {
			return f.Errorf(key.Line, "%s is listed twice", name)
		}
		if err := f.decode(value, entry, name.String(), key.Line); err != nil {
			return err
		}
		target.SetMapIndex(name, entry)
	}
	return nil
}

func (f *File) structure(node *yaml.Node, target reflect.Value, name string, line int) error {
	fields, required := map[string]reflect.Value{}, []string{}
	for _, field := range reflect.VisibleFields(target.Type()) {
		key, needed := strings.CutSuffix(field.Tag.Get("yaml"), ",required")
		if key != "" {
			fields[key] = target.FieldByIndex(field.Index)
		}
		if needed {
			required = append(required, key)
		}
	}
	given := map[string]bool{}
	for key, value := range Pairs(node) {
		field, known := fields[FieldName(key)]
		if !known {
			return f.Errorf(key.Line, "unknown key %q; the keys are %s", key.Value, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		if _, twice := given[FieldName(key)]; twice {
			return f.Errorf(key.Line, "%s is set twice", key.Value)
		}
		if err := f.decode(value, field, FieldName(key), key.Line); err != nil {
			return err
		}
		given[FieldName(key)] = !IsNull(value) && (field.Kind() != reflect.String || !field.IsZero())
	}
	for _, key := range required {
		if !given[key] {
			return f.Errorf(line, "%s lacks %s, which is required", name, key)
		}
	}
	if at := target.FieldByName("At"); at.IsValid() {
		at.Set(reflect.ValueOf(model.Location{File: f.Path, Line: line}))
	}
	return f.validate(target, line)
}

func (f *File) validate(target reflect.Value, line int) error {
	if entry, checked := target.Addr().Interface().(Validator); checked {
		if err := entry.Validate(); err != nil {
			return f.Errorf(line, "%v", err)
		}
	}
	return nil
}
