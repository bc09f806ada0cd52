package slttests

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sparkaudit/internal/engine"
	"sparkaudit/internal/model"
	"sparkaudit/internal/slt"
	"sparkaudit/internal/sql"
	"sparkaudit/rules"
)

// placeholder is a record that is commented out.
type placeholder struct {
	model.Location
	functions []string
}

func uncommented(line string) string { return strings.TrimSpace(strings.TrimLeft(line, "#")) }

// isHeader tells a record's first line from prose that starts with the same word.
func isHeader(line string) bool {
	kind, rest, _ := strings.Cut(line, " ")
	first, _, _ := strings.Cut(rest, " ")
	switch slt.Kind(kind) {
	case slt.Query:
		return first == "error" || first == strings.ToUpper(first)
	case slt.Statement:
		return first == "error" || first == "ok" || first == "count"
	}
	return false
}

func (f *file) findPlaceholders(comment slt.Record) {
	for i, line := range comment.Lines {
		if !isHeader(uncommented(line)) {
			continue
		}
		var text []string
		for _, next := range comment.Lines[i+1:] {
			if strings.HasPrefix(next, "#") != strings.HasPrefix(line, "#") {
				break
			}
			if next = uncommented(next); next == "" || next == "----" || isHeader(next) {
				break
			}
			text = append(text, next)
		}
		at := model.Location{File: comment.File, Line: comment.Line + i}
		f.placeholders = append(f.placeholders, placeholder{at, engine.CalledIn(f.runner.Dialect, strings.Join(text, "\n"))})
	}
}

var quotedAnswer = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(known().QuotedAnswer) })

// findQuotes remembers Spark's answers by their calls, since a comment often
// outlives the record that it was written above.
func (f *file) findQuotes(comment slt.Record) {
	for i, line := range comment.Lines[:len(comment.Lines)-1] {
		query, quoted := strings.CutPrefix(uncommented(line), known().QuotedQuery)
		// A backslash may have been read by Python before Spark saw it.
		if !quoted || strings.Contains(query, `\`) {
			continue
		}
		answer := quotedAnswer().FindStringSubmatch(uncommented(comment.Lines[i+1]))
		statement, notRead := sql.NewSession(sql.Spark()).Read(query, false)
		if answer == nil || notRead != nil {
			continue
		}
		value := quotedValue(answer[2])
		for _, c := range statement.Cases(model.Case{}, sql.Result{Columns: []model.Outcome{{Values: []model.Value{value}}}}) {
			if key := callKey(c); key != "" && len(c.Outcome.Values) == 1 && sql.Known(value) {
				f.quotes[key] = &model.Quote{Release: answer[1], Value: value, Line: comment.Line + i + 1}
			}
		}
	}
}

// callKey is the same for two calls on the same typed constants, and empty for any other call.
func callKey(c model.Case) string {
	if slices.ContainsFunc(c.Arguments, func(a model.Argument) bool { return a.Column }) {
		return ""
	}
	query, _ := sql.Call(c)
	return query
}

var quotedRow = rules.Pattern(`^\{'[^']*': (.*?), 'typeof\([^']*\)': '([^']*)'`)

// quotedValue reads the first value of a row that Python printed, with the type that follows it.
func quotedValue(row string) model.Value {
	match := quotedRow().FindStringSubmatch(row)
	if match == nil {
		return model.Value{Opaque: true}
	}
	return pythonValue(model.Type(match[2]), match[1])
}

func pythonValue(t model.Type, text string) model.Value {
	_, inner, _ := strings.Cut(strings.TrimSuffix(text, ")"), "(")
	switch {
	case text == "None":
		return model.Value{Type: t, Null: true}
	case strings.Contains(text, `\`) || len(text) == 0:
	case t == "boolean" || sql.Integral(t) || sql.Floating(t):
		return sql.Scalar(t, text)
	case t == "string" && len(text) >= 2:
		return sql.Scalar(t, text[1:len(text)-1])
	case t.Base() == "decimal":
		return sql.Scalar(t, strings.Trim(inner, "'"))
	case t == "binary" && len(inner) >= 3:
		return sql.Scalar(t, inner[2:len(inner)-1])
	case t == "date":
		parts := strings.Split(inner, ", ")
		for i, part := range parts {
			if n, err := strconv.Atoi(part); err == nil && n < 10 {
				parts[i] = "0" + part
			}
		}
		return sql.Scalar(t, strings.Join(parts, "-"))
	case t.Base() == "array" && sql.ItemType(t, 0).Base() != "array" && len(text) > 2:
		v := model.Value{Type: t}
		for _, part := range sql.SplitOutsideBrackets(text[1:len(text)-1], ", ", "(", ")") {
			v.Items = append(v.Items, pythonValue(sql.ItemType(t, 0), part))
		}
		return v
	}
	return model.Value{Type: t, Opaque: true}
}
