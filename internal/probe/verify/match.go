package verify

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/internal/probe"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

// matcher reads a test's text as the types of Spark's values direct, since that text alone is ambiguous.
type matcher struct {
	model.Expectation
	functions []string
	zone      string
	// doubtful is set once a value was met whose rendering is not known, so that a mismatch shows nothing.
	doubtful bool
}

// row ignores white space, which runners trim and collapse.
func (m *matcher) row(values []model.Value, cells []string) bool {
	if m.Notation == model.Shown {
		return slices.EqualFunc(values, cells, func(v model.Value, cell string) bool {
			rest, ok := m.value(v, cell, 0)
			return ok && strings.TrimSpace(rest) == ""
		})
	}
	text, ok := cells[0], true
	// An engine may give as one struct what Spark gives as columns.
	if len(m.Columns) == 1 && m.Columns[0].Admits == nil && (len(values) > 1 || strings.HasPrefix(text, "{") && values[0].Type.Base() == "string") {
		if text == "NULL" {
			return !slices.ContainsFunc(values, func(v model.Value) bool { return !v.Null })
		}
		values = []model.Value{{Type: "struct", Items: values}}
	}
	for i := 0; ok && i < len(values); i++ {
		if i < len(m.Columns) && m.Columns[i].NamedType != nil {
			if rest, named := m.typeName(m.Columns[i], values[i], text); named {
				text = rest
				continue
			}
		}
		text, ok = m.value(values[i], text, 0)
		ok = ok && (text == "" || text[0] == ' ' || text[0] == '\t')
	}
	return ok && strings.TrimSpace(text) == ""
}

func (m *matcher) typeName(column model.ExpectedColumn, v model.Value, text string) (rest string, ok bool) {
	text = strings.TrimSpace(text)
	name := sql.SplitOutsideBrackets(text, " ", "(", ")")[0]
	// A test's timestamp may be either of Spark's.
	plain := strings.NewReplacer("timestamp_ntz", "timestamp")
	t := model.Type(plain.Replace(string(column.NamedType(name))))
	m.doubtful = m.doubtful || t == "" || t.Base() == "interval"
	return text[len(name):], t != "" && probe.SameType(model.Type(plain.Replace(v.Text)), t)
}

// literal takes a text off the front, whatever the white space in either.
func literal(want, text string) (rest string, ok bool) {
	for word := range strings.FieldsSeq(want) {
		trimmed := strings.TrimLeft(text, " \t")
		if ok && len(trimmed) == len(text) {
			return "", false
		}
		if text, ok = strings.CutPrefix(trimmed, word); !ok {
			return "", false
		}
	}
	return text, true
}

var shownEscapes = strings.NewReplacer("\n", `\n`, "\r", `\r`, "\t", `\t`, "\f", `\f`, "\b", `\b`, "\v", `\v`, "\a", `\a`)

var hexPair = rules.Pattern(`..`)

// value takes one value off the front of a text.
func (m *matcher) value(v model.Value, text string, depth int) (rest string, ok bool) {
	base := v.Type.Base()
	if m.Notation == model.Foreign && !v.Null && base != "string" && !sql.Integral(base) {
		m.doubtful = true
	}
	switch {
	case v.Opaque:
		return "", false
	case v.Null:
		return literal("NULL", text)
	case base == "array" || base == "map" || base == "struct":
		return m.container(v, strings.TrimLeft(text, " \t"), depth)
	case base == "string" || base == "char" || base == "varchar" || base == "variant":
		return m.text(v.Text, text, depth)
	case base == "binary" && m.Notation == model.Shown:
		return literal("["+strings.TrimSpace(hexPair().ReplaceAllString(strings.ToUpper(v.Text), "$0 "))+"]", text)
	case base == "binary" && v.Text == "":
		m.doubtful = true // An empty row cannot be written down.
		return text, true
	case sql.Numeric(v.Type):
		return m.number(v, strings.TrimLeft(text, " \t"), depth)
	case strings.HasPrefix(string(base), "timestamp") || base == "date" || base == "time" || base == "interval":
		return m.moment(v, strings.TrimLeft(text, " \t"))
	}
	return literal(v.Text, text)
}

func (m *matcher) text(want, text string, depth int) (rest string, ok bool) {
	if m.Notation == model.Shown {
		m.doubtful = m.doubtful || strings.ContainsAny(want, `\|`) // Gherkin has escapes of its own.
		return literal(shownEscapes.Replace(want), text)
	}
	if want == "" && depth == 0 {
		return literal("(empty)", text)
	}
	m.doubtful = m.doubtful || strings.TrimSpace(want) == "" || strings.ToValidUTF8(want, "") != want
	return literal(strings.ReplaceAll(want, "\x00", `\0`), text)
}

var fieldName = rules.Pattern(`^\s*[^:{}\[\],]*:`)

func (m *matcher) container(v model.Value, text string, depth int) (rest string, ok bool) {
	base, opening, closing, width := v.Type.Base(), "{", "}", 1
	switch base {
	case "array":
		opening, closing = "[", "]"
	case "map":
		width = 2
	}
	unordered := base == "map" || base == "array" && slices.ContainsFunc(m.functions, probe.Unordered)
	left := slices.Collect(slices.Chunk(v.Items, width))
	text, ok = strings.CutPrefix(text, opening)
	for ok && len(left) > 0 {
		if base == "struct" && m.Notation != model.Shown {
			text = text[len(fieldName().FindString(text)):]
		}
		end := ","
		if len(left) == 1 {
			end = ""
		}
		candidates := left[:1]
		if unordered {
			candidates = left
		}
		at := slices.IndexFunc(candidates, func(entry []model.Value) bool {
			rest, ok = m.entry(entry, text, end, depth+1)
			return ok
		})
		if ok {
			text, left = rest, slices.Delete(left, at, at+1)
		}
	}
	if !ok {
		return "", false
	}
	return literal(closing, text)
}

// entry is an item, or a key and its value, and then the text that ends it.
func (m *matcher) entry(entry []model.Value, text, end string, depth int) (rest string, ok bool) {
	if text, ok = m.value(entry[0], text, depth); ok && len(entry) == 2 {
		arrow := map[bool]string{true: "->", false: ":"}[m.Notation == model.Shown]
		if text, ok = literal(arrow, text); ok {
			text, ok = m.value(entry[1], text, depth)
		}
	}
	if !ok {
		return "", false
	}
	return literal(end, text)
}

var numeral = rules.Pattern(`^[+-]?(?i:nan|inf(?:inity)?|\d+(?:\.\d+)?(?:e[+-]?\d+)?)`)

func (m *matcher) number(v model.Value, text string, depth int) (rest string, ok bool) {
	written := numeral().FindString(text)
	rest = text[len(written):]
	if plain, exact := sql.PlainNumber(written); !sql.Floating(v.Type) && exact && plain == v.Text {
		return rest, true
	}
	shown := sql.Scalar("double", written)
	if shown.Opaque || sql.Integral(v.Type) && !strings.ContainsAny(written, ".eE") {
		return "", false
	}
	if sql.Floating(v.Type) && slices.ContainsFunc(append([]string{""}, m.functions...), func(name string) bool { return probe.SameValue(name, v, shown) }) {
		return rest, true
	}
	if m.Notation == model.Shown || depth > 0 {
		return "", false
	}
	// The runner rounds to so many places, and drops the sign of zero.
	places := map[bool]float64{true: 1e-15, false: 1e-12}[v.Type == "double"]
	want, _ := strconv.ParseFloat(v.Text, 64) // Both are canonical.
	got, _ := strconv.ParseFloat(shown.Text, 64)
	return rest, math.Abs(want-got) <= places && (sql.Floating(v.Type) || math.Abs(want) < 1)
}
