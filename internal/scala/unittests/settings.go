package unittests

import (
	"fmt"
	"maps"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/syntax"
	"sparkaudit/rules"
)

// entry is one setting of SQLConf.
type entry struct {
	// key is empty unless it is written out.
	key string
	// fallback is the source of the default value.
	fallback string
}

var entryHead = rules.Pattern(`^(\w+)\s*(?::[^=\n]*)?=\s*buildConf\(\s*(?:"([^"]*)"\s*\))?`)

// readEntries scans SQLConf's text, which is long and regular, by the names of its constants.
func readEntries(text string) map[string]entry {
	entries := map[string]entry{}
	for member := range strings.SplitSeq(text, "\n  val ") {
		if head := entryHead().FindStringSubmatch(member); head != nil {
			_, fallback, _ := strings.Cut(member, ".createWithDefault(")
			fallback, _, _ = strings.Cut(fallback, "\n")
			entries[head[1]] = entry{key: head[2], fallback: strings.TrimSuffix(fallback, ")")}
		}
	}
	return entries
}

// settings are values by the names of SQLConf's constants. A map is never
// changed once in use. The empty name stands for a setting that is itself unknown.
type settings map[string]value

func (s settings) with(name string, v value) settings {
	changed := settings{}
	maps.Copy(changed, s)
	changed[name] = v
	return changed
}

// entryName gives the constant's name in SQLConf.X or SQLConf.X.key.
func entryName(v value) string {
	written, _ := v.(symbol)
	return symbol(strings.TrimSuffix(string(written), ".key")).name()
}

func (in *interpreter) setting(name string) value {
	if v, found := in.settings[name]; found {
		if text, known := textOf(v); known && (text == "true" || text == "false") {
			return boolean(text == "true")
		}
		return v
	}
	if _, unknown := in.settings[""]; unknown {
		return nil
	}
	return in.fallback(name)
}

func (in *interpreter) fallback(name string) value {
	v, found := in.fallbacks[name]
	if !found {
		in.fallbacks[name] = nil
		file, err := in.lib.parsed.Parse(syntax.Scala, name, "val fallback = "+in.lib.entries[name].fallback)
		if err == nil && len(file.Errors) == 0 {
			v = in.evaluate(file.Root.First("val_definition").Get("value"), in.root)
		}
		in.fallbacks[name] = v
	}
	return v
}

// accessor stands for SQLConf.get.name: unknown, but the same under the same settings.
func (in *interpreter) accessor(name string) value {
	if _, hasMode := in.settings[words().ModeSetting]; len(in.settings) == 0 || hasMode && len(in.settings) == 1 {
		return setting(name)
	}
	return setting(fmt.Sprint(name, in.settings.with(words().ModeSetting, nil)))
}

// keyedSettings gives the settings in force, but for the mode and the zone, and whether all are known.
func (in *interpreter) keyedSettings() (keyed map[string]string, known bool) {
	keyed, known = map[string]string{}, true
	for name, v := range in.settings {
		if name == words().ModeSetting || name == words().ZoneSetting {
			continue
		}
		text, written := textOf(v)
		// A member of the enumeration that the default belongs to is spelled as its name.
		if member, ok := v.(symbol); ok && in.equal(member, in.fallback(name)) != model.Unestablished {
			text, written = member.name(), true
		}
		if key := in.lib.entries[name].key; key != "" && written {
			keyed[key] = text
		} else {
			known = false
		}
	}
	return keyed, known
}

func (in *interpreter) withSettings(pairs, body value) value {
	outer := in.settings
	given, ok := exact(pairs)
	if !ok {
		given = tuple(nil)
	}
	for _, item := range given.items {
		pair, ok := exact(item)
		if !ok {
			pair = tuple()
		}
		name := entryName(at(pair.items, 0))
		if key, written := textOf(at(pair.items, 0)); written {
			name = in.lib.entryWithKey(key)
		}
		in.settings = in.settings.with(name, at(pair.items, 1))
	}
	result := in.apply(body, positional())
	in.settings = outer
	return result
}

func (lib *library) entryWithKey(key string) (found string) {
	for name, entry := range lib.entries {
		if entry.key == key {
			found = max(found, name)
		}
	}
	return found
}
