package golden

import (
	"slices"
	"strings"

	"sparkaudit/internal/model"
	"sparkaudit/rules"
)

type record struct {
	// line is where the query's text starts.
	line                  int
	query, schema, output string
	complete              bool
}

func splitRecords(text string) []record {
	const header = "\n-- !query\n"
	var records []record
	line := 0
	for body := range strings.SplitSeq("\n"+text, header) {
		if line > 0 {
			r := record{line: line}
			var rest string
			r.query, rest, _ = strings.Cut(body, "\n-- !query schema\n")
			r.schema, rest, r.complete = strings.Cut(rest, "\n-- !query output")
			r.output = strings.TrimRight(strings.TrimPrefix(rest, "\n"), "\n")
			records = append(records, r)
		}
		line += strings.Count(body, "\n") + 2
	}
	return records
}

// failure gives the exception that the query raised, if it did.
func (r record) failure() (exception string, outcome model.Outcome) {
	if r.schema != "struct<>" || r.output == "" {
		return "", outcome
	}
	exception, body, _ := strings.Cut(r.output, "\n")
	outcome = model.Outcome{Error: true, ErrorClass: exception[strings.LastIndexByte(exception, '.')+1:]}
	if !strings.Contains(exception, ".") || strings.ContainsAny(exception, " \t") {
		return "", model.Outcome{}
	}
	if _, rest, found := strings.Cut(body, `"errorClass" : "`); found {
		outcome.ErrorClass, _, _ = strings.Cut(rest, `"`)
	}
	outcome.Rejected = containsAny(exception, suite().AnalysisExceptions)
	return exception, outcome
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// shownSetting reads the row in which SET shows what it set.
func (r record) shownSetting() (key, value string, shown bool) {
	if r.schema != "struct<key:string,value:string>" || !strings.HasPrefix(r.output, "spark.") {
		return "", "", false
	}
	key, value, _ = strings.Cut(r.output, "\t")
	return key, value, !strings.Contains(value, "\n")
}

var typeWord = rules.Pattern(`^(?:interval(?: [a-z]+(?: to [a-z]+)?)?|[a-z_]{3,}(?:\([a-z0-9,]+\))?(?: collate \w+)?)`)

// columnTypes reads a schema. A column's name is its expression and may hold any
// character, so a type is whatever looks like one between a colon and a comma.
func columnTypes(schema string) []model.Type {
	rest := strings.TrimSuffix(strings.TrimPrefix(schema, "struct<"), ">")
	var types []model.Type
	for {
		var found bool
		if _, rest, found = strings.Cut(rest, ":"); !found {
			return types
		}
		length := len(typeWord().FindString(rest))
		if length > 0 && strings.HasPrefix(rest[length:], "<") {
			if length += bracketed(rest[length:]); length > len(rest) {
				return nil
			}
		}
		if length > 0 && (length == len(rest) || rest[length] == ',') {
			types = append(types, model.Type(rest[:length]))
		}
		rest = rest[length:]
	}
}

// bracketed is the length of the angle brackets that start a text, or more than the text's if they do not close.
func bracketed(text string) int {
	depth := 0
	for at := range len(text) {
		switch text[at] {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return len(text) + 1
}
