package eval

import (
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/scala/distinct"
	"sparkaudit/internal/scala/program"
	"sparkaudit/internal/syntax"
)

// Setting is an entry of Spark's configuration.
type Setting struct {
	model.Setting
	// Lost is set, and nothing else, if code reads a setting whose definition is nowhere.
	Lost     *program.Missing
	fallback Value
}

// ModeKey is the key of the setting that turns ANSI mode on.
func ModeKey() string { return knowledge().Settings.Mode }

// setting reads the entry that a value defines, or gives nil if it defines none.
func (m *Machine) setting(member *program.Member) *Setting {
	if !strings.HasSuffix(member.Owner.Name, m.rules.Settings.Class) {
		return nil
	}
	setting, known := m.settings[member]
	if !known {
		m.settings[member] = nil // a default may mention its own entry
		m.Once(func(r *Run) { setting = r.readEntry(member) })
		m.settings[member] = setting
	}
	return setting
}

// readEntry reads a chain of calls such as buildConf(key).doc(text).createWithDefault(value).
func (r *Run) readEntry(member *program.Member) *Setting {
	setting, s := &Setting{}, r.Inside(member.Owner)
	for node := member.Body; node.Is("call_expression", "field_expression"); {
		if node.Is("field_expression") {
			node = node.Get("value")
			continue
		}
		function := node.Get("function")
		argument := lazy(func() Value { return r.Item(r.rest(r.ArgumentsOf(node, s)), 0) })
		switch {
		case slices.Contains(r.rules.Settings.Defaults, function.Get("field").Text()):
			setting.fallback = r.Force(argument)
			setting.Default = defaultText(setting.fallback)
			if truth, is := environmentDefault(node.Get("arguments")); is {
				setting.fallback, setting.Default = truth, strconv.FormatBool(truth)
			}
		case slices.Contains(r.rules.Settings.Builders, function.Text()):
			if setting.Key, _ = r.Force(argument).(string); setting.Key != "" {
				setting.Location = member.Node.Location()
				return setting
			}
		}
		node = function
	}
	return nil
}

// environmentDefault reads `sys.env.get(name).contains(text)` or its negation, with the variable unset.
func environmentDefault(arguments *syntax.Node) (truth, is bool) {
	text, negated := strings.CutPrefix(arguments.FirstNamed().Text(), "!")
	return negated, strings.HasPrefix(text, "sys.env.get(") && strings.Contains(text, ").contains(")
}

func defaultText(value Value) string {
	switch v := value.(type) {
	case bool, int, Long, float64:
		return identity(v)
	case string:
		return v
	case Enum:
		return program.SimpleName(string(v))
	}
	return ""
}

// ModeSetting finds the setting that turns ANSI mode on, or gives nil.
func (m *Machine) ModeSetting() *Setting {
	if conf := m.Named(m.rules.Settings.Class).Object; conf != nil {
		for _, member := range conf.Members() {
			if setting := m.setting(member); setting != nil && setting.Key == m.rules.Settings.Mode {
				return setting
			}
		}
	}
	return nil
}

// ReadMode reports whether the run has read the mode.
func (r *Run) ReadMode() bool {
	return slices.ContainsFunc(r.Settings, func(setting *Setting) bool { return setting.Key == r.rules.Settings.Mode })
}

// loseSetting notes that the run read a setting which could be any, the mode included.
func (r *Run) loseSetting(missing *program.Missing) {
	if missing != nil {
		r.Settings = append(r.Settings, &Setting{Lost: missing})
	}
}

func (r *Run) readSetting(entry Value) Value {
	setting, is := entry.(*Setting)
	if !is {
		cause := unknownFrom("a setting", nil, entry)
		r.loseSetting(cause.Missing)
		return cause
	}
	r.Settings = distinct.Append(r.Settings, setting)
	if setting.Key == r.rules.Settings.Mode {
		return r.settle(&r.Mode)
	}
	if r.settingValues == nil {
		r.settingValues = map[*Setting]*Unknown{}
	}
	if r.settingValues[setting] == nil {
		r.settingValues[setting] = varying()
		r.settingValues[setting].neverNull()
	}
	value := r.settingValues[setting]
	if fallback, is := setting.fallback.(bool); is && (r.passive || r.Defaults) && value.truth == model.Unestablished {
		r.assumptions++
		return fallback
	}
	return value
}
