package gate

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"sparkaudit/internal/model"
)

// MaxSize limits a baseline's bytes, both as written and with its aliases expanded.
const MaxSize = 4 << 20

// Parse reads the text of a baseline file. An error names the path and the line.
func Parse(path, text string) (*Baseline, error) {
	d := &decoder{path: path, budget: MaxSize}
	document, err := d.document(text)
	if err != nil {
		return nil, err
	}
	root := document.Content[0]
	if err := d.checkVersions(root); err != nil {
		return nil, err
	}
	baseline := &Baseline{Path: path, document: document}
	if err := d.decode(root, reflect.ValueOf(baseline).Elem(), "the baseline", root.Line); err != nil {
		return nil, err
	}
	return baseline, nil
}

// decoder fills structs by their yaml tags. Unlike the library's, it lists the
// known keys, keeps lines, and reads every scalar as it was typed: 4.0 is not 4.
type decoder struct {
	path   string
	budget int
}

func (d *decoder) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", d.path, line, fmt.Sprintf(format, args...))
}

func (d *decoder) document(text string) (*yaml.Node, error) {
	if len(text) > MaxSize {
		return nil, d.errorf(1, "the file is over the limit of %d MiB", MaxSize>>20)
	}
	lines := strings.Split(text, "\n")
	spaced := strings.Contains(text, "\n ")
	for i, line := range lines {
		// YAML forbids the tabs that some editors indent with. Beside spaces, their width is a guess.
		rest := strings.TrimLeft(line, "\t")
		if spaced && rest != line && strings.TrimSpace(rest) != "" {
			return nil, d.errorf(i+1, "this line is indented with a tab, and others with spaces")
		}
		lines[i] = strings.Repeat("  ", len(line)-len(rest)) + rest
		if strings.HasPrefix(line, "<<<<<<<") || strings.HasPrefix(line, "=======") || strings.HasPrefix(line, ">>>>>>>") {
			return nil, d.errorf(i+1, "a merge conflict is unresolved; keep either side of the generated entries, then run 'sparkaudit gate --update'")
		}
		if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' && r != '\t' && r != '\r' }) || strings.ToValidUTF8(line, "") != line {
			return nil, d.errorf(i+1, "this is not UTF-8 text")
		}
	}
	stream := yaml.NewDecoder(strings.NewReader(strings.Join(lines, "\n")))
	var document, next yaml.Node
	err := stream.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, d.errorf(1, "the file is empty; restore it, or delete it and run 'sparkaudit gate --update'")
	}
	for err == nil {
		if err = stream.Decode(&next); err == nil && !isNull(next.Content[0]) {
			return nil, d.errorf(next.Line, "a second YAML document starts here")
		}
	}
	if errors.Is(err, io.EOF) {
		return &document, nil
	}
	line, message := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, scanErr := fmt.Sscanf(message, "line %d:", &line); scanErr == nil {
		_, message, _ = strings.Cut(message, ": ")
	}
	return nil, d.errorf(line, "this is not valid YAML: %s", message)
}

func (d *decoder) checkVersions(root *yaml.Node) error {
	for key, value := range pairs(root) {
		newest, isVersion := versions[fieldName(key)]
		if version, err := strconv.Atoi(value.Value); isVersion && err == nil && version > newest {
			return d.errorf(key.Line, "%s %d is from a newer sparkaudit, and this one knows up to %d; upgrade sparkaudit",
				fieldName(key), version, newest)
		}
	}
	return nil
}

// pairs yields a mapping's keys and values, and nothing for any other node.
func pairs(node *yaml.Node) func(func(key, value *yaml.Node) bool) {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

func mapKey(key *yaml.Node) string { return strings.ToLower(strings.TrimSpace(key.Value)) }

func fieldName(key *yaml.Node) string { return strings.ReplaceAll(mapKey(key), "-", "_") }

// decode recurses only as deep as the target's type, so an alias cannot make it loop.
func (d *decoder) decode(node *yaml.Node, target reflect.Value, name string, line int) error {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if d.budget -= len(node.Value) + 1; d.budget < 0 {
		return d.errorf(line, "aliases expand the file beyond the limit of %d MiB", MaxSize>>20)
	}
	switch kind := target.Kind(); {
	case isNull(node) && kind != reflect.Struct:
		return nil
	case kind == reflect.Slice:
		return d.list(node, target, name)
	case (kind == reflect.Struct || kind == reflect.Map) && node.Kind != yaml.MappingNode && !isNull(node):
		return d.errorf(line, "%s must be entries of the form 'key: value'", name)
	case kind == reflect.Struct:
		return d.structure(node, target, name, line)
	case kind == reflect.Map:
		return d.table(node, target)
	case node.Kind != yaml.ScalarNode:
		return d.errorf(line, "%s must be a single value", name)
	case kind == reflect.Int:
		number, err := strconv.ParseUint(strings.TrimSpace(node.Value), 10, 31)
		if err != nil {
			return d.errorf(line, "%s must be a whole number, not %q", name, node.Value)
		}
		target.SetInt(int64(number))
	default:
		target.SetString(strings.TrimSpace(node.Value))
	}
	return nil
}

// list takes a lone value as a list of one.
func (d *decoder) list(node *yaml.Node, target reflect.Value, name string) error {
	items := node.Content
	if node.Kind != yaml.SequenceNode {
		items = []*yaml.Node{node}
	}
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		if err := d.decode(item, target.Index(i), "an entry of "+name, item.Line); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) table(node *yaml.Node, target reflect.Value) error {
	target.Set(reflect.MakeMap(target.Type()))
	for key, value := range pairs(node) {
		name, entry := reflect.ValueOf(mapKey(key)), reflect.New(target.Type().Elem()).Elem()
		if target.MapIndex(name).IsValid() {
			return d.errorf(key.Line, "%s is listed twice", name)
		}
		if err := d.decode(value, entry, name.String(), key.Line); err != nil {
			return err
		}
		target.SetMapIndex(name, entry)
	}
	return nil
}

func (d *decoder) structure(node *yaml.Node, target reflect.Value, name string, line int) error {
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
	for key, value := range pairs(node) {
		field, known := fields[fieldName(key)]
		if !known {
			return d.errorf(key.Line, "unknown key %q; the keys are %s", key.Value, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		if _, twice := given[fieldName(key)]; twice {
			return d.errorf(key.Line, "%s is set twice", key.Value)
		}
		if err := d.decode(value, field, fieldName(key), key.Line); err != nil {
			return err
		}
		given[fieldName(key)] = !isNull(value) && (field.Kind() != reflect.String || !field.IsZero())
	}
	for _, key := range required {
		if !given[key] {
			return d.errorf(line, "%s lacks %s, which is required", name, key)
		}
	}
	if at := target.FieldByName("At"); at.IsValid() {
		at.Set(reflect.ValueOf(model.Location{File: d.path, Line: line}))
	}
	if entry, checked := target.Addr().Interface().(interface{ validate() error }); checked {
		if err := entry.validate(); err != nil {
			return d.errorf(line, "%v", err)
		}
	}
	return nil
}
